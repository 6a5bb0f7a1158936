//! Matches, tournaments, their statistics, and tuning.

mod common;
mod matches;
mod reference;
mod tournaments;
mod tuning;
