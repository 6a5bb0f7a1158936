//! The order in which the search's doubtful findings are put to the largest tables.

use assay_tables::Error;

use super::findings::Findings;
use super::search::LineSearch;
use super::tables::Confirmer;
use crate::game::StudyGame;

/// Replaces the doubtful ones among the search's `findings` by proved ones. `exact` is what the search
/// began with, and `end_of` tells after which ply the main line is only technique.
pub(super) fn prove_suspicions<G: StudyGame>(
    confirmer: &Confirmer<'_, G>,
    search: &LineSearch<'_, '_, G>,
    findings: &mut Vec<Findings<G>>,
    mut exact: Vec<Findings<G>>,
    end_of: impl Fn(&[Findings<G>]) -> Result<Option<usize>, Error>,
) -> Result<(), Error> {
    let LineSearch { lines, task, .. } = *search;
    let mut is_overturned = false;
    for ((score, found), exact) in lines.iter().zip(&mut *findings).zip(&mut exact) {
        is_overturned |= confirmer.confirm_positions(score, task, found, exact)?;
    }

    // The search has built on its opinions of the author's positions.
    if is_overturned {
        *findings = exact;
        search.run(findings)?;
    }

    // Where false duals have made the play look like technique, the solution now ends later.
    let mut confirmed = 0;
    while let end = end_of(findings)?.unwrap_or(usize::MAX)
        && end > confirmed
    {
        confirmer.confirm_moves(&lines[0], task, &mut findings[0], confirmed..end)?;
        confirmed = end;
    }
    for (score, found) in lines.iter().zip(findings).skip(1) {
        let end = score.marked_end.unwrap_or(usize::MAX);
        confirmer.confirm_moves(score, task, found, 0..end)?;
    }
    Ok(())
}
