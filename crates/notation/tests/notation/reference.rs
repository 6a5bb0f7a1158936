//! Real files, read whole.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use assay_notation::{Reader, Source};
use shakmaty::Position;
use shakmaty::variant::VariantPosition;

use crate::common::*;

fn folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ASSAY_REFERENCE_DATA").expect("ASSAY_REFERENCE_DATA"))
        .join(name)
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn everyday_files_read_as_their_clean_twins() {
    assert_twins(&folder("inputs"), |game| {
        let names = ["Event", "White", "Black"].map(|tag| game.tags.get(tag));
        let mut moves = game.clone();
        moves.preamble.clear();
        format!("{names:?} {}", movetext(&moves).replace(" } { ", " "))
    });
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn odd_files_read_as_their_clean_twins() {
    // These twins have neither comments nor glyphs.
    assert_twins(&folder("faults"), |game| {
        game.main_line().skip(1).map(|node| game.san(node)).collect()
    });
}

/// Twins have the same final position and result, and agree in what `more` gives.
fn assert_twins(inputs: &Path, more: fn(&AnyGame) -> String) {
    let index = fs::read_to_string(inputs.join("INDEX.tsv")).unwrap();
    assert!(index.lines().count() > 5);
    for row in index.lines().skip(1) {
        let [name, _, _, count, fen] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let good = |name: &str| -> Vec<_> {
            read_all(Reader::open(inputs.join(name)).unwrap()).into_iter().flatten().collect()
        };
        let (stem, extension) = name.split_once('.').unwrap();
        let twin =
            format!("{stem}.clean.{}", if extension.starts_with("pgn") { "pgn" } else { "fen" });
        let essence = |game: &AnyGame| (final_fen(game), game.result, more(game));
        let games = good(name);
        let twins = good(&twin);
        assert_eq!(games.len().to_string(), count, "{name}");
        assert_eq!(final_fen(&games[0]), fen, "{name}");
        assert_eq!(
            games.iter().map(essence).collect::<Vec<_>>(),
            twins.iter().map(essence).collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn every_game_and_study_is_read() {
    let entries =
        ["games", "studies"].into_iter().flat_map(|name| fs::read_dir(folder(name)).unwrap());
    let mut total = 0;
    for path in
        entries.map(|entry| entry.unwrap().path()).filter(|p| p.to_string_lossy().contains(".pgn"))
    {
        let mut text = Vec::new();
        Source::open(&path).unwrap().read_to_end(&mut text).unwrap();
        let events =
            text.split(|&b| b == b'\n').filter(|line| line.starts_with(b"[Event ")).count();
        let mut games = 0;
        for record in Reader::open(&path).unwrap() {
            let record = record.unwrap();
            games += 1;

            // The games of a large file are much alike, so only a sample of them is played through.
            if games <= 5000 || games % 10 == 0 {
                let game = record.resolve::<VariantPosition>().unwrap();
                assert!(games > 300 || pgn(game.to_string()) == game.to_string(), "{game}");
            }
        }
        assert_eq!(games, events, "{}", path.display());
        total += games;
    }
    assert!(total > 200_000);
}

/// The PGN files were made from the Olive files, and a study's `Origin` tag names its entry.
#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn olive_entries_give_what_their_twins_in_pgn_do() {
    let games_in = |name: &str| {
        let paths = fs::read_dir(folder(name)).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|it| it.extension().is_some_and(|it| it == "olv" || it == "pgn"));
        paths.flat_map(|path| {
            let file = path.file_name().unwrap().to_string_lossy().into_owned();
            Reader::open(&path).unwrap().flatten().filter_map(move |record| {
                let game = record.resolve::<VariantPosition>().ok()?;
                Some((format!("{file}#{}", record.index()), game))
            })
        })
    };
    let mut entries = HashMap::new();
    for (origin, game) in games_in("judging/olive") {
        entries.entry(origin).or_insert(game);
    }

    let (mut solved, mut as_long) = (0, 0);
    for (_, twin) in games_in("studies") {
        let origin = twin.tags.get("Origin").unwrap_or_default();
        let file = origin.split('#').next().unwrap();
        if !folder("judging/olive").join(file).is_file() {
            continue;
        }
        let entry = entries.get(origin).unwrap_or_else(|| panic!("{origin} is not read"));
        assert_eq!(entry.start().board(), twin.start().board(), "{origin}");
        assert_eq!(entry.result, twin.result, "{origin}");

        let plies = |game: &AnyGame| game.main_line().count() - 1;
        solved += usize::from(plies(&twin) > 0);
        as_long += usize::from(plies(&twin) > 0 && plies(entry) >= plies(&twin));
    }
    println!("{as_long} of {solved} main lines are as long as their twin's, or longer");
    assert!(solved > 500 && as_long * 10 >= solved * 9);
}
