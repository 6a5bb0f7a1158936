//! The tests of reading and writing. They are one program, so that generic code is compiled only once.

mod common;
mod composed;
mod errors;
mod mutations;
mod oddities;
mod reference;
mod streams;
mod twins;
mod writing;
