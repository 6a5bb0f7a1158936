//! Lines of play that show why a winning move has its class.

use std::cmp::Reverse;

use assay_tables::{Distance, Error, Game};
use shakmaty::Color;

use super::lookup::Lookup;
use super::sp::SpGame;
use crate::audit::play::Play;

/// How many of Black's ways towards the main line are followed at once.
const BEAM_WIDTH: usize = 6;

/// A line in which each move of the winner's lowers a distance, so that it must end.
#[derive(Clone)]
struct Descent<G: Game> {
    play: Play<G>,
    /// Before the winner's last move.
    distance: Option<Distance>,
}

impl<G: Game> Descent<G> {
    fn at(position: &G) -> Self {
        Self { play: Play::at(position), distance: None }
    }
}

/// How the winner chooses his moves.
enum Strategy<'s, G> {
    /// The quickest mate of the ordinary game.
    Quickest,
    /// The same, as far as that also wins in Chess(SP). This is cheap, but can reach a dead end.
    QuickestAvoiding(&'s mut SpGame<G>),
    /// The quickest mate of Chess(SP), which needs that game's own depths.
    QuickestIn(&'s mut SpGame<G>),
}

/// Finds lines in positions that our tables hold, for one winner.
pub(super) struct Prover<'l, 'a> {
    pub lookup: &'l Lookup<'a>,
    pub winner: Color,
}

impl Prover<'_, '_> {
    /// The quickest mate against the longest defence.
    pub fn mate<G: Game>(&self, from: &G) -> Result<Option<Play<G>>, Error> {
        self.walk_to_mate(from, Strategy::Quickest)
    }

    /// A mate that never touches SP, from a position that is won in `game`.
    pub fn mate_avoiding<G: Game>(
        &self,
        from: &G,
        game: &mut SpGame<G>,
    ) -> Result<Option<Play<G>>, Error> {
        match self.walk_to_mate(from, Strategy::QuickestAvoiding(game))? {
            None => self.walk_to_mate(from, Strategy::QuickestIn(game)),
            found => Ok(found),
        }
    }

    /// How the defender, who is to move, forces a won position into SP.
    pub fn forced_return<G: Game>(
        &self,
        from: &G,
        target: &mut SpGame<G>,
    ) -> Result<Option<Play<G>>, Error> {
        self.steer(from, target, Strategy::Quickest)
    }

    /// How the defender forces the play into `whole`, while the winner keeps clear of `behind`.
    pub fn rejoining<G: Game>(
        &self,
        from: &G,
        whole: &mut SpGame<G>,
        behind: &mut SpGame<G>,
    ) -> Result<Option<Play<G>>, Error> {
        match self.steer(from, whole, Strategy::QuickestAvoiding(behind))? {
            None => self.steer(from, whole, Strategy::QuickestIn(behind)),
            found => Ok(found),
        }
    }

    fn distance<G: Game>(
        &self,
        position: &G,
        strategy: &mut Strategy<'_, G>,
    ) -> Result<Option<Distance>, Error> {
        match strategy {
            Strategy::QuickestIn(game) => game.distance(position),
            Strategy::Quickest | Strategy::QuickestAvoiding(_) => {
                self.lookup.known_distance(position, self.winner)
            }
        }
    }

    /// Adds the winner's move by the strategy. Returns whether there is one.
    fn advance<G: Game>(
        &self,
        descent: &mut Descent<G>,
        strategy: &mut Strategy<'_, G>,
    ) -> Result<bool, Error> {
        let position = &descent.play.end;
        debug_assert_eq!(position.mover(), self.winner);
        let Some(distance) = self.distance(position, strategy)? else { return Ok(false) };
        if descent.distance.is_some_and(|before| distance >= before) {
            return Ok(false);
        }

        // A distance in Chess(SP) is never below the ordinary one, which is far cheaper to ask.
        // That holds only for exact tables: a proof in one game says nothing of the other's distances.
        let is_in_sp = matches!(strategy, Strategy::QuickestIn(_));
        let mut nearer = Vec::new();
        for choice in position.moves() {
            let next = position.after(choice);
            let left = match is_in_sp && self.lookup.bitbases.has_bounds(next.men()) {
                true => self.distance(&next, strategy)?,
                false => self.lookup.known_distance(&next, self.winner)?,
            };
            nearer.extend(left.filter(|&left| left < distance).map(|left| (left, choice)));
        }
        nearer.sort_by_key(|&(left, _)| left);

        for (_, choice) in nearer {
            let next = position.after(choice);
            let is_allowed = match strategy {
                Strategy::Quickest => true,
                Strategy::QuickestAvoiding(game) => game.is_known_to(true, &next)?,
                Strategy::QuickestIn(game) => {
                    game.distance(&next)?.is_some_and(|left| left < distance)
                }
            };
            if is_allowed {
                descent.play.push(choice);
                descent.distance = Some(distance);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The line to mate against the longest defence, unless the strategy reaches a dead end. Where
    /// only Syzygy files know the position, it goes on only by winning captures and pawn moves.
    fn walk_to_mate<G: Game>(
        &self,
        from: &G,
        mut strategy: Strategy<'_, G>,
    ) -> Result<Option<Play<G>>, Error> {
        let mut descent = Descent::at(from);
        loop {
            self.lookup.progress.check()?;
            let is_winners_turn = descent.play.end.mover() == self.winner;
            if is_winners_turn && !self.advance(&mut descent, &mut strategy)? {
                let left = self.distance(&descent.play.end, &mut strategy)?;
                return Ok(left.is_some_and(|left| !left.leads_on()).then_some(descent.play));
            }

            let mut longest = None;
            for reply in descent.play.end.moves() {
                let depth = self.distance(&descent.play.end.after(reply), &mut strategy)?;
                if longest.is_none_or(|(most, _)| depth > most) {
                    longest = Some((depth, reply));
                }
            }
            let Some((_, reply)) = longest else { return Ok(Some(descent.play)) };
            descent.play.push(reply);
        }
    }

    /// A beam search for the winner's quickest play against replies that hold the draw in `target`.
    fn steer<G: Game>(
        &self,
        from: &G,
        target: &mut SpGame<G>,
        mut strategy: Strategy<'_, G>,
    ) -> Result<Option<Play<G>>, Error> {
        let mut beam = vec![Descent::at(from)];
        while !beam.is_empty() {
            self.lookup.progress.check()?;
            if let Some(arrived) = arrival(&beam, target) {
                return Ok(Some(arrived));
            }

            // Try every reply of the defender's.
            let mut replies = Vec::new();
            for descent in &beam {
                for reply in descent.play.end.moves() {
                    let mut next = descent.clone();
                    next.play.push(reply);
                    replies.push(next);
                }
            }
            if let Some(arrived) = arrival(&replies, target) {
                return Ok(Some(arrived));
            }

            // The longest defences are the likeliest to lead back, so they go first.
            let mut ranked = Vec::with_capacity(replies.len());
            for descent in replies {
                ranked.push((self.lookup.known_distance(&descent.play.end, self.winner)?, descent));
            }
            ranked.sort_by_key(|(depth, _)| Reverse(*depth));

            // Answer those that hold.
            beam.clear();
            for (_, mut descent) in ranked {
                if beam.len() < BEAM_WIDTH
                    && target.is_known_to(false, &descent.play.end)?
                    && self.advance(&mut descent, &mut strategy)?
                    && beam.iter().all(|other| other.play.end != descent.play.end)
                {
                    beam.push(descent);
                }
            }
        }
        Ok(None)
    }
}

/// The first of these lines that has reached SP.
fn arrival<G: Game>(lines: &[Descent<G>], target: &SpGame<G>) -> Option<Play<G>> {
    lines.iter().find_map(|Descent { play, .. }| {
        let meeting = target.meeting(&play.end)?;
        Some(Play { meeting: Some(meeting), ..play.clone() })
    })
}
