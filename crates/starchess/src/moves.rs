//! Legal moves and their effect.

use assay_core::{Rules, Sealed};
use shakmaty::{Color, Role};

use crate::attacks::{ahead, attacks};
use crate::cell::{Cell, Cells};
use crate::position::{Man, ROLES, Starchess};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// A move, or the placing of a piece in the set-up phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The kind of man that moves.
    pub role: Role,
    /// Where it stood; `None` for a piece being placed.
    pub from: Option<Cell>,
    /// Where it goes.
    pub to: Cell,
    /// The kind of man that it takes.
    pub capture: Option<Role>,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Starchess {
    /// The number of legal move sequences of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.moves().len() as u64,
            _ => self.moves().into_iter().map(|m| self.after(m).perft(depth - 1)).sum(),
        }
    }

    fn placements(&self) -> Vec<Move> {
        let free = Cells::back(self.turn) & !self.occupied();
        let in_hand = ROLES.into_iter().filter(|role| self.cells_of(role.of(self.turn)).is_empty());
        in_hand
            .flat_map(|role| {
                free.map(move |to| Move { role, from: None, to, capture: None, promotion: None })
            })
            .collect()
    }

    fn targets(&self, from: Cell, role: Role) -> Cells {
        let reach = attacks(from, role.of(self.turn), self.occupied());
        if role != Role::Pawn {
            return reach & !self.by_color[self.turn];
        }
        let step = |cell| ahead(cell, self.turn).filter(|&to| !self.occupied().contains(to));
        let unmoved = (Cells::pawn_starts(self.turn) & !self.limping).contains(from);
        let single = step(from);
        let double = single.filter(|_| unmoved).and_then(step);
        single.into_iter().chain(double).fold(reach & self.by_color[!self.turn], Cells::with)
    }
}

impl Sealed for Starchess {}

impl Rules for Starchess {
    type Move = Move;

    fn mover(&self) -> Color {
        self.turn
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    fn men(&self) -> usize {
        self.occupied().len()
    }

    fn in_check(&self) -> bool {
        self.is_attacked(self.turn)
    }

    fn moves(&self) -> Vec<Move> {
        if self.setting_up {
            return self.placements();
        }
        let mut moves = Vec::with_capacity(32);
        for role in ROLES {
            for from in self.cells_of(role.of(self.turn)) {
                for to in self.targets(from, role) {
                    let capture = self.man_at(to).map(|man| man.piece.role);
                    let plain = Move { role, from: Some(from), to, capture, promotion: None };
                    if self.after(plain).is_attacked(self.turn) {
                        continue;
                    }
                    if role == Role::Pawn && Cells::back(!self.turn).contains(to) {
                        moves.extend(PROMOTIONS.map(|p| Move { promotion: Some(p), ..plain }));
                    } else {
                        moves.push(plain);
                    }
                }
            }
        }
        moves
    }

    fn after(&self, played: Move) -> Self {
        let mut next = self.clone();
        if let Some(from) = played.from {
            next.clear(from);
        }
        next.clear(played.to);
        next.put(Man {
            cell: played.to,
            piece: played.promotion.unwrap_or(played.role).of(self.turn),
            limping: played.role == Role::Pawn && Cells::limping(self.turn).contains(played.to),
        });
        next.setting_up &= !(Cells::back(Color::Black) & !next.occupied()).is_empty();
        next.move_number = self.move_number.saturating_add(self.turn.fold_wb(0, 1));
        next.turn = !self.turn;
        next
    }

    fn twin(&self) -> Option<Self> {
        (!self.setting_up && !self.in_check()).then_some(Self { turn: !self.turn, ..*self })
    }

    fn promotion(played: Move) -> Option<Role> {
        played.promotion
    }

    fn san(&self, played: Move) -> String {
        let next = self.after(played);
        match next.in_check() {
            true if next.moves().is_empty() => format!("{played}#"),
            true => format!("{played}+"),
            false => played.to_string(),
        }
    }

    fn uci(&self, played: Move) -> String {
        played.to_string()
    }

    fn text(&self) -> String {
        self.to_string()
    }
}
