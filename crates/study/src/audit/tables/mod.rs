//! What exact tables say. Only this module knows which positions they hold.

mod classes;
mod confirm;
mod draw_prover;
mod drawn_line;
mod lookup;
mod natural_line;
mod needs;
mod oracle;
mod prover;
mod sp;

pub(super) use classes::{critical_plies, table_findings};
pub(super) use confirm::Confirmer;
pub(super) use lookup::DEPTH_MEN;
pub(super) use needs::Needs;
pub(super) use oracle::TableOracle;
