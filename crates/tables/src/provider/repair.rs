//! Building what a piece of work finds missing, and replacing what it finds damaged.

use std::path::PathBuf;

use assay_core::Progress;

use super::build::build;
use super::lookup::Lookup;
use super::scope::Scope;
use super::slice_cache::SliceCache;
use crate::model::error::{Error, Fallible, Fault};

/// A file that is damaged again after this many rebuilds points to a failing disk.
const MOST_REBUILDS: usize = 3;

impl Lookup<'_> {
    /// Runs `work` in this scope. See [`SliceCache::with_build_and_repair_in`].
    pub fn run<T>(&self, work: impl FnMut(&Lookup<'_>) -> Fallible<T>) -> Result<T, Error> {
        self.cache.with_build_and_repair_in(self.scope, self.progress, work)
    }
}

impl SliceCache {
    /// Runs `work` on tables with depths. See [`Self::with_build_and_repair_in`].
    pub fn with_build_and_repair<T>(
        &self,
        progress: &Progress,
        work: impl FnMut(&Lookup<'_>) -> Fallible<T>,
    ) -> Result<T, Error> {
        self.with_build_and_repair_in(Scope::DEPTHS, progress, work)
    }

    /// Runs `work`, building what it finds missing and replacing what it finds damaged.
    ///
    /// `work` starts afresh after each fault, so it must be safe to run more than once.
    pub fn with_build_and_repair_in<T>(
        &self,
        scope: &Scope,
        progress: &Progress,
        mut work: impl FnMut(&Lookup<'_>) -> Fallible<T>,
    ) -> Result<T, Error> {
        let lookup = Lookup { cache: self, scope, progress };
        // A stack, since a build can meet a fault of its own, which must be put right first.
        let mut missing = Vec::new();
        let mut discarded = Vec::new();
        loop {
            progress.check()?;
            self.trim_between_uses();

            let fault = match missing.last() {
                None => match work(&lookup) {
                    Ok(result) => return Ok(result),
                    Err(fault) => fault,
                },
                Some(&slice) => match lookup.building(&[slice], |lookup| build(lookup, [slice])) {
                    Ok(()) => {
                        missing.pop();
                        continue;
                    }
                    Err(fault) => fault,
                },
            };

            match *fault {
                Fault::Fatal(error) => return Err(error),
                Fault::Missing(slice) if scope.builds => missing.push(slice),
                Fault::Missing(slice) => {
                    return Err(Error::NotCovered(format!(
                        "{} has not been built",
                        slice.material()
                    )));
                }
                Fault::Damaged(path, reason) => {
                    self.discard_damaged(path, &reason, &mut discarded, progress)?;
                }
                Fault::Unusable(material, reason) => {
                    debug_assert!(scope.syzygy.is_some());
                    if let Some(files) = &scope.syzygy {
                        files.give_up(material, &reason, progress);
                    }
                }
            }
        }
    }

    /// Removes a pack, so that the next attempt finds its slices missing. `discarded` lists those
    /// that this work has removed so far.
    fn discard_damaged(
        &self,
        path: PathBuf,
        reason: &str,
        discarded: &mut Vec<PathBuf>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let rebuilds = discarded.iter().filter(|&earlier| *earlier == path).count();
        if rebuilds == MOST_REBUILDS {
            let reason = format!("{reason}, also after rebuilding");
            return Err(Error::Damaged { path, reason });
        }
        if let Err(cause) = self.discard(&path) {
            let reason = format!("{reason}, and it cannot be removed: {cause}");
            return Err(Error::Damaged { path, reason });
        }

        progress.note(&format!("{} is damaged ({reason}) and will be rebuilt", path.display()));
        discarded.push(path);
        Ok(())
    }
}
