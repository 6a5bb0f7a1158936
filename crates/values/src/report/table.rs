//! Fits as rows of text: for a terminal, for a spreadsheet, and for the page's tables.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{Draws, Estimate, Fit, Snapshot, Tally, Term, VariantFit};

/// With fewer players than this, errors that are clustered by player are rough.
const FEW_PLAYERS: u64 = 50;
/// Up to this ply, a man is worth about as much as at the start.
const EARLY_PLIES: u32 = 30;

/// Rows of cells, the headings first. The first column is a name, and the others are numbers.
pub(super) type Table = Vec<Vec<String>>;

/// The fits for people to read, in plain text.
pub fn to_text(variants: &[VariantFit]) -> String {
    let mut out = String::new();
    for variant in variants {
        let gap = if out.is_empty() { "" } else { "\n" };
        let _ = writeln!(out, "{gap}{}: {}", variant.title(), variant.tally);
        for fit in &variant.fits {
            let _ = writeln!(out, "\n{}", caption(variant, fit));
            align(&mut out, &estimates(fit));
            for (heading, table) in further_tables(variant, fit) {
                let _ = writeln!(out, "\n  {heading}");
                align(&mut out, &table);
            }
            remarks(variant, fit).iter().for_each(|remark| _ = writeln!(out, "  {remark}"));
        }
        failures(variant).iter().for_each(|failure| _ = writeln!(out, "\n{failure}"));
    }
    out
}

/// The fits as CSV: a row for each variant, snapshot, rating floor or speed, and term.
pub fn to_csv(variants: &[VariantFit]) -> String {
    let mut out = String::from(
        "variant,snapshot,min_elo,games,term,estimate,std_error,z,p,\
         elo,elo_low,elo_high,pawns,pawns_low,pawns_high,\
         speed,player_std_error,clustered_elo_low,clustered_elo_high\n",
    );
    for variant in variants {
        for fit in variant.fits.iter().chain(&variant.sweep).chain(&variant.speeds) {
            for (term, value) in &fit.terms {
                let _ = writeln!(out, "{}", csv_cells(variant, fit, *term, value).join(","));
            }
        }
    }
    out
}

fn csv_cells(variant: &VariantFit, fit: &Fit, term: Term, value: &Estimate) -> Vec<String> {
    let number = |number: Option<f64>| number.map(|it| format!("{it:?}")).unwrap_or_default();
    let ends = |interval: Option<[f64; 2]>| [0, 1].map(|end| number(interval.map(|it| it[end])));

    let mut cells = vec![
        variant.variant.clone(),
        fit.snapshot.to_string(),
        fit.min_elo.map(|floor| floor.to_string()).unwrap_or_default(),
        fit.games.to_string(),
        term.to_string(),
    ];
    cells.extend(
        [value.estimate, value.std_error, value.z, value.p, value.elo].map(Some).map(number),
    );
    cells.extend(ends(Some(value.elo_interval)));
    cells.push(number(value.pawns));
    cells.extend(ends(value.pawns_interval));
    cells.push(fit.speed.map(|speed| speed.to_string()).unwrap_or_default());
    cells.push(number(value.player_std_error));
    cells.extend(ends(value.clustered.map(|it| it.elo_interval)));
    cells
}

/// The games kept, and a line for each reason to reject the others.
impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let read = grouped(self.games_read);
        write!(f, "{} of {read} games kept", grouped(self.games_kept))?;
        self.rejected.iter().try_for_each(|(reason, &games)| {
            write!(f, "\n  {:>1$} {2}", grouped(games), read.len(), reason.describe())
        })
    }
}

pub(super) fn caption(variant: &VariantFit, fit: &Fit) -> String {
    let mut caption = format!("Snapshot {}: {} games", fit.snapshot, grouped(fit.games));
    if let Some(players) = fit.players {
        let noun = if players == 1 { "player" } else { "players" };
        caption += &format!(" of {} {noun}", grouped(players));
    }
    if variant.settings.quiet_only {
        caption += ", quiet positions only";
    }

    let is_clustered = fit.terms.values().any(|value| value.clustered.is_some());
    caption
        + match (variant.settings.draws, is_clustered) {
            (Draws::Half, true) => ", draws as half, errors by player",
            (Draws::Half, false) => ", draws as half, sandwich errors",
            (Draws::Drop, true) => ", draws dropped, errors by player",
            (Draws::Drop, false) => ", draws dropped",
        }
}

pub(super) fn estimates(fit: &Fit) -> Table {
    let headings = ["term", "Elo", "95% interval", "pawns", "estimate", "std error", "z", "p"];
    let rows = fit.terms.iter().map(|(&term, value)| {
        let shown = value.uncertainty();
        let [low, high] = shown.elo_interval.map(|end| elo(term, end));
        vec![
            term.to_string(),
            elo(term, value.elo),
            format!("{low} to {high}"),
            value.pawns.map(|pawns| format!("{pawns:.2}")).unwrap_or_default(),
            format!("{:.5}", value.estimate),
            format!("{:.5}", shown.std_error),
            format!("{:.1}", shown.z),
            if shown.p < 1e-4 { "<0.0001".to_owned() } else { format!("{:.4}", shown.p) },
        ]
    });
    [headings.map(str::to_owned).into()].into_iter().chain(rows).collect()
}

/// One snapshot's tables beside its estimates, each with a heading.
pub(super) fn further_tables(variant: &VariantFit, whole: &Fit) -> Vec<(&'static str, Table)> {
    let floor = |fit: &Fit| fit.min_elo.map(|floor| floor.to_string());
    let speed = |fit: &Fit| fit.speed.map(|speed| speed.to_string());
    let tables = [
        (
            "Elo by the least rating of both players, with 95% margins",
            side_by_side(&variant.sweep, whole, "floor", &floor),
        ),
        ("Elo by speed, with 95% margins", side_by_side(&variant.speeds, whole, "speed", &speed)),
        ("The gap in rating that each handicap evens out", handicaps(whole)),
    ];
    tables.into_iter().filter_map(|(heading, table)| Some((heading, table?))).collect()
}

fn handicaps(fit: &Fit) -> Option<Table> {
    let mut table = vec![["odds of", "gap", "95% interval"].map(str::to_owned).into()];
    for handicap in &fit.handicaps {
        let [low, high] = handicap.interval;
        let gap = format!("{:.0}", handicap.gap);
        table.push(vec![handicap.odds.clone(), gap, format!("{low:.0} to {high:.0}")]);
    }
    (table.len() > 1).then_some(table)
}

/// Those of `parts` that have the snapshot of `whole`, a column each, under their `label`.
fn side_by_side(
    parts: &[Fit],
    whole: &Fit,
    heading: &str,
    label: &dyn Fn(&Fit) -> Option<String>,
) -> Option<Table> {
    let fits: Vec<_> = parts.iter().filter(|fit| fit.snapshot == whole.snapshot).collect();
    let row = |name: &str, cell: &dyn Fn(&Fit) -> Option<String>| {
        let cells = fits.iter().map(|fit| cell(fit).unwrap_or_else(|| "-".to_owned()));
        [name.to_owned()].into_iter().chain(cells).collect()
    };
    let mut table = vec![row(heading, label), row("games", &|fit| Some(grouped(fit.games)))];
    for &term in fits.iter().flat_map(|fit| fit.terms.keys()).collect::<BTreeSet<_>>() {
        table.push(row(term.name(), &|fit| {
            let value = fit.terms.get(&term)?;
            let margin = value.uncertainty().elo_interval[1] - value.elo;
            Some(format!("{} ± {}", elo(term, value.elo), elo(term, margin)))
        }));
    }
    (!fits.is_empty()).then_some(table)
}

/// What a reader of one snapshot's tables should know, in sentences.
pub(super) fn remarks(variant: &VariantFit, whole: &Fit) -> Vec<String> {
    let omitted = whole.omitted.iter();
    let mut remarks: Vec<_> = omitted.map(|(term, why)| format!("No {term}: {why}.")).collect();
    let parts = variant.sweep.iter().chain(&variant.speeds);
    for fit in parts.filter(|fit| fit.snapshot == whole.snapshot) {
        let part = match fit.speed {
            Some(speed) => format!("in {speed}"),
            None => format!("from {}", fit.min_elo.unwrap_or_default()),
        };
        let more = fit.omitted.iter().filter(|(term, _)| !whole.omitted.contains_key(term));
        remarks.extend(more.map(|(term, why)| format!("No {term} {part}: {why}.")));
    }
    let has_speed =
        !variant.speeds.is_empty() || variant.unfitted.iter().any(|it| it.speed.is_some());
    if variant.settings.by_speed && !has_speed {
        remarks.push("No fit by speed: no game has a time control that can be read.".to_owned());
    }
    remarks.extend(variant.cautions(whole));
    match whole.terms.get(&Term::PAWN) {
        Some(pawn) if pawn.pawns.is_none() => {
            remarks.push("No pawn units: the pawn's interval includes zero.".to_owned());
        }
        // Only the errors by game decide whether there are pawn units.
        Some(pawn) if pawn.uncertainty().p > 0.05 => {
            remarks.push("Pawn units mean little: the pawn's interval includes zero.".to_owned());
        }
        Some(pawn) if pawn.elo < 0.0 => {
            remarks
                .push("The pawn is below zero, so pawn units have the opposite sign.".to_owned());
        }
        _ => {}
    }
    if let Some(held_out) = &whole.calibration {
        remarks.push(format!(
            "On {} held-out games the Brier score is {:.4}, against {:.4} without any term.",
            grouped(held_out.games),
            held_out.brier,
            held_out.brier_baseline
        ));
    }
    remarks
}

impl VariantFit {
    /// What limits the meaning of one of its fits, in sentences.
    #[doc(hidden)]
    pub fn cautions(&self, fit: &Fit) -> Vec<String> {
        let mut cautions = Vec::new();
        if fit.games < 20 * fit.terms.len() as u64 {
            cautions.push("With so few games, even the intervals are rough.".to_owned());
        }

        // One who plays in nearly every game has a total score near zero, and so has the error.
        let collapses =
            |it: &Estimate| it.player_std_error.is_none_or(|error| error < it.std_error / 2.0);
        if fit
            .players
            .is_some_and(|players| players < FEW_PLAYERS || fit.terms.values().any(collapses))
        {
            let caution =
                "A few players have most of these games, so the intervals may not hold for others.";
            cautions.push(caution.to_owned());
        }

        let slope = fit.uncorrected.as_ref().and_then(|before| before.get(&Term::ELO));
        if let Some((noise, slope)) = self.settings.rating_noise.zip(slope) {
            cautions.push(format!(
                "Corrected for noise of {noise} Elo in each rating, without which elo is {slope:.3}. \
                 If players were paired by rating, that corrects too much."
            ));
        }

        let is_early = match fit.snapshot {
            Snapshot::Ply(ply) => ply <= EARLY_PLIES,
            Snapshot::Plies(_, last) => u32::from(last) <= EARLY_PLIES,
            _ => false,
        };
        // Early in a game, most leads in material are the first half of an exchange.
        if !(fit.handicaps.is_empty() || is_early && self.settings.quiet_only) {
            let caution = "Handicaps are given at the start, so they need quiet positions from the first 30 plies.";
            cautions.push(caution.to_owned());
        }
        if self.settings.handicaps && fit.handicaps.is_empty() {
            let caution =
                "No handicaps: they need the men, and a rating that is surely worth something.";
            cautions.push(caution.to_owned());
        }
        cautions
    }
}

pub(super) fn failures(variant: &VariantFit) -> Vec<String> {
    variant.unfitted.iter().map(|unfitted| format!("No fit for {unfitted}.")).collect()
}

/// A rating point is worth about one Elo, so that term needs more decimals than the others.
fn elo(term: Term, value: f64) -> String {
    format!("{value:.*}", if term == Term::ELO { 3 } else { 1 })
}

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn align(out: &mut String, table: &Table) {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..table[0].len()).filter_map(width).collect();
    for row in table {
        let _ = write!(out, "  {:<1$}", row[0], widths[0]);
        row.iter()
            .zip(&widths)
            .skip(1)
            .for_each(|(cell, width)| _ = write!(out, "  {cell:>width$}"));
        out.push('\n');
    }
}
