//! The moves that leave a slice.
//!
//! An exit leads to a *child* slice, which has been solved already. So its results are known before
//! the solver starts, and each needs an index to enter at in the *parent*, the slice being solved.
//!
//! A pawn stands on one square throughout the slice, so its move enters at the position before the
//! move. A capture by a mobile man could come from many squares. It enters at its *slot*: the index
//! at which the capturer shares his victim's square. Here a rook on a1 takes a knight on a5.
//!
//! ```text
//!   position                  slot                        child
//!   a5  n                     a5  R and n                 a5  R
//!   ..        ────────────>   ..            ══════════    ..
//!   a1  R     ordinary move   a1            same depth    a1
//! ```
//!
//! No position has that index, so it is free to hold the child's depth. The solver then treats the
//! capture as the rook's ordinary move to a5, from wherever the rook comes.

use shakmaty::Role;

use super::geometry::Geometry;
use super::horizon::Horizon;
use super::man::{CAPACITY, Kind, Man, Men, Side, Squares};
use super::placement::{PawnMove, Placement, pawn_moves, settle_rights};
use super::slice::Slice;
use super::square::{Square, bit, squares_of};

/// One way out of a slice, for all of its positions at once.
///
/// "The knight takes the rook" is one exit, on whichever square it happens. Each move of a pawn is
/// one, and a promotion is one for each new piece.
pub struct Exit {
    /// Whose move it is.
    pub side: Side,
    /// The mover's place among the slice's men.
    pub mover: usize,
    /// The place of the man who is captured.
    pub victim: Option<usize>,
    /// Where a pawn arrives; `None` for a mobile man.
    pub to: Option<Square>,
    /// What a pawn becomes. The exits of one promotion follow each other, the queen first.
    pub promotion: Option<Kind>,
    /// The squares that must be empty.
    pub clear: u64,
    /// The slice that it leads to, which need not be in its stored orientation.
    pub child: Slice,
    /// For each man of the child, its place among this slice's men.
    pub sources: [usize; CAPACITY],
}

impl Exit {
    /// `arrives` is what a fixed mover becomes, and `None` for a mobile one.
    fn new(slice: &Slice, mover: usize, arrives: Option<Man>, victim: Option<usize>) -> Self {
        let mut men = slice.padded();
        men[mover] = arrives.unwrap_or(men[mover]);
        if let Some(victim) = victim {
            men[victim] = Man::NONE;
        }
        settle_rights(&mut men);

        // Sorting the places as the men will be sorted shows where each man of the child was.
        let mut sources = std::array::from_fn(|place| place);
        sources.sort_by_key(|&place| men[place]);

        Self {
            side: slice[mover].side(),
            mover,
            victim,
            to: arrives.map(Man::square),
            promotion: arrives.map(Man::kind).filter(|kind| kind.role() != slice[mover].role()),
            clear: 0,
            child: Slice::of(&Men::sorted(men)),
            sources,
        }
    }

    /// The indices of `slice` at which this exit gives `child`: slots, or positions before a pawn's
    /// move. There can be several if the child has like men.
    pub fn origins(&self, slice: &Slice, child: &Placement) -> Vec<Squares> {
        let arrangements = child.men.arrangements();
        arrangements
            .iter()
            .filter_map(|after| self.origin(slice, &after[..child.men.len()]))
            .collect()
    }

    /// The index at which this exit leaves the child's men on the squares `after`, if there is one.
    fn origin(&self, slice: &Slice, after: &[Square]) -> Option<Squares> {
        // Mobile men are where the child has them. Fixed men must be where the exit leaves them.
        let mut squares = slice.squares();
        for (&source, &square) in self.sources.iter().zip(after) {
            if slice[source].is_mobile() {
                squares[source] = square;
                continue;
            }
            let expected = match self.to {
                Some(to) if source == self.mover => to,
                _ => squares[source],
            };
            if square != expected {
                return None;
            }
        }

        // The victim stood where the mover arrives.
        if let Some(victim) = self.victim {
            let square = self.to.unwrap_or(squares[self.mover]);
            if !slice[victim].is_mobile() && squares[victim] != square {
                return None;
            }
            squares[victim] = square;
        }

        // Only in a slot may two men share a square.
        let occupied = squares[..slice.len()].iter().fold(0, |set, &square| set | bit(square));
        let is_slot = self.to.is_none();
        let distinct = if is_slot { slice.len() - 1 } else { slice.len() };
        let is_possible = occupied.count_ones() as usize == distinct && occupied & self.clear == 0;
        is_possible.then_some(squares)
    }

    /// The positions, legal or not, from which this exit gives `child`.
    pub fn predecessors(
        &self,
        geometry: &Geometry,
        slice: &Slice,
        child: &Placement,
    ) -> Vec<Placement> {
        let mut before = Vec::new();
        for squares in self.origins(slice, child) {
            let placement = slice.place(&squares, self.side);
            match self.to {
                Some(_) => before.push(placement),
                None => before.extend(
                    placement.retractions(geometry, slice[self.mover].on(squares[self.mover])),
                ),
            }
        }
        before
    }
}

/// Every way out of a slice.
#[derive(Default)]
pub struct Exits {
    /// The exits that the solver takes for whole words of positions at once.
    pub regular: Vec<Exit>,
    /// Fixed men whose moves are followed one position at a time: all of them while there is a
    /// castling right, and a pawn whose double step could be taken en passant.
    pub irregular: Vec<usize>,
    /// Slices into which the irregular moves may lead, and who is then to move.
    irregular_children: Vec<(Slice, Side)>,
}

impl Exits {
    /// The exits of a slice. Promotions beyond the `horizon` lead to a stand-in, whose own exits are
    /// the captures of its pawn by mobile men.
    pub fn of(geometry: &Geometry, slice: &Slice, horizon: Option<&Horizon>) -> Self {
        let mut exits = Self::default();
        if let Some(pawn) = slice.arrived_pawn(geometry) {
            let capturers =
                (0..slice.mobile()).filter(|&at| slice[at].side() != slice[pawn].side());
            exits.regular.extend(capturers.map(|mover| Exit::new(slice, mover, None, Some(pawn))));
            return exits;
        }

        for (mover, &man) in slice.iter().enumerate() {
            let victims: Vec<usize> = (0..slice.len())
                .filter(|&place| slice[place].side() != man.side())
                .filter(|&place| slice[place].role() != Role::King)
                .collect();

            if man.is_mobile() {
                for victim in victims {
                    exits.regular.push(Exit::new(slice, mover, None, Some(victim)));
                }
            } else {
                exits.add_fixed_man(geometry, slice, mover, &victims, horizon);
            }
        }
        exits
    }

    fn add_fixed_man(
        &mut self,
        geometry: &Geometry,
        slice: &Slice,
        mover: usize,
        victims: &[usize],
        horizon: Option<&Horizon>,
    ) {
        let side = slice[mover].side();
        let mut after_en_passant = Vec::new();
        let mut moves = match slice[mover].role() {
            Role::Pawn => pawn_exits(geometry, slice, mover, victims, &mut after_en_passant),
            _ => castler_exits(slice, mover, victims),
        };
        if let Some(horizon) = horizon {
            stop_at(horizon, slice, &mut moves);
        }

        if !slice.has_castling() && after_en_passant.is_empty() {
            self.regular.extend(moves);
            return;
        }

        // No slice stores a position with an en passant right. Its value takes one more ply, so
        // the slices after that capture are children too, with the first mover to move again.
        self.irregular.push(mover);
        self.irregular_children.extend(moves.iter().map(|exit| (exit.child, side.other())));
        self.irregular_children.extend(after_en_passant.into_iter().map(|child| (child, side)));
    }

    /// The slices that these moves lead to, and who is then to move.
    pub fn children(&self) -> impl Iterator<Item = (Slice, Side)> {
        let regular = self.regular.iter().map(|exit| (exit.child, exit.side.other()));
        regular.chain(self.irregular_children())
    }

    /// The same for the irregular moves alone.
    pub fn irregular_children(&self) -> impl Iterator<Item = (Slice, Side)> {
        self.irregular_children.iter().copied()
    }
}

/// Replaces one pawn's promotions beyond the horizon by a single exit to their stand-in. That takes
/// the place of the first of them, so a promotion still begins with the queen's exit.
fn stop_at(horizon: &Horizon, slice: &Slice, exits: &mut Vec<Exit>) {
    let is_beyond = |exit: &Exit| exit.promotion.is_some() && horizon.excludes(&exit.child);
    let Some(first) = exits.iter().position(is_beyond) else { return };

    let Exit { side, mover, to, promotion, clear, .. } = exits[first];
    let pawn = to.map(|to| Man::new(side, Kind::Pawn, to));
    exits.retain(|exit| !is_beyond(exit));
    exits.insert(first, Exit { promotion, clear, ..Exit::new(slice, mover, pawn, None) });
}

/// The exits of a king or rook that gives up its castling right. Only their children are of use.
fn castler_exits(slice: &Slice, mover: usize, victims: &[usize]) -> Vec<Exit> {
    let man = slice[mover];
    let moved = man.as_kind(man.kind().without_rights());
    let captures_or_not = victims.iter().copied().map(Some).chain([None]);
    captures_or_not.map(|victim| Exit::new(slice, mover, Some(moved), victim)).collect()
}

/// The exits of one pawn. The slices in which it has been taken en passant go to `after_en_passant`.
fn pawn_exits(
    geometry: &Geometry,
    slice: &Slice,
    mover: usize,
    victims: &[usize],
    after_en_passant: &mut Vec<Slice>,
) -> Vec<Exit> {
    let fixed = slice.fixed().iter().fold(0, |set, man| set | bit(man.square()));
    let side = slice[mover].side();

    let mut exits = Vec::new();
    for PawnMove { arrives, captures, skips } in pawn_moves(geometry, slice[mover]) {
        let to = arrives.square();
        if captures {
            for &victim in victims {
                let can_be_there = match slice[victim] {
                    man if man.is_mobile() => fixed & bit(to) == 0,
                    man => man.square() == to,
                };
                if can_be_there {
                    exits.push(Exit::new(slice, mover, Some(arrives), Some(victim)));
                }
            }
            continue;
        }

        let clear = bit(to) | skips.map_or(0, bit);
        if fixed & clear != 0 {
            continue;
        }
        exits.push(Exit { clear, ..Exit::new(slice, mover, Some(arrives), None) });

        // An enemy pawn attacks the skipped square from where one of ours there would attack it.
        if let Some(skipped) = skips.filter(|_| geometry.en_passant) {
            for from in squares_of(geometry.pawn(side).captures[usize::from(skipped)]) {
                let taker = Man::new(side.other(), Kind::Pawn, from);
                if let Some(place) = slice.iter().position(|&man| man == taker) {
                    let capture = Exit::new(slice, place, Some(taker.on(skipped)), Some(mover));
                    after_en_passant.push(capture.child);
                }
            }
        }
    }

    // The sort is stable, so it brings the four exits of each promotion together, the queen first.
    exits.sort_by_key(|exit| (exit.to, exit.victim));
    exits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::game::geometries;

    #[test]
    fn every_slice_that_play_leads_to_may_be_reached() {
        let random = &mut fastrand::Rng::with_seed(3);
        for geometry in geometries() {
            for name in ["KPvKRN", "KPPvKN", "KNPvKP"] {
                let starts = Slice::all(geometry, &name.parse().unwrap());
                for _ in 0..200 {
                    let mut path = vec![*random.choice(&starts).unwrap()];
                    let children =
                        |slice| Exits::of(geometry, &slice, None).children().collect::<Vec<_>>();
                    while let Some((next, _)) = random.choice(children(path[path.len() - 1])) {
                        assert!(
                            path.iter().all(|from| from.may_reach(geometry, &next)),
                            "{path:?}"
                        );
                        path.push(next);
                    }
                }
            }
        }
    }
}
