//! Setting a block up: its legal positions, and the depths at which its exits take effect.
//!
//! An *exit* is a move out of the slice: a capture, or a move of a fixed man. The slices behind the
//! exits are solved already, so all their depths are read before the first pass and sorted into
//! layers, the *seeds*. The passes then never look outside the slice.
//!
//! # Slots
//!
//! There is an index for every choice of squares, even one with two men on the same square.
//! No position needs such an index, so a capture by a mobile man borrows it as its *slot*. In KRvK,
//! with the defender to move:
//!
//! ```text
//!       a position          the slot of Kxb2          what it stands for, in KvK
//!    3  . . . K                . . . K                    . . . K
//!    2  . R . .                . * . .   * = R and k      . k . .     never won
//!    1  k . . .                . . . .                    . . . .
//!       a b c d                a b c d                    a b c d
//! ```
//!
//! The slot gets the value of the position after the capture. Here it stays `open` for good, and
//! the defender's step finds Ka1-b2 to be an escape like any quiet move. With the white king on c3
//! the capture would be illegal, and the slot would never be opened.
//!
//! The attacker's captures go the other way: their slots join the frontier at the depth behind
//! them, and taking the capturer back one ordinary move leaves the victim standing. So neither
//! step has to generate captures, and one slot serves every square that the capturer comes from.
//!
//! # Moves of fixed men
//!
//! These have no slot, even when they capture. The seed is the position before the move. If the
//! attacker's move leads to a loss at depth d, the position is a win at d + 1 at the latest. If the
//! defender can move a fixed man, the position is held back from `pending` until every such move
//! is refuted.

use std::borrow::Cow;
use std::ops::Range;

use super::block::{AttackerState, DefenderState};
use super::exit_buffer::{ExitBuffer, Sink};
use super::gather::{Gather, GatherBlock};
use super::legality::Legality;
use super::oriented::OrientedBlock;
use super::probed_exit::ProbedExit;
use super::problem::{Members, Problem};
use super::row::{Row, WordSet, word_mut, word_of};
use super::scratch::Scratch;
use super::sinks::{AttackerCaptures, AttackerFixedMoves, DefenderCaptures, DefenderFixedMoves};
use super::source::{Reader, depth_if_illegal};
use crate::index::lanes::{Kernel, Lanes, Portable, dispatch};
use crate::index::layers::{Buckets, Event, Layers};
use crate::index::layout::{Address, BLOCK_WORDS, INNER, row_and_column};
use crate::index::part::Part;
use crate::model::depth::{Depth, Detail, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::{Exit, Exits};
use crate::model::man::{Kind, Side};
use crate::model::square::{bit, squares_of};

/// Where the depths behind an exit come from.
enum ExitReader<'a> {
    Table(Gather<'a>),
    Files(ProbedExit<'a>),
}

impl<'a> ExitReader<'a> {
    /// `number` is the exit's place among the slice's regular ones.
    fn new(problem: &'a Problem<'a>, number: usize, exit: &'a Exit, part: Part) -> Fallible<Self> {
        let layout = &*problem.layout;
        if let Some(files) = problem.source.prober_for(&layout.slice, &exit.child) {
            return Ok(Self::Files(ProbedExit::new(problem, number, exit, files)));
        }
        let view = problem.source.view_behind(exit)?;
        Ok(Self::Table(Gather::new(layout, exit, view, problem.detail.cap(exit.side), part)))
    }
}

/// What all blocks of a slice are set up from. It reads the seeds, and the blocks then hold them.
pub struct Seeds<'a> {
    problem: &'a Problem<'a>,
    /// The exits that are read for a whole block at once.
    regular: Vec<(&'a Exit, ExitReader<'a>)>,
    /// The places of the fixed men whose moves are followed one position at a time.
    irregular: &'a [usize],
    /// The members of SP, with the side to move.
    members: Vec<(Side, Address)>,
    part: Part,
}

impl<'a> Seeds<'a> {
    /// Seeds for the exits of `sides` from one part of the slice.
    pub fn new(
        problem: &'a Problem<'a>,
        exits: &'a Exits,
        sides: &[Side],
        part: Part,
    ) -> Fallible<Self> {
        let mut regular = Vec::new();
        for (number, exit) in exits.regular.iter().enumerate() {
            if sides.contains(&exit.side) {
                regular.push((exit, ExitReader::new(problem, number, exit, part)?));
            }
        }

        let members = problem.member_addresses();
        Ok(Self { problem, regular, irregular: &exits.irregular, members, part })
    }

    /// The slots of the attacker's captures in one block: by his inner men, and by his outer ones.
    pub fn captures(&self, block: usize, scratch: &mut Scratch) -> Fallible<[Layers; 2]> {
        let Scratch { buckets, bitmap, buffer, .. } = scratch;
        let cap = self.problem.detail.cap(Side::Attacker);
        let mobile = self.problem.layout.mobile;
        let inner = mobile.min(INNER);

        let mut slots = <[Layers; 2]>::default();
        for (slots, movers) in slots.iter_mut().zip([0..inner, inner..mobile]) {
            let sink = &mut AttackerCaptures { buckets, cap };
            self.gather(block, Side::Attacker, movers, buffer, sink)?;
            *slots = self.take_layers(buckets, bitmap);
        }
        Ok(slots)
    }

    /// Sets up one block for the attacker's steps, but for his [captures](Self::captures). `open`
    /// must be all zero.
    ///
    /// The defender's captures are seeded here too, since their slots are in `open`.
    pub fn attack<'m>(
        &self,
        block: usize,
        open: &'m mut [Row],
        keep_wins: bool,
        scratch: &mut Scratch,
    ) -> Fallible<AttackerState<'m>> {
        debug_assert!(scratch.is_clean());
        let Scratch { buckets, bitmap, buffer, .. } = scratch;
        let Problem { detail, portable, .. } = *self.problem;
        let layout = &*self.problem.layout;

        // At first every legal position is open.
        dispatch(portable, Legality { layout, block, turn: Side::Attacker, rows: open });
        let wins = keep_wins.then(|| self.illegal_positions(open, buckets));

        // The attacker's moves of fixed men. A won member of SP counts as if it had one that mates.
        let cap = detail.cap(Side::Attacker);
        let sink = &mut AttackerFixedMoves { buckets, cap, wanted: Cow::Borrowed(open) };
        self.gather_fixed(block, Side::Attacker, buffer, sink)?;
        let mut drawn = Vec::new();
        for (word, bits) in self.members(block, Side::Attacker) {
            match self.problem.members {
                Members::Won { .. } => buckets.push(0, Event::new(word, bits)),
                _ => drawn.push((word, bits)),
            }
        }
        let fixed_moves = self.take_layers(buckets, bitmap);

        // The defender's captures. They come last, since from here on `open` holds slots too.
        let sink = &mut DefenderCaptures { buckets, cap: detail.cap(Side::Defender), open };
        self.gather(block, Side::Defender, 0..layout.mobile, buffer, sink)?;
        let defender_captures = self.take_layers(buckets, bitmap);

        let changed = WordSet::EMPTY;
        Ok(AttackerState { open, changed, defender_captures, fixed_moves, drawn, wins })
    }

    /// Sets up one block for the defender's steps. `pending` must be all zero. Also returns the
    /// losses that are known beforehand, of which the ordinary game has none.
    pub fn defence<'m>(
        &self,
        block: usize,
        pending: &'m mut [Row],
        scratch: &mut Scratch,
    ) -> Fallible<(DefenderState<'m>, Layers)> {
        let Scratch { buckets, bitmap, buffer, .. } = scratch;
        let Problem { detail, portable, .. } = *self.problem;
        let layout = &*self.problem.layout;

        // At first every legal position is pending, unless its result is declared.
        dispatch(portable, Legality { layout, block, turn: Side::Defender, rows: pending });
        let losses = self.remove_members(block, pending)?;
        if layout.has_like_pair() {
            for (row, words) in pending.iter_mut().enumerate() {
                words.0[row..].fill(0);
            }
        }

        // The defender's moves of fixed men take positions out, for good or until some depth.
        let cap = detail.cap(Side::Defender);
        let sink = &mut DefenderFixedMoves {
            buckets,
            cap,
            pending,
            queening_loses: Vec::new(),
            promotion: None,
        };
        self.gather_fixed(block, Side::Defender, buffer, sink)?;
        hold_back(pending, buckets);
        let held_back = self.take_layers(buckets, bitmap);

        let pending_words = dispatch(portable, NonzeroWords(pending));
        Ok((DefenderState { pending, pending_words, held_back }, losses))
    }

    /// A block's members of SP with `turn` to move, as words and bits.
    fn members(&self, block: usize, turn: Side) -> impl Iterator<Item = (usize, u64)> {
        let here = self.members.iter().filter(move |(side, at)| *side == turn && at.block == block);
        here.map(|(_, at)| (at.word, bit(at.bit)))
    }

    /// Takes the members of SP out of `pending`. If they are won, so are the stored losses, and
    /// both are returned as the losses at depth 0.
    fn remove_members(&self, block: usize, pending: &mut [Row]) -> Fallible<Layers> {
        let mut losses = Layers::default();
        let Members::Won { stored, .. } = self.problem.members else {
            for (word, bits) in self.members(block, Side::Defender) {
                *word_mut(pending, word) &= !bits;
            }
            return Ok(losses);
        };
        debug_assert_eq!(self.problem.detail, Detail::Results);

        let mut spare = None;
        let stored = OrientedBlock::new(stored, &self.problem.layout, block, &mut spare)?;
        let mut lost: Vec<u64> = (0..64 * pending.len())
            .map(|word| stored.as_ref().map_or(0, |stored| stored.decided(word)))
            .collect();
        for (word, bits) in self.members(block, Side::Defender) {
            lost[word] |= bits;
        }

        let mut events = Vec::new();
        for (word, &bits) in lost.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let pending = word_mut(pending, word);
            debug_assert_eq!(bits & !*pending, 0, "only legal positions are lost");
            *pending &= !bits;
            events.push(Event::new(word, bits));
        }
        losses.push(0, &events);
        Ok(losses)
    }

    /// Passes to `sink` the depths behind the regular exits of the men of `side` whose places are
    /// in `movers`.
    fn gather(
        &self,
        block: usize,
        side: Side,
        movers: Range<usize>,
        buffer: &mut ExitBuffer,
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        let Problem { portable, progress, .. } = *self.problem;
        for (exit, reader) in &self.regular {
            if exit.side != side || !movers.contains(&exit.mover) {
                continue;
            }
            match reader {
                ExitReader::Table(gather) => {
                    dispatch(portable, GatherBlock { gather, block, buffer, sink })?;
                }
                ExitReader::Files(probed) => probed.block(block, buffer, sink, progress)?,
            }
        }
        Ok(())
    }

    /// The same for all moves of the fixed men of `side`, regular or not.
    fn gather_fixed(
        &self,
        block: usize,
        side: Side,
        buffer: &mut ExitBuffer,
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        let layout = &*self.problem.layout;
        self.gather(block, side, layout.mobile..layout.slice.len(), buffer, sink)?;

        // Castling rights and en passant are followed in each position that the sink still wants.
        let mut reader = Reader::bulk(self.problem.source);
        buffer.begin(side);
        sink.begin(None);
        for &mover in self.irregular.iter().filter(|&&mover| layout.slice[mover].side() == side) {
            for word in 0..64 * layout.rows() {
                self.problem.progress.check()?;
                let (row, column) = row_and_column(word);
                let wanted = sink.wanted(row)[column];

                let mut depths = [NEVER; 64];
                for bit in squares_of(wanted) {
                    let address = Address { block, word, bit };
                    depths[usize::from(bit)] = self.best_move(&mut reader, address, mover)?;
                }
                buffer.push_each::<Portable>(word, wanted, &depths);
                sink.put(buffer.take());
            }
        }
        Ok(())
    }

    /// The depth behind the best move of the fixed man at the place `mover`, in one position.
    /// Having no move counts like having only illegal ones.
    fn best_move(&self, reader: &mut Reader<'_>, at: Address, mover: usize) -> Fallible<Depth> {
        let layout = &*self.problem.layout;
        let side = layout.slice[mover].side();
        let placement = layout.slice.place(&layout.squares(at), side);

        let mut best = depth_if_illegal(side.other());
        for after in placement.after_fixed_man(layout.geometry, mover) {
            let depth = reader.behind_exit(&layout.slice, &after)?;
            best = if side == Side::Attacker { depth.min(best) } else { depth.max(best) };
        }
        Ok(best)
    }

    /// Moves out the seeds that a sink has collected.
    fn take_layers(&self, buckets: &mut Buckets, bitmap: &mut [u64; BLOCK_WORDS]) -> Layers {
        // With depths, few exits agree, and joining them would cost more than it saves.
        if self.problem.detail == Detail::Results {
            buckets.join_words(bitmap);
        }
        buckets.take()
    }

    /// The wins at depth 0: every index that is not a legal position. A move into one is then never
    /// an escape, so the slices that read these wins need no test of legality.
    fn illegal_positions(&self, legal: &[Row], buckets: &mut Buckets) -> Layers {
        let layout = &*self.problem.layout;
        let part = self.part;

        // An underpromotion is looked up only where queening has been found legal.
        if part == Part::WHOLE || layout.slice[part.place].kind() == Kind::Queen {
            for word in part.words(layout) {
                let illegal = !word_of(legal, word) & part.along(0);
                if illegal != 0 {
                    buckets.push(0, Event::new(word, illegal));
                }
            }
        }
        buckets.take()
    }
}

/// Takes out of `pending` the positions in which a fixed man has a legal move that loses, and
/// leaves each of them only in the bucket of its longest-lasting such move.
fn hold_back(pending: &mut [Row], buckets: &mut Buckets) {
    for bucket in buckets.deepest_first() {
        let mut kept = 0;
        for i in 0..bucket.len() {
            let event = bucket[i];
            let pending = word_mut(pending, event.word());
            let held = event.bits() & *pending;
            *pending &= !held;

            // Written in any case and counted only if it holds something, which spares a branch.
            bucket[kept] = Event::new(event.word(), held);
            kept += usize::from(held != 0);
        }
        bucket.truncate(kept);
    }
}

/// Finds the words of a bitmap that are not zero.
struct NonzeroWords<'a>(&'a [Row]);

impl Kernel for NonzeroWords<'_> {
    type Output = WordSet;

    #[inline(always)]
    fn run<L: Lanes>(self) -> WordSet {
        let mut words = WordSet::EMPTY;
        for (index, row) in (0..).zip(self.0) {
            words.add(index, row.nonzero::<L>());
        }
        words
    }
}
