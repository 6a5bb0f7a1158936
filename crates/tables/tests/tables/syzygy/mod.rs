//! Slices whose exits are looked up in Syzygy files, against the same slices solved in full.

mod writer;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use assay_core::{Progress, Report};
use assay_tables::{Bitbases, ChessSp, Syzygy, Tables};
use shakmaty::{Chess, Color, Role};
use tempfile::TempDir;

use crate::common::{chess, empty_tables, open, probe, random_position};

/// A queen would stalemate, and a rook wins.
const UNDERPROMOTION: &str = "8/5P1k/5K2/8/8/8/8/8 w";
/// The rook wins by taking the knight, and in no other way.
const KNIGHT_EN_PRISE: &str = "8/8/8/3k4/8/8/R3n3/K7 w";

/// Ordinary tables, with depths to mate.
static FULL: LazyLock<Tables> = LazyLock::new(|| open(&scratch("tables")));

/// A folder with the true files of all endings of three men.
static THREE_MEN: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("files");
    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        writer::write_three_men(&folder, role, &FULL);
    }
    folder
});

/// An empty folder that outlives the tests, since a static one is never dropped.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("syzygy").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Tables without depths that start out empty, and look up exits in Syzygy files.
struct WithFiles {
    bitbases: Bitbases,
    tables: Tables,
    progress: Progress,
    notes: Arc<Mutex<Vec<String>>>,
    _folders: [TempDir; 2],
}

impl WithFiles {
    /// With a copy of the files of three men, after `change` has been made to it.
    fn new(change: impl FnOnce(&Path)) -> Self {
        let files = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(&*THREE_MEN).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), files.path().join(entry.file_name())).unwrap();
        }
        change(files.path());
        let syzygy = Syzygy::open(&[files.path().to_owned()]).unwrap();

        let notes = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&notes);
        let progress = Progress::new(move |report| {
            if let Report::Note(note) = report {
                heard.lock().unwrap().push(note.to_owned());
            }
        });

        let (tables, folder) = empty_tables();
        let bitbases = Bitbases::new::<Chess>(&tables, 2, Some(&syzygy));
        Self { bitbases, tables, progress, notes, _folders: [files, folder] }
    }

    /// Whether White wins, by a slice that we have solved ourselves.
    fn white_wins(&self, position: &Chess) -> bool {
        self.bitbases.solve(position, Color::White, &self.progress).unwrap();
        let distance = self.bitbases.distance(position, Color::White, &self.progress).unwrap();
        assert!(distance.is_none_or(|distance| distance.leads_on()));
        distance.is_some()
    }

    fn assert_right_in(&self, material: &str) {
        let random = &mut fastrand::Rng::with_seed(7);
        for position in std::iter::repeat_with(|| random_position(material, random)).take(5000) {
            let mate = FULL.mate_depth(&position, Color::White, &self.progress).unwrap();
            assert_eq!(self.white_wins(&position), mate.is_some(), "{position:?}");
        }
    }

    /// Each ending on disk, with its number of slices.
    fn solved(&self) -> Vec<String> {
        let holdings = self.tables.list::<Chess>().unwrap();
        holdings.iter().map(|held| format!("{} {}", held.material, held.slices)).collect()
    }
}

#[test]
fn the_files_are_read_as_they_were_written() {
    let syzygy = Syzygy::open(std::slice::from_ref(&THREE_MEN)).unwrap();
    let random = &mut fastrand::Rng::with_seed(6);
    for material in ["KPvK", "KvKP", "KRvK", "KvKQ", "KBvK"] {
        for position in std::iter::repeat_with(|| random_position(material, random)).take(5000) {
            assert_eq!(syzygy.probe(&position).unwrap(), probe(&FULL, &position).result());
        }
    }
}

#[test]
fn pawn_moves_and_promotions_are_looked_up() {
    let with_files = WithFiles::new(|_| {});
    assert!(with_files.white_wins(&chess("8/8/4k3/8/8/4K3/4P3/8 w")));
    assert_eq!(with_files.solved(), ["KPvK 1"], "nothing behind the slice is solved");

    with_files.assert_right_in("KPvK");
    assert_eq!(with_files.solved(), ["KPvK 24"]);
}

#[test]
fn captures_are_looked_up() {
    // Exits are looked up only for an ending that has a file. Solving it never reads that file.
    let with_files = WithFiles::new(|files| writer::write_all_drawn(files, "KRvKN"));
    assert!(with_files.white_wins(&chess(KNIGHT_EN_PRISE)));
    with_files.assert_right_in("KRvKN");
    assert_eq!(with_files.solved(), ["KRvKN 1"]);
}

#[test]
fn a_false_file_gives_a_false_result_and_leaves_the_ordinary_tables_alone() {
    let with_files = WithFiles::new(|files| {
        writer::write_all_drawn(files, "KRvKN");
        writer::write_all_drawn(files, "KRvK");
    });
    let position = chess(KNIGHT_EN_PRISE);
    assert!(!with_files.white_wins(&position));
    assert_eq!(probe(&with_files.tables, &position), probe(&FULL, &position));
}

#[test]
fn chess_sp_is_the_same_on_exits_that_are_looked_up() {
    let with_files = WithFiles::new(|_| {});
    let mut looked_up = with_files.bitbases.sp::<Chess>(&with_files.progress);
    let mut in_full = ChessSp::new(&FULL, &with_files.progress);
    for member in ["8/8/4k3/8/4K3/8/4P3/8 b", "4k3/8/4K3/4P3/8/8/8/8 b"].map(chess) {
        looked_up.draw(&member);
        in_full.draw(&member);
    }
    assert!(!looked_up.wins(&chess("8/8/4k3/8/8/4K3/4P3/8 w"), Color::White).unwrap());

    let random = &mut fastrand::Rng::with_seed(8);
    for position in std::iter::repeat_with(|| random_position("KPvK", random)).take(3000) {
        let expected = in_full.wins(&position, Color::White).unwrap();
        assert_eq!(looked_up.wins(&position, Color::White).unwrap(), expected, "{position:?}");
    }
}

#[test]
fn an_ending_whose_file_fails_is_named_and_solved() {
    let failures = [
        (None, "KRvK.rtbw is missing"),
        (Some(vec![0; 17]), "KRvK.rtbw is damaged: unexpected file size"),
        // This one has a possible size, so it fails only when it is first read.
        (Some(vec![0; 80]), "KRvK.rtbw is damaged"),
    ];
    for (contents, reason) in failures {
        let with_files = WithFiles::new(|files| match contents {
            Some(bytes) => fs::write(files.join("KRvK.rtbw"), bytes).unwrap(),
            None => fs::remove_file(files.join("KRvK.rtbw")).unwrap(),
        });
        assert!(with_files.white_wins(&chess(UNDERPROMOTION)));
        assert_eq!(with_files.solved(), ["KRvK 1", "KPvK 1"]);
        with_files.assert_right_in("KPvK");

        let notes = with_files.notes.lock().unwrap();
        assert_eq!(notes.len(), 1, "{notes:?}");
        assert!(notes[0].starts_with("KRvK has to be solved") && notes[0].contains(reason));
    }
}
