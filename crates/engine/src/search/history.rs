//! What one thread has learnt about moves, and about the errors of the evaluation.

use shakmaty::{Color, Role};

use crate::board::{Board, Move};

const LIMIT: i32 = 16_384;
/// Twelve men on 64 squares, and one more for "no move".
const ARRIVALS: usize = 12 * 64 + 1;
const CORRECTIONS: usize = 1 << 13;
/// By the pawns, by each side's other men, and by the last two moves.
const CORRECTION_KINDS: usize = 4;
/// A correction is kept in this many parts of a centipawn.
const CORRECTION_GRAIN: i32 = 256;

/// A man and the square that it moves to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    pub const NONE: Self = Self(ARRIVALS as u16 - 1);

    #[inline(always)]
    pub fn new(board: &Board, played: Move) -> Self {
        let man = (board.mover(played) as u16 - 1) * 2 + board.turn as u16;
        Self(man * 64 + played.to() as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves made one, two and four plies ago.
pub(super) type Context = [Arrival; 3];

pub(super) struct History {
    /// By side, origin and destination.
    quiet: Vec<[i16; 4096]>,
    /// By an earlier arrival and this one.
    continuation: Vec<[i16; ARRIVALS]>,
    /// By arrival and victim.
    noisy: Vec<[i16; 6]>,
    /// By a key of part of the position, the kind of that key, and the side to move.
    correction: Vec<[[i16; 2]; CORRECTION_KINDS]>,
}

/// Moves `value` by `bonus`, less so the nearer it is to the limit.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: vec![[0; 4096]; 2],
            continuation: vec![[0; ARRIVALS]; ARRIVALS],
            noisy: vec![[0; 6]; ARRIVALS],
            correction: vec![[[0; 2]; CORRECTION_KINDS]; CORRECTIONS],
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.correction.fill([[0; 2]; CORRECTION_KINDS]);
    }

    #[inline(always)]
    pub fn quiet(&self, board: &Board, context: &Context, played: Move) -> i32 {
        let arrival = Arrival::new(board, played).index();
        let after = |ago: usize| i32::from(self.continuation[context[ago].index()][arrival]);
        i32::from(self.quiet[board.turn as usize][played.squares()])
            + after(0)
            + after(1)
            + after(2) / 2
    }

    /// Teaches the table of origins and destinations about a quiet move of `side`.
    pub fn update_squares(&mut self, side: Color, played: Move, bonus: i32) {
        nudge(&mut self.quiet[side as usize][played.squares()], bonus);
    }

    /// Teaches how well a quiet move follows the earlier ones.
    pub fn update_sequels(&mut self, context: &Context, arrival: Arrival, bonus: i32) {
        for earlier in context.iter().filter(|&&earlier| earlier != Arrival::NONE) {
            nudge(&mut self.continuation[earlier.index()][arrival.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, played: Move) -> i32 {
        i32::from(self.noisy[Arrival::new(board, played).index()][victim_index(board, played)])
    }

    pub fn update_noisy(&mut self, board: &Board, played: Move, bonus: i32) {
        nudge(
            &mut self.noisy[Arrival::new(board, played).index()][victim_index(board, played)],
            bonus,
        );
    }

    /// The centipawns by which searches of like positions have beaten their static evaluation. Each
    /// kind of likeness counts with its weight, in 64ths.
    #[inline(always)]
    pub fn correction(
        &self,
        board: &Board,
        context: &Context,
        weights: [i32; CORRECTION_KINDS],
    ) -> i32 {
        let mut sum = 0;
        for (kind, slot) in correction_slots(board, context).into_iter().enumerate() {
            sum += weights[kind] * i32::from(self.correction[slot][kind][board.turn as usize]);
        }
        sum / (64 * CORRECTION_GRAIN)
    }

    pub fn update_correction(&mut self, board: &Board, context: &Context, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        for (kind, slot) in correction_slots(board, context).into_iter().enumerate() {
            nudge(&mut self.correction[slot][kind][board.turn as usize], bonus);
        }
    }
}

#[inline(always)]
fn victim_index(board: &Board, played: Move) -> usize {
    board.victim(played).unwrap_or(Role::King) as usize - 1
}

#[inline(always)]
fn correction_slots(board: &Board, context: &Context) -> [usize; CORRECTION_KINDS] {
    let moves = (context[0].index() * ARRIVALS + context[1].index()) as u64;
    let keys = [board.pawn_key, board.piece_keys[0], board.piece_keys[1], moves];
    keys.map(|key| key as usize % CORRECTIONS)
}
