//! Fitting the evaluation's weights to the results of games, and the search's parameters to matches.

mod descent;
mod errors;
mod fit;
mod link;
mod samples;
mod self_play;
mod spsa;
mod win_chances;

pub use errors::Estimate;
pub use fit::{Fit, FitOptions};
pub use samples::{TrainingGame, TrainingSet};
pub use self_play::SelfPlay;
pub use spsa::{Spsa, SpsaReport};
