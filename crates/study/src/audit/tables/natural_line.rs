//! Play in a drawn position that a composer would accept.
//!
//! To the tables every drawing move is as good as another, even one that gives the queen away. Here
//! both sides also look after their material, and the attacker sets the hardest problems that he can.

use std::cmp::Reverse;

use assay_core::Rules;
use assay_tables::Error;
use shakmaty::Color;

use super::lookup::Lookup;
use crate::audit::play::Play;
use crate::game::StudyGame;

/// The attacker makes no move after this many plies.
const MOST_PLIES: usize = 8;
/// How far captures and promotions are followed to see what a move costs.
const EXCHANGE_PLIES: u32 = 3;
/// The attacker may give up this many pawns' worth to set a problem.
const GAMBIT: i32 = 1;

/// Says whether the defender holds a position.
pub(super) type Holds<'h, G> = &'h mut dyn FnMut(&G) -> Result<bool, Error>;

/// A few moves from a position that the defender `holds`, and the attacker does not lose.
pub(super) fn natural_line<G: StudyGame>(
    lookup: &Lookup<'_>,
    from: &G,
    attacker: Color,
    holds: Holds<'_, G>,
) -> Result<Play<G>, Error> {
    let mut play = Play::at(from);
    let mut seen = Vec::new();
    while !seen.contains(&play.end) {
        lookup.progress.check()?;
        seen.push(play.end.clone());
        let choice = if play.end.mover() != attacker {
            best_defence(&play.end, holds)?
        } else if play.moves.len() < MOST_PLIES {
            hardest_try(lookup, &play.end)?
        } else {
            None
        };
        let Some(choice) = choice else { break };
        play.push(choice);
    }
    Ok(play)
}

/// The holding move that keeps most material, and then that leaves the attacker least.
fn best_defence<G: StudyGame>(
    position: &G,
    holds: Holds<'_, G>,
) -> Result<Option<<G as Rules>::Move>, Error> {
    let mut choices = position.moves();
    choices.sort_by_cached_key(|&choice| {
        let next = position.after(choice);
        (Reverse(material_after(position, choice)), next.men(), next.moves().len())
    });
    for choice in choices {
        if holds(&position.after(choice))? {
            return Ok(Some(choice));
        }
    }
    Ok(None)
}

/// The attacker's move that leaves the smallest share of holding replies, among those that neither
/// lose nor throw material away. If none sets a problem, only a forced move, a capture or a promotion
/// is shown.
fn hardest_try<G: StudyGame>(
    lookup: &Lookup<'_>,
    position: &G,
) -> Result<Option<<G as Rules>::Move>, Error> {
    let attacker = position.mover();
    let mut safe = Vec::new();
    for choice in position.moves() {
        if lookup.is_held(&position.after(choice), !attacker)? {
            safe.push((choice, material_after(position, choice)));
        }
    }
    let Some(most) = safe.iter().map(|&(_, material)| material).max() else { return Ok(None) };
    safe.retain(|&(_, material)| material >= most - GAMBIT);
    // A new piece that is taken at once costs the same whatever it is, but people expect a queen.
    safe.sort_by_key(|&(choice, material)| Reverse((material, G::promotion(choice))));

    let first = safe[0].0;
    let is_plain = position.in_check() || changes_material(position, first);
    let mut hardest = is_plain.then_some(first);
    let mut least_share = 1.0;
    for (choice, _) in safe {
        let next = position.after(choice);
        let replies = next.moves();
        let mut holding = 0u32;
        for &reply in &replies {
            holding += u32::from(lookup.known_distance(&next.after(reply), attacker)?.is_none());
        }
        // Giving stalemate leaves no holding reply, but sets no problem either.
        let share =
            if replies.is_empty() { 1.0 } else { f64::from(holding) / replies.len() as f64 };
        if share < least_share {
            hardest = Some(choice);
            least_share = share;
        }
    }
    Ok(hardest)
}

/// The mover's lead in material after this move and the exchanges that follow.
fn material_after<G: StudyGame>(position: &G, choice: <G as Rules>::Move) -> i32 {
    -quiescent_lead(&position.after(choice), EXCHANGE_PLIES)
}

fn changes_material<G: StudyGame>(position: &G, choice: <G as Rules>::Move) -> bool {
    G::promotion(choice).is_some() || position.after(choice).men() < position.men()
}

fn quiescent_lead<G: StudyGame>(position: &G, plies: u32) -> i32 {
    let mut best = position.material_lead(position.mover());
    if plies == 0 {
        return best;
    }
    for choice in position.moves() {
        if changes_material(position, choice) {
            best = best.max(-quiescent_lead(&position.after(choice), plies - 1));
        }
    }
    best
}
