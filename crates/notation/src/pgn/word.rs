//! Where a word of movetext ends.

use crate::text::{first_char, is_dash, is_space};

/// Bytes that end a word, and those beyond ASCII, which may.
static STOPS: [bool; 256] = {
    let mut stops = [true; 256];
    let mut byte = 0;
    while byte < 128 {
        stops[byte] = false;
        byte += 1;
    }
    let mut ends = b"\0\t\n\x0b\x0c\r\x1a {}()[];$!?,".as_slice();
    while let [end, rest @ ..] = ends {
        stops[*end as usize] = true;
        ends = rest;
    }
    stops
};

/// The length of the word that starts `text`.
#[inline]
pub(super) fn word_len(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        len += text[len..].iter().take_while(|&&b| !STOPS[usize::from(b)]).count();
        match first_char(&text[len..]) {
            Some((c, size)) if !c.is_ascii() && !is_space(c) => len += size,
            _ => return len,
        }
    }
}

/// Whether a short word ends as tidy moves do, so that nothing can be glued to it.
#[inline]
pub(super) fn is_plain_move(word: &[u8]) -> bool {
    let ([stem @ .., b'+' | b'#'] | stem) = word;
    matches!(stem, [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'=', b'A'..=b'Z'] | b"O-O" | b"O-O-O")
}

/// Corrects a word's `len` for a move with spaces or brackets in it, or with more glued to it.
pub(super) fn loose_len(text: &[u8], mut len: usize) -> usize {
    while let Some(link) = spaced_link(&text[len..]) {
        len += link + word_len(&text[len + link..]);
    }
    if let ([.., b'1' | b'8' | b'='], [b'(', b'A'..=b'Z', b')', after @ ..]) = text.split_at(len) {
        len += 3 + after.iter().take_while(|b| matches!(b, b'+' | b'#')).count();
    }
    let ends_move = |&at: &usize| {
        matches!(
            text[..len].split_at(at),
            ([_, .., b'+' | b'#'], [b'0'..=b'9' | b'*', ..])
                | ([.., b'a'..=b'h', b'1'..=b'8'], [b'*'] | [b'.', b'.' | b'0'..=b'9', ..])
        )
    };
    (2..len).find(ends_move).unwrap_or(len)
}

/// The length of the ` - ` in `O - O` or the ` x ` in `e x d5`.
fn spaced_link(text: &[u8]) -> Option<usize> {
    let (link, len) = first_char(text.strip_prefix(b" ")?)?;
    let goes_on = matches!(
        text[1 + len..],
        [b' ', b'O' | b'0']
            | [b' ', b'O' | b'0', ..=b',', ..]
            | [b' ', b'a'..=b'h', b'1'..=b'8', ..]
    );
    (goes_on && (is_dash(link) || matches!(link, 'x' | '×'))).then_some(len + 2)
}
