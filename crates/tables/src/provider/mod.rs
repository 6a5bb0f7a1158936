//! Gets the depths of any slice: from memory, from disk, from Syzygy files, or by building it.
//!
//! Reading never builds. It fails with the slice that is missing, and is run again once that is
//! there. `docs/building.md` follows one such build.
//!
//! ```text
//!   repair ──runs the work──> lookup ──> slice_cache ──> the store on disk
//!     ^  │                      │
//!     │  │ <──Fault::Missing────┘
//!     │  v
//!     │  plan     the missing slices that it leads to, in order, and their cost
//!     │  │
//!     │  v
//!     └─ build    solves them, reading their exits through lookup, and writes packs
//! ```
//!
//! A [`Scope`](scope::Scope) says which kind of table the work wants, and where [`syzygy`] files
//! may stand in for slices.

pub mod build;
pub mod cost;
pub mod lookup;
pub mod options;
pub mod plan;
mod repair;
pub mod scope;
pub mod slice_cache;
mod survey;
pub mod syzygy;
mod syzygy_files;
