//! The retrograde solver, which handles the positions of one slice 256 at a time.
//!
//! It finds only the attacker's wins; the other side's are another table. Two steps alternate. The
//! [attacker's](attack) spreads the newest losses backwards, and the [defender's](defend) looks
//! for escapes where something has changed. Moves that leave the slice enter as [seeds] at their
//! known depths.

mod attack;
mod bitmap;
mod block;
mod defend;
mod derive;
mod gather;
mod legality;
mod look_up;
mod passes;
mod scratch;
mod seeds;
mod spill;
mod sweep;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use assay_core::Progress;
use rayon::prelude::*;

use self::bitmap::Bitmap;
use self::block::{Attacking, Frame, Targets};
pub use self::legality::legal_positions;
pub use self::look_up::Recent;
use self::passes::defenders_order;
use self::scratch::Scratch;
use self::seeds::Seeds;
use self::spill::Spill;
pub use self::spill::least_memory;
use crate::chunk::Chunk;
use crate::depths::Source;
use crate::error::Fallible;
use crate::exit::Exits;
use crate::lanes::{Kernel, Lanes, dispatch};
use crate::layers::{Depth, Layers, NEVER};
use crate::layout::Layout;
use crate::man::Side;
use crate::memory::Memory;
use crate::placement::Placement;
use crate::spool::{Kept, Spool};

/// A slice with this many words takes long enough to report on by itself.
const WATCHED_WORDS: u64 = 1 << 23;

/// How much is wanted of a solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Detail {
    /// Exact depths.
    Depths,
    /// Only who wins. Depths then count the moves until play leaves the slice, which orders the
    /// wins within it.
    Results,
}

impl Detail {
    /// The most that counts of the depth behind an exit by `mover`. The defender's keep the
    /// difference between an illegal move and a losing one.
    pub fn cap(self, mover: Side) -> Depth {
        match self {
            Self::Depths => NEVER,
            Self::Results => Depth::from(mover == Side::Defender),
        }
    }
}

/// One slice to solve.
pub struct Problem<'a> {
    pub layout: Arc<Layout>,
    /// The slices that this one leads to.
    pub source: &'a dyn Source,
    /// Positions of the slice that are declared drawn. The layout must then be full.
    pub drawn: &'a [Placement],
    pub detail: Detail,
    /// Do without vector instructions that not every processor has.
    pub portable: bool,
    pub memory: &'a Memory,
    pub progress: &'a Progress,
}

/// A chunk for each block of the layout.
pub struct Solution {
    /// With the defender to move.
    pub losses: Vec<Kept>,
    /// With the attacker to move, if they were asked for and there was room.
    pub wins: Option<Vec<Kept>>,
}

impl Problem<'_> {
    fn frames(&self) -> Vec<Frame> {
        (0..self.layout.blocks.len()).map(|block| Frame::new(&self.layout, block)).collect()
    }

    /// Runs one block's share of a pass.
    fn in_block<T>(&self, work: impl FnOnce(&mut Scratch) -> Fallible<T>) -> Fallible<T> {
        self.progress.check()?;
        // A failure may leave events behind, which must not leak into the next block.
        Scratch::with(|scratch| work(scratch).inspect_err(|_| drop(scratch.buckets.take())))
    }

    fn encode(&self, layers: Layers) -> Fallible<Chunk> {
        self.in_block(|scratch| Ok(dispatch(self.portable, Encode { layers, scratch })))
    }

    /// Solves the slice. A large output is left in memory up to `room` bytes.
    pub fn solve(&self, keep_wins: bool, room: u64) -> Fallible<Solution> {
        let layout = &*self.layout;
        let work = || format!("Solving {}", layout.slice.material());
        self.memory.admit(work, least_memory(layout, self.detail))?;
        let is_tight = self.memory.is_tight(layout.bitmap_words());
        let keep_wins = keep_wins && !is_tight;
        let (frames, exits) = (self.frames(), Exits::of(layout.geometry, &layout.slice));
        let seeds = &Seeds::new(self, &exits, &Side::BOTH)?;
        let (task, seeded) = (&(layout.words() >= WATCHED_WORDS).then(work), AtomicU64::new(0));
        let report = |stage: &str, done, total| {
            task.iter()
                .for_each(|task| self.progress.step(&format!("{task}, {stage}"), done, total));
        };
        let mut spill = Spill::new(self);
        let order = defenders_order(layout, &frames);
        let mut bitmaps = Side::BOTH.map(|_| Bitmap::new(frames.len() * layout.rows()));
        let [open, pending] = bitmaps.each_mut().map(|bitmap| bitmap.blocks(layout.rows()));
        let seed = |(&&Frame { block, .. }, (open, pending))| {
            self.in_block(|scratch| {
                let (attacking, targets) = seeds.attack(block, open, keep_wins, scratch)?;
                let defending = seeds.defence(block, pending, scratch)?;
                let count = seeded.fetch_add(1, Relaxed) + 1;
                report("exits", count, Some(frames.len() as u64));
                spill.admit(work, count, (&attacking, &defending, &targets))?;
                Ok((block, (attacking, defending, targets)))
            })
        };
        let mut states =
            order.par_iter().zip(open.zip(pending)).map(seed).collect::<Fallible<Vec<_>>>()?;
        states.sort_by_cached_key(|(block, _)| *block);
        let (mut attacking, mut defending, mut targets): (Vec<_>, Vec<_>, Vec<_>) =
            states.into_iter().map(|(_, state)| state).collect();
        let last_release = defending.iter().map(|state| state.releases.end()).max().unwrap_or(0);
        let last_seed = last_target(&attacking, &targets).max(last_release);

        for depth in 0.. {
            report("depth", depth.into(), None);
            if is_tight {
                spill.relieve(&attacking, &defending, &mut targets)?;
            }
            let frontiers = self.defend(depth, &order, &attacking, &mut defending, &mut targets)?;
            if depth >= last_seed && frontiers.iter().all(|frontier| frontier.losses.is_empty()) {
                break;
            }
            self.attack(depth, &frames, &frontiers, &mut attacking)?;
        }
        drop(defending);
        let wins = attacking.into_par_iter().filter_map(|state| state.wins);
        let wins = wins.map(|wins| self.encode(wins).map(Kept::InMemory));
        let wins: Vec<Kept> = wins.collect::<Fallible<_>>()?;
        drop(bitmaps);
        let spool = Spool::new(&self.memory.folder);
        let room = if is_tight { room / frames.len() as u64 } else { u64::MAX };
        let losses = targets.into_par_iter().enumerate().map(|(block, targets)| {
            spool.keep(self.encode(spill.restore(block, targets.losses)?)?, room)
        });
        let losses = losses.collect::<Fallible<_>>()?;
        report("depth", 1, Some(1));
        Ok(Solution { losses, wins: keep_wins.then_some(wins) })
    }
}

/// A depth beyond every event that the attacker's steps have yet to take in.
fn last_target(attacking: &[Attacking<'_>], targets: &[Targets]) -> Depth {
    let own = attacking.iter().flat_map(|state| [&state.captures, &state.exits]);
    let shared = targets.iter().flat_map(|t| [&t.losses, &t.inner_captures, &t.outer_captures]);
    own.chain(shared).map(Layers::end).max().unwrap_or(0)
}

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
