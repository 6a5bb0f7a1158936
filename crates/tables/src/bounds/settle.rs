//! Answering a question for the least work.

use super::knowledge::Knowledge;
use super::proofs::Verdict;
use super::search::SECONDS_PER_STEP;
use super::solved::{Standing, Work};
use crate::model::error::Error;
use crate::model::horizon::Bound;
use crate::model::material::Material;
use crate::model::placement::Placement;
use crate::model::slice::Slice;

/// The steps of search that every question gets.
pub const GLANCE_STEPS: u64 = 100_000;
/// The share of a solve's time that is first given to searches, in the hope of sparing it.
pub const SEARCH_SHARE: f64 = 0.1;
/// The bound that would prove the expected answer counts this many times.
const EXPECTED_WEIGHT: f64 = 2.0;
/// The exact table serves both bounds and every later question, so it is worth this many times more.
const EXACT_WORTH: f64 = 1.5;
/// With more pawns the exact table is never so cheap, and even planning it takes time.
const EXACT_PAWNS: usize = 2;
/// No work counts as cheaper than this many seconds.
const LEAST_SECONDS: f64 = 0.01;

/// The ending in which the side for whom the bound proves has queened, if he has a pawn.
pub fn provers_queen(bound: Bound, material: Material) -> Option<Material> {
    material.promotions_by(bound.prover() as usize).next()
}

/// The promotions that a bound follows from the start. With one pawn, solving the slice twice would
/// cost too much to try it without the prover's queen.
fn first_promotions(bound: Bound, material: Material) -> Option<Material> {
    provers_queen(bound, material).filter(|_| material.pawns() == 1)
}

impl Knowledge<'_> {
    /// The verdict on a legal position. A guess whether it `is_likely_won` affects only the cost.
    pub fn settle(&mut self, at: &Placement, is_likely_won: bool) -> Result<Verdict, Error> {
        let ending = at.slice().material();
        loop {
            if let Some(verdict) = self.verdict(at)? {
                return Ok(verdict);
            }
            if let Some(verdict) = self.search(at, &mut { GLANCE_STEPS })? {
                return Ok(verdict);
            }

            let work = self.next_work(at, Bound::that_proves(is_likely_won))?;
            if let Some(verdict) = self.search_instead_of(work.cost.seconds, at)? {
                return Ok(verdict);
            }
            self.carry_out(&work)?;
            self.findings.searched.remove(&ending);
        }
    }

    /// Searches for as long as it is worth to spare a work of so many `seconds`. All questions about
    /// one ending share that.
    pub fn search_instead_of(
        &mut self,
        seconds: f64,
        at: &Placement,
    ) -> Result<Option<Verdict>, Error> {
        let time_left = self.exact.progress.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
        let worth = (seconds.min(time_left) * SEARCH_SHARE / SECONDS_PER_STEP) as u64;
        let ending = at.slice().material();
        let given = worth.saturating_sub(self.findings.searched.get(&ending).copied().unwrap_or(0));

        let mut steps_left = given;
        let verdict = self.search(at, &mut steps_left)?;
        *self.findings.searched.entry(ending).or_default() += given - steps_left;
        Ok(verdict)
    }

    /// Does the work, and frees what it makes useless.
    fn carry_out(&mut self, work: &Work) -> Result<(), Error> {
        self.findings.proofs.forget_visits();
        self.proofs().0.forget_visits();

        let solved = &mut self.findings.solved;
        solved.carry_out(&self.exact, work)?;
        if let Some(sp) = &mut self.sp {
            sp.keep_only(|horizon| solved.uses(horizon));
        }
        Ok(())
    }

    /// The work that is likeliest to decide a position, for its cost.
    pub fn next_work(&mut self, at: &Placement, expected: Bound) -> Result<Work, Error> {
        let slice = at.slice();
        if let Some(work) = self.findings.solved.stored_work(&self.exact, &slice, &Bound::BOTH)? {
            return Ok(work);
        }
        let Standing::Bounded(scopes) = self.standing(at)? else {
            unreachable!("an exact table decides every position")
        };

        let best = match scopes {
            [Some(lower), Some(upper)] => {
                let mut best: Option<(f64, Work)> = None;
                for (remedy, games) in self.remedies(at, [lower, upper])? {
                    let work = self.work(remedy.bound, &slice, &remedy.endings)?;
                    let weight = if remedy.bound == expected { EXPECTED_WEIGHT } else { 1.0 };
                    let merit = weight * games as f64 / work.cost.seconds.max(LEAST_SECONDS);
                    if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                        best = Some((merit, work));
                    }
                }
                best.map(|(_, work)| work)
            }
            _ => {
                let bound =
                    if scopes[expected as usize].is_none() { expected } else { expected.other() };
                Some(self.work(
                    bound,
                    &slice,
                    first_promotions(bound, slice.material()).as_slice(),
                )?)
            }
        };

        let exact = || self.work(expected, &slice, &slice.material().promotions());
        match best {
            Some(best) if slice.material().pawns() > EXACT_PAWNS => Ok(best),
            Some(best) => {
                let exact = exact()?;
                Ok(if exact.cost.seconds <= EXACT_WORTH * best.cost.seconds { exact } else { best })
            }
            None => exact(),
        }
    }

    fn work(&self, bound: Bound, slice: &Slice, more: &[Material]) -> Result<Work, Error> {
        self.findings.solved.work(&self.exact, bound, slice, more)
    }
}
