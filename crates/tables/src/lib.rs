//! Internal to `chess-assay`: the endgame table solver, its files and Chess(SP).
//!
//! A table holds one side's wins, with that side called the *attacker*. It is cut into *slices*,
//! one for each placement of the pawns, and only depths with the defender to move are stored: the
//! attacker's follow from one ply of search.
//!
//! The code is in layers, and each imports only from those before it: `model`, `index`, `storage`,
//! `solver`, `provider`, `sp`, `bounds` and `api`. `docs/solver.md` is the guide to them.

mod api;
mod bounds;
mod index;
mod model;
mod provider;
mod solver;
mod sp;
mod storage;

pub use api::bitbases::Bitbases;
pub use api::census::{SideStats, Stats, Zugzwang};
pub use api::chess_sp::ChessSp;
pub use api::needs::Need;
pub use api::probe::{MoveValue, Probe};
pub use api::tables::Tables;
pub use api::verify::{Coverage, Verification};
pub use api::zugzwang::is_mutual_zugzwang;
pub use model::error::Error;
pub use model::game::Game;
pub use model::limits::{MAX_AUDITED_MEN, MAX_MEN};
pub use model::material::{Material, MaterialError};
pub use model::value::{Outcome, Value};
pub use provider::cost::Cost;
pub use provider::options::Options;
pub use provider::syzygy::Syzygy;
pub use sp::distance::Distance;
pub use storage::store::Holding;
