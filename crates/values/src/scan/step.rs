//! From a move's text to the few squares that its man can come from.

use std::num::NonZero;

use shakmaty::san::{San, SanPlus};
use shakmaty::{Bitboard, CastlingSide, Color, Rank, Role, Square, attacks};

/// A move as far as its text and its colour tell. One that no position allows has no origins.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    /// Where its man may stand, were the board otherwise empty.
    pub origins: Bitboard,
    pub to: Square,
    pub role: Role,
    /// Differs from `role` in a promotion.
    pub arriving: Role,
    pub capture: bool,
}

/// What a move's text says.
pub(super) enum Written {
    Step(Step),
    Castling(CastlingSide),
}

/// The part of a move before its target square: `N`, `Rax`, `ex`, or nothing for a pawn's push.
#[derive(Clone, Copy)]
struct Prefix {
    text: u32,
    role: Role,
    capture: bool,
    /// A row of [`Spellings::origins`].
    gait: u8,
    /// The file or rank that it names, else the whole board.
    named: Bitboard,
}

const PREFIX_BITS: u32 = 10;

/// Reads moves with two lookups and no branch on their kind, which could not be predicted.
pub(super) struct Spellings {
    /// The prefixes met so far, each in the slot that it hashes to.
    prefixes: [Prefix; 1 << PREFIX_BITS],
    /// By colour, gait and target: where a man can come from, without promoting.
    origins: [[[Bitboard; 64]; 8]; 2],
}

/// The role's number, or 0 for a pawn that captures.
fn gait(role: Role, capture: bool) -> u8 {
    if role == Role::Pawn && capture { 0 } else { role as u8 }
}

fn origins(mover: Color, role: Role, capture: bool, to: Square) -> Bitboard {
    match role {
        Role::Pawn if capture => attacks::pawn_attacks(!mover, to),
        Role::Pawn => {
            let back = mover.fold_wb(-8, 8);
            let double = to.rank() == mover.relative_rank(Rank::Fourth);
            to.offset(back).into_iter().chain(to.offset(2 * back).filter(|_| double)).collect()
        }
        _ => attacks::attacks(to, role.of(mover), Bitboard::EMPTY),
    }
}

fn promotes(mover: Color, role: Role, to: Square) -> bool {
    role == Role::Pawn && to.rank() == (!mover).backrank()
}

impl Spellings {
    pub fn new() -> Box<Self> {
        let unused = Prefix {
            text: u32::from_le_bytes(*b"    "),
            role: Role::King,
            capture: false,
            gait: 0,
            named: Bitboard::EMPTY,
        };
        let mut spellings =
            Box::new(Self { prefixes: [unused; _], origins: [[[Bitboard::EMPTY; _]; _]; _] });
        let gaits = Role::ALL.map(|role| (role, false)).into_iter().chain([(Role::Pawn, true)]);
        for (role, capture) in gaits {
            for mover in Color::ALL {
                let row = &mut spellings.origins[mover as usize][usize::from(gait(role, capture))];
                for to in Square::ALL.into_iter().filter(|&to| !promotes(mover, role, to)) {
                    row[to.to_usize()] = origins(mover, role, capture, to);
                }
            }
        }
        spellings
    }

    /// The usual kind of move, with a known prefix, and the text after the space that follows it.
    #[inline(always)]
    pub fn recall<'t>(&self, text: &'t [u8], mover: Color) -> Option<(Step, &'t [u8])> {
        let word = Word::first(text)?;
        let known = &self.prefixes[slot(word.prefix)];
        if known.text != word.prefix {
            return None;
        }
        let to = word.square;
        let origins = self.origins[mover as usize][usize::from(known.gait % 8)][to.to_usize()];
        let Prefix { role, capture, named, .. } = *known;
        Some((Step { origins: origins & named, to, role, arriving: role, capture }, word.rest))
    }

    /// Any move in SAN, and the text after it. Its prefix is kept for [`Self::recall`].
    #[cold]
    pub fn learn<'t>(&mut self, text: &'t [u8], mover: Color) -> Option<(Written, &'t [u8])> {
        let (san, rest) = san(text)?;
        let (role, file, rank, capture, to, promotion) = match san {
            San::Normal { role, file, rank, capture, to, promotion } => {
                (role, file, rank, capture, to, promotion)
            }
            San::Castle(wing) => return Some((Written::Castling(wing), rest)),
            San::Put { .. } | San::Null => return None,
        };
        if promotion.is_some() != promotes(mover, role, to)
            || matches!(promotion, Some(Role::Pawn | Role::King))
        {
            return None;
        }
        let named = file.map_or(Bitboard::FULL, Bitboard::from_file)
            & rank.map_or(Bitboard::FULL, Bitboard::from_rank);
        if let Some(Word { prefix, square, .. }) = Word::first(text)
            && square == to
        {
            self.prefixes[slot(prefix)] =
                Prefix { text: prefix, role, capture, gait: gait(role, capture), named };
        }
        let origins = origins(mover, role, capture, to) & named;
        let arriving = promotion.unwrap_or(role);
        Some((Written::Step(Step { origins, to, role, arriving, capture }), rest))
    }
}

#[inline(always)]
fn slot(prefix: u32) -> usize {
    (prefix.wrapping_mul(0x9e37_79b1) >> (32 - PREFIX_BITS)) as usize
}

/// Up to four bytes, a square, perhaps a check mark, and a space or a line end.
struct Word<'t> {
    /// The bytes before the square, little-endian.
    prefix: u32,
    square: Square,
    /// The text after the space.
    rest: &'t [u8],
}

impl<'t> Word<'t> {
    #[inline(always)]
    fn first(text: &'t [u8]) -> Option<Self> {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        const SPACES: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r';

        // The top bit of each byte that is at most a space. The lowest is exact.
        let bytes = u64::from_le_bytes(*text.first_chunk()?);
        let ends = NonZero::new(bytes.wrapping_sub(ONES * 0x21) & !bytes & (ONES << 7))?;
        let space = ends.trailing_zeros() / 8;
        let byte_at = |place: u32| bytes.wrapping_shr(place.wrapping_mul(8));

        // In a word that is too short for a square, the prefix's length wraps round and is refused.
        let mark = byte_at(space.wrapping_sub(1)) as u8;
        let prefix_len = space.wrapping_sub(2 + u32::from((mark == b'+') | (mark == b'#')));

        // Less `a1`, the two bytes of a square are its file and its rank, each under eight.
        let square = (byte_at(prefix_len) as u32).wrapping_sub(u32::from_le_bytes(*b"a1\0\0"));
        let is_spaced = SPACES >> (byte_at(space) & 63) & 1 != 0;
        (prefix_len <= 4 && square & 0xf8f8 == 0 && is_spaced).then(|| Self {
            prefix: (bytes & !(!0 << (8 * prefix_len))) as u32,
            square: Square::new((square & 7) | (square >> 5 & 56)),
            rest: &text[space as usize + 1..],
        })
    }
}

/// The move that starts `text`, with marks such as `+!?`, and the text from the space after it.
pub(super) fn san(text: &[u8]) -> Option<(San, &[u8])> {
    let (played, len) = SanPlus::from_ascii_prefix(text).ok()?;
    let marks = text[len..].iter().take(2).take_while(|mark| matches!(mark, b'!' | b'?')).count();
    let rest = &text[len + marks..];
    let usual = match played.san {
        San::Normal { role: Role::Pawn, file, rank, capture, .. } => {
            text[0].is_ascii_lowercase() && file.is_some() == capture && rank.is_none()
        }
        _ => true,
    };
    (usual && matches!(rest.first()?, b' ' | b'\n' | b'\r')).then_some((played.san, rest))
}
