//! What the bounds of an audit are likely to cost, before any is solved.
//!
//! Many questions need no table at all, so each first gets the search that the audit would give it.
//! For those that are left, the bound that would prove the expected answer is planned, with the
//! prover's queen. That is what most of them come to. A doubt that outlasts it cannot be foreseen.

use rustc_hash::FxHashSet;

use super::knowledge::Knowledge;
use super::search::SECONDS_PER_STEP;
use super::settle::{GLANCE_STEPS, SEARCH_SHARE, provers_queen};
use crate::model::error::Error;
use crate::model::horizon::Bound;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::cost::Cost;
use crate::provider::plan::Plan;
use crate::storage::table_kind::TableKind;

/// No search is longer than that which is to spare a work of this many seconds, so that a forecast
/// stays quick.
const MOST_SPARED: f64 = 30.0;
/// What a question takes apart from searches and solves: reading tables, and finding its line of play.
const SECONDS_PER_QUESTION: f64 = 0.5e-3;

/// What short searches leave to the tables.
#[derive(Default)]
struct Unanswered {
    /// By [`Bound`], in their stored orientation.
    slices: [Vec<Slice>; 2],
    /// The steps that the searches took.
    steps: u64,
}

impl Knowledge<'_> {
    /// A forecast for questions in the order of the play, each with the bound that would prove the
    /// expected answer. The lookup must not build.
    pub fn forecast(&mut self, questions: &[(Placement, Bound)]) -> Result<Cost, Error> {
        debug_assert!(!self.exact.scope.builds);
        let Unanswered { slices, steps } = self.unanswered(questions)?;
        let mut cost = Cost::default();
        let mut planned = Vec::new();
        for (bound, slices) in Bound::BOTH.into_iter().zip(slices) {
            let mut endings = Vec::new();
            for material in slices.iter().map(Slice::material) {
                endings.push(material);
                endings.extend(provers_queen(bound, material));
            }

            let scope = self.findings.solved.scope_with(&self.exact, bound, &endings);
            let lookup = self.exact.within(&scope);
            let plan = lookup.run(|lookup| Plan::after(&planned, lookup, slices.clone()))?;
            cost.add(plan.cost);

            // What is exact serves both bounds.
            planned.extend(
                plan.slices().filter(|it| !matches!(scope.table_kind(it), TableKind::Bound(..))),
            );
        }

        cost.seconds *= 1.0 + SEARCH_SHARE;
        cost.seconds += steps as f64 * SECONDS_PER_STEP;
        cost.seconds += questions.len() as f64 * SECONDS_PER_QUESTION;
        Ok(cost)
    }

    fn unanswered(&mut self, questions: &[(Placement, Bound)]) -> Result<Unanswered, Error> {
        let mut met = FxHashSet::default();
        let mut unanswered = Unanswered::default();
        for &(at, bound) in questions.iter().rev() {
            let (slice, _) = at.slice().canonical(self.geometry());
            if met.contains(&(slice, bound)) {
                continue;
            }

            // A search cannot go on past a smaller table that is not on disk.
            match self.is_answered(&at, bound, &mut unanswered.steps) {
                Ok(true) => continue,
                Ok(false) | Err(Error::NotCovered(_)) => {}
                Err(error) => return Err(error),
            }

            met.insert((slice, bound));
            if self.findings.solved.stored_work(&self.exact, &slice, &[bound])?.is_none() {
                unanswered.slices[bound as usize].push(slice);
            }
        }
        unanswered.steps += self.findings.searched.values().sum::<u64>();
        Ok(unanswered)
    }

    /// Whether a search answers the question before any bound is solved. The first glance is added
    /// to `steps`.
    fn is_answered(
        &mut self,
        at: &Placement,
        bound: Bound,
        steps: &mut u64,
    ) -> Result<bool, Error> {
        let mut steps_left = GLANCE_STEPS;
        let glanced = self.search(at, &mut steps_left);
        *steps += GLANCE_STEPS - steps_left;
        if glanced?.is_some() {
            return Ok(true);
        }

        let seconds = self.next_work(at, bound)?.cost.seconds;
        Ok(self.search_instead_of(seconds.min(MOST_SPARED), at)?.is_some())
    }
}
