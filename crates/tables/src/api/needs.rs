//! The questions that an audit expects to ask, as one job.

use assay_core::Progress;
use shakmaty::Color;

use super::bitbases::Bitbases;
use crate::bounds::knowledge::Knowledge;
use crate::model::error::{Error, Fallible};
use crate::model::game::{Game, placement_of};
use crate::model::horizon::Bound;
use crate::model::slice::Slice;
use crate::provider::build::build;
use crate::provider::cost::Cost;
use crate::provider::lookup::Lookup;
use crate::provider::plan::Plan;
use crate::provider::scope::Scope;

/// A question that an audit expects to ask.
#[derive(Debug, Clone)]
pub struct Need<G> {
    /// It must be [covered](Bitbases::covers).
    pub position: G,
    /// Whose wins are asked about.
    pub winner: Color,
    /// The answer that is expected.
    pub is_likely_won: bool,
    /// Whether it is put to [`Bitbases::wins`], and so needs no distance.
    pub is_result_enough: bool,
}

impl Bitbases {
    /// What it is likely to take to answer these questions, which come in the order of the play.
    /// Nothing is built.
    pub fn cost<G: Game>(&self, needs: &[Need<G>], progress: &Progress) -> Result<Cost, Error> {
        let mut own = Vec::new();
        let mut spared = Vec::new();
        let mut others = None;
        for need in needs {
            let enough = if need.is_result_enough {
                self.enough_for_result(&need.position, need.winner, progress)?
            } else {
                self
            };
            if std::ptr::eq(enough, self) {
                own.push(need.clone());
            } else {
                spared.push(need.clone());
                others = Some(enough);
            }
        }

        let mut cost =
            self.building(&own, progress, |lookup, slices| Ok(Plan::new(lookup, slices)?.cost))?;
        cost.add(self.cost_of_bounds(&own, progress)?);
        if let Some(others) = others {
            cost.add(others.cost_of_bounds(&spared, progress)?);
        }
        Ok(cost)
    }

    /// Gets ready for these questions as one job, which is announced or refused as a whole. Bounds
    /// are only announced, and are solved when a question needs them.
    pub fn prepare<G: Game>(&self, needs: &[Need<G>], progress: &Progress) -> Result<(), Error> {
        let cost = self.cost_of_bounds(needs, progress)?;
        if let Some(mut findings) = self.findings().filter(|_| cost.slices > 0) {
            findings.solved.foretell(&self.lookup::<G>(progress), cost)?;
        }
        self.building(needs, progress, build)
    }

    fn cost_of_bounds<G: Game>(
        &self,
        needs: &[Need<G>],
        progress: &Progress,
    ) -> Result<Cost, Error> {
        let Some(mut findings) = self.findings() else { return Ok(Cost::default()) };
        let mut questions = Vec::new();
        for need in needs.iter().filter(|need| self.has_bounds(need.position.men())) {
            let bound = Bound::that_proves(need.is_likely_won);
            questions.push((placement_of(&need.position, need.winner), bound));
        }

        let lookup = self.lookup::<G>(progress);
        let scope = Scope { builds: false, ..lookup.scope.clone() };
        Knowledge { exact: lookup.within(&scope), findings: &mut findings, sp: None }
            .forecast(&questions)
    }

    /// Runs `work` on the stored slices of those positions that have no bounds, in the scope for
    /// building them.
    fn building<G: Game, T>(
        &self,
        needs: &[Need<G>],
        progress: &Progress,
        work: impl Fn(&Lookup<'_>, Vec<Slice>) -> Fallible<T>,
    ) -> Result<T, Error> {
        let slices: Vec<Slice> = needs
            .iter()
            .filter(|need| !self.has_bounds(need.position.men()))
            .map(|need| placement_of(&need.position, need.winner).slice())
            .map(|slice| slice.canonical(G::geometry()).0)
            .collect();
        let lookup = self.lookup::<G>(progress);
        lookup.run(|lookup| lookup.building(&slices, |lookup| work(lookup, slices.clone())))
    }
}
