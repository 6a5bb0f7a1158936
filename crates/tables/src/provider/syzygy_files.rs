//! Finding Syzygy files where users keep them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::model::error::Error;

const RESULTS: &str = "rtbw";
const DISTANCES: &str = "rtbz";
/// The levels of subfolders that are looked through. It also ends a circle of links.
const DEEPEST: usize = 3;

/// The files in some places, each once.
pub(super) struct Found {
    /// Those that tell who wins.
    pub results: BTreeSet<PathBuf>,
    /// Those with the distances to a capture or a pawn move.
    pub distances: BTreeSet<PathBuf>,
}

/// Looks through some places.
///
/// A place is a file, a folder, or a list of those as engines take it: with `:` between them, or
/// `;` on Windows. Each must hold some Syzygy file, since a misspelt one would cost hours of solving.
pub(super) fn find(places: &[PathBuf]) -> Result<Found, Error> {
    let places: Vec<PathBuf> = places.iter().flat_map(|place| split_list(place)).collect();
    let mut files = BTreeSet::new();
    for place in &places {
        let mut found = Vec::new();
        collect(place, DEEPEST, &mut found).map_err(Error::io("read the Syzygy folder", place))?;
        if found.is_empty() {
            return Err(none_in(place, ""));
        }
        files.extend(found);
    }

    let (results, distances): (BTreeSet<_>, _) =
        files.into_iter().partition(|file: &PathBuf| has_extension(file, RESULTS));
    match places.first() {
        Some(place) if results.is_empty() => Err(none_in(place, ", only DTZ files (.rtbz)")),
        _ => Ok(Found { results, distances }),
    }
}

fn none_in(place: &Path, instead: &str) -> Error {
    Error::NotCovered(format!("{} holds no Syzygy files (.{RESULTS}){instead}", place.display()))
}

fn split_list(place: &Path) -> Vec<PathBuf> {
    if place.exists() {
        return vec![place.to_owned()];
    }
    // A list that was written for Windows is understood everywhere.
    let mut parts: Vec<PathBuf> = match place.to_str().filter(|list| list.contains(';')) {
        Some(list) => list.split(';').map(|part| part.trim().into()).collect(),
        None => std::env::split_paths(place).collect(),
    };
    parts.retain(|part| !part.as_os_str().is_empty());
    if parts.is_empty() { vec![place.to_owned()] } else { parts }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

/// Adds the Syzygy files of both kinds at or under `path`.
fn collect(path: &Path, levels: usize, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let is_table = |path: &Path| has_extension(path, RESULTS) || has_extension(path, DISTANCES);
    if is_table(path) && path.is_file() {
        found.push(path.to_owned());
        return Ok(());
    }

    for entry in path.read_dir()? {
        let entry = entry?.path();
        if is_table(&entry) {
            found.push(entry);
        } else if levels > 0 && entry.is_dir() {
            // The root of a disk has folders that only the system may read.
            let _ = collect(&entry, levels - 1, found);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_found_however_they_are_kept() {
        let root = tempfile::tempdir().unwrap();
        let place = |name: &str| root.path().join(name);
        for file in ["3-4/wdl/KQvK.rtbw", "3-4/dtz/KQvK.rtbz", "5/KRPvKR.rtbw", "notes/read.me"] {
            std::fs::create_dir_all(place(file).parent().unwrap()).unwrap();
            std::fs::write(place(file), "").unwrap();
        }
        let both = BTreeSet::from([place("3-4/wdl/KQvK.rtbw"), place("5/KRPvKR.rtbw")]);
        let folders = ["3-4/wdl", "3-4/dtz", "5"].map(place);
        let for_windows = format!("{};{};", place("3-4").display(), place("5").display());

        assert_eq!(find(&folders).unwrap().results, both);
        assert_eq!(find(&[place(""), place("5")]).unwrap().results, both);
        assert_eq!(find(&[std::env::join_paths(&folders).unwrap().into()]).unwrap().results, both);
        assert_eq!(find(&[for_windows.into()]).unwrap().results, both);

        let refusal = |names: [&str; 2]| find(&names.map(place)).err().unwrap().to_string();
        assert!(refusal(["5", "notes"]).contains("notes holds no Syzygy files"));
        assert!(refusal(["3-4/dtz", "3-4/dtz"]).contains("only DTZ files"));
        assert!(refusal(["5", "missing"]).contains("missing"));
    }
}
