//! Which castling schemes are switched on, with which weights, and how that is written.

use std::fmt;
use std::str::FromStr;

use assay_core::printable;
use serde::Serialize;
use ts_rs::TS;

pub(super) const MAX_WEIGHT: i32 = 1000;

/// One way of scoring castling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scheme {
    /// A bonus for the rights held.
    Rights,
    /// A penalty for a king at home with no right left.
    Stranded,
    /// As `Rights`, but a king that has castled keeps the bonus.
    States,
    /// A penalty for rights lost since the search's root by anything but castling.
    Root,
    /// The pawn shelter on the wings to which the king may still castle.
    Shelter,
    /// A penalty for a king that shuts in its rook and cannot castle.
    TrappedRook,
    /// A penalty for each man between king and rook.
    Development,
    /// A bonus by lot, which has nothing to do with castling. It shows what a match makes of a term
    /// that only changes the choice between equal moves.
    #[ts(skip)]
    Placebo,
}

impl Scheme {
    /// Every scheme but the placebo.
    pub const ALL: &[Self] = &[
        Self::Rights,
        Self::Stranded,
        Self::States,
        Self::Root,
        Self::Shelter,
        Self::TrappedRook,
        Self::Development,
    ];

    /// The name that selects the scheme, such as `trapped-rook`.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// Whether the scheme can score one position differently by how it was reached.
    pub fn is_path_dependent(self) -> bool {
        matches!(self, Self::States | Self::Root)
    }

    /// The name, and each weight's name and default.
    pub(super) fn definition(self) -> (&'static str, &'static [(&'static str, i32)]) {
        match self {
            Self::Rights => ("rights", &[("both", 10), ("one", 5), ("none", -5)]),
            Self::Stranded => ("stranded", &[("weight", -20)]),
            Self::States => {
                ("states", &[("both", 10), ("one", 5), ("forfeited", -5), ("castled", 10)])
            }
            Self::Root => ("root", &[("king", -20), ("rook", -8)]),
            Self::Shelter => ("shelter", &[("percent", 50)]),
            Self::TrappedRook => ("trapped-rook", &[("weight", -40)]),
            Self::Development => ("development", &[("weight", -4)]),
            Self::Placebo => ("placebo", &[("weight", 1)]),
        }
    }

    fn default_weights(self) -> [i32; 4] {
        std::array::from_fn(|i| self.definition().1.get(i).map_or(0, |&(_, weight)| weight))
    }
}

/// Text that does not describe castling schemes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CastlingError(String);

/// A combination of castling schemes with their weights.
///
/// It is parsed from text such as `none`, `rights+shelter` or `root:king=-30:rook=-10+no-fade`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Castling {
    pub(super) schemes: Vec<(Scheme, [i32; 4])>,
    pub(super) fades: bool,
}

impl Castling {
    /// No scheme: king safety alone decides.
    pub const NONE: Self = Self { schemes: Vec::new(), fades: true };

    /// One scheme alone, with this combination's fading and its weights if it has the scheme.
    pub(super) fn only(&self, scheme: Scheme) -> Self {
        let chosen = self.schemes.iter().find(|(other, _)| *other == scheme);
        let weights = chosen.map_or(scheme.default_weights(), |&(_, weights)| weights);
        Self { schemes: vec![(scheme, weights)], fades: self.fades }
    }

    /// These schemes, with their weights changed by as much as those of `changed` differ from those of
    /// `base`. A scheme that is switched off counts as one with weights of zero.
    pub(super) fn with_changes(&self, base: &Self, changed: &Self) -> Self {
        let mut sum = self.and(changed);
        for (scheme, weights) in &mut sum.schemes {
            let own = |castling: &Self| {
                castling.schemes.iter().find(|(other, _)| other == scheme).map(|it| it.1)
            };
            let Some(after) = own(changed) else { continue };
            let [now, before] = [self, base].map(|castling| own(castling).unwrap_or_default());
            *weights = std::array::from_fn(|key| {
                (now[key] + after[key] - before[key]).clamp(-MAX_WEIGHT, MAX_WEIGHT)
            });
        }
        sum
    }

    /// These schemes together with those of `other`, whose weights count where both have a scheme.
    pub(super) fn and(&self, other: &Self) -> Self {
        let mut schemes = [&other.schemes[..], &self.schemes[..]].concat();
        schemes.sort_by_key(|&(scheme, _)| scheme);
        schemes.dedup_by_key(|&mut (scheme, _)| scheme);
        Self { schemes, fades: self.fades && other.fades }
    }
}

impl Default for Castling {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Scheme> for Castling {
    fn from(scheme: Scheme) -> Self {
        Self::NONE.only(scheme)
    }
}

impl FromStr for Castling {
    type Err = CastlingError;

    fn from_str(text: &str) -> Result<Self, CastlingError> {
        let text = text.to_ascii_lowercase().replace('_', "-").replace("=+", "=");
        let mut castling = Self::NONE;
        for part in text.split(['+', ',', ' ']).filter(|part| !part.is_empty()) {
            match part {
                "none" => {}
                "no-fade" => castling.fades = false,
                _ => {
                    let (scheme, weights) =
                        parse_scheme(part).map_err(|cause| CastlingError(printable(&cause)))?;
                    if castling.schemes.iter().any(|&(other, _)| other == scheme) {
                        return Err(CastlingError(format!("`{}` is given twice", scheme.name())));
                    }
                    castling.schemes.push((scheme, weights));
                }
            }
        }
        castling.schemes.sort();
        Ok(castling)
    }
}

fn parse_scheme(text: &str) -> Result<(Scheme, [i32; 4]), String> {
    let mut fields = text.split(':');
    let name = fields.next().unwrap_or_default();
    let mut known = Scheme::ALL.iter().chain([&Scheme::Placebo]);
    let &scheme = known.find(|scheme| scheme.name() == name).ok_or_else(|| {
        let names: Vec<_> = Scheme::ALL.iter().map(|scheme| scheme.name()).collect();
        format!("no castling scheme is called `{name}`; choose from none, {}", names.join(", "))
    })?;
    let keys: Vec<_> = scheme.definition().1.iter().map(|&(key, _)| key).collect();
    let mut weights = scheme.default_weights();
    for field in fields {
        let (key, value) = field.split_once('=').unwrap_or((field, ""));
        let index = keys
            .iter()
            .position(|&known| known == key)
            .ok_or_else(|| format!("`{name}` has no weight `{key}`; it has {}", keys.join(", ")))?;
        let value = value.parse().ok().filter(|value| (-MAX_WEIGHT..=MAX_WEIGHT).contains(value));
        weights[index] = value.ok_or_else(|| {
            format!("`{name}:{key}` needs a whole number within ±{MAX_WEIGHT}, as in {key}=10")
        })?;
    }
    Ok((scheme, weights))
}

impl fmt::Display for Castling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.schemes.is_empty() {
            f.write_str("none")?;
        }
        for (index, (scheme, weights)) in self.schemes.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "+" }, scheme.name())?;
            for (&(key, default), &weight) in scheme.definition().1.iter().zip(weights) {
                if weight != default {
                    write!(f, ":{key}={weight}")?;
                }
            }
        }
        f.write_str(if self.fades { "" } else { "+no-fade" })
    }
}
