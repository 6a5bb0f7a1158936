//! The few tags that matter, picked out of plain text or out of the general reader's.

use assay_core::cpu;
use assay_notation::{GameResult, Rating};

use crate::Score;
use crate::header::Header;

#[derive(Clone, Copy)]
enum Name {
    Event,
    Site,
    Date,
    UtcDate,
    White,
    Black,
    Result,
    WhiteElo,
    BlackElo,
    WhiteTitle,
    BlackTitle,
    WhiteIsComp,
    BlackIsComp,
    TimeControl,
    Termination,
    Variant,
    Fen,
}

/// The longest name that is looked up.
const KEY_BYTES: usize = 16;
/// How much of a value is looked at in one go.
const VALUE_BYTES: usize = 48;
const LOWER_CASE: u128 = u128::from_ne_bytes([0x20; KEY_BYTES]);

/// A name as one number, with case folded.
const fn key(name: &[u8]) -> u128 {
    let mut bytes = [0; KEY_BYTES];
    let mut i = 0;
    while i < name.len() && i < KEY_BYTES {
        bytes[i] = name[i];
        i += 1;
    }
    u128::from_le_bytes(bytes) | LOWER_CASE
}

const NAMES: [(&str, Name); 17] = [
    ("Event", Name::Event),
    ("Site", Name::Site),
    ("Date", Name::Date),
    ("UTCDate", Name::UtcDate),
    ("White", Name::White),
    ("Black", Name::Black),
    ("Result", Name::Result),
    ("WhiteElo", Name::WhiteElo),
    ("BlackElo", Name::BlackElo),
    ("WhiteTitle", Name::WhiteTitle),
    ("BlackTitle", Name::BlackTitle),
    ("WhiteIsComp", Name::WhiteIsComp),
    ("BlackIsComp", Name::BlackIsComp),
    ("TimeControl", Name::TimeControl),
    ("Termination", Name::Termination),
    ("Variant", Name::Variant),
    ("FEN", Name::Fen),
];

const fn slot(key: u128, multiplier: u64) -> usize {
    ((key as u64).wrapping_mul(multiplier) >> 58) as usize
}

/// A multiplier under which no two names share a slot, and the slots.
static LOOKUP: (u64, [Option<(u128, Name)>; 64]) = {
    let mut multiplier: u64 = 1;
    'search: loop {
        multiplier = multiplier.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slots = [None; 64];
        let mut i = 0;
        while i < NAMES.len() {
            let key = key(NAMES[i].0.as_bytes());
            if slots[slot(key, multiplier)].replace((key, NAMES[i].1)).is_some() {
                continue 'search;
            }
            i += 1;
        }
        break (multiplier, slots);
    }
};

fn look_up(key: u128) -> Option<Name> {
    LOOKUP.1[slot(key, LOOKUP.0)].filter(|(known, _)| *known == key).map(|(_, name)| name)
}

#[derive(Default)]
pub(super) struct Tags<'a>([Option<&'a [u8]>; NAMES.len()]);

impl<'a> Tags<'a> {
    pub fn of(tags: &'a assay_notation::Tags) -> Self {
        let mut found = Self::default();
        for (text, name) in NAMES {
            found.0[name as usize] = tags.get(text).map(str::as_bytes);
        }
        found
    }

    /// Reads tags written one to a line with no escapes, and returns the text after them.
    pub fn read_plain(mut text: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let mut tags = Self::default();
        for _ in 0..assay_notation::limits::TAGS {
            let Some(line) = text.strip_prefix(b"[") else { return Some((tags, text)) };
            let (key, rest) = name(line)?;
            let rest = rest.strip_prefix(b" \"")?;
            let name = look_up(key);
            let mut len = value_len(rest)?;
            // Accents need decoding only in the tags that are kept. Many openings have them.
            while matches!(name, None | Some(Name::Event)) && !rest[len].is_ascii() && len < 1024 {
                len += 1 + value_len(&rest[len + 1..])?;
            }
            let (value, rest) = rest.split_at(len);
            text = rest.strip_prefix(b"\"]\n").or_else(|| rest.strip_prefix(b"\"]\r\n"))?;
            if let Some(name) = name
                && tags.0[name as usize].replace(value).is_some()
            {
                return None;
            }
        }
        None
    }

    pub fn event(&self) -> Option<&'a [u8]> {
        self.0[Name::Event as usize].map(<[u8]>::trim_ascii)
    }

    pub fn variant(&self) -> Option<&'a [u8]> {
        self.0[Name::Variant as usize].map(<[u8]>::trim_ascii)
    }

    pub fn fen(&self) -> Option<&'a [u8]> {
        self.0[Name::Fen as usize].map(<[u8]>::trim_ascii)
    }

    pub fn header(&self) -> Header<'a> {
        let text = |name: Name| self.0[name as usize].unwrap_or_default().trim_ascii();
        let says = |names: [Name; 2], word: &[u8]| {
            names.into_iter().any(|name| text(name).eq_ignore_ascii_case(word))
        };
        let has_utc_date = text(Name::UtcDate).first().is_some_and(u8::is_ascii_digit);
        let ratings = [Rating::read(text(Name::WhiteElo)), Rating::read(text(Name::BlackElo))];
        Header {
            score: match text(Name::Result) {
                b"1-0" => Some(Score::Win),
                b"0-1" => Some(Score::Loss),
                other => GameResult::from_bytes(other).and_then(score),
            },
            ratings: ratings.map(Rating::known),
            has_unreadable_rating: ratings.contains(&Rating::Unreadable),
            players: [text(Name::White), text(Name::Black)],
            bot: says([Name::WhiteTitle, Name::BlackTitle], b"BOT")
                || says([Name::WhiteIsComp, Name::BlackIsComp], b"Yes"),
            date: text(if has_utc_date { Name::UtcDate } else { Name::Date }),
            time_control: text(Name::TimeControl),
            termination: text(Name::Termination),
            site: text(Name::Site),
        }
    }
}

pub(super) fn score(result: GameResult) -> Option<Score> {
    match result {
        GameResult::WhiteWins => Some(Score::Win),
        GameResult::BlackWins => Some(Score::Loss),
        GameResult::Draw => Some(Score::Draw),
        GameResult::Unknown => None,
    }
}

/// The key of the name that starts `text`, and what follows the name.
#[inline(always)]
fn name(text: &[u8]) -> Option<(u128, &[u8])> {
    let Some(window) = text.first_chunk::<KEY_BYTES>() else { return long_name(text) };
    let len = first_of(window, |byte| !byte.is_ascii_alphabetic());
    if !(1..KEY_BYTES).contains(&len) {
        return long_name(text);
    }
    Some((u128::from_le_bytes(*window) & !(!0 << (8 * len)) | LOWER_CASE, &text[len..]))
}

#[cold]
fn long_name(text: &[u8]) -> Option<(u128, &[u8])> {
    let len = text.iter().take(64).take_while(|byte| byte.is_ascii_alphabetic()).count();
    (len > 0).then(|| (key(&text[..len]), &text[len..]))
}

/// The length of the plain ASCII, without a quote or an escape, that starts `text`.
#[inline(always)]
fn value_len(text: &[u8]) -> Option<usize> {
    let ends = |byte: u8| (byte == b'"') | (byte == b'\\') | ((byte as i8) < 0x20);
    let mut len = 0;
    // Nearly every value ends in the first window, so no branch depends on its length.
    while let Some(window) = text[len..].first_chunk::<VALUE_BYTES>().filter(|_| len < 1024) {
        let part = first_of(window, ends);
        len += part;
        if part < VALUE_BYTES {
            return Some(len);
        }
    }
    text[len..].iter().take(VALUE_BYTES).position(|&byte| ends(byte)).map(|part| len + part)
}

/// The place of the first byte that is `wanted`, or the window's length. Compiles to vector code.
#[inline(always)]
fn first_of<const N: usize>(window: &[u8; N], wanted: impl Fn(u8) -> bool) -> usize {
    const { assert!(N.is_multiple_of(16) && N < 64) };
    let mut found: u64 = 1 << N;
    for (place, bytes) in window.as_chunks::<16>().0.iter().enumerate() {
        let mut marks = [0; 16];
        for (mark, &byte) in marks.iter_mut().zip(bytes) {
            *mark = u8::from(wanted(byte)).wrapping_neg();
        }
        found |= u64::from(cpu::top_bits(marks)) << (16 * place);
    }
    found.trailing_zeros() as usize
}
