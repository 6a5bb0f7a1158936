//! The tests of zugzwangs and composing. They are one program, so that generic code is compiled only once.

mod common;
mod reference;
mod studies;
mod zugs;
