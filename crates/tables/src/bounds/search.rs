//! Short proofs, for positions that no table decides.
//!
//! One side, the *prover*, needs one good move in each position, and an answer to every reply. A
//! line ends where a table decides, which mostly means at a capture. It is limited in the prover's
//! *forcing* moves, which leave few replies open, and apart from those in his *quiet* ones. The limits
//! rise in turn, so a long series of checks is found as soon as a short manoeuvre.
//!
//! The attacker must come to an end. The defender need not: a position that recurs counts as held.
//! Such a result is only *assumed*, until the position that it leans on is itself proved.

use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, ends_in_win, legal_successors};
use super::proofs::{MOST_QUIET, Proved, Verdict, Visit};
use super::solved::Standing;
use crate::model::error::Error;
use crate::model::man::Side;
use crate::model::placement::Placement;
use crate::storage::budget::Allowance;

/// What one step of search takes. A step is about the work of making one move.
pub const SECONDS_PER_STEP: f64 = 0.15e-6;
/// The steps of a look-up with the defender to move. With the attacker to move it takes a ply.
const LOOK_UP_STEPS: [u64; 2] = [40, 6];
/// A move that leaves no more replies open is forcing, as is any check.
const FEW_REPLIES: usize = 3;
/// The memory that one visit takes.
const BYTES_PER_VISIT: u64 = 80;

/// How many more moves of each kind the prover may make.
#[derive(Clone, Copy)]
struct Limits {
    quiet: u8,
    forcing: u8,
}

/// The limits that are tried, in roughly the order of their cost.
#[rustfmt::skip]
const SCHEDULE: [(u8, u8); 28] = [
    (0, 1), (0, 2), (1, 1), (0, 4), (1, 2), (0, 8), (1, 4), (2, 2), (0, 16), (1, 8), (2, 4),
    (0, 40), (3, 2), (1, 16), (2, 8), (3, 4), (0, 120), (4, 3), (2, 16), (3, 8), (4, 6), (5, 5),
    (4, 12), (6, 5), (5, 12), (7, 6), (6, 14), (7, 16),
];

/// That the prover gets what he wants.
#[derive(Clone, Copy)]
struct Proof {
    /// Its length, if he is the attacker.
    plies: u16,
    /// The place on the trail of the earliest assumption that it leans on, if it leans on any.
    leans_on: usize,
}

impl Proof {
    const fn of(plies: u16) -> Self {
        Self { plies, leans_on: usize::MAX }
    }

    /// This proof and another, of the positions after two replies.
    fn and(self, other: Self) -> Self {
        Self { plies: self.plies.max(other.plies), leans_on: self.leans_on.min(other.leans_on) }
    }
}

/// What is known of a position before it is searched.
enum Status {
    Proved(Proof),
    Refuted,
    Open,
}

/// One side's attempt at a proof.
struct Search<'k, 'a> {
    knowledge: &'k mut Knowledge<'a>,
    prover: Side,
    steps_left: &'k mut u64,
    /// The positions that are assumed to be held, the oldest first.
    trail: Vec<Placement>,
    /// The place of each on the trail.
    assumed: FxHashMap<Placement, usize>,
}

impl Knowledge<'_> {
    /// Searches for a proof of either result, and counts `steps_left` down. A later search goes on
    /// where this one stops.
    pub fn search(
        &mut self,
        at: &Placement,
        steps_left: &mut u64,
    ) -> Result<Option<Verdict>, Error> {
        let works = self.findings.solved.works;
        let (proofs, _) = self.proofs();
        if std::mem::replace(&mut proofs.works, works) != works {
            proofs.forget_visits();
        }

        for (quiet, forcing) in SCHEDULE {
            for prover in Side::BOTH {
                let (trail, assumed) = Default::default();
                let mut search = Search { knowledge: self, prover, steps_left, trail, assumed };
                if search.prove(at, Limits { quiet, forcing })?.is_some() {
                    return self.verdict(at);
                }
                if *steps_left == 0 {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }
}

impl Search<'_, '_> {
    fn spend(&mut self, steps: u64) {
        *self.steps_left = self.steps_left.saturating_sub(steps);
    }

    fn visit(&mut self, at: &Placement) -> &mut Visit {
        self.knowledge.proofs().0.visits.entry(*at).or_default()
    }

    fn keep_within_memory(&mut self) {
        let room = self.knowledge.exact.cache.memory.allowance(Allowance::Search);
        let (proofs, _) = self.knowledge.proofs();
        if proofs.visits.len() as u64 * BYTES_PER_VISIT > room {
            proofs.forget_visits();
        }
    }

    /// Whether a position's slice has any table.
    fn has_table(&mut self, at: &Placement) -> Result<bool, Error> {
        Ok(!matches!(self.knowledge.standing(at)?, Standing::Bounded([None, None])))
    }

    fn status(&mut self, at: &Placement) -> Result<Status, Error> {
        if let Some(&leans_on) = self.assumed.get(at) {
            return Ok(Status::Proved(Proof { plies: 0, leans_on }));
        }

        let (proofs, source) = self.knowledge.proofs();
        let as_proved = |verdict| match verdict {
            Verdict::Won(distance) => Proved::Won(distance.plies_from(source)),
            Verdict::Held => Proved::Held,
        };
        let known = match proofs.visits.get(at) {
            Some(visit) => visit.known,
            None => {
                let by_tables = self.knowledge.by_tables(at)?;
                let known = by_tables.or_else(|| self.knowledge.by_proofs(at)).map(as_proved);
                if self.has_table(at)? {
                    self.spend(LOOK_UP_STEPS[at.turn as usize]);
                    self.visit(at).known = known;
                }
                known
            }
        };

        Ok(match (known, self.prover) {
            (None, _) => Status::Open,
            (Some(Proved::Won(plies)), Side::Attacker) => Status::Proved(Proof::of(plies)),
            (Some(Proved::Held), Side::Defender) => Status::Proved(Proof::of(0)),
            (Some(_), _) => Status::Refuted,
        })
    }

    /// Tries to prove a legal position, and remembers how that went.
    fn prove(&mut self, at: &Placement, limits: Limits) -> Result<Option<Proof>, Error> {
        match self.status(at)? {
            Status::Proved(proof) => return Ok(Some(proof)),
            Status::Refuted => return Ok(None),
            Status::Open => {}
        }
        let prover = self.prover as usize;
        let quiet = usize::from(limits.quiet);
        let has_failed = self.visit(at).failed[prover][quiet] > limits.forcing;
        if has_failed || *self.steps_left == 0 {
            return Ok(None);
        }
        self.knowledge.exact.progress.check()?;
        self.keep_within_memory();

        let place = self.trail.len();
        self.trail.push(*at);
        if self.prover == Side::Defender {
            self.assumed.insert(*at, place);
        }
        let proof = self.by_moves(at, limits)?;
        let proof = proof.map(|proof| Proof { plies: proof.plies + 1, ..proof });

        // A win may have recurred below itself and been proved there. Other proofs now count on that
        // shorter one, so it stays.
        if let Some(&Proved::Won(plies)) = self.knowledge.proofs().0.proved.get(at) {
            self.trail.truncate(place);
            return Ok(Some(Proof::of(plies)));
        }

        // What leans on an earlier position stays on the trail, and shares that position's fate.
        if proof.is_some_and(|proof| proof.leans_on < place) {
            return Ok(proof);
        }
        for settled in self.trail.split_off(place) {
            self.assumed.remove(&settled);
            if let Some(Proof { plies, .. }) = proof {
                let is_won = self.prover == Side::Attacker;
                let proved = if is_won { Proved::Won(plies) } else { Proved::Held };
                self.visit(&settled).known = Some(proved);
                self.knowledge.proofs().0.proved.insert(settled, proved);
            }
        }

        if proof.is_none() && *self.steps_left > 0 {
            debug_assert!(quiet <= MOST_QUIET);
            for failed in &mut self.visit(at).failed[prover][..=quiet] {
                *failed = (limits.forcing + 1).max(*failed);
            }
        }
        Ok(proof.map(|proof| Proof::of(proof.plies)))
    }

    /// The proof from the positions one move on.
    fn by_moves(&mut self, at: &Placement, limits: Limits) -> Result<Option<Proof>, Error> {
        let geometry = self.knowledge.geometry();
        let mut successors = legal_successors(geometry, at);
        self.spend(8 + successors.len() as u64);
        if successors.is_empty() {
            let is_proved = ends_in_win(geometry, at) == (self.prover == Side::Attacker);
            return Ok(is_proved.then_some(Proof::of(0)));
        }

        // Captures are looked up, so they decide soonest.
        successors.sort_by_key(|next| next.men.len());
        if at.turn == self.prover {
            self.by_any_move(at, &successors, limits)
        } else {
            self.by_every_reply(at, &successors, limits)
        }
    }

    fn by_any_move(
        &mut self,
        at: &Placement,
        successors: &[Placement],
        limits: Limits,
    ) -> Result<Option<Proof>, Error> {
        let geometry = self.knowledge.geometry();
        let is_in_table = self.has_table(at)?;

        let mut open = Vec::new();
        for next in successors {
            // Without a table, only a check leaves few replies.
            let is_check = next.is_checked(geometry, next.turn);
            let is_capture = next.men.len() < at.men.len();
            if !(is_capture || is_check || is_in_table || limits.quiet > 0) {
                continue;
            }
            match self.status(next)? {
                Status::Proved(proof) => return Ok(Some(proof)),
                Status::Refuted => {}
                Status::Open => open.push((!is_check, next)),
            }
        }

        open.sort_by_key(|&(is_quiet, _)| is_quiet);
        for (_, next) in open.into_iter().filter(|_| limits.quiet + limits.forcing > 0) {
            if let Some(proof) = self.prove(next, limits)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// The prover pays here for the move that he has just made.
    fn by_every_reply(
        &mut self,
        at: &Placement,
        successors: &[Placement],
        limits: Limits,
    ) -> Result<Option<Proof>, Error> {
        let is_check = at.is_checked(self.knowledge.geometry(), at.turn);
        let mut whole = Proof::of(0);
        let mut open = Vec::new();
        for next in successors {
            match self.status(next)? {
                Status::Proved(proof) => whole = whole.and(proof),
                Status::Refuted => return Ok(None),
                Status::Open => open.push(next),
            }
            if open.len() > FEW_REPLIES && limits.quiet == 0 && !is_check {
                return Ok(None);
            }
        }

        let Limits { quiet, forcing } = limits;
        let left = match (is_check || open.len() <= FEW_REPLIES) && forcing > 0 {
            _ if open.is_empty() => return Ok(Some(whole)),
            true => Limits { quiet, forcing: forcing - 1 },
            false if quiet > 0 => Limits { quiet: quiet - 1, forcing },
            false => return Ok(None),
        };

        // The reply that has withstood the most so far is the likeliest to do so again.
        let prover = self.prover as usize;
        let (proofs, _) = self.knowledge.proofs();
        let withstood = |next: &Placement| {
            let failed = proofs.visits.get(next).map(|visit| visit.failed[prover]);
            failed.unwrap_or_default().into_iter().map(u32::from).sum::<u32>()
        };
        open.sort_by_cached_key(|next| std::cmp::Reverse(withstood(next)));

        for next in open {
            let Some(proof) = self.prove(next, left)? else { return Ok(None) };
            whole = whole.and(proof);
        }
        Ok(Some(whole))
    }
}
