//! Plain movetext: numbers, SAN, glyphs and comments, up to a result.

use assay_core::{compiled_for_avx2, cpu};
use memchr::{memchr, memchr3};
use shakmaty::variant::VariantPosition;
use shakmaty::{ByColor, Color, Position};

use super::board;
use super::step::{Spellings, Written, san};
use crate::Score;
use crate::diagram::Diagram;

/// Longer games and comments go to the general reader, which knows the limits.
const MOST_PLIES: usize = 20_000;
const LONGEST_COMMENT: usize = 4096;

pub(super) fn result_token(score: Score) -> &'static [u8] {
    [b"0-1".as_slice(), b"1/2-1/2", b"1-0"][score as usize]
}

/// Passes over the moves unread, to the `result` that ends a line.
pub(super) fn skip<'t>(text: &'t [u8], result: &[u8]) -> Option<&'t [u8]> {
    let mut rest = text.trim_ascii_start();
    loop {
        let len = memchr(b'\n', rest).unwrap_or(rest.len());
        let line = rest[..len].trim_ascii_end();
        if line.is_empty() || line.starts_with(b"[") && !line.starts_with(b"[%") {
            return None;
        } else if let Some(moves) = line.strip_suffix(result) {
            return Some(&rest[moves.len()..]);
        }
        rest = rest.get(len + 1..)?;
    }
}

/// One thread's means of replaying games.
pub(super) struct Replayer {
    spellings: Box<Spellings>,
    /// The latest game's moves.
    moves: Vec<Written>,
}

impl Replayer {
    pub fn new() -> Self {
        Self { spellings: Spellings::new(), moves: Vec::new() }
    }

    /// Puts the game's positions in `line`, and returns the text from its result on.
    pub fn replay<'t>(
        &mut self,
        start: &VariantPosition,
        text: &'t [u8],
        line: &mut Vec<Diagram>,
    ) -> Option<&'t [u8]> {
        line.clear();
        line.push(Diagram::of(start, ByColor::default()));
        match start {
            VariantPosition::Chess(_) => self.on_board::<false>(text, line),
            VariantPosition::Atomic(start) if !start.is_variant_end() => {
                self.on_board::<true>(text, line)
            }
            _ => by_move_list(start.clone(), text, line),
        }
    }

    fn on_board<'t, const ATOMIC: bool>(
        &mut self,
        text: &'t [u8],
        line: &mut Vec<Diagram>,
    ) -> Option<&'t [u8]> {
        compiled_for_avx2! {
            unsafe fn wide<'t, const ATOMIC: bool>(
                replayer: &mut Replayer,
                text: &'t [u8],
                line: &mut Vec<Diagram>,
            ) -> Option<&'t [u8]> {
                replayer.read_and_play::<ATOMIC>(text, line)
            }
        }

        if cpu::has_avx2() {
            // SAFETY: the processor has just been seen to have these instructions.
            return unsafe { wide::<ATOMIC>(self, text, line) };
        }
        self.read_and_play::<ATOMIC>(text, line)
    }

    /// Reading has a loop of its own. In one loop with playing, each move would be so long a chain
    /// of steps that the processor could not overlap it with the next.
    #[inline(always)]
    fn read_and_play<'t, const ATOMIC: bool>(
        &mut self,
        mut text: &'t [u8],
        line: &mut Vec<Diagram>,
    ) -> Option<&'t [u8]> {
        self.moves.clear();
        let mut finder = Moves::new(line.last()?.turn);
        while let Some(mover) = finder.seek(&mut text)? {
            if let Some((step, rest)) = self.spellings.recall(text, mover) {
                self.moves.push(Written::Step(step));
                text = rest;
            } else {
                let (written, rest) = self.spellings.learn(text, mover)?;
                self.moves.push(written);
                text = rest;
            }
        }

        board::extend::<ATOMIC>(line, &self.moves).map(|()| text)
    }
}

/// Replays the variants that have no board of their own here.
fn by_move_list<'t>(
    mut position: VariantPosition,
    mut text: &'t [u8],
    line: &mut Vec<Diagram>,
) -> Option<&'t [u8]> {
    let mut castled = ByColor::<bool>::default();
    let mut moves = Moves::new(position.turn());
    while let Some(mover) = moves.seek(&mut text)? {
        let written;
        (written, text) = san(text)?;
        let played = written.to_move(&position).ok().filter(|_| !position.is_variant_end())?;
        castled[mover] |= played.is_castle();
        position.play_unchecked(played);
        line.push(Diagram::of(&position, castled));
    }
    Some(text)
}

/// Finds the moves among the numbers and comments.
struct Moves {
    /// Counts half-moves, so that its half advances with the move number.
    ply: usize,
    /// By how much the written numbers are ahead of that.
    numbering: Option<usize>,
}

impl Moves {
    fn new(first: Color) -> Self {
        Self { ply: first.fold_wb(0, 1), numbering: None }
    }

    /// Advances `text` to a move and gives its mover, or to what should be the result. Fails at
    /// anything odd.
    #[inline(always)]
    fn seek(&mut self, text: &mut &[u8]) -> Option<Option<Color>> {
        loop {
            *text = match *text.first()? {
                b'@'..=b'z' => {
                    self.ply += 1;
                    return (self.ply < MOST_PLIES)
                        .then_some(Some(Color::from_white(self.ply % 2 == 1)));
                }
                b'0'..=b'9' => {
                    let (number, after) = number(text);
                    let Some(after) = after.strip_prefix(b".") else { return Some(None) };
                    // The general reader warns of a jump in the numbers, which may mean lost moves.
                    let ahead = number.wrapping_sub(self.ply / 2);
                    if *self.numbering.get_or_insert(ahead) != ahead {
                        return None;
                    }
                    let ([b' ', rest @ ..] | [b'.', b'.', rest @ ..] | rest) = after;
                    rest
                }
                b' ' | b'\n' | b'\r' => &text[1..],
                b'{' => after_comment(&text[1..])?,
                b'$' => after_glyph(&text[1..])?,
                _ => return None,
            };
        }
    }
}

/// Up to four digits.
#[inline(always)]
fn number(mut text: &[u8]) -> (usize, &[u8]) {
    let mut number = 0;
    for _ in 0..4 {
        let [digit @ b'0'..=b'9', rest @ ..] = text else { break };
        number = 10 * number + usize::from(digit - b'0');
        text = rest;
    }
    (number, text)
}

fn after_glyph(text: &[u8]) -> Option<&[u8]> {
    let (glyph, rest) = number(text);
    ((1..=255).contains(&glyph) && rest.first()?.is_ascii_whitespace()).then_some(rest)
}

fn after_comment(text: &[u8]) -> Option<&[u8]> {
    let mut at = 0;
    while at < LONGEST_COMMENT {
        at += memchr3(b'}', b'{', b'\n', &text[at..text.len().min(LONGEST_COMMENT)])?;
        match &text[at..] {
            [b'}', rest @ ..] => return Some(rest),
            // A bracket at the start of a line may be the next game's, after a lost brace.
            [b'\n', b'[', b'%', ..] | [b'\n', b'0'..=b'9' | b'a'..=b'z' | b'}', ..] => at += 1,
            _ => return None,
        }
    }
    None
}
