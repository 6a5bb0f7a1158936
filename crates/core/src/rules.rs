//! What audits, tables and game trees need to know about a game.

use std::fmt::Debug;
use std::hash::Hash;

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::variant::VariantPosition;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, PositionError, Role};

/// Keeps users from implementing the public traits, so that those can gain methods.
pub trait Sealed {}

impl Sealed for Chess {}

impl Sealed for VariantPosition {}

/// A legal position in a game of kings and checkmate, such as chess or Starchess.
///
/// Two positions are equal when men, side to move, castling rights and legal en passant captures
/// agree. Move counters do not matter.
///
/// It cannot be implemented outside Assay.
pub trait Rules: Sealed + Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// A move, meaningful only in the position that it came from.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// The side to move.
    fn mover(&self) -> Color;
    /// The number that the next move carries in a game score, from 1.
    fn move_number(&self) -> u32;
    /// The number of men on the board, kings and pawns included.
    fn men(&self) -> usize;
    /// Whether the side to move is in check.
    fn in_check(&self) -> bool;
    /// Every legal move.
    fn moves(&self) -> Vec<Self::Move>;
    /// The position after a legal move.
    fn after(&self, played: Self::Move) -> Self;
    /// The same men with the other side to move, unless the mover is in check.
    fn twin(&self) -> Option<Self>;
    /// What the move promotes to.
    fn promotion(played: Self::Move) -> Option<Role>;
    /// The move as people write it, with its check mark: SAN in chess.
    fn san(&self, played: Self::Move) -> String;
    /// The move as programs write it: UCI in chess.
    fn uci(&self, played: Self::Move) -> String;
    /// The position as text: a FEN in chess.
    fn text(&self) -> String;
}

impl Rules for Chess {
    type Move = shakmaty::Move;

    fn mover(&self) -> Color {
        self.turn()
    }

    fn move_number(&self) -> u32 {
        self.fullmoves().get()
    }

    fn men(&self) -> usize {
        self.board().occupied().count()
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn moves(&self) -> Vec<Self::Move> {
        self.legal_moves().to_vec()
    }

    fn after(&self, played: Self::Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(played);
        next
    }

    fn twin(&self) -> Option<Self> {
        self.clone()
            .swap_turn()
            .or_else(PositionError::ignore_impossible_check)
            .or_else(PositionError::ignore_too_much_material)
            .ok()
    }

    fn promotion(played: Self::Move) -> Option<Role> {
        played.promotion()
    }

    fn san(&self, played: Self::Move) -> String {
        SanPlus::from_move(self.clone(), played).to_string()
    }

    fn uci(&self, played: Self::Move) -> String {
        let mode: CastlingMode = self.castles().mode();
        played.to_uci(mode).to_string()
    }

    fn text(&self) -> String {
        Fen::from_position(self, EnPassantMode::Legal).to_string()
    }
}
