//! Internal to `chess-assay`: Galidakis's attack-force metric, exchanges and flags on moves.
//!
//! Every man that attacks a square adds 1/V to it, positive for White and negative for Black,
//! where V is the man's value. A [`Metric`] holds the values and the options, and every result
//! comes from one of its methods.

mod exchange;
mod fitted;
mod geometry;
mod map;
mod metric;
mod net;
mod placement;
mod review;
mod values;
mod view;

pub use exchange::{Capture, Exchange};
pub use fitted::{FittedValues, SAVED_FIT};
pub use geometry::{Cell, Geometry, UnknownCell};
pub use map::ForceMap;
pub use metric::{Contribution, Metric};
pub use net::{NetForce, net_force};
pub use placement::{Man, Placement};
pub use review::{Flag, Review};
pub use values::{PieceValues, ValuesError};
pub use view::{BySide, ForceView};
