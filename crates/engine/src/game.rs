//! A position together with the moves that led to it.

use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{EnPassantMode, Move, Position, PositionError};

use crate::board::Board;

/// The engine does not play these rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the engine plays chess, Chess960 and Atomic, not {}", .0.uci())]
pub struct UnsupportedVariant(pub(crate) Variant);

/// A move, or a pass, that is not possible in the position where it was tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {}", .0.map_or_else(|| "--".into(), |played| played.to_string()))]
pub struct IllegalMove(Option<Move>);

/// A position, and what the engine needs of its past: repetitions, and who has castled.
#[derive(Debug, Clone)]
pub struct GameState {
    position: VariantPosition,
    pub(crate) board: Board,
    /// The keys of the earlier positions that could still recur, oldest first.
    pub(crate) earlier: Vec<u64>,
}

impl GameState {
    /// A game that starts at `position`.
    pub fn new(position: impl Into<VariantPosition>) -> Result<Self, UnsupportedVariant> {
        let position = position.into();
        let board = match &position {
            VariantPosition::Chess(chess) => Board::new(chess, false),
            VariantPosition::Atomic(atomic) => Board::new(atomic, true),
            other => return Err(UnsupportedVariant(other.variant())),
        };
        Ok(Self { position, board, earlier: Vec::new() })
    }

    /// The current position.
    pub fn position(&self) -> &VariantPosition {
        &self.position
    }

    /// Plays a move.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        if self.board.is_kingless() || !self.position.is_legal(played) {
            return Err(IllegalMove(Some(played)));
        }
        self.earlier.push(self.board.key);
        self.position.play_unchecked(played);
        self.board = self.board.after(played.into());
        if self.board.halfmoves == 0 {
            self.earlier.clear();
        }
        Ok(())
    }

    /// Passes the turn, as annotators do to show a threat. Fails in check.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        let mut setup = self.position.to_setup(EnPassantMode::Legal);
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(0, 1));
        setup.swap_turn();
        let variant = self.position.variant();
        let mode = self.position.castles().mode();
        let passed = VariantPosition::from_setup(variant, setup, mode);
        let passed = passed.or_else(PositionError::ignore_too_much_material);
        self.position = passed
            .or_else(PositionError::ignore_impossible_check)
            .map_err(|_| IllegalMove(None))?;
        self.board = self.board.after_null_move();
        self.earlier.clear();
        Ok(())
    }

    /// Whether some position has recurred since the last capture or pawn move.
    pub(crate) fn has_repeated(&self) -> bool {
        let recurs = |(place, key)| self.earlier[..place].contains(key);
        self.occurrences() > 1 || self.earlier.iter().enumerate().any(recurs)
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.earlier.iter().filter(|&&key| key == self.board.key).count()
    }
}

impl Default for GameState {
    /// The start of a game of standard chess.
    fn default() -> Self {
        let position = VariantPosition::new(Variant::Chess);
        Self { board: Board::new(&position, false), position, earlier: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use crate::testing::{START, game};

    #[test]
    fn a_pass_counts_as_a_move() {
        let mut game = game(START, "Nf3");
        game.pass().unwrap();
        let position = game.position();
        assert_eq!((position.halfmoves(), position.fullmoves().get()), (2, 2));
        assert_eq!(game.board.halfmoves, 2);
    }
}
