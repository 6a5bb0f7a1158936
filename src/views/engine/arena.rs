//! The results of matches and tournaments, as text.

use std::io::{self, Write};

use assay_arena::{Elo, FactorialReport, Fault, Hypothesis, MatchReport, Sprt, Standings};
use assay_core::printable;

use crate::jobs::PlayReport;

/// The results so far, in one line.
pub fn standing(report: &PlayReport) -> String {
    match report {
        PlayReport::Match(report) => {
            let llr = report.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
            format!("After {} games: Elo {}{llr}", report.games, elo(report))
        }
        PlayReport::Tournament(standings) => {
            let leader = standings.ratings.first().map_or("nobody", |rating| &rating.name);
            format!("After {} games: {} leads", standings.games, printable(leader))
        }
        PlayReport::Factorial(report) => {
            let effects = report.effects.iter().filter(|effect| effect.factors.len() == 1);
            let effects: Vec<_> =
                effects.map(|it| format!("{:+.1} ± {:.1}", it.elo, it.error95)).collect();
            format!("After {} games: Elo {}", report.games, effects.join(", "))
        }
    }
}

/// Writes the results of any kind of play.
pub fn write_play(out: &mut impl Write, report: &PlayReport) -> io::Result<()> {
    match report {
        PlayReport::Match(report) => write_match(out, report),
        PlayReport::Tournament(standings) => write_standings(out, standings),
        PlayReport::Factorial(report) => write_factorial(out, report),
    }
}

fn elo(report: &MatchReport) -> String {
    match report.elo.map(|elo| (elo.elo, elo.error95)) {
        Some((elo, Some(error))) => format!("{elo:+.1} ± {error:.1}"),
        Some((elo, None)) => format!("{elo:+.1}, with no bound on its error yet"),
        None => "unknown".into(),
    }
}

/// Writes a match's results, from its first player's side.
fn write_match(out: &mut impl Write, report: &MatchReport) -> io::Result<()> {
    let tally = &report.tally;
    let [first, second] = report.players.each_ref().map(|name| printable(name));
    writeln!(out, "{first} against {second}")?;
    writeln!(
        out,
        "Games   {}: +{} ={} -{}, {} adjudicated",
        report.games, tally.wins, tally.draws, tally.losses, tally.adjudicated
    )?;

    let Some(score) = report.score else { return Ok(()) };
    writeln!(out, "Score   {:.1}%", 100.0 * score)?;
    writeln!(out, "Elo     {}", elo(report))?;
    if let Some(Elo {
        normalized_elo: Some(elo),
        normalized_error95: Some(error),
        los: Some(los),
        ..
    }) = report.elo
    {
        writeln!(out, "nElo    {elo:+.1} ± {error:.1}")?;
        writeln!(out, "LOS     {:.1}%", 100.0 * los)?;
    }
    writeln!(out, "Pairs   {:?} with 0, ½, 1, 1½ and 2 points", tally.pentanomial.0)?;
    if tally.unpaired != [0; 3] {
        writeln!(out, "Singles {:?} with 0, ½ and 1 point", tally.unpaired)?;
    }
    if tally.moves != [0; 2] {
        let [ours, theirs] =
            [0, 1].map(|i| 1000.0 * tally.seconds[i] / tally.moves[i].max(1) as f64);
        writeln!(out, "Time    {ours:.1} and {theirs:.1} ms a move")?;
    }

    if let Some(sprt) = report.sprt {
        let Sprt { elo0, elo1, .. } = sprt.test;
        let (lower, upper) = sprt.test.bounds();
        let verdict = match sprt.verdict {
            Some(Hypothesis::H1) => "passed",
            Some(Hypothesis::H0) => "failed",
            None => "undecided",
        };
        writeln!(
            out,
            "SPRT    [{elo0}, {elo1}] {verdict}: LLR {:.2}, bounds {lower:.2} and {upper:.2}",
            sprt.llr
        )?;
    }

    write_faults(out, &tally.faults)
}

/// Writes the table of ratings, and then each match.
fn write_standings(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let names: Vec<_> = standings.ratings.iter().map(|rating| printable(&rating.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("Player".len(), usize::max);
    writeln!(
        out,
        "     {:<width$}      Elo       ±   Games   Score    Wins   Draws  Losses",
        "Player"
    )?;

    let mut pool = 1;
    for (rank, (rating, name)) in (1..).zip(standings.ratings.iter().zip(&names)) {
        if std::mem::replace(&mut pool, rating.pool) != rating.pool {
            writeln!(out, "     The games set no bound to the gap here.")?;
        }
        let elo = rating.elo.map_or("-".into(), |elo| format!("{elo:+.1}"));
        let error = rating.error95.map_or("-".into(), |error| format!("{error:.1}"));
        let score = rating.score.map_or("-".into(), |score| format!("{:.1}%", 100.0 * score));
        writeln!(
            out,
            "{rank:>3}  {name:<width$}  {elo:>7}  {error:>6}  {:>6}  {score:>6}  {:>6}  {:>6}  {:>6}",
            rating.games, rating.wins, rating.draws, rating.losses
        )?;
    }

    writeln!(out)?;
    for report in &standings.matches {
        let [first, second] = report.players.each_ref().map(|name| printable(name));
        let (wins, draws, losses) = (report.tally.wins, report.tally.draws, report.tally.losses);
        writeln!(out, "{first} against {second}: +{wins} ={draws} -{losses}, Elo {}", elo(report))?;
    }
    standings.matches.iter().try_for_each(|report| write_faults(out, &report.tally.faults))
}

fn write_factorial(out: &mut impl Write, report: &FactorialReport) -> io::Result<()> {
    writeln!(out, "{} against itself, {} games", printable(&report.player), report.games)?;
    if report.effects.is_empty() {
        writeln!(out, "These are too few to tell the factors apart.")?;
    }
    for effect in &report.effects {
        let factors = printable(&effect.factors.join(" with "));
        let meaning = if effect.factors.len() > 1 { ", beyond their sum" } else { "" };
        writeln!(out, "Elo  {:>+7.1} ± {:>5.1}  {factors}{meaning}", effect.elo, effect.error95)?;
    }
    write_faults(out, &report.faults)
}

fn write_faults(out: &mut impl Write, faults: &[Fault]) -> io::Result<()> {
    for fault in faults {
        let player = printable(&fault.player);
        writeln!(out, "Fault   game {}, {player}: {}", fault.game, printable(&fault.detail))?;
    }
    Ok(())
}
