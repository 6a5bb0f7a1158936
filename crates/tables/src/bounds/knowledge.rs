//! What is known of a position without solving or searching anything more.
//!
//! Knowledge is *closed*: where a win is known, the attacker has a move to a known win that is
//! nearer, and every move of the defender's leads to one. Where a position is known to be held, the
//! same goes for the other side. So a line of play needs nothing beyond the answer to its start.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::proofs::{Proofs, Proved, Verdict};
use super::solved::{Solved, Standing};
use super::sp_game::SpGame;
use crate::model::error::Error;
use crate::model::geometry::Geometry;
use crate::model::horizon::Bound;
use crate::model::man::Side;
use crate::model::material::Material;
use crate::model::placement::Placement;
use crate::provider::lookup::Lookup;
use crate::provider::scope::Scope;
use crate::sp::distance::{Distance, Source};
use crate::sp::overlay::Declared;

/// What one audit has found out about the ordinary game.
pub struct Findings {
    pub solved: Solved,
    pub proofs: Proofs,
    /// By ending, the steps of search that have been spent on it since it was last solved.
    pub searched: FxHashMap<Material, u64>,
}

impl Findings {
    /// Nothing yet, for endings of this many men.
    pub fn new(men: usize) -> Self {
        Self { solved: Solved::new(men), proofs: Proofs::default(), searched: FxHashMap::default() }
    }
}

/// All that there is to ask about one game: the ordinary one, or Chess(SP).
pub struct Knowledge<'a> {
    /// In the scope without a horizon.
    pub exact: Lookup<'a>,
    pub findings: &'a mut Findings,
    pub sp: Option<&'a mut SpGame>,
}

/// How far off the win is in a legal position, by the tables of the lookup's scope.
pub fn in_tables(
    lookup: &Lookup<'_>,
    mut sp: Option<&mut SpGame>,
    at: &Placement,
) -> Result<Option<Distance>, Error> {
    lookup.run(|lookup| match &mut sp {
        Some(sp) => sp.resolver(lookup.scope).distance(lookup, at),
        None if at.slice().is_hopeless() => Ok(None),
        None => Distance::new(lookup, at, lookup.depth(at)?),
    })
}

/// The positions after each legal move.
pub fn legal_successors(geometry: &Geometry, at: &Placement) -> Vec<Placement> {
    let mut all = Vec::with_capacity(48);
    let _ = at.successors::<()>(geometry, |next| {
        if next.placement.is_legal(geometry) {
            all.push(next.placement);
        }
        ControlFlow::Continue(())
    });
    all
}

/// Whether a position without a legal move is the attacker's win.
pub fn ends_in_win(geometry: &Geometry, at: &Placement) -> bool {
    at.turn == Side::Defender && at.is_checked(geometry, Side::Defender)
}

impl Knowledge<'_> {
    pub fn geometry(&self) -> &'static Geometry {
        self.exact.cache.geometry
    }

    /// The game's own proofs, and what their wins are called.
    pub fn proofs(&mut self) -> (&mut Proofs, Source) {
        match &mut self.sp {
            Some(sp) => (&mut sp.proofs, Source::SearchInSp),
            None => (&mut self.findings.proofs, Source::Search),
        }
    }

    /// The verdict on a legal position, if there is one.
    pub fn verdict(&mut self, at: &Placement) -> Result<Option<Verdict>, Error> {
        if let Some(verdict) = self.by_tables(at)? {
            return Ok(Some(verdict));
        }
        Ok(self.at_once(at)?.or_else(|| self.by_proofs(at)))
    }

    /// The verdict that Chess(SP) declares, or that the tables agree on.
    pub fn by_tables(&mut self, at: &Placement) -> Result<Option<Verdict>, Error> {
        if let Some(sp) = self.sp.as_ref().filter(|sp| sp.is_member(at)) {
            let is_won = sp.rules.declared == Declared::Won;
            return Ok(Some(Verdict::of(is_won.then_some(Distance::OVER))));
        }
        let Standing::Bounded(scopes) = self.standing(at)? else {
            return Ok(Some(Verdict::of(self.in_scope(self.exact.scope, at)?)));
        };

        for (bound, scope) in Bound::BOTH.into_iter().zip(scopes) {
            let Some(scope) = scope else { continue };
            let distance = self.in_scope(&scope, at)?;
            if bound == Bound::that_proves(distance.is_some()) {
                return Ok(Some(Verdict::of(distance)));
            }
        }
        Ok(None)
    }

    /// What has been solved of a position's slice. Smaller endings are built when they are needed.
    pub fn standing(&mut self, at: &Placement) -> Result<Standing, Error> {
        let solved = &mut self.findings.solved;
        if at.men.len() < solved.men {
            return Ok(Standing::Exact);
        }
        solved.standing(&self.exact, &at.slice())
    }

    /// How far off the win is by the tables of one scope, which must hold the position.
    pub fn in_scope(&mut self, scope: &Scope, at: &Placement) -> Result<Option<Distance>, Error> {
        let sp = self.sp.as_deref_mut().and_then(|sp| sp.may_change(at.slice()).then_some(sp));
        in_tables(&self.exact.within(scope), sp, at)
    }

    /// The verdict if the game is over, or if a capture gives the side to move what he wants. This
    /// is what lies behind a stand-in.
    fn at_once(&mut self, at: &Placement) -> Result<Option<Verdict>, Error> {
        let geometry = self.geometry();
        let successors = legal_successors(geometry, at);
        if successors.is_empty() {
            return Ok(Some(Verdict::of(ends_in_win(geometry, at).then_some(Distance::OVER))));
        }

        let mut nearest: Option<Distance> = None;
        for next in successors.iter().filter(|next| next.men.len() < at.men.len()) {
            match (at.turn, self.by_tables(next)?) {
                (Side::Defender, Some(Verdict::Held)) => return Ok(Some(Verdict::Held)),
                (Side::Attacker, Some(Verdict::Won(left))) => {
                    nearest = Some(nearest.map_or(left, |other| other.min(left)));
                }
                _ => {}
            }
        }
        Ok(nearest.map(|left| Verdict::Won(left.before_capture(geometry, at))))
    }

    /// The verdict that a search has proved.
    pub fn by_proofs(&mut self, at: &Placement) -> Option<Verdict> {
        let verdict = |proved, source| match proved {
            Proved::Won(plies) => Verdict::Won(Distance::of_proof(source, plies)),
            Proved::Held => Verdict::Held,
        };
        let ordinary = self.findings.proofs.proved.get(at).copied();
        let Some(sp) = &mut self.sp else { return Some(verdict(ordinary?, Source::Search)) };

        // Drawn members only take wins away, and won ones only add some.
        let stands = |proved: &Proved| {
            (*proved == Proved::Held) == (sp.rules.declared == Declared::Drawn)
                || !sp.may_change(at.slice())
        };
        match ordinary.filter(stands) {
            Some(proved) => Some(verdict(proved, Source::Search)),
            None => Some(verdict(*sp.proofs.proved.get(at)?, Source::SearchInSp)),
        }
    }
}
