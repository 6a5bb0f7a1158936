//! Damaged, missing, shared and older files never give a wrong value.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use assay_core::{Progress, Report};
use assay_starchess::Starchess;
use assay_tables::{Coverage, Error, Material, Value};
use rayon::prelude::*;
use shakmaty::Chess;

use crate::common::{chess, empty_tables, open, packs, probe, random_position};

const LONGEST_ROOK_MATE: &str = "7K/8/8/8/8/8/2k5/1R6 w";

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

/// A progress handle, and the number of damaged files that it has been told of.
fn counting_repairs() -> (Progress, Arc<AtomicUsize>) {
    let repairs = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&repairs);
    let progress = Progress::new(move |report| {
        counter.fetch_add(
            matches!(report, Report::Note(note) if note.contains("is damaged")).into(),
            Relaxed,
        );
    });
    (progress, repairs)
}

/// Spoils a table in each of these ways, and expects it to be noticed and restored.
fn survives(damages: impl Iterator<Item = impl FnOnce(&mut Vec<u8>)>) {
    let (tables, folder) = empty_tables();
    let position: Starchess = "w K1 Q2 k35".parse().unwrap();
    assert_eq!(probe(&tables, &position), Value::Win(17));
    let [path] = &packs(folder.path())[..] else { panic!("one file was expected") };
    let sound = fs::read(path).unwrap();
    let (progress, repairs) = counting_repairs();
    for (done, damage) in damages.enumerate() {
        let mut bytes = sound.clone();
        damage(&mut bytes);
        fs::write(path, bytes).unwrap();
        assert_eq!(open(folder.path()).probe_stored(&position), None);
        assert_eq!(open(folder.path()).probe(&position, &progress).unwrap(), Value::Win(17));
        assert_eq!(repairs.load(Relaxed), done + 1);
        assert!(fs::read(path).unwrap() == sound);
    }
}

#[test]
fn a_thousand_bit_flips_are_each_noticed_and_mended() {
    survives((0..1000).map(|flip| {
        move |bytes: &mut Vec<u8>| {
            // The header and index are small, so they get a share of their own.
            let within = if flip % 2 == 0 { 60 } else { bytes.len() };
            let mut random = fastrand::Rng::with_seed(flip);
            bytes[random.usize(..within)] ^= 1 << random.u8(..8);
        }
    }));
}

#[test]
fn cut_off_and_overlong_files_are_mended() {
    let lengths = (0..70).chain([500, 100_000]);
    survives(lengths.map(|length| move |bytes: &mut Vec<u8>| bytes.resize(length, 0)));
}

#[test]
fn verify_finds_damage_that_no_probe_has_met() {
    let (tables, folder) = empty_tables();
    tables.build::<Chess>(&[material("KRvKN")], &Progress::default()).unwrap();
    let path = &packs(&folder.path().join("chess/KRvKN"))[0];
    let sound = fs::read(path).unwrap();
    let (progress, repairs) = counting_repairs();
    for at in [30, sound.len() - 1] {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        fs::write(path, bytes).unwrap();
        let tables = open(folder.path());
        let sample = Coverage::Sample { positions: 100, seed: 0 };
        assert_eq!(tables.verify::<Chess>(&material("KRvKN"), sample, &progress).unwrap().wrong, 0);
        assert!(fs::read(path).unwrap() == sound);
    }
    assert_eq!(repairs.load(Relaxed), 2);
}

#[test]
fn verify_finds_wrong_values_behind_right_checksums() {
    let (tables, folder) = empty_tables();
    tables.build::<Chess>(&[material("KQvK")], &Progress::default()).unwrap();
    // The queen's depths, relabelled as the rook's.
    let mut bytes = fs::read(&packs(folder.path())[0]).unwrap();
    let index = 24..24 + u32::from_le_bytes(bytes[16..20].try_into().unwrap()) as usize;
    bytes[index.start + "chess\0".len() + 2] -= 1;
    let checksum = crc32fast::hash(&bytes[index]);
    bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
    fs::create_dir(folder.path().join("chess/KRvK")).unwrap();
    fs::write(folder.path().join("chess/KRvK/forged.atb"), bytes).unwrap();
    let report =
        tables.verify::<Chess>(&material("KRvK"), Coverage::All, &Progress::default()).unwrap();
    assert!(report.wrong > 1000 && !report.examples.is_empty(), "{report:?}");
}

#[test]
fn a_file_in_a_later_format_is_left_alone() {
    let (tables, folder) = empty_tables();
    let mut later = b"ASSAYTBL\x63\0\0\0".to_vec();
    later.extend(crc32fast::hash(&later).to_le_bytes());
    later.extend([7; 100]);
    let path = folder.path().join("chess/KRvK/later.atb");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, &later).unwrap();
    assert_eq!(probe(&tables, &chess(LONGEST_ROOK_MATE)), Value::Win(31));
    assert_eq!(fs::read(path).unwrap(), later);
}

#[test]
fn tables_of_format_1_are_still_read() {
    let tables = open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1"));
    assert_eq!(tables.probe_stored(&chess(LONGEST_ROOK_MATE)), Some(Value::Win(31)));
    assert_eq!(
        tables.probe_stored(&"b K1 Q2 k30".parse::<Starchess>().unwrap()),
        Some(Value::Loss(18))
    );
    let (fresh, _folder) = empty_tables();
    let random = &mut fastrand::Rng::with_seed(5);
    for name in ["KRvK", "KvKP", "KNNvK"] {
        for position in std::iter::repeat_with(|| random_position(name, random)).take(3000) {
            assert_eq!(tables.probe_stored(&position), Some(probe(&fresh, &position)));
        }
    }
    for fen in ["8/8/8/8/8/8/6k1/R3K3 w Q", "k7/8/NKN5/8/8/8/8/8 w", "7k/4N3/6K1/4N3/8/8/8/8 w"] {
        assert_eq!(tables.probe_stored(&chess(fen)), Some(probe(&fresh, &chess(fen))));
    }
}

/// Format 2 leaves out the half of a table that only exchanges two like men.
#[test]
fn like_men_are_stored_once_and_both_formats_agree() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let ending = material("KNNvKB");
    let progress = &Progress::default();
    let mut found = Vec::new();
    for format in [None, Some("format-1"), Some("format-2")] {
        // A stored table joins the smaller ones that are built here.
        let (tables, folder) = empty_tables();
        let own = folder.path().join("chess/KNNvKB");
        if let Some(format) = format {
            let stored = &packs(&kept.join(format).join("chess/KNNvKB"))[0];
            fs::create_dir_all(&own).unwrap();
            fs::copy(stored, own.join("kept.atb")).unwrap();
        }
        let stats = tables.stats::<Chess>(&ending, progress).unwrap();
        let [pack] = &packs(&own)[..] else { panic!("{format:?} was built again") };
        found.push((stats, fs::read(pack).unwrap()));
    }

    let [(fresh, written), (first, whole), (second, halved)] = &found[..] else { unreachable!() };
    assert!(fresh.white_to_move.wins > 0 && fresh == first && fresh == second);
    assert!(written == halved && halved.len() < whole.len());
}

/// A promotion's depths are derived only for its square, unless all are still in memory.
#[test]
fn a_table_is_the_same_whenever_its_promotions_were_built() {
    let progress = &Progress::default();
    let (together, folder) = empty_tables();
    for name in ["KNvKP", "KRvKP"] {
        let ending = [material(name)];
        let files = || -> Vec<_> {
            let packs = packs(&folder.path().join("chess").join(name));
            packs.iter().map(|path| fs::read(path).unwrap()).collect()
        };
        together.build::<Chess>(&ending, progress).unwrap();
        let expected = files();

        let apart = open(folder.path());
        apart.clear::<Chess>(&ending[0], progress).unwrap();
        apart.build::<Chess>(&ending, progress).unwrap();
        assert!(!expected.is_empty() && files() == expected, "{name}");
    }
}

#[test]
fn a_cancelled_build_keeps_what_it_finished_and_resumes() {
    let (tables, folder) = empty_tables();
    let missing =
        || tables.cost::<Chess>(&[material("KRvKP")], &Progress::default()).unwrap().slices;
    let all = missing();
    let handle = Arc::new(OnceLock::<Progress>::new());
    let canceller = Arc::clone(&handle);
    let progress = handle.get_or_init(|| {
        Progress::new(move |report| {
            if matches!(report, Report::Step { done, total: Some(total), .. } if 2 * done > total) {
                canceller.get().unwrap().cancel();
            }
        })
    });
    assert!(matches!(
        tables.build::<Chess>(&[material("KRvKP")], progress),
        Err(Error::Cancelled(_))
    ));
    let finished = packs(folder.path());
    let left = missing();
    assert!(!finished.is_empty() && (1..all).contains(&left), "{left} slices are left");
    let stats = tables.stats::<Chess>(&material("KRvKP"), &Progress::default()).unwrap();
    assert_eq!(stats.black_to_move.longest_win, Some(85));
    assert!(finished.iter().all(|path| path.exists()));
}

#[test]
fn tables_cleared_by_another_user_of_the_folder_come_back() {
    let (tables, folder) = empty_tables();
    let (reference, _other) = empty_tables();
    open(folder.path()).build::<Chess>(&[material("KRvKN")], &Progress::default()).unwrap();
    let random = &mut fastrand::Rng::with_seed(6);
    probe(&tables, &random_position("KRvKN", random));
    for name in ["KRvKN", "KRvK"] {
        open(folder.path()).clear::<Chess>(&material(name), &Progress::default()).unwrap();
    }
    for position in std::iter::repeat_with(|| random_position("KRvKN", random)).take(300) {
        assert_eq!(probe(&tables, &position), probe(&reference, &position));
    }
}

#[test]
fn many_threads_may_want_the_same_tables() {
    let (tables, _folder) = empty_tables();
    let random = &mut fastrand::Rng::with_seed(7);
    let positions: Vec<Chess> = (0..200).map(|_| random_position("KPvKN", random)).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let values: Vec<Value> =
        pool.install(|| positions.par_iter().map(|p| probe(&tables, p)).collect());
    let (reference, _other) = empty_tables();
    assert!(positions.iter().map(|position| probe(&reference, position)).eq(values));
}

#[test]
fn a_folder_that_cannot_be_written_is_named_and_still_read() {
    let (tables, folder) = empty_tables();
    probe(&tables, &chess(LONGEST_ROOK_MATE));
    // Permissions do not stop the superuser, but a file in the folder's place stops everyone.
    fs::write(folder.path().join("chess/KQvK"), "").unwrap();
    let tables = open(folder.path());
    let error = tables.probe(&chess("7K/6Q1/8/8/8/3k4/8/8 w"), &Progress::default()).unwrap_err();
    assert!(matches!(error, Error::Io { .. }) && error.to_string().contains("KQvK"), "{error}");
    assert_eq!(probe(&tables, &chess(LONGEST_ROOK_MATE)), Value::Win(31));
}
