//! Principal variation search.

use arrayvec::ArrayVec;

use super::hash::{Bound, Entry};
use super::node_state::Node;
use super::picker::Picker;
use super::score::{INFINITE, MATE, MATE_BOUND, MAX_PLY, is_mate};
use super::selectivity::PLY;
use super::worker::Worker;
use crate::board::{Board, Move};

impl Worker<'_> {
    /// The score of `board` for its mover. Outside `alpha..beta` it is only a bound.
    pub(super) fn search<const PV: bool>(
        &mut self,
        board: &Board,
        mut alpha: i32,
        mut beta: i32,
        depth: i32,
        ply: usize,
        cut: bool,
    ) -> i32 {
        if depth <= 0 || ply >= MAX_PLY - 1 {
            return self.quiesce::<PV>(board, alpha, beta, ply);
        }
        if PV {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        let excluding = self.frames[ply].excluded.is_some();

        // The rules, and mates that cannot beat one already found.
        if ply > 0 {
            if let Some(score) = self.game_over(board, ply) {
                return score;
            }
            alpha = alpha.max(ply as i32 - MATE);
            beta = beta.min(MATE - ply as i32 - 1);
            if alpha >= beta {
                return alpha;
            }
        }

        // An earlier search may have settled this node.
        let key = self.key(board);
        let entry = self.probe(board, key, ply);
        if let Some(entry) = entry
            && !PV
            && !excluding
            && (entry.depth >= depth || self.study.is_some() && entry.is_forced())
            && (entry.at_least(beta) || entry.at_most(alpha))
        {
            return entry.score;
        }

        if ply > 0
            && !excluding
            && let Some(score) =
                self.table_score(board, ply).or_else(|| self.syzygy_score(board, ply))
        {
            return score;
        }

        let mut node = self.assess(board, key, entry, ply, depth, cut);
        node.was_pv |= PV;
        if !PV && !excluding {
            node.depth += self.hindsight(&node);
        }
        if !PV
            && !excluding
            && let Some(score) = self.prune_node(&node, beta)
        {
            return score;
        }

        // With no move to try first the node is costly, and has not mattered so far.
        if (PV || cut) && ply > 0 && depth >= 4 && !node.hash_move().is_some() {
            node.depth -= 1;
        }
        self.search_moves::<PV>(&node, alpha, beta)
    }

    /// The hash entry, without its score where the fifty-move rule could overturn that.
    #[inline(always)]
    pub(super) fn probe(&self, board: &Board, key: u64, ply: usize) -> Option<Entry> {
        let mut entry = self.shared.hash.probe(key, ply)?;
        let plies_left = 100 - i32::from(board.halfmoves);
        let mates_late = MATE - entry.score.abs() - ply as i32 > plies_left && is_mate(entry.score);
        if (plies_left <= 10 || mates_late) && self.study.is_none() {
            entry.bound = Bound::None;
        }
        Some(entry)
    }

    #[inline(always)]
    fn assess<'b>(
        &mut self,
        board: &'b Board,
        key: u64,
        entry: Option<Entry>,
        ply: usize,
        depth: i32,
        cut: bool,
    ) -> Node<'b> {
        let raw_eval = match entry {
            _ if board.in_check() => 0,
            Some(entry) => entry.eval,
            None => self.static_eval(board),
        };
        let context = self.context(ply);
        let eval =
            if board.in_check() { None } else { Some(self.corrected(board, &context, raw_eval)) };
        let eval_before = |ago: usize| self.frames[ply.checked_sub(ago)?].eval;
        let earlier = eval_before(2).or(eval_before(4));
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;

        if let Some(eval) = eval.filter(|_| entry.is_none()) {
            self.learn_from_evaluation(board, ply, eval);
        }

        Node {
            board,
            key,
            ply,
            depth,
            cut,
            entry,
            was_pv: entry.is_some_and(|entry| entry.was_pv),
            raw_eval,
            eval,
            improving: eval.is_some_and(|now| earlier.is_none_or(|before| now > before)),
            context,
        }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node, mut alpha: i32, beta: i32) -> i32 {
        let &Node { board, ply, depth, .. } = node;
        let is_root = PV && ply == 0;
        let excluded = self.frames[ply].excluded;
        let first =
            if is_root { self.root_moves[self.first_open].line[0] } else { node.hash_move() };
        let is_unsearched_root = is_root && self.root_depth == 1;
        let mut picker = Picker::all(
            if is_unsearched_root { node.hash_move() } else { first },
            self.frames[ply].killer,
        );
        let (mut best_score, mut best, mut tried) = (-INFINITE, Move::NONE, 0);
        let mut failures = ArrayVec::<Move, 48>::new();

        while let Some(played) = picker.next(board, self.history, &node.context) {
            if played == excluded || is_root && self.open_root_move(played).is_none() {
                continue;
            }
            tried += 1;
            let quiet = !board.is_noisy(played);
            let history = if quiet {
                self.history.quiet(board, &node.context, played)
            } else {
                self.history.noisy(board, played)
            };
            let reduction = self.reductions.of(depth, tried, quiet, history);

            if !is_root && best_score > -MATE_BOUND && board.pieces(board.turn).any() {
                if self.is_late(node, tried) {
                    picker.skip_quiets();
                }
                if self.is_futile(node, played, alpha, history, reduction) {
                    continue;
                }
            }

            let extension = match self.singular_extension::<PV>(node, played, beta) {
                Ok(extension) => extension,
                Err(score) => return score,
            };
            let nodes_before = self.nodes;
            let child = self.advance(board, played, ply);
            self.frames[ply + 1].double_extensions =
                self.frames[ply].double_extensions + u8::from(extension > 1);
            let mut next_depth = depth - 1 + extension;
            // A check is seen through at the horizon, and wherever the king is under siege.
            if child.in_check()
                && extension <= 0
                && (next_depth <= 0 || ply < self.root_depth as usize && child.is_besieged())
            {
                next_depth += 1;
            }

            let mut score = alpha + 1;
            let mut is_due = !PV || tried > 1;
            if depth >= 2 && tried > 1 + i32::from(PV) {
                // Late move reduction: a shallow look first, and a full one only if it surprises.
                let plies = self.adjusted::<PV>(node, &child, played, reduction) / PLY;
                let reduced = (next_depth - plies).clamp(1, next_depth.max(1));
                self.frames[ply].reduced_by = next_depth - reduced;
                score = -self.search::<false>(&child, -alpha - 1, -alpha, reduced, ply + 1, true);
                self.frames[ply].reduced_by = 0;

                if score > alpha && reduced < next_depth && !is_root {
                    let surprise = score - best_score;
                    next_depth += i32::from(surprise > self.parameters.deeper + 2 * next_depth);
                    next_depth -= i32::from(surprise < 8);
                }
                is_due = score > alpha && reduced < next_depth;
            }
            if is_due {
                let cut = !node.cut;
                score = -self.search::<false>(&child, -alpha - 1, -alpha, next_depth, ply + 1, cut);
            }
            if PV && score > alpha {
                score = -self.search::<true>(&child, -beta, -alpha, next_depth, ply + 1, false);
            }
            self.retract();
            if self.stopped {
                return 0;
            }
            if is_root {
                self.note_root_move(
                    played,
                    (score > alpha).then_some(score),
                    self.nodes - nodes_before,
                );
            }

            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, played);
                if PV {
                    self.extend_line(played, ply);
                }
                if score >= beta {
                    self.learn_from_cutoff(node, played, &failures);
                    break;
                }
            } else {
                let _ = failures.try_push(played);
            }
        }

        if tried == 0 {
            return if excluded.is_some() { alpha } else { self.without_moves(board, ply) };
        }
        let is_restricted = is_root
            && (self.first_open > 0
                || self.study.as_ref().is_some_and(|study| study.is_restricted));
        let saw_every_move = !(excluded.is_some() || is_restricted);
        if saw_every_move {
            self.remember(node, best, best_score, beta);
        }
        if saw_every_move && !best.is_some() {
            self.learn_from_failure(node);
        }
        best_score
    }

    fn open_root_move(&self, played: Move) -> Option<usize> {
        (self.first_open..self.root_moves.len()).find(|&i| self.root_moves[i].line[0] == played)
    }

    fn note_root_move(&mut self, played: Move, score: Option<i32>, nodes: u64) {
        let Some(index) = self.open_root_move(played) else { return };
        let root_move = &mut self.root_moves[index];
        root_move.nodes += nodes;
        if let Some(score) = score {
            (root_move.score, root_move.settled) = (score, (score, self.root_depth));
            root_move.line.truncate(1);
            root_move.line.extend_from_slice(&self.lines[1]);
        }
    }
}
