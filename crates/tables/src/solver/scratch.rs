//! Working memory that each thread keeps from block to block.

use std::cell::Cell;

use super::exit_buffer::ExitBuffer;
use super::reached::Reached;
use super::row::Row;
use super::sweep::Strips;
use crate::index::chunk::Encoder;
use crate::index::layers::{Buckets, Event};
use crate::index::layout::BLOCK_WORDS;

/// Too large to set up for each block.
pub struct Scratch {
    pub reached: Reached,
    pub strips: Strips,
    /// Where a step lists the layer that it finds.
    pub events: [Event; BLOCK_WORDS],
    /// Where seeding sorts events by depth.
    pub buckets: Buckets,
    /// For joining the events of one word.
    pub bitmap: [u64; BLOCK_WORDS],
    pub buffer: ExitBuffer,
    pub encoder: Box<Encoder>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    #[cold]
    #[inline(never)]
    fn new() -> Box<Self> {
        Box::new(Self {
            reached: Reached::EMPTY,
            strips: Strips::EMPTY,
            events: [Event::default(); BLOCK_WORDS],
            buffer: ExitBuffer::EMPTY,
            buckets: Buckets::default(),
            bitmap: [0; BLOCK_WORDS],
            encoder: Box::new(Encoder::EMPTY),
        })
    }

    /// Whether all is zero that must be so between uses.
    pub fn is_clean(&self) -> bool {
        self.reached.rows.iter().all(Row::is_empty)
            && self.strips.is_empty()
            && self.bitmap.iter().all(|&word| word == 0)
    }

    /// Lends out this thread's memory, or fresh memory if that is already in use.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut scratch = SPARE.take().unwrap_or_else(Self::new);
        let result = work(&mut scratch);
        SPARE.set(Some(scratch));
        result
    }
}
