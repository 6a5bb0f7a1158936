//! Chess(SP) for a set SP of main-line positions.

use assay_tables::{ChessSp, Distance, Error, Game};
use rustc_hash::FxHashMap;

use super::lookup::Lookup;
use crate::audit::play::Meeting;
use crate::audit::task::{Goal, Task};

/// The game in which White has failed as soon as play reaches one of a line's opening positions.
/// In a win study they count as drawn, and in a draw study as lost.
pub(super) struct SpGame<G> {
    values: ChessSp<G>,
    members: FxHashMap<G, Meeting>,
    /// How many of the line's positions are in SP.
    length: usize,
    task: Task,
    mirrors: bool,
}

impl<G: Game> SpGame<G> {
    pub fn new(lookup: &Lookup<'_>, task: Task, mirrors: bool) -> Self {
        let values = lookup.bitbases.sp(lookup.progress);
        Self { values, members: FxHashMap::default(), length: 0, task, mirrors }
    }

    /// Makes SP all of `line`, which must begin with the positions that are in it so far.
    pub fn extend_to(&mut self, line: &[G]) {
        debug_assert!(line.iter().take(self.length).all(|at| self.members.contains_key(at)));
        for (ply, position) in line.iter().enumerate().skip(self.length) {
            // A line meets the position itself rather than an image of an earlier one.
            let exact = Meeting { ply, mirrored: false };
            let known = self.members.entry(position.clone()).or_insert(exact);
            if known.mirrored {
                *known = exact;
            }

            if self.mirrors {
                for image in position.images() {
                    self.declare(&image);
                    self.members.entry(image).or_insert(Meeting { ply, mirrored: true });
                }
            } else {
                self.declare(position);
            }
        }
        self.length = self.length.max(line.len());
    }

    fn declare(&mut self, position: &G) {
        match self.task.goal {
            Goal::Win => self.values.draw(position),
            Goal::Draw => self.values.declare_won(position, self.task.attacker()),
        }
    }

    /// Which member of SP the position is.
    pub fn meeting(&self, position: &G) -> Option<Meeting> {
        self.members.get(position).copied()
    }

    /// Whether the position still achieves the goal.
    pub fn achieves(&mut self, position: &G) -> Result<bool, Error> {
        if self.members.contains_key(position) {
            return Ok(false);
        }
        let attacker_wins = self.values.wins(position, self.task.attacker())?;
        Ok(attacker_wins == (self.task.goal == Goal::Win))
    }

    /// Whether the position is [known](assay_tables::Bitbases::recall) to `achieve` the goal, or else
    /// known not to.
    pub fn is_known_to(&mut self, achieve: bool, position: &G) -> Result<bool, Error> {
        if self.members.contains_key(position) {
            return Ok(!achieve);
        }
        let attacker_wins = self.values.recall_wins(position, self.task.attacker())?;
        Ok(attacker_wins == Some(achieve == (self.task.goal == Goal::Win)))
    }

    /// How far off the attacker's win is in this game, if he is known to have one.
    pub fn distance(&mut self, position: &G) -> Result<Option<Distance>, Error> {
        // Whether he wins is much cheaper to ask than how soon.
        if self.values.recall_wins(position, self.task.attacker())? != Some(true) {
            return Ok(None);
        }
        self.values.recall_distance(position, self.task.attacker())
    }
}
