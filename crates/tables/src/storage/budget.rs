//! The one budget for the memory that tables, the solver and Chess(SP) may use.
//!
//! Depths that stay in memory are counted as they come and go. Every other use has an
//! [`Allowance`]. What does not fit is dropped, goes to a [spool](super::spool), or is refused.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::model::error::Error;

/// The limit unless one is set, if the machine has that much.
const DEFAULT_LIMIT: u64 = 12_000_000_000;
/// The limit unless one is set, when whole endings of up to [`SMALL_MEN`] men are built ahead of
/// time. It keeps the peak under 600 MB in the endings with several pawns, at little cost in time.
const SMALL_BUILD_LIMIT: u64 = 1_100_000_000;
/// Systems report next to nothing as free at times, and can then still find this much. It is
/// enough for five men.
const ALWAYS_FREE: u64 = 1_000_000_000;
/// Slices of up to this many men are quick to read again, so few idle ones are kept.
const SMALL_MEN: usize = 5;
/// The program itself, and each thread's working memory.
const OVERHEAD: u64 = 32_000_000;
/// The solver may crowd the kept depths out of memory, down to this many bytes.
const LEAST_KEPT: u64 = 400_000_000;
/// The most that a slice takes for each of its words when nothing is spooled.
pub const PEAK_PER_WORD: u64 = 200;

/// The limit for building whole endings of up to `men` men ahead of time, unless one is set.
/// `None` stands for the usual limit.
pub fn default_build_limit(men: usize) -> Option<u64> {
    (men <= SMALL_MEN && SMALL_BUILD_LIMIT <= spare()).then_some(SMALL_BUILD_LIMIT)
}

/// A use of memory that has a ceiling of its own.
///
/// The ceilings add up to more than the limit, since they are not all reached at once.
#[derive(Clone, Copy)]
pub enum Allowance {
    /// The slices being solved, while nothing is spooled.
    Solving,
    /// The chunks of a large slice that has just been solved, until they are written.
    Output,
    /// All depths that are kept between uses.
    KeptDepths,
    /// Cached slices between two questions, when positions have up to this many men.
    IdleBetweenUses { men: usize },
    /// Cached slices during a job that goes through many slices of up to this many men.
    IdleDuringJob { men: usize },
    /// Cached slices beside a solve that needs this many bytes.
    IdleBeside { solver: u64 },
    /// The single positions that Chess(SP) follows.
    SpPositions,
    /// The positions that a search for a proof remembers.
    Search,
    /// What has lately been looked up in Syzygy files.
    ProbedExits,
}

/// Who keeps some depths in memory.
#[derive(Clone, Copy)]
pub enum Holder {
    /// The slice cache, which can let go of them.
    SliceCache,
    /// A Chess(SP) overlay.
    Overlay,
}

/// The limit, and the bytes of depths that count against it.
pub struct MemoryBudget {
    /// Bytes, with the overhead taken off.
    usable: u64,
    /// The bytes of depths in memory, for each [`Holder`].
    held: [AtomicU64; 2],
    /// The bytes that running solves need.
    reserved: AtomicU64,
    /// Where spools go.
    pub folder: PathBuf,
    /// The limit is all that the machine has free, rather than one that was chosen.
    is_all: bool,
}

/// See [`MemoryBudget::reserve`].
pub struct Reservation<'a> {
    budget: &'a MemoryBudget,
    bytes: u64,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

/// The limit that leaves this much to use. The overhead takes at most half of a tiny one.
fn with_overhead(usable: u64) -> u64 {
    usable + usable.min(OVERHEAD)
}

/// What the machine has free, if it will say.
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let quota = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    let free = system.available_memory() + system.free_swap();
    (free > 0).then(|| free.max(ALWAYS_FREE).min(quota))
}

/// The most bytes that are taken unasked. A tenth of what the machine has free is left to others.
fn spare() -> u64 {
    available().map_or(u64::MAX, |free| free / 10 * 9)
}

impl MemoryBudget {
    /// A limit that is given holds, since systems report too little as free at times.
    pub fn new(given: Option<u64>, folder: PathBuf) -> Self {
        let limit = given.unwrap_or_else(|| DEFAULT_LIMIT.min(spare()));
        let is_all = given.is_none() && limit < DEFAULT_LIMIT;
        let usable = limit - OVERHEAD.min(limit / 2);
        Self { usable, held: Default::default(), reserved: 0.into(), folder, is_all }
    }

    /// The limit in bytes.
    pub fn limit(&self) -> u64 {
        with_overhead(self.usable)
    }

    /// The most bytes for one use.
    pub fn allowance(&self, purpose: Allowance) -> u64 {
        let idle = self.usable / 6;
        match purpose {
            Allowance::Solving | Allowance::Output => self.usable / 2,
            Allowance::KeptDepths => {
                (self.usable / 4).min(self.usable.saturating_sub(self.reserved.load(Relaxed)))
            }
            Allowance::IdleBeside { solver } => self.usable.saturating_sub(solver),
            Allowance::IdleBetweenUses { men: ..=SMALL_MEN } => idle.min(400 << 20),
            Allowance::IdleDuringJob { men: ..=SMALL_MEN } => idle.min(96 << 20),
            Allowance::IdleBetweenUses { .. } | Allowance::IdleDuringJob { .. } => idle,
            Allowance::SpPositions => self.usable / 8,
            Allowance::Search => self.usable / 32,
            Allowance::ProbedExits => self.usable / 12,
        }
    }

    /// Counts depths that now stay in memory.
    pub fn take(&self, holder: Holder, bytes: usize) {
        self.held[holder as usize].fetch_add(bytes as u64, Relaxed);
    }

    /// Stops counting depths that have been dropped.
    pub fn give_back(&self, holder: Holder, bytes: usize) {
        self.held[holder as usize].fetch_sub(bytes as u64, Relaxed);
    }

    pub fn held_by(&self, holder: Holder) -> u64 {
        self.held[holder as usize].load(Relaxed)
    }

    fn held(&self) -> u64 {
        self.held_by(Holder::SliceCache) + self.held_by(Holder::Overlay)
    }

    /// The bytes of further depths that may be kept between uses.
    pub fn room_to_keep(&self) -> u64 {
        self.allowance(Allowance::KeptDepths).saturating_sub(self.held())
    }

    /// The bytes that the solver may use.
    pub fn room_to_solve(&self) -> u64 {
        self.usable.saturating_sub(self.held())
    }

    /// Whether solving this many words at once could pass the limit without a spool.
    pub fn is_tight(&self, words: u64) -> bool {
        words * PEAK_PER_WORD > self.allowance(Allowance::Solving)
    }

    /// The lowest limit that leaves the solver these bytes beside the [kept
    /// depths](Allowance::KeptDepths).
    pub fn limit_for(solver: u64) -> u64 {
        with_overhead(solver + solver.div_ceil(3).min(LEAST_KEPT))
    }

    /// Keeps depths from taking these bytes of the solver's, for as long as the result lives.
    pub fn reserve(&self, bytes: u64) -> Reservation<'_> {
        self.reserved.fetch_add(bytes, Relaxed);
        Reservation { budget: self, bytes }
    }

    /// Refuses work for which the solver needs more than it may have.
    pub fn admit(&self, work: impl FnOnce() -> String, solver: u64) -> Result<(), Error> {
        self.admit_limit(work, Self::limit_for(solver))
    }

    /// Refuses work that needs a higher limit.
    pub fn admit_limit(&self, work: impl FnOnce() -> String, needed: u64) -> Result<(), Error> {
        let free = self.limit();
        if needed <= free {
            return Ok(());
        }
        let resource = "memory".into();
        Err(Error::NoRoom { work: work(), resource, needed, free, is_limit: !self.is_all })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_given_limit_holds_whatever_is_free() {
        let petabyte = 1 << 50;
        assert!(spare() < petabyte);
        assert_eq!(MemoryBudget::new(Some(petabyte), PathBuf::new()).limit(), petabyte);
        assert!(MemoryBudget::new(None, PathBuf::new()).limit() <= DEFAULT_LIMIT);
    }
}
