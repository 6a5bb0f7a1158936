//! The tables as one piece of work sees them.

use std::sync::Arc;

use assay_core::Progress;
use rayon::prelude::*;

use super::scope::Scope;
use super::slice_cache::{Key, SliceCache};
use super::syzygy::Syzygy;
use crate::index::layout::{INNER, Layout};
use crate::index::part::{Part, parts_behind};
use crate::model::depth::{Depth, Detail};
use crate::model::error::{Fallible, Fault};
use crate::model::exit::Exit;
use crate::model::geometry::Geometry;
use crate::model::horizon::Horizon;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::solver::problem::{Members, Problem};
use crate::solver::source::{ExitSource, Prober, Reader};
use crate::solver::spill::least_memory;
use crate::storage::budget::{Allowance, Holder};
use crate::storage::depths::{Depths, View};
use crate::storage::pack::Stored;
use crate::storage::spool::Kept;
use crate::storage::store::Store;

/// The slice cache, with what is wanted of it and whom to report to.
///
/// It reads what is in memory or on disk. For a slice that is in neither it returns
/// [`Fault::Missing`], and leaves the building to [`SliceCache::with_build_and_repair`].
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub cache: &'a SliceCache,
    pub scope: &'a Scope,
    pub progress: &'a Progress,
}

impl<'a> Lookup<'a> {
    /// The same tables in another scope.
    pub fn within(&self, scope: &'a Scope) -> Self {
        Self { scope, ..*self }
    }

    /// Runs `work` in the scope [for building](Scope::for_building) these slices.
    pub fn building<T>(&self, wanted: &[Slice], work: impl FnOnce(&Lookup<'_>) -> T) -> T {
        work(&Lookup { scope: &self.scope.for_building(wanted), ..*self })
    }

    /// Where a slice is kept.
    pub fn store(&self, slice: &Slice) -> Arc<Store> {
        self.cache.store(self.scope.table_kind(slice))
    }

    /// What the cache calls a slice's depths in this scope.
    #[inline]
    pub fn key(&self, slice: Slice, turn: Side, part: Part) -> Key {
        (slice, turn, self.scope.table_kind(&slice), part)
    }

    /// The ordinary game in one slice, once idle slices have given up the memory that solving it needs.
    pub fn make_way_for(&self, layout: Arc<Layout>) -> Problem<'_> {
        let solver = least_memory(&layout, self.detail(&layout.slice));
        self.cache.trim(Allowance::IdleBeside { solver });
        Problem {
            source: self,
            members: Members::None,
            detail: self.detail(&layout.slice),
            layout,
            portable: self.cache.options.portable,
            memory: &self.cache.memory,
            progress: self.progress,
        }
    }

    /// Caches depths that have just been worked out.
    pub fn put(
        &self,
        layout: &Arc<Layout>,
        turn: Side,
        part: Part,
        chunks: Vec<Kept>,
    ) -> Arc<Depths> {
        let depths =
            Depths::new(Arc::clone(layout), chunks, &self.cache.memory, Holder::SliceCache);
        self.cache.put(self.key(layout.slice, turn, part), depths)
    }

    /// A slice in its stored orientation, if it is on disk.
    pub fn find(&self, slice: &Slice) -> Fallible<Option<Stored>> {
        self.store(slice).find(slice)
    }

    /// The Syzygy files, if they know a slice without depths that we have not solved.
    pub fn only_in_files(&self, slice: &Slice) -> Fallible<Option<&Syzygy>> {
        let Some(files) = self.scope.files_for(slice) else { return Ok(None) };
        let (stored, _) = slice.canonical(self.cache.geometry);
        Ok(self.find(&stored)?.is_none().then_some(files))
    }

    /// One position's depth, from the Syzygy files if that spares solving its slice.
    pub fn depth(&self, placement: &Placement) -> Fallible<Depth> {
        match self.only_in_files(&placement.slice())? {
            Some(files) => files.depth(placement),
            None => Reader::new(self).depth(placement),
        }
    }

    /// The depths of a slice in its stored orientation.
    pub fn depths(&self, slice: Slice, turn: Side) -> Fallible<Arc<Depths>> {
        self.depths_in(slice, turn, Part::WHOLE)
    }

    /// What is in memory of those depths that covers a part.
    fn cached(&self, slice: Slice, turn: Side, part: Part) -> Option<Arc<Depths>> {
        let whole = self.cache.get(&self.key(slice, turn, Part::WHOLE));
        whole.or_else(|| self.cache.get(&self.key(slice, turn, part)))
    }

    /// The same depths, of which only a part need be there.
    fn depths_in(&self, slice: Slice, turn: Side, part: Part) -> Fallible<Arc<Depths>> {
        if let Some(depths) = self.cached(slice, turn, part) {
            return Ok(depths);
        }
        let geometry = self.cache.geometry;
        debug_assert_eq!(slice.canonical(geometry).0, slice);

        // A stand-in is quickly worked out, and never stored.
        if let Some((pawn, horizon)) = slice.arrived_pawn(geometry).zip(self.horizon()) {
            let problem = self.make_way_for(Arc::new(Layout::full(geometry, slice)));
            let results = self.cache.in_parallel(|| problem.stand_in(pawn, horizon.bound))?;
            return Ok(self.put(&problem.layout, turn, Part::WHOLE, results));
        }
        if turn == Side::Defender {
            return self.open(slice);
        }

        // Files hold only the defender's turn. The attacker's depths are one step from those.
        let losses = self.depths(slice, Side::Defender)?;
        let problem = self.make_way_for(Arc::clone(&losses.layout));
        let wins = self.cache.in_parallel(|| problem.derive_wins(&losses, part))?;
        Ok(self.put(&problem.layout, turn, part, wins))
    }

    /// Replaces `held` by the depths that the moves of `sides` lead to from `slices`, and lets go
    /// of what is idle.
    ///
    /// Fetching them ahead keeps two threads from deriving the same wins.
    pub fn fetch_children(
        &self,
        slices: &[Slice],
        sides: &[Side],
        held: &mut Vec<Arc<Depths>>,
    ) -> Fallible<()> {
        let children = self.children(slices, sides);

        // Holding those that are in memory already keeps the trim from dropping them.
        *held = children
            .iter()
            .filter_map(|&(child, turn, part)| self.cached(child, turn, part))
            .collect();
        let men = slices.iter().map(|slice| slice.len()).max().unwrap_or(0);
        self.cache.trim(Allowance::IdleDuringJob { men });

        // The large ones go in turn, to bound the memory.
        let (large, small): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|(child, ..)| child.mobile() > INNER);
        for (child, turn, part) in large {
            held.push(self.depths_in(child, turn, part)?);
        }
        let small =
            small.into_par_iter().map(|(child, turn, part)| self.depths_in(child, turn, part));
        held.extend(small.collect::<Fallible<Vec<_>>>()?);
        Ok(())
    }

    /// The stored slices that the exits of `sides` lead to, each once, with who is then to move
    /// and the part that is needed. Those that Syzygy files stand in for are left out.
    fn children(&self, slices: &[Slice], sides: &[Side]) -> Vec<(Slice, Side, Part)> {
        let geometry = self.cache.geometry;
        let mut children = Vec::new();
        for slice in slices {
            for (child, turn, part) in parts_behind(geometry, &self.exits(slice)) {
                if sides.contains(&turn.other()) && self.prober_for(slice, &child).is_none() {
                    children.push((child.canonical(geometry).0, turn, part));
                }
            }
        }
        children.sort_unstable();
        children.dedup();
        children
    }

    /// A stored slice's depths with the defender to move.
    fn open(&self, slice: Slice) -> Fallible<Arc<Depths>> {
        let stored = if slice.is_hopeless() {
            None
        } else {
            Some(self.find(&slice)?.ok_or(Fault::Missing(slice))?)
        };

        let layout = Arc::new(Layout::reduced(self.cache.geometry, slice));
        if let Some(stored) = &stored
            && stored.blocks() != layout.blocks.len()
        {
            let reason = "a slice has the wrong size".into();
            return Err(Fault::Damaged(stored.path.to_path_buf(), reason).into());
        }

        let depths = Depths::lazy(layout, stored, &self.cache.memory);
        Ok(self.cache.put(self.key(slice, Side::Defender, Part::WHOLE), depths))
    }
}

impl ExitSource for Lookup<'_> {
    fn geometry(&self) -> &'static Geometry {
        self.cache.geometry
    }

    fn view(&self, slice: &Slice, turn: Side) -> Fallible<View> {
        let (slice, symmetry) = slice.canonical(self.cache.geometry);
        Ok(View { depths: self.depths(slice, turn)?, symmetry, patches: None })
    }

    fn view_behind(&self, exit: &Exit) -> Fallible<View> {
        let (slice, symmetry) = exit.child.canonical(self.cache.geometry);
        let part = Part::behind(self.cache.geometry, exit);
        Ok(View {
            depths: self.depths_in(slice, exit.side.other(), part)?,
            symmetry,
            patches: None,
        })
    }

    fn horizon(&self) -> Option<&Horizon> {
        self.scope.horizon.as_deref()
    }

    fn detail(&self, slice: &Slice) -> Detail {
        self.scope.detail(slice.len())
    }

    fn prober_for(&self, parent: &Slice, child: &Slice) -> Option<&dyn Prober> {
        let files = self.scope.files_behind(parent).filter(|files| files.holds(child))?;
        // A child that we have solved anyway is far quicker to read than the files.
        let ours = self.store(child).known(&child.canonical(self.cache.geometry).0);
        ours.is_none().then_some(files)
    }
}
