//! A move set against the best other one.

use assay_engine::Score;
use shakmaty::Color;

use crate::Severity;
use crate::line::Line;
use crate::scale::Scale;

/// A move and the best play after it.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    /// It begins with the move.
    pub line: Line,
    /// For the mover, counted from before the move. By the tables, zero is a draw.
    pub score: Score,
}

#[derive(Debug, Clone)]
pub(crate) struct Comparison {
    pub played: Choice,
    pub best: Choice,
    /// Whether both scores come from the tables.
    pub is_exact: bool,
    /// The rule by which the game was drawn after the move, if it was.
    pub draw_claim: Option<DrawClaim>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawClaim {
    Repetition,
    FiftyMoves,
}

impl Comparison {
    pub fn mover(&self) -> Color {
        self.played.line.mover()
    }

    /// The expected score that the move gives away, from 0 to 1.
    pub fn loss(&self) -> f64 {
        let [best, played] = [self.best.score, self.played.score];
        if self.is_exact {
            let result = |score: Score| f64::from(score.as_centipawns().signum());
            (result(best) - result(played)) / 2.0
        } else {
            self.scale().loss(best, played)
        }
    }

    /// None if the move is no mistake.
    pub fn severity(&self) -> Option<Severity> {
        Severity::of(self.best.score, self.played.score, self.scale())
    }

    fn scale(&self) -> Scale {
        Scale::of(self.played.line.start())
    }
}

/// The score of a move that leads to a position with this score, for its mover.
pub(crate) fn before_move(after: Score) -> Score {
    match after {
        // The mating side's count includes the move itself.
        Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
        other => -other,
    }
}
