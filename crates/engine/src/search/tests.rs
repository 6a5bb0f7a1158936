use assay_core::Progress;
use assay_tables::{Options, Tables, Value};
use shakmaty::san::San;
use shakmaty::variant::Variant;
use shakmaty::{Chess, Position};

use super::*;
use crate::testing::{START, game, position, random_positions};

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut settings = Settings { hash_megabytes: 4, ..Settings::default() };
    options.iter().for_each(|(name, value)| settings.set(name, value).unwrap());
    Engine::new(settings).unwrap()
}

/// The best move in SAN, and its score.
fn best(engine: &mut Engine, game: &GameState, limits: Limits) -> (String, Score) {
    let report = engine.search(game, &limits, &Progress::default());
    (
        San::from_move(game.position(), report.best_move().unwrap()).to_string(),
        report.lines[0].score,
    )
}

#[test]
fn finds_mates_and_explosions() {
    let morphy = game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    for limits in [Limits::nodes(200_000), Limits { mate: Some(2), ..Limits::default() }] {
        assert_eq!(best(&mut engine(&[]), &morphy, limits), ("Ra6".into(), Score::Mate(2)));
    }
    let smothered = game("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", "");
    assert_eq!(
        best(&mut engine(&[]), &smothered, Limits::nodes(50_000)),
        ("Nf7".into(), Score::Mate(4))
    );
    let atomic = position(Variant::Atomic, "3nk3/8/8/8/8/8/4r3/3QK3 w - -");
    assert_eq!(best(&mut engine(&[]), &atomic, Limits::depth(3)), ("Qxd8".into(), Score::Mate(1)));
}

#[test]
fn heeds_repetition_and_the_fifty_move_rule() {
    let shuffled = game("6k1/8/8/8/8/8/q7/5K1N w - -", "Ng3 Kh8 Nh1 Kg8 Ng3 Kh8 Nh1 Kg8");
    assert_eq!(
        best(&mut engine(&[]), &shuffled, Limits::depth(6)),
        ("Ng3".into(), Score::Centipawns(0))
    );
    let too_late = game("8/8/4k3/8/8/8/8/R3K3 w - - 96 100", "");
    assert_eq!(best(&mut engine(&[]), &too_late, Limits::depth(8)).1, Score::Centipawns(0));
    let just_in_time = game("4k3/8/4K3/8/8/8/8/R7 w - - 99 100", "");
    assert_eq!(
        best(&mut engine(&[]), &just_in_time, Limits::depth(4)),
        ("Ra8".into(), Score::Mate(1))
    );
}

#[test]
fn with_the_queens_off_the_king_stays_in_the_centre() {
    let game = game("r2r2k1/p1p2pp1/1pn4p/8/4pNnP/2P1B3/PPP2PP1/R3K2R w KQ -", "");
    for depth in [10, 14] {
        let score = |san: &str| {
            let moves = vec![san.parse::<San>().unwrap().to_move(game.position()).unwrap()];
            best(&mut engine(&[]), &game, Limits { moves, ..Limits::depth(depth) })
                .1
                .as_centipawns()
        };
        assert!(score("Ke2") > score("O-O"), "at depth {depth}");
    }
}

/// The scheme is made to outweigh everything else, so that one stale entry would show.
fn assert_unpoisoned(castling: &str, earlier: &GameState, later: &GameState) {
    let options = [("Castling", castling)];
    let fresh = best(&mut engine(&options), later, Limits::depth(4)).1.as_centipawns();
    let mut used = engine(&options);
    best(&mut used, earlier, Limits::depth(10));
    let after = best(&mut used, later, Limits::depth(4)).1.as_centipawns();
    assert!((after - fresh).abs() < 150, "{after} after another search, {fresh} without");
}

#[test]
fn path_dependent_schemes_do_not_poison_the_hash_table() {
    let opened = "f4 f5 Nf3 Nf6 g3 g6 Bg2 Bg7";
    let castled = game(START, &format!("{opened} O-O Nc6 Nc3 Nb8 Nb1"));
    let by_hand = game(START, &format!("{opened} Kf2 Nc6 Rf1 Nb8 Kg1"));
    assert_unpoisoned("states:castled=900", &castled, &by_hand);
    assert_unpoisoned("states:castled=900", &by_hand, &castled);
    // The king must move, so all of the first search is penalised, and none of the second.
    let checked = "r3k2r/ppp2ppp/8/8/8/5n2/PPP4P/R3K2R w KQ -";
    for reply in ["Kf2", "Ke2"] {
        assert_unpoisoned("root:king=-900+no-fade", &game(checked, ""), &game(checked, reply));
    }
}

#[test]
fn every_line_is_legal_distinct_and_in_order() {
    let mut engine =
        engine(&[("MultiPV", "4"), ("Threads", "2"), ("Castling", "root+states+shelter")]);
    for game in random_positions(18).iter().step_by(17) {
        let report = engine.search(game, &Limits::depth(4), &Progress::default());
        assert_eq!(report.lines.len(), game.position().legal_moves().len().min(4));
        assert!(report.lines.is_sorted_by_key(|line| -line.score.as_centipawns()));
        for (index, line) in report.lines.iter().enumerate() {
            assert!(report.lines[..index].iter().all(|other| other.moves[0] != line.moves[0]));
            let mut game = game.clone();
            line.moves.iter().for_each(|&played| game.play(played).unwrap());
        }
    }
}

#[test]
fn a_search_by_nodes_is_repeatable_and_can_be_cancelled() {
    let (mut engine, game, progress) = (engine(&[]), GameState::default(), Progress::default());
    let first = engine.search(&game, &Limits::nodes(20_000), &progress);
    engine.new_game();
    let second = engine.search(&game, &Limits::nodes(20_000), &progress);
    assert_eq!((first.nodes, &first.lines), (second.nodes, &second.lines));
    assert!((20_000..20_100).contains(&first.nodes));

    let cancel_at_5 = |report: &SearchReport| {
        if report.lines[0].depth == 5 {
            progress.cancel();
        }
    };
    let cancelled = engine.search_with(&game, &Limits::default(), &progress, cancel_at_5);
    assert!((5..12).contains(&cancelled.lines[0].depth));
}

#[test]
fn uses_stored_tables_within_the_fifty_move_rule() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = engine(&[("Tables", folder.path().to_str().unwrap())]);
    let rook = |halfmoves: u32| game(&format!("8/8/4k3/8/8/8/8/R3K3 w - - {halfmoves} 90"), "");
    assert!(matches!(best(&mut engine, &rook(0), Limits::depth(3)).1, Score::Centipawns(300..)));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0, "a search builds nothing");

    let tables = Tables::open(Options::new(folder.path())).unwrap();
    tables.build::<Chess>(&["KRvK".parse().unwrap()], &Progress::default()).unwrap();
    let Some(Value::Win(plies)) = tables.probe_stored(&rook(0).board.to_chess().unwrap()) else {
        panic!()
    };
    let (plies, mate) = (u32::from(plies), Score::Mate((i32::from(plies) + 1) / 2));
    let mut engine = self::engine(&[("Tables", folder.path().to_str().unwrap())]);
    assert_eq!(best(&mut engine, &rook(0), Limits::depth(1)).1, mate);
    let (mut mated, report) =
        (rook(0), engine.search(&rook(0), &Limits::depth(2), &Progress::default()));
    report.lines[0].moves.iter().for_each(|&played| mated.play(played).unwrap());
    assert!(mated.position().is_checkmate() && report.lines[0].moves.len() == plies as usize);
    assert_eq!(best(&mut engine, &rook(100 - plies), Limits::depth(3)).1, mate);
    assert!(matches!(
        best(&mut engine, &rook(101 - plies), Limits::depth(3)).1,
        Score::Centipawns(_)
    ));
    assert_eq!(best(&mut engine, &rook(95), Limits::depth(10)).1, Score::Centipawns(0));
    let capture = game("8/8/4k3/8/n7/8/8/R3K3 w - - 90 90", "");
    assert!(
        matches!(best(&mut engine, &capture, Limits::depth(4)), (san, Score::Mate(8..)) if san == "Rxa4")
    );
}

/// Any change to the search, the evaluation or the weights changes this count.
#[test]
fn bench_has_its_signature() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    assert_eq!(crate::bench(&mut engine, 9, &Progress::default()).unwrap().nodes, 121_535);
}
