//! Solving one slice from start to end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::bitmap::Bitmap;
use super::block::{AttackerState, BlockInfo, DefenderState, Targets, end_of_targets};
use super::groups::GROUPED_BLOCKS;
use super::legality::legal_positions;
use super::passes::defenders_order;
use super::problem::Problem;
use super::seeds::Seeds;
use super::spill::{Spill, least_memory};
use crate::index::chunk::Chunk;
use crate::index::part::Part;
use crate::model::depth::{Depth, Detail};
use crate::model::error::Fallible;
use crate::model::man::Side;
use crate::storage::spool::{Kept, Spool};

/// A slice with this many words takes long enough to report on by itself.
const WATCHED_WORDS: u64 = 1 << 23;

/// A chunk for each block of the layout.
pub struct Solution {
    /// With the defender to move.
    pub losses: Vec<Kept>,
    /// With the attacker to move, if they were asked for and there was room.
    pub wins: Option<Vec<Kept>>,
}

impl Problem<'_> {
    /// Solves the slice. If memory is tight, the output beyond `room` bytes goes to a spool.
    pub fn solve(&self, keep_wins: bool, room: u64) -> Fallible<Solution> {
        let layout = &*self.layout;
        let least_memory = least_memory(layout, self.detail);
        self.memory.admit(|| self.task(), least_memory)?;
        let reservation = self.memory.reserve(least_memory);
        let is_tight = self.memory.is_tight(layout.bitmap_words());
        let mut spill = Spill::new(self);

        // The wins' depths have to be logged pass by pass. Results can be read off at the end.
        let logs_wins = keep_wins && self.detail == Detail::Depths && !is_tight;
        let keep_wins = logs_wins || keep_wins && self.detail == Detail::Results;

        // Seed: find each block's legal positions, and read what lies behind its exits.
        let exits = self.source.exits(&layout.slice);
        let seeds = Seeds::new(self, &exits, &Side::BOTH, Part::WHOLE)?;
        let infos = self.infos();
        let order = defenders_order(layout, &infos);
        let mut bitmaps = Side::BOTH.map(|_| Bitmap::new(infos.len() * layout.rows()));
        let mut sets = self.seed(&seeds, &order, &mut bitmaps, logs_wins, &spill)?;
        let end_of_seeds = sets.end_of_seeds();

        // Pass after pass: the losses at one depth, then the wins at the next.
        for depth in 0.. {
            self.report("depth", depth.into(), None);
            let Sets { attacking, defending, targets } = &mut sets;
            // Chess(SP) may seed losses at depth 0, which must stay in memory through that pass.
            if is_tight && depth > 0 {
                spill.make_room(attacking, defending, targets)?;
            }

            let frontiers = self.defend(depth, &order, attacking, defending, targets)?;
            if depth == 0 && self.defers_captures() {
                self.attack_by_groups(&seeds, &infos, targets, attacking)?;
                continue;
            }

            // A pass without losses is not yet the end while an exit may bring a deeper win.
            if depth >= end_of_seeds && frontiers.iter().all(|frontier| frontier.losses.is_empty())
            {
                break;
            }

            self.attack(depth, &infos, &frontiers, attacking)?;
        }

        // Encode, freeing each set as soon as it can go. What was never lost has no depth.
        let Sets { attacking, defending, targets } = sets;
        drop(defending);
        let spool = Spool::new(&self.memory.folder);
        let room_for = |room: u64| if is_tight { room / infos.len() as u64 } else { u64::MAX };
        let room_per_block = room_for(self.memory.room_to_keep());
        let wins = attacking.into_par_iter().enumerate().filter(|_| keep_wins);
        let wins = wins.map(|(block, state)| spool.keep(self.wins(block, state)?, room_per_block));
        let wins: Vec<Kept> = wins.collect::<Fallible<_>>()?;
        drop(bitmaps);
        drop(reservation);

        let room_per_block = room_for(room);
        let losses = targets.into_par_iter().enumerate().map(|(block, targets)| {
            let losses = spill.restore(block, targets.losses)?;
            let chunk = self.encode(losses)?;
            spool.keep(
                if layout.has_like_pair() { chunk.with_like_pair() } else { chunk },
                room_per_block,
            )
        });
        let losses = losses.collect::<Fallible<_>>()?;

        self.report("depth", 1, Some(1));
        Ok(Solution { losses, wins: keep_wins.then_some(wins) })
    }

    /// Whether the attacker's captures are read only when his first step needs them. Without depths
    /// they all act in that step, and with six men they would take more memory than the bitmaps.
    fn defers_captures(&self) -> bool {
        self.detail == Detail::Results && self.layout.blocks.len() > GROUPED_BLOCKS
    }

    /// A solved block's depths with the attacker to move.
    fn wins(&self, block: usize, state: AttackerState<'_>) -> Fallible<Chunk> {
        if let Some(logged) = state.wins {
            return self.encode(logged);
        }

        // What is legal and no longer open has been won.
        let legal = legal_positions(&self.layout, block, Side::Attacker);
        let won = state.open;
        for (won, legal) in won.iter_mut().zip(&legal) {
            won.0 = std::array::from_fn(|column| legal.0[column] & !won.0[column]);
        }
        self.encode_results(Side::Attacker, &legal, won)
    }

    /// Shows progress, if the slice is large.
    fn report(&self, stage: &str, done: u64, total: Option<u64>) {
        if self.layout.words() >= WATCHED_WORDS {
            self.progress.step(&format!("{}, {stage}", self.task()), done, total);
        }
    }

    /// Sets every block up. The bitmaps are dealt out in `order`, so that the blocks between which
    /// the defender moves lie near each other in memory.
    fn seed<'m>(
        &self,
        seeds: &Seeds<'_>,
        order: &[&BlockInfo],
        [open, pending]: &'m mut [Bitmap; 2],
        logs_wins: bool,
        spill: &Spill<'_>,
    ) -> Fallible<Sets<'m>> {
        let layout = &*self.layout;
        let blocks_seeded = AtomicU64::new(0);
        let bitmaps = open.blocks(layout.rows()).zip(pending.blocks(layout.rows()));
        let seeded = order.par_iter().zip(bitmaps).map(|(info, (open, pending))| {
            self.in_block(|scratch| {
                let attacking = seeds.attack(info.block, open, logs_wins, scratch)?;
                let (defending, losses) = seeds.defence(info.block, pending, scratch)?;
                let mut targets = Targets { losses, ..Targets::default() };
                if !self.defers_captures() {
                    [targets.inner_captures, targets.outer_captures] =
                        seeds.captures(info.block, scratch)?;
                }

                let count = blocks_seeded.fetch_add(1, Relaxed) + 1;
                self.report("exits", count, Some(order.len() as u64));
                spill.admit(count, &attacking, &defending, &targets)?;
                Ok((info.block, (attacking, defending, targets)))
            })
        });
        let mut seeded = seeded.collect::<Fallible<Vec<_>>>()?;

        seeded.sort_by_cached_key(|(block, _)| *block);
        let (attacking, defending, targets) = seeded.into_iter().map(|(_, sets)| sets).collect();
        Ok(Sets { attacking, defending, targets })
    }
}

/// The sets of all blocks, each indexed by the block's number.
struct Sets<'m> {
    attacking: Vec<AttackerState<'m>>,
    defending: Vec<DefenderState<'m>>,
    targets: Vec<Targets>,
}

impl Sets<'_> {
    /// One more than the greatest depth of any seed, so all have taken effect before this pass.
    fn end_of_seeds(&self) -> Depth {
        let held_back = self.defending.iter().map(|state| state.held_back.end());
        held_back.fold(end_of_targets(&self.attacking, &self.targets), Depth::max)
    }
}
