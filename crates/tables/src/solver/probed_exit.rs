//! Reading what lies behind an exit from Syzygy files, one position at a time.

use std::sync::{Mutex, PoisonError};

use assay_core::Progress;

use super::exit_buffer::{ExitBuffer, Sink};
use super::problem::Problem;
use super::recent::{Answer, Answers, ExitKey};
use super::source::Prober;
use crate::index::layout::{Address, BLOCK_WORDS, Layout, word_at};
use crate::model::depth::NEVER;
use crate::model::error::Fallible;
use crate::model::exit::Exit;
use crate::model::man::Squares;
use crate::model::placement::Placement;
use crate::model::square::{bit, squares_of};
use crate::storage::budget::Allowance;

/// An exit together with the files that hold its child.
pub struct ProbedExit<'a> {
    layout: &'a Layout,
    exit: &'a Exit,
    files: &'a dyn Prober,
    /// None if memory is too short to keep them.
    answers: Option<Answers>,
}

/// The exits of a slice with the most mobile men that are looked up, and a few pawns. Keeping the
/// answers of fewer is useless, since each would be pushed out before it is asked for again.
const EXITS_PER_SLICE: u64 = 24;
/// The answers for one exit of such a slice.
const BYTES_PER_EXIT: u64 = (64 * BLOCK_WORDS * size_of::<Answer>()) as u64;

impl<'a> ProbedExit<'a> {
    /// `number` is the exit's place among the slice's regular ones.
    pub fn new(
        problem: &'a Problem<'a>,
        number: usize,
        exit: &'a Exit,
        files: &'a dyn Prober,
    ) -> Self {
        let layout = &*problem.layout;
        let key = ExitKey { slice: layout.slice, blocks: layout.blocks.len(), number };
        let most = problem.memory.allowance(Allowance::ProbedExits) / BYTES_PER_EXIT;
        let answers = (most >= EXITS_PER_SLICE).then(|| files.recent().answers(key, most as usize));
        Self { layout, exit, files, answers }
    }

    /// Passes the result behind each index of a block to a sink.
    pub fn block(
        &self,
        block: usize,
        buffer: &mut ExitBuffer,
        sink: &mut dyn Sink,
        progress: &Progress,
    ) -> Fallible<()> {
        let layout = self.layout;
        let unkept = Mutex::default();
        let answers = self.answers.as_ref().map_or(&unkept, |answers| &answers[block]);
        let mut answers = answers.lock().unwrap_or_else(PoisonError::into_inner);
        answers.resize(64 * layout.rows(), Answer::default());

        sink.begin(Some(self.exit));
        buffer.begin(self.exit.side);
        for row in squares_of(layout.free(2, 0)) {
            progress.check()?;
            for column in squares_of(layout.free(1, 0)) {
                let word = word_at(row, column);
                let answer = &mut answers[word];
                let wanted = layout.free(0, 0) & sink.wanted(row)[column];

                // Look up only what no earlier solve has asked for.
                for first_man in squares_of(wanted & !answer.asked) {
                    let squares = layout.squares(Address { block, word, bit: first_man });
                    if let Some(child) = self.child(squares) {
                        let class = self.files.depth(&child)?.min(2);
                        answer.by_depth[usize::from(class)] |= bit(first_man);
                    }
                    answer.asked |= bit(first_man);
                }

                for (bits, depth) in answer.by_depth.into_iter().zip([0, 1, NEVER]) {
                    buffer.push(word, bits & wanted, depth);
                }
            }
            sink.put(buffer.take());
        }
        Ok(())
    }

    /// The position that the exit gives from an index, if the move can be made there.
    fn child(&self, mut squares: Squares) -> Option<Placement> {
        let exit = self.exit;
        let men = self.layout.slice.len();

        // In a slot, two men share a square. Before a pawn's move, none do.
        let is_slot = exit.to.is_none();
        let occupied = squares[..men].iter().fold(0, |set, &square| set | bit(square));
        if occupied.count_ones() as usize != men - usize::from(is_slot)
            || occupied & exit.clear != 0
        {
            return None;
        }

        squares[exit.mover] = exit.to.unwrap_or(squares[exit.mover]);
        if exit.victim.is_some_and(|victim| squares[victim] != squares[exit.mover]) {
            return None;
        }
        Some(exit.child.place(&exit.sources.map(|source| squares[source]), exit.side.other()))
    }
}
