//! Internal to `chess-assay`: evaluation, search and UCI.

mod analysis;
mod bench;
mod board;
mod eval;
mod game;
mod search;
mod settings;
#[cfg(test)]
mod testing;
mod uci;

pub use analysis::{Analysis, Line};
pub use bench::{BENCH_DEPTH, Bench, bench};
pub use eval::{
    Castling, CastlingError, Explanation, Scheme, Sides, Term, Weights, WeightsError, WinDrawLoss,
};
pub use game::{GameState, IllegalMove, UnsupportedVariant};
pub use search::{
    Clock, Engine, Limits, Parameter, STACK_BYTES, Score, SearchParameters, SearchReport, Variation,
};
pub use settings::{Settings, SettingsError, option_key};
pub use uci::serve_uci;

/// Driving another program by UCI.
pub mod client {
    pub use crate::uci::client::{Client, Info, NoAnswer, STARTUP};
    pub use crate::uci::command::{command_words, split_outside_quotes, unquoted};
}

/// The search as a judge of studies uses it.
pub mod study {
    pub use crate::search::study::{Aim, Declared, Endings, Question, Visit};
    pub use crate::search::study_engine::{FORCED, Found, Root, StudyEngine};
}

/// The evaluation as a differentiable function of its weights, for the tuner.
pub mod model {
    pub use crate::eval::model::{Evaluated, Features, Parameters, is_quiet};
    pub use crate::eval::slots::{Slot, parameters, slots, with_parameters};
    pub use crate::eval::win_chances::WinChances;
}
