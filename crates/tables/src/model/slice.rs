//! Slices: the sets of positions that share their material and their fixed men.
//!
//! KRPvKR with the pawn on b5 is one slice, which holds every placement of the kings and rooks.
//! Their quiet moves stay within it. The pawn's moves and all captures are [exits](super::exit).
//!
//! The slice with the pawn on g5 is its mirror image. Only one of the two is solved and stored:
//! the [canonical](Slice::canonical) one, which other modules call the *stored orientation*.

use shakmaty::{ByRole, Role};

use super::geometry::{Geometry, Group};
use super::man::{Kind, Man, Men, Side, Squares};
use super::material::Material;
use super::placement::Placement;
use super::square::{bit, squares_of};

/// The fixed men on their squares, and the mobile men without squares.
///
/// Play never returns to a slice that it has left, so each is solved after those it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slice(Men);

impl std::ops::Deref for Slice {
    type Target = Men;

    #[inline(always)]
    fn deref(&self) -> &Men {
        &self.0
    }
}

impl Slice {
    #[inline]
    pub fn of(men: &Men) -> Self {
        Self(men.map(|man| match man.kind() {
            Kind::PassingPawn => man.as_kind(Kind::Pawn),
            _ if man.is_mobile() => man.on(0),
            _ => man,
        }))
    }

    /// The slices that stand for all of an ending in which White attacks, castling rights aside.
    pub fn all(geometry: &Geometry, material: &Material) -> Vec<Self> {
        // Add one man at a time, in every way that he fits.
        let mut sets: Vec<Vec<Man>> = vec![Vec::new()];
        for (side, counts) in Side::BOTH.into_iter().zip(material.sides()) {
            for role in Role::ALL {
                let choices = choices_for(geometry, side, role);
                for _ in 0..counts[role] {
                    sets = sets.iter().flat_map(|set| extensions(set, &choices)).collect();
                }
            }
        }

        let mut slices: Vec<Self> = sets
            .into_iter()
            .map(|men| Self(men.into_iter().collect()).canonical(geometry).0)
            .collect();
        slices.sort_unstable();
        slices.dedup();
        slices
    }

    /// The slices that hold both sides' wins in an ending.
    pub fn of_both_sides(geometry: &Geometry, material: &Material) -> Vec<Self> {
        material.attacks().flat_map(|attack| Self::all(geometry, &attack)).collect()
    }

    /// The pawns, and the kings and rooks that have a castling right.
    pub fn fixed(&self) -> &[Man] {
        &self[self.mobile()..]
    }

    /// The ending, with the attacker as White.
    pub fn material(&self) -> Material {
        Material::from_sides(Side::BOTH.map(|side| self.count(side)))
    }

    fn count(&self, side: Side) -> ByRole<u8> {
        let mut counts = ByRole::default();
        for man in self.iter().filter(|man| man.side() == side) {
            counts[man.role()] += 1;
        }
        counts
    }

    /// Whether the attacker has a bare king, so that there is nothing to solve or store.
    pub fn is_hopeless(&self) -> bool {
        self.iter().all(|man| man.side() == Side::Defender || man.role() == Role::King)
    }

    /// In a [stand-in](super::horizon), the place of the pawn that has reached the last rank.
    #[inline]
    pub fn arrived_pawn(&self, geometry: &Geometry) -> Option<usize> {
        self.iter().position(|man| {
            man.role() == Role::Pawn
                && geometry.pawn(man.side()).promotions & bit(man.square()) != 0
        })
    }

    /// Whether either side has a castling right.
    pub fn has_castling(&self) -> bool {
        self.iter().any(|man| man.kind() == Kind::CastlingKing)
    }

    /// The position with the mobile men on `squares`.
    pub fn place(&self, squares: &Squares, turn: Side) -> Placement {
        let mut men = self.padded();
        for (man, &square) in men.iter_mut().zip(&squares[..self.mobile()]) {
            *man = man.on(square);
        }
        Placement { men: Men::sorted(men), turn }
    }

    /// The symmetries of the game with these men, wherever they stand.
    pub fn symmetries(&self, geometry: &Geometry) -> impl Iterator<Item = u8> + use<> {
        let group = self.iter().fold(Group::MAX, |group, man| group & geometry.group(man.kind()));
        squares_of(group.into())
    }

    fn image(&self, geometry: &Geometry, symmetry: u8) -> Self {
        let symmetry = geometry.symmetry(symmetry);
        Self(self.map(|man| match man.is_mobile() {
            true => man,
            false => man.on(symmetry.square(man.square())),
        }))
    }

    /// The symmetries that map this slice onto itself.
    ///
    /// In chess that is all eight without pawns. With pawns it is the identity alone, unless they
    /// mirror each other, as on b2 and g2.
    pub fn stabiliser(&self, geometry: &Geometry) -> Group {
        self.symmetries(geometry)
            .filter(|&s| self.image(geometry, s) == *self)
            .map(|s| 1 << s)
            .sum()
    }

    /// The image that is stored, and the symmetry that leads to it.
    #[inline]
    pub fn canonical(&self, geometry: &Geometry) -> (Self, u8) {
        if self.fixed().is_empty() {
            return (*self, 0);
        }
        let images = self.symmetries(geometry).skip(1).map(|s| (self.image(geometry, s), s));
        images.fold((*self, 0), Ord::min)
    }

    /// False only if no play leads from this slice to `goal`.
    ///
    /// It may be true where there is no such play, which only costs Chess(SP) some work.
    pub fn may_reach(&self, geometry: &Geometry, goal: &Self) -> bool {
        Side::BOTH.into_iter().all(|side| self.side_may_reach(geometry, goal, side))
    }

    fn side_may_reach(&self, geometry: &Geometry, goal: &Self, side: Side) -> bool {
        // Each piece that the side still lacks uses up a pawn.
        let have = self.count(side);
        let need = goal.count(side);
        let pieces = &Role::ALL[1..];
        let promotions: u8 = pieces.iter().map(|&role| need[role].saturating_sub(have[role])).sum();
        if need.pawn + promotions > have.pawn {
            return false;
        }

        // Each of its fixed men in the goal must come from one here.
        let captures = self.size_of(side.other()) - goal.size_of(side.other());
        let mut targets = goal.fixed().iter().filter(|to| to.side() == side);
        targets.all(|&to| self.fixed().iter().any(|&from| may_become(geometry, from, to, captures)))
    }

    fn size_of(&self, side: Side) -> i32 {
        self.iter().filter(|man| man.side() == side).count() as i32
    }
}

/// Whether one fixed man could turn into another with at most this many captures.
fn may_become(geometry: &Geometry, from: Man, to: Man, captures: i32) -> bool {
    // A castling right is kept only by standing still.
    if from.role() != Role::Pawn || to.role() != Role::Pawn {
        return from == to;
    }

    let (from_x, from_y) = geometry.points[usize::from(from.square())];
    let (to_x, to_y) = geometry.points[usize::from(to.square())];
    let advance = if to.side() == Side::Attacker { to_y - from_y } else { from_y - to_y };
    let files_crossed = (to_x - from_x).abs() / geometry.capture_width;
    from.side() == to.side() && advance >= 0 && files_crossed <= captures
}

impl Placement {
    /// The slice that holds this position once any en passant right has lapsed.
    pub fn slice(&self) -> Slice {
        Slice::of(&self.men)
    }
}

/// Every form that a man with this role can have in a slice without castling rights.
fn choices_for(geometry: &Geometry, side: Side, role: Role) -> Vec<Man> {
    if role != Role::Pawn {
        return vec![Man::new(side, Kind::of(role), 0)];
    }
    let movement = geometry.pawn(side);
    let plain = squares_of(movement.squares).map(|at| Man::new(side, Kind::Pawn, at));
    let limping = squares_of(movement.limping).map(|at| Man::new(side, Kind::LimpingPawn, at));
    plain.chain(limping).collect()
}

/// `set` with each of `choices` that fits.
fn extensions<'a>(set: &'a [Man], choices: &'a [Man]) -> impl Iterator<Item = Vec<Man>> + 'a {
    let fitting = choices.iter().filter(move |&&new| set.iter().all(|&old| may_follow(old, new)));
    fitting.map(move |&new| [set, &[new]].concat())
}

/// Pawns need squares of their own, and one side's pawns are added in one order only.
fn may_follow(old: Man, new: Man) -> bool {
    if old.is_mobile() || new.is_mobile() {
        return true;
    }
    old.square() != new.square() && (old.side() != new.side() || old < new)
}
