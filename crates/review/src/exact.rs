//! What the endgame tables say of a move.

use assay_core::Progress;
use assay_engine::Score;
use assay_notation::Notation;
use assay_tables::{Error, Tables, Value};
use shakmaty::variant::VariantPosition;
use shakmaty::{Chess, Move, MoveList, Position};

use crate::comparison::{Choice, Comparison, DrawClaim};
use crate::line::Line;

/// The plies of a win that are shown.
const WINNING_PLIES: usize = 9;
/// Most moves of a draw are as good as any other, so little of one is shown.
const DRAWING_PLIES: usize = 2;

pub(crate) struct Oracle<'a> {
    pub tables: &'a Tables,
    pub progress: &'a Progress,
}

impl Oracle<'_> {
    /// The position as the tables take it, if they reach it.
    pub fn covered<'p>(&self, position: &'p VariantPosition) -> Option<&'p Chess> {
        match position {
            VariantPosition::Chess(chess) if self.tables.covers(chess) => Some(chess),
            _ => None,
        }
    }

    /// The move beside the best of the `rivals`, if it changes the result.
    pub fn compare(
        &self,
        before: &Chess,
        played: Move,
        rivals: MoveList,
        draw_claim: Option<DrawClaim>,
    ) -> Result<Option<Comparison>, Error> {
        let value = if draw_claim.is_some() { Value::Draw } else { self.value_of(before, played)? };
        if value.result() >= self.tables.probe(before, self.progress)?.result() {
            return Ok(None);
        }

        // Where every winning move runs into the rule too, there was nothing to be done.
        let Some(best) = self.best_of(before, rivals)? else { return Ok(None) };
        if value.result() >= self.value_of(before, best)?.result() {
            return Ok(None);
        }

        let played = match draw_claim {
            Some(_) => Choice {
                line: Line::new(&before.clone().into(), [played]),
                score: Score::Centipawns(0),
            },
            None => self.choice(before, played)?,
        };
        Ok(Some(Comparison {
            played,
            best: self.choice(before, best)?,
            is_exact: true,
            draw_claim,
        }))
    }

    /// What a move is worth to its mover, if it leads into the tables' range.
    pub fn value_if_covered(
        &self,
        before: &VariantPosition,
        played: Move,
    ) -> Result<Option<Value>, Error> {
        match (before, self.covered(&before.with_move(played))) {
            (VariantPosition::Chess(before), Some(_)) => self.value_of(before, played).map(Some),
            _ => Ok(None),
        }
    }

    fn value_of(&self, before: &Chess, played: Move) -> Result<Value, Error> {
        let mut after = before.clone();
        after.play_unchecked(played);
        Ok(self.tables.probe(&after, self.progress)?.before_move())
    }

    /// Among equal moves, the one that takes the most is the easiest to understand.
    fn best_of(&self, position: &Chess, moves: MoveList) -> Result<Option<Move>, Error> {
        let mut ranked = Vec::new();
        for played in moves {
            let rank = (self.value_of(position, played)?, played.capture(), played.promotion());
            ranked.push((rank, played));
        }
        Ok(ranked.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, played)| played))
    }

    fn choice(&self, before: &Chess, first: Move) -> Result<Choice, Error> {
        let (score, plies) = match self.value_of(before, first)? {
            Value::Win(plies) => (Score::Mate(plies.div_ceil(2).into()), WINNING_PLIES),
            Value::Draw => (Score::Centipawns(0), DRAWING_PLIES),
            Value::Loss(plies) => (Score::Mate(-i32::from(plies / 2)), WINNING_PLIES + 1),
        };

        let mut position = before.clone();
        let mut moves = Vec::new();
        let mut next = Some(first);
        while let Some(played) = next.filter(|_| moves.len() < plies) {
            position.play_unchecked(played);
            moves.push(played);
            next = self.best_of(&position, position.legal_moves())?;
        }
        Ok(Choice { line: Line::new(&before.clone().into(), moves), score })
    }
}
