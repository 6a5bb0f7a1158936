//! When a search ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use assay_core::Progress;

/// The mover's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// What ends a search: whichever comes first. With no limit it runs until it is cancelled.
///
/// On one thread, a search limited by depth or nodes is deterministic.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// Time for this move.
    pub move_time: Option<Duration>,
    /// A clock, from which the engine takes what it sees fit.
    pub clock: Option<Clock>,
    /// A mate in at most this many moves.
    pub mate: Option<u32>,
    /// The only first moves to consider. When none of them is legal, all are.
    pub moves: Vec<shakmaty::Move>,
}

impl Limits {
    /// A search to a depth in plies.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of so many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// A search on the clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }
}

/// How another thread steers a search. Each search has its own, so no signal outlives its search.
#[derive(Debug, Default)]
pub(crate) struct Control {
    pub progress: Progress,
    ponders: bool,
    /// When the engine's own time began to run.
    clock_start: OnceLock<Instant>,
}

impl Control {
    /// For a search whose clock is started later.
    pub fn new(ponders: bool) -> Self {
        Self { ponders, ..Self::default() }
    }

    pub fn running(progress: Progress) -> Self {
        Self { progress, ponders: false, clock_start: Instant::now().into() }
    }

    pub fn start_clock(&self) {
        self.clock_start.get_or_init(Instant::now);
    }

    pub fn is_pondering(&self) -> bool {
        self.ponders && self.clock_start.get().is_none()
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.check().is_err()
    }
}

/// The time that one search may take.
pub(super) struct Timer<'a> {
    control: &'a Control,
    /// No iteration starts after about this long.
    target: Option<Duration>,
    /// The search is broken off after this long.
    deadline: Option<Duration>,
    finished: AtomicBool,
}

impl<'a> Timer<'a> {
    pub fn new(limits: &Limits, overhead: Duration, control: &'a Control) -> Self {
        let shares = limits.clock.map(|clock| {
            let usable = clock.remaining.saturating_sub(overhead).max(clock.remaining / 8);
            let moves = clock.moves_to_go.map_or(22, |moves| moves.clamp(1, 22));
            // Every later move costs its overhead too, which the increment may not cover.
            let income = (clock.increment / 4 * 3).saturating_sub(overhead / 2);
            let share = (usable / moves).saturating_add(income);
            let deadline = share.saturating_mul(4).min(usable / 5 * if moves == 1 { 4 } else { 3 });
            ((share / 10 * 7).min(deadline), deadline)
        });
        // The answer must be back within a fixed time, so stop a little short of it.
        let fixed = limits.move_time.map(|time| time - (time / 50).min(overhead));
        let deadline = [fixed, shares.map(|(_, deadline)| deadline)].into_iter().flatten().min();
        Self { control, target: shares.map(|(target, _)| target), deadline, finished: false.into() }
    }

    fn used(&self) -> Option<Duration> {
        self.control.clock_start.get().map(Instant::elapsed)
    }

    /// Tells the helper threads that the search is over.
    pub fn finish(&self) {
        self.finished.store(true, Ordering::Relaxed);
    }

    pub fn must_stop(&self) -> bool {
        self.finished.load(Ordering::Relaxed)
            || self.control.is_cancelled()
            || self
                .deadline
                .is_some_and(|deadline| self.used().is_some_and(|used| used >= deadline))
    }

    /// Whether `factor` times the usual share of the clock has been used.
    pub fn has_used(&self, factor: f64) -> bool {
        let times = self.target.zip(self.used());
        times.is_some_and(|(target, used)| used.as_secs_f64() >= target.as_secs_f64() * factor)
    }
}
