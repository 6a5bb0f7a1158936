//! What a game's tags say.

use crate::snapshot::hash_text;

/// A game's result for White. As a number it counts half-points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// 0-1.
    Loss = 0,
    /// ½-½.
    Draw = 1,
    /// 1-0.
    Win = 2,
}

/// Who played a game: the hashes of White's and Black's names, where the game gives them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Players(pub(crate) [Option<u64>; 2]);

impl Players {
    /// The players of these names. `?`, `-` and an empty name stand for nobody.
    pub fn named(names: [&[u8]; 2]) -> Self {
        let hash = |name: &[u8]| (!matches!(name, b"" | b"?" | b"-")).then(|| hash_text(name));
        Self([hash(names[0]), hash(names[1])])
    }

    /// A hash of zero stands for nobody.
    pub(crate) fn to_bytes(self) -> [u8; 16] {
        let [white, black] = self.0.map(|player| u128::from(player.unwrap_or(0)));
        (white | black << 64).to_le_bytes()
    }

    pub(crate) fn from_bytes(bytes: [u8; 16]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Self([both as u64, (both >> 64) as u64].map(|hash| (hash != 0).then_some(hash)))
    }
}

/// The tags that matter here. Text that is missing is empty; pairs have White first.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Header<'a> {
    pub score: Option<Score>,
    pub ratings: [Option<u16>; 2],
    /// Whether a rating is lacking because its tag cannot be read.
    pub has_unreadable_rating: bool,
    pub players: [&'a [u8]; 2],
    pub bot: bool,
    pub date: &'a [u8],
    pub time_control: &'a [u8],
    pub termination: &'a [u8],
    pub site: &'a [u8],
}

impl Header<'_> {
    /// White's rating less Black's; 0 unless both are known.
    pub fn rating_lead(&self) -> i16 {
        self.ratings[0].zip(self.ratings[1]).map_or(0, |(white, black)| white as i16 - black as i16)
    }
}
