//! Tournaments, factorial matches, and the statistics of recorded games.

use assay_arena::*;
use assay_core::Progress;
use assay_notation::Reader;

use crate::common::{games, plan};

fn recorded(reader: Reader<'_>) -> RecordedReport {
    let mut games = RecordedGames::default();
    for record in reader.map(Result::unwrap) {
        games.add(record.tags(), record.result()).unwrap();
    }
    games.report(None).unwrap()
}

fn standings(pgn: String) -> Standings {
    let RecordedReport::Tournament(standings) = recorded(Reader::from_text("games", pgn)) else {
        panic!()
    };
    standings
}

fn game(white: &str, black: &str, round: usize, result: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"{black}\"]\n[Round \"{round}\"]\n[Result \"{result}\"]\n\n{result}\n\n"
    )
}

#[test]
fn a_round_robin_resumes_and_its_games_give_the_same_standings() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    let others = vec!["self,nodes=600".parse().unwrap()];
    let mut tournament = Tournament::new(plan("self,depth=1", "self", 4), others);
    tournament.plan.pgn = Some(pgn.clone());
    tournament.plan.state = Some(folder.path().join("state.json"));
    tournament.run(&Progress::default(), |_| {}).unwrap();
    tournament.plan.games = 12;
    let played = tournament.run(&Progress::default(), |_| {}).unwrap();
    assert_eq!((played.games, games(&pgn).len()), (36, 36));
    assert_eq!(played.ratings[0].name, "Assay nodes=600");

    let RecordedReport::Tournament(read) = recorded(Reader::open(&pgn).unwrap()) else { panic!() };
    assert_eq!(read.ratings, played.ratings);

    tournament.is_gauntlet = true;
    assert!(
        tournament
            .run(&Progress::default(), |_| {})
            .unwrap_err()
            .to_string()
            .contains("the form was")
    );
    (tournament.plan.state, tournament.plan.games) = (None, 2);
    let gauntlet = tournament.run(&Progress::default(), |_| {}).unwrap();
    assert!(gauntlet.matches.iter().map(|it| &it.players[0]).eq(["Assay depth=1"; 2]));
}

#[test]
fn intervals_cover_the_ratings_of_simulated_players() {
    let truths = [("A", 90.0), ("B", 30.0), ("C", -20.0), ("D", -100.0)];
    let mut random = fastrand::Rng::with_seed(9);
    let mut covered = 0;
    for _ in 0..100 {
        let mut pgn = String::new();
        for round in 0..240 {
            // A meets only B, so the average opponent differs from player to player.
            let (first, second) = *random.choice(&[(0, 1), (1, 2), (2, 3), (3, 1)]).unwrap();
            let [(white, ours), (black, theirs)] = [truths[first], truths[second]];
            let expected = 1.0 / (1.0 + 10f64.powf((theirs - ours) / 400.0));
            let half_points = (0..2).filter(|_| random.f64() < expected).count();
            pgn += &game(white, black, round, ["0-1", "1/2-1/2", "1-0"][half_points]);
        }
        for rating in standings(pgn).ratings {
            let truth = truths.iter().find(|(name, _)| *name == rating.name).unwrap().1;
            covered += usize::from((rating.elo.unwrap() - truth).abs() <= rating.error95.unwrap());
        }
    }
    assert!((368..=392).contains(&covered), "{covered} of 400");
}

#[test]
fn what_the_games_cannot_show_is_not_rated() {
    let results = [("A", "B", "1-0"), ("B", "C", "1/2-1/2"), ("X", "Y", "1/2-1/2")];
    let standings =
        standings(results.map(|(white, black, result)| game(white, black, 1, result)).concat());
    let rows: Vec<_> = standings.ratings.iter().map(|it| (it.pool, it.elo.is_some())).collect();
    assert_eq!(rows, [(1, false), (2, true), (2, true), (3, true), (3, true)]);
    assert!(standings.ratings[1].error95.unwrap() > 200.0, "one draw shows little");
}

#[test]
fn games_are_paired_by_their_rounds_and_the_rest_count_singly() {
    let pgn = [
        game("A", "B", 1, "1-0"),
        game("A", "B", 2, "0-1"),
        game("B", "A", 1, "1/2-1/2"),
        game("B", "A", 3, "0-1"),
    ];
    let RecordedReport::Match(report) = recorded(Reader::from_text("games", pgn.concat())) else {
        panic!()
    };
    assert_eq!((report.tally.pentanomial.0, report.tally.unpaired), ([0, 0, 0, 1, 0], [1, 0, 1]));
    assert_eq!((report.games, report.score), (4, Some(0.625)));
}

#[test]
fn a_factorial_match_tells_a_ruinous_option_from_one_that_changes_nothing() {
    let factors = ["Castling=rights:both=900:one=-900+no-fade,name=ruin", "Move Overhead=5"];
    let factors = factors.map(|factor| factor.parse().unwrap()).to_vec();
    let mut factorial = Factorial::new(plan("self,Hash=1", "self", 60), factors);
    let effects = factorial.run(&Progress::default(), |_| {}).unwrap().effects;
    assert_eq!(effects[0].factors, ["ruin"]);
    assert!(
        effects[0].elo < -effects[0].error95 && effects[1].elo.abs() < effects[1].error95,
        "{effects:?}"
    );

    factorial.factors.push("castling=root".parse().unwrap());
    let refusal = factorial.run(&Progress::default(), |_| {}).unwrap_err();
    assert!(refusal.to_string().contains("two factors set `castling`"));
}
