//! Which promotions a doubt rests on.
//!
//! In a position in doubt, the attacker wins by the upper bound and not by the lower. Let him play
//! for that win, and let the defender keep out of the lower bound's wins. Play then stays in doubt,
//! and must come to an end. It can do so only at a promotion that one of the bounds does not follow.
//! Many such games, with the defender's moves drawn by lot, show which promotions matter most.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::knowledge::{Knowledge, legal_successors};
use crate::model::error::Error;
use crate::model::horizon::{Bound, promoted_man};
use crate::model::man::{Kind, Side};
use crate::model::material::Material;
use crate::model::placement::Placement;
use crate::provider::scope::Scope;
use crate::solver::source::ExitSource;
use crate::sp::distance::Distance;

/// The number of games that are played.
const GAMES: usize = 48;
/// No game is followed further. One that comes to no end blames nothing.
const MOST_PLIES: usize = 2000;

/// The endings to add to the horizon of one bound.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remedy {
    pub bound: Bound,
    pub endings: Vec<Material>,
}

/// Plays from one position in doubt.
struct Blame<'k, 'a> {
    knowledge: &'k mut Knowledge<'a>,
    /// By [`Bound`].
    scopes: [Arc<Scope>; 2],
    random: fastrand::Rng,
}

impl Knowledge<'_> {
    /// For a position in doubt between the bounds of these scopes, what may help, each with the
    /// number of games that it would have changed.
    pub fn remedies(
        &mut self,
        at: &Placement,
        scopes: [Arc<Scope>; 2],
    ) -> Result<BTreeMap<Remedy, usize>, Error> {
        let mut blame = Blame { knowledge: self, scopes, random: fastrand::Rng::with_seed(1) };
        let mut remedies = BTreeMap::new();
        for _ in 0..GAMES {
            if let Some(remedy) = blame.play(*at)? {
                *remedies.entry(remedy).or_default() += 1;
            }
        }
        Ok(remedies)
    }
}

impl Blame<'_, '_> {
    fn play(&mut self, mut at: Placement) -> Result<Option<Remedy>, Error> {
        for _ in 0..MOST_PLIES {
            let Some(next) = self.choose(&at)? else { break };
            if let Some(remedy) = self.remedy(&at, &next) {
                return Ok(Some(remedy));
            }
            at = next;
        }
        Ok(None)
    }

    /// How far off one bound has the win after a move.
    fn after(
        &mut self,
        bound: Bound,
        at: &Placement,
        next: &Placement,
    ) -> Result<Option<Distance>, Error> {
        let scope = Arc::clone(&self.scopes[bound as usize]);
        let next = self.knowledge.exact.within(&scope).arrival(&at.slice(), next);
        self.knowledge.in_scope(&scope, &next)
    }

    /// The position after a move that stays in doubt. Both sides promote if they can, to a queen first.
    fn choose(&mut self, at: &Placement) -> Result<Option<Placement>, Error> {
        let geometry = self.knowledge.geometry();
        let mut successors = legal_successors(geometry, at);
        self.random.shuffle(&mut successors);
        let slice = at.slice();
        let rank = |next: &Placement| {
            let promoted = promoted_man(geometry, &slice, next).map(|man| man.kind());
            let place = Kind::PROMOTIONS.iter().position(|&kind| Some(kind) == promoted);
            place.unwrap_or(Kind::PROMOTIONS.len())
        };
        successors.sort_by_cached_key(rank);

        let mut nearest: Option<(Distance, Placement)> = None;
        for next in successors {
            if at.turn == Side::Defender {
                if self.after(Bound::Lower, at, &next)?.is_none() {
                    return Ok(Some(next));
                }
            } else if let Some(distance) = self.after(Bound::Upper, at, &next)? {
                if rank(&next) < Kind::PROMOTIONS.len() {
                    return Ok(Some(next));
                }
                if nearest.is_none_or(|(least, _)| distance < least) {
                    nearest = Some((distance, next));
                }
            }
        }
        Ok(nearest.map(|(_, next)| next))
    }

    /// What would let the bounds follow a move, unless both do.
    ///
    /// The bound that proves for the promoter gains by each piece that it follows. The other has to
    /// allow for every piece, and so gains nothing until it follows all four.
    fn remedy(&self, at: &Placement, next: &Placement) -> Option<Remedy> {
        let slice = at.slice();
        let promoted = promoted_man(self.knowledge.geometry(), &slice, next)?;
        let child = next.slice();
        let is_beyond = |bound: Bound| {
            let horizon = self.scopes[bound as usize].horizon.as_ref();
            horizon.is_some_and(|horizon| horizon.excludes(&child))
        };

        let for_promoter = Bound::that_proves(at.turn == Side::Attacker);
        let against = for_promoter.other();
        let this_piece = |bound| Remedy { bound, endings: vec![child.material()] };
        let endings = slice.material().promotions_by(at.turn as usize).collect();
        let every_piece = Remedy { bound: against, endings };

        // A queen is most likely as good as it looks, and another piece is not.
        let is_queen = promoted.kind() == Kind::Queen;
        match (is_beyond(for_promoter), is_beyond(against)) {
            (false, false) => None,
            (true, false) => Some(this_piece(for_promoter)),
            (true, true) if is_queen => Some(this_piece(for_promoter)),
            // The doubt may lie further on, at the next promotion, and this shows whether it does.
            (false, true) if is_queen && child.material().pawns() > 0 => Some(this_piece(against)),
            (_, true) => Some(every_piece),
        }
    }
}
