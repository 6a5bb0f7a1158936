//! The tests of audits and rulings. They are one program, so that generic code is compiled only once.

mod audit;
mod classes;
mod codex;
mod common;
mod cost;
mod reference_answers;
mod ruling;
