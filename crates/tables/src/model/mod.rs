//! Men, boards, positions and slices: what the tables are about.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`square`], [`geometry`] | A board, with its moves and symmetries |
//! | [`man`], [`placement`] | Men and single positions, as the attacker sees them |
//! | [`material`], [`slice`](mod@slice), [`exit`] | Endings, the slices that they are cut into, and the moves between slices |
//! | [`horizon`] | Which promotions a solve follows |
//! | [`depth`], [`value`] | What a position is worth: to the solver, and to users |
//! | [`game`] | The way from a game's own positions to placements, and back |

pub mod depth;
pub mod error;
pub mod exit;
pub mod game;
pub mod geometry;
pub mod horizon;
pub mod limits;
pub mod man;
pub mod material;
pub mod placement;
pub mod slice;
pub mod square;
pub mod value;
