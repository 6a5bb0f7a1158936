//! Finding the wins that a won SP gains in one slice, a position at a time.
//!
//! This is plain retrograde analysis, with the members and the gains behind exits in the place of
//! the mates. A position can be a gain only if it has a move to another gain, so the work stops
//! where the defender has a way out, and where the position was won anyway.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::stored::StoredWins;
use crate::model::depth::{Depth, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::Exits;
use crate::model::man::Side;
use crate::model::placement::{Placement, Successor};
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::source::{ExitSource, depth_at_once};
use crate::sp::overlay::{Overlay, State};
use crate::storage::depths::Patches;

/// The analysis of one slice, which goes in rounds.
///
/// Round 0 takes the members with the defender to move. Each later round finds the gains of the
/// next depth: first with the attacker to move, then with the defender.
pub struct IncrementalGains {
    slice: Slice,
    /// The gains so far with their depths, for each side to move.
    gains: [Patches; 2],
    /// For each side to move, the members and the positions with a move to a recent gain.
    /// They need not be legal.
    candidates: [Vec<Placement>; 2],
    /// The number of the next round, which is also the depth that it finds.
    round: Depth,
    /// Whether positions with the attacker to move are stored wins. Each takes a ply of search.
    searched: FxHashMap<Placement, bool>,
    /// The positions that have been examined or searched.
    spent: u64,
    /// The most that may be.
    budget: u64,
}

impl IncrementalGains {
    /// All children must be settled, with their gains listed.
    pub fn new(lookup: &Lookup<'_>, overlay: &Overlay, slice: Slice, exits: &Exits) -> Self {
        let mut analysis = Self {
            slice,
            gains: Default::default(),
            candidates: Default::default(),
            round: 0,
            searched: FxHashMap::default(),
            spent: 0,
            budget: overlay.most_positions(lookup, &slice),
        };
        for exit in &exits.regular {
            let Some(State::Patched { patches, .. }) = overlay.state(&exit.child) else { continue };
            for after in patches[exit.side.other() as usize].keys() {
                if analysis.is_over_budget() {
                    return analysis;
                }
                let before = exit.predecessors(overlay.geometry, &slice, after);
                analysis.candidates[exit.side as usize].extend(before);
            }
        }
        analysis
    }

    /// A position's depth if it is among the gains so far, or else [`NEVER`].
    pub fn depth(&self, placement: &Placement) -> Depth {
        self.gains[placement.turn as usize].get(placement).copied().unwrap_or(NEVER)
    }

    /// Whether every gain has been found.
    pub fn is_finished(&self) -> bool {
        self.round > 1 && self.candidates.iter().all(Vec::is_empty)
    }

    /// The gains, for each side to move.
    pub fn into_patches(self) -> [Patches; 2] {
        debug_assert!(self.is_finished());
        self.gains
    }

    /// Waiting candidates count too, since they take memory now and time later.
    fn is_over_budget(&self) -> bool {
        let waiting: usize = self.candidates.iter().map(Vec::len).sum();
        self.spent + waiting as u64 > self.budget
    }

    /// Goes on until `asked` is among the gains, or else to the end.
    /// Returns false if the budget ran out first, and then nothing here is of any more use.
    pub fn advance(
        &mut self,
        lookup: &Lookup<'_>,
        overlay: &Overlay,
        asked: Option<&Placement>,
    ) -> Fallible<bool> {
        let mut stored = StoredWins::new(lookup);
        while !self.is_finished() && asked.is_none_or(|asked| self.depth(asked) == NEVER) {
            // With the attacker to move, depth 0 means an illegal position, so members get 1.
            for member in overlay.members_in(&self.slice) {
                if depth_at_once(member.turn) == self.round && !stored.contains(member)? {
                    self.add_gain(overlay, member);
                }
            }

            if self.round > 0 {
                for turn in Side::BOTH {
                    if !self.examine_candidates(lookup, overlay, &mut stored, turn)? {
                        return Ok(false);
                    }
                }
            }
            self.round += 1;
        }
        Ok(true)
    }

    fn add_gain(&mut self, overlay: &Overlay, placement: &Placement) {
        let earlier = self.gains[placement.turn as usize].insert(*placement, self.round);
        debug_assert!(earlier.is_none(), "a position is gained only once");
        let predecessors = placement.predecessors(overlay.geometry);
        self.candidates[placement.turn.other() as usize].extend(predecessors);
    }

    /// One side's half of a round. Returns false if the budget ran out.
    fn examine_candidates(
        &mut self,
        lookup: &Lookup<'_>,
        overlay: &Overlay,
        stored: &mut StoredWins<'_>,
        turn: Side,
    ) -> Fallible<bool> {
        if self.is_over_budget() {
            return Ok(false);
        }
        let mut candidates = std::mem::take(&mut self.candidates[turn as usize]);
        candidates.sort_unstable();
        candidates.dedup();

        for candidate in &candidates {
            if self.depth(candidate) != NEVER || !candidate.is_legal(overlay.geometry) {
                continue;
            }
            lookup.progress.check()?;
            self.spent += 1;

            // The attacker has the move that made this a candidate. So has the defender, who is
            // therefore not stalemated.
            let is_gained = !self.is_stored_win(stored, candidate)?
                && (turn == Side::Attacker || !self.has_escape(overlay, stored, candidate)?);
            if is_gained {
                self.add_gain(overlay, candidate);
            }
            if self.is_over_budget() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the defender has a legal move to a position that is not known to be won.
    fn has_escape(
        &mut self,
        overlay: &Overlay,
        stored: &mut StoredWins<'_>,
        placement: &Placement,
    ) -> Fallible<bool> {
        let stop = placement.successors(overlay.geometry, |next| {
            match self.is_escape(overlay, stored, &next) {
                Ok(false) => ControlFlow::Continue(()),
                escape_or_fault => ControlFlow::Break(escape_or_fault),
            }
        });
        stop.break_value().unwrap_or(Ok(false))
    }

    fn is_escape(
        &mut self,
        overlay: &Overlay,
        stored: &mut StoredWins<'_>,
        Successor { placement, quiet }: &Successor,
    ) -> Fallible<bool> {
        let placement = &stored.lookup.arrival(&self.slice, placement);
        let is_gained = if *quiet {
            self.depth(placement) != NEVER
        } else if let Some(State::Patched { patches, .. }) = overlay.state(&placement.slice()) {
            patches[Side::Attacker as usize].contains_key(placement)
        } else {
            false
        };
        if is_gained || !placement.is_legal(overlay.geometry) {
            return Ok(false);
        }
        Ok(!self.is_stored_win(stored, placement)?)
    }

    /// Whether a legal position is won in the ordinary game.
    fn is_stored_win(
        &mut self,
        stored: &mut StoredWins<'_>,
        placement: &Placement,
    ) -> Fallible<bool> {
        if placement.turn == Side::Defender {
            return stored.contains(placement);
        }
        if let Some(&is_won) = self.searched.get(placement) {
            return Ok(is_won);
        }
        self.spent += 1;
        let is_won = stored.contains(placement)?;
        self.searched.insert(*placement, is_won);
        Ok(is_won)
    }
}
