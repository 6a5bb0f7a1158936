//! What a game's tags say.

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

/// The tags that matter here. Text that is missing is empty; pairs have White first.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Header<'a> {
    pub score: Option<Score>,
    pub ratings: [Option<u16>; 2],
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

/// The ratings that count. Programs write 0 for none, and no scale reaches the top.
pub(crate) const RATINGS: std::ops::RangeInclusive<u16> = 1..=9999;

/// Reads a rating, with or without a mark for provisional (`1500?`, `1500P`, `1500E`).
pub(crate) fn rating(text: &[u8]) -> Option<u16> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (number, mark) = text.split_at(digits);
    if digits > 4 || !matches!(mark, b"" | b"?" | b"P" | b"E" | b".0") {
        return None;
    }
    let rating = number.iter().fold(0, |value, digit| value * 10 + u16::from(digit - b'0'));
    RATINGS.contains(&rating).then_some(rating)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_are_numbers_with_at_most_a_mark() {
        for text in ["1500", "1500?", "1500P", "1500.0"] {
            assert_eq!(rating(text.as_bytes()), Some(1500));
        }
        for text in ["", "?", "-", "0", "-1", "NA", "1,500", "99999", "1e3"] {
            assert_eq!(rating(text.as_bytes()), None, "{text}");
        }
    }
}
