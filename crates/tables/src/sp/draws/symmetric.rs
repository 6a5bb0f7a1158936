//! Who still wins in an ending without pawns, found without giving up its symmetry.
//!
//! 1. Draw every image of SP too. That game is symmetric, and so is solved in an eighth of the time
//!    and memory. What is won even then is won in the exact game.
//! 2. The stored wins that this loses are *in doubt*. They are few, and a retrograde analysis of
//!    them alone, in the exact game, proves those that are won after all.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::index::layout::Layout;
use crate::index::part::Part;
use crate::model::depth::{Depth, Detail, NEVER};
use crate::model::error::Fallible;
use crate::model::geometry::Geometry;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::problem::{Members, Problem};
use crate::solver::source::{ExitSource, Prober, Reader, depth_by_search};
use crate::sp::differences::{Difference, differences};
use crate::sp::overlay::{Overlay, State, whole};
use crate::storage::budget::Holder;
use crate::storage::depths::{Depths, Patches, View};

/// The depths given to wins that are proved again, round by round. No solve comes near them, so
/// these wins come after all others.
const ROUNDS: Range<Depth> = 10_000..30_000;

/// One slice without fixed men, all of whose children are settled.
pub struct SymmetricResolve<'a> {
    pub lookup: &'a Lookup<'a>,
    pub overlay: &'a Overlay,
    pub slice: Slice,
}

/// The symmetric game beyond the slice: the stored tables, less some wins and all their images.
struct SymmetricExits<'a> {
    lookup: &'a Lookup<'a>,
    /// For each child that has changed, and each side to move.
    lost: FxHashMap<Slice, [Arc<Patches>; 2]>,
}

impl ExitSource for SymmetricExits<'_> {
    fn geometry(&self) -> &'static Geometry {
        self.lookup.geometry()
    }

    fn view(&self, slice: &Slice, turn: Side) -> Fallible<View> {
        let patches = self.lost.get(slice).map(|lost| Arc::clone(&lost[turn as usize]));
        Ok(View { patches, ..self.lookup.view(slice, turn)? })
    }

    fn detail(&self, slice: &Slice) -> Detail {
        self.lookup.detail(slice)
    }

    fn prober_for(&self, parent: &Slice, child: &Slice) -> Option<&dyn Prober> {
        self.lookup.prober_for(parent, child).filter(|_| !self.lost.contains_key(child))
    }
}

impl SymmetricResolve<'_> {
    /// The positions that are no longer won, for each side to move, and depths with the defender
    /// to move that order the wins. `None` if too much changes, here or in a child.
    pub fn settle(&self) -> Fallible<Option<([Patches; 2], View)>> {
        debug_assert!(self.slice.fixed().is_empty());
        debug_assert_eq!(self.overlay.detail, Detail::Results);

        let Some(exits) = self.symmetric_exits() else { return Ok(None) };
        let sure = self.solve_symmetric(&exits)?;
        drop(exits);

        let Some(mut doubtful) = self.in_doubt(&sure)? else { return Ok(None) };
        let sure = sure.map(|depths| whole(&Arc::new(depths)));
        if !self.prove(&sure, &mut doubtful)? {
            return Ok(None);
        }

        // What was not proved is lost. What was proved takes its place in the order.
        let mut lost = [Patches::default(), Patches::default()];
        let mut proved = Patches::default();
        for (placement, depth) in doubtful {
            if depth == NEVER {
                lost[placement.turn as usize].insert(placement, NEVER);
            } else if placement.turn == Side::Defender {
                proved.insert(placement, depth);
            }
        }
        let [_, losses] = sure;
        Ok(Some((lost, View { patches: Some(Arc::new(proved)), ..losses })))
    }

    fn images(&self, placement: Placement) -> impl Iterator<Item = Placement> + use<> {
        let geometry = self.overlay.geometry;
        self.slice.symmetries(geometry).map(move |s| placement.image(geometry.symmetry(s)))
    }

    /// These positions and all their images, as draws.
    fn with_images(&self, positions: &Patches) -> Patches {
        positions.keys().flat_map(|&at| self.images(at)).map(|image| (image, NEVER)).collect()
    }

    /// `None` if a child has changes that are not listed.
    fn symmetric_exits(&self) -> Option<SymmetricExits<'_>> {
        let mut lost = FxHashMap::default();
        for (child, _) in self.lookup.exits(&self.slice).children() {
            match self.overlay.state(&child) {
                None => {}
                Some(State::Patched { patches, .. }) => {
                    let images = patches.each_ref().map(|lost| Arc::new(self.with_images(lost)));
                    lost.insert(child, images);
                }
                Some(_) => return None,
            }
        }
        Some(SymmetricExits { lookup: self.lookup, lost })
    }

    /// The symmetric game's depths, for each side to move.
    fn solve_symmetric(&self, exits: &SymmetricExits<'_>) -> Fallible<[Depths; 2]> {
        let members = self.overlay.members_in(&self.slice);
        let drawn: Vec<_> = members.iter().flat_map(|&member| self.images(member)).collect();
        let layout = Arc::new(Layout::reduced(self.overlay.geometry, self.slice));
        let problem = Problem {
            source: exits,
            members: Members::Drawn(&drawn),
            detail: Detail::Results,
            ..self.lookup.make_way_for(Arc::clone(&layout))
        };

        let memory = &self.lookup.cache.memory;
        self.lookup.cache.in_parallel(|| {
            let losses = problem.solve(false, memory.room_to_keep())?.losses;
            let losses = Depths::new(Arc::clone(&layout), losses, memory, Holder::Overlay);
            let wins = problem.derive_wins(&losses, Part::WHOLE)?;
            let wins = Depths::new(Arc::clone(&layout), wins, memory, Holder::Overlay);
            Ok([wins, losses])
        })
    }

    /// The stored wins that the symmetric game loses, as draws. `None` if they are too many.
    fn in_doubt(&self, sure: &[Depths; 2]) -> Fallible<Option<Patches>> {
        // Each difference that is found stands for all its images.
        let images = self.slice.symmetries(self.overlay.geometry).count();
        let limit = self.overlay.most_patches(self.lookup, &self.slice) / images;

        let mut doubtful = Patches::default();
        for (turn, depths) in Side::BOTH.into_iter().zip(sure) {
            let stored = self.lookup.view(&self.slice, turn)?;
            let cache = self.lookup.cache;
            let lost = cache
                .in_parallel(|| differences(&stored, depths, turn, Difference::Lost, limit))?;
            let Some(lost) = lost else { return Ok(None) };
            doubtful.extend(self.with_images(&lost));
        }
        Ok(Some(doubtful))
    }

    /// Gives a depth to each position in doubt that is won after all. Returns whether the rounds
    /// were enough.
    fn prove(&self, sure: &[View; 2], doubtful: &mut Patches) -> Fallible<bool> {
        let geometry = self.overlay.geometry;
        let exact = self.overlay.over(self.lookup);
        let mut beyond = Reader::new(&exact);

        // All are examined once, and after that only those with a move to a newly proved win.
        let mut due = [Vec::new(), Vec::new()];
        for &placement in doubtful.keys() {
            due[placement.turn as usize].push(placement);
        }

        for (round, turn) in ROUNDS.flat_map(|round| Side::BOTH.map(|turn| (round, turn))) {
            if due.iter().all(Vec::is_empty) {
                return Ok(true);
            }
            let mut placements = std::mem::take(&mut due[turn as usize]);
            placements.sort_unstable();
            placements.dedup();
            placements.retain(|placement| !self.overlay.is_member(placement));

            for placement in placements {
                self.lookup.progress.check()?;
                let depth = depth_by_search(geometry, &placement, |next, quiet| {
                    match doubtful.get(next) {
                        Some(&depth) => Ok(depth),
                        None if quiet => sure[next.turn as usize].depth(next),
                        None => beyond.behind_exit(&self.slice, next),
                    }
                })?;
                if depth == NEVER {
                    continue;
                }

                let is_mate = depth == 0;
                doubtful.insert(placement, if is_mate { 0 } else { round });
                let earlier = placement.predecessors(geometry);
                let unproved = earlier.filter(|before| doubtful.get(before) == Some(&NEVER));
                due[turn.other() as usize].extend(unproved);
            }
        }
        Ok(false)
    }
}
