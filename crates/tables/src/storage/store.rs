//! One kind of a game's tables: a subfolder for each ending and attacker, holding packs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use assay_core::Progress;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::depths::Depths;
use super::disk_cache::DiskCache;
use super::folder::{DRAFT, LOCK, entries, files, open_lock, remove, size_of_packs};
use super::pack::{EXTENSION, Stored, read_index};
use super::pack_writer::write_pack;
use super::table_kind::TableKind;
use super::workers::Workers;
use crate::model::error::{Error, Fallible, Fault};
use crate::model::geometry::Geometry;
use crate::model::limits::MAX_AUDITED_MEN;
use crate::model::material::Material;
use crate::model::slice::Slice;

/// How often a lock that another job holds is tried.
const LOCK_POLL: Duration = Duration::from_millis(20);
/// After this many tries, the user is told what the wait is for.
const QUIET_POLLS: u32 = 100;

/// What the folder holds of one ending, both sides' wins together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Holding {
    /// The ending, the stronger side first.
    pub material: Material,
    /// Whether it has depths to mate. Audits of large endings store only who wins.
    pub depths: bool,
    /// The slices on disk. A slice is one placement of the pawns, solved for one side's wins.
    pub slices: usize,
    /// The slices of the whole ending; 0 without depths, since such tables are never built whole.
    /// Slices with castling rights count in neither figure.
    pub total_slices: usize,
    /// The size of its files.
    pub bytes: u64,
}

/// What has been found on disk so far.
#[derive(Default)]
struct Catalogue {
    /// The files whose indexes have been read.
    packs: FxHashSet<PathBuf>,
    slices: FxHashMap<Slice, Stored>,
}

/// The tables of one game and one kind on disk.
///
/// Other processes may add to them at any time, and [`refresh`](Self::refresh) finds what they have
/// added. A pack never changes once it has its name.
pub struct Store {
    pub folder: PathBuf,
    disk: Arc<DiskCache>,
    geometry: &'static Geometry,
    pub table_kind: TableKind,
    /// The kind's name, which every pack repeats.
    name: String,
    catalogue: Mutex<Catalogue>,
}

/// Says once that a lock has failed, unless the system has none at all.
fn note_missing_locks(path: &Path, cause: &io::Error, progress: &Progress) {
    static NOTED: Once = Once::new();
    if cause.kind() != io::ErrorKind::Unsupported {
        NOTED.call_once(|| {
            progress.note(&format!(
                "Cannot lock {}: {cause}. Jobs that run at once may build a table twice",
                path.display()
            ));
        });
    }
}

impl Store {
    pub fn new(disk: &Arc<DiskCache>, geometry: &'static Geometry, table_kind: TableKind) -> Self {
        let name = table_kind.name(geometry.name);
        Self {
            folder: disk.root.join(&name),
            disk: Arc::clone(disk),
            geometry,
            table_kind,
            name,
            catalogue: Mutex::default(),
        }
    }

    fn catalogue(&self) -> MutexGuard<'_, Catalogue> {
        self.catalogue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn folder_of(&self, material: &Material) -> PathBuf {
        self.folder.join(material.to_string())
    }

    /// A slice that was on disk when its ending was last [looked through](Self::refresh).
    pub fn known(&self, slice: &Slice) -> Option<Stored> {
        self.catalogue().slices.get(slice).cloned()
    }

    /// A slice that is on disk now.
    pub fn find(&self, slice: &Slice) -> Fallible<Option<Stored>> {
        // Another process may have built it since we last looked.
        if self.known(slice).is_none() {
            self.refresh(&slice.material())?;
        }
        Ok(self.known(slice))
    }

    /// Claims an ending in which White attacks, and takes note of the packs that have appeared.
    pub fn refresh(&self, material: &Material) -> Fallible<()> {
        self.disk.claim(&self.folder_of(material));
        self.read_new_packs(material)
    }

    /// A damaged pack is reported only after the others have been read, so it hides none of them.
    fn read_new_packs(&self, material: &Material) -> Fallible<()> {
        let mut first_fault = Ok(());
        for path in files(&self.folder_of(material), EXTENSION)? {
            if !self.catalogue().packs.contains(&path) {
                first_fault = first_fault.and(self.add_to_catalogue(path));
            }
        }
        first_fault
    }

    fn add_to_catalogue(&self, path: PathBuf) -> Fallible<()> {
        let contents = read_index(&path, &self.name)?;
        let mut catalogue = self.catalogue();
        catalogue.packs.insert(path);
        catalogue.slices.extend(contents.unwrap_or_default());
        Ok(())
    }

    /// Forgets what was found on disk.
    pub fn forget(&self) {
        *self.catalogue() = Catalogue::default();
    }

    /// Waits for the sole right to write an ending, which lasts as long as the returned file.
    pub fn lock(&self, material: &Material, progress: &Progress) -> Result<File, Error> {
        let folder = self.folder_of(material);
        fs::create_dir_all(&folder).map_err(Error::io("create the table folder", &folder))?;
        let path = folder.join(LOCK);
        let file = open_lock(&path).map_err(Error::io("write", &path))?;

        // A blocking wait could not be cancelled.
        for polls in 0.. {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) => progress.check()?,
                Err(TryLockError::Error(cause)) => {
                    note_missing_locks(&path, &cause, progress);
                    return Ok(file);
                }
            }
            if polls == QUIET_POLLS {
                progress.note(&format!("Waiting for another job that is building {material}"));
            }
            std::thread::sleep(LOCK_POLL);
        }

        // No one else is writing now, so any draft is that of a writer that was killed.
        for abandoned in files(&folder, DRAFT)? {
            remove(&abandoned).map_err(Error::io("remove", &abandoned))?;
        }
        Ok(file)
    }

    /// Writes a pack of an ending whose lock is held, and returns its size in bytes.
    pub fn add(
        &self,
        material: &Material,
        slices: &[Arc<Depths>],
        workers: &Workers,
    ) -> Fallible<u64> {
        let (path, bytes) = write_pack(&self.folder_of(material), &self.name, slices, workers)?;
        self.add_to_catalogue(path)?;
        Ok(bytes)
    }

    /// The endings that have a folder, with White attacking.
    fn materials(&self) -> Result<Vec<Material>, Error> {
        let mut materials = Vec::new();
        for path in entries(&self.folder)? {
            // Names are parsed loosely, but only the exact spelling is one of our folders.
            if let Some(name) = path.file_name().and_then(|name| name.to_str())
                && let Ok(material) = name.parse::<Material>()
                && material.men() <= MAX_AUDITED_MEN
                && path == self.folder_of(&material)
            {
                materials.push(material);
            }
        }
        Ok(materials)
    }

    /// What is on disk, the smaller endings first. A damaged pack counts only by its size.
    pub fn holdings(&self) -> Result<Vec<Holding>, Error> {
        let mut endings: Vec<Material> =
            self.materials()?.iter().map(Material::stronger_first).collect();
        endings.sort_unstable();
        endings.dedup();

        endings.into_iter().filter_map(|material| self.holding(material).transpose()).collect()
    }

    /// What is on disk of one ending, if anything is.
    fn holding(&self, material: Material) -> Result<Option<Holding>, Error> {
        // Listing claims nothing, so what it finds may be evicted and must not enter our catalogue.
        let listing = Self::new(&self.disk, self.geometry, self.table_kind);
        let mut bytes = 0;
        for attack in material.attacks() {
            if let Err(fault) = listing.read_new_packs(&attack)
                && let Fault::Fatal(error) = *fault
            {
                return Err(error);
            }
            bytes += size_of_packs(&self.folder_of(&attack))?;
        }
        if bytes == 0 {
            return Ok(None);
        }

        let depths = self.has_depths();
        let slices = listing.catalogue().slices.keys().filter(|it| !it.has_castling()).count();
        let total_slices =
            if depths { Slice::of_both_sides(self.geometry, &material).len() } else { 0 };
        Ok(Some(Holding { material, depths, slices, total_slices, bytes }))
    }

    /// Reads every block of an ending, and so checks its checksums.
    pub fn read_through(&self, material: &Material, progress: &Progress) -> Fallible<()> {
        material.attacks().try_for_each(|attack| self.refresh(&attack))?;
        let mut slices = self.catalogue().slices.clone();
        slices.retain(|slice, _| slice.material().stronger_first() == material.stronger_first());

        for stored in slices.values() {
            for block in 0..stored.blocks() {
                progress.check()?;
                stored.read(block)?;
            }
        }
        Ok(())
    }

    /// Whether these tables have depths to mate.
    pub fn has_depths(&self) -> bool {
        self.table_kind == TableKind::Depths
    }

    /// Deletes both sides' packs of an ending, and nothing else.
    pub fn clear(&self, material: &Material, progress: &Progress) -> Result<(), Error> {
        for attack in material.attacks().filter(|attack| self.folder_of(attack).is_dir()) {
            let _lock = self.lock(&attack, progress)?;
            for path in files(&self.folder_of(&attack), EXTENSION)? {
                remove(&path).map_err(Error::io("remove", &path))?;
            }
        }
        Ok(())
    }
}
