//! Our own tables, for the positions that they hold.

use assay_core::Progress;
use assay_tables::{Bitbases, Distance, Error, Game};
use shakmaty::Color;

/// Audits work out depths to mate for endings of up to this many men, unless told otherwise.
pub(crate) const DEPTH_MEN: usize = 5;

pub(super) struct Lookup<'a> {
    pub bitbases: Bitbases,
    pub progress: &'a Progress,
}

impl Lookup<'_> {
    /// Whether the tables hold the position. They then hold all play from it.
    pub fn covers<G: Game>(&self, position: &G) -> bool {
        self.bitbases.covers(position)
    }

    /// How far off `winner`'s win is, if he has one. A right guess can spare tables.
    pub fn settle<G: Game>(
        &self,
        position: &G,
        winner: Color,
        is_likely_won: bool,
    ) -> Result<Option<Distance>, Error> {
        self.bitbases.settle(position, winner, is_likely_won, self.progress)
    }

    /// Whether he has one at all, where there is no reason to think so.
    pub fn wins<G: Game>(&self, position: &G, winner: Color) -> Result<bool, Error> {
        self.bitbases.wins(position, winner, self.progress)
    }

    /// His distance, if he is [known](Bitbases::recall) to have one. Lines of play use only what is
    /// known, since a move that they merely pass over is not worth a table.
    pub fn known_distance<G: Game>(
        &self,
        position: &G,
        winner: Color,
    ) -> Result<Option<Distance>, Error> {
        Ok(self.bitbases.recall(position, winner, self.progress)?.flatten())
    }

    /// Whether he is known to have no win.
    pub fn is_held<G: Game>(&self, position: &G, winner: Color) -> Result<bool, Error> {
        if !self.bitbases.has_bounds(position.men()) {
            return Ok(!self.wins(position, winner)?);
        }
        Ok(self.bitbases.recall(position, winner, self.progress)? == Some(None))
    }
}
