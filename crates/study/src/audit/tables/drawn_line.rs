//! A few moves that illustrate a draw, which unlike a win has no natural end.

use assay_tables::{Error, Game};
use shakmaty::Color;

use super::lookup::Lookup;
use crate::audit::play::{Meeting, Play};

/// The plies shown.
const DRAWN_PLIES: usize = 5;
/// A move that concedes ranks as if nearly every reply held: after any move that sets a problem.
const CONCEDING_SHARE: f64 = 0.99;

/// Finds lines in drawn positions that our tables hold.
pub(super) struct DrawnLine<'l, 'a> {
    pub lookup: &'l Lookup<'a>,
    /// The side that the draw frustrates.
    pub attacker: Color,
}

impl DrawnLine<'_, '_> {
    /// The defender's moves that are known not to lose.
    fn holding<G: Game>(&self, position: &G) -> Result<Vec<G::Move>, Error> {
        let mut holding = Vec::new();
        for choice in position.moves() {
            if self.lookup.is_held(&position.after(choice), self.attacker)? {
                holding.push(choice);
            }
        }
        Ok(holding)
    }

    /// The attacker's sound move that leaves the smallest share of holding replies, if any fails.
    fn most_testing<G: Game>(&self, position: &G) -> Result<Option<G::Move>, Error> {
        let mut best = None;
        let mut least = 1.0;
        let choices = position.moves();
        for &choice in &choices {
            let next = position.after(choice);
            let holding = self.holding(&next)?;

            // Giving stalemate, or a man away, leaves few replies but tests nothing.
            let concedes = G::promotion(choice).is_none()
                && holding.iter().all(|&reply| next.after(reply).men() < next.men());
            let share = holding.len() as f64 / next.moves().len().max(1) as f64;
            let share = if concedes { CONCEDING_SHARE } else { share };

            if (share < least || choices.len() == 1)
                && self.lookup.is_held(&next, !self.attacker)?
            {
                best = Some(choice);
                least = share;
            }
        }
        Ok(best)
    }

    /// A few moves of a drawn position, in which the attacker sets the hardest problems.
    pub fn holding_line<G: Game>(&self, from: &G, main_line: &[G]) -> Result<Play<G>, Error> {
        let mut play = Play::at(from);
        loop {
            let met = main_line.iter().position(|position| *position == play.end);
            play.meeting = met.map(|ply| Meeting { ply, mirrored: false });
            let choice = if met.is_some() {
                None
            } else if play.end.mover() != self.attacker {
                self.holding(&play.end)?.into_iter().min_by_key(|&choice| {
                    let next = play.end.after(choice);
                    (!main_line.contains(&next), next.men(), next.moves().len())
                })
            } else if play.moves.len() + 1 < DRAWN_PLIES {
                self.most_testing(&play.end)?
            } else {
                None
            };
            let Some(choice) = choice else { return Ok(play) };
            play.push(choice);
        }
    }
}
