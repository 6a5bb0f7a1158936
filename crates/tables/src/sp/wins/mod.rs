//! The game in which the members of SP are won for the attacker, who can then only *gain* wins.
//!
//! The slices that can reach SP are taken from the bottom up. In each, the gains spread backwards
//! from the members and from the gains behind its exits ([incremental]). They usually die out
//! soon. If they do not, the slice is solved afresh.
//!
//! A gain's depth counts the attacker's moves until play reaches a member, a stored win, or a win
//! in another slice. Both ways give the same depths, so it does not matter to a line of play which
//! of them answered for each of its positions.

mod incremental;
mod stored;

use rustc_hash::{FxHashMap, FxHashSet};

use self::incremental::IncrementalGains;
use super::overlay::{Overlay, SpRules, State};
use crate::model::depth::{Depth, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::Exits;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::solver::source::{ExitSource, depth_at_once, depth_by_search, depth_if_illegal};

/// Why a position is won.
#[derive(Clone, Copy)]
pub enum Win {
    /// It is a member of SP.
    Member,
    /// It is won in the ordinary game too, at this depth.
    Stored(Depth),
    /// It is won only because of SP, at this depth.
    Gained(Depth),
}

/// One attacker's wins when SP is won for him.
pub struct DeclaredWins {
    overlay: Overlay,
    /// The slices of the members.
    goals: FxHashSet<Slice>,
    /// Slices that have been followed only as far as questions have needed.
    unfinished: FxHashMap<Slice, IncrementalGains>,
}

impl DeclaredWins {
    pub fn new(rules: SpRules) -> Self {
        Self {
            overlay: Overlay::new(rules),
            goals: FxHashSet::default(),
            unfinished: FxHashMap::default(),
        }
    }

    /// Adds a member to SP.
    pub fn declare(&mut self, placement: Placement) {
        if self.overlay.add_member(placement) {
            let slice = placement.slice();
            self.goals.insert(slice);
            self.unfinished.retain(|earlier, _| !earlier.may_reach(self.overlay.geometry, &slice));
        }
    }

    /// Why a legal position is won, if it is.
    pub fn win(&mut self, lookup: &Lookup<'_>, placement: &Placement) -> Fallible<Option<Win>> {
        if self.overlay.is_member(placement) {
            return Ok(Some(Win::Member));
        }

        // A bare king has no stored wins, but he can have gains.
        let slice = placement.slice();
        let stored = if slice.is_hopeless() { NEVER } else { lookup.depth(placement)? };
        if stored != NEVER {
            return Ok(Some(Win::Stored(stored)));
        }

        let depth = if !self.may_change(&slice) {
            NEVER
        } else if placement.has_en_passant() {
            // No slice holds such a position.
            self.depth_by_moves(lookup, placement)?
        } else {
            self.depth_in_slice(lookup, placement)?
        };
        Ok((depth != NEVER).then_some(Win::Gained(depth)))
    }

    fn may_change(&self, slice: &Slice) -> bool {
        self.goals.iter().any(|goal| slice.may_reach(self.overlay.geometry, goal))
    }

    /// The depth of a position that is neither a member nor a stored win.
    fn depth_in_slice(&mut self, lookup: &Lookup<'_>, placement: &Placement) -> Fallible<Depth> {
        let slice = placement.slice();
        self.begin(lookup, slice)?;
        self.advance(lookup, slice, Some(placement))?;
        if let Some(gains) = self.unfinished.get(&slice) {
            return Ok(gains.depth(placement));
        }

        // Depths are kept with the defender to move, and in a stand-in.
        let turn = placement.turn;
        let is_kept = turn == Side::Defender || slice.arrived_pawn(self.overlay.geometry).is_some();
        let depth = match self.overlay.state(&slice) {
            Some(State::Unchanged) => return Ok(NEVER),
            Some(State::Patched { patches, .. }) => {
                let Some(&depth) = patches[turn as usize].get(placement) else { return Ok(NEVER) };
                is_kept.then_some(depth)
            }
            _ if is_kept => Some(self.overlay.over(lookup).view(&slice, turn)?.depth(placement)?),
            _ => None,
        };
        depth.map_or_else(|| self.depth_by_moves(lookup, placement), Ok)
    }

    /// The same, from the positions one move on.
    fn depth_by_moves(&mut self, lookup: &Lookup<'_>, placement: &Placement) -> Fallible<Depth> {
        let geometry = self.overlay.geometry;
        depth_by_search(geometry, placement, |next, quiet| {
            if !next.is_legal(geometry) {
                return Ok(depth_if_illegal(next.turn));
            }
            Ok(match self.win(lookup, &lookup.arrival(&placement.slice(), next))? {
                None => NEVER,
                Some(Win::Gained(depth)) if quiet => depth,
                Some(_) => depth_at_once(next.turn),
            })
        })
    }

    /// Settles all that a slice leads to, and makes a start on the slice itself.
    fn begin(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        if self.unfinished.contains_key(&slice) || self.overlay.state(&slice).is_some() {
            return Ok(());
        }
        lookup.progress.check()?;

        let exits = lookup.exits(&slice);
        for (child, _) in exits.children() {
            if self.overlay.state(&child).is_some() || self.may_change(&child) {
                self.settle(lookup, child)?;
            }
        }

        if self.overlay.settle_stand_in(lookup, slice, &exits)? {
            Ok(())
        } else if self.can_follow_back(&exits) {
            let gains = IncrementalGains::new(lookup, &self.overlay, slice, &exits);
            self.unfinished.insert(slice, gains);
            Ok(())
        } else {
            self.overlay.solve_in_full(lookup, slice)
        }
    }

    /// Whether all gains behind these exits are listed, and lie behind regular ones alone.
    fn can_follow_back(&self, exits: &Exits) -> bool {
        let is_unlisted = |child| matches!(self.overlay.state(&child), Some(State::Replaced(_)));

        // A member with an en passant right is in no list, and a double step may lead to it.
        let may_differ = |child| self.overlay.has_changed(&child) || self.goals.contains(&child);

        !exits.children().any(|(child, _)| is_unlisted(child))
            && !exits.irregular_children().any(|(child, _)| may_differ(child))
    }

    /// Goes on with a slice until `asked` is found to be won, or else to the end.
    fn advance(
        &mut self,
        lookup: &Lookup<'_>,
        slice: Slice,
        asked: Option<&Placement>,
    ) -> Fallible<()> {
        // It is taken out, since after a failure it would be in the middle of a round.
        let Some(mut gains) = self.unfinished.remove(&slice) else { return Ok(()) };

        if !gains.advance(lookup, &self.overlay, asked)? {
            // The solve may need its memory.
            drop(gains);
            return self.overlay.solve_in_full(lookup, slice);
        }

        if gains.is_finished() {
            self.overlay.set_gains(slice, gains.into_patches());
        } else {
            self.unfinished.insert(slice, gains);
        }
        Ok(())
    }

    /// Finds all gains in a slice, so that the slices that lead to it can be begun.
    fn settle(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<()> {
        self.begin(lookup, slice)?;
        self.advance(lookup, slice, None)?;
        self.overlay.settle_solved(lookup, slice)
    }
}
