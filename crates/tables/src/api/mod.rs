//! What other crates call. Positions are the game's own here, and depths have become plies.
//!
//! | Module | Answers |
//! | --- | --- |
//! | [`tables`], [`probe`] | What is this position worth, and each of its moves? |
//! | [`bitbases`] | Who wins, where depths to mate would cost too much? |
//! | [`needs`] | What will an audit's questions take? |
//! | [`chess_sp`] | And if these positions were draws? |
//! | [`census`] | How many wins and zugzwangs has this ending? |
//! | [`verify`] | Are the stored tables right? |

pub mod bitbases;
pub mod census;
pub mod chess_sp;
pub mod needs;
pub mod probe;
pub mod tables;
pub mod verify;
pub mod zugzwang;
