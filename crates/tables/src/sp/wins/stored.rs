//! Asking of many single positions whether they are won in the ordinary game.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::model::depth::NEVER;
use crate::model::error::Fallible;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::lookup::Lookup;
use crate::provider::syzygy::Syzygy;
use crate::solver::source::{Prober, Reader};

/// The ordinary game's wins, from our tables or, where that spares a solve, from Syzygy files.
pub struct StoredWins<'a> {
    pub lookup: &'a Lookup<'a>,
    tables: Reader<'a>,
    /// For each slice met so far, the files if they stand in for it. Finding out lists a folder.
    files: FxHashMap<Slice, Option<&'a Syzygy>>,
}

impl<'a> StoredWins<'a> {
    pub fn new(lookup: &'a Lookup<'a>) -> Self {
        Self { lookup, tables: Reader::new(lookup), files: FxHashMap::default() }
    }

    /// Whether the attacker wins a legal position.
    pub fn contains(&mut self, placement: &Placement) -> Fallible<bool> {
        let slice = placement.slice();
        if slice.is_hopeless() {
            return Ok(false);
        }
        let files = match self.files.entry(slice) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(self.lookup.only_in_files(&slice)?),
        };
        let depth = match files {
            Some(files) => files.depth(placement)?,
            None => self.tables.depth(placement)?,
        };
        Ok(depth != NEVER)
    }
}
