//! Exact answers about the largest endings, from as few of their tables as it takes.
//!
//! An exact table needs every ending that its pawns can promote to. Two *bounds*, which stop at a
//! [horizon](crate::model::horizon), need far fewer, and agree on most positions. Those on which they
//! differ are *in doubt*.
//!
//! ```text
//!   a question ──> knowledge: do the bounds or an earlier proof answer it? ──yes──> the answer
//!                    ^    │ no
//!                    │    v
//!                    │  search: is there a short proof? ────────────────────yes──> the answer
//!                    │    │ no
//!                    │    v
//!                    │  blame: on which promotions does the doubt rest?
//!                    │    │
//!                    │    v
//!                    └─ solved: follow those too, and solve one bound again
//! ```
//!
//! The horizons only grow, so at worst this ends with the exact table. [`settle`] is that loop.

mod blame;
mod forecast;
pub mod knowledge;
pub mod proofs;
mod search;
mod settle;
pub mod solved;
pub mod sp_game;
