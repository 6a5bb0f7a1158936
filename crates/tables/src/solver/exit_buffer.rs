//! How the depths behind an exit pass from whoever reads them to whoever seeds with them.

use super::row::Row;
use crate::index::lanes::Lanes;
use crate::index::layers::Event;
use crate::model::depth::{Depth, NEVER};
use crate::model::exit::Exit;
use crate::model::man::Side;
use crate::model::square::Square;

/// Some indices of the parent, and the depth that they lead to.
pub type ExitValue = (Event, Depth);

/// Receives the depths behind exits, and turns them into seeds. Each kind of exit has its own.
pub trait Sink {
    /// The positions of a row that are still of interest.
    fn wanted(&self, _row: Square) -> &Row {
        &Row([!0; 64])
    }

    /// Announces the exit whose values follow.
    fn begin(&mut self, _exit: Option<&Exit>) {}

    fn put(&mut self, values: &[ExitValue]);

    /// Takes the indices of a row at which the defender's exit holds. They are too many to list.
    fn put_holding(&mut self, _row: Square, _holding: &Row) {}
}

/// Collects the values of one row on their way to a [`Sink`].
pub struct ExitBuffer {
    /// One more than can be needed, since each is written before it is known to count.
    entries: [ExitValue; 64 * 64 + 1],
    len: usize,
    /// The least depth that is listed: 0 for the attacker, and 1 for the defender.
    least: Depth,
}

impl ExitBuffer {
    pub const EMPTY: Self = Self { entries: [(Event::new(0, 0), 0); _], len: 0, least: 0 };

    /// Starts on an exit by `side`.
    pub fn begin(&mut self, side: Side) {
        self.len = 0;
        self.least = Depth::from(side == Side::Defender);
    }

    /// Whether a depth is of any use. The one that marks an illegal move of the mover's is not.
    #[inline(always)]
    pub fn lists(&self, depth: Depth) -> bool {
        depth.wrapping_sub(self.least) != NEVER
    }

    #[inline(always)]
    pub fn push(&mut self, word: usize, bits: u64, depth: Depth) {
        self.entries[self.len] = (Event::new(word, bits), depth);
        self.len += usize::from((bits != 0) & self.lists(depth));
    }

    /// Lists the wanted positions of a word, those of equal depth together.
    #[inline(always)]
    pub fn push_each<L: Lanes>(&mut self, word: usize, mut wanted: u64, depths: &[Depth; 64]) {
        while wanted != 0 {
            let depth = depths[wanted.trailing_zeros() as usize & 63];
            let equal = L::equal(depths, depth);
            self.push(word, wanted & equal, depth);
            wanted &= !equal;
        }
    }

    pub fn take(&mut self) -> &mut [ExitValue] {
        &mut self.entries[..std::mem::take(&mut self.len)]
    }
}
