//! What each of the four kinds of exit does with the depths behind it.
//!
//! ```text
//!   exit                          indexed by      if the depth behind it is d
//!   the attacker captures         its slot        in the frontier of pass d
//!   he moves a fixed man          the position    won at d + 1, unless sooner
//!   the defender captures         its slot        open until the wins at d close, in pass d - 1
//!   he moves a fixed man          the position    held back from `pending` until pass d
//! ```
//!
//! Behind the defender's exits, depth 0 marks an illegal move, and [`NEVER`] one that holds.
//!
//! Each sink lowers the depths of wins and losses to its `cap`. That changes them only in a table
//! without depths, where all exits take effect at once.

use std::borrow::Cow;

use super::exit_buffer::{ExitValue, Sink};
use super::row::{Row, word_mut, word_of};
use crate::index::layers::{Buckets, Event};
use crate::model::depth::{Depth, NEVER};
use crate::model::exit::Exit;
use crate::model::man::Kind;
use crate::model::square::Square;

/// The slots of the attacker's captures.
pub struct AttackerCaptures<'a> {
    pub buckets: &'a mut Buckets,
    pub cap: Depth,
}

impl Sink for AttackerCaptures<'_> {
    fn put(&mut self, values: &[ExitValue]) {
        for &(event, depth) in values {
            if depth != NEVER {
                self.buckets.push(depth.min(self.cap), event);
            }
        }
    }
}

/// The moves of the attacker's fixed men.
pub struct AttackerFixedMoves<'a> {
    pub buckets: &'a mut Buckets,
    pub cap: Depth,
    /// The legal positions, less those that are known to be won at once.
    pub wanted: Cow<'a, [Row]>,
}

impl Sink for AttackerFixedMoves<'_> {
    fn wanted(&self, row: Square) -> &Row {
        &self.wanted[usize::from(row)]
    }

    fn put(&mut self, values: &[ExitValue]) {
        AttackerCaptures { buckets: self.buckets, cap: self.cap }.put(values);

        // For a result, one winning move is as good as another, so no more need be looked up.
        if self.cap == 0 {
            for (event, _) in values.iter().filter(|(_, depth)| *depth != NEVER) {
                *word_mut(self.wanted.to_mut(), event.word()) &= !event.bits();
            }
        }
    }
}

/// The slots of the defender's captures.
pub struct DefenderCaptures<'a> {
    pub buckets: &'a mut Buckets,
    pub cap: Depth,
    pub open: &'a mut [Row],
}

impl Sink for DefenderCaptures<'_> {
    fn put(&mut self, values: &[ExitValue]) {
        // Every legal capture is an escape at first. One that loses is closed at its depth.
        for &(event, depth) in values.iter().filter(|(_, depth)| *depth != 0) {
            *word_mut(self.open, event.word()) |= event.bits();
            if depth != NEVER {
                self.buckets.push(depth.min(self.cap), event);
            }
        }
    }

    fn put_holding(&mut self, row: Square, holding: &Row) {
        self.open[usize::from(row)].add(holding);
    }
}

/// The moves of the defender's fixed men.
pub struct DefenderFixedMoves<'a> {
    pub buckets: &'a mut Buckets,
    pub cap: Depth,
    pub pending: &'a mut [Row],
    /// Since the last queening began, the positions in which it is legal and loses. Only there can an
    /// underpromotion matter.
    pub queening_loses: Vec<Row>,
    /// What the pawn becomes by the exit whose values are arriving.
    pub promotion: Option<Kind>,
}

impl DefenderFixedMoves<'_> {
    /// The depths behind an underpromotion do not mark the illegal moves, so they count only where
    /// queening loses.
    fn is_underpromotion(&self) -> bool {
        self.promotion.is_some_and(|kind| kind != Kind::Queen)
    }
}

impl Sink for DefenderFixedMoves<'_> {
    fn wanted(&self, row: Square) -> &Row {
        let rows = if self.is_underpromotion() { &self.queening_loses } else { &*self.pending };
        &rows[usize::from(row)]
    }

    fn begin(&mut self, exit: Option<&Exit>) {
        self.promotion = exit.and_then(|exit| exit.promotion);
        if self.promotion == Some(Kind::Queen) {
            self.queening_loses.clear();
            self.queening_loses.resize(self.pending.len(), Row::EMPTY);
        }
    }

    fn put(&mut self, values: &[ExitValue]) {
        for &(event, depth) in values.iter().filter(|(_, depth)| *depth != 0) {
            let word = event.word();
            let mut bits = event.bits();
            if self.is_underpromotion() {
                bits &= word_of(&self.queening_loses, word);
            }

            // A position with a move that holds is never lost.
            if depth == NEVER {
                *word_mut(self.pending, word) &= !bits;
                continue;
            }
            if self.promotion == Some(Kind::Queen) {
                *word_mut(&mut self.queening_loses, word) |= bits;
            }
            self.buckets.push(depth.min(self.cap), Event::new(word, bits));
        }
    }

    fn put_holding(&mut self, row: Square, holding: &Row) {
        let mut holding = *holding;
        if self.is_underpromotion() {
            let queening_loses = &mut self.queening_loses[usize::from(row)];
            holding.0 = std::array::from_fn(|column| holding.0[column] & queening_loses.0[column]);
            queening_loses.remove(&holding);
        }
        self.pending[usize::from(row)].remove(&holding);
    }
}
