//! The game in which the members of SP are draws, so that the attacker can only lose wins.
//!
//! The slices that can reach SP are taken from the bottom up, each in the cheapest way that serves:
//! position by position ([incremental]), afresh with its symmetry ([symmetric]), or afresh in full.

mod incremental;
mod symmetric;

use rustc_hash::FxHashMap;

use self::incremental::{IncrementalResolve, Question};
use self::symmetric::SymmetricResolve;
use super::overlay::{Overlay, SpRules, State};
use crate::index::layout::INNER;
use crate::model::depth::{Depth, Detail, NEVER, plies};
use crate::model::error::Fallible;
use crate::model::exit::Exits;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::source::{ExitSource, Reader, depth_by_search, depth_if_illegal};

/// A member of SP.
struct Member {
    placement: Placement,
    slice: Slice,
    /// Its stored depth, once that has been needed.
    depth: Option<Depth>,
}

/// A slice that has been begun, but of which the overlay knows nothing yet.
enum Unfinished {
    /// It has been followed position by position, as far as questions have needed.
    Incremental(Box<IncrementalResolve>),
    /// That became too dear, and the fresh solve was refused or interrupted.
    AwaitingSolve,
}

/// One attacker's wins when SP is drawn.
pub struct DeclaredDraws {
    overlay: Overlay,
    members: Vec<Member>,
    unfinished: FxHashMap<Slice, Unfinished>,
}

impl DeclaredDraws {
    pub fn new(rules: SpRules) -> Self {
        Self { overlay: Overlay::new(rules), members: Vec::new(), unfinished: FxHashMap::default() }
    }

    /// Adds a member to SP.
    pub fn declare(&mut self, placement: Placement) {
        if self.overlay.add_member(placement) {
            let slice = placement.slice();
            self.members.push(Member { placement, slice, depth: None });
            self.unfinished.retain(|earlier, _| !earlier.may_reach(self.overlay.geometry, &slice));
        }
    }

    /// The depth of a legal position.
    pub fn depth(&mut self, lookup: &Lookup<'_>, placement: &Placement) -> Fallible<Depth> {
        // Drawing some positions wins nothing for the attacker.
        let mut stored = lookup.depth(placement)?;
        if stored == NEVER || self.overlay.is_member(placement) {
            return Ok(NEVER);
        }

        // No slice holds a position with an en passant right, so its moves decide.
        let geometry = self.overlay.geometry;
        if placement.has_en_passant() {
            return depth_by_search(geometry, placement, |next, _| {
                if !next.is_legal(geometry) {
                    return Ok(depth_if_illegal(next.turn));
                }
                self.depth(lookup, &lookup.arrival(&placement.slice(), next))
            });
        }

        // The quickest mate passes only through shallower positions, so it avoids deeper members.
        let slice = placement.slice();
        let Some(shallowest) = self.shallowest_member(lookup, &slice)? else { return Ok(stored) };
        if lookup.scope.files_for(&slice).is_some() {
            // Syzygy files give no depth to compare, so the slice has to be solved after all.
            stored = Reader::new(lookup).depth(placement)?;
        }
        if plies(stored, placement.turn) <= Some(shallowest) {
            return Ok(stored);
        }

        // Work out as much of the slice as it takes.
        self.begin(lookup, slice)?;
        match self.advance(lookup, slice, Some(Question { placement: *placement, stored }))? {
            Some(depth) => Ok(depth),
            None => Reader::new(&self.overlay.over(lookup)).depth(placement),
        }
    }

    /// The fewest plies to mate among the won members that a slice may reach.
    /// `None` if there is no such member, so that nothing in the slice changes.
    fn shallowest_member(&mut self, lookup: &Lookup<'_>, slice: &Slice) -> Fallible<Option<u16>> {
        let mut shallowest = None;
        for run in self.members.chunk_by_mut(|a, b| a.slice == b.slice) {
            let goal = run[0].slice;
            if goal.is_hopeless() || !slice.may_reach(self.overlay.geometry, &goal) {
                continue;
            }

            // Without depths, plies count only within a slice, so a member beyond it is at 0.
            let is_counted = goal == *slice || lookup.detail(slice) == Detail::Depths;
            for member in run {
                let depth = match member.depth {
                    Some(depth) => depth,
                    None => *member.depth.insert(Reader::new(lookup).depth(&member.placement)?),
                };
                if let Some(plies) = plies(depth, member.placement.turn) {
                    let plies = if is_counted { plies } else { 0 };
                    shallowest = Some(plies.min(shallowest.unwrap_or(plies)));
                }
            }
        }
        Ok(shallowest)
    }

    fn is_begun(&self, slice: &Slice) -> bool {
        self.unfinished.contains_key(slice) || self.overlay.state(slice).is_some()
    }

    /// Settles all that a slice leads to, and makes a start on the slice itself.
    fn begin(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        if self.is_begun(&slice) {
            return Ok(());
        }
        lookup.progress.check()?;

        let exits = lookup.exits(&slice);
        for (child, _) in exits.children() {
            if self.is_begun(&child) || self.shallowest_member(lookup, &child)?.is_some() {
                self.settle(lookup, child)?;
            }
        }
        if self.overlay.settle_stand_in(lookup, slice, &exits)? {
            return Ok(());
        }

        // Changes can be followed back only from a list, and only through regular exits.
        let has_unlisted_changes = exits
            .children()
            .any(|(child, _)| matches!(self.overlay.state(&child), Some(State::Replaced(_))));
        if has_unlisted_changes || !exits.irregular.is_empty() {
            return self.solve_afresh(lookup, slice);
        }
        let resolve = self.start_incremental(lookup, slice, &exits)?;
        self.unfinished.insert(slice, Unfinished::Incremental(Box::new(resolve)));
        Ok(())
    }

    /// Tells a new re-solve of the members in its slice, and of the exits that have changed.
    fn start_incremental(
        &self,
        lookup: &Lookup<'_>,
        slice: Slice,
        exits: &Exits,
    ) -> Fallible<IncrementalResolve> {
        let losses = lookup.view(&slice, Side::Defender)?;
        let budget = self.overlay.most_positions(lookup, &slice);
        let mut resolve = IncrementalResolve::new(losses, self.overlay.detail, budget);
        let mut stored = Reader::new(lookup);

        for member in self.overlay.members_in(&slice) {
            resolve.draw(member, stored.depth(member)?)?;
        }

        for exit in &exits.regular {
            let Some(State::Patched { patches, .. }) = self.overlay.state(&exit.child) else {
                continue;
            };
            for (after, &now) in patches[exit.side.other() as usize].iter() {
                let was = stored.behind_exit(&slice, after)?;
                for before in exit.predecessors(self.overlay.geometry, &slice, after) {
                    resolve.delay_exit(&before, was, now)?;
                }
            }
        }
        Ok(resolve)
    }

    /// Goes on with a slice until the question is decided, or without one to the end.
    ///
    /// Returns the answer if the slice is left unfinished. Otherwise the overlay has it.
    fn advance(
        &mut self,
        lookup: &Lookup<'_>,
        slice: Slice,
        question: Option<Question>,
    ) -> Fallible<Option<Depth>> {
        // It is taken out, since after a failure it would be in the middle of a ply.
        let mut resolve = match self.unfinished.remove(&slice) {
            Some(Unfinished::Incremental(resolve)) => resolve,
            Some(Unfinished::AwaitingSolve) => {
                self.solve_in_full(lookup, slice)?;
                return Ok(None);
            }
            None => return Ok(None),
        };

        if !resolve.advance(&self.overlay.over(lookup), question, lookup.progress)? {
            // The solve may need its memory.
            drop(resolve);
            self.solve_afresh(lookup, slice)?;
            return Ok(None);
        }

        let Some(question) = question else {
            self.overlay.set_patches(lookup, slice, resolve.patches(), || resolve.into_losses());
            return Ok(None);
        };
        let answer = resolve.changed_depth(&question.placement).unwrap_or(question.stored);
        self.unfinished.insert(slice, Unfinished::Incremental(resolve));
        Ok(Some(answer))
    }

    /// Finds all differences in a slice, so that the slices that lead to it can be begun.
    fn settle(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        self.begin(lookup, slice)?;
        self.advance(lookup, slice, None)?;
        self.overlay.settle_solved(lookup, slice)
    }

    /// Solves a slice afresh, with its symmetry if that will do.
    fn solve_afresh(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        let symmetric = SymmetricResolve { lookup, overlay: &self.overlay, slice };
        let has_symmetry = slice.fixed().is_empty() && slice.len() > INNER;
        if self.overlay.detail == Detail::Results
            && has_symmetry
            && let Some((lost, order)) = symmetric.settle()?
        {
            self.overlay.set_patches(lookup, slice, lost, || order);
            return Ok(());
        }
        self.solve_in_full(lookup, slice)
    }

    fn solve_in_full(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        // If this is refused, the next question need not try the cheaper ways all over again.
        self.unfinished.insert(slice, Unfinished::AwaitingSolve);
        self.overlay.solve_in_full(lookup, slice)?;
        self.unfinished.remove(&slice);
        Ok(())
    }
}
