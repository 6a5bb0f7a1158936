//! The table file: a *pack* of slices of one ending. `docs/table-format.md` describes it.
//!
//! ```text
//!   | magic | version | checksum | length | checksum | index | chunk | chunk | ...
//!   └─────── the preamble ───────┴── of the index ───┘
//! ```
//!
//! The index is read and checked once. Each chunk has a checksum of its own there, so a probe reads
//! and checks only the block that it needs.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use crate::index::chunk::Chunk;
use crate::model::error::{Error, Fallible, Fault};
use crate::model::man::{CAPACITY, Man};
use crate::model::slice::Slice;

/// The file name's extension.
pub const EXTENSION: &str = "atb";
/// The format of a pack that needs nothing newer, so that the first release can read it too.
pub const FIRST_VERSION: u32 = 1;
/// The format of a pack with a [like pair](crate::index::layout::Layout::has_like_pair).
pub const LIKE_PAIR_VERSION: u32 = 2;
/// What every pack begins with.
pub const MAGIC: &[u8; 8] = b"ASSAYTBL";
/// The bytes of the magic and the version, which the preamble's checksum covers.
const SIGNATURE: usize = 12;
/// The bytes before the index.
const HEADER: u64 = 24;
/// No chunk is longer, before or after compression.
const CHUNK_LIMIT: u32 = 1 << 20;

thread_local! {
    /// Setting one up costs as much as unpacking a sparse chunk.
    static DECOMPRESSOR: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default();
}

/// Where one chunk lies in its file.
#[derive(Clone, Copy)]
struct Span {
    offset: u64,
    length: u32,
    /// The length after decompression; 0 if the chunk is not compressed.
    expanded: u32,
    checksum: u32,
}

/// A slice in a file.
#[derive(Clone)]
pub struct Stored {
    /// The pack.
    pub path: Arc<Path>,
    /// By block.
    spans: Arc<[Span]>,
}

fn damaged(path: &Path, reason: &str) -> Box<Fault> {
    Box::new(Fault::Damaged(path.to_owned(), reason.to_owned()))
}

/// A file that is cut off or gone can be built again. Any other failure to read it is final.
fn unreadable(path: &Path, cause: io::Error) -> Box<Fault> {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => damaged(path, "it is cut off"),
        io::ErrorKind::NotFound => damaged(path, "it has vanished"),
        _ => Error::io("read", path)(cause).into(),
    }
}

/// Appends exactly `length` bytes of the file to `bytes`.
fn read_more(file: &File, length: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    let got = file.take(length).read_to_end(bytes)?;
    if got as u64 == length { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

impl Stored {
    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        self.spans.len()
    }

    /// Reads and checks one block's chunk.
    pub fn read(&self, block: usize) -> Fallible<Chunk> {
        let span = self.spans[block];
        if span.length == 0 {
            return Ok(Chunk::default());
        }

        // An ending can have thousands of packs, so none is kept open.
        let mut bytes = Chunk::buffer(span.length as usize);
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(span.offset))?;
            read_more(&file, span.length.into(), &mut bytes)
        });
        read.map_err(|cause| unreadable(&self.path, cause))?;
        if crc32fast::hash(&bytes) != span.checksum {
            return Err(damaged(&self.path, "a block fails its checksum"));
        }

        let plain = match span.expanded {
            0 => Some(bytes),
            length => decompress(&bytes, length as usize).ok(),
        };
        plain.and_then(Chunk::parse).ok_or_else(|| damaged(&self.path, "a block is malformed"))
    }
}

fn decompress(bytes: &[u8], length: usize) -> io::Result<Vec<u8>> {
    let mut expanded = Chunk::buffer(length);
    DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress_to_buffer(bytes, &mut expanded))?;
    Ok(expanded)
}

/// The slices of one file.
pub type Contents = Vec<(Slice, Stored)>;

/// Reads the index of a file that belongs in the folder `name`. A later format has none for us.
pub fn read_index(path: &Path, name: &str) -> Fallible<Option<Contents>> {
    let fail = |cause| unreadable(path, cause);
    let file = File::open(path).map_err(fail)?;

    // The preamble has its own checksum, so that damage is never taken for a later version.
    let mut header = Vec::new();
    read_more(&file, HEADER, &mut header).map_err(fail)?;
    let numbers = header[MAGIC.len()..].as_chunks().0;
    let [version, preamble_checksum, index_length, index_checksum] =
        std::array::from_fn(|field| u32::from_le_bytes(numbers[field]));
    if !header.starts_with(MAGIC) || crc32fast::hash(&header[..SIGNATURE]) != preamble_checksum {
        return Err(damaged(path, "it does not begin like a table"));
    }
    if !(FIRST_VERSION..=LIKE_PAIR_VERSION).contains(&version) {
        return Ok(None);
    }

    let mut index = Vec::new();
    read_more(&file, index_length.into(), &mut index).map_err(fail)?;
    if crc32fast::hash(&index) != index_checksum {
        return Err(damaged(path, "its index fails its checksum"));
    }

    let mut parser = IndexParser { rest: &index, offset: HEADER + u64::from(index_length) };
    let Some(contents) = parser.contents(name, &path.into()) else {
        return Err(damaged(path, "its index is malformed, or of another game"));
    };
    if file.metadata().map_err(fail)?.len() != parser.offset {
        return Err(damaged(path, "it has the wrong length"));
    }
    Ok(Some(contents))
}

/// Reads an index from the front. Each method gives `None` for what is cut off or out of range.
struct IndexParser<'a> {
    rest: &'a [u8],
    /// Where in the file the next chunk begins.
    offset: u64,
}

impl IndexParser<'_> {
    fn contents(&mut self, name: &str, path: &Arc<Path>) -> Option<Contents> {
        self.rest = self.rest.strip_prefix(name.as_bytes())?.strip_prefix(b"\0")?;

        let mut contents = Vec::new();
        while !self.rest.is_empty() {
            let slice = self.slice()?;
            let blocks = self.number()?;
            let spans = (0..blocks).map(|_| self.span()).collect::<Option<_>>()?;
            contents.push((slice, Stored { path: Arc::clone(path), spans }));
        }
        Some(contents)
    }

    fn slice(&mut self) -> Option<Slice> {
        let [count] = self.bytes()?;
        if usize::from(count) > CAPACITY {
            return None;
        }
        let men = (0..count).map(|_| Man::from_code(u16::from_le_bytes(self.bytes()?)));
        Some(Slice::of(&men.collect::<Option<_>>()?))
    }

    fn span(&mut self) -> Option<Span> {
        let span = Span {
            offset: self.offset,
            length: self.number()?,
            expanded: self.number()?,
            checksum: self.number()?,
        };
        self.offset += u64::from(span.length);
        (span.length.max(span.expanded) <= CHUNK_LIMIT).then_some(span)
    }

    fn number(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.first_chunk().copied()
    }
}
