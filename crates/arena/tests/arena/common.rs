//! What the tests share.

use std::path::Path;

use assay_arena::*;
use assay_core::Progress;
use assay_notation::Reader;
use assay_tables::{Options, Tables};
use shakmaty::variant::{Variant, VariantPosition};

pub fn book(variant: Variant) -> Book {
    let mut book =
        Book::new(vec![Opening::new(VariantPosition::new(variant), Vec::new()).unwrap()]);
    book.random_plies = 4;
    book
}

pub fn plan(first: &str, second: &str, games: u64) -> Match {
    let players = [first, second].map(|player| player.parse().unwrap());
    let mut plan = Match::new(players, book(Variant::Chess), Pace::Nodes(100));
    plan.games = games;
    plan.adjudication.resign = Some((400, 2));
    plan
}

pub fn run(plan: &Match) -> Result<MatchReport, ArenaError> {
    plan.run(&Progress::default(), |_| {})
}

/// The result and the moves of each game in a PGN file.
pub fn games(path: &Path) -> Vec<(&'static str, Vec<String>)> {
    let games = Reader::open(path)
        .unwrap()
        .map(|record| record.unwrap().resolve::<VariantPosition>().unwrap());
    games
        .map(|game| (game.result.as_str(), game.main_line().map(|node| game.san(node)).collect()))
        .collect()
}

/// Tables in the build folder, so that later runs need not solve them again.
pub fn tables(max_men: usize) -> Tables {
    let mut options = Options::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    options.max_men = max_men;
    Tables::open(options).unwrap()
}
