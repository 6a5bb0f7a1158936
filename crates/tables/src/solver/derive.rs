//! The depths with the attacker to move, given the stored ones with the defender to move.
//!
//! This is the attacker's half of a solve. All losses are known beforehand, so each block takes
//! its steps from the first depth to the last without waiting for the others.

use rayon::prelude::*;

use super::attack::AttackerStep;
use super::bitmap::Bitmap;
use super::block::{BlockInfo, Targets, end_of_targets};
use super::groups::{GROUPED_BLOCKS, groups};
use super::problem::Problem;
use super::seeds::Seeds;
use crate::index::chunk::Chunk;
use crate::index::lanes::dispatch;
use crate::index::layers::{Buckets, Event, Layers};
use crate::index::part::Part;
use crate::model::error::Fallible;
use crate::model::man::Side;
use crate::storage::depths::Depths;
use crate::storage::spool::{Kept, Spool};

impl Problem<'_> {
    /// A chunk for each block, with the wins in one part of the slice. Without depths, every win
    /// counts as 1.
    pub fn derive_wins(&self, losses: &Depths, part: Part) -> Fallible<Vec<Kept>> {
        let layout = &*self.layout;
        let exits = self.source.exits(&layout.slice);
        let seeds = Seeds::new(self, &exits, &[Side::Attacker], part)?;

        // Only one group's bitmaps and losses need be in memory at a time.
        let blocks = (0..layout.blocks.len()).filter(|&block| part.meets(layout, block));
        let mut infos: Vec<_> = blocks.map(|block| BlockInfo::new(layout, block)).collect();
        let is_grouped =
            self.memory.is_tight(layout.bitmap_words()) || infos.len() > GROUPED_BLOCKS;
        let groups = groups(layout);
        let group = |info: &BlockInfo| if is_grouped { groups[info.block] } else { 0 };
        infos.sort_by_key(group);

        let spool = Spool::new(&self.memory.folder);
        let room_per_block = self.memory.room_to_keep() / infos.len().max(1) as u64;
        let mut wins: Vec<_> = groups.iter().map(|_| Kept::InMemory(Chunk::default())).collect();
        for infos in infos.chunk_by(|a, b| group(a) == group(b)) {
            let keep = |chunk| spool.keep(chunk, room_per_block);
            for (block, chunk) in self.derive_group(&seeds, losses, part, infos, keep)? {
                wins[block] = chunk;
            }
        }
        Ok(wins)
    }

    /// The wins of some blocks between which the attacker moves, each with the block's number.
    fn derive_group(
        &self,
        seeds: &Seeds<'_>,
        losses: &Depths,
        part: Part,
        infos: &[BlockInfo],
        keep: impl Fn(Chunk) -> Fallible<Kept> + Sync,
    ) -> Fallible<Vec<(usize, Kept)>> {
        let layout = &*self.layout;

        // Seed each block, with the stored losses in place of those that a solve would find.
        let mut open = Bitmap::new(infos.len() * layout.rows());
        let seeded = infos.par_iter().zip(open.blocks(layout.rows())).map(|(info, open)| {
            self.in_block(|scratch| {
                let state = seeds.attack(info.block, open, true, scratch)?;
                let [inner_captures, outer_captures] = seeds.captures(info.block, scratch)?;
                let losses = self.decode(losses, info.block, part, &mut scratch.buckets)?;
                Ok((state, Targets { losses, inner_captures, outer_captures }))
            })
        });
        let (states, group_targets): (Vec<_>, Vec<_>) = seeded.collect::<Fallible<_>>()?;
        let end = end_of_targets(&states, &group_targets);

        // The steps find other blocks by their numbers.
        let mut targets: Vec<Targets> = layout.blocks.iter().map(|_| Targets::default()).collect();
        for (info, own) in infos.iter().zip(group_targets) {
            targets[info.block] = own;
        }

        let derived = (infos, states).into_par_iter().map(|(info, mut state)| {
            self.in_block(|scratch| {
                for depth in 0..end {
                    let state = &mut state;
                    let frontier = |block: usize| targets[block].at(depth);
                    let step = AttackerStep { layout, info, frontier, depth, state, scratch };
                    dispatch(self.portable, step);
                }
                Ok(())
            })?;
            let chunk = self.encode(state.wins.unwrap_or_default())?;
            Ok((info.block, keep(chunk)?))
        });
        derived.collect()
    }

    /// One block's stored losses, by depth. For results alone, one step takes them all.
    fn decode(
        &self,
        losses: &Depths,
        block: usize,
        part: Part,
        buckets: &mut Buckets,
    ) -> Fallible<Layers> {
        let mut spare = None;
        let chunk = losses.peek(block, &mut spare)?;
        if chunk.is_empty() {
            return Ok(Layers::default());
        }

        let cap = self.detail.cap(Side::Attacker);
        let is_left_out = |word: &usize| self.layout.has_like_pair() && word % 64 > word / 64;
        for word in part.words(&self.layout).filter(|word| !is_left_out(word)) {
            for (depth, bits) in chunk.word(word).layers_up_to(cap) {
                let bits = bits & part.along(0);
                if bits != 0 {
                    buckets.push(depth.min(cap), Event::new(word, bits));
                }
            }
        }
        Ok(buckets.take())
    }
}
