//! One game's tables in memory, in front of those on disk.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};

use rustc_hash::FxHashMap;

use super::options::Options;
use crate::index::part::Part;
use crate::model::error::Error;
use crate::model::geometry::Geometry;
use crate::model::man::Side;
use crate::model::slice::Slice;
use crate::storage::budget::{Allowance, Holder, MemoryBudget};
use crate::storage::depths::Depths;
use crate::storage::disk_cache::DiskCache;
use crate::storage::folder::{entries, remove, table_kind_at};
use crate::storage::store::Store;
use crate::storage::table_kind::TableKind;
use crate::storage::workers::Workers;

/// A slice in its stored orientation, the side to move, the kind of table, and the part that is held.
pub type Key = (Slice, Side, TableKind, Part);

struct Entry {
    depths: Arc<Depths>,
    /// By [`SliceCache::clock`].
    last_used: AtomicU64,
}

/// Keeps recently used slices in memory, up to a budget.
///
/// A slice is *idle* if no one but the cache holds it. Dropping any other would free nothing.
pub struct SliceCache {
    pub geometry: &'static Geometry,
    pub disk: Arc<DiskCache>,
    pub options: Options,
    pub memory: Arc<MemoryBudget>,
    stores: Mutex<FxHashMap<TableKind, Arc<Store>>>,
    entries: RwLock<FxHashMap<Key, Entry>>,
    /// Advances when slices are added or dropped. Reading leaves it alone, so that the threads
    /// that probe do not contend for it.
    clock: AtomicU64,
    pub workers: Workers,
}

impl SliceCache {
    pub fn new(geometry: &'static Geometry, options: &Options, disk: &Arc<DiskCache>) -> Self {
        Self {
            geometry,
            disk: Arc::clone(disk),
            options: options.clone(),
            memory: Arc::new(MemoryBudget::new(options.memory, options.folder.clone())),
            stores: Mutex::default(),
            entries: RwLock::default(),
            clock: AtomicU64::default(),
            workers: Workers::new(options.threads),
        }
    }

    /// The number of the solver's threads.
    pub fn threads(&self) -> usize {
        self.workers.count()
    }

    /// Runs parallel work on the solver's own threads, where it cannot starve the caller's.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.workers.run(work)
    }

    fn stores(&self) -> MutexGuard<'_, FxHashMap<TableKind, Arc<Store>>> {
        self.stores.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn entries_mut(&self) -> RwLockWriteGuard<'_, FxHashMap<Key, Entry>> {
        self.entries.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tables of one kind on disk.
    pub fn store(&self, table_kind: TableKind) -> Arc<Store> {
        let mut stores = self.stores();
        let open = || Arc::new(Store::new(&self.disk, self.geometry, table_kind));
        Arc::clone(stores.entry(table_kind).or_insert_with(open))
    }

    /// The stores that have a folder, the one with depths first.
    pub fn stores_on_disk(&self) -> Result<Vec<Arc<Store>>, Error> {
        let mut folders = entries(&self.disk.root)?;
        folders.sort_unstable();
        let table_kinds =
            folders.iter().filter_map(|folder| table_kind_at(folder, self.geometry.name));
        Ok(table_kinds.map(|table_kind| self.store(table_kind)).collect())
    }

    /// A slice's depths, if they are in memory.
    pub fn get(&self, key: &Key) -> Option<Arc<Depths>> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.get(key)?;
        entry.last_used.store(self.clock.load(Relaxed), Relaxed);
        Some(Arc::clone(&entry.depths))
    }

    /// Adds a slice's depths, whatever the budget says. The next [`trim`](Self::trim) makes room.
    pub fn put(&self, key: Key, depths: Depths) -> Arc<Depths> {
        debug_assert_eq!(key.0, depths.layout.slice);
        let depths = Arc::new(depths);
        let last_used = AtomicU64::new(self.clock.fetch_add(1, Relaxed) + 1);
        self.entries_mut().insert(key, Entry { depths: Arc::clone(&depths), last_used });
        depths
    }

    /// Lets go of one slice. Its memory is freed once no one else holds it.
    pub fn remove(&self, key: &Key) {
        self.entries_mut().remove(key);
    }

    /// Lets go of what should not be kept from one question to the next.
    pub fn trim_between_uses(&self) {
        self.trim(Allowance::IdleBetweenUses { men: self.options.max_men });
    }

    /// Lets go of idle slices, the least recently used first, if more is held than is allowed.
    pub fn trim(&self, allowance: Allowance) {
        let budget = self.memory.allowance(allowance);
        if self.memory.held_by(Holder::SliceCache) <= budget {
            return;
        }

        let mut entries = self.entries_mut();
        let mut idle: Vec<(u64, Key)> = entries
            .iter()
            .filter(|(_, entry)| Arc::strong_count(&entry.depths) == 1)
            .map(|(&key, entry)| (entry.last_used.load(Relaxed), key))
            .collect();
        idle.sort_unstable_by_key(|&(last_used, _)| last_used);

        // Going well below the budget keeps the next slice from setting this off again.
        let target = budget / 4 * 3;
        for (_, key) in idle {
            if self.memory.held_by(Holder::SliceCache) <= target {
                break;
            }
            entries.remove(&key);
        }
        self.clock.fetch_add(1, Relaxed);
    }

    /// Deletes a damaged pack, so that its slices count as missing.
    pub fn discard(&self, path: &Path) -> std::io::Result<()> {
        let removed = remove(path);
        // Another pack may hold the same slices, so all of them are looked through again.
        self.forget();
        removed
    }

    /// Forgets every slice, since some may point into files that are gone.
    pub fn forget(&self) {
        for store in self.stores().values() {
            store.forget();
        }
        self.entries_mut().clear();
    }
}
