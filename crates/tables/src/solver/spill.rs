//! Keeping a solve within its memory.
//!
//! The bitmaps and the seeds must fit. The losses found so far are needed again only at the end,
//! so a block that has more than its share of them moves them to a spool.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::block::{AttackerState, DefenderState, Targets};
use super::problem::Problem;
use super::scratch::Scratch;
use crate::index::layers::Layers;
use crate::index::layout::Layout;
use crate::model::depth::Detail;
use crate::model::error::Fallible;
use crate::storage::spool::{Spool, Spooled};

/// Bytes for each word: the newest losses.
const NEWEST: u64 = 7;
/// The same for the slots of one group's captures, if they are read a group at a time.
const GROUP: u64 = 3;
/// The newest losses with two bitmaps, and the sets of words and links.
const FIXED: u64 = 16 + 1 + NEWEST;

/// A forecast of the bytes that a solve needs however much it spools.
pub fn least_memory(layout: &Layout, detail: Detail) -> u64 {
    // Bytes for each word. Depths keep many more events apart, and each pawn adds exits.
    let seeds = match detail {
        Detail::Results if layout.slice.fixed().is_empty() => 4,
        Detail::Results => 20,
        Detail::Depths => 36 + 40 * layout.slice.fixed().len() as u64,
    };
    layout.bitmap_words() * (FIXED + seeds)
}

/// The losses of one solve that have left memory.
pub struct Spill<'a> {
    problem: &'a Problem<'a>,
    spool: Arc<Spool>,
    /// For each block, the shallowest first.
    parts: Vec<Vec<Spooled>>,
    /// The bytes of the seeds so far.
    seeded: AtomicU64,
}

fn seed_bytes(
    attacking: &AttackerState<'_>,
    defending: &DefenderState<'_>,
    targets: &Targets,
) -> u64 {
    let seeds = [
        &attacking.defender_captures,
        &attacking.fixed_moves,
        &defending.held_back,
        &targets.inner_captures,
        &targets.outer_captures,
    ];
    seeds.into_iter().map(Layers::footprint).sum()
}

impl<'a> Spill<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let parts = problem.layout.blocks.iter().map(|_| Vec::new()).collect();
        Self { problem, spool: Spool::new(&problem.memory.folder), parts, seeded: 0.into() }
    }

    fn fixed(&self) -> u64 {
        FIXED * self.problem.layout.bitmap_words()
    }

    /// The bytes that the solve needs if its seeds take this many.
    fn needed_with(&self, seeds: u64) -> u64 {
        // Without depths the seeds are spent in the first pass, before the losses need their room.
        let spare = match self.problem.detail {
            Detail::Depths => 0,
            Detail::Results => (NEWEST - GROUP) * self.problem.layout.bitmap_words(),
        };
        self.fixed() + seeds.saturating_sub(spare)
    }

    /// Counts the seeds of one more block, which makes `blocks_seeded` in all. The forecast may
    /// have been too low, so this gives up if they pass the limit after all.
    pub fn admit(
        &self,
        blocks_seeded: u64,
        attacking: &AttackerState<'_>,
        defending: &DefenderState<'_>,
        targets: &Targets,
    ) -> Fallible<()> {
        let bytes = seed_bytes(attacking, defending, targets) + targets.losses.footprint();
        let seeded = self.seeded.fetch_add(bytes, Relaxed) + bytes;

        let memory = self.problem.memory;
        if self.needed_with(seeded) > memory.room_to_solve() {
            let all_blocks = seeded * self.parts.len() as u64 / blocks_seeded;
            memory.admit(|| self.problem.task(), self.needed_with(all_blocks))?;
        }
        Ok(())
    }

    /// Spools losses until the next depth has room. Both sides' steps must be done with them.
    pub fn make_room(
        &mut self,
        attacking: &[AttackerState<'_>],
        defending: &[DefenderState<'_>],
        targets: &mut [Targets],
    ) -> Fallible<()> {
        let blocks = (attacking, defending, &*targets).into_par_iter();
        let seeds: u64 = blocks
            .map(|(attacking, defending, targets)| seed_bytes(attacking, defending, targets))
            .sum();

        // The allocator cannot reuse all that has been freed.
        let usable = self.problem.memory.room_to_solve() / 8 * 7;
        let room = usable.saturating_sub(self.fixed() + seeds);
        if targets.iter().map(|targets| targets.losses.footprint()).sum::<u64>() <= room {
            return Ok(());
        }

        let share = room / targets.len() as u64;
        (targets, &mut self.parts).into_par_iter().try_for_each(|(targets, parts)| {
            if targets.losses.footprint() > share {
                let chunk = self.problem.encode(std::mem::take(&mut targets.losses))?;
                parts.push(self.spool.write(&chunk)?);
            }
            Ok(())
        })
    }

    /// All losses of a block, given those that are still in memory.
    pub fn restore(&self, block: usize, rest: Layers) -> Fallible<Layers> {
        if self.parts[block].is_empty() {
            return Ok(rest);
        }
        self.problem.in_block(|Scratch { buckets, .. }| {
            for part in &self.parts[block] {
                part.read()?.for_each(|depth, event| buckets.push(depth, event));
            }
            let mut losses = buckets.take();
            rest.iter().for_each(|(depth, events)| losses.push(depth, events));
            Ok(losses)
        })
    }
}
