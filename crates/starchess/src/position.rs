//! A legal position.

use std::hash::{Hash, Hasher};

use assay_core::side_name;
use shakmaty::{ByColor, ByRole, Color, Piece, Role};

use crate::attacks::attacks;
use crate::cell::{Cell, Cells, Symmetry};

/// The order in which men are listed.
pub(crate) const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// A man and where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Man {
    /// Its cell.
    pub cell: Cell,
    /// Its colour and kind.
    pub piece: Piece,
    /// Whether it is a pawn that came to a start cell by a capture, and so has no double step.
    pub limping: bool,
}

/// Why a text or a list of men is not a position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text does not open with `w` or `b`.
    #[error("a Starchess position begins with `w` or `b`, as in `w K8 Q28 k10`, not with `{0}`")]
    Turn(String),
    /// A word is not a letter followed by a number.
    #[error("`{0}` is not a man and its cell, such as `K4`, `p26` or `P18*`")]
    Word(String),
    /// A word names a cell that does not exist.
    #[error("unknown cell in `{0}`: cells run from 1 to 37")]
    UnknownCell(String),
    /// Two men share a cell.
    #[error("two men on cell {}: `{}` and `{}`", .0.cell, .0, .1)]
    SharedCell(Man, Man),
    /// A pawn is on either side's back cells.
    #[error("`{}`: no pawn can stand on cell {}", .0, .0.cell)]
    MisplacedPawn(Man),
    /// A star is on a man that cannot limp.
    #[error("`{0}` cannot limp: only White's pawns on 12, 18, 23 and Black's on 15, 20, 26 can")]
    CannotLimp(Man),
    /// A side has no king, or several.
    #[error("{} has {} kings, and must have one", side_name(*.0), .1)]
    Kings(Color, usize),
    /// The king of the side that is not to move could be taken.
    #[error("{} is in check, but is not to move", side_name(*.0))]
    OppositeCheck(Color),
    /// The men are not those of an unfinished set-up.
    #[error("no set-up leads here: pawns stay at home while the players place pieces in turn")]
    SetUp,
}

/// A Starchess position. The default is the start of the set-up phase, with only the pawns.
///
/// Equality ignores the move number.
#[derive(Debug, Clone)]
pub struct Starchess {
    pub(crate) by_color: ByColor<Cells>,
    pub(crate) by_role: ByRole<Cells>,
    pub(crate) limping: Cells,
    pub(crate) turn: Color,
    pub(crate) setting_up: bool,
    pub(crate) move_number: u32,
}

impl Starchess {
    fn empty(turn: Color) -> Self {
        Self {
            by_color: ByColor::default(),
            by_role: ByRole::default(),
            limping: Cells::EMPTY,
            turn,
            setting_up: false,
            move_number: 1,
        }
    }

    /// The position with these men, in any order, and `turn` to move.
    pub fn from_men(
        turn: Color,
        men: impl IntoIterator<Item = Man>,
    ) -> Result<Self, PositionError> {
        let position = Self::arranged(turn, men)?;
        for color in Color::ALL {
            let kings = position.cells_of(color.king()).len();
            if kings != 1 {
                return Err(PositionError::Kings(color, kings));
            }
        }
        if position.is_attacked(!turn) {
            return Err(PositionError::OppositeCheck(!turn));
        }
        Ok(position)
    }

    /// A position of the set-up phase.
    pub(crate) fn from_set_up(turn: Color, men: Vec<Man>) -> Result<Self, PositionError> {
        let mut position = Self::arranged(turn, men)?;
        let pieces = ByColor::new_with(|c| position.by_color[c] & !position.by_role.pawn);
        let orderly = Color::ALL.into_iter().all(|color| {
            position.cells_of(color.pawn()) == Cells::pawn_starts(color)
                && (pieces[color] & !Cells::back(color)).is_empty()
                && ROLES[..5].iter().all(|role| position.cells_of(role.of(color)).len() <= 1)
        });
        let in_turn = pieces.white.len() == pieces.black.len() + turn.fold_wb(0, 1);
        if !(orderly && in_turn && position.limping.is_empty() && pieces.black.len() < 5) {
            return Err(PositionError::SetUp);
        }
        position.setting_up = true;
        position.move_number += pieces.black.len() as u32;
        Ok(position)
    }

    fn arranged(turn: Color, men: impl IntoIterator<Item = Man>) -> Result<Self, PositionError> {
        let mut position = Self::empty(turn);
        for man in men {
            let is_pawn = man.piece.role == Role::Pawn;
            if let Some(other) = position.man_at(man.cell) {
                return Err(PositionError::SharedCell(other, man));
            }
            if is_pawn && Color::ALL.iter().any(|&c| Cells::back(c).contains(man.cell)) {
                return Err(PositionError::MisplacedPawn(man));
            }
            if man.limping && !(is_pawn && Cells::limping(man.piece.color).contains(man.cell)) {
                return Err(PositionError::CannotLimp(man));
            }
            position.put(man);
        }
        Ok(position)
    }

    pub(crate) fn put(&mut self, Man { cell, piece, limping }: Man) {
        self.by_color[piece.color] = self.by_color[piece.color].with(cell);
        self.by_role[piece.role] = self.by_role[piece.role].with(cell);
        if limping {
            self.limping = self.limping.with(cell);
        }
    }

    pub(crate) fn clear(&mut self, cell: Cell) {
        for cells in self.by_color.iter_mut().chain(self.by_role.iter_mut()) {
            *cells = cells.without(cell);
        }
        self.limping = self.limping.without(cell);
    }

    /// The men: White's first, each side's in the order KQRBNP, then by cell.
    pub fn list_men(&self) -> impl Iterator<Item = Man> + '_ {
        let pieces = Color::ALL.into_iter().flat_map(|color| ROLES.map(|role| role.of(color)));
        pieces.flat_map(move |piece| {
            self.cells_of(piece).map(move |cell| Man {
                cell,
                piece,
                limping: self.limping.contains(cell),
            })
        })
    }

    /// The man on `cell`.
    pub fn man_at(&self, cell: Cell) -> Option<Man> {
        let color = self.by_color.find(|cells| cells.contains(cell))?;
        let role = self.by_role.find(|cells| cells.contains(cell))?;
        Some(Man { cell, piece: role.of(color), limping: self.limping.contains(cell) })
    }

    /// The cells that hold `piece`.
    pub fn cells_of(&self, piece: Piece) -> Cells {
        self.by_color[piece.color] & self.by_role[piece.role]
    }

    /// The cells that hold a man.
    pub fn occupied(&self) -> Cells {
        self.by_color.white | self.by_color.black
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Whether pieces are still being placed.
    pub fn is_setting_up(&self) -> bool {
        self.setting_up
    }

    /// The men of `color` that attack `cell`, pinned or not.
    fn attackers(&self, cell: Cell, color: Color) -> Cells {
        ROLES.into_iter().fold(Cells::EMPTY, |found, role| {
            let men = self.cells_of(role.of(color));
            if men.is_empty() {
                return found;
            }
            found | (men & attacks(cell, role.of(!color), self.occupied()))
        })
    }

    pub(crate) fn is_attacked(&self, king: Color) -> bool {
        self.cells_of(king.king()).any(|cell| !self.attackers(cell, !king).is_empty())
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        if !self.by_role.pawn.is_empty() {
            &Symmetry::ALL[..2]
        } else if !(self.by_role.rook | self.by_role.bishop).is_empty() {
            &Symmetry::ALL[..4]
        } else {
            &Symmetry::ALL
        }
    }

    /// The distinct images of the position, itself first, under the symmetries that its men
    /// respect: 2 with a pawn, else 4 with a rook or bishop, else 12.
    pub fn symmetric_images(&self) -> Vec<Self> {
        let mut images = Vec::new();
        for &symmetry in self.symmetries() {
            let image = self.transformed(symmetry);
            if !images.contains(&image) {
                images.push(image);
            }
        }
        images
    }

    /// The same position with the colours exchanged and the board turned over.
    #[must_use]
    pub fn colors_swapped(&self) -> Self {
        let mut swapped = self.transformed(Symmetry::FLIP);
        swapped.by_color.swap();
        swapped.turn = !self.turn;
        swapped
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |cells: Cells| cells.map(|cell| symmetry.apply(cell)).collect();
        Self {
            by_color: self.by_color.map(image),
            by_role: self.by_role.map(image),
            limping: image(self.limping),
            ..*self
        }
    }

    fn identity(&self) -> (Cells, ByRole<Cells>, Cells, Color, bool) {
        (self.by_color.white, self.by_role, self.limping, self.turn, self.setting_up)
    }
}

impl Default for Starchess {
    fn default() -> Self {
        let mut start = Self { setting_up: true, ..Self::empty(Color::White) };
        for color in Color::ALL {
            for cell in Cells::pawn_starts(color) {
                start.put(Man { cell, piece: color.pawn(), limping: false });
            }
        }
        start
    }
}

impl PartialEq for Starchess {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Starchess {}

impl Hash for Starchess {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
