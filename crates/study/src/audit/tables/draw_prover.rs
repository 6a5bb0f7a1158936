//! Lines of play that show why a drawing move has its class.

use assay_tables::{Distance, Error};
use shakmaty::Color;

use super::lookup::Lookup;
use super::natural_line::natural_line;
use super::prover::Prover;
use super::sp::SpGame;
use crate::audit::play::Play;
use crate::game::StudyGame;

/// Finds lines in positions that our tables hold, and that `defender` does not lose.
pub(super) struct DrawProver<'l, 'a> {
    pub lookup: &'l Lookup<'a>,
    pub defender: Color,
}

impl DrawProver<'_, '_> {
    /// Play that keeps clear of SP, from a position that the defender holds in `whole`.
    pub fn independent<G: StudyGame>(
        &self,
        from: &G,
        whole: &mut SpGame<G>,
    ) -> Result<Option<Play<G>>, Error> {
        if self.lookup.wins(from, self.defender)? {
            return Prover { lookup: self.lookup, winner: self.defender }.mate(from);
        }
        natural_line(self.lookup, from, !self.defender, &mut |at| whole.is_known_to(true, at))
            .map(Some)
    }

    /// How the attacker forces the play into `target`. The defender stays out for as long as he
    /// can without losing, and keeps clear of `behind` if that is given.
    pub fn forced_into<G: StudyGame>(
        &self,
        from: &G,
        target: &mut SpGame<G>,
        mut behind: Option<&mut SpGame<G>>,
    ) -> Result<Option<Play<G>>, Error> {
        let mut play = Play::at(from);
        let mut seen = Vec::new();
        while target.meeting(&play.end).is_none() {
            self.lookup.progress.check()?;
            // Distances fall, except where only Syzygy files know a position.
            if seen.contains(&play.end) {
                return Ok(None);
            }
            seen.push(play.end.clone());

            let is_defending = play.end.mover() == self.defender;
            let mut ways = Vec::new();
            for choice in play.end.moves() {
                let next = play.end.after(choice);
                let is_playable = match &mut behind {
                    _ if !is_defending => true,
                    Some(behind) => behind.is_known_to(true, &next)?,
                    None => self.lookup.is_held(&next, !self.defender)?,
                };
                if is_playable {
                    ways.extend(remoteness(&next, target)?.map(|remoteness| (remoteness, choice)));
                }
            }

            ways.sort_by_key(|&(remoteness, _)| remoteness);
            let best = if is_defending { ways.last() } else { ways.first() };
            let Some(&(_, choice)) = best else { return Ok(None) };
            play.push(choice);
        }
        play.meeting = target.meeting(&play.end);
        Ok(Some(play))
    }
}

/// How far the attacker is from forcing the play into SP.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remoteness {
    Arrived,
    Away(Distance),
}

/// `None` if he cannot force it.
fn remoteness<G: StudyGame>(
    position: &G,
    target: &mut SpGame<G>,
) -> Result<Option<Remoteness>, Error> {
    if target.meeting(position).is_some() {
        return Ok(Some(Remoteness::Arrived));
    }
    Ok(target.distance(position)?.map(Remoteness::Away))
}
