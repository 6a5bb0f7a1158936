//! The front door: a folder of tables that are built on demand.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, OnceLock};

use assay_core::Progress;
use shakmaty::Color;

use crate::model::depth::plies;
use crate::model::error::{Error, Fallible};
use crate::model::game::{GAMES, Game, placement_of};
use crate::model::limits::{MAX_AUDITED_MEN, MAX_MEN};
use crate::model::material::Material;
use crate::model::slice::Slice;
use crate::model::value::Value;
use crate::provider::build::build;
use crate::provider::cost::Cost;
use crate::provider::lookup::Lookup;
use crate::provider::options::Options;
use crate::provider::plan::Plan;
use crate::provider::scope::Scope;
use crate::provider::slice_cache::SliceCache;
use crate::solver::source::Reader;
use crate::storage::disk_cache::DiskCache;
use crate::storage::store::Holding;
use crate::storage::table_kind::TableKind;

/// Distance-to-mate tables for every [`Game`]. Clones share what is in memory.
///
/// A damaged file is noticed by its checksums, removed and rebuilt. Any number of threads and
/// processes may use one folder.
#[derive(Clone)]
pub struct Tables(Arc<Shared>);

struct Shared {
    options: Options,
    disk: Arc<DiskCache>,
    /// By game. Each is made when its game is first asked about.
    caches: [OnceLock<SliceCache>; GAMES],
}

/// For work that is too short to be watched or cancelled.
static UNWATCHED: LazyLock<Progress> = LazyLock::new(Progress::default);

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Tables").field(&self.0.options).finish()
    }
}

impl Tables {
    /// Checks the options. Nothing is read or written yet.
    pub fn open(options: Options) -> Result<Self, Error> {
        if options.max_men > MAX_AUDITED_MEN {
            return Err(Error::TooManyMen { men: options.max_men, max_men: MAX_MEN });
        }
        let disk = Arc::new(DiskCache::new(&options.folder, options.cache_size));
        Ok(Self(Arc::new(Shared { options, disk, caches: Default::default() })))
    }

    pub(crate) fn options(&self) -> &Options {
        &self.0.options
    }

    /// Lets the endings that have been used so far be evicted, and frees their memory. Call it
    /// between large jobs, when no clone is at work.
    pub fn release(&self) {
        self.0.disk.release();
        self.0.caches.iter().filter_map(OnceLock::get).for_each(SliceCache::forget);
    }

    /// How often a build has found too little room on disk, or within the limit on the folder.
    #[doc(hidden)]
    pub fn shortages(&self) -> u64 {
        self.0.disk.shortages.load(Relaxed)
    }

    /// Evicts endings that are not in use, if that brings the folder within its limit.
    #[doc(hidden)]
    pub fn keep_within_limit(&self, progress: &Progress) {
        let _ = self.0.disk.make_room("The tables in use", 0, progress);
    }

    /// The bytes of memory that the tables may use: the limit, or else what the machine has free.
    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        self.cache::<shakmaty::Chess>().memory.limit()
    }

    /// The folder that holds the tables.
    pub fn folder(&self) -> &Path {
        &self.0.options.folder
    }

    /// The most men that a position may have.
    pub fn max_men(&self) -> usize {
        self.0.options.max_men.min(MAX_MEN)
    }

    /// Whether the position is within range.
    pub fn covers<G: Game>(&self, position: &G) -> bool {
        position.men() <= self.max_men() && position.is_in_play()
    }

    /// Says why, if the position is not [covered](Self::covers).
    pub(crate) fn require<G: Game>(&self, position: &G) -> Result<(), Error> {
        self.require_men(position.men())?;
        if !position.is_in_play() {
            return Err(Error::NotCovered("tables do not cover the set-up phase".into()));
        }
        Ok(())
    }

    pub(crate) fn require_men(&self, men: usize) -> Result<(), Error> {
        let max_men = self.max_men();
        if men > max_men {
            return Err(Error::TooManyMen { men, max_men });
        }
        Ok(())
    }

    /// A lookup of depths that builds nothing, since it is outside the loop that would.
    fn read_only<G: Game>(&self) -> Lookup<'_> {
        Lookup { cache: self.cache::<G>(), scope: Scope::DEPTHS, progress: &UNWATCHED }
    }

    pub(crate) fn cache<G: Game>(&self) -> &SliceCache {
        let Shared { options, disk, caches } = &*self.0;
        caches[G::NUMBER].get_or_init(|| SliceCache::new(G::geometry(), options, disk))
    }

    /// The position's value, building the slices that it can reach if they are missing.
    pub fn probe<G: Game>(&self, position: &G, progress: &Progress) -> Result<Value, Error> {
        Value::from_mates(position.mover(), |winner| self.mate_depth(position, winner, progress))
    }

    /// The plies in which `winner` forces mate, if he does.
    ///
    /// Each side's wins are separate tables, so this builds about half as much as a
    /// [`probe`](Self::probe).
    pub fn mate_depth<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<Option<u16>, Error> {
        self.require(position)?;
        self.cache::<G>()
            .with_build_and_repair(progress, |lookup| mate_depth(lookup, position, winner))
    }

    /// The position's value, if sound tables for it are on disk. Nothing is built or removed.
    pub fn probe_stored<G: Game>(&self, position: &G) -> Option<Value> {
        self.require(position).ok()?;
        let lookup = self.read_only::<G>();
        lookup.cache.trim_between_uses();
        Value::from_mates(position.mover(), |winner| mate_depth(&lookup, position, winner)).ok()
    }

    /// Whether depths of either side's wins are on disk for the position's slice.
    pub fn has_depths<G: Game>(&self, position: &G) -> bool {
        if !self.covers(position) {
            return false;
        }
        let lookup = self.read_only::<G>();
        Color::ALL.into_iter().any(|winner| {
            let (slice, _) = placement_of(position, winner).slice().canonical(G::geometry());
            lookup.find(&slice).is_ok_and(|found| found.is_some())
        })
    }

    /// The slices of whole endings. Each ending's are listed only when they are reached, since the
    /// largest have millions.
    fn slices<G: Game>(
        &self,
        materials: &[Material],
    ) -> Result<impl Iterator<Item = Slice> + Clone, Error> {
        materials.iter().try_for_each(|material| self.require_men(material.men()))?;
        Ok(materials.iter().flat_map(|material| Slice::of_both_sides(G::geometry(), material)))
    }

    /// Builds whole endings, for both sides, and all that they lead to.
    pub fn build<G: Game>(&self, materials: &[Material], progress: &Progress) -> Result<(), Error> {
        let slices = self.slices::<G>(materials)?;
        self.cache::<G>().with_build_and_repair(progress, |lookup| build(lookup, slices.clone()))
    }

    /// What [`build`](Self::build) would take, given what is on disk.
    pub fn cost<G: Game>(
        &self,
        materials: &[Material],
        progress: &Progress,
    ) -> Result<Cost, Error> {
        let slices = self.slices::<G>(materials)?;
        self.cache::<G>()
            .with_build_and_repair(progress, |lookup| Ok(Plan::new(lookup, slices.clone())?.cost))
    }

    /// The endings of which something is on disk, the smaller ones first.
    pub fn list<G: Game>(&self) -> Result<Vec<Holding>, Error> {
        let mut holdings = Vec::new();
        let mut bounds = Vec::new();
        for store in self.cache::<G>().stores_on_disk()? {
            let is_bound = matches!(store.table_kind, TableKind::Bound(..));
            if is_bound { &mut bounds } else { &mut holdings }.extend(store.holdings()?);
        }

        // An ending can have many bounds, which count as one table without depths.
        bounds.sort_by_key(|holding| holding.material);
        bounds.dedup_by(|later, kept| {
            let is_alike = later.material == kept.material;
            if is_alike {
                kept.slices += later.slices;
                kept.bytes += later.bytes;
            }
            is_alike
        });

        holdings.extend(bounds);
        holdings.sort_by_key(|holding| holding.material);
        Ok(holdings)
    }

    /// Deletes an ending's files, with and without depths. It is built again when next needed.
    pub fn clear<G: Game>(&self, material: &Material, progress: &Progress) -> Result<(), Error> {
        let cache = self.cache::<G>();
        let stores = cache.stores_on_disk()?;
        let cleared = stores.iter().try_for_each(|store| store.clear(material, progress));
        // Some files may be gone even after a failure.
        cache.forget();
        cleared
    }
}

/// The plies in which `winner` mates, from the table in which he attacks.
fn mate_depth<G: Game>(lookup: &Lookup<'_>, position: &G, winner: Color) -> Fallible<Option<u16>> {
    let placement = placement_of(position, winner);
    if placement.slice().is_hopeless() {
        return Ok(None);
    }
    Ok(plies(Reader::new(lookup).depth(&placement)?, placement.turn))
}
