//! Matches between two players, and their statistics.

use std::path::Path;

use assay_arena::*;
use assay_notation::Reader;
use shakmaty::variant::{Variant, VariantPosition};

use crate::common::{book, games, plan, run, tables};

#[test]
fn statistics_match_a_published_test() {
    let results = Pentanomial([71, 558, 1250, 676, 86]);
    let elo = results.elo().unwrap();
    let test = Sprt::new(0.0, 5.0, EloModel::Normalized);
    let found = [elo.elo, elo.error95.unwrap(), test.llr(&results)];
    assert!(found.iter().zip([9.74, 5.56, 3.04]).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
    assert_eq!(test.verdict(&results), Some(Hypothesis::H1));
}

#[test]
fn normalized_elo_and_superiority_follow_their_definitions() {
    // The pairs' scores have a mean of 0.55 and a deviation of 0.25, so z is 2.
    let elo = Pentanomial([6, 14, 44, 26, 10]).elo().unwrap();
    let normalized = 0.05 / (0.25 * std::f64::consts::SQRT_2) * 800.0 / std::f64::consts::LN_10;
    assert!((elo.normalized_elo.unwrap() - normalized).abs() < 0.02, "{elo:?}");
    assert!((elo.normalized_error95.unwrap() - 48.15).abs() < 0.01, "{elo:?}");
    assert!((elo.los.unwrap() - 0.97725).abs() < 1e-4, "{elo:?}");
}

#[test]
fn lopsided_results_give_no_false_precision() {
    assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo(), None);
    assert_eq!(Pentanomial([0, 0, 9, 0, 0]).elo().unwrap().error95, None);
    for model in [EloModel::Normalized, EloModel::Logistic] {
        let test = Sprt::new(0.0, 5.0, model);
        for counts in [[0; 5], [0, 0, 0, 0, 1], [2, 0, 0, 0, 0], [0, 0, 3, 0, 0]] {
            assert!(test.llr(&Pentanomial(counts)).abs() < 0.5, "{counts:?}");
        }
    }
}

#[test]
fn equal_players_split_every_pair_and_a_stronger_one_passes_an_sprt() {
    assert_eq!(run(&plan("self", "self", 8)).unwrap().tally.pentanomial.0, [0, 0, 4, 0, 0]);
    let mut test = plan("self,nodes=1500", "self,depth=1", 200);
    test.sprt = Some(Sprt::new(0.0, 150.0, EloModel::Logistic));
    let report = run(&test).unwrap();
    assert_eq!(report.sprt.unwrap().verdict, Some(Hypothesis::H1));
    assert!(report.games < 60);
}

#[test]
fn neither_resuming_nor_concurrency_changes_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut whole = plan("self,Castling=states", "self,Force=false", 12);
    whole.pgn = Some(folder.path().join("whole.pgn"));
    let expected = run(&whole).unwrap();

    let mut parts = whole.clone();
    let pgn = folder.path().join("parts.pgn");
    parts.pgn = Some(pgn.clone());
    parts.state = Some(folder.path().join("state.json"));
    parts.games = 4;
    parts.concurrency = 3;
    run(&parts).unwrap();
    std::fs::write(&pgn, std::fs::read_to_string(&pgn).unwrap() + "[Event \"cut off").unwrap();
    parts.games = 12;
    assert_eq!(run(&parts).unwrap().tally.pentanomial, expected.tally.pentanomial);
    assert_eq!(games(&pgn), games(&whole.pgn.unwrap()));
    assert_eq!(games(&pgn).len(), 12);

    parts.pace = Pace::Nodes(101);
    assert!(run(&parts).unwrap_err().to_string().contains("it is of another match"));
}

#[test]
fn a_saved_state_is_read_and_a_newer_one_refused() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_str!("../fixtures/state-1.json");
    let mut plan = plan("self", "self", 4);
    let path = folder.path().join("state.json");
    plan.state = Some(path.clone());
    std::fs::write(&path, fixture).unwrap();
    assert_eq!(run(&plan).unwrap().tally.pentanomial.0, [0, 0, 1, 0, 1]);
    std::fs::write(&path, fixture.replace("\"version\": 1", "\"version\": 2")).unwrap();
    assert!(run(&plan).unwrap_err().to_string().contains("needs a newer Assay"));
}

/// A UCI engine in shell that does `on_go` when it is asked to move.
#[cfg(unix)]
fn mock(folder: &Path, on_go: &str) -> String {
    let script = format!(
        "while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;; \
         quit) exit;; go) {on_go};; esac; done"
    );
    std::fs::write(folder.join("mock.sh"), script).unwrap();
    format!("sh {},name=mock", folder.join("mock.sh").display())
}

#[cfg(unix)]
#[test]
fn a_crash_a_hang_an_illegal_move_and_a_flag_each_lose_one_game() {
    let folder = tempfile::tempdir().unwrap();
    for (on_go, pace, kind) in [
        ("exit 3", "", FaultKind::Crash),
        (":", "", FaultKind::Hang),
        ("echo bestmove a1h8", "", FaultKind::IllegalMove),
        ("echo bestmove", "", FaultKind::IllegalMove),
        (":", ",tc=0.05", FaultKind::Time),
    ] {
        let mut plan = plan("self", &(mock(folder.path(), on_go) + pace), 4);
        if kind == FaultKind::Hang {
            plan.patience = std::time::Duration::from_millis(100);
        }
        let tally = run(&plan).unwrap().tally;
        let faults: Vec<_> =
            tally.faults.iter().map(|f| (f.game, f.player.as_str(), f.kind)).collect();
        assert_eq!(
            (tally.wins, faults),
            (4, [1, 2, 3, 4].map(|game| (game, "mock", kind)).to_vec())
        );
    }
}

#[cfg(unix)]
#[test]
fn a_player_that_cannot_do_what_is_asked_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mock = mock(folder.path(), ":");
    let refusal = |plan: Match| run(&plan).unwrap_err().to_string();
    assert_eq!(
        refusal(plan("self", &format!("{mock},Hash=1"), 2)),
        "mock: it has no option `Hash`"
    );
    assert!(refusal(plan("self", "no-such-engine", 2)).contains("cannot start"));
    let mut atomic = plan("self", &mock, 2);
    atomic.book = book(Variant::Atomic);
    assert_eq!(refusal(atomic), "mock: it does not offer UCI_Variant atomic");
}

#[cfg(unix)]
#[test]
fn a_flag_against_a_bare_king_is_a_draw() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan("self", &(mock(folder.path(), ":") + ",tc=0.05"), 2);
    plan.book = Book::new(vec![opening("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "").unwrap()]);
    plan.adjudication.resign = None;
    let tally = run(&plan).unwrap().tally;
    assert_eq!((tally.wins, tally.draws, tally.faults.len()), (1, 1, 2));
}

fn opening(fen: &str, moves: &str) -> Result<Opening, ArenaError> {
    let record = Reader::from_text("book", format!("[FEN \"{fen}\"]\n\n{moves} *")).next();
    let game = record.unwrap().unwrap().resolve::<VariantPosition>().unwrap();
    let moves = game.main_line().filter_map(|node| game[node].played()).collect();
    Opening::new(game.start().clone(), moves)
}

#[test]
fn a_game_that_is_over_is_no_opening() {
    let rook = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    let shuffle = "Ra2 Kd8 Ra1 Ke8 ";
    assert!(opening(rook, shuffle).is_ok());
    for (fen, moves, reason) in [
        (rook, &*shuffle.repeat(2), "threefold repetition"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2", "fifty-move rule"),
        ("4k3/8/8/8/8/8/8/B3K3 w - - 0 1", "", "insufficient material"),
    ] {
        assert!(opening(fen, moves).unwrap_err().to_string().contains(reason));
    }
}

#[test]
fn tables_end_a_game_unless_the_fifty_move_rule_may_come_first() {
    for (fen, pairs, adjudicated) in [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", (1, 0), 2),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 95 90", (0, 2), 0),
        ("4k3/8/8/8/8/8/r7/K7 w - - 0 1", (0, 2), 2),
    ] {
        let mut plan = plan("self", "self", 2);
        plan.book = Book::new(vec![opening(fen, "").unwrap()]);
        plan.adjudication.resign = None;
        plan.tables = Some(tables(3));
        let tally = run(&plan).unwrap().tally;
        assert_eq!(((tally.wins, tally.draws), tally.adjudicated), (pairs, adjudicated), "{fen}");
    }
}
