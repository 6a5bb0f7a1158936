//! One slice to solve, and what every pass over it needs.

use std::sync::Arc;

use assay_core::Progress;

use super::block::BlockInfo;
use super::row::Row;
use super::scratch::Scratch;
use super::source::ExitSource;
use crate::index::chunk::Chunk;
use crate::index::lanes::{Kernel, Lanes, dispatch};
use crate::index::layers::{Event, Layers};
use crate::index::layout::{Address, Layout};
use crate::model::depth::Detail;
use crate::model::error::Fallible;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::storage::budget::MemoryBudget;
use crate::storage::depths::View;

/// The positions of a slice whose result is declared, in Chess(SP).
///
/// The layout must be full, unless they and the exits have all its symmetries.
#[derive(Clone, Copy)]
pub enum Members<'a> {
    /// The ordinary game has none.
    None,
    /// The attacker does not win these.
    Drawn(&'a [Placement]),
    /// He has won these. Only results can then be asked for.
    Won {
        positions: &'a [Placement],
        /// The ordinary game's depths with the defender to move. Its losses all stand, so they
        /// enter at depth 0 and only the new wins take passes.
        stored: &'a View,
    },
}

/// One slice to solve.
pub struct Problem<'a> {
    pub layout: Arc<Layout>,
    /// The slices that this one leads to.
    pub source: &'a dyn ExitSource,
    pub members: Members<'a>,
    pub detail: Detail,
    /// Do without vector instructions that not every processor has.
    pub portable: bool,
    pub memory: &'a MemoryBudget,
    pub progress: &'a Progress,
}

impl Problem<'_> {
    /// What the work is called, for people.
    pub(super) fn task(&self) -> String {
        format!("Solving {}", self.layout.slice.material())
    }

    /// What never changes about each block.
    pub(super) fn infos(&self) -> Vec<BlockInfo> {
        (0..self.layout.blocks.len()).map(|block| BlockInfo::new(&self.layout, block)).collect()
    }

    /// The members of SP, with the side to move. One with like men has an index for each order of them.
    pub(super) fn member_addresses(&self) -> Vec<(Side, Address)> {
        let positions = match self.members {
            Members::None => &[],
            Members::Drawn(positions) | Members::Won { positions, .. } => positions,
        };
        let mut members = Vec::new();
        for placement in positions {
            for squares in placement.men.arrangements() {
                members.extend(self.layout.address(&squares).map(|at| (placement.turn, at)));
            }
        }
        members
    }

    /// Runs one block's share of a pass.
    pub(super) fn in_block<T>(
        &self,
        work: impl FnOnce(&mut Scratch) -> Fallible<T>,
    ) -> Fallible<T> {
        self.progress.check()?;
        // A failure may leave events behind, which must not leak into the next block.
        Scratch::with(|scratch| work(scratch).inspect_err(|_| drop(scratch.buckets.take())))
    }

    /// The stored form of a block in which only the results count. Every win gets depth 1, and with
    /// the attacker to move, every index that is not `legal` gets depth 0.
    pub(super) fn encode_results(&self, turn: Side, legal: &[Row], won: &[Row]) -> Fallible<Chunk> {
        let mut layers = Layers::default();
        if turn == Side::Attacker {
            layers.push(0, &events_of(legal, |word| !word));
        }
        layers.push(1, &events_of(won, |word| word));
        self.encode(layers)
    }

    /// Turns one block's positions by depth into their stored form.
    pub(super) fn encode(&self, layers: Layers) -> Fallible<Chunk> {
        self.in_block(|scratch| Ok(dispatch(self.portable, Encode { layers, scratch })))
    }
}

/// The words of a bitmap that `change` does not make zero, as it makes them.
fn events_of(bitmap: &[Row], change: impl Fn(u64) -> u64) -> Vec<Event> {
    let words = bitmap.iter().flat_map(|row| row.0).map(change).enumerate();
    let mut events = Vec::with_capacity(64 * bitmap.len());
    events.extend(words.filter(|&(_, bits)| bits != 0).map(|(word, bits)| Event::new(word, bits)));
    events
}

/// Encoding is a kernel so that it is compiled with the vector instructions too.
struct Encode<'a> {
    layers: Layers,
    scratch: &'a mut Scratch,
}

impl Kernel for Encode<'_> {
    type Output = Chunk;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Chunk {
        self.scratch.encoder.encode(&self.layers)
    }
}
