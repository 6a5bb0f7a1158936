//! The numbers and times beyond which the server refuses.

use std::time::Duration;

/// Long jobs at one time. A browser opens six connections to a host, and one must stay free.
pub const JOBS: usize = 5;
/// Quick lookups at one time. They have places of their own, so that no job holds one up.
pub const LOOKUPS: usize = 8;
/// How long a request waits for a place, which a job that was just cancelled may still hold.
pub const QUEUE: Duration = Duration::from_secs(2);
/// How long a client may keep the server waiting for the next part of a request.
pub const SILENCE: Duration = Duration::from_secs(120);
