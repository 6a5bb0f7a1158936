//! Our tables against Syzygy files and published longest mates.
//!
//! With `ASSAY_REFERENCE_TABLES` set to a table folder, all 145 endings are built there and checked.

use std::path::PathBuf;

use assay_core::{Progress, Rules};
use assay_tables::{Material, Syzygy, Value};
use shakmaty::Chess;

use crate::common::{chess, open, probe, random_position};

const SYZYGY_FIVE: [&str; 6] = ["KNNvKQ", "KNNvKR", "KNNvKB", "KNNvKN", "KNNvKP", "KRBvKR"];

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn results_and_longest_mates_equal_the_references() {
    let data = PathBuf::from(std::env::var_os("ASSAY_REFERENCE_DATA").unwrap()).join("tables");
    let (kept, scratch) =
        (std::env::var_os("ASSAY_REFERENCE_TABLES"), tempfile::tempdir().unwrap());
    let tables = open(kept.as_ref().map_or(scratch.path(), |folder| folder.as_ref()));
    let in_syzygy =
        [Material::up_to(4), SYZYGY_FIVE.map(|name| name.parse().unwrap()).into()].concat();
    let endings = if kept.is_some() { Material::up_to(5) } else { in_syzygy.clone() };
    tables.build::<Chess>(&endings, &Progress::default()).unwrap();

    let syzygy = Syzygy::open(&[data.join("syzygy")]).unwrap();
    let random = &mut fastrand::Rng::with_seed(8);
    for material in in_syzygy {
        let samples = if material.men() == 5 && kept.is_some() { 100_000 } else { 10_000 };
        for name in [material, material.flipped()].iter().cycle().take(samples) {
            let position = random_position(&name.to_string(), random);
            assert_eq!(
                probe(&tables, &position).result(),
                syzygy.probe(&position).unwrap(),
                "{}",
                position.text()
            );
        }
    }

    let published = std::fs::read_to_string(data.join("endgames.tsv")).unwrap();
    let mut compared = 0;
    for row in published.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let Some(material) = row[0].parse().ok().filter(|material| endings.contains(material))
        else {
            continue;
        };
        let stats = tables.stats::<Chess>(&material, &Progress::default()).unwrap();
        let longest = [stats.white_to_move.longest_win, stats.black_to_move.longest_win];
        assert_eq!(longest, [row[2].parse().ok(), row[4].parse().ok()], "{material}");
        if let Some(plies) = longest[0] {
            assert_eq!(probe(&tables, &chess(row[3])), Value::Win(plies), "{material}");
        }
        compared += 1;
    }
    assert_eq!(compared, endings.len());

    let castling = chess("8/3k4/8/8/8/8/1r5p/R3K3 w Q");
    let winning =
        castling.moves().into_iter().filter(|&m| probe(&tables, &castling.after(m)) < Value::Draw);
    assert_eq!(winning.map(|m| castling.san(m)).collect::<Vec<_>>(), ["O-O-O+"]);
}
