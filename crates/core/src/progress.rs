//! The one handle through which long work reports and is cancelled.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The work was stopped by [`Progress::cancel`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// What long work has to say while it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report<'a> {
    /// A task has advanced. It is over when `done` reaches `total`.
    #[non_exhaustive]
    Step {
        /// What is being done, such as `Building KRPvKR`.
        task: &'a str,
        /// Units finished so far.
        done: u64,
        /// Units in all, when known.
        total: Option<u64>,
    },
    /// Something that the user should read, such as a cost ahead or a repaired file.
    Note(&'a str),
}

type Listener = dyn Fn(Report<'_>) + Send + Sync;

/// Carries reports out of long work and a request to stop into it.
///
/// Clones share both. The default handle reports to nobody.
#[derive(Clone, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<Listener>>,
    deadline: Option<Instant>,
}

impl Progress {
    /// A handle that passes every report to `listener`, which any thread may call.
    pub fn new(listener: impl Fn(Report<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// Asks the work to stop at its next [`check`](Self::check).
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// A clone for work that also counts as cancelled once this much time has passed.
    #[doc(hidden)]
    #[must_use]
    pub fn limited_to(&self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self.clone() }
    }

    /// What is left of that time, if it is limited.
    #[doc(hidden)]
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        let is_over =
            self.cancelled.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO);
        if is_over { Err(Cancelled) } else { Ok(()) }
    }

    /// Sends a [`Report::Step`].
    pub fn step(&self, task: &str, done: u64, total: Option<u64>) {
        self.send(Report::Step { task, done, total });
    }

    /// Sends a [`Report::Note`].
    pub fn note(&self, text: &str) {
        self.send(Report::Note(text));
    }

    fn send(&self, report: Report<'_>) {
        if let Some(listener) = &self.listener {
            listener(report);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("cancelled", &self.cancelled).finish_non_exhaustive()
    }
}
