//! Playing by Syzygy files.
//!
//! Unlike our own tables they know the fifty-move rule, but not how far off the mate is. Inside the
//! search they are read only after a capture or a pawn move, where the rule's count is zero. At the
//! root they strike out the moves that would give something away.

use std::sync::atomic::Ordering;

use assay_tables::{Outcome, Syzygy};

use super::score::{MAX_PLY, Score};
use super::worker::Worker;
use crate::board::{Board, Move};

/// The centipawns of a win that the files promise, less one for each ply until it is reached.
const PROMISED_WIN: i32 = 15_000;
/// The files may round a distance down by one ply, so a win is safe only this far from the rule.
const SAFE_PLIES: i32 = 99;

/// What the files say of the root.
#[derive(Clone, Copy)]
pub(super) struct RootVerdict {
    /// For the side to move, under the fifty-move rule. It is unknown if it takes DTZ files to tell.
    pub outcome: Option<Outcome>,
    /// Whether the moves that are left are sure to make progress, which takes DTZ files.
    pub makes_progress: bool,
}

impl RootVerdict {
    /// The score to report in place of the search's.
    pub fn overrule(self, searched: Score) -> Score {
        let least = PROMISED_WIN - MAX_PLY as i32;
        let Some(outcome) = self.outcome else { return searched };
        match (outcome, searched) {
            (Outcome::Draw, _) => Score::Centipawns(0),
            (_, Score::Mate(_)) => searched,
            (Outcome::Win, Score::Centipawns(found)) => Score::Centipawns(found.max(least)),
            (Outcome::Loss, Score::Centipawns(found)) => Score::Centipawns(found.min(-least)),
        }
    }
}

fn is_in_range(files: &Syzygy, board: &Board) -> bool {
    board.occupied().count() <= files.max_men() && board.rights.is_empty()
}

/// Keeps only the best of the root's `moves`, if the files know them all. Once a position of the
/// game `has_repeated`, only the shortest way to a capture or a pawn move counts as winning.
pub(super) fn sift_root(
    files: &Syzygy,
    root: &Board,
    has_repeated: bool,
    moves: &mut Vec<Move>,
) -> Option<RootVerdict> {
    if !is_in_range(files, root) {
        return None;
    }
    let rank_all = |rank: &dyn Fn(&Board) -> Option<(Outcome, i32)>| {
        moves.iter().map(|&played| rank(&root.after(played))).collect::<Option<Vec<_>>>()
    };

    let by_distance = rank_all(&|next| rank_by_distance(files, next, has_repeated));
    let makes_progress = by_distance.is_some();
    let by_result = || rank_all(&|next| Some((-files.result_after_zeroing(&next.to_chess()?)?, 0)));
    let ranks = by_distance.or_else(by_result)?;

    let best = *ranks.iter().max()?;
    let mut ranks = ranks.into_iter();
    moves.retain(|_| ranks.next() == Some(best));
    let is_certain = makes_progress || root.halfmoves == 0 || best.0 == Outcome::Draw;
    Some(RootVerdict { outcome: is_certain.then_some(best.0), makes_progress })
}

/// How good the move to `next` is for its mover: its outcome, and then a higher number is better.
fn rank_by_distance(files: &Syzygy, next: &Board, has_repeated: bool) -> Option<(Outcome, i32)> {
    let position = next.to_chess()?;
    if next.in_check() && next.legal_moves().is_empty() {
        return Some((Outcome::Win, 1));
    }
    if next.halfmoves == 0 {
        return Some((-files.result_after_zeroing(&position)?, 0));
    }

    // A win or a loss that the rule spoils is still worth playing out.
    let distance = files.plies_to_zeroing(&position)?;
    let count = i32::from(next.halfmoves) + distance.abs();
    Some(match distance.signum() {
        0 => (Outcome::Draw, 0),
        -1 if count < SAFE_PLIES && !has_repeated => (Outcome::Win, 0),
        -1 if count <= SAFE_PLIES + 1 => (Outcome::Win, -count),
        -1 => (Outcome::Draw, 1),
        _ if count <= SAFE_PLIES + 1 => (Outcome::Loss, count),
        _ => (Outcome::Draw, -1),
    })
}

impl Worker<'_> {
    /// The score of a position that the files settle.
    #[inline(always)]
    pub(super) fn syzygy_score(&mut self, board: &Board, ply: usize) -> Option<i32> {
        let files = self.shared.syzygy?;
        if board.halfmoves > 0 || !is_in_range(files, board) {
            return None;
        }

        let outcome = files.result_after_zeroing(&board.to_chess()?)?;
        self.shared.table_hits.fetch_add(1, Ordering::Relaxed);
        // Reading from disk takes as long as many nodes.
        self.stopped |= self.shared.timer.must_stop();
        Some(match outcome {
            Outcome::Win => PROMISED_WIN - ply as i32,
            Outcome::Draw => 0,
            Outcome::Loss => self.mated(board, ply).unwrap_or(ply as i32 - PROMISED_WIN),
        })
    }

    fn mated(&self, board: &Board, ply: usize) -> Option<i32> {
        board.legal_moves().is_empty().then(|| self.without_moves(board, ply))
    }
}
