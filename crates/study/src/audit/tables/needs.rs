//! The tables that an audit needs, as far as the record tells before any is consulted.

use assay_notation::Game;
use assay_tables::{Cost, Error, Need};

use super::lookup::{DEPTH_MEN, Lookup};
use super::oracle::TableOracle;
use crate::audit::record::claims::Claims;
use crate::audit::record::score::Score;
use crate::audit::task::{Goal, Task};
use crate::game::StudyGame;

/// The questions about positions within range, in the order of the play.
pub(crate) struct Needs<'o, G> {
    lookup: &'o Lookup<'o>,
    task: Task,
    main: Vec<Need<G>>,
    variations: Vec<Need<G>>,
}

impl<'o, G: StudyGame> Needs<'o, G> {
    /// For a study with these main `lines`.
    pub fn of(game: &Game<G>, lines: &[Score<G>], task: Task, oracle: &'o TableOracle<'o>) -> Self {
        let lookup = &oracle.lookup;
        let mut needs = Self { lookup, task, main: Vec::new(), variations: Vec::new() };
        for line in lines {
            needs.add_line(line);
        }
        for (node, claim) in Claims::of_main_lines(game, lines, task).into_claims() {
            let position = game[node].position();
            if lookup.covers(position) {
                needs.variations.push(needs.achieves(position.clone(), claim.achieved));
            }
        }
        needs
    }

    /// Whether a position achieves the goal, with the answer that is `expected`.
    fn achieves(&self, position: G, expected: bool) -> Need<G> {
        Need {
            position,
            winner: self.task.attacker(),
            is_likely_won: expected == (self.task.goal == Goal::Win),
            is_result_enough: false,
        }
    }

    fn add_line(&mut self, line: &Score<G>) {
        let Task { goal, side, .. } = self.task;
        for (position, next) in
            line.positions.iter().zip(line.positions[1..].iter().map(Some).chain([None]))
        {
            if !self.lookup.covers(position) {
                continue;
            }
            self.main.push(self.achieves(position.clone(), true));
            let Some(next) = next.filter(|_| position.mover() == side) else { continue };

            // The other moves are expected to fail. An exact table has all that they lead to.
            let has_bounds = self.lookup.bitbases.has_bounds(position.men());
            let others = position.moves().into_iter().map(|choice| position.after(choice));
            for other in others.filter(|other| has_bounds && other != next) {
                self.main.push(self.achieves(other, false));
            }

            // A move that draws may even win.
            if goal == Goal::Draw {
                let position = next.clone();
                self.main.push(Need {
                    position,
                    winner: side,
                    is_likely_won: false,
                    is_result_enough: true,
                });
            }
        }
    }

    /// A forecast for solving what is not on disk.
    pub fn cost(self) -> Result<Cost, Error> {
        let Self { lookup, main, variations: mut all, .. } = self;
        // Syzygy files do not spare the main line's slices, which Chess(SP) asks about.
        all.retain(|need| !lookup.bitbases.is_in_files(&need.position));
        all.extend(main);
        lookup.bitbases.cost(&all, lookup.progress)
    }

    /// Takes the large endings as one job, so that the user learns the whole cost first. The
    /// variations are left out if they do not fit.
    pub fn prepare_large(self) -> Result<(), Error> {
        let Self { lookup, mut main, variations: mut all, .. } = self;
        for needs in [&mut main, &mut all] {
            needs.retain(|Need { position, .. }| {
                position.men() > DEPTH_MEN && !lookup.bitbases.is_in_files(position)
            });
        }
        all.extend(main.iter().cloned());

        match lookup.bitbases.prepare(&all, lookup.progress) {
            Err(Error::NoRoom { .. } | Error::NotCovered(_)) if all.len() > main.len() => {
                lookup.bitbases.prepare(&main, lookup.progress)
            }
            prepared => prepared,
        }
    }
}
