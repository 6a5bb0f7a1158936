//! Chess(SP): how the stored values change when a set SP of positions is given a result.
//!
//! The stored tables never change. For one attacker, an [overlay] records where his wins differ
//! from them, slice by slice, and only in slices from which SP can be reached. If SP is drawn he
//! can only lose wins, and [draws] finds which. If it is won for him he can only gain some, and
//! [wins] finds those.

mod differences;
pub mod distance;
pub mod draws;
pub mod overlay;
pub mod resolver;
mod stand_in;
pub mod wins;
