//! Internal to `chess-assay`: what every other crate shares.

mod checksum;
pub mod cholesky;
pub mod cpu;
mod file;
mod json;
mod litter;
mod lock;
mod names;
mod progress;
mod rules;
mod stored;
mod text;

pub use checksum::with_checksum;
pub use file::{AtomicFile, behind_links, write_atomically};
pub use json::to_json;
pub use litter::clear_litter_before_exit;
pub use lock::FileLock;
pub use names::{role_name, side_name};
pub use progress::{Cancelled, Progress, Report};
pub use rules::{Rules, Sealed};
pub use stored::Format;
pub use text::{printable, spreadsheet_text};
