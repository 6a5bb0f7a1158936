//! Endings by name, such as `KRPvKR`.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use shakmaty::{ByRole, Role};
use ts_rs::TS;

/// The men of an ending. White has those before the `v`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub struct Material([ByRole<u8>; 2]);

/// Why a text names no ending.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not an ending such as KRPvKR: {cause}")]
pub struct MaterialError {
    text: String,
    cause: String,
}

/// The most men on one side.
const SIDE_LIMIT: usize = 16;

impl Material {
    pub(crate) fn from_sides(sides: [ByRole<u8>; 2]) -> Self {
        Self(sides)
    }

    pub(crate) fn sides(&self) -> [ByRole<u8>; 2] {
        self.0
    }

    /// Every ending of three to `men` men once, the stronger side first, the smaller endings first.
    pub fn up_to(men: usize) -> Vec<Self> {
        let bare_king = ByRole { king: 1, ..ByRole::default() };
        let mut level = vec![Self([bare_king; 2])];
        let mut all = Vec::new();
        for _ in 2..men {
            level = level.into_iter().flat_map(Self::with_one_more_man).collect();
            level.sort_unstable();
            level.dedup();
            all.extend(&level);
        }
        all
    }

    fn with_one_more_man(self) -> Vec<Self> {
        let mut larger = Vec::new();
        for side in 0..2 {
            for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
                let mut ending = self;
                ending.0[side][role] += 1;
                larger.push(ending.stronger_first());
            }
        }
        larger
    }

    /// The number of men, kings and pawns included.
    pub fn men(&self) -> usize {
        self.0.into_iter().flatten().map(usize::from).sum()
    }

    /// The number of pawns.
    pub fn pawns(&self) -> usize {
        self.0.iter().map(|side| usize::from(side.pawn)).sum()
    }

    /// The ending after a pawn of White's (side 0) or Black's has become `role`, if there is one.
    pub(crate) fn promoted(&self, side: usize, role: Role) -> Option<Self> {
        let mut ending = *self;
        ending.0[side].pawn = ending.0[side].pawn.checked_sub(1)?;
        ending.0[side][role] += 1;
        Some(ending)
    }

    /// The endings that one promotion by this side leads to, the queen's first.
    pub(crate) fn promotions_by(self, side: usize) -> impl Iterator<Item = Self> {
        let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        roles.into_iter().filter_map(move |role| self.promoted(side, role))
    }

    /// The same for both sides.
    pub(crate) fn next_promotions(self) -> impl Iterator<Item = Self> {
        self.promotions_by(0).chain(self.promotions_by(1))
    }

    /// The endings that any number of promotions lead to, in order. Names of folders depend on it.
    pub(crate) fn promotions(&self) -> Vec<Self> {
        let mut all = BTreeSet::new();
        let mut waiting = vec![*self];
        while let Some(ending) = waiting.pop() {
            waiting.extend(ending.next_promotions().filter(|&next| all.insert(next)));
        }
        all.into_iter().collect()
    }

    /// The same ending with the colours exchanged.
    pub fn flipped(&self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// Whether White has a bare king.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.0[0].iter().sum::<u8>() == 1
    }

    /// The ending's tables, one for each side that could win, with that side as White.
    pub(crate) fn attacks(&self) -> impl Iterator<Item = Self> + use<> {
        let other = Some(self.flipped()).filter(|other| other != self);
        [*self].into_iter().chain(other).filter(|attack| !attack.is_hopeless())
    }

    /// The ending under its usual name, in which White has more men, or else the better ones.
    pub fn stronger_first(&self) -> Self {
        if strength(&self.0[0]) >= strength(&self.0[1]) { *self } else { self.flipped() }
    }
}

/// Orders sides by the number of their men, and then by the best of them.
fn strength(side: &ByRole<u8>) -> [u8; 5] {
    [side.iter().sum(), side.queen, side.rook, side.bishop, side.knight]
}

/// Every ending comes after those into which it can turn.
impl Ord for Material {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |m: &Self| (m.men(), m.pawns(), std::cmp::Reverse(m.0.each_ref().map(strength)));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(letters_of).join("v"))
    }
}

/// One side's men, from the king down to the pawns.
fn letters_of(side: ByRole<u8>) -> String {
    let roles = Role::ALL.into_iter().rev();
    roles.flat_map(|role| std::iter::repeat_n(role.upper_char(), side[role].into())).collect()
}

impl Serialize for Material {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads `KRPvKR`, in any case and order, also as `KRP-KR`, `KRP vs KR` or `KRPKR`, and with `S`
/// for the knight.
impl FromStr for Material {
    type Err = MaterialError;

    fn from_str(text: &str) -> Result<Self, MaterialError> {
        parse_sides(text)
            .map(Self)
            .map_err(|cause| MaterialError { text: text.chars().take(40).collect(), cause })
    }
}

fn parse_sides(text: &str) -> Result<[ByRole<u8>; 2], String> {
    // The S of "vs" must not be read as a knight.
    let letters = text.to_uppercase().replace([' ', '+'], "").replace("VSK", "VK");

    let at_second_king = letters.match_indices('K').nth(1).map(|(at, _)| letters.split_at(at));
    let Some((white, black)) = letters.split_once(['V', '-']).or(at_second_king) else {
        return Err("it needs two sides with a v between them".into());
    };
    Ok([parse_side(white)?, parse_side(black)?])
}

fn parse_side(letters: &str) -> Result<ByRole<u8>, String> {
    if letters.chars().count() > SIDE_LIMIT {
        return Err(format!("a side has at most {SIDE_LIMIT} men"));
    }

    let mut counts = ByRole::<u8>::default();
    for letter in letters.chars() {
        let Some(role) = Role::from_char(if letter == 'S' { 'N' } else { letter }) else {
            return Err(format!("{letter:?} is none of K, Q, R, B, N and P"));
        };
        counts[role] += 1;
    }

    if counts.king != 1 {
        return Err("each side needs one king".into());
    }
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_are_as_many_as_published() {
        assert_eq!([3, 4, 5, 6].map(|men| Material::up_to(men).len()), [5, 35, 145, 510]);
    }

    #[test]
    fn loose_names_are_read_and_bad_ones_explained() {
        for name in ["KRNvKP", "krnkp", "KSR - KP", "K+R+N vs K+P"] {
            assert_eq!(name.parse::<Material>().unwrap().to_string(), "KRNvKP");
        }
        for (name, cause) in
            [("KXvK", "'X'"), ("KRv", "one king"), ("KR", "two sides"), ("KKvK", "one king")]
        {
            assert!(name.parse::<Material>().unwrap_err().to_string().contains(cause), "{name}");
        }
    }
}
