//! What lies behind the exits of a slice, as the solver sees it.

use std::ops::ControlFlow;

use super::recent::Recent;
use crate::model::depth::{Depth, Detail, NEVER};
use crate::model::error::Fallible;
use crate::model::exit::{Exit, Exits};
use crate::model::geometry::Geometry;
use crate::model::horizon::Horizon;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::storage::depths::View;

/// Where the depths of solved slices come from.
pub trait ExitSource: Sync {
    fn geometry(&self) -> &'static Geometry;

    /// A slice's depths. Those with the attacker to move may have to be derived first.
    fn view(&self, slice: &Slice, turn: Side) -> Fallible<View>;

    /// The depths behind an exit. Positions to which it cannot lead may have none.
    fn view_behind(&self, exit: &Exit) -> Fallible<View> {
        self.view(&exit.child, exit.side.other())
    }

    /// The endings into which promotions are followed, unless all are.
    fn horizon(&self) -> Option<&Horizon> {
        None
    }

    /// A slice's exits, as far as they are followed.
    fn exits(&self, slice: &Slice) -> Exits {
        Exits::of(self.geometry(), slice, self.horizon())
    }

    /// Where a move from `parent` to `next` leads: beyond the horizon, to a stand-in.
    fn arrival(&self, parent: &Slice, next: &Placement) -> Placement {
        self.horizon().map_or(*next, |horizon| horizon.limit(self.geometry(), parent, next))
    }

    /// What is stored of a slice.
    fn detail(&self, slice: &Slice) -> Detail;

    /// Where to look up the moves from `parent` into `child`, in place of a view.
    fn prober_for(&self, parent: &Slice, child: &Slice) -> Option<&dyn Prober>;

    /// The depth of a position that is a member of SP.
    fn declared_depth(&self, _placement: &Placement) -> Option<Depth> {
        None
    }
}

/// Knows who wins single positions, as Syzygy files do.
pub trait Prober: Sync {
    /// Like a stored depth, for a position that may be illegal. Every win but mate counts as 1.
    fn depth(&self, placement: &Placement) -> Fallible<Depth>;

    /// What was last looked up for whole slices.
    fn recent(&self) -> &Recent;
}

/// The depth that makes a move into an illegal position as bad as can be for its mover.
pub fn depth_if_illegal(turn: Side) -> Depth {
    match turn {
        Side::Attacker => 0,
        Side::Defender => NEVER,
    }
}

/// The least depth that a legal position can have. With the attacker to move, 0 means illegal.
pub fn depth_at_once(turn: Side) -> Depth {
    match turn {
        Side::Attacker => 1,
        Side::Defender => 0,
    }
}

/// A legal position's depth, from one ply of search.
///
/// `after` gives the depth of each successor, legal or not. It is also told whether the move was
/// quiet, and so stayed within the slice.
pub fn depth_by_search(
    geometry: &Geometry,
    placement: &Placement,
    mut after: impl FnMut(&Placement, bool) -> Fallible<Depth>,
) -> Fallible<Depth> {
    let attacking = placement.turn == Side::Attacker;
    let mut best = depth_if_illegal(placement.turn.other());

    // The attacker takes the quickest win. The defender takes the slowest loss, or any way out.
    let stop = placement.successors(geometry, |next| match after(&next.placement, next.quiet) {
        Ok(depth) if attacking => {
            best = best.min(depth.saturating_add(1));
            ControlFlow::Continue(())
        }
        Ok(NEVER) => ControlFlow::Break(Ok(NEVER)),
        Ok(depth) => {
            best = best.max(depth);
            ControlFlow::Continue(())
        }
        Err(fault) => ControlFlow::Break(Err(fault)),
    });
    if let ControlFlow::Break(result) = stop {
        return result;
    }

    let is_stalemate = best == 0 && !placement.is_checked(geometry, Side::Defender);
    Ok(if is_stalemate { NEVER } else { best })
}

/// Looks up single positions, remembering the views that it has used.
pub struct Reader<'a> {
    source: &'a dyn ExitSource,
    /// By slice and side to move. They are few, so a list is quicker than a map.
    views: Vec<((Slice, Side), View)>,
    derives_wins: bool,
}

impl<'a> Reader<'a> {
    /// A reader for a few positions, which searches one ply when the attacker is to move.
    pub fn new(source: &'a dyn ExitSource) -> Self {
        Self { source, views: Vec::new(), derives_wins: false }
    }

    /// A reader for whole slices, which has the attacker's depths derived in bulk.
    pub fn bulk(source: &'a dyn ExitSource) -> Self {
        Self { derives_wins: true, ..Self::new(source) }
    }

    /// The place in `views` of a slice's depths.
    fn place_of(&mut self, slice: Slice, turn: Side) -> Fallible<usize> {
        if let Some(known) = self.views.iter().position(|(key, _)| *key == (slice, turn)) {
            return Ok(known);
        }
        self.views.push(((slice, turn), self.source.view(&slice, turn)?));
        Ok(self.views.len() - 1)
    }

    fn read(&self, place: usize, placement: &Placement) -> Fallible<Depth> {
        let (_, view) = &self.views[place];
        view.depth(placement)
    }

    /// The depth of any position, legal or not.
    pub fn depth(&mut self, placement: &Placement) -> Fallible<Depth> {
        // Tables hold no position with an en passant right, and as a rule only the defender's turn.
        let geometry = self.source.geometry();
        let slice = placement.slice();
        let attacking = placement.turn == Side::Attacker;
        let is_held = !attacking || self.derives_wins || slice.arrived_pawn(geometry).is_some();
        if is_held && !placement.has_en_passant() {
            let place = self.place_of(slice, placement.turn)?;
            return self.read(place, placement);
        }

        if !placement.is_legal(geometry) {
            return Ok(depth_if_illegal(placement.turn));
        }
        if let Some(depth) = self.source.declared_depth(placement) {
            return Ok(depth);
        }

        // Search one ply. All the attacker's quiet moves lead into one view.
        let losses = attacking.then(|| self.place_of(slice, Side::Defender)).transpose()?;
        depth_by_search(geometry, placement, |next, quiet| match losses {
            Some(losses) if quiet => self.read(losses, next),
            None if quiet => self.depth(next),
            _ => self.behind_exit(&slice, next),
        })
    }

    /// The depth of a position that a move out of `parent` leads to, as that slice counts it.
    pub fn behind_exit(&mut self, parent: &Slice, next: &Placement) -> Fallible<Depth> {
        let detail = self.source.detail(parent);
        if detail == Detail::Depths {
            return self.depth(next);
        }

        // Without depths, the count ends where play leaves the slice.
        let next = &self.source.arrival(parent, next);
        let depth = match self.source.prober_for(parent, &next.slice()) {
            Some(files) => files.depth(next)?,
            None => self.depth(next)?,
        };
        Ok(if depth == NEVER { NEVER } else { depth.min(detail.cap(next.turn.other())) })
    }
}
