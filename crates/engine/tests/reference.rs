//! The published perft counts, and rule cases that broke other programs, all through UCI;
//! and play by Syzygy files.

use std::path::Path;

use assay_core::Progress;
use assay_engine::{Engine, GameState, Limits, Settings, serve_uci};
use assay_tables::{Options, Tables};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, Position};

/// Larger counts are left out, to keep the suite short. `ASSAY_PERFT_NODES` raises this.
const PERFT_NODES: u64 = 1_000_000;

fn read(name: &str) -> String {
    let folder = std::env::var("ASSAY_REFERENCE_DATA").expect("ASSAY_REFERENCE_DATA is set");
    std::fs::read_to_string(Path::new(&folder).join("engine").join(name)).unwrap()
}

fn converse(variant: &str, chess960: bool, commands: &str) -> String {
    let input = format!(
        "setoption name UCI_Variant value {variant}\nsetoption name UCI_Chess960 value {chess960}\n{commands}"
    );
    let mut output = Vec::new();
    let engine = Engine::new(Settings::default()).unwrap();
    serve_uci(engine, GameState::default(), input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// Each position, depth and count of a suite in either format.
fn perft_cases(text: &str) -> Vec<(&str, &str, u64)> {
    let mut cases = Vec::new();
    let mut fen = "";
    for line in text.lines() {
        let counts: Vec<_> = if let Some(epd) = line.strip_prefix("epd ") {
            fen = epd;
            continue;
        } else if let Some((position, counts)) = line.split_once(";D") {
            fen = position;
            counts.split(";D").collect()
        } else {
            line.strip_prefix("perft ").into_iter().collect()
        };
        for (depth, count) in counts.iter().map(|count| count.trim().split_once(' ').unwrap()) {
            cases.push((fen, depth, count.parse().unwrap()));
        }
    }
    cases
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn perft_suites() {
    let budget =
        std::env::var("ASSAY_PERFT_NODES").map_or(PERFT_NODES, |nodes| nodes.parse().unwrap());
    for (file, variant, chess960) in [
        ("standard.epd", "chess", false),
        ("tricky.perft", "chess", true),
        ("chess960.epd", "chess", true),
        ("atomic.perft", "atomic", true),
    ] {
        let text = read(&format!("perft/{file}"));
        let mut cases = perft_cases(&text);
        cases.retain(|&(_, _, count)| {
            count <= budget || file.ends_with(".perft") && count <= 10 * budget
        });
        let script: String = cases
            .iter()
            .map(|(fen, depth, _)| format!("position fen {fen}\ngo perft {depth}\n"))
            .collect();
        let output = converse(variant, chess960, &script);
        let counts: Vec<_> =
            output.lines().filter_map(|line| line.strip_prefix("Nodes searched: ")).collect();
        assert!(cases.len() > 20 && counts.len() == cases.len(), "{file}");
        for ((fen, depth, expected), count) in cases.iter().zip(counts) {
            assert_eq!(count, expected.to_string(), "{fen} at depth {depth}");
        }
        println!("{file}: {} of {} counts", cases.len(), perft_cases(&text).len());
    }
}

/// The cases without a move are about the protocol's timing, and are in the Python tests.
#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn rule_cases() {
    let text = read("rule-cases.tsv");
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() >= 10);
    for row in rows.iter().filter(|row| !row[3].is_empty()) {
        let [variant, chess960, fen, played, legal, after, why] = row[..] else {
            panic!("{row:?}")
        };
        let ask = |commands: String| converse(variant, chess960 == "1", &commands);
        let moves = ask(format!("position fen {fen}\ngo perft 1\n"));
        assert_eq!(moves.contains(&format!("{played}: 1")), legal == "1", "{why}");
        let reached = ask(format!("position fen {fen} moves {played}\nd\ngo perft 3\n"));
        if legal == "1" {
            assert!(reached.starts_with(&format!("Fen: {after}\n")), "{why}");
            assert_eq!(reached, ask(format!("position fen {after}\nd\ngo perft 3\n")), "{why}");
        } else {
            assert!(reached.starts_with("info string position not set"), "{why}");
        }
    }
}

/// Assay's own tables judge the moves that the engine makes by Syzygy files, with next to no search.
#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn syzygy_files_win_what_can_be_won_within_the_fifty_move_rule() {
    let data = std::env::var("ASSAY_REFERENCE_DATA").expect("ASSAY_REFERENCE_DATA is set");
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::open(Options::new(folder.path())).unwrap();
    let progress = Progress::default();
    let mut settings = Settings::default();
    settings.set("SyzygyPath", &format!("{data}/tables/syzygy")).unwrap();
    let mut engine = Engine::new(settings).unwrap();

    for fen in
        ["8/8/8/4k3/8/8/8/KBN5 w - -", "8/8/8/3rk3/8/8/8/KQ6 w - -", "8/8/4k3/8/8/4K3/4P3/8 w - -"]
    {
        let start: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let (mut position, mut game) = (start.clone(), GameState::new(start).unwrap());
        while !position.is_checkmate() {
            let line = engine.search(&game, &Limits::depth(2), &progress).lines.remove(0);
            let for_white = position.turn().fold_wb(line.score, -line.score);
            assert!(for_white.as_centipawns() > 10_000 && position.halfmoves() < 100, "{fen}");

            position.play_unchecked(line.moves[0]);
            game.play(line.moves[0]).unwrap();
            assert!(
                tables.mate_depth(&position, Color::White, &progress).unwrap().is_some(),
                "{fen}"
            );
        }
    }

    // A drawn root is scored as such, and so is a capture that leads into the files.
    let score = |fen: &str| {
        converse(
            "chess",
            false,
            &format!(
                "setoption name SyzygyPath value {data}/tables/syzygy\nposition fen {fen}\ngo depth 3\n"
            ),
        )
    };
    assert!(score("8/8/8/3bk3/8/8/8/KR6 w - -").contains("score cp 0 "));
    assert!(score("8/8/2n5/3rk3/8/8/8/K1Q5 w - -").contains("score cp 14999 "));
}
