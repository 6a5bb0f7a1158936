//! What the bounds of an audit are likely to cost, before any is solved.
//!
//! Many questions need no table at all, so each first gets a short search. For those that are left,
//! the bound that would prove the expected answer is planned, with the prover's queen. That is what
//! most of them come to. A doubt that outlasts it cannot be foreseen.

use rustc_hash::FxHashSet;

use super::knowledge::Knowledge;
use super::search::SECONDS_PER_STEP;
use super::settle::{GLANCE_STEPS, SEARCH_SHARE};
use crate::model::error::Error;
use crate::model::horizon::Bound;
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::provider::cost::Cost;
use crate::provider::plan::Plan;
use crate::storage::table_kind::TableKind;

/// Questions whose tables are dear share one more step of search for each this many positions of a
/// slice with one pawn.
const POSITIONS_PER_STEP: u64 = 150;
/// Tables with more pawns are cheaper than that search.
const DEAR_PAWNS: usize = 2;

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
                endings.extend(material.promotions_by(bound.prover() as usize).take(1));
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
        cost.seconds = cost.seconds * (1.0 + SEARCH_SHARE) + steps as f64 * SECONDS_PER_STEP;
        Ok(cost)
    }

    fn unanswered(&mut self, questions: &[(Placement, Bound)]) -> Result<Unanswered, Error> {
        let geometry = self.geometry();
        let squares = u64::from(geometry.board.count_ones());
        let mut shared_steps =
            squares.pow(self.findings.solved.men as u32 - 1) / POSITIONS_PER_STEP;

        let mut met = FxHashSet::default();
        let mut unanswered = Unanswered::default();
        for &(at, bound) in questions.iter().rev() {
            let (slice, _) = at.slice().canonical(geometry);
            if met.contains(&(slice, bound)) {
                continue;
            }

            // No one question may use up what the others share.
            let is_dear = slice.material().pawns() <= DEAR_PAWNS;
            let given = GLANCE_STEPS + if is_dear { shared_steps / 2 } else { 0 };
            let mut steps_left = given;
            let is_answered = self.is_answered(&at, &mut steps_left)?;
            unanswered.steps += given - steps_left;
            shared_steps -= (given - steps_left).saturating_sub(GLANCE_STEPS);
            if is_answered {
                continue;
            }

            met.insert((slice, bound));
            if self.findings.solved.stored_work(&self.exact, &slice, &[bound])?.is_none() {
                unanswered.slices[bound as usize].push(slice);
            }
        }
        Ok(unanswered)
    }

    /// Whether a search answers the question with the tables that are on disk.
    fn is_answered(&mut self, at: &Placement, steps_left: &mut u64) -> Result<bool, Error> {
        match self.search(at, steps_left) {
            Ok(verdict) => Ok(verdict.is_some()),
            Err(Error::NotCovered(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}
