//! What a node teaches the histories and the hash table.

use super::hash::Bound;
use super::history::Arrival;
use super::node_state::Node;
use super::score::is_mate;
use super::worker::Worker;
use crate::board::{Board, Move};

/// What a cutoff would teach at depth 0, where there are none.
const HISTORY_OFFSET: i32 = -130;
/// A move that changes nothing loses this many centipawns, since the other side then has the move.
const TEMPO_LOSS: i32 = 30;
const MOST_FOR_GAIN: i32 = 1200;

impl Worker<'_> {
    /// The change in evaluation says something about the quiet move that has led to `board`.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, board: &Board, ply: usize, eval: i32) {
        let Some(parent) = ply.checked_sub(1).map(|parent| &self.frames[parent]) else { return };
        let Some(before) = parent.eval.filter(|_| parent.played_quiet) else { return };
        let gain = TEMPO_LOSS - before - eval;
        let bonus = (self.parameters.history_gain * gain).clamp(-MOST_FOR_GAIN, MOST_FOR_GAIN);
        self.history.update_squares(!board.turn, parent.played, bonus);
    }

    /// `best` has failed high, after the `failures` had not.
    pub(super) fn learn_from_cutoff(&mut self, node: &Node, best: Move, failures: &[Move]) {
        let &Node { board, depth, ply, .. } = node;
        let tuned = &self.parameters;
        let [bonus, malus] = [tuned.history_bonus, tuned.history_malus]
            .map(|per_ply| (per_ply * depth + HISTORY_OFFSET).clamp(0, tuned.history_most));

        let is_quiet = !board.is_noisy(best);
        self.frames[ply].cutoffs += 1;
        if is_quiet {
            self.frames[ply].killer = best;
        }

        let failures = failures.iter().map(|&failure| (failure, -malus));
        for (played, bonus) in [(best, bonus)].into_iter().chain(failures) {
            if board.is_noisy(played) {
                self.history.update_noisy(board, played, bonus);
            } else if is_quiet {
                self.history.update_squares(board.turn, played, bonus);
                self.history.update_sequels(&node.context, Arrival::new(board, played), bonus);
            }
        }
    }

    /// No move has reached alpha, which speaks for the quiet move that has led here.
    pub(super) fn learn_from_failure(&mut self, node: &Node) {
        let Some(before) = node.ply.checked_sub(1) else { return };
        let parent = &self.frames[before];
        if parent.played_quiet {
            let tuned = &self.parameters;
            let bonus = (tuned.history_unanswered * node.depth).min(tuned.history_most);
            self.history.update_squares(!node.board.turn, parent.played, bonus);
            self.history.update_sequels(&self.context(before), parent.arrival, bonus);
        }
    }

    /// Stores a node's result, and corrects the evaluation of like positions by it.
    pub(super) fn remember(&mut self, node: &Node, best: Move, score: i32, beta: i32) {
        let bound = match best.is_some() {
            false => Bound::Upper,
            true if score >= beta => Bound::Lower,
            true => Bound::Exact,
        };
        let entry = node.entry_for(best, score, node.depth, bound);
        self.shared.hash.store(node.key, node.ply, entry);

        // What a capture wins is no fault of the static evaluation.
        if let Some(eval) = node.eval
            && !(best.is_some() && node.board.is_noisy(best))
            && (entry.at_least(eval) || entry.at_most(eval))
            && !is_mate(score)
        {
            let bonus = (score - eval) * node.depth * self.parameters.correction_rate / 16;
            self.history.update_correction(node.board, &node.context, bonus);
        }
    }
}
