//! The routes that only the page uses. Their results are the models in [`crate::views`].
//!
//! The page names a position by the PGN of the line that leads to it.

mod routes;
mod study;

pub use routes::*;
pub use study::{exposition, forecast, overview, rulings, study};
