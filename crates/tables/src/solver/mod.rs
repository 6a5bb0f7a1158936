//! The retrograde solver, which finds one side's wins in one slice, 256 positions at a time.
//!
//! That side is the *attacker*; the other side's wins are another table. A *loss* is a position
//! that he wins with the defender to move, and a *win* is one with himself to move. An *exit* is a
//! move that leaves the slice: a capture, or a move of a *fixed* man such as a pawn.
//!
//! ```text
//!   seed every block                  legal positions, and the depths behind the exits
//!   for depth = 0, 1, 2, ...          one *pass*:
//!       the defender's step           every move leads to a win  ->  loss at depth
//!       the attacker's step           a move into such a loss    ->  win at depth + 1
//!   encode the losses                 the wins are not stored
//! ```
//!
//! Read [solve] first, then [block] for the sets that it keeps, then the two steps, [defend] and
//! [attack]. [seeds] sets a block up and explains *slots*, by which captures enter. The solver
//! knows other slices only through the traits in [source]. `docs/solver.md` has a worked example.
//!
//! These words recur in every file:
//!
//! - The *first*, *second* and *third man* are the *inner* men. Their squares are a position's
//!   bit, column and [row]. The other mobile men are *outer*: they pick the block.
//! - The *still* men are the outer and the fixed ones, who do not move within a block.
//! - A *place* is a man's number among the men of his slice, from 0. A mobile man's place is also
//!   called his *axis*, so the inner men are on axes 0, 1 and 2.
//! - An *event* is a word's number with some of its bits, and a *layer* is the events of one depth.
//! - The depth *behind* an exit is that of the position it leads to, in the *child* slice.
//! - A *kernel* is an inner loop that is compiled once for each kind of vector `L`: with AVX2 and
//!   without. An `L` holds a *quad* of four words, which is 256 positions.

mod attack;
mod bitmap;
mod block;
mod defend;
mod derive;
mod exit_buffer;
mod gather;
mod groups;
pub mod legality;
pub mod oriented;
mod passes;
mod probed_exit;
pub mod problem;
mod reached;
pub mod recent;
mod row;
mod scratch;
mod seeds;
mod sinks;
mod solve;
pub mod source;
pub mod spill;
mod stand_in;
mod sweep;
