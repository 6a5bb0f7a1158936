//! Finding the wins that a drawn SP loses or delays in one slice, a position at a time.
//!
//! The ordinary analysis found each win at a certain ply: the mates at ply 0, the mates in one at
//! ply 1, and so on. This replays it, but looks only where something may have changed. A position
//! is *won on time* if the replay finds it won at the ply that the table gives. Nearly all are, and
//! most are never looked at.
//!
//! ```text
//!              a successor has changed:       still won
//!  untouched ---- examine it at its ply --+----------------> untouched
//!                                         |
//!                                         | not won yet      won at a later ply
//!                                         +----> Delayed ----------------------> WonAt
//! ```
//!
//! A position that is not won on time puts its own predecessors on the agenda. Those that are
//! still delayed when the agenda is empty are draws.

use std::ops::ControlFlow;
use std::sync::Arc;

use assay_core::Progress;
use rustc_hash::FxHashMap;

use crate::model::depth::{Depth, Detail, NEVER};
use crate::model::error::Fallible;
use crate::model::geometry::Geometry;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::solver::source::{ExitSource, Reader};
use crate::storage::depths::{Patches, View};

/// A stored win that is not won on time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// It is a member of SP.
    Drawn,
    /// No later win has been found for it so far.
    Delayed,
    WonAt(Depth),
}

impl Change {
    fn depth(self) -> Depth {
        match self {
            Self::Drawn | Self::Delayed => NEVER,
            Self::WonAt(depth) => depth,
        }
    }
}

/// A stored win whose new depth is wanted.
#[derive(Clone, Copy)]
pub struct Question {
    pub placement: Placement,
    pub stored: Depth,
}

/// The replay of one slice.
pub struct IncrementalResolve {
    geometry: &'static Geometry,
    /// The stored depths with the defender to move.
    losses: View,
    detail: Detail,
    changes: FxHashMap<Placement, Change>,
    /// With the defender to move, the greatest new depth behind a position's exits.
    deepest_exits: FxHashMap<Placement, Depth>,
    /// The positions to examine at each ply.
    agenda: Vec<Vec<Placement>>,
    /// Every win at an earlier ply is known.
    next_ply: usize,
    /// How many more positions may be examined.
    budget: u64,
}

/// The ply of the analysis at which a win of this depth is found.
fn ply_of(turn: Side, depth: Depth) -> usize {
    match turn {
        Side::Attacker => 2 * usize::from(depth) - 1,
        Side::Defender => 2 * usize::from(depth),
    }
}

impl IncrementalResolve {
    pub fn new(losses: View, detail: Detail, budget: u64) -> Self {
        Self {
            geometry: losses.depths.layout.geometry,
            losses,
            detail,
            changes: FxHashMap::default(),
            deepest_exits: FxHashMap::default(),
            agenda: Vec::new(),
            next_ply: 0,
            budget,
        }
    }

    /// Declares a position of the slice drawn, given its stored depth.
    pub fn draw(&mut self, placement: &Placement, stored: Depth) -> Fallible<()> {
        debug_assert_eq!(self.next_ply, 0, "the replay has begun");
        if stored == NEVER {
            return Ok(());
        }
        self.changes.insert(*placement, Change::Drawn);
        self.recheck_predecessors(placement, stored)
    }

    /// Notes that a move out of the slice now leads to depth `now` instead of `was`.
    pub fn delay_exit(&mut self, placement: &Placement, was: Depth, now: Depth) -> Fallible<()> {
        debug_assert_eq!(self.next_ply, 0, "the replay has begun");
        if placement.turn == Side::Defender {
            let deepest = self.deepest_exits.entry(*placement).or_default();
            *deepest = now.max(*deepest);
        }
        self.recheck(placement, was)
    }

    /// A position's depth as far as is known, if that is not the stored one.
    pub fn changed_depth(&self, placement: &Placement) -> Option<Depth> {
        self.changes.get(placement).map(|change| change.depth())
    }

    /// The differences that matter to other slices, for each side to move.
    pub fn patches(&self) -> [Patches; 2] {
        debug_assert!(self.next_ply >= self.agenda.len(), "the replay is not over");
        let mut patches = [Patches::default(), Patches::default()];
        for (placement, change) in &self.changes {
            if self.detail == Detail::Depths || change.depth() == NEVER {
                patches[placement.turn as usize].insert(*placement, change.depth());
            }
        }
        patches
    }

    /// The depths with the defender to move, with every difference.
    pub fn into_losses(self) -> View {
        let changes = self.changes.iter().filter(|(placement, _)| placement.turn == Side::Defender);
        let patches = changes.map(|(placement, change)| (*placement, change.depth())).collect();
        View { patches: Some(Arc::new(patches)), ..self.losses }
    }

    /// Goes on until the question is decided, or else to the end.
    /// Returns false if the budget ran out first.
    pub fn advance(
        &mut self,
        children: &dyn ExitSource,
        question: Option<Question>,
        progress: &Progress,
    ) -> Fallible<bool> {
        let mut children = Reader::new(children);
        while self.next_ply < self.agenda.len() {
            if question.is_some_and(|question| self.is_decided(&question)) {
                break;
            }
            progress.check()?;

            let mut due = std::mem::take(&mut self.agenda[self.next_ply]);
            due.sort_unstable();
            due.dedup();
            let Some(left) = self.budget.checked_sub(due.len() as u64) else { return Ok(false) };
            self.budget = left;

            let depth = self.next_ply.div_ceil(2) as Depth;
            for placement in &due {
                self.examine(&mut children, placement, depth)?;
            }
            self.next_ply += 1;
        }
        Ok(true)
    }

    /// Whether the position's own ply has passed, and it is not waiting for a later win.
    fn is_decided(&self, Question { placement, stored }: &Question) -> bool {
        self.next_ply > ply_of(placement.turn, *stored)
            && self.changes.get(placement) != Some(&Change::Delayed)
    }

    /// Puts a position on the agenda, to see whether it is won at this depth.
    fn schedule(&mut self, placement: &Placement, depth: Depth) {
        if depth == NEVER {
            return;
        }
        let ply = ply_of(placement.turn, depth);
        if ply >= self.agenda.len() {
            self.agenda.resize_with(ply + 1, Vec::new);
        }
        self.agenda[ply].push(*placement);
    }

    /// Schedules a position that has a move to one that was not won at `missed` after all.
    fn recheck(&mut self, placement: &Placement, missed: Depth) -> Fallible<()> {
        match placement.turn {
            // An illegal position has no depth here, and so is not scheduled.
            Side::Defender => self.schedule(placement, self.losses.depth(placement)?),
            // His own depth is not stored, but the move can matter only if it was his quickest.
            Side::Attacker if placement.is_legal(self.geometry) => {
                self.schedule(placement, missed.saturating_add(1));
            }
            Side::Attacker => {}
        }
        Ok(())
    }

    fn recheck_predecessors(&mut self, placement: &Placement, missed: Depth) -> Fallible<()> {
        placement.predecessors(self.geometry).try_for_each(|before| self.recheck(&before, missed))
    }

    /// Decides whether a position is won at `depth`, all shallower wins being known.
    fn examine(
        &mut self,
        children: &mut Reader<'_>,
        placement: &Placement,
        depth: Depth,
    ) -> Fallible<()> {
        let was_delayed = match self.changes.get(placement) {
            Some(Change::Drawn | Change::WonAt(_)) => return Ok(()),
            Some(Change::Delayed) => true,
            None => false,
        };
        let soonest = match placement.turn {
            Side::Attacker => self.soonest_win(children, placement, depth)?,
            Side::Defender => self.longest_defence(placement),
        };

        if soonest > depth {
            // Not yet. Look again when it may be won, and doubt whatever counted on it.
            self.schedule(placement, soonest);
            if !was_delayed {
                self.changes.insert(*placement, Change::Delayed);
                self.recheck_predecessors(placement, depth)?;
            }
        } else if was_delayed {
            // Won, though late. Delayed predecessors may have been waiting for just this.
            self.changes.insert(*placement, Change::WonAt(depth));
            let depth_before = if placement.turn == Side::Defender { depth + 1 } else { depth };
            for before in placement.predecessors(self.geometry) {
                if self.changes.get(&before) == Some(&Change::Delayed) {
                    self.schedule(&before, depth_before);
                }
            }
        }
        Ok(())
    }

    /// The attacker's best depth as far as is known, or any depth that is no more than `enough`.
    fn soonest_win(
        &self,
        children: &mut Reader<'_>,
        placement: &Placement,
        enough: Depth,
    ) -> Fallible<Depth> {
        let slice = placement.slice();
        let mut best = NEVER;
        let stop = placement.successors(self.geometry, |next| {
            let after = if next.quiet {
                self.after_quiet_move(&next.placement, best)
            } else {
                self.after_exit(children, &slice, &next.placement)
            };
            match after {
                Ok(depth) => best = best.min(depth.saturating_add(1)),
                Err(fault) => return ControlFlow::Break(Err(fault)),
            }
            if best <= enough { ControlFlow::Break(Ok(best)) } else { ControlFlow::Continue(()) }
        });
        stop.break_value().unwrap_or(Ok(best))
    }

    /// The depth that a move of the attacker's within the slice leads to, if it may beat `best`.
    fn after_quiet_move(&self, next: &Placement, best: Depth) -> Fallible<Depth> {
        // A change never lowers a depth, so a move that was no better needs no look at the changes.
        let stored = self.losses.depth(next)?;
        let may_be_better = stored.saturating_add(1) < best;
        Ok(if may_be_better { self.changed_depth(next).unwrap_or(stored) } else { stored })
    }

    /// The depth that a move of the attacker's out of the slice leads to.
    fn after_exit(
        &self,
        children: &mut Reader<'_>,
        slice: &Slice,
        next: &Placement,
    ) -> Fallible<Depth> {
        let depth = children.behind_exit(slice, next)?;
        // A win beyond the slice cannot lead in a circle, so for a result its depth does not count.
        Ok(if depth != NEVER && self.detail == Detail::Results { 0 } else { depth })
    }

    /// The deepest of the defender's moves that have changed. The others were refuted on time.
    fn longest_defence(&self, placement: &Placement) -> Depth {
        let mut deepest = self.deepest_exits.get(placement).copied().unwrap_or(0);
        let _ = placement.successors(self.geometry, |next| {
            deepest = deepest.max(self.changed_depth(&next.placement).unwrap_or(0));
            if deepest == NEVER { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        deepest
    }
}
