//! What a score means. The scale is that of Lichess, whose marks players know.

use assay_engine::Score;
use shakmaty::variant::VariantPosition;

use crate::material;

/// The slope of the expected score's log-odds, per centipawn of Lichess's analysis.
const LOG_ODDS_PER_CENTIPAWN: f64 = 0.003_682_08;

/// Some of our leads in centipawns, and what Lichess's deeper search makes of them. It finds more in
/// a small lead on a full board, and sees that one in an ending is often a draw.
const OUR_LEADS: [f64; 6] = [0.0, 80.0, 220.0, 450.0, 1100.0, 3000.0];
const ON_A_FULL_BOARD: [f64; 6] = [0.0, 120.0, 330.0, 540.0, 730.0, 1500.0];
const IN_AN_ENDING: [f64; 6] = [0.0, 40.0, 160.0, 440.0, 730.0, 1500.0];
/// The material of both sides, in pawns, from which and up to which those hold.
const FULL_BOARD: f64 = 70.0;
const ENDING: f64 = 10.0;
/// A short search sees only part of what a move loses. With this factor it marks about as many
/// blunders as Lichess.
const UNSEEN_LOSS: f64 = 1.12;

/// The scale for the moves of one position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scale {
    /// From 0 in an ending to 1 on a full board.
    fullness: f64,
}

impl Scale {
    pub fn of(position: &VariantPosition) -> Self {
        let material = f64::from(material::total(position));
        Self { fullness: ((material - ENDING) / (FULL_BOARD - ENDING)).clamp(0.0, 1.0) }
    }

    /// The centipawns that Lichess would give for this score.
    pub fn lead(self, score: Score) -> f64 {
        let ours = f64::from(score.as_centipawns());
        let theirs = |knot: usize| {
            IN_AN_ENDING[knot] + self.fullness * (ON_A_FULL_BOARD[knot] - IN_AN_ENDING[knot])
        };

        // A straight line joins each two knots, and the last one goes on for ever.
        let above = OUR_LEADS.partition_point(|&knot| knot <= ours.abs()).min(OUR_LEADS.len() - 1);
        let below = above - 1;
        let share = (ours.abs() - OUR_LEADS[below]) / (OUR_LEADS[above] - OUR_LEADS[below]);
        (theirs(below) + share * (theirs(above) - theirs(below))).copysign(ours)
    }

    /// The share of a point that a human gives away with a move that scores `played`, not `best`.
    pub fn loss(self, best: Score, played: Score) -> f64 {
        let expected = |score| 1.0 / (1.0 + (-LOG_ODDS_PER_CENTIPAWN * self.lead(score)).exp());
        (UNSEEN_LOSS * (expected(best) - expected(played))).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_better_score_is_worth_more_with_any_material() {
        for fullness in [0.0, 0.3, 1.0] {
            let scale = Scale { fullness };
            let leads: Vec<_> = (-5000..5000).map(|cp| scale.lead(Score::Centipawns(cp))).collect();
            assert!(leads.windows(2).all(|pair| (0.1..2.0).contains(&(pair[1] - pair[0]))));
            assert!(scale.loss(Score::Mate(9), Score::Mate(-9)) > 0.999);
        }
    }
}
