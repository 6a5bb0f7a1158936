//! A frame of an archive, decompressed in one go.
//!
//! As a stream it takes two fifths longer. The window then wraps round, and every match that reaches
//! back past the seam takes a slow path.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;

/// Twice what a frame of Lichess holds.
const BUFFER_BYTES: usize = 64 << 20;
/// Past so many buffers, frames are read as streams.
const MOST_BUFFERS: usize = 16;

/// The memory of the frames that have been read. Using it again spares the page faults.
#[derive(Clone, Default)]
pub(super) struct Buffers(Arc<Mutex<Pool>>);

#[derive(Default)]
struct Pool {
    idle: Vec<MmapMut>,
    /// How many have been asked of the system.
    made: usize,
}

impl Buffers {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// None if there are too many, or if the system maps no memory, as in a browser.
    fn take(&self) -> Option<MmapMut> {
        let mut pool = self.pool();
        if !pool.idle.is_empty() || pool.made == MOST_BUFFERS {
            return pool.idle.pop();
        }

        pool.made += 1;
        let buffer = MmapMut::map_anon(BUFFER_BYTES).ok()?;
        #[cfg(target_os = "linux")]
        let _ = buffer.advise(memmap2::Advice::HugePage);
        Some(buffer)
    }
}

/// The text of a frame. The work is done by the thread that first reads it.
pub(super) struct Frame {
    buffers: Buffers,
    packed: Vec<u8>,
    text: Option<Box<dyn Read + Send>>,
}

impl Frame {
    pub fn new(packed: Vec<u8>, buffers: Buffers) -> Self {
        Self { buffers, packed, text: None }
    }

    fn unpack(&mut self) -> io::Result<Box<dyn Read + Send>> {
        let packed = std::mem::take(&mut self.packed);
        // A buffer that fails is not given back, so an archive of long frames soon stops trying.
        let whole = self.buffers.take().and_then(|mut buffer| {
            let len = zstd::bulk::decompress_to_buffer(&packed, &mut buffer).ok()?;
            Some(Unpacked { buffer: Some(buffer), len, buffers: self.buffers.clone() })
        });
        match whole {
            Some(text) => Ok(Box::new(Cursor::new(text))),
            // A stream gives the games before a damaged place, and needs no room for a long frame.
            None => Ok(Box::new(zstd::Decoder::with_buffer(Cursor::new(packed))?)),
        }
    }
}

impl Read for Frame {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if let Some(text) = &mut self.text {
            return text.read(out);
        }
        let text = self.unpack()?;
        self.text.insert(text).read(out)
    }
}

/// Text in a buffer, which it gives back when it is dropped.
struct Unpacked {
    buffer: Option<MmapMut>,
    len: usize,
    buffers: Buffers,
}

impl AsRef<[u8]> for Unpacked {
    fn as_ref(&self) -> &[u8] {
        self.buffer.as_ref().map_or(&[], |buffer| &buffer[..self.len])
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        self.buffers.pool().idle.extend(self.buffer.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(text: &[u8]) -> Vec<u8> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.include_checksum(true).unwrap();
        io::copy(&mut &*text, &mut encoder).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn frames_of_any_length_come_whole_and_share_a_buffer() {
        let buffers = Buffers::default();
        for len in [5000, 0, 70, BUFFER_BYTES + 1] {
            let text = vec![len as u8; len];
            let mut read = Vec::new();
            Frame::new(packed(&text), buffers.clone()).read_to_end(&mut read).unwrap();
            assert!(read == text, "{len}");
        }
        assert_eq!(buffers.pool().made, 1);
    }

    #[test]
    fn a_damaged_frame_gives_its_start_and_then_an_error() {
        let mut rng = fastrand::Rng::with_seed(1);
        let text: Vec<_> = (0..1 << 20).map(|_| rng.u8(b'a'..=b'h')).collect();
        let mut damaged = packed(&text);
        let place = damaged.len() * 3 / 4;
        damaged[place] ^= 0xff;

        let mut read = Vec::new();
        assert!(Frame::new(damaged, Buffers::default()).read_to_end(&mut read).is_err());
        assert!(read.starts_with(&text[..1 << 19]));
    }
}
