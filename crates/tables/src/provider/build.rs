//! Solving the slices of a plan and writing them out.
//!
//! Each ending has a *driver*: a plain thread that holds the ending's lock, hands batches of slices
//! to the solver's threads and writes the files. A rayon worker could not do this, since while it
//! waits it takes up other jobs, which might want the same lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{Builder as Thread, ScopedJoinHandle};
use std::time::{Duration, Instant};

use assay_core::Cancelled;
use rayon::prelude::*;

use super::lookup::Lookup;
use super::plan::{Plan, Step, admit_to_disk};
use crate::index::layout::Layout;
use crate::index::part::Part;
use crate::model::depth::Detail;
use crate::model::error::{Error, Fallible};
use crate::model::man::Side;
use crate::model::material::Material;
use crate::model::slice::Slice;
use crate::storage::budget::Allowance;
use crate::storage::depths::Depths;
use crate::storage::store::Store;

/// Slices are solved side by side until together they have this many words.
const BATCH_WORDS: u64 = 1 << 19;
/// A pack is written once its slices have this many words, or have waited this long.
const PACK_WORDS: u64 = 1 << 20;
const PACK_WAIT: Duration = Duration::from_secs(2);
/// A slice with this many words keeps every thread busy, and needs much memory.
const LARGE_WORDS: u64 = 1 << 18;
/// Bytes of temporary files for each word of a slice that does not fit in memory.
const SPOOL_PER_WORD: u64 = 40;
/// A build that may take longer than this says so first.
pub const ANNOUNCED_SECONDS: f64 = 5.0;
/// So does any build of more men than this.
const UNANNOUNCED_MEN: usize = 5;

/// An ending in which White attacks, and its slices to solve.
type Ending<'a> = (&'a Material, &'a Vec<Step>);
/// Solved slices of one ending, with the defender to move, that go into one file.
type Pack = Vec<Arc<Depths>>;

/// Makes sure that the `wanted` slices, in their stored orientation, are on disk.
pub fn build(lookup: &Lookup<'_>, wanted: impl IntoIterator<Item = Slice>) -> Fallible<()> {
    let plan = Plan::new(lookup, wanted)?;
    let men = plan.endings.keys().next_back().map_or(0, Material::men);
    let is_long = plan.cost.seconds > ANNOUNCED_SECONDS || men > UNANNOUNCED_MEN;
    carry_out(lookup, &plan, is_long.then_some(""))
}

/// Builds what a plan lists. If there is a `preface`, a note that begins with it first gives the cost.
pub fn carry_out(lookup: &Lookup<'_>, plan: &Plan, preface: Option<&str>) -> Fallible<()> {
    let Lookup { cache, progress, .. } = *lookup;
    let Some(largest_ending) = plan.endings.keys().next_back() else { return Ok(()) };
    let task = task_name(lookup, plan, largest_ending);

    // Refuse what cannot fit before any work is done, and say what a long wait is for.
    plan.admit(lookup, &task)?;
    let written_before = cache.disk.written.load(Relaxed);
    let bytes_before = cache.disk.size()?;
    make_room(lookup, plan, &task, bytes_before)?;
    if let Some(preface) = preface {
        progress.note(&format!("{preface}{task} takes {}", plan.cost));
    }

    // Play leads only to fewer men or fewer pawns, so endings that are equal in both are peers.
    let builder = Builder::new(lookup, plan, &task);
    builder.advance(0);
    let endings: Vec<Ending<'_>> = plan.endings.iter().collect();
    for peers in endings.chunk_by(|(a, _), (b, _)| a.men() == b.men() && a.pawns() == b.pawns()) {
        builder.build_side_by_side(peers)?;
    }

    // The forecast may have been too low, or other threads may have been building too. What is in
    // use stays, even if it passes the limit.
    let growth = cache.disk.written.load(Relaxed) - written_before;
    if cache.disk.excess(bytes_before + growth) > 0 {
        let _ = cache.disk.make_room(&task, 0, progress);
    }
    Ok(())
}

/// What progress and refusals call the build.
fn task_name(lookup: &Lookup<'_>, plan: &Plan, largest_ending: &Material) -> String {
    // The plan lists each side's wins apart, but people count them as one ending.
    let mut endings: Vec<Material> = plan.endings.keys().map(Material::stronger_first).collect();
    endings.sort_unstable();
    endings.dedup();

    let largest = largest_ending.stronger_first();
    let mut name = match endings.len() {
        1 => format!("Building {largest}"),
        count => format!("Building {count} endings up to {largest}"),
    };
    if lookup.scope.detail(largest.men()) == Detail::Results {
        name += " without depths";
    }
    name
}

/// Evicts what has to go for the plan's files, unless the disk would be too full even then.
/// The folder holds `bytes_before` now.
fn make_room(lookup: &Lookup<'_>, plan: &Plan, task: &str, bytes_before: u64) -> Result<(), Error> {
    let cache = lookup.cache;
    let largest = plan.words().max().unwrap_or(0);
    let spools = if cache.memory.is_tight(largest) { largest * SPOOL_PER_WORD } else { 0 };

    let to_evict = cache.disk.excess(bytes_before + plan.cost.disk);
    let growth = (plan.cost.disk + spools).saturating_sub(to_evict);
    admit_to_disk(task, growth, &cache.disk.root).inspect_err(|_| cache.disk.count_shortage())?;

    if to_evict > 0 {
        cache.disk.make_room(task, plan.cost.disk, lookup.progress)?;
    }
    Ok(())
}

/// A thread's result. Its panic becomes ours.
fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the drivers of one build share.
struct Builder<'a> {
    lookup: &'a Lookup<'a>,
    plan: &'a Plan,
    task: &'a str,
    words_done: AtomicU64,
    words_in_all: u64,
    /// Memory allows only one slice at a time.
    is_tight: bool,
    /// Held while large slices are solved, so that only one driver's are in memory.
    large_batch: Mutex<()>,
}

impl<'a> Builder<'a> {
    fn new(lookup: &'a Lookup<'a>, plan: &'a Plan, task: &'a str) -> Self {
        let largest = plan.words().max().unwrap_or(0);
        Self {
            lookup,
            plan,
            task,
            words_done: AtomicU64::new(0),
            words_in_all: plan.words().sum(),
            is_tight: lookup.cache.memory.is_tight(largest.max(BATCH_WORDS)),
            large_batch: Mutex::new(()),
        }
    }

    /// Reports that this many more words are solved.
    fn advance(&self, words: u64) {
        let done = self.words_done.fetch_add(words, Relaxed) + words;
        debug_assert!(done <= self.words_in_all);
        self.lookup.progress.step(self.task, done, Some(self.words_in_all));
    }

    /// Builds endings that do not lead to each other.
    fn build_side_by_side(&self, endings: &[Ending<'_>]) -> Fallible<()> {
        let threads = self.lookup.cache.threads();
        let mut steps = endings.iter().flat_map(|&(_, steps)| steps);
        let drivers = if self.is_tight {
            1
        } else if steps.any(|step| step.words >= LARGE_WORDS) {
            // The second driver serves only to solve while the first one writes.
            threads.min(2)
        } else {
            threads.min(endings.len())
        };

        let queue = Mutex::new(endings.iter());
        std::thread::scope(|scope| {
            let start = |_| Thread::new().spawn_scoped(scope, || self.drive(&queue)).ok();
            let drivers: Vec<_> = (0..drivers).map_while(start).collect();
            if drivers.is_empty() {
                // The system grants no threads, as in a browser.
                return self.drive(&queue);
            }
            drivers.into_iter().map(join).fold(Ok(()), Result::and)
        })
    }

    /// Builds endings from the queue until it is empty. A failure empties it for all drivers.
    fn drive(&self, queue: &Mutex<std::slice::Iter<'_, Ending<'_>>>) -> Fallible<()> {
        loop {
            let Some(&(material, steps)) = lock(queue).next() else { return Ok(()) };
            if let Err(fault) = self.build_ending(material, steps) {
                *lock(queue) = [].iter();
                return Err(fault);
            }
        }
    }

    fn build_ending(&self, material: &Material, steps: &[Step]) -> Fallible<()> {
        // Whoever held the lock before us may have built some of these slices.
        let store = self.lookup.store(&steps[0].slice);
        let _lock = store.lock(material, self.lookup.progress)?;
        store.refresh(material)?;

        let write = |pack: Pack| self.write(&store, material, &pack);
        if self.is_tight || self.lookup.cache.threads() == 1 {
            return self.solve_steps(&store, steps, write);
        }

        // A writer of its own lets the solver's threads go on with the next batch.
        std::thread::scope(|scope| {
            let (sender, packs) = mpsc::sync_channel(0);
            let writer = scope.spawn(|| packs.into_iter().try_for_each(write));
            // If the writer has gone, its own error is the one that counts.
            let send = move |pack| sender.send(pack).map_err(|_| Cancelled.into());
            let solved = self.solve_steps(&store, steps, send);
            join(writer).and(solved)
        })
    }

    fn write(&self, store: &Store, material: &Material, pack: &Pack) -> Fallible<()> {
        let cache = self.lookup.cache;
        let bytes = store.add(material, pack, &cache.workers)?;
        cache.disk.written.fetch_add(bytes, Relaxed);

        // A slice that would crowd the next one out of memory can be read from its file now.
        for layout in pack.iter().map(|depths| &depths.layout) {
            if cache.memory.is_tight(layout.bitmap_words()) {
                cache.remove(&self.lookup.key(layout.slice, Side::Defender, Part::WHOLE));
            }
        }
        Ok(())
    }

    /// Solves the steps of one ending, and passes them on a pack at a time.
    fn solve_steps(
        &self,
        store: &Store,
        steps: &[Step],
        write: impl Fn(Pack) -> Fallible<()>,
    ) -> Fallible<()> {
        debug_assert!(steps.is_sorted_by_key(|step| step.height));
        let largest = steps.iter().map(|step| step.words).max().unwrap_or(1);
        let batch_size = if self.is_tight { 1 } else { (BATCH_WORDS / largest).max(1) as usize };
        let levels = steps.chunk_by(|a, b| a.height == b.height);
        let mut batches = levels.flat_map(|level| level.chunks(batch_size)).peekable();

        let mut held = Vec::new();
        let mut unwritten = Pack::new();
        let mut last_write = Instant::now();
        while let Some(batch) = batches.next() {
            let mut missing: Vec<Slice> = batch.iter().map(|step| step.slice).collect();
            missing.retain(|slice| store.known(slice).is_none());

            let turn = (largest >= LARGE_WORDS).then(|| lock(&self.large_batch));
            let solved = self.lookup.cache.in_parallel(|| self.solve_batch(&missing, &mut held));
            drop(turn);
            let outcome = solved.map(|solved| unwritten.extend(solved));

            // What is finished is written even after a failure, so that Ctrl-C loses none of it.
            let waiting: u64 = unwritten.iter().map(|depths| depths.layout.words()).sum();
            let is_over = outcome.is_err() || batches.peek().is_none();
            let is_due =
                self.is_tight || waiting >= PACK_WORDS || last_write.elapsed() >= PACK_WAIT;
            if waiting > 0 && (is_over || is_due) {
                write(std::mem::take(&mut unwritten))?;
                last_write = Instant::now();
            }

            outcome?;
            self.advance(batch.iter().map(|step| step.words).sum());
        }
        debug_assert!(unwritten.is_empty());
        Ok(())
    }

    /// Solves slices that do not lead to each other. `held` keeps in memory what the next batch is
    /// likely to need.
    fn solve_batch(&self, slices: &[Slice], held: &mut Vec<Arc<Depths>>) -> Fallible<Pack> {
        // What is fetched stays in memory through the solve, so it must leave room for that.
        let reservation = self.lookup.cache.memory.reserve(self.plan.solver_bytes);
        self.lookup.fetch_children(slices, &Side::BOTH, held)?;
        drop(reservation);

        let solved = slices.par_iter().map(|&slice| self.solve_slice(slice));
        let (wins, losses): (Vec<_>, Pack) = solved.collect::<Fallible<_>>()?;
        held.extend(wins.into_iter().flatten());
        Ok(losses)
    }

    /// Solves a slice and caches it. Returns its wins, if the plan will need them, and its losses.
    fn solve_slice(&self, slice: Slice) -> Fallible<(Option<Arc<Depths>>, Arc<Depths>)> {
        let lookup = self.lookup;
        let layout = Arc::new(Layout::reduced(lookup.cache.geometry, slice));
        let keep_wins = self.plan.wins_needed.contains(&slice);
        let room = lookup.cache.memory.allowance(Allowance::Output);
        let solution = lookup.make_way_for(Arc::clone(&layout)).solve(keep_wins, room)?;

        let wins = solution.wins.map(|wins| lookup.put(&layout, Side::Attacker, Part::WHOLE, wins));
        let losses = lookup.put(&layout, Side::Defender, Part::WHOLE, solution.losses);
        Ok((wins, losses))
    }
}
