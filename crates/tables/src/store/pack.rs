//! The table file: a *pack* of slices of one ending. `docs/table-format.md` describes it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assay_core::AtomicFile;
use rayon::prelude::*;

use crate::chunk::Chunk;
use crate::depths::Depths;
use crate::error::{Error, Fallible, Fault};
use crate::man::{CAPACITY, Man};
use crate::shelf::Shelf;
use crate::slice::Slice;

/// The file name's extension.
pub const EXTENSION: &str = "atb";
/// The format that is written.
const VERSION: u32 = 1;
const MAGIC: &[u8; 8] = b"ASSAYTBL";
const PREAMBLE: usize = 16;
/// No chunk is longer, before or after compression.
const CHUNK_LIMIT: u32 = 1 << 20;
/// Tables of this many men are not compressed, so that a first probe has nothing to unpack. Smaller
/// ones unpack quickly, and larger ones would fill the disk.
const UNCOMPRESSED_MEN: usize = 5;
/// Blocks are made ready this many at a time, which bounds the memory.
const BATCH: usize = 64;
/// This level saves a quarter of the size in a fifteenth of the time to solve.
const QUICK_ZSTD: i32 = -4;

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
    pub path: Arc<Path>,
    spans: Arc<[Span]>,
}

fn damaged(path: &Path, reason: &str) -> Box<Fault> {
    Box::new(Fault::Damaged(path.to_owned(), reason.to_owned()))
}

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
    pub fn blocks(&self) -> usize {
        self.spans.len()
    }

    /// Reads and checks one block's chunk.
    pub fn read(&self, block: usize) -> Fallible<Chunk> {
        let span = self.spans[block];
        if span.length == 0 {
            return Ok(Chunk::default());
        }
        let mut bytes = Chunk::buffer(span.length as usize);
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(span.offset))?;
            read_more(&file, span.length.into(), &mut bytes)
        });
        read.map_err(|cause| unreadable(&self.path, cause))?;
        if crc32fast::hash(&bytes) != span.checksum {
            return Err(damaged(&self.path, "a block fails its checksum"));
        }
        let expand = |bytes: Vec<u8>| {
            let mut expanded = Chunk::buffer(span.expanded as usize);
            DECOMPRESSOR
                .with_borrow_mut(|zstd| zstd.decompress_to_buffer(&bytes, &mut expanded))?;
            io::Result::Ok(expanded)
        };
        let bytes = if span.expanded == 0 { Some(bytes) } else { expand(bytes).ok() };
        bytes.and_then(Chunk::parse).ok_or_else(|| damaged(&self.path, "a block is malformed"))
    }
}

/// The slices of one file.
pub type Contents = Vec<(Slice, Stored)>;

/// Reads a file's index. A file in a later format has none for us.
pub fn read_index(path: &Path, game: &str) -> Fallible<Option<Contents>> {
    let fail = |cause| unreadable(path, cause);
    let file = File::open(path).map_err(fail)?;
    let mut head = Vec::new();
    read_more(&file, PREAMBLE as u64 + 8, &mut head).map_err(fail)?;
    let number = |i: usize| u32::from_le_bytes(head.as_chunks().0[i]);
    if !head.starts_with(MAGIC) || crc32fast::hash(&head[..PREAMBLE - 4]) != number(3) {
        return Err(damaged(path, "it does not begin like a table"));
    }
    if number(2) != VERSION {
        return Ok(None);
    }
    let mut index = Vec::new();
    read_more(&file, number(4).into(), &mut index).map_err(fail)?;
    if crc32fast::hash(&index) != number(5) {
        return Err(damaged(path, "its index fails its checksum"));
    }
    let mut end = (head.len() + index.len()) as u64;
    let contents = parse_index(&index, game, &path.into(), &mut end);
    let contents =
        contents.ok_or_else(|| damaged(path, "its index is malformed, or of another game"))?;
    if file.metadata().map_err(fail)?.len() != end {
        return Err(damaged(path, "it has the wrong length"));
    }
    Ok(Some(contents))
}

fn parse_index(
    mut index: &[u8],
    game: &str,
    path: &Arc<Path>,
    offset: &mut u64,
) -> Option<Contents> {
    fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
        bytes.split_off(..N)?.first_chunk().copied()
    }
    index = index.strip_prefix(game.as_bytes())?.strip_prefix(b"\0")?;
    let mut contents = Vec::new();
    while let Some([men]) = take(&mut index) {
        let men = (usize::from(men) <= CAPACITY).then_some(0..men)?;
        let men = men.map(|_| Man::from_code(u16::from_le_bytes(take(&mut index)?)));
        let slice = Slice::of(&men.collect::<Option<_>>()?);
        let mut number = || take(&mut index).map(u32::from_le_bytes);
        let mut spans = Vec::new();
        for _ in 0..number()? {
            let (length, expanded, checksum) = (number()?, number()?, number()?);
            spans.push((length.max(expanded) <= CHUNK_LIMIT).then_some(Span {
                offset: *offset,
                length,
                expanded,
                checksum,
            })?);
            *offset += u64::from(length);
        }
        contents.push((slice, Stored { path: Arc::clone(path), spans: spans.into() }));
    }
    Some(contents)
}

/// A chunk as it goes into a file, with the index's three numbers for it.
type Body<'a> = (Cow<'a, [u8]>, [u32; 3]);

fn body<'a>(
    depths: &'a Depths,
    block: usize,
    compressor: &mut Option<zstd::bulk::Compressor<'_>>,
) -> Fallible<Body<'a>> {
    let plain = depths.stored(block)?;
    let smaller = compressor.as_mut().and_then(|compressor| compressor.compress(&plain).ok());
    let (body, expanded) = match smaller.filter(|smaller| smaller.len() < plain.len()) {
        Some(smaller) => (Cow::Owned(smaller), plain.len()),
        None => (plain, 0),
    };
    let numbers = [body.len() as u32, expanded as u32, crc32fast::hash(&body)];
    Ok((body, numbers))
}

/// All that comes before the chunks, and the index's checksum.
fn head(game: &str, slices: &[Arc<Depths>], numbers: &[[u32; 3]]) -> (Vec<u8>, u32) {
    let mut index = [game.as_bytes(), b"\0"].concat();
    let mut numbers = numbers.iter();
    for layout in slices.iter().map(|depths| &depths.layout) {
        index.push(layout.slice.len() as u8);
        index.extend(layout.slice.iter().flat_map(|man| man.0.to_le_bytes()));
        index.extend((layout.blocks.len() as u32).to_le_bytes());
        let own = numbers.by_ref().take(layout.blocks.len());
        index.extend(own.flatten().flat_map(|number| number.to_le_bytes()));
    }
    let mut head = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    let checksum = crc32fast::hash(&index);
    let fields = [crc32fast::hash(&head), index.len() as u32, checksum];
    head.extend(fields.map(u32::to_le_bytes).as_flattened());
    head.append(&mut index);
    (head, checksum)
}

/// Writes depths with the defender to move as a new file in `folder`, named after its contents.
pub fn write(
    folder: &Path,
    game: &str,
    slices: &[Arc<Depths>],
    shelf: &Shelf,
) -> Fallible<PathBuf> {
    let fail = |cause| Error::io("write a table in", folder)(cause);
    let blocks: Vec<(&Depths, usize)> = (slices.iter())
        .flat_map(|depths| (0..depths.layout.blocks.len()).map(move |block| (&**depths, block)))
        .collect();
    let is_plain = slices.iter().any(|depths| depths.layout.slice.len() == UNCOMPRESSED_MEN);
    let compressor = || (!is_plain).then(|| zstd::bulk::Compressor::new(QUICK_ZSTD).ok()).flatten();

    let mut file = AtomicFile::create(folder.join(EXTENSION)).map_err(fail)?;
    file.write_all(&head(game, slices, &vec![[0; 3]; blocks.len()]).0).map_err(fail)?;
    let mut numbers = Vec::new();
    let mut append = |bodies: Vec<Body<'_>>| {
        numbers.extend(bodies.iter().map(|body| body.1));
        bodies.iter().try_for_each(|body| file.write_all(&body.0)).map_err(fail)
    };
    let prepare = |compressor: &mut _, &(depths, block)| body(depths, block, compressor);
    let mut ready = Vec::new();
    for batch in blocks.chunks(BATCH) {
        let earlier = std::mem::take(&mut ready);
        let (written, bodies) = if is_plain {
            (append(earlier), batch.iter().map(|block| prepare(&mut None, block)).collect())
        } else {
            let compress =
                || batch.par_iter().map_init(compressor, prepare).collect::<Fallible<_>>();
            shelf.in_parallel(|| rayon::join(|| append(earlier), compress))
        };
        written?;
        ready = bodies?;
    }
    append(ready)?;
    let (head, checksum) = head(game, slices, &numbers);
    let path = folder.join(format!("{:05}-{checksum:08x}.{EXTENSION}", slices.len()));
    file.rewind().and_then(|()| file.write_all(&head)).map_err(fail)?;
    file.commit_unsynced_as(&path).map_err(fail)?;
    Ok(path)
}
