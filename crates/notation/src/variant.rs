//! The games that we know, under the many names that sites and programs give them.

use std::fmt;
use std::str::FromStr;

use assay_core::printable;
use shakmaty::variant::Variant;
use ts_rs::TS;

use crate::Tags;

/// A set of rules. It is written, in JSON too, as Lichess's key in lower case: `kingofthehill`.
///
/// It is parsed loosely: case, spaces and punctuation do not matter, and the names used by FICS,
/// Chess.com, XBoard and ChessBase are known.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    TS,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum VariantName {
    /// Standard chess, from any position.
    #[default]
    Standard,
    /// Fischer Random chess.
    Chess960,
    /// Captures explode.
    Atomic,
    /// Captures are forced, and whoever runs out of moves wins.
    Antichess,
    /// A king in the centre wins.
    KingOfTheHill,
    /// The third check wins.
    ThreeCheck,
    /// Captured men change sides and are dropped.
    Crazyhouse,
    /// The first king to the eighth rank wins.
    RacingKings,
    /// Thirty-six pawns against an army.
    Horde,
    /// László Polgár's game on a star of 37 cells.
    Starchess,
}

/// A name that stands for none of [`VariantName::ALL`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant `{}`; known are {}", printable(.0), known())]
pub struct UnknownVariant(String);

fn known() -> String {
    VariantName::ALL.iter().map(|variant| variant.key()).collect::<Vec<_>>().join(", ")
}

impl VariantName {
    /// Every variant.
    pub const ALL: &[Self] = &[
        Self::Standard,
        Self::Chess960,
        Self::Atomic,
        Self::Antichess,
        Self::KingOfTheHill,
        Self::ThreeCheck,
        Self::Crazyhouse,
        Self::RacingKings,
        Self::Horde,
        Self::Starchess,
    ];

    /// As [`str::parse`], for a tag's bytes.
    #[doc(hidden)]
    pub fn from_bytes(name: &[u8]) -> Option<Self> {
        let text = crate::decode(name);
        let letters =
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| u8::try_from(c).unwrap_or(b'?'));
        let key: arrayvec::ArrayVec<u8, 32> =
            letters.map(|b| b.to_ascii_lowercase()).take(32).collect();
        let key = key
            .strip_suffix(b"960")
            .filter(|k| !matches!(*k, b"" | b"chess" | b"schach"))
            .unwrap_or(&key);
        let key = key.strip_suffix(b"chess").unwrap_or(key);
        Some(match key {
            b"" if !name.iter().any(u8::is_ascii_alphabetic) => return None,
            b"" | b"standard" | b"normal" | b"classical" | b"classic" | b"orthodox"
            | b"regular" | b"fromposition" | b"setup" | b"odds" | b"thematic" | b"blitz"
            | b"lightning" | b"bullet" | b"rapid" | b"untimed" | b"nocastle" | b"wild2"
            | b"wild3" | b"wild4" | b"wild5" | b"wild8" | b"wild8a" => Self::Standard,
            b"chess960" | b"960" | b"fischerandom" | b"fischerrandom" | b"fisherrandom"
            | b"fischer" | b"frc" | b"dfrc" | b"wildfr" | b"freestyle" | b"schach960"
            | b"chess9lx" => Self::Chess960,
            b"atomic" | b"atom" => Self::Atomic,
            b"anti" | b"giveaway" | b"suicide" | b"losing" => Self::Antichess,
            b"kingofthehill" | b"koth" => Self::KingOfTheHill,
            b"threecheck" | b"3check" | b"threechecks" | b"3checks" => Self::ThreeCheck,
            b"crazyhouse" | b"zh" => Self::Crazyhouse,
            b"racingkings" | b"racing" => Self::RacingKings,
            b"horde" => Self::Horde,
            b"star" => Self::Starchess,
            _ => return None,
        })
    }

    /// The name for flags and JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Chess960 => "chess960",
            Self::Atomic => "atomic",
            Self::Antichess => "antichess",
            Self::KingOfTheHill => "kingofthehill",
            Self::ThreeCheck => "threecheck",
            Self::Crazyhouse => "crazyhouse",
            Self::RacingKings => "racingkings",
            Self::Horde => "horde",
            Self::Starchess => "starchess",
        }
    }

    /// The name for people and for a PGN's Variant tag.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Standard => "Standard",
            Self::Chess960 => "Chess960",
            Self::Atomic => "Atomic",
            Self::Antichess => "Antichess",
            Self::KingOfTheHill => "King of the Hill",
            Self::ThreeCheck => "Three-check",
            Self::Crazyhouse => "Crazyhouse",
            Self::RacingKings => "Racing Kings",
            Self::Horde => "Horde",
            Self::Starchess => "Starchess",
        }
    }

    /// The rules as shakmaty knows them; none for Starchess.
    pub const fn rules(self) -> Option<Variant> {
        Some(match self {
            Self::Standard | Self::Chess960 => Variant::Chess,
            Self::Atomic => Variant::Atomic,
            Self::Antichess => Variant::Antichess,
            Self::KingOfTheHill => Variant::KingOfTheHill,
            Self::ThreeCheck => Variant::ThreeCheck,
            Self::Crazyhouse => Variant::Crazyhouse,
            Self::RacingKings => Variant::RacingKings,
            Self::Horde => Variant::Horde,
            Self::Starchess => return None,
        })
    }
}

impl From<Variant> for VariantName {
    fn from(rules: Variant) -> Self {
        Self::ALL.iter().copied().find(|name| name.rules() == Some(rules)).unwrap_or_default()
    }
}

impl FromStr for VariantName {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Self::from_bytes(name.as_bytes()).ok_or_else(|| UnknownVariant(name.to_owned()))
    }
}

impl fmt::Display for VariantName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// A variant, and whether it castles as Chess960 does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ruleset {
    /// The variant.
    pub variant: VariantName,
    /// Whether kings and rooks may castle from any file, as they may in Atomic960 too.
    pub chess960: bool,
}

impl Ruleset {
    /// The rules that a game's Variant and Event tags name, else `default`.
    ///
    /// The event counts only in the form that servers use: `FICS rated atomic game`.
    #[doc(hidden)]
    pub fn from_tags(
        variant: Option<&[u8]>,
        event: Option<&[u8]>,
        default: VariantName,
    ) -> Result<Self, UnknownVariant> {
        let Some(name) = name_in_tags(variant, event) else { return Ok(default.into()) };
        let variant = VariantName::from_bytes(name).ok_or_else(|| {
            UnknownVariant(crate::decode(crate::text::head(name, 80)).into_owned())
        })?;
        Ok(Self::from(variant).with_chess960(name.trim_ascii().ends_with(b"960")))
    }

    /// The name for people and for a PGN's Variant tag.
    pub fn title(self) -> String {
        let shuffled = self.chess960 && self.variant != VariantName::Chess960;
        format!("{}{}", self.variant.title(), if shuffled { " 960" } else { "" })
    }

    pub(crate) fn with_chess960(self, chess960: bool) -> Self {
        match self.variant {
            _ if !chess960 => self,
            VariantName::Standard => VariantName::Chess960.into(),
            variant => Self { variant, chess960 },
        }
    }
}

impl From<VariantName> for Ruleset {
    fn from(variant: VariantName) -> Self {
        Self { variant, chess960: variant == VariantName::Chess960 }
    }
}

/// The name of the rules, as a game's Variant or Event tag has it.
fn name_in_tags<'a>(variant: Option<&'a [u8]>, event: Option<&'a [u8]>) -> Option<&'a [u8]> {
    let named = variant.filter(|name| !name.iter().all(|b| b"?- ".contains(b)));
    named.or_else(|| variant_in_event(event?))
}

/// Whether the tags name Giveaway, the one kind of Antichess that castles. None if they name no rules.
pub(crate) fn names_giveaway(tags: &Tags) -> Option<bool> {
    let bytes = |name| tags.get(name).map(str::as_bytes);
    let name = name_in_tags(bytes("Variant"), bytes("Event"))?;
    Some(name.trim_ascii().to_ascii_lowercase().starts_with(b"give"))
}

fn variant_in_event(event: &[u8]) -> Option<&[u8]> {
    const OPENINGS: [&[u8]; 6] =
        [b"FICS rated ", b"FICS unrated ", b"ICS rated ", b"ICS unrated ", b"Rated ", b"Casual "];
    /// Games on those servers that would be misread as standard chess.
    const UNSUPPORTED: [&[u8]; 4] = [b"losers", b"bughouse", b"wild/0", b"wild/1"];
    let rest = OPENINGS.iter().find_map(|opening| event.strip_prefix(*opening))?;
    let name = rest.strip_suffix(b" game").or_else(|| rest.strip_suffix(b" match"))?;
    // Nearly every game of Lichess has one of these, and looking a name up is slow.
    if matches!(name, b"Bullet" | b"Blitz" | b"Rapid" | b"Classical") {
        return None;
    }
    let named = VariantName::from_bytes(name).is_some_and(|name| name != VariantName::Standard);
    (named || UNSUPPORTED.contains(&name)).then_some(name)
}
