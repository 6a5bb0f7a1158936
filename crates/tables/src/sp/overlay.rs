//! How one attacker's wins differ from the stored ones, slice by slice.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::differences::{Difference, differences};
use crate::index::layout::Layout;
use crate::index::part::Part;
use crate::model::depth::{Depth, Detail, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::Exit;
use crate::model::geometry::Geometry;
use crate::model::horizon::Horizon;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::problem::{Members, Problem};
use crate::solver::source::{ExitSource, Prober, depth_at_once};
use crate::storage::budget::{Allowance, Holder};
use crate::storage::depths::{Depths, Patches, View};

/// Examining one position in each this many words costs about half as much as a fresh solve.
const WORDS_PER_POSITION: u64 = 4;
/// However small a slice is, setting up a solve costs as much as examining this many positions.
const POSITIONS_PER_SETUP: u64 = 200;
/// The memory that following one position takes.
const BYTES_PER_POSITION: u64 = 200;
/// The memory that one listed difference takes.
const BYTES_PER_PATCH: u64 = 40;
/// A slice's differences are listed up to this many times the positions that may be examined in
/// it. Beyond that its parents, which may be 64 times as large, are better solved afresh too.
const PATCHES_PER_POSITION: u64 = 4;

/// What the members of SP count as, for the attacker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Drawn,
    Won,
}

/// Replaces the usual choice between the ways of solving a slice, so that tests reach each.
#[derive(Clone, Copy, Default)]
pub struct Thresholds {
    /// The most positions to examine one by one, before the slice is solved afresh.
    pub positions: Option<u64>,
    /// The most differences to list after that.
    pub patches: Option<usize>,
}

/// Which Chess(SP) is played, and how it is worked out.
#[derive(Clone, Copy)]
pub struct SpRules {
    pub geometry: &'static Geometry,
    pub declared: Declared,
    /// Gains never have depths.
    pub detail: Detail,
    pub thresholds: Thresholds,
}

/// What is known of a whole slice.
///
/// A slice is *settled*, so that those that lead to it can be begun, in any state but `Solved`.
pub enum State {
    /// It can reach a won SP, but gains nothing by that.
    Unchanged,
    /// Solved afresh: the depths with the defender to move. They are enough to answer questions.
    Solved(Arc<Depths>),
    /// The differences are few, and are listed.
    Patched {
        /// For each side to move.
        patches: [Arc<Patches>; 2],
        /// Without depths, `patches` leaves out wins that only come later. These depths with the
        /// defender to move then put the wins in order.
        order: Option<View>,
    },
    /// The differences are too many to list. These are all depths, for each side to move.
    Replaced([Arc<Depths>; 2]),
}

impl State {
    /// The number of differences that are listed.
    fn listed(&self) -> usize {
        match self {
            Self::Patched { patches, .. } => patches.iter().map(|patches| patches.len()).sum(),
            _ => 0,
        }
    }
}

/// The members of SP, and the slices that have been worked out for them.
pub struct Overlay {
    pub geometry: &'static Geometry,
    pub(super) declared: Declared,
    pub detail: Detail,
    thresholds: Thresholds,
    members: FxHashSet<Placement>,
    /// The members that have a place in a slice, which those with an en passant right have not.
    placed: FxHashMap<Slice, Vec<Placement>>,
    slices: FxHashMap<Slice, State>,
    /// The gains that are listed in all slices together. They can run to millions in each.
    listed_gains: usize,
}

impl Overlay {
    pub fn new(rules: SpRules) -> Self {
        let SpRules { geometry, declared, detail, thresholds } = rules;
        debug_assert!(declared == Declared::Drawn || detail == Detail::Results);
        Self {
            geometry,
            declared,
            detail,
            thresholds,
            members: FxHashSet::default(),
            placed: FxHashMap::default(),
            slices: FxHashMap::default(),
            listed_gains: 0,
        }
    }

    /// Adds a member, and forgets the slices that can reach it. Returns whether it is new.
    pub fn add_member(&mut self, member: Placement) -> bool {
        if !self.members.insert(member) {
            return false;
        }
        let slice = member.slice();
        if !member.has_en_passant() {
            self.placed.entry(slice).or_default().push(member);
        }
        self.slices.retain(|earlier, _| !earlier.may_reach(self.geometry, &slice));
        if self.declared == Declared::Won {
            self.listed_gains = self.slices.values().map(State::listed).sum();
        }
        true
    }

    pub fn is_member(&self, placement: &Placement) -> bool {
        self.members.contains(placement)
    }

    /// The members that have a place in a slice.
    pub fn members_in(&self, slice: &Slice) -> &[Placement] {
        self.placed.get(slice).map_or(&[], Vec::as_slice)
    }

    pub fn state(&self, slice: &Slice) -> Option<&State> {
        self.slices.get(slice)
    }

    /// Whether a slice has been worked out, and may differ from the stored one.
    pub fn has_changed(&self, slice: &Slice) -> bool {
        !matches!(self.state(slice), None | Some(State::Unchanged))
    }

    pub(super) fn set_state(&mut self, slice: Slice, state: State) {
        self.slices.insert(slice, state);
    }

    /// Settles a slice with the wins that it loses, for each side to move. `order` is called only
    /// if they do not put the wins in order.
    pub fn set_patches(
        &mut self,
        lookup: &Lookup<'_>,
        slice: Slice,
        patches: [Patches; 2],
        order: impl FnOnce() -> View,
    ) {
        let order = (lookup.detail(&slice) == Detail::Results).then(order);
        self.set_state(slice, State::Patched { patches: patches.map(Arc::new), order });
    }

    /// Settles a slice with the wins that it gains, for each side to move.
    pub fn set_gains(&mut self, slice: Slice, gains: [Patches; 2]) {
        let state = State::Patched { patches: gains.map(Arc::new), order: None };
        let listed = state.listed();
        self.listed_gains += listed;
        self.set_state(slice, if listed == 0 { State::Unchanged } else { state });
    }

    /// The most positions of a slice that are worth examining one by one, and fit in memory.
    pub fn most_positions(&self, lookup: &Lookup<'_>, slice: &Slice) -> u64 {
        let squares = u64::from(self.geometry.board.count_ones());
        let words = squares.pow(slice.mobile().saturating_sub(1) as u32);
        let worthwhile = words / WORDS_PER_POSITION + POSITIONS_PER_SETUP;
        let allowance = lookup.cache.memory.allowance(Allowance::SpPositions);
        let room = allowance.saturating_sub(self.listed_gains as u64 * BYTES_PER_PATCH);
        self.thresholds.positions.unwrap_or(worthwhile.min(room / BYTES_PER_POSITION))
    }

    /// The most differences of a slice that are worth listing.
    pub fn most_patches(&self, lookup: &Lookup<'_>, slice: &Slice) -> usize {
        let usual = self.most_positions(lookup, slice).saturating_mul(PATCHES_PER_POSITION);
        self.thresholds.patches.unwrap_or(usual as usize)
    }

    /// The game with SP, as far as its slices are worked out.
    pub fn over<'a>(&'a self, lookup: &'a Lookup<'a>) -> Overlaid<'a> {
        Overlaid { overlay: self, lookup }
    }

    /// Gives the solver one slice of the game with SP.
    pub(super) fn with_problem<T: Send>(
        &self,
        lookup: &Lookup<'_>,
        layout: &Arc<Layout>,
        work: impl FnOnce(&Problem<'_>) -> Fallible<T> + Send,
    ) -> Fallible<T> {
        let positions = self.members_in(&layout.slice);
        let members = match self.declared {
            Declared::Drawn => Members::Drawn(positions),
            Declared::Won => {
                Members::Won { positions, stored: &lookup.view(&layout.slice, Side::Defender)? }
            }
        };
        let problem = Problem {
            source: &self.over(lookup),
            members,
            detail: self.detail,
            ..lookup.make_way_for(Arc::clone(layout))
        };
        lookup.cache.in_parallel(|| work(&problem))
    }

    /// Solves afresh a slice whose children are settled. SP is not symmetric, so every position
    /// needs a place of its own.
    pub fn solve_in_full(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        let layout = Arc::new(Layout::full(self.geometry, slice));
        let memory = &lookup.cache.memory;
        let solution = self
            .with_problem(lookup, &layout, |problem| problem.solve(false, memory.room_to_keep()))?;
        let losses = Depths::new(layout, solution.losses, memory, Holder::Overlay);
        self.set_state(slice, State::Solved(Arc::new(losses)));
        Ok(())
    }

    /// Settles a slice if it is only [solved](State::Solved).
    pub fn settle_solved(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        let Some(State::Solved(losses)) = self.state(&slice) else { return Ok(()) };
        let losses = Arc::clone(losses);

        // The defender's moves into this slice need the depths with the attacker to move.
        let layout = &losses.layout;
        let wins =
            self.with_problem(lookup, layout, |problem| problem.derive_wins(&losses, Part::WHOLE))?;
        let wins = Depths::new(Arc::clone(layout), wins, &lookup.cache.memory, Holder::Overlay);

        // A short list of differences lets the parents be worked out position by position.
        let changed_wins = self.list_differences(lookup, &wins, Side::Attacker)?;
        let changed_losses = self.list_differences(lookup, &losses, Side::Defender)?;
        match changed_wins.zip(changed_losses) {
            Some(gains) if self.declared == Declared::Won => self.set_gains(slice, gains.into()),
            Some(patches) => self.set_patches(lookup, slice, patches.into(), || whole(&losses)),
            None => self.set_state(slice, State::Replaced([Arc::new(wins), losses])),
        }
        Ok(())
    }

    /// How freshly solved depths differ from the stored ones, unless that is too much to list.
    fn list_differences(
        &self,
        lookup: &Lookup<'_>,
        solved: &Depths,
        turn: Side,
    ) -> Fallible<Option<Patches>> {
        let slice = &solved.layout.slice;
        let stored = lookup.view(slice, turn)?;
        let sought = match (self.declared, self.detail) {
            (Declared::Drawn, Detail::Depths) => Difference::LostOrDelayed,
            (Declared::Drawn, Detail::Results) => Difference::Lost,
            (Declared::Won, _) => Difference::Gained,
        };
        let limit = self.most_patches(lookup, slice);
        lookup.cache.in_parallel(|| differences(&stored, solved, turn, sought, limit))
    }
}

/// Depths that are in the very orientation that is asked for.
pub fn whole(depths: &Arc<Depths>) -> View {
    View { depths: Arc::clone(depths), symmetry: 0, patches: None }
}

/// The slices of an overlay, in front of the stored tables.
pub struct Overlaid<'a> {
    overlay: &'a Overlay,
    lookup: &'a Lookup<'a>,
}

impl Overlaid<'_> {
    /// A slice's depths in the game with SP. `stored` gives those of the ordinary game.
    fn changed(
        &self,
        slice: &Slice,
        turn: Side,
        stored: impl FnOnce() -> Fallible<View>,
    ) -> Fallible<View> {
        match self.overlay.state(slice) {
            None | Some(State::Unchanged) => stored(),
            Some(State::Solved(losses)) => {
                debug_assert_eq!(turn, Side::Defender, "only a settled slice has the other depths");
                Ok(whole(losses))
            }
            Some(State::Replaced(depths)) => Ok(whole(&depths[turn as usize])),
            Some(State::Patched { order: Some(order), .. }) if turn == Side::Defender => {
                Ok(order.clone())
            }
            Some(State::Patched { patches, .. }) => {
                let patches = &patches[turn as usize];
                let patches = (!patches.is_empty()).then(|| Arc::clone(patches));
                Ok(View { patches, ..stored()? })
            }
        }
    }
}

impl ExitSource for Overlaid<'_> {
    fn geometry(&self) -> &'static Geometry {
        self.overlay.geometry
    }

    fn view(&self, slice: &Slice, turn: Side) -> Fallible<View> {
        self.changed(slice, turn, || self.lookup.view(slice, turn))
    }

    fn view_behind(&self, exit: &Exit) -> Fallible<View> {
        self.changed(&exit.child, exit.side.other(), || self.lookup.view_behind(exit))
    }

    fn horizon(&self) -> Option<&Horizon> {
        self.lookup.horizon()
    }

    fn detail(&self, slice: &Slice) -> Detail {
        self.lookup.detail(slice)
    }

    fn prober_for(&self, parent: &Slice, child: &Slice) -> Option<&dyn Prober> {
        // Syzygy files know only the ordinary game.
        self.lookup.prober_for(parent, child).filter(|_| !self.overlay.has_changed(child))
    }

    fn declared_depth(&self, placement: &Placement) -> Option<Depth> {
        self.overlay.is_member(placement).then(|| match self.overlay.declared {
            Declared::Drawn => NEVER,
            Declared::Won => depth_at_once(placement.turn),
        })
    }
}
