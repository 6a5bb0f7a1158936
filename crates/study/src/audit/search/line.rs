//! Fills in what the tables have left unknown of the main lines.

use assay_core::Rules;
use assay_judge::{Care, Judge, Kind, MainLine};
use assay_notation::Game;
use assay_tables::Error;
use shakmaty::Chess;

use super::chess::{in_chess, play_of};
use super::oracle::SearchOracle;
use crate::audit::findings::{Findings, Rival, TurnFindings};
use crate::audit::oracle::{Answer, Oracle};
use crate::audit::play::{Meeting, Play};
use crate::audit::record::claims::Claims;
use crate::audit::record::score::Score;
use crate::audit::ruling::FINALE_PLIES;
use crate::audit::task::{Goal, Task};
use crate::audit::terms::Class;
use crate::game::StudyGame;

/// With this many independent ways at each of two turns running, the rest is taken for technique
/// and searched only in passing.
const MANY_WAYS: usize = 3;
/// A better move is looked for at length at this many of White's turns.
const RESCUED_TURNS: usize = 8;

/// Hears the findings on all main lines whenever they have grown.
pub(crate) type OnFinding<'a, G> = dyn Fn(&[Findings<G>]) -> Result<(), Error> + 'a;

/// The search of one study's main lines.
pub(crate) struct LineSearch<'s, 'a, G: StudyGame> {
    pub oracle: &'s SearchOracle<'a, G>,
    pub game: &'s Game<G>,
    pub task: Task,
    pub lines: &'s [Score<G>],
    /// The ply at which the user says that the solution ends.
    pub chosen_end: Option<usize>,
    pub on_finding: &'s OnFinding<'s, G>,
}

impl<G: StudyGame> LineSearch<'_, '_, G> {
    /// Adds to the `findings`, of which there is one for each line.
    pub fn run(&self, findings: &mut [Findings<G>]) -> Result<(), Error> {
        debug_assert_eq!(findings.len(), self.lines.len());
        for (score, found) in self.lines.iter().zip(&mut *findings) {
            self.ask_online(score, found)?;
        }
        let open_turns = findings.iter().flat_map(|found| &found.turns).filter(|it| is_open(it));
        let open_turns = open_turns.count();
        let has_open_positions = self
            .lines
            .iter()
            .zip(&*findings)
            .any(|(score, found)| found.achieved[score.from..].iter().any(Option::is_none));
        if !self.oracle.searches(self.task) || open_turns == 0 && !has_open_positions {
            return Ok(());
        }

        // Whether the author's moves work. A variation comes before the line that it leaves, which
        // would otherwise have it judged as a mere side line.
        let steps = Steps { oracle: self.oracle, total: open_turns + 1 };
        steps.report(0);
        (self.on_finding)(findings)?;
        self.share_exact_results(findings)?;
        for (score, found) in self.lines.iter().zip(&mut *findings).rev() {
            self.judge_positions(score, found)?;
        }
        if self.rescue(&self.lines[0], &mut findings[0])? {
            self.judge_positions(&self.lines[0], &mut findings[0])?;
        }

        // Which others do. The first moves matter most, so they come while the effort lasts.
        let mut done = 1;
        for (number, score) in self.lines.iter().enumerate() {
            let positions = in_chess(&score.positions);
            let mut main = MainLine::new(&positions, self.oracle.means.mirrors);
            for index in 0..findings[number].turns.len() {
                if is_open(&findings[number].turns[index]) {
                    steps.report(done);
                    (self.on_finding)(findings)?;
                    self.judge_turn(score, &mut main, &mut findings[number], index)?;
                    done += 1;
                }
            }
        }
        steps.report(done);
        Ok(())
    }

    fn ask_online(&self, score: &Score<G>, found: &mut Findings<G>) -> Result<(), Error> {
        if self.oracle.means.online.is_none() {
            return Ok(());
        }
        for (ply, position) in score.positions.iter().enumerate().skip(score.from) {
            if found.achieved[ply].is_none() {
                found.achieved[ply] = self.oracle.exactly(position, self.task.after(ply))?;
            }
        }
        for turn in &mut found.turns {
            if !turn.undecided.is_empty() && self.task.plies_left.is_none() {
                self.oracle.online.find_rivals(&score.positions[turn.ply], self.task, turn)?;
            }
        }
        Ok(())
    }

    /// The attacker's answer that goes with White's success or failure, and the other way round.
    fn converted(&self, answer: bool) -> bool {
        answer == (self.task.goal == Goal::Win)
    }

    /// Tells the judge all that is known exactly of the author's positions and their rivals.
    fn share_exact_results(&self, findings: &[Findings<G>]) -> Result<(), Error> {
        if self.task.plies_left.is_some() {
            return Ok(());
        }
        let mut exact = Vec::new();
        for (score, found) in self.lines.iter().zip(findings) {
            let answers = score.positions.iter().zip(&found.achieved);
            exact.extend(
                answers.filter_map(|(at, answer)| Some((at.clone(), answer.as_ref()?.yes))),
            );
            for turn in &found.turns {
                let position = &score.positions[turn.ply];
                exact.extend(turn.rivals.iter().map(|rival| (position.after(rival.choice), true)));

                // The search would not know by itself what has failed in Lichess's tables.
                if self.oracle.means.online.is_some() {
                    let failures = turn.failures(position).map(|choice| position.after(choice));
                    let is_beyond = |next: &G| !self.oracle.means.tables.covers(next);
                    exact.extend(failures.filter(is_beyond).map(|next| (next, false)));
                }
            }
        }
        for (node, _) in Claims::of_main_lines(self.game, self.lines, self.task).into_claims() {
            let position = self.game[node].position();
            let answer = self.oracle.exactly(position, self.task);
            let answer =
                self.oracle.gaps().unless_too_large("a variation was not checked", answer)?;
            exact.extend(answer.flatten().map(|answer| (position.clone(), answer.yes)));
        }

        let Some(mut judge) = self.oracle.judge(self.task.attacker())? else { return Ok(()) };
        for (position, achieves) in exact {
            position.as_chess().inspect(|at| judge.know(at, self.converted(achieves)));
        }
        Ok(())
    }

    /// Judges the line's unknown positions from the last to the first, and proves what it can.
    fn judge_positions(&self, score: &Score<G>, found: &mut Findings<G>) -> Result<(), Error> {
        for ply in (score.from..score.positions.len()).rev() {
            if found.achieved[ply].is_some() {
                continue;
            }
            let position = &score.positions[ply];
            found.achieved[ply] = if self.task.plies_left.is_some() {
                let finding =
                    self.oracle.mates.borrow_mut().judge(position, self.task.after(ply))?;
                finding.map(|(answer, _)| answer)
            } else {
                self.judge_position(position, found.achieved.get(ply + 1).copied().flatten())?
            };
        }
        Ok(())
    }

    /// Before the diagram is said to fail, looks hard for a better move at White's turns. If there
    /// is one, the answers up to it are made unknown again.
    fn rescue(&self, score: &Score<G>, found: &mut Findings<G>) -> Result<bool, Error> {
        let is_in_doubt = |answer: &&Option<Answer>| answer.is_none_or(|it| !it.yes);
        let failing = found.achieved.iter().take_while(is_in_doubt).count();
        // Where Black has to err to let White succeed, the author has overlooked Black's move. Where
        // the line fails to its very end, he has more likely miswritten one of White's.
        let is_slip = found.achieved.last().is_some_and(|last| last.is_some_and(|it| !it.yes));
        if self.task.plies_left.is_some() || !is_slip {
            return Ok(false);
        }
        let Some(mut judge) = self.oracle.judge(self.task.attacker())? else { return Ok(false) };

        let positions = in_chess(&score.positions);
        let is_proved = |ply: usize| found.achieved[ply].is_some_and(|answer| answer.proved);
        let turns = found.turns.iter().map(|turn| turn.ply);
        let turns: Vec<_> = turns.filter(|&ply| ply < failing && !is_proved(ply)).collect();
        for ply in turns.into_iter().take(RESCUED_TURNS) {
            if judge.rescue(&positions[..=ply])? {
                for answer in &mut found.achieved[..=ply] {
                    *answer = answer.filter(|answer| answer.proved);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The answer for a main-line position, given that for the `next`.
    fn judge_position(&self, position: &G, next: Option<Answer>) -> Result<Option<Answer>, Error> {
        let judge = self.oracle.judge(self.task.attacker())?;
        let Some((position, mut judge)) = position.as_chess().zip(judge) else { return Ok(None) };
        let finding = judge.value(position, self.converted(true), Care::Main)?;
        let Some(attacker_wins) = finding.attacker_wins else { return Ok(None) };
        let yes = self.converted(attacker_wins);

        // A proof would have to go through the next position, unless the answer changes here.
        let is_hopeless = next.is_some_and(|next| next.yes == yes && !next.proved);
        let proved = !is_hopeless && judge.prove(position, attacker_wins)?;
        Ok(Some(Answer { yes, proved }))
    }

    /// How much the rivals at one turn matter.
    fn care(&self, score: &Score<G>, found: &Findings<G>, index: usize) -> Care {
        let ply = found.turns[index].ply;
        let is_analysis = self.chosen_end.or(score.marked_end).is_some_and(|end| ply >= end);
        let is_loose = |turn: &TurnFindings<G>| {
            turn.rivals.iter().filter(|rival| rival.class == Class::Diverges).count() >= MANY_WAYS
        };
        let is_technique = found.turns[..index].windows(2).any(|pair| pair.iter().all(is_loose));

        if is_analysis && index > 0 || is_technique {
            Care::Passing
        } else if found.first_failure().is_some() {
            // The verdict is settled, and worse than any rival could make it.
            Care::Side
        } else {
            Care::Main
        }
    }

    fn judge_turn(
        &self,
        score: &Score<G>,
        main: &mut MainLine<'_>,
        found: &mut Findings<G>,
        index: usize,
    ) -> Result<(), Error> {
        let care = self.care(score, found, index);
        let turn = &mut found.turns[index];
        let ply = turn.ply;
        let position = &score.positions[ply];
        if self.task.plies_left.is_some() {
            return self.oracle.mates.borrow_mut().find_rivals(
                position,
                self.task.after(ply),
                turn,
            );
        }
        // Where the goal is out of reach, no move works.
        if let Some(here) = found.achieved[ply].filter(|here| !here.yes) {
            turn.undecided.clear();
            turn.rest_proved &= here.proved;
            return Ok(());
        }
        let judge = self.oracle.judge(self.task.attacker())?;
        let Some((chess, mut judge)) = position.as_chess().zip(judge) else { return Ok(()) };

        // Which moves work. Those known from Syzygy files or Lichess's tables lack only a class.
        let open = std::mem::take(&mut turn.undecided);
        let mut failing: Vec<_> = open.into_iter().filter_map(G::to_chess_move).collect();
        let (mut lines, undecided) = judge.working_moves(main, ply, failing.clone(), care)?;
        failing.retain(|it| !undecided.contains(it) && lines.iter().all(|line| line[0] != *it));
        turn.undecided = undecided.into_iter().filter_map(G::from_chess_move).collect();
        let unclassified = turn.rivals.iter().filter(|rival| rival.class == Class::Unclassified);
        lines.extend(unclassified.filter_map(|it| G::to_chess_move(it.choice)).map(|it| vec![it]));

        for rival in judge.classify(main, ply, lines, care)? {
            self.add_rival(&judge, score, turn, rival)?;
        }
        if care == Care::Main {
            self.lead_to_mate(score, turn)?;
        }

        // That the rest fail is worth proving only beside a move that is proved to work.
        let is_move_proved = found.achieved[ply + 1].is_some_and(|works| works.proved);
        turn.rest_proved &= failing.is_empty()
            || is_move_proved && self.prove_failures(&mut judge, chess, &failing)?;
        Ok(())
    }

    /// Near the solution's final mate, carries the rivals' lines on to theirs. The ruling needs it
    /// to see whether they only put that mate off.
    fn lead_to_mate(&self, score: &Score<G>, turn: &mut TurnFindings<G>) -> Result<(), Error> {
        let side = self.task.side;
        if !score.ends_in_mate_by(side) || score.moves.len() - turn.ply > FINALE_PLIES {
            return Ok(());
        }
        let is_unfinished = |rival: &&mut Rival<G>| {
            let play = rival.play.as_ref();
            rival.class == Class::Diverges && play.is_some_and(|it| !it.end.moves().is_empty())
        };
        for rival in turn.rivals.iter_mut().filter(is_unfinished).take(MANY_WAYS) {
            let next = score.positions[turn.ply].after(rival.choice);
            let Some(mate) = self.oracle.mates.borrow_mut().glance(&next, side)? else { continue };
            let mut at = next;
            let keeps_clear = mate.moves.iter().all(|&played| {
                at = at.after(played);
                !score.positions.contains(&at)
            });
            if keeps_clear {
                rival.play = Some(mate);
            }
        }
        Ok(())
    }

    fn prove_failures(
        &self,
        judge: &mut Judge<'_>,
        position: &Chess,
        moves: &[shakmaty::Move],
    ) -> Result<bool, Error> {
        for &played in moves {
            if !judge.prove_in_passing(&position.after(played), self.converted(false))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn add_rival(
        &self,
        judge: &Judge<'_>,
        score: &Score<G>,
        turn: &mut TurnFindings<G>,
        found: assay_judge::Rival,
    ) -> Result<(), Error> {
        let Some(choice) = G::from_chess_move(found.line[0]) else { return Ok(()) };
        let known = turn.rivals.iter().position(|rival| rival.choice == choice);
        if known.is_some() && found.kind.is_none() {
            return Ok(());
        }
        let worth = known.and_then(|index| turn.rivals.remove(index).worth);

        let class = found.kind.map_or(Class::Unclassified, class_of);
        let next = score.positions[turn.ply].after(choice);
        let rest = &found.line[1..];
        let play = if matches!(class, Class::Diverges | Class::Unclassified) {
            self.oracle.finished(judge, &next, rest, self.task.attacker(), &score.positions)?
        } else {
            let play = play_of(&next, rest);
            Play { meeting: meeting(&score.positions, &play.end), ..play }
        };
        turn.rivals.push(Rival { choice, class, proved: found.proved, worth, play: Some(play) });
        Ok(())
    }
}

/// Tells the user how far the search has come.
struct Steps<'s, 'a, G: StudyGame> {
    oracle: &'s SearchOracle<'a, G>,
    total: usize,
}

impl<G: StudyGame> Steps<'_, '_, G> {
    fn report(&self, done: usize) {
        const TASK: &str = "Searching beyond the tables";
        self.oracle.progress().step(TASK, done as u64, Some(self.total as u64));
    }
}

fn is_open<G: StudyGame>(turn: &TurnFindings<G>) -> bool {
    !turn.undecided.is_empty() || turn.rivals.iter().any(|it| it.class == Class::Unclassified)
}

fn class_of(kind: Kind) -> Class {
    match kind {
        Kind::Repeats => Class::Repeats,
        Kind::ForcedRepeat => Class::ForcedRepeat,
        Kind::Detour => Class::Detour,
        Kind::Rejoins => Class::Rejoins,
        Kind::Diverges => Class::Diverges,
    }
}

/// Which position of the main line `end` is, or else which it is an image of.
fn meeting<G: StudyGame>(line: &[G], end: &G) -> Option<Meeting> {
    let exact = line.iter().position(|position| position == end);
    let ply = exact.or_else(|| line.iter().position(|position| position.images().contains(end)))?;
    Some(Meeting { ply, mirrored: exact.is_none() })
}
