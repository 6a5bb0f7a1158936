//! Internal to `chess-assay`: László Polgár's Starchess, played on a star of 37 hexagonal cells.
//!
//! ```
//! use assay_core::Rules;
//! use assay_starchess::Starchess;
//!
//! let position: Starchess = "w K21 P26 k10".parse()?;
//! let key = position.parse_move("26-27=N")?;
//! assert_eq!(position.san(key), "26-27=N#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod cell;
mod moves;
mod notation;
mod pgn;
mod position;
mod text;

pub use attacks::attacks;
pub use cell::{Cell, Cells};
pub use moves::Move;
pub use notation::MoveError;
pub use position::{Man, PositionError, Starchess};
