//! Reading the depths behind one regular exit, for a whole block at once.
//!
//! The exit leads from the *parent* slice to a *child*, whose index differs: a man may be gone or
//! promoted, the rest may have moved up to other axes, and the child may be stored as a mirror
//! image. This reads the child's depths in the parent's order, a row at a time, and whole words
//! where the first man is the same in both.

use rustc_hash::FxHashMap;

use super::exit_buffer::{ExitBuffer, ExitValue, Sink};
use super::row::{DIAGONAL, Row, word_mut, word_of};
use crate::index::chunk::Chunk;
use crate::index::lanes::{Kernel, Lanes};
use crate::index::layers::Event;
use crate::index::layout::{INNER, Layout, word_at};
use crate::index::part::Part;
use crate::model::depth::{Depth, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::Exit;
use crate::model::geometry::Symmetry;
use crate::model::man::{Side, Squares};
use crate::model::square::{Square, bit, squares_of};
use crate::storage::depths::View;

/// In a capture, two men of the index are on one square. This ties the square of the earlier, who
/// is mobile, to that of the later. Both are given by their places among the slice's men.
#[derive(Clone, Copy)]
struct Tie {
    follower: usize,
    leader: usize,
}

/// An exit together with the depths behind it.
pub struct Gather<'a> {
    layout: &'a Layout,
    exit: &'a Exit,
    view: View,
    /// Depths from this one on need not be told apart.
    cap: Depth,
    /// For each block, the indices whose depths in `view` are patched.
    patches: FxHashMap<usize, Vec<ExitValue>>,
    tie: Option<Tie>,
    /// The part of the parent that is read.
    part: Part,
}

/// One row of the parent, whose positions all lie in one block of the child.
struct RowImage<'a> {
    row: Square,
    /// The squares on which the first two men may not stand.
    taken: u64,
    /// Where the men are after the move, the first two aside.
    squares: Squares,
    /// The child's block.
    chunk: &'a Chunk,
    /// Maps the squares after the move onto that block's.
    symmetry: u8,
}

impl<'a> Gather<'a> {
    pub fn new(layout: &'a Layout, exit: &'a Exit, view: View, cap: Depth, part: Part) -> Self {
        // Chess(SP) patches few positions of the child, so each is traced back to the parent.
        let mut patches = FxHashMap::<_, Vec<_>>::default();
        for (child, &depth) in view.patches.iter().flat_map(|patches| patches.iter()) {
            for at in exit.origins(&layout.slice, child).iter().filter_map(|s| layout.address(s)) {
                let event = Event::new(at.word, bit(at.bit));
                patches.entry(at.block).or_default().push((event, depth));
            }
        }

        // Between two fixed men there is nothing to tie.
        let tie = exit
            .victim
            .map(|victim| Tie { follower: victim.min(exit.mover), leader: victim.max(exit.mover) });
        let tie = tie.filter(|tie| tie.follower < layout.mobile);

        Self { layout, exit, view, cap, patches, tie, part }
    }

    #[inline(always)]
    fn block<L: Lanes>(
        &self,
        block: usize,
        buffer: &mut ExitBuffer,
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        let Self { layout, exit, .. } = *self;
        let child = &*self.view.depths;
        sink.begin(Some(exit));
        buffer.begin(exit.side);

        // Patched indices go first, and are noted so that their stored depths can be left out.
        let mut patched = Vec::new();
        if let Some(patches) = self.patches.get(&block) {
            patched.resize(64, Row::EMPTY);
            patches.iter().for_each(|(at, _)| *word_mut(&mut patched, at.word()) |= at.bits());
            sink.put(patches);
        }

        // Find the rows in which the move is possible.
        let Some(taken) = self.taken_squares(block) else { return Ok(()) };
        let mut squares = layout.blocks[block];
        if let Some(to) = exit.to {
            squares[exit.mover] = to;
        }
        let rows = match self.tie {
            Some(tie) if tie.follower >= INNER && squares[tie.follower] != squares[tie.leader] => 0,
            Some(Tie { follower: 2, leader }) => bit(squares[leader]),
            _ => layout.free(2, taken),
        };

        let to_stored = layout.geometry.symmetry(self.view.symmetry);
        let mut spare = None;
        let mut spare_block = 0;
        for row in squares_of(rows & self.part.along(2)) {
            // Queening usually settles a position, so underpromotions are seldom wanted.
            if exit.promotion.is_some() && sink.wanted(row).nonzero::<L>() == 0 {
                continue;
            }

            // The child's outer men are never the parent's first two, so a row keeps to one block.
            if layout.mobile > 2 {
                squares[2] = row;
            }
            let after = exit.sources.map(|source| to_stored.square(squares[source]));
            let Some(home) = child.layout.home(&after) else { continue };
            if std::mem::replace(&mut spare_block, home.block) != home.block {
                spare = None;
            }
            let chunk = child.chunk(home.block as usize, &mut spare)?;
            if chunk.is_empty() && exit.side == Side::Attacker {
                continue;
            }

            // Read the row.
            let image = RowImage {
                row,
                taken: taken | layout.occupies(2, row),
                squares,
                chunk,
                symmetry: to_stored.then(home.symmetry),
            };
            let mut never = Row::EMPTY;
            match self.tie {
                Some(Tie { follower: 0, leader }) => {
                    self.single_bits::<L>(&image, leader, buffer, &mut never);
                }
                _ => self.whole_words::<L>(&image, sink.wanted(row), buffer, &mut never),
            }

            let values = buffer.take();
            if !patched.is_empty() {
                for (at, _) in &mut *values {
                    *at = Event::new(at.word(), at.bits() & !word_of(&patched, at.word()));
                }
                never.remove(&patched[usize::from(row)]);
            }
            sink.put(values);
            if exit.side == Side::Defender {
                sink.put_holding(row, &never);
            }
        }
        Ok(())
    }

    /// The squares on which no inner man may stand, unless he is tied to one: those of the outer
    /// and fixed men, and those that a pawn's move needs. `None` if the move is impossible in the
    /// whole block.
    #[inline(always)]
    fn taken_squares(&self, block: usize) -> Option<u64> {
        let Self { layout, exit, .. } = *self;
        let follower = self.tie.map(|tie| tie.follower);

        let mut men = 0;
        let mut taken = 0;
        for place in layout.still_men().filter(|&place| Some(place) != follower) {
            men += 1;
            taken |= bit(layout.blocks[block][place]);
        }
        if taken.count_ones() != men || taken & exit.clear != 0 {
            return None;
        }
        taken |= exit.clear;

        if let Some(to) = exit.to {
            // A pawn's mobile victim must have the square to himself.
            if follower.is_some() && taken & bit(to) != 0 {
                return None;
            }
            taken |= bit(to);
        }
        Some(taken)
    }

    /// A row of a capture in which the first man stands on the square of the man at `leader`, so
    /// that each word has just one index to read. Those that lead to no win go to `never`.
    #[inline(always)]
    fn single_bits<L: Lanes>(
        &self,
        image: &RowImage<'_>,
        leader: usize,
        buffer: &mut ExitBuffer,
        never: &mut Row,
    ) {
        let layout = self.layout;
        let symmetry = layout.geometry.symmetry(image.symmetry);
        let index = ChildIndex::new(self, image, symmetry);
        let follows_second = leader == 1 && layout.mobile > 1;
        let first_man = |column| if follows_second { column } else { image.squares[leader] };
        let mut columns = layout.free(1, image.taken) & self.part.along(1);
        if follows_second {
            columns &= self.part.along(0);
        } else if self.part.along(0) & bit(first_man(0)) == 0 {
            return;
        }

        // How far the child's index moves for each square of the parent's second man. With stride 1
        // the whole row is one word of the child. Otherwise each index is looked up by itself.
        let stride = index.second_stride + if follows_second { index.first_stride } else { 0 };
        if stride != 1 {
            for column in squares_of(columns) {
                let at = index.of(symmetry.square(first_man(column)), symmetry.square(column));
                let depth = image.chunk.word(at >> 6).depth_by_lanes::<L>(at as Square);
                let slot = bit(first_man(column));
                let is_won = depth != NEVER;
                never[column] = if is_won { 0 } else { slot };
                buffer.push(word_at(image.row, column), slot ^ never[column], depth);
            }
            return;
        }

        // The bits of that word are the parent's columns. What has no depth in it is never won.
        let back = layout.geometry.symmetry(symmetry.inverse);
        let word = image.chunk.word(index.of(symmetry.square(first_man(0)), 0) >> 6);
        for (depth, bits) in word.layers_up_to(self.cap) {
            let at_depth = if image.symmetry == 0 { bits } else { back.set(bits) } & columns;
            columns &= !at_depth;
            if buffer.lists(depth) {
                for column in squares_of(at_depth) {
                    buffer.push(word_at(image.row, column), bit(first_man(column)), depth);
                }
            }
        }
        if self.exit.side == Side::Defender {
            let on_leader = L::splat(bit(first_man(0)));
            for quad in (0..16).map(|number| 4 * number) {
                let slots = if follows_second { DIAGONAL.quad(quad) } else { on_leader };
                never.set_quad(quad, slots & L::select(columns >> quad));
            }
        }
    }

    /// A row in which the first man may stand anywhere.
    #[inline(always)]
    fn whole_words<L: Lanes>(
        &self,
        image: &RowImage<'_>,
        wanted: &Row,
        buffer: &mut ExitBuffer,
        never: &mut Row,
    ) {
        let layout = self.layout;
        let symmetry = layout.geometry.symmetry(image.symmetry);
        let back = layout.geometry.symmetry(symmetry.inverse);
        let index = ChildIndex::new(self, image, symmetry);
        let columns = match self.tie {
            Some(Tie { follower: 1, leader }) => bit(image.squares[leader]),
            _ => layout.free(1, image.taken),
        };

        let first_men = self.part.along(0);
        for column in squares_of(columns & self.part.along(1)) {
            let word = word_at(image.row, column);
            let second_man = symmetry.square(column);
            let free = layout.free(0, image.taken | layout.occupies(1, column));
            let mut wanted = free & first_men & wanted[column];
            if wanted == 0 {
                continue;
            }

            // If the child has another first man, as after some promotions, each bit of this word
            // lies in a different word there.
            if index.first_stride != 1 {
                let mut depths = [NEVER; 64];
                for first_man in squares_of(wanted) {
                    let at = index.of(symmetry.square(first_man), second_man);
                    depths[usize::from(first_man & 63)] =
                        image.chunk.word(at >> 6).depth_by_lanes::<L>(at as Square);
                }
                buffer.push_each::<L>(word, wanted, &depths);
                continue;
            }

            // Otherwise it is one word there too, which is taken a depth at a time.
            let child_word = image.chunk.word(index.of(0, second_man) >> 6);
            for (depth, bits) in child_word.layers_up_to(self.cap) {
                let bits = if image.symmetry == 0 { bits } else { back.set(bits) };
                buffer.push(word, bits & wanted, depth);
                wanted &= !bits;
            }
            never[column] = wanted;
        }
    }
}

/// Passes the depth behind each index of a block to a sink.
pub struct GatherBlock<'a> {
    pub gather: &'a Gather<'a>,
    pub block: usize,
    pub buffer: &'a mut ExitBuffer,
    pub sink: &'a mut dyn Sink,
}

impl Kernel for GatherBlock<'_> {
    type Output = Fallible<()>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Fallible<()> {
        self.gather.block::<L>(self.block, self.buffer, self.sink)
    }
}

/// A position's index within the child's block, as a function of the parent's first two men.
struct ChildIndex {
    base: usize,
    /// 1, 64 or 4096 as the man is the child's first, second or third, and 0 if he is captured.
    first_stride: usize,
    second_stride: usize,
}

impl ChildIndex {
    #[inline(always)]
    fn new(gather: &Gather<'_>, image: &RowImage<'_>, symmetry: &Symmetry) -> Self {
        let mut index = Self { base: 0, first_stride: 0, second_stride: 0 };
        let axes = gather.view.depths.layout.mobile.min(INNER);
        for (axis, &source) in gather.exit.sources[..axes].iter().enumerate() {
            let stride = 1 << (6 * axis);
            match source {
                0 if gather.layout.mobile > 0 => index.first_stride = stride,
                1 if gather.layout.mobile > 1 => index.second_stride = stride,
                _ => index.base += stride * usize::from(symmetry.square(image.squares[source])),
            }
        }
        index
    }

    /// The word times 64, plus the bit.
    #[inline(always)]
    fn of(&self, first: Square, second: Square) -> usize {
        self.base
            + self.first_stride * usize::from(first)
            + self.second_stride * usize::from(second)
    }
}
