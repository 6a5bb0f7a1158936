//! One attacker's Chess(SP), on exact tables and on each bound.
//!
//! A bound is the exact solution of a game of its own, in which play ends at the stand-ins. So
//! Chess(SP) is worked out on it as on any table, and what results is a bound on the true Chess(SP).

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shakmaty::Role;

use super::proofs::Proofs;
use crate::model::horizon::{Bound, Horizon, stand_in};
use crate::model::placement::Placement;
use crate::model::slice::Slice;
use crate::model::square::bit;
use crate::provider::scope::Scope;
use crate::sp::overlay::{Declared, SpRules};
use crate::sp::resolver::Resolver;

/// The members of SP, and what has been worked out for them.
pub struct SpGame {
    pub rules: SpRules,
    members: FxHashSet<Placement>,
    /// Whether play may lead from a slice to a member.
    reaches: FxHashMap<Slice, bool>,
    exact: Resolver,
    bounded: Vec<(Arc<Horizon>, Resolver)>,
    pub proofs: Proofs,
}

impl SpGame {
    /// With nothing declared yet.
    pub fn new(rules: SpRules) -> Self {
        Self {
            rules,
            members: FxHashSet::default(),
            reaches: FxHashMap::default(),
            exact: Resolver::new(rules),
            bounded: Vec::new(),
            proofs: Proofs::default(),
        }
    }

    /// Adds a member to SP.
    pub fn declare(&mut self, member: Placement) {
        if !self.members.insert(member) {
            return;
        }
        self.exact.declare(member);
        for (horizon, resolver) in &mut self.bounded {
            for member in as_seen_within(self.rules, horizon, member) {
                resolver.declare(member);
            }
        }
        self.reaches.clear();
        self.proofs = Proofs::default();
    }

    pub fn is_member(&self, placement: &Placement) -> bool {
        self.members.contains(placement)
    }

    /// False only if the slice has the values of the ordinary game.
    pub fn may_change(&mut self, slice: Slice) -> bool {
        let Self { rules, members, reaches, .. } = self;
        let may_reach = |member: &Placement| slice.may_reach(rules.geometry, &member.slice());
        *reaches.entry(slice).or_insert_with(|| members.iter().any(may_reach))
    }

    /// What works out the game on the tables of a scope.
    pub fn resolver(&mut self, scope: &Scope) -> &mut Resolver {
        let Some(horizon) = &scope.horizon else { return &mut self.exact };
        if let Some(known) = self.bounded.iter().position(|(it, _)| Arc::ptr_eq(it, horizon)) {
            return &mut self.bounded[known].1;
        }

        let mut resolver = Resolver::new(self.rules);
        for &member in &self.members {
            for member in as_seen_within(self.rules, horizon, member) {
                resolver.declare(member);
            }
        }
        let newest = self.bounded.len();
        self.bounded.push((Arc::clone(horizon), resolver));
        &mut self.bounded[newest].1
    }

    /// Frees the work on those bounds whose horizons are no longer `in_use`.
    pub fn keep_only(&mut self, in_use: impl Fn(&Arc<Horizon>) -> bool) {
        self.bounded.retain(|(horizon, _)| in_use(horizon));
    }
}

/// What a bound has to declare for a member.
///
/// One beyond the horizon is met only as a stand-in, which the other promotions share. That is
/// declared where it errs on the bound's safe side, and is else left as it is.
fn as_seen_within(rules: SpRules, horizon: &Horizon, member: Placement) -> Vec<Placement> {
    let SpRules { geometry, declared, .. } = rules;
    if !horizon.excludes(&member.slice()) {
        return vec![member];
    }
    if horizon.bound != Bound::that_proves(declared == Declared::Drawn) {
        return Vec::new();
    }

    let side = member.turn.other();
    let promoted = member.men.iter().filter(|man| {
        let is_new_piece = man.side() == side && man.is_mobile() && man.role() != Role::King;
        is_new_piece && geometry.pawn(side).promotions & bit(man.square()) != 0
    });
    let stand_ins = promoted.map(|&man| stand_in(&member, man));
    stand_ins.filter(|it| !horizon.excludes(&it.slice())).collect()
}
