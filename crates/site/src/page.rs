//! What the module imports from the page: the request, and the way back.

use chess_assay::Cancelled;
use chess_assay::workbench::{Connection, Message, json_line};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The bytes in a part of the request.
    safe fn part_size(part: Part) -> usize;
    /// Copies a part of the request to `into`, which must have room for it.
    fn copy_part(part: Part, into: *mut u8);
    /// Takes a copy of the next bytes of the answer.
    fn write_answer(bytes: *const u8, length: usize);
    /// Takes a copy of a refusal as JSON, which stands for the whole answer.
    fn refuse(bytes: *const u8, length: usize);
}

/// A part of the request in hand.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Part {
    /// The route and the options, as in a URL.
    Address = 0,
    Body = 1,
}

impl Part {
    pub fn size(self) -> usize {
        part_size(self)
    }

    pub fn read(self) -> Vec<u8> {
        let mut bytes = vec![0; self.size()];
        // SAFETY: the vector has the size of the part.
        unsafe { copy_part(self, bytes.as_mut_ptr()) };
        bytes
    }
}

/// The connection to the page, which always has room and never leaves.
pub struct Page;

impl Connection for Page {
    fn send(&self, message: Message) -> Result<(), Cancelled> {
        self.offer(message);
        Ok(())
    }

    fn offer(&self, message: Message) {
        match message {
            Message::Line(bytes) | Message::Aside(bytes) | Message::File(_, bytes) => {
                // SAFETY: the bytes outlive the call, which only copies them.
                unsafe { write_answer(bytes.as_ptr(), bytes.len()) }
            }
            Message::Failed(refusal) => {
                let line = json_line(&refusal);
                // SAFETY: as above.
                unsafe { refuse(line.as_ptr(), line.len()) }
            }
        }
    }
}
