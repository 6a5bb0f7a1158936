//! How far a solve follows promotions.
//!
//! Each promotion leads to an ending with as many men and one pawn fewer, which costs more to solve
//! than its parent and is mostly beside the point. A *horizon* lists the endings that are followed.
//! Any other promotion leads to a *stand-in*: the position in which the pawn has reached the last
//! rank and has not changed.
//!
//! A stand-in's result is known if the other side can decide the game by taking that pawn, since it
//! then does not matter what the pawn has become. Otherwise the [`Bound`] says who gets the benefit
//! of the doubt.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;
use shakmaty::Role;

use super::geometry::Geometry;
use super::man::{Kind, Man, Side};
use super::material::Material;
use super::placement::Placement;
use super::slice::Slice;

/// Which way a table errs where it does not follow a promotion.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bound {
    /// The defender gets the benefit of the doubt, so every win in the table is a real one.
    Lower,
    /// The attacker gets it, so what the table does not win is really not won.
    Upper,
}

impl Bound {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    /// The bound that can prove the attacker's win, or else that he has none.
    pub fn that_proves(is_won: bool) -> Self {
        if is_won { Self::Lower } else { Self::Upper }
    }

    pub fn other(self) -> Self {
        Self::that_proves(self == Self::Upper)
    }

    /// The side whose results the bound proves, and who never gets the benefit of the doubt.
    pub fn prover(self) -> Side {
        match self {
            Self::Lower => Side::Attacker,
            Self::Upper => Side::Defender,
        }
    }
}

/// Which of an ending's [promotions](Material::promotions) are followed, as one bit for each.
///
/// With the bound, it is all that the ending's table depends on. Six men have at most 224.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Followed([u64; 4]);

impl Followed {
    /// The endings that it stands for in a table of `material`.
    pub fn endings(self, material: &Material) -> BTreeSet<Material> {
        let is_set = |number: usize| self.0[number / 64] >> (number % 64) & 1 != 0;
        let numbered = material.promotions().into_iter().enumerate();
        numbered.filter(|&(number, _)| is_set(number)).map(|(_, ending)| ending).collect()
    }

    /// Reads what [`Display`](fmt::Display) writes.
    pub fn from_hex(text: &str) -> Option<Self> {
        let mut words = [0; 4];
        for (number, digits) in text.as_bytes().rchunks(16).enumerate() {
            *words.get_mut(number)? = u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        }
        Some(Self(words))
    }
}

/// As one hexadecimal number.
impl fmt::Display for Followed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let highest = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        write!(f, "{:x}", self.0[highest])?;
        self.0[..highest].iter().rev().try_for_each(|word| write!(f, "{word:016x}"))
    }
}

/// The endings of one size that are solved. Smaller ones are always exact.
#[derive(Debug)]
pub struct Horizon {
    pub bound: Bound,
    pub men: usize,
    /// Each ending within it, with what it follows. That is `None` if it follows everything.
    endings: FxHashMap<Material, Option<Followed>>,
}

impl Horizon {
    pub fn new(bound: Bound, men: usize, endings: &BTreeSet<Material>) -> Self {
        debug_assert!(endings.iter().all(|ending| ending.men() == men));
        let followed = |ending: &Material| (*ending, followed_from(ending, endings));
        Self { bound, men, endings: endings.iter().map(followed).collect() }
    }

    /// The endings within it.
    pub fn endings(&self) -> impl Iterator<Item = Material> {
        self.endings.keys().copied()
    }

    /// Whether a promotion into this slice is not followed.
    pub fn excludes(&self, slice: &Slice) -> bool {
        slice.len() == self.men && !self.endings.contains_key(&slice.material())
    }

    /// What the table of an ending within it follows, unless that is everything.
    pub fn followed(&self, material: &Material) -> Option<Followed> {
        // An ending beyond it must never be taken for exact, or a bound would be stored as such.
        *self.endings.get(material).expect("only stand-ins are read beyond the horizon")
    }

    /// What a move from `parent` to `next` leads to: that position, or the stand-in for it. The two
    /// must be in the same orientation.
    pub fn limit(&self, geometry: &Geometry, parent: &Slice, next: &Placement) -> Placement {
        let is_candidate = next.men.len() == self.men;
        match is_candidate.then(|| promoted_man(geometry, parent, next)).flatten() {
            Some(promoted) if self.excludes(&next.slice()) => stand_in(next, promoted),
            _ => *next,
        }
    }
}

/// The promotions that lead on from `material` without leaving `endings`, unless those are all.
fn followed_from(material: &Material, endings: &BTreeSet<Material>) -> Option<Followed> {
    let all = material.promotions();
    let mut reached = vec![*material];
    let mut followed = Followed::default();

    // An ending sorts before those that lead to it, so each is met after them.
    for (number, ending) in all.iter().enumerate().rev() {
        let leads_here = |from: &Material| from.next_promotions().any(|next| next == *ending);
        if endings.contains(ending) && reached.iter().any(leads_here) {
            reached.push(*ending);
            followed.0[number / 64] |= 1 << (number % 64);
        }
    }
    (reached.len() <= all.len()).then_some(followed)
}

/// The piece that a pawn of `parent` has just become, if the move was a promotion without a capture.
pub fn promoted_man(geometry: &Geometry, parent: &Slice, next: &Placement) -> Option<Man> {
    let side = next.turn.other();
    let movement = geometry.pawn(side);
    let man_on = |square| next.men.iter().copied().find(|man| man.square() == square);
    if next.men.len() != parent.len() {
        return None;
    }

    let mut pawns = parent.fixed().iter().filter(|it| it.side() == side && it.role() == Role::Pawn);
    let moved = pawns.find(|pawn| man_on(pawn.square()).is_none())?;
    man_on(movement.push[usize::from(moved.square())]?).filter(|man| man.role() != Role::Pawn)
}

/// The stand-in for a position in which a pawn has just become `promoted`.
pub fn stand_in(position: &Placement, promoted: Man) -> Placement {
    let men = position.men.map(|man| if man == promoted { man.as_kind(Kind::Pawn) } else { man });
    Placement { men, turn: position.turn }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endings(names: &str) -> BTreeSet<Material> {
        names.split(' ').map(|name| name.parse().unwrap()).collect()
    }

    #[test]
    fn a_table_depends_only_on_the_endings_that_it_reaches() {
        let root = "KPPvKPP".parse().unwrap();
        let within = endings("KPPvKPP KQPvKPP KQPvKNP KRRvKRR");
        let followed = Horizon::new(Bound::Lower, 6, &within).followed(&root).unwrap();
        let read_back = Followed::from_hex(&followed.to_string()).unwrap();
        assert_eq!(read_back.endings(&root), endings("KQPvKPP KQPvKNP"));
        assert_eq!(root.promotions().len(), 15 * 15 - 1);
    }

    #[test]
    fn an_ending_that_follows_everything_is_exact() {
        let horizon =
            Horizon::new(Bound::Upper, 4, &endings("KPvKP KQvKP KQvKQ KQvKR KQvKB KQvKN"));
        let followed = |name: &str| horizon.followed(&name.parse().unwrap());
        assert_eq!([followed("KQvKP"), followed("KQvKN")], [None, None]);
        assert!(followed("KPvKP").is_some());
    }
}
