//! Listing and removing the files in the folder of tables.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::pack::EXTENSION;
use super::table_kind::TableKind;
use crate::model::error::Error;
use crate::model::game::geometries;

/// The name of a lock file.
pub const LOCK: &str = "lock";
/// The extension of a file that is still being written.
pub const DRAFT: &str = "part";

/// The entries of a folder, which need not exist.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    match listed {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        listed => listed.map_err(Error::io("read", folder)),
    }
}

/// The entries of a folder that have this extension.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Error> {
    let mut files = entries(folder)?;
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(files)
}

/// An ending's packs, and any that a killed writer has left unfinished.
pub fn packs_and_drafts(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    Ok([files(folder, EXTENSION)?, files(folder, DRAFT)?].concat())
}

/// The bytes of an ending's packs and drafts. One that has just been removed counts as empty.
pub fn size_of_packs(folder: &Path) -> Result<u64, Error> {
    Ok(packs_and_drafts(folder)?.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum())
}

/// Removes a file, unless another process has already done so.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

/// Opens a lock file, and creates it if need be. It is not locked yet.
pub fn open_lock(path: &Path) -> io::Result<File> {
    // Windows locks no file that is open only for appending.
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// The kind of table that a folder holds, if its name is one of this game's.
pub fn table_kind_at(folder: &Path, game: &str) -> Option<TableKind> {
    TableKind::named(folder.file_name()?.to_str()?, game)
}

/// Whether a folder is one of ours, of any game.
pub fn is_table_folder(folder: &Path) -> bool {
    geometries().iter().any(|geometry| table_kind_at(folder, geometry.name).is_some())
}
