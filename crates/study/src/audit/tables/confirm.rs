//! Proves what the search suspects, or cannot decide, as far as the user's time allows.
//!
//! Most of a search's opinions agree with the author, and are left as they are. Those that accuse him
//! are put to the largest tables, which solve only as much as each question takes. The earliest come
//! first. One whose tables would not be done in time is passed over.

use std::ops::Range;

use assay_core::Progress;
use assay_tables::{Error, Outcome};
use shakmaty::Color;

use super::classes::Classifier;
use super::oracle::TableOracle;
use crate::audit::findings::{Findings, Rival, TurnFindings};
use crate::audit::oracle::{Answer, Gaps, Oracle, Worth};
use crate::audit::play::Play;
use crate::audit::record::score::Score;
use crate::audit::task::{Goal, Task};
use crate::audit::terms::Class;
use crate::game::StudyGame;

/// The search's answers, with the doubtful ones replaced by proved ones.
pub(crate) struct Confirmer<'o, G> {
    /// Its progress handle has the time limit.
    pub tables: &'o TableOracle<'o>,
    pub search: &'o dyn Oracle<G>,
}

impl<G: StudyGame> Confirmer<'_, G> {
    /// The tables' answer, unless it would take too long or too much room. That is noted.
    fn attempt<T>(&self, answer: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
        let answer = match answer {
            Err(Error::Cancelled(_)) if self.search.progress().check().is_ok() => {
                Err(Error::NotCovered("the time ran out".to_owned()))
            }
            answer => answer,
        };
        Ok(self.gaps().unless_too_large("an opinion was left unproved", answer)?.flatten())
    }

    fn proved(&self, position: &G, task: Task, expected: bool) -> Result<Option<Answer>, Error> {
        self.attempt(self.tables.bears_out(position, task, expected))
    }

    /// Proves the positions of a line that seem to fail or are undecided, and adds the answers to
    /// `exact` too. Returns whether one of them is not as the search had it.
    pub fn confirm_positions(
        &self,
        score: &Score<G>,
        task: Task,
        found: &mut Findings<G>,
        exact: &mut Findings<G>,
    ) -> Result<bool, Error> {
        let mut is_overturned = false;
        for (ply, position) in score.positions.iter().enumerate().skip(score.from) {
            let opinion = found.achieved[ply];
            if opinion.is_some_and(|answer| answer.yes || answer.proved) {
                continue;
            }
            if let Some(answer) = self.proved(position, task.after(ply), opinion.is_none())? {
                is_overturned |= opinion.is_none_or(|opinion| opinion.yes != answer.yes);
                found.achieved[ply] = Some(answer);
                exact.achieved[ply] = Some(answer);
            }
        }
        Ok(is_overturned)
    }

    /// Proves the moves that seem to be real duals or are undecided, at the turns with these `plies`.
    pub fn confirm_moves(
        &self,
        score: &Score<G>,
        task: Task,
        found: &mut Findings<G>,
        plies: Range<usize>,
    ) -> Result<(), Error> {
        let mut classifier = Classifier::new(self.tables, &score.positions, task);
        for turn in found.turns.iter_mut().filter(|turn| plies.contains(&turn.ply)) {
            let position = &score.positions[turn.ply];
            let mut working = self.sift(position, task.after(turn.ply + 1), turn)?;
            if working.is_empty() {
                continue;
            }

            // A move whose class is not proved in time keeps the search's.
            self.attempt(classifier.classify(turn.ply, &mut working).map(Some))?;
            for rival in working {
                match turn.rivals.iter_mut().find(|known| known.choice == rival.choice) {
                    Some(_) if rival.class == Class::Unclassified => {}
                    Some(known) => *known = Rival { worth: rival.worth.or(known.worth), ..rival },
                    None => turn.rivals.push(rival),
                }
            }
        }
        Ok(())
    }

    /// Drops the doubtful moves of a turn that are proved to fail, and returns those that are proved
    /// to work. `task` is that of the positions after them.
    fn sift(
        &self,
        position: &G,
        task: Task,
        turn: &mut TurnFindings<G>,
    ) -> Result<Vec<Rival<G>>, Error> {
        let is_doubtful = |rival: &&Rival<G>| {
            rival.class == Class::Unclassified || !rival.proved && !rival.class.wastes_time()
        };
        let suspects = turn.rivals.iter().filter(is_doubtful).map(|rival| (rival.choice, true));
        let undecided = turn.undecided.iter().map(|&choice| (choice, false));
        let doubtful: Vec<_> = suspects.chain(undecided).collect();

        let mut working = Vec::new();
        for (choice, expected) in doubtful {
            let Some(works) = self.proved(&position.after(choice), task, expected)? else {
                continue;
            };
            turn.undecided.retain(|&other| other != choice);
            if works.yes {
                let win = Worth { result: Outcome::Win, dtm: None, proved: true };
                let worth = (task.goal == Goal::Win).then_some(win);
                working.push(Rival {
                    choice,
                    class: Class::Unclassified,
                    proved: true,
                    worth,
                    play: None,
                });
            } else {
                turn.rivals.retain(|rival| rival.choice != choice);
            }
        }
        Ok(working)
    }

    /// The tables' answer if they have one in time, and else the search's.
    fn either<T>(
        &self,
        ask: impl Fn(&dyn Oracle<G>) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        match self.attempt(ask(self.tables))? {
            Some(answer) => Ok(Some(answer)),
            None => ask(self.search),
        }
    }
}

/// All questions but [`bears_out`](Oracle::bears_out) follow from an accusation.
impl<G: StudyGame> Oracle<G> for Confirmer<'_, G> {
    fn worth(&self, position: &G, side: Color) -> Result<Option<Worth>, Error> {
        self.either(|oracle| oracle.worth(position, side))
    }

    fn achieves(&self, position: &G, task: Task) -> Result<Option<Answer>, Error> {
        self.either(|oracle| oracle.achieves(position, task))
    }

    fn bears_out(&self, position: &G, task: Task, claim: bool) -> Result<Option<Answer>, Error> {
        let opinion = self.search.bears_out(position, task, claim)?;
        if opinion.is_some_and(|answer| answer.proved || answer.yes == claim) {
            return Ok(opinion);
        }
        Ok(self.proved(position, task, opinion.map_or(claim, |answer| answer.yes))?.or(opinion))
    }

    fn best_play(&self, position: &G, attacker: Color) -> Result<Option<Play<G>>, Error> {
        self.either(|oracle| oracle.best_play(position, attacker))
    }

    fn refute(&self, position: &G, task: Task) -> Result<Option<Play<G>>, Error> {
        self.either(|oracle| oracle.refute(position, task))
    }

    fn wastes_time(&self, position: &G, behind: &[G], task: Task) -> Result<Option<Answer>, Error> {
        self.either(|oracle| oracle.wastes_time(position, behind, task))
    }

    fn progress(&self) -> &Progress {
        self.search.progress()
    }

    fn gaps(&self) -> &Gaps {
        self.search.gaps()
    }
}
