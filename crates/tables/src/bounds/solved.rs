//! Which bounds have been solved for which slices.
//!
//! Each bound has one horizon, which only grows. A slice keeps the table that it was last solved
//! with, until that leaves a question in doubt. So a slice's table is never weaker than the one that
//! its parents were solved from, and play can always be followed from one into the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::error::Error;
use crate::model::horizon::{Bound, Horizon};
use crate::model::material::Material;
use crate::model::slice::Slice;
use crate::provider::build::{ANNOUNCED_SECONDS, carry_out};
use crate::provider::cost::Cost;
use crate::provider::lookup::Lookup;
use crate::provider::plan::Plan;
use crate::provider::scope::Scope;
use crate::solver::source::ExitSource;
use crate::storage::table_kind::TableKind;

/// What has been solved of a slice.
#[derive(Clone)]
pub enum Standing {
    Exact,
    /// By [`Bound`], the scope in which it was last solved.
    Bounded([Option<Arc<Scope>>; 2]),
}

/// One bound of one slice to solve, with all that it leads to.
pub struct Work {
    pub bound: Bound,
    /// In its stored orientation.
    slice: Slice,
    scope: Arc<Scope>,
    pub cost: Cost,
}

/// The bounds that one audit has used.
pub struct Solved {
    /// Endings of this many men have bounds.
    pub men: usize,
    /// By [`Bound`], the endings within its horizon.
    horizons: [BTreeSet<Material>; 2],
    /// By slice in its stored orientation.
    standings: FxHashMap<Slice, Standing>,
    /// The number of works that have been carried out.
    pub works: usize,
    /// What is left of the seconds that the user has been told of, once he has been told of any.
    foretold: Option<f64>,
}

impl Solved {
    pub fn new(men: usize) -> Self {
        Self {
            men,
            horizons: Default::default(),
            standings: FxHashMap::default(),
            works: 0,
            foretold: None,
        }
    }

    /// What has been solved of a slice with bounds. An exact table counts, whoever has built it.
    pub fn standing(&mut self, exact: &Lookup<'_>, slice: &Slice) -> Result<Standing, Error> {
        debug_assert_eq!(slice.len(), self.men);
        let (slice, _) = slice.canonical(exact.cache.geometry);
        if let Some(standing) = self.standings.get(&slice) {
            return Ok(standing.clone());
        }

        let is_exact = slice.is_hopeless() || exact.run(|lookup| lookup.find(&slice))?.is_some();
        let standing = if is_exact { Standing::Exact } else { Standing::Bounded([None, None]) };
        self.standings.insert(slice, standing.clone());
        Ok(standing)
    }

    /// Whether some slice's table still has this horizon.
    pub fn uses(&self, horizon: &Arc<Horizon>) -> bool {
        let has_it =
            |scope: &Arc<Scope>| scope.horizon.as_ref().is_some_and(|it| Arc::ptr_eq(it, horizon));
        self.standings.values().any(|standing| match standing {
            Standing::Exact => false,
            Standing::Bounded(scopes) => scopes.iter().flatten().any(has_it),
        })
    }

    /// The scope of a bound once its horizon has these endings too.
    pub fn scope_with(&self, exact: &Lookup<'_>, bound: Bound, more: &[Material]) -> Scope {
        let mut endings = self.horizons[bound as usize].clone();
        endings.extend(more);
        let horizon = Some(Arc::new(Horizon::new(bound, self.men, &endings)));
        Scope { horizon, ..exact.scope.clone() }
    }

    /// The work of solving a slice's bound, once its horizon has these endings too.
    pub fn work(
        &self,
        exact: &Lookup<'_>,
        bound: Bound,
        slice: &Slice,
        more: &[Material],
    ) -> Result<Work, Error> {
        let (slice, _) = slice.canonical(exact.cache.geometry);
        let scope = Arc::new(self.scope_with(exact, bound, &[more, &[slice.material()]].concat()));
        let plan = exact.within(&scope).run(|lookup| Plan::new(lookup, [slice]))?;
        Ok(Work { bound, slice, scope, cost: plan.cost })
    }

    /// Taking up one of these bounds that an earlier audit has left on disk, if it is better than
    /// what the slice has.
    pub fn stored_work(
        &mut self,
        exact: &Lookup<'_>,
        slice: &Slice,
        bounds: &[Bound],
    ) -> Result<Option<Work>, Error> {
        let Standing::Bounded(scopes) = self.standing(exact, slice)? else { return Ok(None) };
        let (slice, _) = slice.canonical(exact.cache.geometry);
        let material = slice.material();
        let promotions = material.promotions();

        let mut best: Option<(Bound, Vec<Material>)> = None;
        for store in exact.cache.stores_on_disk()? {
            let TableKind::Bound(bound, followed) = store.table_kind else { continue };
            let in_use = scopes[bound as usize].as_ref().map(|scope| scope.table_kind(&slice));
            let endings = followed.endings(&material);

            // The horizon cannot shrink to fit a stored table.
            let mut within =
                promotions.iter().filter(|it| self.horizons[bound as usize].contains(it));
            let is_better = bounds.contains(&bound)
                && in_use != Some(store.table_kind)
                && within.all(|ending| endings.contains(ending))
                && best.as_ref().is_none_or(|(_, most)| endings.len() > most.len());
            if is_better && exact.run(|_| store.find(&slice))?.is_some() {
                best = Some((bound, endings.into_iter().collect()));
            }
        }
        best.map(|(bound, endings)| self.work(exact, bound, &slice, &endings)).transpose()
    }

    /// Tells the user what the whole job is likely to take, or refuses it if that cannot fit.
    pub fn foretell(&mut self, exact: &Lookup<'_>, cost: Cost) -> Result<(), Error> {
        let task = format!("Building the tables of {} men", self.men);
        exact.cache.memory.admit_limit(|| task.clone(), cost.least_memory)?;
        exact.cache.disk.admit(&task, cost.disk)?;
        exact.progress.note(&format!("{task} takes {cost}"));
        self.foretold = Some(cost.seconds);
        Ok(())
    }

    /// Does the work. If that is more than was foretold, the user hears of it first.
    pub fn carry_out(&mut self, exact: &Lookup<'_>, work: &Work) -> Result<(), Error> {
        let seconds = work.cost.seconds / exact.cache.threads() as f64;
        if exact.progress.time_left().is_some_and(|left| seconds > left.as_secs_f64()) {
            let reason = "its tables would take longer than the time that is left";
            return Err(Error::NotCovered(reason.into()));
        }

        let is_news = work.cost.seconds > self.foretold.unwrap_or(0.0).max(ANNOUNCED_SECONDS);
        let preface = if self.foretold.is_some() { "More tables are needed. " } else { "" };
        let lookup = exact.within(&work.scope);
        lookup.run(|lookup| {
            carry_out(lookup, &Plan::new(lookup, [work.slice])?, is_news.then_some(preface))
        })?;
        self.foretold = self.foretold.map(|seconds| seconds - work.cost.seconds);

        let endings = lookup.horizon().into_iter().flat_map(Horizon::endings);
        self.horizons[work.bound as usize].extend(endings);
        self.works += 1;
        self.record(exact, work)
    }

    /// Notes the new tables of the work's slice, and of all that it leads to.
    fn record(&mut self, exact: &Lookup<'_>, work: &Work) -> Result<(), Error> {
        let lookup = exact.within(&work.scope);
        let geometry = lookup.cache.geometry;
        let mut seen = FxHashSet::from_iter([work.slice]);
        let mut waiting = vec![work.slice];
        while let Some(slice) = waiting.pop() {
            // An exact table on disk must not be hidden by a bound, since exact parents count on it.
            let mut standing = self.standing(exact, &slice)?;
            match (&mut standing, work.scope.table_kind(&slice)) {
                (Standing::Bounded(scopes), kind @ TableKind::Bound(..)) => {
                    // The old scope stays if its table is the same, since Chess(SP) has work in it.
                    let scope = &mut scopes[work.bound as usize];
                    if scope.as_ref().is_none_or(|old| old.table_kind(&slice) != kind) {
                        *scope = Some(Arc::clone(&work.scope));
                    }
                }
                (standing, _) => *standing = Standing::Exact,
            }
            self.standings.insert(slice, standing);

            for (child, _) in lookup.exits(&slice).children() {
                let (child, _) = child.canonical(geometry);
                let has_table = child.len() == self.men && child.arrived_pawn(geometry).is_none();
                if has_table && seen.insert(child) {
                    waiting.push(child);
                }
            }
        }
        Ok(())
    }
}
