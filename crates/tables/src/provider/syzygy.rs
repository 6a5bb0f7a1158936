//! Results from a user's own Syzygy files.
//!
//! The files tell who wins, which is all that a slice without depths needs of its exits. So such a
//! slice can be solved alone, without the many slices that it leads to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::SystemTime;

use assay_core::Progress;
use rustc_hash::FxHashSet;
use shakmaty::{Chess, Color};
use shakmaty_syzygy::{ProbeError, SyzygyError, Tablebase, Wdl};

use crate::model::depth::{Depth, NEVER};
use crate::model::error::{Error, Fallible, Fault};
use crate::model::game::{Solvable, position_of};
use crate::model::man::Side;
use crate::model::material::Material;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::model::value::Outcome;
use crate::provider::syzygy_files;
use crate::solver::recent::Recent;
use crate::solver::source::Prober;

/// The Syzygy win/draw/loss files in some folders. Clones share them.
#[derive(Debug, Clone)]
pub struct Syzygy(Arc<Files>);

#[derive(Debug)]
struct Files {
    tablebase: Tablebase<Chess>,
    /// Why each file that could not be opened is of no use.
    damaged: BTreeMap<Material, String>,
    /// The endings whose files have not failed us.
    usable: RwLock<FxHashSet<Material>>,
    /// The endings of which the user has been told that they are solved instead.
    reported: RwLock<FxHashSet<Material>>,
    /// Sums up the files' names, sizes and times, in any order.
    fingerprint: u32,
    recent: Recent,
}

impl Files {
    /// Adds a file to the usable ones, or to the damaged ones.
    fn add(&mut self, path: &Path) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        // Some files name no ending, such as the hidden twins that macOS makes on a foreign disk.
        let Ok(material) = name.parse::<Material>() else { return };
        let material = material.stronger_first();

        match self.tablebase.add_file(path).and_then(|()| fingerprint_of(&name, path)) {
            Ok(fingerprint) => {
                self.fingerprint = self.fingerprint.wrapping_add(fingerprint);
                self.usable.get_mut().unwrap_or_else(PoisonError::into_inner).insert(material);
            }
            Err(cause) => {
                self.damaged.insert(material, format!("{} is damaged: {cause}", path.display()));
            }
        }
    }
}

/// Changes when the file does. Reading gigabytes of files for a true checksum would take too long.
fn fingerprint_of(name: &str, path: &Path) -> io::Result<u32> {
    let file = path.metadata()?;
    let modified = file.modified()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let facts = format!("{name} {} {}", file.len(), modified.as_nanos());
    Ok(crc32fast::hash(facts.as_bytes()))
}

/// A reader of Syzygy files that does not map them. There is none for WebAssembly.
fn unmapped() -> Result<Tablebase<Chess>, Error> {
    #[cfg(any(unix, windows))]
    return Ok(Tablebase::new());
    #[cfg(not(any(unix, windows)))]
    Err(Error::NotCovered("Syzygy files cannot be read on this platform".to_owned()))
}

impl Syzygy {
    /// Looks through the folders and their subfolders, each of which must hold at least one Syzygy
    /// file. An entry may also be a list of folders, as in an engine's `SyzygyPath`. A file that is
    /// plainly damaged is left out, and named when it is needed.
    pub fn open(folders: &[PathBuf]) -> Result<Self, Error> {
        Self::open_into(unmapped()?, folders)
    }

    /// The same with the files mapped into memory, which halves the time of a look-up.
    ///
    /// # Safety
    ///
    /// No file may be changed while it is in use, or the process may be killed.
    pub unsafe fn open_mapped(folders: &[PathBuf]) -> Result<Self, Error> {
        #[cfg(target_pointer_width = "64")]
        // SAFETY: the files are only read, and the caller answers for their not changing.
        let tablebase = unsafe { Tablebase::with_mmap_filesystem() };
        #[cfg(not(target_pointer_width = "64"))]
        let tablebase = unmapped()?;
        Self::open_into(tablebase, folders)
    }

    fn open_into(tablebase: Tablebase<Chess>, folders: &[PathBuf]) -> Result<Self, Error> {
        let mut files = Files {
            tablebase,
            damaged: BTreeMap::new(),
            usable: RwLock::default(),
            reported: RwLock::default(),
            fingerprint: 0,
            recent: Recent::default(),
        };
        let found = syzygy_files::find(folders)?;
        for path in &found.results {
            files.add(path);
        }

        // Distances are of use only beside results. Without them the engine plays by those alone.
        let names: FxHashSet<_> = found.results.iter().map(|path| path.file_stem()).collect();
        for path in found.distances.iter().filter(|path| names.contains(&path.file_stem())) {
            let _ = files.tablebase.add_file(path);
        }
        Ok(Self(Arc::new(files)))
    }

    /// The most men in any of the files.
    pub fn max_men(&self) -> usize {
        self.0.damaged.keys().map(Material::men).fold(self.0.tablebase.max_pieces(), usize::max)
    }

    /// The result for the side to move, with no fifty-move rule: a cursed win is a win.
    ///
    /// The error is [`Error::NotCovered`] for too many men, a castling right, or a file that is
    /// missing or damaged.
    pub fn probe(&self, position: &Chess) -> Result<Outcome, Error> {
        match self.0.tablebase.probe_wdl_after_zeroing(position) {
            Ok(Wdl::Win | Wdl::CursedWin) => Ok(Outcome::Win),
            Ok(Wdl::Draw) => Ok(Outcome::Draw),
            Ok(Wdl::Loss | Wdl::BlessedLoss) => Ok(Outcome::Loss),
            Err(error) => Err(Error::NotCovered(self.explain(error))),
        }
    }

    /// The result for the side to move under the fifty-move rule, if its count is zero and the files
    /// know the position.
    #[doc(hidden)]
    pub fn result_after_zeroing(&self, position: &Chess) -> Option<Outcome> {
        Some(match self.0.tablebase.probe_wdl_after_zeroing(position).ok()? {
            Wdl::Win => Outcome::Win,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => Outcome::Draw,
            Wdl::Loss => Outcome::Loss,
        })
    }

    /// The plies to the next capture or pawn move with best play, if the DTZ files know them: positive
    /// if the side to move wins, and 0 for a draw. They are over 100 if the fifty-move rule
    /// spoils the win later on, and may be one too few.
    #[doc(hidden)]
    pub fn plies_to_zeroing(&self, position: &Chess) -> Option<i32> {
        Some(self.0.tablebase.probe_dtz(position).ok()?.ignore_rounding().0)
    }

    fn explain(&self, error: SyzygyError) -> String {
        match error {
            SyzygyError::Castling => "Syzygy files hold no castling rights".into(),
            SyzygyError::TooManyPieces => "too many men for the Syzygy files".into(),
            SyzygyError::MissingTable { material, .. } => self.absence(&material.to_string()),
            SyzygyError::ProbeFailed { material, error, .. } => {
                let reason = match *error {
                    // The library's own message for this case is a backtrace.
                    ProbeError::CorruptedTable { .. } => "its contents make no sense".into(),
                    other => other.to_string(),
                };
                format!("the Syzygy file {material}.rtbw is damaged: {reason}")
            }
        }
    }

    /// Why there is no file to use for the ending with this name.
    fn absence(&self, name: &str) -> String {
        let material = name.parse::<Material>().ok();
        match material.and_then(|material| self.0.damaged.get(&material.stronger_first())) {
            Some(damage) => damage.clone(),
            None => format!("the Syzygy file {name}.rtbw is missing"),
        }
    }

    /// Changes when any of the files does.
    pub(crate) fn fingerprint(&self) -> u32 {
        self.0.fingerprint
    }

    /// Whether the files can stand in for a slice.
    pub(crate) fn holds(&self, slice: &Slice) -> bool {
        !slice.has_castling() && (slice.is_hopeless() || self.has_ending(slice))
    }

    /// Whether the file of a slice's ending is there, and has not failed us.
    pub(crate) fn has_ending(&self, slice: &Slice) -> bool {
        let usable = self.0.usable.read().unwrap_or_else(PoisonError::into_inner);
        usable.contains(&slice.material().stronger_first())
    }

    /// Says once that an ending is solved for want of its file, if others of its size are there.
    pub(crate) fn report_absence(&self, slice: &Slice, progress: &Progress) {
        let material = slice.material().stronger_first();
        if !self.has_ending(slice) && material.men() <= self.max_men() {
            self.report(material, &self.absence(&material.to_string()), progress);
        }
    }

    /// Stops using an ending's file, and says why.
    pub(crate) fn give_up(&self, material: Material, reason: &str, progress: &Progress) {
        self.0.usable.write().unwrap_or_else(PoisonError::into_inner).remove(&material);
        self.report(material, reason, progress);
    }

    fn report(&self, material: Material, reason: &str, progress: &Progress) {
        if self.0.reported.write().unwrap_or_else(PoisonError::into_inner).insert(material) {
            progress.note(&format!("{material} has to be solved, since {reason}"));
        }
    }
}

impl Prober for Syzygy {
    fn recent(&self) -> &Recent {
        &self.0.recent
    }

    fn depth(&self, placement: &Placement) -> Fallible<Depth> {
        let attacking = placement.turn == Side::Attacker;
        let illegal = if attacking { 0 } else { NEVER };
        if !placement.is_legal(Chess::geometry()) {
            return Ok(illegal);
        }
        let Some(position) = position_of::<Chess>(placement, Color::White) else {
            return Ok(illegal);
        };

        // A bare king wins nothing, whether or not the ending has a file.
        if shakmaty::Position::board(&position).white().count() == 1 {
            return Ok(NEVER);
        }

        match self.probe(&position) {
            Ok(Outcome::Win) if attacking => Ok(1),
            Ok(Outcome::Loss) if !attacking => {
                Ok(if shakmaty::Position::is_checkmate(&position) { 0 } else { 1 })
            }
            Ok(_) => Ok(NEVER),
            Err(reason) => {
                let material = placement.slice().material().stronger_first();
                Err(Box::new(Fault::Unusable(material, reason.to_string())))
            }
        }
    }
}
