//! The tables as one piece of work sees them, and how what it finds missing or damaged is mended.

use std::sync::Arc;

use assay_core::Progress;

use crate::depths::{Depths, Reader, Source, View};
use crate::error::{Error, Fallible, Fault};
use crate::geometry::Geometry;
use crate::layers::Depth;
use crate::layout::Layout;
use crate::man::Side;
use crate::memory::Holder;
use crate::placement::Placement;
use crate::scope::Scope;
use crate::shelf::{Key, Shelf};
use crate::slice::Slice;
use crate::solver::{Detail, Problem};
use crate::spool::Kept;
use crate::store::{Store, Stored};
use crate::syzygy::Syzygy;

/// A shelf, with what is wanted of it and whom to report to.
#[derive(Clone, Copy)]
pub struct Desk<'a> {
    pub shelf: &'a Shelf,
    pub scope: &'a Scope,
    pub progress: &'a Progress,
}

impl Shelf {
    /// Runs `work` on tables with depths. See [`mending_in`](Self::mending_in).
    pub fn mending<T>(
        &self,
        progress: &Progress,
        work: impl FnMut(&Desk<'_>) -> Fallible<T>,
    ) -> Result<T, Error> {
        self.mending_in(Scope::DEPTHS, progress, work)
    }

    /// Runs `work`, building what it finds missing and replacing what it finds damaged.
    pub fn mending_in<T>(
        &self,
        scope: &Scope,
        progress: &Progress,
        mut work: impl FnMut(&Desk<'_>) -> Fallible<T>,
    ) -> Result<T, Error> {
        const ATTEMPTS: usize = 3;
        let desk = Desk { shelf: self, scope, progress };
        let (mut wanted, mut mended) = (Vec::new(), Vec::new());
        loop {
            progress.check()?;
            self.trim_between_uses();
            let fault = match wanted.last() {
                None => match work(&desk) {
                    Ok(result) => return Ok(result),
                    Err(fault) => fault,
                },
                Some(&slice) => {
                    match desk.building(&[slice], |desk| crate::build::build(desk, [slice])) {
                        Ok(()) => {
                            wanted.pop();
                            continue;
                        }
                        Err(fault) => fault,
                    }
                }
            };
            match *fault {
                Fault::Fatal(error) => return Err(error),
                Fault::Missing(slice) => wanted.push(slice),
                Fault::Unusable(material, reason) => {
                    scope
                        .syzygy
                        .iter()
                        .for_each(|files| files.give_up(material, &reason, progress));
                }
                Fault::Damaged(path, reason) => {
                    if mended.iter().filter(|&earlier| *earlier == path).count() == ATTEMPTS {
                        return Err(Error::Damaged {
                            path,
                            reason: format!("{reason}, also after rebuilding"),
                        });
                    }
                    if let Err(cause) = self.discard(&path) {
                        let reason = format!("{reason}, and it cannot be removed: {cause}");
                        return Err(Error::Damaged { path, reason });
                    }
                    progress.note(&format!(
                        "{} is damaged ({reason}) and will be rebuilt",
                        path.display()
                    ));
                    mended.push(path);
                }
            }
        }
    }
}

impl Desk<'_> {
    /// Runs `work` in the scope [for building](Scope::for_building) these slices.
    pub fn building<T>(&self, wanted: &[Slice], work: impl FnOnce(&Desk<'_>) -> T) -> T {
        work(&Desk { scope: &self.scope.for_building(wanted), ..*self })
    }

    /// Where slices of this many men are kept.
    pub fn store(&self, men: usize) -> Arc<Store> {
        self.shelf.store(self.scope.edition(men))
    }

    #[inline]
    pub fn key(&self, slice: Slice, turn: Side) -> Key {
        (slice, turn, self.scope.edition(slice.len()))
    }

    /// The ordinary game in one slice.
    pub fn problem(&self, layout: Arc<Layout>) -> Problem<'_> {
        Problem {
            source: self,
            drawn: &[],
            detail: self.detail(&layout.slice),
            layout,
            portable: self.shelf.options.portable,
            memory: &self.shelf.memory,
            progress: self.progress,
        }
    }

    /// Shelves depths that have just been worked out.
    pub fn put(&self, layout: &Arc<Layout>, turn: Side, chunks: Vec<Kept>) -> Arc<Depths> {
        let depths = Depths::new(Arc::clone(layout), chunks, &self.shelf.memory, Holder::Shelf);
        self.shelf.put(self.key(layout.slice, turn), depths)
    }

    /// A slice in its stored orientation, if it is on disk.
    pub fn find(&self, slice: &Slice) -> Fallible<Option<Stored>> {
        let store = self.store(slice.len());
        if store.known(slice).is_none() {
            store.refresh(&slice.material())?;
        }
        Ok(store.known(slice))
    }

    /// The Syzygy files, if they know a slice without depths that we have not solved.
    pub fn only_in_files(&self, slice: &Slice) -> Fallible<Option<&Syzygy>> {
        let Some(files) = self.scope.files_for(slice) else { return Ok(None) };
        Ok(self.find(&slice.canonical(self.shelf.geometry).0)?.is_none().then_some(files))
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
        if let Some(depths) = self.shelf.get(&self.key(slice, turn)) {
            return Ok(depths);
        }
        if turn == Side::Defender {
            return self.open(slice);
        }
        let losses = self.depths(slice, Side::Defender)?;
        let problem = self.problem(Arc::clone(&losses.layout));
        let wins = self.shelf.in_parallel(|| problem.derive_wins(&losses))?;
        Ok(self.put(&problem.layout, turn, wins))
    }

    /// A stored slice's depths with the defender to move.
    fn open(&self, slice: Slice) -> Fallible<Arc<Depths>> {
        let stored = if slice.is_hopeless() {
            None
        } else {
            Some(self.find(&slice)?.ok_or(Fault::Missing(slice))?)
        };
        let layout = Arc::new(Layout::reduced(self.shelf.geometry, slice));
        if let Some(stored) = stored.as_ref().filter(|found| found.blocks() != layout.blocks.len())
        {
            let reason = "a slice has the wrong size".into();
            return Err(Fault::Damaged(stored.path.to_path_buf(), reason).into());
        }
        let depths = Depths::lazy(layout, stored, &self.shelf.memory);
        Ok(self.shelf.put(self.key(slice, Side::Defender), depths))
    }
}

impl Source for Desk<'_> {
    fn geometry(&self) -> &'static Geometry {
        self.shelf.geometry
    }

    fn view(&self, slice: &Slice, turn: Side) -> Fallible<View> {
        let (slice, symmetry) = slice.canonical(self.shelf.geometry);
        Ok(View { depths: self.depths(slice, turn)?, symmetry, patches: None })
    }

    fn detail(&self, slice: &Slice) -> Detail {
        self.scope.detail(slice.len())
    }

    fn stand_in(&self, parent: &Slice, child: &Slice) -> Option<&Syzygy> {
        let files = self.scope.files_behind(parent).filter(|files| files.holds(child))?;
        let ours = self.store(child.len()).known(&child.canonical(self.shelf.geometry).0);
        ours.is_none().then_some(files)
    }
}
