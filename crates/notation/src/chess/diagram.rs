//! A position as it was written, and why play cannot go on from it.

use assay_core::side_name;
use shakmaty::fen::Fen;
use shakmaty::variant::VariantPosition;
use shakmaty::{Bitboard, CastlingMode, Color, EnPassantMode, PositionErrorKinds, Setup};

use crate::{Ruleset, Warning};

/// Men on a chessboard, whether or not a game could reach or go on from there.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The men, the side to move, and such rights as the men's places allow.
    pub setup: Setup,
    /// The rules; never Starchess.
    pub rules: Ruleset,
    /// What had to be repaired or assumed in reading.
    pub warnings: Vec<Warning>,
}

impl Diagram {
    /// The diagram as a FEN of six fields.
    pub fn fen(&self) -> String {
        match self.playable() {
            Ok(position) => Fen::from_position(&position, EnPassantMode::Legal),
            Err(_) => {
                Fen::try_from_setup(self.setup.clone()).unwrap_or_else(|lossy| lossy.ignore())
            }
        }
        .to_string()
    }

    /// The position, if play can go on from it, else the reason why not.
    ///
    /// As in composed positions, surplus men and checks that no move could have given are allowed.
    #[allow(clippy::result_large_err, reason = "shakmaty's errors hold the position")]
    pub fn playable(&self) -> Result<VariantPosition, String> {
        let variant = self.rules.variant.rules().unwrap_or_default();
        let mode = CastlingMode::from_chess960(self.rules.chess960);
        VariantPosition::from_setup(variant, self.setup.clone(), mode)
            .or_else(|error| error.ignore_too_much_material())
            .or_else(|error| error.ignore_impossible_check())
            .or_else(|error| error.ignore_invalid_castling_rights())
            .map_err(|error| {
                let board = self.setup.board.board_fen();
                let turn = self.setup.turn.char();
                format!("impossible position `{board} {turn}`: {}", self.defects(error.kinds()))
            })
    }

    fn defects(&self, kinds: PositionErrorKinds) -> String {
        let Setup { board, turn, .. } = &self.setup;
        let mut defects = Vec::new();
        for color in Color::ALL {
            match board.by_piece(color.king()).count() {
                0 if kinds.contains(PositionErrorKinds::MISSING_KING) => {
                    defects.push(format!("{} has no king", side_name(color)));
                }
                kings @ 2.. if kinds.contains(PositionErrorKinds::TOO_MANY_KINGS) => {
                    defects.push(format!("{} has {kings} kings", side_name(color)));
                }
                _ => {}
            }
        }
        if kinds.contains(PositionErrorKinds::PAWNS_ON_BACKRANK)
            && let Some(square) = (board.pawns() & Bitboard::BACKRANKS).last()
        {
            defects.push(format!("a pawn stands on {square}"));
        }
        if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
            defects.push(format!(
                "{} is in check with {} to move",
                side_name(!*turn),
                side_name(*turn)
            ));
        }
        if defects.is_empty() {
            defects.push(format!("the rules of {} do not allow it", self.rules.title()));
        }
        defects.join(", and ")
    }
}
