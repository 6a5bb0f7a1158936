//! Weights as data, and their file format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use assay_core::{Format, printable, with_checksum};
use serde::Deserialize;
use shakmaty::variant::Variant;

use super::layout::{self, GROUPS, Term, WEIGHT_COUNT};
use super::pair::Pair;
use super::schemes::Castling;
use super::win_chances::WinChances;

const FORMAT: Format = Format { name: "a weights file", version: 2 };
/// No weight may be larger, which keeps every sum within 32 bits.
const LIMIT: i32 = 5000;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// A weights file could not be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

/// Every weight of the evaluation for one variant. Clones are cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weights {
    variant: Variant,
    pub(crate) values: Arc<[Pair; WEIGHT_COUNT]>,
    /// The schemes that were fitted together with the values.
    pub(crate) castling: Castling,
    pub(crate) win_chances: Option<WinChances>,
}

#[derive(Deserialize)]
struct Stored {
    variant: String,
    castling: Option<String>,
    win_chances: Option<WinChances>,
    weights: BTreeMap<String, Vec<[i32; 2]>>,
}

impl Weights {
    /// The weights that come with the engine: one set for Atomic, one for chess and Chess960.
    pub fn shipped(variant: Variant) -> Self {
        static SETS: LazyLock<[Weights; 2]> = LazyLock::new(|| {
            [include_str!("../../weights/chess.json"), include_str!("../../weights/atomic.json")]
                .map(|text| Weights::from_json(text).expect("the shipped weights are valid"))
        });
        SETS[usize::from(variant == Variant::Atomic)].clone()
    }

    /// Where tuning starts from nothing: men worth 1, 3, 3, 5 and 9 pawns.
    ///
    /// An attack on the king also counts a little, since a danger of zero has no slope to follow.
    #[doc(hidden)]
    pub fn textbook(variant: Variant) -> Self {
        let mut values = [Pair::default(); WEIGHT_COUNT];
        for (role, worth) in [100, 300, 300, 500, 900].into_iter().enumerate() {
            values[layout::MATERIAL + role] = Pair::new(worth, worth);
        }
        values[layout::DANGER_ATTACKER..layout::DANGER_NO_QUEEN].fill(Pair::new(20, 20));
        Self { variant, values: Arc::new(values), castling: Castling::NONE, win_chances: None }
    }

    /// The rules that these weights are for.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// These weights with one term's set to zero.
    #[must_use]
    pub fn without(mut self, term: Term) -> Self {
        for group in GROUPS.iter().filter(|group| group.term == term) {
            Arc::make_mut(&mut self.values)[group.range.clone()].fill(Pair::default());
        }
        self
    }

    /// These weights with more castling schemes, or with other weights for their own.
    #[doc(hidden)]
    #[must_use]
    pub fn with_castling(self, more: &Castling) -> Self {
        Self { castling: self.castling.and(more), ..self }
    }

    /// These weights with other chances for each score.
    #[doc(hidden)]
    #[must_use]
    pub fn with_win_chances(self, win_chances: WinChances) -> Self {
        Self { win_chances: Some(win_chances), ..self }
    }

    /// These weights, changed by as much as `changed` differs from `base`.
    pub(crate) fn with_changes(self, base: &Self, changed: &Self) -> Self {
        let sum = |index: usize| {
            let pair = self.values[index] + changed.values[index] - base.values[index];
            within_limit(pair.middle(), pair.end())
        };
        let castling = self.castling.with_changes(&base.castling, &changed.castling);
        Self { values: Arc::new(std::array::from_fn(sum)), castling, ..self }
    }

    /// Reads a file that holds [`to_json`](Self::to_json)'s text.
    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let named = |cause: String| {
            WeightsError(format!("{}: {cause}", printable(&path.display().to_string())))
        };
        let mut text = String::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_string(&mut text))
            .map_err(|error| named(error.to_string()))?;
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(named("over 1 MB, so not a weights file".into()));
        }
        Self::from_json(&text).map_err(|error| named(error.0))
    }

    /// Reads [`to_json`](Self::to_json)'s text. A group of weights that is left out is zero.
    pub fn from_json(text: &str) -> Result<Self, WeightsError> {
        let fail = |cause: String| WeightsError(printable(&cause));
        let stored: Stored = FORMAT.read(text.as_bytes()).map_err(WeightsError)?;
        let variant = Variant::from_uci(&stored.variant)
            .ok()
            .filter(|variant| matches!(variant, Variant::Chess | Variant::Atomic))
            .ok_or_else(|| fail(format!("`{}` is neither chess nor atomic", stored.variant)))?;
        let mut values = [Pair::default(); WEIGHT_COUNT];
        for (name, pairs) in stored.weights {
            let group = GROUPS.iter().find(|group| group.name() == name);
            let group = group.ok_or_else(|| fail(format!("no weights are called `{name}`")))?;
            if pairs.len() != group.range.len() {
                let wanted = group.range.len();
                let found = pairs.len();
                return Err(fail(format!("`{name}` needs {wanted} pairs, not {found}")));
            }
            if pairs.as_flattened().iter().any(|value| !(-LIMIT..=LIMIT).contains(value)) {
                return Err(fail(format!("`{name}` has a weight beyond ±{LIMIT}")));
            }
            for (value, [middle, end]) in values[group.range.clone()].iter_mut().zip(pairs) {
                *value = Pair::new(middle, end);
            }
        }

        let castling = stored.castling.unwrap_or_default().parse::<Castling>();
        let castling = castling.map_err(|error| fail(error.to_string()))?;
        let win_chances = stored.win_chances;
        if win_chances.is_some_and(|chances| !chances.is_valid()) {
            return Err(fail(format!(
                "`win_chances` takes numbers from 1 to {}",
                WinChances::MOST
            )));
        }
        Ok(Self { variant, values: Arc::new(values), castling, win_chances })
    }

    /// The weights as JSON: named groups of `[middlegame, endgame]` centipawns, eight to a line.
    pub fn to_json(&self) -> String {
        let version = FORMAT.version;
        let variant = self.variant.uci();
        let mut text = format!("{{\n  \"version\": {version},\n  \"variant\": \"{variant}\",\n");
        if self.castling != Castling::NONE {
            let _ = writeln!(text, "  \"castling\": \"{}\",", self.castling);
        }
        if let Some(chances) = self.win_chances {
            let _ = writeln!(text, "  \"win_chances\": {},", serde_json::json!(chances));
        }

        text += "  \"weights\": {";
        for (index, group) in GROUPS.iter().enumerate() {
            let pair = |value: &Pair| format!("[{}, {}]", value.middle(), value.end());
            let row = |row: &[Pair]| row.iter().map(pair).collect::<Vec<_>>().join(", ");
            let rows: Vec<_> = self.values[group.range.clone()].chunks(8).map(row).collect();
            let body = match rows.as_slice() {
                [only] => only.clone(),
                _ => format!("\n      {}\n    ", rows.join(",\n      ")),
            };
            let comma = if index == 0 { "" } else { "," };
            let _ = write!(text, "{comma}\n    \"{}\": [{body}]", group.name());
        }
        text + "\n  }\n}\n"
    }

    /// The same with a checksum, as `tune` stores it. [`from_json`](Self::from_json) then refuses
    /// a text in which any weight has changed.
    pub fn to_checked_json(&self) -> String {
        let text = self.to_json();
        let object: serde_json::Value = serde_json::from_str(&text).expect("it is our own JSON");
        let checksum = &with_checksum(&object).expect("it is an object")["checksum"];
        text.replacen("  \"variant\"", &format!("  \"checksum\": {checksum},\n  \"variant\""), 1)
    }
}

/// A weight, cut down to the largest that is allowed.
pub(super) fn within_limit(middle: i32, end: i32) -> Pair {
    Pair::new(middle.clamp(-LIMIT, LIMIT), end.clamp(-LIMIT, LIMIT))
}
