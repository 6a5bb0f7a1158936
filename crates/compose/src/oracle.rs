//! The tables, asked about one side's wins.

use assay_core::Progress;
use assay_tables::{Error, Game, Tables};
use shakmaty::Color;

/// A move after which the winner still wins.
pub struct Branch<G: Game> {
    pub played: G::Move,
    pub next: G,
    /// Plies to mate from `next`.
    pub dtm: u16,
}

#[derive(Debug, Clone, Copy)]
pub struct Oracle<'a> {
    pub tables: &'a Tables,
    pub progress: &'a Progress,
    pub winner: Color,
}

impl<'a> Oracle<'a> {
    pub fn for_white(tables: &'a Tables, progress: &'a Progress) -> Self {
        Self { tables, progress, winner: Color::White }
    }

    /// The plies in which the winner mates, if he does.
    pub fn dtm<G: Game>(self, position: &G) -> Result<Option<u16>, Error> {
        self.tables.mate_depth(position, self.winner, self.progress)
    }

    /// Either side's moves that keep the win, the quickest mate first.
    pub fn branches<G: Game>(self, position: &G) -> Result<Vec<Branch<G>>, Error> {
        let mut branches = Vec::new();
        for played in position.moves() {
            let next = position.after(played);
            branches.extend(self.dtm(&next)?.map(|dtm| Branch { played, next, dtm }));
        }
        branches.sort_by_key(|branch| branch.dtm);
        Ok(branches)
    }
}
