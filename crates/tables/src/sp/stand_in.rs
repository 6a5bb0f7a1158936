//! Chess(SP) in a [stand-in](crate::model::horizon) slice.
//!
//! No play goes on within it. A result changes only if the position is a member, or if something has
//! changed behind a capture of the pawn.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::overlay::{Declared, Overlay, State};
use crate::index::layout::Layout;
use crate::model::depth::{Depth, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::Exits;
use crate::model::horizon::Bound;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::source::{ExitSource, Reader};
use crate::storage::budget::Holder;
use crate::storage::depths::{Depths, Patches};

/// The depth of every win in a stand-in.
const WON: Depth = 1;

impl Overlay {
    /// Settles a slice whose children are settled, if it is a stand-in. Returns whether it is.
    pub(super) fn settle_stand_in(
        &mut self,
        lookup: &Lookup<'_>,
        slice: Slice,
        exits: &Exits,
    ) -> Fallible<bool> {
        let Some((pawn, horizon)) = slice.arrived_pawn(self.geometry).zip(lookup.horizon()) else {
            return Ok(false);
        };
        let turn = slice[pawn].side().other();
        let captures = if turn == horizon.bound.prover() { &exits.regular[..] } else { &[] };

        // Find the positions that may have changed.
        let mut candidates = self.members_in(&slice).to_vec();
        for exit in captures {
            match self.state(&exit.child) {
                Some(State::Patched { patches, .. }) => {
                    for after in patches[turn.other() as usize].keys() {
                        candidates.extend(exit.predecessors(self.geometry, &slice, after));
                    }
                }
                Some(State::Replaced(_)) => {
                    self.replace_stand_in(lookup, slice, pawn, horizon.bound)?;
                    return Ok(true);
                }
                _ => {}
            }
        }

        // List those that have.
        let mut patches = <[Patches; 2]>::default();
        let overlaid = self.over(lookup);
        let mut changed = Reader::new(&overlaid);
        let mut stored = Reader::new(lookup);
        for at in candidates.into_iter().filter(|at| at.is_legal(self.geometry)) {
            lookup.progress.check()?;
            let is_won = match self.is_member(&at) {
                true => self.declared == Declared::Won,
                false => {
                    self.has_decisive_capture(&mut changed, &at, pawn)? == (turn == Side::Attacker)
                }
            };
            if is_won != (stored.depth(&at)? != NEVER) {
                patches[turn as usize].insert(at, if is_won { WON } else { NEVER });
            }
        }

        match self.declared {
            Declared::Won => self.set_gains(slice, patches),
            Declared::Drawn => {
                self.set_state(
                    slice,
                    State::Patched { patches: patches.map(Arc::new), order: None },
                );
            }
        }
        Ok(true)
    }

    /// Works the whole stand-in out afresh.
    fn replace_stand_in(
        &mut self,
        lookup: &Lookup<'_>,
        slice: Slice,
        pawn: usize,
        bound: Bound,
    ) -> Fallible<()> {
        let layout = Arc::new(Layout::full(self.geometry, slice));
        let results =
            self.with_problem(lookup, &layout, |problem| problem.stand_in(pawn, bound))?;
        let results = Arc::new(Depths::new(layout, results, &lookup.cache.memory, Holder::Overlay));
        self.set_state(slice, State::Replaced([Arc::clone(&results), results]));
        Ok(())
    }

    /// Whether the side to move gets what he wants if a mobile man takes the pawn at this place.
    fn has_decisive_capture(
        &self,
        reader: &mut Reader<'_>,
        at: &Placement,
        pawn: usize,
    ) -> Fallible<bool> {
        let square = at.men[pawn].square();
        let stop = at.successors(self.geometry, |next| {
            let mobile = &at.men[..at.men.mobile()];
            let is_taken = next
                .placement
                .men
                .iter()
                .any(|man| man.square() == square && man.side() == at.turn);
            let has_left = |man: &_| !next.placement.men.contains(man);
            if !is_taken || !mobile.iter().any(has_left) {
                return ControlFlow::Continue(());
            }
            match reader.depth(&next.placement) {
                Ok(depth) if (depth == NEVER) != (at.turn == Side::Defender) => {
                    ControlFlow::Continue(())
                }
                decisive_or_fault => ControlFlow::Break(decisive_or_fault.map(|_| true)),
            }
        });
        stop.break_value().unwrap_or(Ok(false))
    }
}
