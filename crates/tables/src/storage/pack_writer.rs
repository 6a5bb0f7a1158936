//! Writing a [pack](super::pack).

use std::borrow::Cow;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assay_core::AtomicFile;
use rayon::prelude::*;
use zstd::bulk::Compressor;

use super::depths::Depths;
use super::pack::{EXTENSION, FIRST_VERSION, LIKE_PAIR_VERSION, MAGIC};
use super::workers::Workers;
use crate::model::error::{Error, Fallible};

/// Tables of this many men are not compressed, so that a first probe has nothing to unpack. Smaller
/// ones unpack quickly, and larger ones would fill the disk.
const UNCOMPRESSED_MEN: usize = 5;
/// Blocks are made ready this many at a time, which bounds the memory.
const BATCH: usize = 64;
/// This level saves a quarter of the size in a fifteenth of the time to solve.
const QUICK_ZSTD: i32 = -4;

/// What the index says of one chunk.
#[derive(Clone, Copy, Default)]
struct Entry {
    length: u32,
    /// The length after decompression; 0 if the chunk is not compressed.
    expanded: u32,
    checksum: u32,
}

/// A chunk as it goes into a file.
struct Body<'a> {
    bytes: Cow<'a, [u8]>,
    entry: Entry,
}

/// A slice, and the number of one of its blocks.
type Block<'a> = (&'a Depths, usize);

impl<'a> Body<'a> {
    /// A block's chunk, which is compressed only if there is a compressor and that shortens it.
    fn of((depths, block): Block<'a>, compressor: Option<&mut Compressor<'_>>) -> Fallible<Self> {
        let mut bytes = depths.stored(block)?;
        let mut expanded = 0;
        if let Some(compressor) = compressor
            && let Ok(compressed) = compressor.compress(&bytes)
            && compressed.len() < bytes.len()
        {
            expanded = bytes.len() as u32;
            bytes = Cow::Owned(compressed);
        }
        let entry =
            Entry { length: bytes.len() as u32, expanded, checksum: crc32fast::hash(&bytes) };
        Ok(Self { bytes, entry })
    }
}

fn compress<'a>(blocks: &[Block<'a>]) -> Fallible<Vec<Body<'a>>> {
    let bodies = blocks.par_iter().map_init(
        || Compressor::new(QUICK_ZSTD).ok(),
        |compressor, &block| Body::of(block, compressor.as_mut()),
    );
    bodies.collect()
}

/// Writes chunks, and adds what the index needs of them to `entries`.
fn append(
    file: &mut AtomicFile,
    bodies: Vec<Body<'_>>,
    entries: &mut Vec<Entry>,
) -> io::Result<()> {
    for body in bodies {
        file.write_all(&body.bytes)?;
        entries.push(body.entry);
    }
    Ok(())
}

/// The index of a pack in the folder `name`, given the entries of all its blocks in order.
fn index(name: &str, slices: &[Arc<Depths>], entries: &[Entry]) -> Vec<u8> {
    let mut index = [name.as_bytes(), b"\0"].concat();
    let mut entries = entries.iter();
    for layout in slices.iter().map(|depths| &depths.layout) {
        index.push(layout.slice.len() as u8);
        index.extend(layout.slice.iter().flat_map(|man| man.0.to_le_bytes()));
        index.extend((layout.blocks.len() as u32).to_le_bytes());
        for entry in entries.by_ref().take(layout.blocks.len()) {
            let numbers = [entry.length, entry.expanded, entry.checksum];
            index.extend(numbers.map(u32::to_le_bytes).as_flattened());
        }
    }
    debug_assert!(entries.next().is_none());
    index
}

/// All that comes before the chunks.
fn head(version: u32, index: &[u8]) -> Vec<u8> {
    let mut head = [&MAGIC[..], &version.to_le_bytes()].concat();
    let numbers = [crc32fast::hash(&head), index.len() as u32, crc32fast::hash(index)];
    head.extend(numbers.map(u32::to_le_bytes).as_flattened());
    head.extend(index);
    head
}

/// Writes depths with the defender to move as a new file in `folder`, named after its contents.
///
/// `name` is that of their [kind of table](super::table_kind::TableKind::name). Returns the file's
/// path and its size in bytes.
pub fn write_pack(
    folder: &Path,
    name: &str,
    slices: &[Arc<Depths>],
    workers: &Workers,
) -> Fallible<(PathBuf, u64)> {
    let fail = |cause| Error::io("write a table in", folder)(cause);
    let mut blocks: Vec<Block<'_>> = Vec::new();
    for depths in slices {
        blocks.extend((0..depths.layout.blocks.len()).map(|block| (&**depths, block)));
    }
    let is_plain = slices.iter().any(|depths| depths.layout.slice.len() == UNCOMPRESSED_MEN);
    let has_like_pair = slices.iter().any(|depths| depths.layout.has_like_pair());
    let version = if has_like_pair { LIKE_PAIR_VERSION } else { FIRST_VERSION };

    // The index comes first, but its numbers are known last. A blank one keeps its place.
    let mut file = AtomicFile::create(folder.join(EXTENSION)).map_err(fail)?;
    let blank = index(name, slices, &vec![Entry::default(); blocks.len()]);
    file.write_all(&head(version, &blank)).map_err(fail)?;

    // One batch is written while the next is compressed.
    let mut entries = Vec::new();
    let mut ready = Vec::new();
    for batch in blocks.chunks(BATCH) {
        let write_ready = || append(&mut file, ready, &mut entries);
        let (written, next) = if is_plain {
            (write_ready(), batch.iter().map(|&block| Body::of(block, None)).collect())
        } else {
            workers.run(|| rayon::join(write_ready, || compress(batch)))
        };
        written.map_err(fail)?;
        ready = next?;
    }
    append(&mut file, ready, &mut entries).map_err(fail)?;

    let bytes = file.stream_position().map_err(fail)?;

    let index = index(name, slices, &entries);
    debug_assert_eq!(index.len(), blank.len());
    file.rewind().map_err(fail)?;
    file.write_all(&head(version, &index)).map_err(fail)?;

    // Nothing waits for the disk, since the checksums catch what a power cut does.
    let path =
        folder.join(format!("{:05}-{:08x}.{EXTENSION}", slices.len(), crc32fast::hash(&index)));
    file.commit_unsynced_as(&path).map_err(fail)?;
    Ok((path, bytes))
}
