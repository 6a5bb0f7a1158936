//! The review against the marks that Lichess's analysis has put in some games.
//!
//!     cargo bench -p assay-review --bench marks -- GAMES.pgn.zst [tuning|test] [NODES] [TABLES]
//!
//! It takes the games that have evaluations and at least one mark. Of every eight, the first two are
//! for tuning and the third is for the test. The reviewer sees only their moves.

use std::error::Error;

use assay_core::Progress;
use assay_notation::{Game, NodeId, Reader};
use assay_review::{Reviewer, Severity};
use assay_tables::{Options, Tables};
use cpu_time::ProcessTime;
use shakmaty::variant::VariantPosition;

const ONE_IN: usize = 8;

fn mark_of(game: &Game<VariantPosition>, node: NodeId) -> Option<Severity> {
    game[node].nags.iter().find_map(|nag| match nag {
        6 => Some(Severity::Inaccuracy),
        2 => Some(Severity::Mistake),
        4 => Some(Severity::Blunder),
        _ => None,
    })
}

fn is_analysed(game: &Game<VariantPosition>) -> bool {
    let has_eval = |node| game[node].comments.iter().any(|comment| comment.contains("%eval"));
    game.main_line().any(has_eval) && game.main_line().any(|node| mark_of(game, node).is_some())
}

fn stripped(game: &Game<VariantPosition>) -> Game<VariantPosition> {
    let mut bare = Game::new(game.start().clone());
    bare.add_line(NodeId::ROOT, game.main_line().filter_map(|node| game[node].played()));
    bare
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let Some(path) = args.next() else {
        println!("no games to read: name a file of games that Lichess has analysed");
        return Ok(());
    };
    let chosen = if args.next().as_deref() == Some("tuning") { 0..2 } else { 2..3 };
    let mut reviewer = Reviewer::default();
    reviewer.nodes = args.next().map_or(Ok(Reviewer::NODES), |nodes| nodes.parse())?;
    reviewer.tables = args.next().map(|folder| Tables::open(Options::new(folder))).transpose()?;

    let records = Reader::open(path)?.flatten();
    let games = records.filter_map(|record| record.resolve().ok()).filter(is_analysed);
    let games: Vec<_> = (0..)
        .zip(games)
        .filter(|(i, _)| chosen.contains(&(i % ONE_IN)))
        .map(|(_, game)| game)
        .collect();

    // Each move's mark by Lichess, and our severity and loss.
    let mut moves = Vec::new();
    let started = ProcessTime::now();
    for game in &games {
        let review = reviewer.review(&stripped(game), &Progress::default(), |_, _| {})?;
        for (ply, node) in game.main_line().skip(1).enumerate() {
            let ours = review.mistakes.iter().find(|mistake| mistake.ply == ply);
            moves.push((
                mark_of(game, node),
                ours.map(|it| it.severity),
                ours.map_or(0.0, |it| it.loss),
            ));
        }
    }
    let seconds = started.elapsed().as_secs_f64() / games.len() as f64;
    println!("{} games, {} moves, {seconds:.2} CPU seconds a game", games.len(), moves.len());

    println!("| At least | Lichess's | Ours | Precision | Recall |");
    for least in Severity::ALL.into_iter().rev().map(Some) {
        let flags = moves.iter().map(|&(theirs, ours, _)| (theirs >= least, ours >= least));
        print_row(&least.map(|it| it.to_string()).unwrap_or_default(), flags);
    }
    for percent in [12, 14, 16, 18, 20] {
        let is_blunder = |loss: f64| 100.0 * loss >= f64::from(percent);
        let flags = moves
            .iter()
            .map(|&(theirs, _, loss)| (theirs == Some(Severity::Blunder), is_blunder(loss)));
        print_row(&format!("Blunder, by a loss of {percent}% alone"), flags);
    }
    Ok(())
}

/// `flags` say for each move whether Lichess marks it, and whether we do.
fn print_row(title: &str, flags: impl Iterator<Item = (bool, bool)> + Clone) {
    let theirs = flags.clone().filter(|flag| flag.0).count();
    let ours = flags.clone().filter(|flag| flag.1).count();
    let both = flags.filter(|flag| flag.0 && flag.1).count();
    let [precision, recall] = [ours, theirs].map(|all| 100.0 * both as f64 / all as f64);
    println!("| {title} | {theirs} | {ours} | {precision:.1}% | {recall:.1}% |");
}
