//! Chess(SP): the game in which a chosen set of positions counts as drawn, or as won.

#[cfg(test)]
mod tests;

use assay_core::Progress;
use rustc_hash::FxHashMap;
use shakmaty::Color;

use crate::api::bitbases::{Bitbases, Effort};
use crate::api::tables::Tables;
use crate::bounds::proofs::Verdict;
use crate::bounds::sp_game::SpGame;
use crate::model::depth::Detail;
use crate::model::error::Error;
use crate::model::game::{Game, placement_of};
use crate::model::value::Value;
use crate::sp::distance::Distance;
use crate::sp::overlay::{Declared, SpRules, Thresholds};

/// A set SP of positions whose result is declared, and the values of the game that results.
///
/// The members are all drawn, or all won for one colour. A set that mixes these answers every
/// question with [`Error::NotCovered`].
///
/// Work done for one question serves the next, also after the set has grown.
pub struct ChessSp<G> {
    bitbases: Bitbases,
    progress: Progress,
    thresholds: Thresholds,
    members: Vec<G>,
    /// Who has won in the members, if anyone has.
    winner: Option<Color>,
    is_mixed: bool,
    /// Each colour's wins, in each detail that has been asked for. For any colour but `winner`, the
    /// members are as good as drawn.
    games: FxHashMap<(Color, Detail), SpGame>,
}

impl<G: Game> ChessSp<G> {
    /// The empty set, which is the ordinary game.
    pub fn new(tables: &Tables, progress: &Progress) -> Self {
        Self::on(Bitbases::with_depths(tables), progress)
    }

    fn on(bitbases: Bitbases, progress: &Progress) -> Self {
        Self {
            bitbases,
            progress: progress.clone(),
            thresholds: Thresholds::default(),
            members: Vec::new(),
            winner: None,
            is_mixed: false,
            games: FxHashMap::default(),
        }
    }

    /// For tests, before the first question: the most positions of a slice to examine one by one,
    /// and the most differences to list after a fresh solve. The answers do not depend on them.
    #[doc(hidden)]
    pub fn set_thresholds(&mut self, positions: Option<u64>, patches: Option<usize>) {
        self.thresholds = Thresholds { positions, patches };
    }

    /// Declares exactly this position drawn. One that is out of range has no effect, since no
    /// position within range can reach it.
    pub fn draw(&mut self, position: &G) {
        self.declare(position, None);
    }

    /// Declares the position and its [symmetric images](Game::images) drawn.
    pub fn draw_with_images(&mut self, position: &G) {
        position.images().iter().for_each(|image| self.draw(image));
    }

    /// Declares exactly this position won for `winner`, whoever is to move in it. One that is out
    /// of range has no effect.
    ///
    /// [`wins`](Self::wins) then answers for that game. A win of `winner`'s need no longer end in
    /// mate, so his [`mate_depth`](Self::mate_depth), and with it any [`value`](Self::value), is
    /// refused.
    pub fn declare_won(&mut self, position: &G, winner: Color) {
        self.declare(position, Some(winner));
    }

    /// Declares the position and its [symmetric images](Game::images) won for `winner`.
    pub fn declare_won_with_images(&mut self, position: &G, winner: Color) {
        position.images().iter().for_each(|image| self.declare_won(image, winner));
    }

    fn declare(&mut self, position: &G, winner: Option<Color>) {
        if self.bitbases.require(position).is_err() {
            return;
        }
        if !self.members.is_empty() && self.winner != winner {
            self.is_mixed = true;
            return;
        }
        self.winner = winner;
        self.members.push(position.clone());

        // What was worked out for the empty set no longer serves the colour that has now won.
        self.games
            .retain(|&(attacker, _), game| game.rules.declared == declared_for(attacker, winner));
        for (&(attacker, _), game) in &mut self.games {
            game.declare(placement_of(position, attacker));
        }
    }

    /// Whether `winner` can force mate, or a position that is declared won for him. This is much
    /// cheaper than asking how soon.
    pub fn wins(&mut self, position: &G, winner: Color) -> Result<bool, Error> {
        let effort = self.usual_effort(winner);
        Ok(self
            .ask(position, winner, Detail::Results, effort)?
            .and_then(Verdict::distance)
            .is_some())
    }

    /// The same, if it is [known](Bitbases::recall).
    #[doc(hidden)]
    pub fn recall_wins(&mut self, position: &G, winner: Color) -> Result<Option<bool>, Error> {
        let verdict = self.ask(position, winner, Detail::Results, Effort::Recall)?;
        Ok(verdict.map(|verdict| verdict != Verdict::Held))
    }

    /// His [distance](Self::distance), if he is [known](Bitbases::recall) to have one.
    #[doc(hidden)]
    pub fn recall_distance(
        &mut self,
        position: &G,
        winner: Color,
    ) -> Result<Option<Distance>, Error> {
        let detail = self.bitbases.detail(position.men());
        Ok(self.ask(position, winner, detail, Effort::Recall)?.and_then(Verdict::distance))
    }

    /// Questions are about positions whose result SP could change, and mostly it does not.
    fn usual_effort(&self, winner: Color) -> Effort {
        Effort::Settle { is_likely_won: self.winner != Some(winner) }
    }

    /// The plies in which `winner` forces mate, if he still does.
    pub fn mate_depth(&mut self, position: &G, winner: Color) -> Result<Option<u16>, Error> {
        self.require_mates(winner)?;
        Ok(self.distance(position, winner)?.and_then(Distance::dtm))
    }

    /// How far off `winner`'s win is, if he has one.
    ///
    /// Members that are won for him are at the end, like mates. Next come his wins of the ordinary
    /// game, at their ordinary distances, and furthest off those that he owes to the members.
    #[doc(hidden)]
    pub fn distance(&mut self, position: &G, winner: Color) -> Result<Option<Distance>, Error> {
        let detail = self.bitbases.detail(position.men());
        let effort = self.usual_effort(winner);
        Ok(self.ask(position, winner, detail, effort)?.and_then(Verdict::distance))
    }

    /// The position's value for the side to move.
    pub fn value(&mut self, position: &G) -> Result<Value, Error> {
        Color::ALL.into_iter().try_for_each(|winner| self.require_mates(winner))?;
        Value::from_mates(position.mover(), |winner| self.mate_depth(position, winner))
    }

    /// Refuses to count moves to mate for a colour whose wins may end otherwise.
    fn require_mates(&self, winner: Color) -> Result<(), Error> {
        if self.winner == Some(winner) {
            let reason = "a game with positions that are declared won has no depths to mate";
            return Err(Error::NotCovered(reason.into()));
        }
        Ok(())
    }

    fn ask(
        &mut self,
        position: &G,
        winner: Color,
        detail: Detail,
        effort: Effort,
    ) -> Result<Option<Verdict>, Error> {
        self.bitbases.require(position)?;
        if self.is_mixed {
            let reason = "the positions of SP must be all drawn, or all won for one colour";
            return Err(Error::NotCovered(reason.into()));
        }

        // Gains have no depths, so one game serves for both details.
        let declared = declared_for(winner, self.winner);
        let detail = if declared == Declared::Won { Detail::Results } else { detail };
        let game = self.games.entry((winner, detail)).or_insert_with(|| {
            let thresholds = self.thresholds;
            let mut game =
                SpGame::new(SpRules { geometry: G::geometry(), declared, detail, thresholds });
            self.members.iter().for_each(|member| game.declare(placement_of(member, winner)));
            game
        });
        self.bitbases.ask(position, winner, Some(game), effort, &self.progress)
    }
}

/// What the members count as for `attacker`, if `winner` has won in them.
fn declared_for(attacker: Color, winner: Option<Color>) -> Declared {
    if winner == Some(attacker) { Declared::Won } else { Declared::Drawn }
}

impl Bitbases {
    /// Chess(SP) on these tables, with nothing declared yet.
    pub fn sp<G: Game>(&self, progress: &Progress) -> ChessSp<G> {
        ChessSp::on(self.clone(), progress)
    }
}
