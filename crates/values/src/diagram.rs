//! A position reduced to what terms look at, small enough to keep one for every ply.

use shakmaty::variant::Variant;
use shakmaty::{Bitboard, Board, ByColor, ByRole, CastlingSide, Color, Position, Role, Square};

/// All ones for each of a diagram's three `kinds` that holds a man of this role.
#[inline(always)]
pub(crate) fn kinds_of(role: Role) -> &'static [u64; 3] {
    const IN: u64 = !0;
    const BY_ROLE: [[u64; 3]; 6] = [
        [0, 0, 0],   // pawn
        [0, 0, IN],  // knight
        [0, IN, 0],  // bishop
        [IN, 0, 0],  // rook
        [IN, IN, 0], // queen
        [IN, 0, IN], // king
    ];
    &BY_ROLE[role as usize - 1]
}

/// The men take five words, so that a replay can keep them in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Diagram {
    /// Rooks, queens and kings; bishops and queens; knights and kings. Pawns are in none.
    pub kinds: [u64; 3],
    /// The men of the side to move.
    pub mover: Bitboard,
    /// The men of the other side.
    pub waiter: Bitboard,
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
    pub castled: ByColor<bool>,
    pub turn: Color,
    /// White's pocket less Black's, from pawn to queen.
    pub pockets: [i8; 5],
}

impl Diagram {
    pub fn of(position: &impl Position, castled: ByColor<bool>) -> Self {
        let pockets = position.pockets().map_or([0; 5], |held| {
            let lead = |role| held.white[role].wrapping_sub(held.black[role]) as i8;
            std::array::from_fn(|i| lead(Role::ALL[i]))
        });
        let castling_rooks = position.castles().castling_rights();
        Self {
            castling_rooks,
            castled,
            pockets,
            ..Self::of_board(position.board(), position.turn())
        }
    }

    /// A position with no past: no castling, and nothing in hand.
    pub fn of_board(board: &Board, turn: Color) -> Self {
        let kinds = [
            board.rooks_and_queens() | board.kings(),
            board.bishops_and_queens(),
            board.knights() | board.kings(),
        ];
        Self {
            kinds: kinds.map(u64::from),
            mover: board.by_color(turn),
            waiter: board.by_color(!turn),
            castling_rooks: Bitboard::EMPTY,
            castled: ByColor::default(),
            turn,
            pockets: [0; 5],
        }
    }

    /// Those of `men` that have this role.
    #[inline(always)]
    pub fn among(&self, men: Bitboard, role: Role) -> Bitboard {
        let [a, b, c] = self.kinds;
        let [in_a, in_b, in_c] = kinds_of(role);
        men.without((a ^ in_a) | (b ^ in_b) | (c ^ in_c))
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.among(self.occupied(), role)
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        if color == self.turn { self.mover } else { self.waiter }
    }

    #[inline(always)]
    pub fn men(&self, color: Color, role: Role) -> Bitboard {
        self.among(self.side(color), role)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.mover | self.waiter
    }

    pub fn board(&self) -> Board {
        let roles = ByRole::new_with(|role| self.role(role));
        Board::try_from_bitboards(roles, ByColor::new_with(|color| self.side(color)))
            .expect("no square holds two men")
    }

    /// The rook with which `color` may still castle on `wing`.
    pub fn castling_rook(&self, color: Color, wing: CastlingSide) -> Option<Square> {
        let king = self.men(color, Role::King).first()?;
        let mut rooks = (self.castling_rooks & color.backrank()).into_iter();
        rooks.find(|&rook| (rook > king) == wing.is_king_side())
    }

    pub fn in_check(&self, rules: Variant) -> bool {
        let Some(king) = self.men(self.turn, Role::King).first() else { return false };
        let attackers = self.board().attacks_to(king, !self.turn, self.occupied());
        match rules {
            Variant::Antichess => false,
            // Kings that touch are safe: a capture of one would blow up both.
            Variant::Atomic => attackers.any() && attackers.is_disjoint(self.role(Role::King)),
            _ => attackers.any(),
        }
    }

    /// Whether no man has been captured, promoted or dropped between the two.
    pub fn same_material(&self, other: &Self) -> bool {
        let same_role = |role| self.role(role).count() == other.role(role).count();
        let same_side = |color| self.side(color).count() == other.side(color).count();
        Role::ALL.into_iter().all(same_role) && Color::ALL.into_iter().all(same_side)
    }
}
