//! Zugzwangs against published counts, and the shortcuts against plain Chess(SP).

use std::fs;
use std::sync::{Arc, Mutex};

use assay_compose::{ComposeGame, Error, ZugFinder};
use assay_core::{Progress, Report};
use assay_starchess::Starchess;
use assay_tables::{Options, Outcome, Tables};
use shakmaty::Chess;

use crate::common::{PROGRESS, TABLES, check_transit, ending, read};

fn finder() -> ZugFinder<'static> {
    ZugFinder::new(&TABLES, &PROGRESS)
}

#[test]
fn mutual_zugzwangs_are_as_many_as_published() {
    for (name, count) in [("KPvK", 80), ("KvKP", 80), ("KRvKN", 18), ("KQvK", 0), ("KvK", 0)] {
        let zugs = finder().mutual::<Chess>(&ending(name)).unwrap();
        assert_eq!(zugs.len(), count, "{name}");
        for zug in zugs {
            assert!(zug.is_mutual() && zug.position.contains(" w "), "{zug:?}");
            assert_eq!(zug.result == Outcome::Loss, name == "KvKP", "{zug:?}");
            assert_eq!(finder().examine(&read::<Chess>(&zug.position)).unwrap(), Some(zug));
        }
    }
}

fn vital_both_ways<G: ComposeGame>(name: &str) -> usize {
    let quick = finder().b1::<G>(&ending(name)).unwrap();
    assert_eq!(quick, finder().without_shortcuts().b1::<G>(&ending(name)).unwrap(), "{name}");
    quick.iter().for_each(check_transit::<G>);
    quick.iter().filter(|zug| zug.is_vital()).count()
}

#[test]
fn shortcuts_change_nothing() {
    let vital = ["KBvK", "KQvKB", "KNvKP", "KPPvK"].map(vital_both_ways::<Starchess>);
    assert_eq!(vital, [0, 3, 16, 1]);
    assert_eq!(["KRvK", "KPvK"].map(vital_both_ways::<Chess>), [0, 0]);
}

#[test]
fn a_reflective_zugzwang_is_the_same_for_either_colour() {
    let position: Starchess = read("w K14 P18* P20 k21");
    for position in [position.colors_swapped(), position] {
        let zug = finder().examine(&position).unwrap().unwrap();
        check_transit::<Starchess>(&zug);
        let tempo = zug.tempo.unwrap();
        assert_eq!((zug.dtm, zug.twin_dtm, tempo.depth), (Some(31), Some(26), 3));
        assert!(tempo.vital && tempo.reflective);
    }
}

#[test]
fn a_check_has_no_twin() {
    assert_eq!(finder().examine(&read::<Chess>("8/8/8/8/8/2k5/8/K6r w")).unwrap(), None);
}

#[test]
fn a_census_resumes_mends_and_refuses_the_future() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::open(Options::new(folder.path())).unwrap();
    let notes = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&notes);
    let progress = Progress::new(move |report| {
        if let Report::Note(note) = report {
            heard.lock().unwrap().push(note.to_owned());
        }
    });
    let survey = |name| ZugFinder::new(&tables, &progress).survey::<Starchess>(&ending(name));
    let census = folder.path().join("census/starchess");

    fs::create_dir_all(&census).unwrap();
    fs::write(census.join("KPPvK.jsonl"), include_str!("../format-1/KPPvK.jsonl")).unwrap();
    let stored = survey("KPPvK").unwrap();
    assert_eq!((stored.count(|_| true), stored.vital.len()), (1655, 1));
    assert_eq!(stored.vital, finder().vital::<Starchess>(&ending("KPPvK")).unwrap());
    assert!(tables.list::<Starchess>().unwrap().is_empty(), "nothing had to be solved");

    let counted = survey("KQvK").unwrap();
    let path = census.join("KQvK.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let damaged = [text.replace("\"depth\":1", "\"depth\":7"), text[..40].into(), String::new()];
    for (index, damaged) in damaged.into_iter().enumerate() {
        fs::write(&path, damaged).unwrap();
        assert_eq!(survey("KQvK").unwrap(), counted);
        assert!(notes.lock().unwrap()[index].contains("KQvK.jsonl is damaged"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, "{\"version\":2}\n").unwrap();
    assert!(matches!(survey("KQvK"), Err(Error::Newer { version: 2, .. })));
}
