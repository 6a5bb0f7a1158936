//! A frame of an archive, decompressed in one go.
//!
//! As a stream it takes two fifths longer. The window then wraps round, and every match that reaches
//! back past the seam takes a slow path.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};

use memmap2::MmapMut;

/// Twice what a frame of Lichess holds. Only the part that is written takes up memory.
const BUFFER_BYTES: usize = 64 << 20;

/// The memory of the frames that have been read. Using it again spares the page faults.
#[derive(Clone, Default)]
pub(super) struct Buffers(Arc<Mutex<Vec<MmapMut>>>);

impl Buffers {
    fn take(&self) -> io::Result<MmapMut> {
        if let Some(buffer) = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(buffer);
        }
        let buffer = MmapMut::map_anon(BUFFER_BYTES)?;
        #[cfg(target_os = "linux")]
        let _ = buffer.advise(memmap2::Advice::HugePage);
        Ok(buffer)
    }

    fn give_back(&self, buffer: MmapMut) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(buffer);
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
        let whole = self.buffers.take().and_then(|mut buffer| {
            let len = zstd::bulk::decompress_to_buffer(&packed, &mut buffer)?;
            Ok(Unpacked { buffer: Some(buffer), len, buffers: self.buffers.clone() })
        });
        match whole {
            Ok(text) => Ok(Box::new(Cursor::new(text))),
            // A stream gives the games before a damaged place, and needs no room for a long frame.
            Err(_) => Ok(Box::new(zstd::Decoder::with_buffer(Cursor::new(packed))?)),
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
        if let Some(buffer) = self.buffer.take() {
            self.buffers.give_back(buffer);
        }
    }
}
