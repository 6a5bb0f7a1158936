//! Internal to `chess-assay`: the mistakes of a game, and the reasons for them.
//!
//! A [`Reviewer`] lets the engine or the tables compare each move with the best other one. Where
//! the move is much worse, the two lines of play and the force map give the reason.

mod annotate;
mod comparison;
mod exact;
mod line;
mod material;
mod mistake;
mod motif;
pub mod page;
mod reason;
mod reviewer;
mod scale;
mod severity;
mod summary;
#[cfg(test)]
mod tests;

pub use annotate::{annotate, puzzles};
pub use mistake::{GameReview, Mistake, MistakeKind};
pub use reviewer::{ReviewError, Reviewer};
pub use severity::Severity;
pub use summary::{Counts, Moment, Phase, PlayerSummary, side_of};
