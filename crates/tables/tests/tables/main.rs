//! The tests of the tables. They are one program, so that generic code is compiled only once.

mod bounds;
mod common;
mod declared_wins;
mod endings;
mod files;
mod layering;
mod limits;
mod plain;
mod reference;
mod syzygy;
