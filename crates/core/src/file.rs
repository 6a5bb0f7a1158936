//! Files that appear whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

use crate::litter::Listed;
use crate::text::printable;

const DRAFT_PREFIX: &str = ".assay-";
const DRAFT_SUFFIX: &str = ".part";
/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;
/// The waits between the attempts at renaming a draft.
const RETRY_PAUSES: [Duration; 3] =
    [Duration::from_millis(10), Duration::from_millis(100), Duration::from_millis(400)];
/// The highest number in the name of a file that is kept beside the one it could not replace.
const MOST_SPARES: u32 = 99;

/// A file that takes its name only on [`commit`](Self::commit).
///
/// Until then it is a hidden *draft* in the same folder, removed on drop. The draft of a process
/// that was killed is removed by the next one that writes to that folder.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
    _listed: Listed,
}

impl AtomicFile {
    /// Starts a file that will replace `path`, whose folder must exist. A symbolic link stays a
    /// link, and what it points to is replaced.
    pub fn create(path: impl Into<PathBuf>) -> io::Result<Self> {
        let path = behind_links(&path.into());
        let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
        clear_abandoned_drafts(folder);

        let (draft, listed) = Listed::new(|| locked_draft(folder), NamedTempFile::path)?;
        Ok(Self { draft: BufWriter::new(draft), path, _listed: listed })
    }

    /// Flushes the file to disk and gives it its name.
    ///
    /// If the old file cannot be replaced, as on Windows while another program has it open, the
    /// new one is kept beside it. The error then says under which name.
    pub fn commit(self) -> io::Result<()> {
        let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        draft.as_file().sync_data()?;

        let Err(PersistError { error, file }) = persist(draft, &self.path) else { return Ok(()) };
        let name = |path: &Path| printable(&path.to_string_lossy());
        let rescue = match keep_beside(file, &self.path) {
            Ok(spare) => format!("it was saved as {} instead", name(&spare)),
            Err(mut draft) if draft.path().exists() => {
                draft.disable_cleanup(true);
                format!("it is in {}, which the next run will remove", name(draft.path()))
            }
            Err(_) => return Err(error),
        };
        Err(io::Error::new(error.kind(), format!("{error}; {rescue}")))
    }

    /// Gives the file a name in the same folder, without waiting for the disk.
    ///
    /// A power cut may then damage it, so this suits only files that are checked and can be remade.
    pub fn commit_unsynced_as(self, path: &Path) -> io::Result<()> {
        let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(persist(draft, path)?)
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.draft.seek(to)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Renames a draft, and waits a little for a virus scanner or an indexer to let go of the file.
fn persist(mut draft: NamedTempFile, path: &Path) -> Result<(), PersistError> {
    for pause in RETRY_PAUSES {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(failure) => draft = failure.file,
        }
        std::thread::sleep(pause);
    }
    draft.persist(path).map(drop)
}

/// Gives a draft the first free name of the form `report-2.html`, and returns that.
fn keep_beside(mut draft: NamedTempFile, path: &Path) -> Result<PathBuf, NamedTempFile> {
    for number in 2..=MOST_SPARES {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let spare = path.with_file_name(name);
        let spare = spare.with_added_extension(path.extension().unwrap_or_default());
        match draft.persist_noclobber(&spare) {
            Ok(_) => return Ok(spare),
            Err(failure) => draft = failure.file,
        }
    }
    Err(draft)
}

/// Replaces `path` with `bytes` in one step.
pub fn write_atomically(path: impl Into<PathBuf>, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Where `path` leads, also through a link to a file that does not exist yet.
pub fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    path
}

/// A new draft, whose lock tells other processes that it is in use.
fn locked_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
    // Temporary files are private by default; a result should follow the umask.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    loop {
        let draft = builder.tempfile_in(folder)?;
        // On Windows a lock would keep readers out just after the renaming, and to have the draft
        // open is enough. Where there are no locks, no draft is ever taken for abandoned.
        if !cfg!(windows) {
            let _ = draft.as_file().lock();
        }
        // Another process may have cleared it away just before it was locked.
        if draft.path().exists() {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that no process holds. Each folder is looked through only once.
fn clear_abandoned_drafts(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }

    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if is_draft
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Some(_held) = seize(&entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Takes hold of a draft, unless its writer still does.
fn seize(path: &Path) -> Option<File> {
    let mut options = File::options();
    options.write(true);
    #[cfg(windows)]
    {
        const FILE_SHARE_DELETE: u32 = 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_DELETE);
    }
    options.open(path).ok().filter(|draft| draft.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_file_leaves_the_old_one_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        write_atomically(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_cannot_take_its_name_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("prizes.2026.html");
        fs::create_dir(&path).unwrap();
        fs::write(folder.path().join("prizes.2026-2.html"), "earlier").unwrap();

        let error = write_atomically(&path, b"new").unwrap_err().to_string();
        assert!(error.ends_with("prizes.2026-3.html instead"), "{error}");
        assert_eq!(fs::read(folder.path().join("prizes.2026-2.html")).unwrap(), b"earlier");
        assert_eq!(fs::read(folder.path().join("prizes.2026-3.html")).unwrap(), b"new");
    }

    #[test]
    fn a_file_that_can_take_no_name_stays_a_draft() {
        let folder = tempfile::tempdir().unwrap();
        let error = write_atomically(folder.path().join("x".repeat(300)), b"new").unwrap_err();
        let draft = folder.path().read_dir().unwrap().next().unwrap().unwrap();
        assert!(error.to_string().contains(draft.file_name().to_str().unwrap()), "{error}");
        assert_eq!(fs::read(draft.path()).unwrap(), b"new");
    }

    #[test]
    fn only_drafts_that_nobody_holds_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let held = locked_draft(folder.path()).unwrap();
        let abandoned = folder.path().join(".assay-killed.part");
        let foreign = folder.path().join(".download.part");
        fs::write(&abandoned, "half").unwrap();
        fs::write(&foreign, "half").unwrap();

        write_atomically(folder.path().join("result"), b"new").unwrap();
        assert!(!abandoned.exists());
        assert!(held.path().exists() && foreign.exists());
    }
}
