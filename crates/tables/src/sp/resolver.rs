//! One attacker's wins in Chess(SP), whichever way its members are declared.

use super::distance::Distance;
use super::draws::DeclaredDraws;
use super::overlay::{Declared, SpRules};
use super::wins::DeclaredWins;
use crate::model::error::Fallible;
use crate::model::placement::Placement;
use crate::provider::lookup::Lookup;

/// It must always be asked in the same scope.
pub enum Resolver {
    Draws(DeclaredDraws),
    Wins(DeclaredWins),
}

impl Resolver {
    /// With nothing declared yet.
    pub fn new(rules: SpRules) -> Self {
        match rules.declared {
            Declared::Drawn => Self::Draws(DeclaredDraws::new(rules)),
            Declared::Won => Self::Wins(DeclaredWins::new(rules)),
        }
    }

    /// Adds a member to SP.
    pub fn declare(&mut self, member: Placement) {
        match self {
            Self::Draws(draws) => draws.declare(member),
            Self::Wins(wins) => wins.declare(member),
        }
    }

    /// How far off the win is in a legal position, if there is one.
    pub fn distance(&mut self, lookup: &Lookup<'_>, at: &Placement) -> Fallible<Option<Distance>> {
        match self {
            Self::Draws(_) if at.slice().is_hopeless() => Ok(None),
            Self::Draws(draws) => Distance::new(lookup, at, draws.depth(lookup, at)?),
            Self::Wins(wins) => match wins.win(lookup, at)? {
                Some(win) => Distance::of_win(lookup, at, win),
                None => Ok(None),
            },
        }
    }
}
