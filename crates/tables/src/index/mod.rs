//! Where each position of a slice lies, and how sets and depths of positions are held.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`layout`] | The address of each position: a block, a word and a bit |
//! | [`part`] | The positions with one man on certain squares |
//! | [`lanes`] | Arithmetic on four words at once |
//! | [`layers`] | A block's positions by depth, as the solver finds them |
//! | [`chunk`] | A block's depths by position, as they are stored and probed |

pub mod chunk;
pub mod lanes;
pub mod layers;
pub mod layout;
pub mod part;
