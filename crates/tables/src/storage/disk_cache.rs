//! The size limit on the whole folder, and the claims that keep endings from being evicted.
//!
//! A job lists the endings that it has used in a folder of its own under `jobs`, and holds a lock
//! there for as long as it lives. Claims and evictions take turns at the lock `jobs/gate`.
//!
//! ```text
//!   jobs/gate
//!   jobs/.tmpA1b2C3/lock       if it can be taken, the job has died and its claims are void
//!   jobs/.tmpA1b2C3/endings    a line such as chess/KRPvKR for each claim
//!   chess/KRPvKR/lock          its time of modification is when the ending was last claimed
//! ```

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use assay_core::Progress;
use tempfile::TempDir;

use super::folder::{
    LOCK, entries, is_table_folder, open_lock, packs_and_drafts, remove, size_of_packs,
};
use crate::model::error::{Error, Size};

/// The folder with a folder for each running job.
const JOBS: &str = "jobs";
/// The file in which a job lists its claims.
const LIST: &str = "endings";

/// The root of all tables.
pub struct DiskCache {
    pub root: PathBuf,
    /// The most bytes of packs.
    limit: u64,
    claims: Mutex<Claims>,
    /// The bytes of the packs that this job has written.
    pub written: AtomicU64,
    /// How often room on disk has been wanted and not found.
    pub shortages: AtomicU64,
}

/// The endings that this job has used.
#[derive(Default)]
struct Claims {
    /// Relative to the root.
    endings: BTreeSet<PathBuf>,
    /// The lock and its folder, once the claims are on disk.
    job: Option<(File, TempDir)>,
}

/// The packs of one side's wins in one ending.
struct Ending {
    last_used: SystemTime,
    /// Relative to the root.
    folder: PathBuf,
    bytes: u64,
}

fn size(endings: &[Ending]) -> u64 {
    endings.iter().map(|ending| ending.bytes).sum()
}

/// Whether the job with this folder has ended. In doubt, it counts as running.
fn has_ended(job: &Path) -> bool {
    open_lock(&job.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
}

impl DiskCache {
    pub fn new(root: &Path, limit: u64) -> Self {
        Self {
            root: root.to_owned(),
            limit,
            claims: Mutex::default(),
            written: AtomicU64::new(0),
            shortages: AtomicU64::new(0),
        }
    }

    fn claims(&self) -> MutexGuard<'_, Claims> {
        self.claims.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the sole right to claim or evict, which lasts as long as the returned file.
    fn gate(&self) -> io::Result<File> {
        let jobs = self.root.join(JOBS);
        let _ = fs::create_dir(&jobs);
        let gate = open_lock(&jobs.join("gate"))?;
        gate.lock()?;
        Ok(gate)
    }

    /// Keeps an ending's folder, if there is one, from being evicted until the claims are
    /// [released](Self::release), and marks it as just used.
    pub fn claim(&self, folder: &Path) {
        if !folder.is_dir() {
            return;
        }
        let mut claims = self.claims();
        let relative = folder.strip_prefix(&self.root).unwrap_or(folder);
        if claims.endings.insert(relative.to_owned()) {
            // Failures do no harm here, since nothing can be evicted from a read-only folder.
            let _ = self.publish(&mut claims);
            let lock = File::options().write(true).open(folder.join(LOCK));
            let _ = lock.and_then(|lock| lock.set_modified(SystemTime::now()));
        }
    }

    /// Writes this job's claims where other processes see them.
    fn publish(&self, claims: &mut Claims) -> io::Result<()> {
        let _gate = self.gate()?;
        let (_, folder) = match &mut claims.job {
            Some(job) => job,
            none => none.insert(self.start_job()?),
        };
        let lines = claims.endings.iter().map(|ending| format!("{}\n", ending.display()));
        fs::write(folder.path().join(LIST), lines.collect::<String>())
    }

    /// Makes this job's folder, and takes its lock. The gate must be held.
    fn start_job(&self) -> io::Result<(File, TempDir)> {
        // Without this, the folders of killed jobs would pile up until something is evicted.
        self.sweep_jobs();

        let folder = tempfile::tempdir_in(self.root.join(JOBS))?;
        let lock = open_lock(&folder.path().join(LOCK))?;
        lock.lock()?;
        Ok((lock, folder))
    }

    /// Gives up all of this job's claims.
    pub fn release(&self) {
        *self.claims() = Claims::default();
    }

    /// Removes the folders of jobs that have ended, and returns the claims of those still running.
    /// The gate must be held.
    fn sweep_jobs(&self) -> BTreeSet<PathBuf> {
        let mut claimed = BTreeSet::new();
        let jobs = entries(&self.root.join(JOBS)).unwrap_or_default();
        for job in jobs.into_iter().filter(|job| job.is_dir()) {
            if has_ended(&job) {
                let _ = remove(&job.join(LIST));
                let _ = remove(&job.join(LOCK));
                let _ = fs::remove_dir(&job);
            } else {
                let list = fs::read_to_string(job.join(LIST)).unwrap_or_default();
                claimed.extend(list.lines().map(PathBuf::from));
            }
        }
        claimed
    }

    /// Every ending of every game. This asks for the size of each file in the folder.
    fn endings(&self) -> Result<Vec<Ending>, Error> {
        let mut endings = Vec::new();
        for table_kind in entries(&self.root)?.iter().filter(|path| is_table_folder(path)) {
            for folder in entries(table_kind)? {
                let used = folder.join(LOCK).metadata().and_then(|lock| lock.modified());
                endings.push(Ending {
                    last_used: used.unwrap_or(SystemTime::UNIX_EPOCH),
                    folder: folder.strip_prefix(&self.root).unwrap_or(&folder).to_owned(),
                    bytes: size_of_packs(&folder)?,
                });
            }
        }
        Ok(endings)
    }

    /// Refuses work that needs more bytes than the limit.
    pub fn admit(&self, work: &str, needed: u64) -> Result<(), Error> {
        if needed <= self.limit {
            return Ok(());
        }
        Err(Error::NoRoom {
            work: work.to_owned(),
            resource: "cache".into(),
            needed,
            free: self.limit,
            is_limit: true,
        })
    }

    /// The bytes of all packs. This asks for the size of each, so a build does it only once.
    pub fn size(&self) -> Result<u64, Error> {
        Ok(size(&self.endings()?))
    }

    /// By how much a folder of this many bytes would pass the limit.
    pub fn excess(&self, bytes: u64) -> u64 {
        bytes.saturating_sub(self.limit)
    }

    /// Notes that something did not fit, which may once other endings or files are out of the way.
    pub fn count_shortage(&self) {
        self.shortages.fetch_add(1, Relaxed);
    }

    /// Evicts the endings that were used longest ago, until `needed` more bytes fit. If that
    /// cannot be done without touching what a job has claimed, nothing is evicted.
    pub fn make_room(&self, work: &str, needed: u64, progress: &Progress) -> Result<(), Error> {
        // With the gate held, no job can claim an ending between this look and its removal.
        let claims = self.claims();
        let _gate = self.gate();
        let claimed = &self.sweep_jobs() | &claims.endings;
        let (busy, mut idle): (Vec<_>, Vec<_>) =
            self.endings()?.into_iter().partition(|ending| claimed.contains(&ending.folder));
        let must_fit = needed + size(&busy);
        self.admit(work, must_fit).inspect_err(|_| self.count_shortage())?;

        idle.retain(|ending| ending.bytes > 0);
        idle.sort_by_key(|ending| std::cmp::Reverse(ending.last_used));
        while size(&idle) + must_fit > self.limit
            && let Some(oldest) = idle.pop()
        {
            self.evict(&oldest, progress)?;
        }
        Ok(())
    }

    fn evict(&self, ending: &Ending, progress: &Progress) -> Result<(), Error> {
        for pack in packs_and_drafts(&self.root.join(&ending.folder))? {
            remove(&pack).map_err(Error::io("remove", &pack))?;
        }
        progress.note(&format!(
            "Evicted {} ({}) to keep the tables within {}",
            ending.folder.display(),
            Size(ending.bytes),
            Size(self.limit)
        ));
        Ok(())
    }
}
