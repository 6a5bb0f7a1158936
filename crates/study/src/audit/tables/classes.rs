//! The tables' findings on one main line: which moves work, and the class of each.

use assay_tables::Error;

use super::draw_prover::DrawProver;
use super::oracle::TableOracle;
use super::prover::Prover;
use super::sp::SpGame;
use crate::audit::findings::{Findings, Rival, TurnFindings};
use crate::audit::oracle::Oracle;
use crate::audit::play::Play;
use crate::audit::record::score::Score;
use crate::audit::task::{Goal, Task};
use crate::audit::terms::Class;
use crate::game::StudyGame;

/// Finds what the tables know of a line, and leaves the rest unknown.
pub(crate) fn table_findings<G: StudyGame>(
    oracle: &TableOracle<'_>,
    score: &Score<G>,
    task: Task,
) -> Result<Findings<G>, Error> {
    let mut findings = Findings::unknown(score, task);
    // From the end, since what proves a later position is part of the proof of an earlier one.
    for (ply, position) in score.positions.iter().enumerate().skip(score.from).rev() {
        oracle.lookup.progress.check()?;
        findings.achieved[ply] = oracle.bears_out(position, task.after(ply), true)?;
    }

    let mut classifier = Classifier::new(oracle, &score.positions, task);
    for turn in &mut findings.turns {
        oracle.lookup.progress.check()?;
        // From beyond the tables a capture may reach them, but is not worth a table of its own.
        if findings.achieved[turn.ply].is_some() {
            classifier.find_rivals(turn)?;
            classifier.classify(turn.ply, &mut turn.rivals)?;
        }
    }
    Ok(findings)
}

/// The plies of a winning line's positions that Black can force White through.
pub(crate) fn critical_plies<G: StudyGame>(
    oracle: &TableOracle<'_>,
    line: &[G],
    task: Task,
) -> Result<Vec<usize>, Error> {
    debug_assert_eq!(task.goal, Goal::Win);
    let mut critical = Vec::new();
    let Some(root) = line.iter().position(|position| oracle.lookup.covers(position)) else {
        return Ok(critical);
    };
    if !oracle.lookup.wins(&line[root], task.side)? {
        return Ok(critical);
    }

    for ply in root + 1..line.len() {
        let mut game = oracle.sp_game(task);
        game.extend_to(&line[ply..=ply]);
        if oracle.affordable(game.achieves(&line[root]))? == Some(false) {
            critical.push(ply);
        }
    }
    Ok(critical)
}

/// Takes a line's turns in order, since SP can only grow.
pub(super) struct Classifier<'o, 'a, G: StudyGame> {
    oracle: &'o TableOracle<'a>,
    task: Task,
    line: &'o [G],
    /// SP is the whole line.
    whole: SpGame<G>,
    /// SP is the line so far.
    behind: SpGame<G>,
}

impl<'o, 'a, G: StudyGame> Classifier<'o, 'a, G> {
    pub fn new(oracle: &'o TableOracle<'a>, line: &'o [G], task: Task) -> Self {
        Self { oracle, task, line, whole: oracle.sp_game(task), behind: oracle.sp_game(task) }
    }

    fn find_rivals(&self, turn: &mut TurnFindings<G>) -> Result<(), Error> {
        for choice in std::mem::take(&mut turn.undecided) {
            let next = self.line[turn.ply].after(choice);
            match self.oracle.achieves(&next, self.task.after(turn.ply + 1))? {
                Some(works) if works.yes => turn.rivals.push(Rival {
                    choice,
                    class: Class::Unclassified,
                    proved: works.proved,
                    worth: self.oracle.worth(&next, self.task.side)?,
                    play: None,
                }),
                Some(_) => {}
                None => turn.undecided.push(choice),
            }
        }
        Ok(())
    }

    /// Gives each rival that our own tables hold its class and its line.
    pub fn classify(&mut self, ply: usize, rivals: &mut [Rival<G>]) -> Result<(), Error> {
        let oracle = self.oracle;
        let position = &self.line[ply];
        if self.task.plies_left.is_some() {
            // A mate that is in time has wasted none.
            for rival in rivals {
                rival.class = Class::Diverges;
                rival.play = oracle.best_play(&position.after(rival.choice), self.task.side)?;
            }
            return Ok(());
        }
        self.whole.extend_to(self.line);
        self.behind.extend_to(&self.line[..=ply]);

        // First, the moves that need none of the line, and those that must go back.
        let mut going_on = Vec::new();
        for rival in rivals {
            let next = position.after(rival.choice);
            if !oracle.lookup.covers(position) && !oracle.lookup.covers(&next) {
                continue;
            }
            // What works with the whole line in SP works with any part of it.
            let diverges = oracle.affordable(self.whole.achieves(&next))?;
            if diverges == Some(true) {
                self.settle(rival, &next, Class::Diverges)?;
                continue;
            }
            match oracle.affordable(self.behind.achieves(&next))? {
                Some(false) if self.line[..=ply].contains(&next) => {
                    self.settle(rival, &next, Class::Repeats)?;
                }
                Some(false) => self.settle(rival, &next, Class::ForcedRepeat)?,
                Some(true) => going_on.push((rival, next, diverges)),
                None => {}
            }
        }

        // The others run into the line further on: at its very next position, or later.
        self.behind.extend_to(&self.line[..=ply + 1]);
        for (rival, next, diverges) in going_on {
            match (oracle.affordable(self.behind.achieves(&next))?, diverges) {
                (Some(false), _) => self.settle(rival, &next, Class::Detour)?,
                (Some(true), Some(false)) => self.settle(rival, &next, Class::Rejoins)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn settle(&mut self, rival: &mut Rival<G>, next: &G, class: Class) -> Result<(), Error> {
        let play = self.line_showing(class, next);
        rival.class = class;
        rival.play = self.oracle.gaps.unless_too_large("a proof was left out", play)?.flatten();
        Ok(())
    }

    fn line_showing(&mut self, class: Class, next: &G) -> Result<Option<Play<G>>, Error> {
        let Self { oracle, task, whole, behind, .. } = self;
        let winning = Prover { lookup: &oracle.lookup, winner: task.side };
        let drawing = DrawProver { lookup: &oracle.lookup, defender: task.side };
        match (task.goal, class) {
            (Goal::Win, Class::Diverges) => winning.mate_avoiding(next, whole),
            (Goal::Win, Class::Rejoins) => winning.rejoining(next, whole, behind),
            (Goal::Win, _) => winning.forced_return(next, behind),
            (Goal::Draw, Class::Diverges) => drawing.independent(next, whole),
            (Goal::Draw, Class::Rejoins) => drawing.forced_into(next, whole, Some(behind)),
            (Goal::Draw, _) => drawing.forced_into(next, behind, None),
        }
    }
}
