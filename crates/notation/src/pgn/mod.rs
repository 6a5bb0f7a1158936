//! PGN: tokens, the game that they make, and the text that a game makes.

mod build;
mod fault;
mod glyph;
mod language;
mod result;
mod tag;
mod tokens;
mod word;
mod write;

pub use fault::Fault;
pub(crate) use language::resolve;
pub use result::GameResult;
pub(crate) use tag::tag_value;
pub use tokens::{Token, Tokens};
