//! What the engine says, for people.

mod analysis;
mod arena;
mod evaluation;
mod tuning;

pub use analysis::write_analysis;
pub use arena::{standing, write_play};
pub use evaluation::write_evaluated;
pub use tuning::{spsa_options, spsa_standing, tuning};
