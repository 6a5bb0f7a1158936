//! Men on a board, whether or not a game could bring them there.

use std::fmt;

use assay_core::role_name;
use assay_starchess::{self as star, PositionError, Starchess};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{
    Bitboard, Board, Chess, Color, EnPassantMode, Piece, Position, Role, Setup, Square,
};
use ts_rs::TS;

use crate::{Cell, Geometry};

/// Men on a board, with the side to move and the rules of capture. It need not be legal.
///
/// Make one with `From`, out of a position or a bare [`Board`], or with [`Placement::new`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placement {
    pub(crate) geometry: Geometry,
    pub(crate) board: Board,
    pub(crate) turn: Color,
    pub(crate) en_passant: Option<Square>,
    pub(crate) variant: Variant,
    limping: Bitboard,
}

/// A piece or pawn and where it stands. It prints as `Nf3` or `Pe4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Man {
    /// Its colour and role.
    pub piece: Piece,
    /// Where it stands.
    pub square: Cell,
}

impl Placement {
    /// A diagram of chess or one of its variants.
    pub fn new(setup: &Setup, variant: Variant) -> Self {
        Self { turn: setup.turn, en_passant: setup.ep_square, variant, ..Self::from(&setup.board) }
    }

    /// A Starchess diagram from position text. Unlike a position, it may have any number of kings,
    /// and either of them in check.
    #[doc(hidden)]
    pub fn from_starchess_text(text: &str) -> Result<Self, PositionError> {
        match text.parse::<Starchess>() {
            Err(PositionError::Kings(..) | PositionError::OppositeCheck(_)) => {
                // These faults are found last, so the rest of the text is in order.
                let words = text.split(|c: char| c.is_whitespace() || c == ',');
                let men: Vec<star::Man> = words.filter_map(|word| word.parse().ok()).collect();
                let is_black = text.trim_start().starts_with(['b', 'B']);
                Ok(Self::of_star(Color::from_black(is_black), &men))
            }
            other => Ok(Self::from(&other?)),
        }
    }

    fn of_star(turn: Color, men: &[star::Man]) -> Self {
        let slot = |man: &star::Man| Cell::from(man.cell).slot;
        let board: Board = men.iter().map(|man| (slot(man), man.piece)).collect();
        let limping = men.iter().filter(|man| man.limping).map(slot).collect();
        Self { geometry: Geometry::Star, turn, limping, ..Self::from(&board) }
    }

    fn of_position(position: &impl Position, variant: Variant) -> Self {
        let en_passant = position.ep_square(EnPassantMode::Always);
        Self { turn: position.turn(), en_passant, variant, ..Self::from(position.board()) }
    }

    /// The shape of the board.
    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on a cell.
    pub fn piece_at(&self, cell: impl Into<Cell>) -> Option<Piece> {
        self.board.piece_at(cell.into().slot)
    }

    /// Whether the cell holds a Starchess pawn that has lost its double step.
    pub fn is_limping(&self, cell: Cell) -> bool {
        self.limping.contains(cell.slot)
    }

    /// Every man, in the order of the cells.
    pub fn men(&self) -> impl Iterator<Item = Man> {
        self.board.iter().map(|(slot, piece)| Man { piece, square: self.geometry.at(slot) })
    }

    /// The kings of `color` that must not be left in check: none in Antichess.
    pub(crate) fn royals(&self, color: Color) -> Bitboard {
        match self.variant {
            Variant::Antichess => Bitboard::EMPTY,
            _ => self.board.by_piece(color.king()),
        }
    }

    /// The men of `color` that could capture on `target`, pins aside.
    pub(crate) fn attackers(&self, target: Square, color: Color) -> Bitboard {
        let occupied = self.board.occupied();
        Role::ALL.into_iter().fold(Bitboard::EMPTY, |found, role| {
            let men = self.board.by_piece(role.of(color));
            if men.is_empty() || !exerts_force(role, self.variant) {
                return found;
            }
            found | men & self.geometry.attacks(target, role.of(!color), occupied)
        })
    }

    /// Whether a king on `slot` is safe because it touches the enemy's, as in Atomic.
    pub(crate) fn is_sheltered(&self, slot: Square, color: Color) -> bool {
        self.variant == Variant::Atomic
            && self.geometry.neighbourhood(slot).intersects(self.royals(!color))
    }

    /// The men that give check to `color`.
    pub(crate) fn checkers(&self, color: Color) -> Bitboard {
        self.royals(color)
            .into_iter()
            .filter(|&king| !self.is_sheltered(king, color))
            .fold(Bitboard::EMPTY, |found, king| found | self.attackers(king, !color))
    }
}

/// An Atomic king cannot capture, so it holds no square.
#[inline(always)]
pub(crate) fn exerts_force(role: Role, variant: Variant) -> bool {
    role != Role::King || variant != Variant::Atomic
}

/// Standard chess with White to move.
impl From<&Board> for Placement {
    fn from(board: &Board) -> Self {
        Self {
            geometry: Geometry::Chess,
            board: board.clone(),
            turn: Color::White,
            en_passant: None,
            variant: Variant::Chess,
            limping: Bitboard::EMPTY,
        }
    }
}

impl From<&Chess> for Placement {
    fn from(position: &Chess) -> Self {
        Self::of_position(position, Variant::Chess)
    }
}

impl From<&VariantPosition> for Placement {
    fn from(position: &VariantPosition) -> Self {
        Self::of_position(position, position.variant())
    }
}

impl From<&Starchess> for Placement {
    fn from(position: &Starchess) -> Self {
        Self::of_star(position.turn(), &position.list_men().collect::<Vec<_>>())
    }
}

impl From<&Placement> for Placement {
    fn from(placement: &Placement) -> Self {
        placement.clone()
    }
}

impl Man {
    /// The man in words, without its colour: `knight on f3`.
    #[doc(hidden)]
    pub fn in_words(self) -> String {
        format!("{} on {}", role_name(self.piece.role), self.square)
    }
}

#[inline(always)]
pub(crate) fn role_index(role: Role) -> usize {
    role as usize - 1
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece.role.upper_char(), self.square)
    }
}

impl Serialize for Man {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Man", 3)?;
        fields.serialize_field("square", &self.square)?;
        fields.serialize_field("color", self.piece.color.fold_wb("white", "black"))?;
        fields.serialize_field("role", role_name(self.piece.role))?;
        fields.end()
    }
}

impl TS for Man {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        Self::inline(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        Self::inline_flattened(config)
    }

    fn inline_flattened(_: &ts_rs::Config) -> String {
        let roles = Role::ALL.map(|role| format!("{:?}", role_name(role))).join(" | ");
        format!(r#"{{ square: string, color: "white" | "black", role: {roles}, }}"#)
    }
}
