//! Who wins, which is all that an audit needs to know of large endings.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use assay_core::Progress;
use shakmaty::Color;

use super::tables::Tables;
use crate::bounds::knowledge::{Findings, Knowledge, in_tables};
use crate::bounds::proofs::Verdict;
use crate::bounds::sp_game::SpGame;
use crate::model::depth::Detail;
use crate::model::error::Error;
use crate::model::game::{Game, Solvable, placement_of};
use crate::model::limits::{MAX_MEN, MOST_PROBED};
use crate::provider::lookup::Lookup;
use crate::provider::scope::Scope;
use crate::provider::syzygy::Syzygy;
use crate::solver::source::Reader;
use crate::sp::distance::Distance;

/// With this many men and at least [`DEAR_PAWNS`] pawns, depths to mate take up to a minute, since
/// they need every promotion. Bounds tell who wins in a second or two.
const DEAR_MEN: usize = 5;
const DEAR_PAWNS: usize = 2;

/// Tables in which large endings have no depths to mate, and so take less to build and keep.
///
/// Without Syzygy files, the largest of those are solved only as far as the questions need. Clones
/// share what has been found out.
#[derive(Clone)]
pub struct Bitbases {
    tables: Tables,
    scope: Scope,
    /// The most men that a position may have without Syzygy files.
    men: usize,
    /// What is known of the endings of that many men, if they have bounds.
    findings: Option<Arc<Mutex<Findings>>>,
    /// Knows who wins in five-man endings, if those have depths here.
    results: Option<Arc<Self>>,
}

impl fmt::Debug for Bitbases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bitbases").field("scope", &self.scope).finish_non_exhaustive()
    }
}

/// How much may be done for an answer.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// Whatever it takes. The guess affects only the cost.
    Settle { is_likely_won: bool },
    /// No bound is solved and no proof is searched for.
    Recall,
}

impl Bitbases {
    /// Endings of up to `depth_men` men have depths. For larger ones, what lies past a capture or
    /// a pawn move is looked up in `syzygy` as far as that is quicker than solving it.
    pub fn new<G: Game>(tables: &Tables, depth_men: usize, syzygy: Option<&Syzygy>) -> Self {
        let is_chess = G::NUMBER == <shakmaty::Chess as Solvable>::NUMBER;
        let depth_men = depth_men.min(MAX_MEN);
        let syzygy = syzygy.filter(|files| is_chess && files.max_men() > depth_men).cloned();
        Self::with_scope(tables, tables.max_men(), depth_men, syzygy)
    }

    /// Tables of the largest size, whatever range was set. Only those have no depths.
    pub fn largest(tables: &Tables) -> Self {
        Self::with_scope(tables, MAX_MEN, MAX_MEN - 1, None)
    }

    fn with_scope(tables: &Tables, men: usize, depth_men: usize, syzygy: Option<Syzygy>) -> Self {
        let has_bounds = syzygy.is_none() && men > depth_men;
        let has_dear_depths = men.min(depth_men) >= DEAR_MEN;
        let results = || Arc::new(Self::with_scope(tables, DEAR_MEN, DEAR_MEN - 1, None));
        Self {
            tables: tables.clone(),
            scope: Scope { depth_men, syzygy, looks_up: true, builds: true, horizon: None },
            men,
            findings: has_bounds.then(|| Arc::new(Mutex::new(Findings::new(men)))),
            results: has_dear_depths.then(results),
        }
    }

    /// Whether the position's slice is within range and can be solved.
    pub fn covers<G: Game>(&self, position: &G) -> bool {
        if position.men() <= self.men && position.is_in_play() {
            return true;
        }

        // Past our own range, a slice can be solved only by looking up its exits.
        let Some(files) = &self.scope.syzygy else { return false };
        if !self.may_cover(position) {
            return false;
        }
        let slice = placement_of(position, Color::White).slice();
        slice.mobile() <= MOST_PROBED && files.holds(&slice)
    }

    /// Whether the position is within the range that was asked for.
    pub(crate) fn may_cover<G: Game>(&self, position: &G) -> bool {
        position.men() <= self.tables.options().max_men && position.is_in_play()
    }

    /// How far off `winner`'s win is, if he has one, in a position that play from a
    /// [covered](Self::covers) one reaches.
    pub fn distance<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<Option<Distance>, Error> {
        self.settle(position, winner, false, progress)
    }

    /// The same, with a guess at the answer, which can spare work if it is right.
    pub fn settle<G: Game>(
        &self,
        position: &G,
        winner: Color,
        is_likely_won: bool,
        progress: &Progress,
    ) -> Result<Option<Distance>, Error> {
        let verdict =
            self.ask(position, winner, None, Effort::Settle { is_likely_won }, progress)?;
        Ok(verdict.and_then(Verdict::distance))
    }

    /// Whether `winner` wins, where that is unlikely. This can spare the depths of his wins.
    pub fn wins<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let bitbases = self.enough_for_result(position, winner, progress)?;
        Ok(bitbases.settle(position, winner, false, progress)?.is_some())
    }

    /// These tables, or others if those would tell more cheaply whether `winner` wins.
    pub(crate) fn enough_for_result<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<&Self, Error> {
        let Some(results) = self.results.as_ref().filter(|it| position.men() == it.men) else {
            return Ok(self);
        };
        let (slice, _) = placement_of(position, winner).slice().canonical(G::geometry());
        let is_dear = slice.material().pawns() >= DEAR_PAWNS
            && !slice.is_hopeless()
            && self.lookup::<G>(progress).run(|lookup| lookup.find(&slice))?.is_none();
        Ok(if is_dear { results } else { self })
    }

    /// His distance if it is known, and `None` if finding out would take a search or a table of the
    /// largest size.
    ///
    /// Once a position is settled, all is known that it takes to play it out: a good move for the side
    /// that the answer favours, and every move of the other's. Distances may fall when another
    /// position is settled.
    pub fn recall<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<Option<Option<Distance>>, Error> {
        Ok(self.ask(position, winner, None, Effort::Recall, progress)?.map(Verdict::distance))
    }

    /// The verdict in the ordinary game or in `sp`, unless the effort is not enough.
    pub(crate) fn ask<G: Game>(
        &self,
        position: &G,
        winner: Color,
        sp: Option<&mut SpGame>,
        effort: Effort,
        progress: &Progress,
    ) -> Result<Option<Verdict>, Error> {
        self.require(position)?;
        let at = placement_of(position, winner);
        let exact = self.lookup::<G>(progress);
        let Some(mut findings) = self.has_bounds(position.men()).then(|| self.findings()).flatten()
        else {
            return Ok(Some(Verdict::of(in_tables(&exact, sp, &at)?)));
        };

        let mut knowledge = Knowledge { exact, findings: &mut findings, sp };
        match effort {
            Effort::Settle { is_likely_won } => knowledge.settle(&at, is_likely_won).map(Some),
            Effort::Recall => knowledge.verdict(&at),
        }
    }

    pub(crate) fn lookup<'a, G: Game>(&'a self, progress: &'a Progress) -> Lookup<'a> {
        Lookup { cache: self.tables.cache::<G>(), scope: &self.scope, progress }
    }

    /// Whether positions of this many men are answered from bounds and proofs.
    pub fn has_bounds(&self, men: usize) -> bool {
        self.findings.is_some() && men == self.men
    }

    /// What is known of the endings that have bounds, if any have.
    pub(crate) fn findings(&self) -> Option<MutexGuard<'_, Findings>> {
        Some(self.findings.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Solves a [covered](Self::covers) position's slice even if the Syzygy files know it, so that
    /// distances in it lead on.
    pub fn solve<G: Game>(
        &self,
        position: &G,
        winner: Color,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.require(position)?;
        if self.has_bounds(position.men()) {
            return self.settle(position, winner, true, progress).map(drop);
        }
        // A reader asks our own table, which is thereby found missing and built.
        let placement = placement_of(position, winner);
        self.lookup::<G>(progress).run(|lookup| Reader::new(lookup).depth(&placement).map(drop))
    }

    /// Whether Syzygy files give the position's result, so that nothing need be solved for that.
    pub fn is_in_files<G: Game>(&self, position: &G) -> bool {
        self.scope.files_for(&placement_of(position, Color::White).slice()).is_some()
    }

    /// The ordinary tables, in which every ending has depths.
    pub(crate) fn with_depths(tables: &Tables) -> Self {
        let scope = Scope::DEPTHS.clone();
        Self { tables: tables.clone(), scope, men: tables.max_men(), findings: None, results: None }
    }

    /// How much is worked out for positions of this many men.
    pub(crate) fn detail(&self, men: usize) -> Detail {
        self.scope.detail(men)
    }

    /// Says why, if the position is beyond both our own range and that allowed with Syzygy files.
    pub(crate) fn require<G: Game>(&self, position: &G) -> Result<(), Error> {
        let by_files = self.scope.syzygy.is_some() && self.may_cover(position);
        if by_files || self.covers(position) { Ok(()) } else { self.tables.require(position) }
    }
}
