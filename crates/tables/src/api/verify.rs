//! Checking stored depths against their successors, with the game's own move generator.
//!
//! If every position's depth follows from its successors', the table is right, by induction on
//! the depth. Moves, legality, mate and stalemate all come from the game's rules here, and none of
//! them from the solver.

use assay_core::Progress;
use rustc_hash::FxHashMap;
use serde::Serialize;
use shakmaty::Color;

use super::tables::Tables;
use crate::index::chunk::Chunk;
use crate::index::layout::{Address, Layout, word_at};
use crate::model::depth::{Depth, NEVER};
use crate::model::error::{Error, Fallible};
use crate::model::game::{Game, placement_of};
use crate::model::limits::MAX_MEN;
use crate::model::man::{CAPACITY, Side, Squares};
use crate::model::material::Material;
use crate::model::slice::Slice;
use crate::model::square::{Square, bit, squares_of};
use crate::provider::lookup::Lookup;
use crate::solver::source::Reader;
use crate::storage::depths::Depths;
use crate::storage::table_kind::TableKind;

/// How many positions to check. Every checksum is checked in any case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    All,
    /// About this many values, and no fewer, spread evenly over the ending. They are taken in
    /// runs, with one man on every square.
    Sample {
        /// The size of the sample.
        positions: u64,
        /// The same seed gives the same sample.
        seed: u64,
    },
}

/// The outcome of checking what is on disk of one ending.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The ending.
    pub material: Material,
    /// The slices that were on disk.
    pub slices: usize,
    /// The legal positions checked. One counts twice if it was checked for both sides' wins.
    pub checked: u64,
    /// How many of them have a value that does not follow from their successors'.
    pub wrong: u64,
    /// The first few of those, with the side whose win is in question as White.
    pub examples: Vec<String>,
}

/// The most wrong positions that are named.
const EXAMPLES: usize = 5;
/// A sample of a larger slice comes from about this many of its blocks, since checking any
/// position means reading dozens of them.
const SAMPLED_BLOCKS: usize = 500;

/// The depths of one word's positions, by the first man's square.
type Run = [Depth; 64];

/// What has been checked so far; see [`Verification`].
#[derive(Default)]
struct Findings {
    checked: u64,
    wrong: u64,
    examples: Vec<String>,
}

/// Checks the positions of one block, a word at a time.
///
/// The positions of a word differ only in the first man's square. A move by another man takes them
/// all to one other word, so that word is unpacked once, as a [`Run`], and serves them all.
struct Checker<'a> {
    layout: &'a Layout,
    /// By the side to move.
    depths: [&'a Depths; 2],
    /// The chunks that `depths` had no room for.
    spares: FxHashMap<(Side, usize), Option<Chunk>>,
    reader: Reader<'a>,
    /// For each man but the first and each square that it may move to, the depths there.
    runs: Vec<Run>,
    /// For each man, the squares whose runs are those of the current word.
    fetched: [u64; CAPACITY],
    findings: Findings,
}

impl<'a> Checker<'a> {
    fn new(lookup: &'a Lookup<'a>, depths: [&'a Depths; 2]) -> Self {
        let layout = &*depths[0].layout;
        Self {
            layout,
            depths,
            spares: FxHashMap::default(),
            reader: Reader::bulk(lookup),
            runs: vec![[0; 64]; 64 * layout.mobile],
            fetched: [0; CAPACITY],
            findings: Findings::default(),
        }
    }

    /// The stored depths with the first man on each square, and the others on `squares`.
    fn fetch(&mut self, turn: Side, squares: &Squares) -> Fallible<Run> {
        let mut run = [NEVER; 64];
        let Some(home) = self.layout.home(squares) else { return Ok(run) };
        let Some(at) = self.layout.address(squares) else { return Ok(run) };

        // The stored word may be an image of the one that is asked for.
        let geometry = self.layout.geometry;
        let back = geometry.symmetry(geometry.symmetry(home.symmetry).inverse);

        let spare = self.spares.entry((turn, at.block)).or_default();
        let chunk = self.depths[turn as usize].chunk(at.block, spare)?;
        for (depth, bits) in chunk.word(at.word).layers() {
            for square in squares_of(bits) {
                run[usize::from(back.square(square))] = depth;
            }
        }
        Ok(run)
    }

    fn check_word<G: Game>(&mut self, block: usize, word: usize) -> Fallible<()> {
        let layout = self.layout;

        // If two of the other men share a square, the word holds no positions.
        let squares = layout.squares(Address { block, word, bit: 0 });
        let others = &squares[layout.mobile.min(1)..layout.slice.len()];
        let occupied = others.iter().fold(0, |set, &square| set | bit(square));
        if occupied.count_ones() as usize != others.len() {
            return Ok(());
        }

        let stored = [self.fetch(Side::Attacker, &squares)?, self.fetch(Side::Defender, &squares)?];
        self.fetched = [0; CAPACITY];
        for first in squares_of(layout.free(0, occupied)) {
            let squares = layout.squares(Address { block, word, bit: first });
            for turn in Side::BOTH {
                let position = position_at::<G>(&layout.slice, &squares, turn);
                let same_word = &stored[turn.other() as usize];
                let expected = match &position {
                    Some(position) => self.by_successors(position, &squares, same_word)?,
                    None if turn == Side::Attacker => 0,
                    None => NEVER,
                };
                let is_right = stored[turn as usize][usize::from(first)] == expected;
                self.findings.record(position.as_ref(), is_right);
            }
        }
        Ok(())
    }

    /// The depth that a position should have. `same_word` holds the depths of its word with the
    /// other side to move.
    fn by_successors<G: Game>(
        &mut self,
        position: &G,
        squares: &Squares,
        same_word: &Run,
    ) -> Fallible<Depth> {
        let attacking = position.mover().is_white();
        let moves = position.moves();
        if moves.is_empty() {
            return Ok(if !attacking && position.in_check() { 0 } else { NEVER });
        }

        // The place of the mobile man on each square, or `CAPACITY` for none.
        let mut places = [CAPACITY as u8; 64];
        for place in 0..self.layout.mobile {
            places[usize::from(squares[place] & 63)] = place as u8;
        }

        // The attacker takes the quickest win, and the defender the slowest loss or any escape.
        let mut best = if attacking { NEVER } else { 0 };
        for played in moves {
            let step = G::quiet_step(played)
                .map(|(from, to)| (usize::from(places[usize::from(from)]), to));
            let depth = match step {
                // The first man's quiet moves stay in the word, and the others' in the slice.
                Some((0, to)) => same_word[usize::from(to)],
                Some((place @ ..CAPACITY, to)) => self.after_step(squares, place, to)?,
                _ => self.reader.depth(&placement_of(&position.after(played), Color::White))?,
            };
            best = if attacking { best.min(depth.saturating_add(1)) } else { best.max(depth) };
            if best == NEVER && !attacking {
                break;
            }
        }
        Ok(best)
    }

    /// The depth after the man at `place` has made a quiet move.
    #[inline(always)]
    fn after_step(&mut self, squares: &Squares, place: usize, to: Square) -> Fallible<Depth> {
        let run = 64 * place + usize::from(to);
        if self.fetched[place] & bit(to) == 0 {
            let mut after = *squares;
            after[place] = to;
            self.runs[run] = self.fetch(self.layout.slice[place].side().other(), &after)?;
            self.fetched[place] |= bit(to);
        }
        Ok(self.runs[run][usize::from(squares[0] & 63)])
    }
}

/// The game's own position, with the attacker as White, if its rules find it legal.
fn position_at<G: Game>(slice: &Slice, squares: &Squares, turn: Side) -> Option<G> {
    let color = |side| Color::from_white(side == Side::Attacker);
    let men = slice.iter().zip(squares).map(|(man, &at)| (color(man.side()), man.kind(), at));
    G::from_pieces(color(turn), men)
}

impl Findings {
    /// Takes note of one index, which has a `position` if it is legal.
    fn record<G: Game>(&mut self, position: Option<&G>, is_right: bool) {
        if position.is_some() {
            self.checked += 1;
        }
        if !is_right {
            self.wrong += 1;
            self.examples.push(position.map_or_else(|| "an illegal position".into(), G::text));
            self.examples.truncate(EXAMPLES);
        }
    }

    fn add(&mut self, other: Self) {
        self.checked += other.checked;
        self.wrong += other.wrong;
        self.examples.extend(other.examples);
        self.examples.truncate(EXAMPLES);
    }
}

impl Coverage {
    /// The blocks of a slice to check, in rising order.
    fn blocks(self, layout: &Layout) -> Vec<usize> {
        let mut blocks: Vec<usize> =
            (0..layout.blocks.len()).filter(|&block| layout.occupied(block).is_some()).collect();
        if let Self::Sample { seed, .. } = self {
            blocks = fastrand::Rng::with_seed(seed).choose_multiple(blocks, SAMPLED_BLOCKS);
            blocks.sort_unstable();
        }
        blocks
    }

    /// The words of a block of the slice with this number, in the order in which to check them.
    fn words(self, layout: &Layout, slice_number: usize, block: usize) -> Vec<usize> {
        let mut words = Vec::new();
        for row in squares_of(layout.free(2, 0)) {
            words.extend(squares_of(layout.free(1, 0)).map(|column| word_at(row, column)));
        }
        if let Self::Sample { seed, .. } = self {
            // Each block has its own order, so the sample does not depend on the threads.
            let salt = (slice_number << 16 | block).reverse_bits() as u64;
            fastrand::Rng::with_seed(seed ^ salt).shuffle(&mut words);
        }
        words
    }

    /// The values to check in each of this many blocks.
    fn quota(self, blocks: usize) -> u64 {
        match self {
            Self::All => u64::MAX,
            Self::Sample { positions, .. } => positions.div_ceil(blocks as u64),
        }
    }
}

/// Checks these slices of an ending.
fn verify<G: Game>(
    lookup: &Lookup<'_>,
    material: &Material,
    slices: &[Slice],
    coverage: Coverage,
) -> Fallible<Verification> {
    let layouts = slices.iter().map(|&slice| Layout::reduced(G::geometry(), slice));
    let chosen: Vec<Vec<usize>> = layouts.map(|layout| coverage.blocks(&layout)).collect();
    let chosen_in_all = chosen.iter().map(Vec::len).sum();

    let task = format!("Verifying {material}");
    let by_block = lookup.each_block(&task, slices, &Side::BOTH, |number, block, depths| {
        if chosen[number].binary_search(&block).is_err() {
            return Ok(Findings::default());
        }
        let quota = coverage.quota(chosen_in_all);
        let mut checker = Checker::new(lookup, depths);
        for word in coverage.words(checker.layout, number, block) {
            lookup.progress.check()?;
            if checker.findings.checked >= quota {
                break;
            }
            checker.check_word::<G>(block, word)?;
        }
        Ok(checker.findings)
    })?;

    let mut total = Findings::default();
    for findings in by_block {
        total.add(findings);
    }
    let Findings { checked, wrong, examples } = total;
    Ok(Verification { material: *material, slices: slices.len(), checked, wrong, examples })
}

impl Tables {
    /// Checks what is on disk of an ending. A file that fails its checksums is rebuilt first,
    /// or only removed if it has no depths.
    pub fn verify<G: Game>(
        &self,
        material: &Material,
        coverage: Coverage,
        progress: &Progress,
    ) -> Result<Verification, Error> {
        let cache = self.cache::<G>();
        // What is in memory may be sounder than what is on disk.
        cache.forget();

        // Of tables without depths only the checksums are checked. The largest have no other kind.
        for store in cache.stores_on_disk()?.iter().filter(|store| !store.has_depths()) {
            cache.with_build_and_repair(progress, |_| store.read_through(material, progress))?;
        }
        if material.men() > MAX_MEN {
            return cache.with_build_and_repair(progress, |lookup| {
                verify::<G>(lookup, material, &[], coverage)
            });
        }

        self.require_men(material.men())?;
        let all = Slice::of_both_sides(G::geometry(), material);
        // The list is made once, so that the slices of a pack that is discarded stay on it.
        let mut slices = None;
        cache.with_build_and_repair(progress, |lookup| {
            let store = cache.store(TableKind::Depths);
            // A broken index does not say which slices were lost, so then all are restored.
            let refreshed = material.attacks().try_for_each(|attack| store.refresh(&attack));
            let held = |slice: &Slice| refreshed.is_err() || store.known(slice).is_some();
            let slices =
                slices.get_or_insert_with(|| all.iter().copied().filter(held).collect::<Vec<_>>());
            refreshed?;
            verify::<G>(lookup, material, slices, coverage)
        })
    }
}
