//! The results of tuning, as text.

use assay_arena::{Estimate, Fit, SpsaReport};

/// What a tuning learnt from, and how far its error fell.
pub fn tuning(fit: &Fit) -> String {
    let held_out =
        fit.held_out_error.map(|errors| format!(", and from {} in games held out", change(errors)));
    let summary = format!(
        "Took {} positions from {} games.\nThe mean squared error went from {}{}.",
        fit.positions,
        fit.games,
        change(fit.fitted_error),
        held_out.unwrap_or_default()
    );
    if fit.estimates.is_empty() {
        summary
    } else {
        format!("{summary}\n\n{}", estimates(&fit.estimates))
    }
}

fn change([before, after]: [f64; 2]) -> String {
    format!("{before:.5} to {after:.5}")
}

/// A table of fitted weights with their 95% intervals.
fn estimates(estimates: &[Estimate]) -> String {
    let width =
        estimates.iter().map(|estimate| estimate.name.len()).fold("Centipawns".len(), usize::max);
    let row = |name: &str, [middle, end]: [String; 2]| {
        format!("{name:<width$}  {middle:>16}  {end:>16}").trim_end().to_owned()
    };
    let cell =
        |estimate: &Estimate, part: usize| match (estimate.value[part], estimate.error95[part]) {
            (Some(value), Some(error)) => format!("{value:+.1} ± {error:>5.1}"),
            (Some(value), None) => format!("{value:+.1} ±     ?"),
            (None, _) => String::new(),
        };

    let heading = row("Centipawns", ["Middlegame", "Endgame"].map(String::from));
    let rows = estimates.iter().map(|it| row(&it.name, [0, 1].map(|part| cell(it, part))));
    [heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// How far a run of SPSA has come.
pub fn spsa_standing(report: &SpsaReport) -> String {
    let moved = report.values.iter().filter(|(_, start, now)| start != now).count();
    format!(
        "After {} games, {moved} of {} parameters have moved.",
        report.games,
        report.values.len()
    )
}

/// The values of a run of SPSA, as a player of a match takes them.
pub fn spsa_options(report: &SpsaReport) -> String {
    let given = report.options.iter().map(|(name, value)| {
        if value.contains([',', ' ']) {
            format!("{name}=\"{value}\"")
        } else {
            format!("{name}={value}")
        }
    });
    let tuned = report.values.iter().map(|(name, _, now)| format!("{name}={now}"));
    given.chain(tuned).collect::<Vec<_>>().join(",")
}
