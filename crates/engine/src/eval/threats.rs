//! Men that are attacked, or soon can be.

use shakmaty::attacks::{bishop_attacks, knight_attacks, rook_attacks};
use shakmaty::{Color, Rank, Role};

use super::layout::*;
use super::pawns::neighbours;
use super::{Evaluation, Trace};
use crate::board::{ahead, worth};

impl<T: Trace> Evaluation<'_, T> {
    /// The threats that `us` makes.
    #[inline(always)]
    pub(super) fn threats(&mut self, us: Color) {
        let board = self.board;
        let ours = &self.attacks[us as usize];
        let theirs = &self.attacks[!us as usize];
        let targets = board.side(!us) & !board.all(Role::King);
        let pieces = board.pieces(!us);
        let firmly_held = theirs.by(Role::Pawn) | theirs.twice & !ours.twice;
        let weak = targets & ours.any & !firmly_held;
        let hanging = weak & !theirs.any;

        let empty = !board.occupied();
        let mut pushes = ahead(us, board.men(us, Role::Pawn)) & empty;
        pushes |= ahead(us, pushes & us.relative_rank(Rank::Third)) & empty;
        pushes &= !theirs.by(Role::Pawn) & (ours.any | !theirs.any);

        let by_victim = [
            (PAWN_THREAT, ours.by(Role::Pawn) & targets),
            (KNIGHT_THREAT, ours.by(Role::Knight) & (weak | pieces)),
            (BISHOP_THREAT, ours.by(Role::Bishop) & (weak | pieces)),
            (ROOK_THREAT, ours.by(Role::Rook) & (weak | board.men(!us, Role::Queen))),
            (QUEEN_THREAT, ours.by(Role::Queen) & weak),
        ];
        let by_minors = ours.by(Role::Knight) | ours.by(Role::Bishop);
        let in_peril = (hanging | ours.by(Role::Pawn)) & pieces
            | by_minors & board.men(!us, Role::Rook)
            | (by_minors | ours.by(Role::Rook)) & board.men(!us, Role::Queen);
        let counted = [
            (KING_THREAT, ours.by(Role::King) & weak),
            (HANGING, hanging & !pieces),
            (HANGING + 1, hanging & pieces),
            (WEAK_MAN, weak & ours.twice & !theirs.twice),
            (PUSH_THREAT, neighbours(ahead(us, pushes)) & pieces),
            (PAWN_MOBILITY, pushes),
            (PIN, self.pinned[!us as usize] & pieces),
        ];
        if let Some(queen) = board.men(!us, Role::Queen).single_square() {
            let safe = !board.side(us) & !firmly_held;
            let jumps = knight_attacks(queen) & ours.by(Role::Knight);
            let slides = bishop_attacks(queen, !empty) & ours.by(Role::Bishop)
                | rook_attacks(queen, !empty) & ours.by(Role::Rook);
            let backed = ours.twice;
            let pawns = board.all(Role::Pawn);
            let in_line = bishop_attacks(queen, pawns) & board.men(us, Role::Bishop)
                | rook_attacks(queen, pawns) & board.men(us, Role::Rook);
            self.add_each(us, QUEEN_IN_LINE, in_line);
            self.add_each(us, QUEEN_HUNT, jumps & safe);
            self.add_each(us, QUEEN_HUNT + 1, slides & safe & backed);
        }
        self.add_if(us, DOUBLE_THREAT, in_peril.more_than_one());
        for (index, victims) in by_victim {
            for victim in victims {
                let role = board.role_at(victim).unwrap_or(Role::Pawn);
                self.add(us, index + role as usize - 1, 1);
            }
        }
        for (index, squares) in counted {
            self.add_each(us, index, squares);
        }
        if board.atomic {
            self.blast_threat(us);
        }
    }

    /// The best explosion that `us` could set off, kings aside.
    fn blast_threat(&mut self, us: Color) {
        let board = self.board;
        let ours = &self.attacks[us as usize];
        let gains = (ours.any & board.side(!us)).into_iter().filter_map(|target| {
            let blast = board.blast(target);
            let cheapest = Role::ALL.into_iter().find(|&role| ours.by(role).contains(target))?;
            let possible = blast.is_disjoint(board.all(Role::King));
            possible.then(|| board.balance(us, blast) - worth(cheapest))
        });
        let pawns = gains.max().unwrap_or(0).max(0) / worth(Role::Pawn);
        self.add(us, BLAST_THREAT + usize::from(board.turn != us), pawns);
    }
}
