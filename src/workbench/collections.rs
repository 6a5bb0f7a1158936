//! The collections of known studies that clients have sent, kept for their later requests.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::limits::COLLECTIONS;
use crate::jobs::{JobError, KnownStudies};

/// The latest few, the last used first. Clones share them.
#[derive(Clone, Default)]
pub struct Collections(Arc<Mutex<VecDeque<KnownStudies>>>);

impl Collections {
    fn all(&self) -> MutexGuard<'_, VecDeque<KnownStudies>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps one, in place of the one that has gone unused the longest.
    pub fn add(&self, known: KnownStudies) {
        let mut all = self.all();
        all.retain(|other| other.id() != known.id());
        all.push_front(known);
        all.truncate(COLLECTIONS);
    }

    /// The one that the option `against` names.
    pub fn find(&self, id: &str) -> Result<KnownStudies, JobError> {
        let found = self.all().iter().find(|known| known.id() == id).cloned();
        let why = "the server does not hold those known studies any more; send them again";
        let known = found.ok_or_else(|| JobError::bad_option("against", why))?;
        self.add(known.clone());
        Ok(known)
    }
}
