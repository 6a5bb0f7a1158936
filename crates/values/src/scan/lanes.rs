//! Sources cut into lanes: stretches that can be decompressed each without the others.
//!
//! Most files are one lane. In a Lichess archive every frame is one, since a skippable frame before
//! it gives its size.

use std::io::{self, Cursor, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use assay_notation::Encoding;

use super::frame::{Buffers, Frame};
use crate::Source;
use crate::source::first_bytes;

/// A skippable frame of four bytes, which hold the size of the next frame.
const SIZE_HINT: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];
const HINT_BYTES: usize = 12;
/// A larger frame is not held in memory, but read as a stream with all that follows it.
const LARGEST_FRAME: usize = 32 << 20;

type Stream = Box<dyn Read + Send>;

/// What the lanes of one source share.
#[derive(Debug)]
pub(super) struct Origin {
    pub name: Arc<str>,
    /// Set when the rest of the source is of no use.
    pub abandoned: AtomicBool,
    /// The encoding that the user has named.
    named_encoding: Option<Encoding>,
    /// The one that was guessed, unless that is UTF-8.
    pub guessed_encoding: OnceLock<Encoding>,
}

pub(super) struct Lane {
    pub origin: Arc<Origin>,
    text: Stream,
}

/// What reading a piece led to.
pub(super) enum Status {
    More,
    Ended,
    Failed(io::Error),
}

impl Lane {
    /// Fills as much of `piece` as there is text for, and returns that length.
    pub fn read(&mut self, piece: &mut [u8]) -> (usize, Status) {
        let mut len = 0;
        while len < piece.len() {
            if self.origin.abandoned.load(Ordering::Relaxed) {
                return (0, Status::Ended);
            }
            match self.text.read(&mut piece[len..]) {
                Ok(0) => return (len, Status::Ended),
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return (len, Status::Failed(error)),
            }
        }
        (len, Status::More)
    }
}

/// The lanes of all the sources, in order.
pub(super) struct Lanes {
    sources: std::vec::IntoIter<Source>,
    /// An archive with frames still to come.
    archive: Option<(Arc<Origin>, Stream)>,
    taken: Arc<AtomicU64>,
    buffers: Buffers,
}

impl Lanes {
    /// `taken` counts the bytes read from the sources, before decompression.
    pub fn new(sources: Vec<Source>, taken: Arc<AtomicU64>) -> Self {
        Self { sources: sources.into_iter(), archive: None, taken, buffers: Buffers::default() }
    }

    /// The text of the next frame of `raw`, or else of all that is left of it.
    fn text(&mut self, origin: &Arc<Origin>, mut raw: Stream, first: bool) -> io::Result<Stream> {
        let mut head = first_bytes(&mut raw, HINT_BYTES)?;
        let size = head.strip_prefix(&SIZE_HINT).and_then(|size| size.first_chunk().copied());
        let size = size.map(|size| u32::from_le_bytes(size) as usize);
        if let Some(size) = size.filter(|size| (1..=LARGEST_FRAME).contains(size)) {
            let frame = first_bytes(&mut raw, size)?;
            let is_utf8 = origin.named_encoding.is_none_or(|named| named == Encoding::UTF_8);
            if frame.len() == size && (!first || is_utf8 && starts_as_pgn(&frame)) {
                self.archive = Some((origin.clone(), raw));
                return Ok(Box::new(Frame::new(frame, self.buffers.clone())));
            } else if frame.is_empty() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            head.extend(frame);
        }
        if head.is_empty() {
            return Ok(Box::new(io::empty()));
        }
        let whole = Cursor::new(head).chain(raw);
        if first {
            let source = assay_notation::Source::new(&origin.name, whole);
            let source = source.map_err(io::Error::other)?.encoding(origin.named_encoding);
            Ok(Box::new(Guessing(source, origin.clone())))
        } else {
            Ok(Box::new(zstd::Decoder::new(whole)?))
        }
    }
}

impl Iterator for Lanes {
    type Item = Lane;

    fn next(&mut self) -> Option<Lane> {
        let archive = self.archive.take();
        let (origin, text) = match archive.filter(|(it, _)| !it.abandoned.load(Ordering::Relaxed)) {
            Some((origin, raw)) => (origin.clone(), self.text(&origin, raw, false)),
            None => {
                let Source { name, content, encoding, .. } = self.sources.next()?;
                let origin = Arc::new(Origin {
                    name: name.into(),
                    abandoned: false.into(),
                    named_encoding: encoding,
                    guessed_encoding: OnceLock::new(),
                });
                let raw = content.open().map(|raw| Counted(raw, self.taken.clone()));
                (origin.clone(), raw.and_then(|raw| self.text(&origin, Box::new(raw), true)))
            }
        };
        Some(Lane { origin, text: text.unwrap_or_else(|error| Box::new(Failure(Some(error)))) })
    }
}

/// Whether the frame holds tags in a one-byte encoding. UTF-16 needs the general source.
fn starts_as_pgn(frame: &[u8]) -> bool {
    let start = zstd::Decoder::with_buffer(frame).and_then(|text| first_bytes(text, 2));
    start.is_ok_and(|start| matches!(start[..], [b'[', b'A'..=b'Z']))
}

/// Text that tells its origin which encoding has been guessed for it.
struct Guessing(assay_notation::Source, Arc<Origin>);

impl Read for Guessing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let outcome = self.0.read(buffer);
        if let Some(guessed) = self.0.guessed_encoding() {
            self.1.guessed_encoding.get_or_init(|| guessed);
        }
        outcome
    }
}

struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| _ = self.1.fetch_add(len as u64, Ordering::Relaxed))
    }
}

/// A lane that could not be opened, and says so when its turn comes.
struct Failure(Option<io::Error>);

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
