//! What a score means for the result of a game.

use serde::{Deserialize, Serialize};

use super::FULL_PHASE;
use super::evaluator::phase;
use crate::Score;
use crate::board::Board;

/// One side's chances, in thousandths that add up to 1,000.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WinDrawLoss {
    /// The chance that it wins.
    pub win: u16,
    /// The chance of a draw.
    pub draw: u16,
    /// The chance that it loses.
    pub loss: u16,
}

/// The chance of a win as a logistic curve in the score. Each pair of numbers is in centipawns, for
/// the middlegame and the endgame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinChances {
    /// The score at which half of the games are won.
    pub midpoint: [i32; 2],
    /// The rise in score that multiplies the odds of a win by e.
    pub spread: [i32; 2],
}

impl WinChances {
    /// No number of the curve may be greater.
    pub const MOST: i32 = 5000;

    /// Whether all its numbers are from 1 to [`MOST`](Self::MOST).
    pub fn is_valid(&self) -> bool {
        self.midpoint.iter().chain(&self.spread).all(|number| (1..=Self::MOST).contains(number))
    }

    /// The chances of a win and of a loss. The `phase` is from 1 with all pieces to 0 with none.
    pub fn win_and_loss(&self, centipawns: f32, phase: f32) -> [f32; 2] {
        let blend = |[middle, end]: [i32; 2]| middle as f32 * phase + end as f32 * (1.0 - phase);
        let (midpoint, spread) = (blend(self.midpoint), blend(self.spread));
        [centipawns, -centipawns].map(|score| 1.0 / (1.0 + ((midpoint - score) / spread).exp()))
    }

    pub(crate) fn of_score(&self, score: Score, board: &Board) -> WinDrawLoss {
        let phase = phase(board) as f32 / FULL_PHASE as f32;
        let [win, loss] = match score {
            Score::Centipawns(centipawns) => self.win_and_loss(centipawns as f32, phase),
            Score::Mate(moves) => [moves > 0, moves <= 0].map(f32::from),
        };
        let [win, loss] = [win, loss].map(|chance| (1000.0 * chance).round() as u16);
        let loss = loss.min(1000 - win);
        WinDrawLoss { win, draw: 1000 - win - loss, loss }
    }
}
