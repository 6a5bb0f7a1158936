//! Clock settings, and the speeds that they fall under.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::BadSetting;

/// A clock setting such as `300+3`, or one of Lichess's speeds such as `blitz`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub struct TimeControl(Clock);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Clock {
    Speed(&'static str),
    /// Seconds at the start, and seconds added by each move.
    Exact(u64, u64),
}

/// Each speed, with the length in seconds that a game of forty moves stays under.
const SPEEDS: [(&str, u64); 6] = [
    ("ultrabullet", 30),
    ("bullet", 180),
    ("blitz", 480),
    ("rapid", 1500),
    ("classical", 21_600),
    ("correspondence", u64::MAX),
];

impl TimeControl {
    /// Whether a game with this TimeControl tag belongs here.
    pub(crate) fn covers(self, tag: &[u8]) -> bool {
        let Ok(tag) = str::from_utf8(tag) else { return false };
        match self.0 {
            Clock::Exact(base, increment) => clock(tag) == Some((base, increment)),
            Clock::Speed(name) => speed(tag) == Some(name),
        }
    }
}

fn clock(text: &str) -> Option<(u64, u64)> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let seconds = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
    seconds(base).zip(seconds(increment))
}

fn speed(tag: &str) -> Option<&'static str> {
    // Of `40/7200:3600`, the first period tells the pace; Chess.com writes a day a move `1/86400`.
    let period = tag.split(':').next()?;
    let length = match period.rsplit('/').next()? {
        "-" => u64::MAX - 1,
        period => clock(period).map(|(base, increment)| base + 40 * increment)?,
    };
    SPEEDS.iter().find(|(_, limit)| length < *limit).map(|(name, _)| *name)
}

impl FromStr for TimeControl {
    type Err = BadSetting;

    fn from_str(text: &str) -> Result<Self, BadSetting> {
        let names = SPEEDS.map(|(name, _)| name);
        let speed = names.into_iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
        let exact = || clock(text).map(|(base, increment)| Clock::Exact(base, increment));
        speed.map(Clock::Speed).or_else(exact).map(Self).ok_or_else(|| {
            let expected = format!("{}, or seconds as in 300+3", names.join(", "));
            BadSetting::new(text, "a time control", expected)
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Clock::Speed(name) => f.write_str(name),
            Clock::Exact(base, increment) => write!(f, "{base}+{increment}"),
        }
    }
}

stored_as_text!(TimeControl);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_change_where_lichess_changes_them() {
        for (tag, expected) in [
            ("15+0", "ultrabullet"),
            ("120+1", "bullet"),
            ("180", "blitz"),
            ("300+4", "blitz"),
            ("300+5", "rapid"),
            ("900+15", "classical"),
            ("40/7200:3600", "classical"),
            ("1/86400", "correspondence"),
            ("-", "correspondence"),
        ] {
            assert_eq!(speed(tag), Some(expected), "{tag}");
        }
        assert_eq!(speed("?"), None);
    }
}
