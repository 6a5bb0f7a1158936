//! Internal to `chess-assay`: matches, tournaments, their statistics, and tuning.

mod book;
mod entrant;
mod error;
mod external;
mod factorial;
mod game_log;
mod journal;
mod matches;
mod pace;
mod pgn;
mod player;
mod recorded;
mod referee;
mod rounds;
mod rules;
mod series;
mod shuffle;
mod standings;
mod statistics;
mod tally;
mod tournament;
mod tune;

pub use book::{Book, Opening};
pub use entrant::Entrant;
pub use error::ArenaError;
pub use factorial::{Effect, Factor, Factorial, FactorialReport};
pub use matches::{Match, MatchReport, SprtReport};
pub use pace::{Pace, TimeControl};
pub use recorded::{RecordedGames, RecordedReport};
pub use referee::{Adjudication, FaultKind};
pub use standings::{Rating, Standings};
pub use statistics::{Elo, EloModel, Hypothesis, Pentanomial, Sprt};
pub use tally::{Fault, Tally};
pub use tournament::Tournament;
pub use tune::{Estimate, Fit, FitOptions, SelfPlay, Spsa, SpsaReport, TrainingGame, TrainingSet};
