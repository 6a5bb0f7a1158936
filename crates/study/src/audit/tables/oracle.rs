//! The oracle of exact answers: our tables, or beyond them a user's Syzygy files.

use std::any::Any;

use assay_core::Progress;
use assay_tables::{Bitbases, Distance, Error, Game, MAX_MEN, Outcome, Syzygy, Tables};
use shakmaty::{Chess, Color};

use super::drawn_line::DrawnLine;
use super::lookup::{DEPTH_MEN, Lookup};
use super::natural_line::natural_line;
use super::prover::Prover;
use super::sp::SpGame;
use crate::audit::oracle::{Answer, Gaps, Oracle, Worth};
use crate::audit::play::Play;
use crate::audit::task::{Goal, Task};
use crate::game::StudyGame;

/// Every answer that it gives is proved.
pub(crate) struct TableOracle<'a> {
    pub(super) lookup: Lookup<'a>,
    pub(super) gaps: Gaps,
    /// Whether a symmetric image of a position counts as that position in Chess(SP).
    mirrors: bool,
    syzygy: Option<&'a Syzygy>,
}

impl<'a> TableOracle<'a> {
    /// An oracle with depths to mate for endings of up to `depth_men` men.
    pub fn new<G: Game>(
        tables: &Tables,
        syzygy: Option<&'a Syzygy>,
        depth_men: usize,
        mirrors: bool,
        progress: &'a Progress,
    ) -> Self {
        let bitbases = Bitbases::new::<G>(tables, depth_men, syzygy);
        Self { lookup: Lookup { bitbases, progress }, gaps: Gaps::default(), mirrors, syzygy }
    }

    /// An oracle for the largest tables, whatever range was set.
    pub fn largest(tables: &Tables, mirrors: bool, progress: &'a Progress) -> Self {
        let lookup = Lookup { bitbases: Bitbases::largest(tables), progress };
        Self { lookup, gaps: Gaps::default(), mirrors, syzygy: None }
    }

    /// Five men, or more if the line's first table is already on disk with depths.
    pub fn default_depth_men<G: Game>(tables: &Tables, line: &[G]) -> usize {
        match line.iter().find(|&position| tables.covers(position)) {
            Some(first) if first.men() > DEPTH_MEN && tables.has_depths(first) => MAX_MEN,
            _ => DEPTH_MEN,
        }
    }

    /// Best play, where a drawn line ends as soon as it runs into `main_line`.
    pub fn best_play_towards<G: Game>(
        &self,
        from: &G,
        attacker: Color,
        main_line: &[G],
    ) -> Result<Option<Play<G>>, Error> {
        let lookup = &self.lookup;
        if !lookup.covers(from) {
            return Ok(None);
        }
        for winner in [attacker, !attacker] {
            if lookup.wins(from, winner)? {
                return Prover { lookup, winner }.mate(from);
            }
        }
        DrawnLine { lookup, attacker }.holding_line(from, main_line).map(Some)
    }

    /// Chess(SP) for this task, with SP still empty.
    pub(super) fn sp_game<G: Game>(&self, task: Task) -> SpGame<G> {
        SpGame::new(&self.lookup, task, self.mirrors)
    }

    /// The answer to a Chess(SP) question, unless that is too large to work out here.
    pub(super) fn affordable<T>(&self, answer: Result<T, Error>) -> Result<Option<T>, Error> {
        self.gaps.unless_too_large("Chess(SP) stopped short", answer)
    }

    /// Whether `side` mates within so many plies. Without depths, only a no can be known.
    fn mates_within<G: Game>(
        &self,
        position: &G,
        side: Color,
        plies: i32,
    ) -> Result<Option<Answer>, Error> {
        let in_time = if plies < 0 {
            Some(false)
        } else if self.lookup.covers(position) {
            match self.lookup.settle(position, side, true)? {
                Some(distance) => distance.dtm().map(|dtm| i32::from(dtm) <= plies),
                None => Some(false),
            }
        } else {
            self.probe_syzygy(position, side)?
                .filter(|&result| result != Outcome::Win)
                .map(|_| false)
        };
        Ok(in_time.map(Answer::proved))
    }

    /// The result for `side` by the Syzygy files. A missing file is noted.
    fn probe_syzygy<G: Game>(&self, position: &G, side: Color) -> Result<Option<Outcome>, Error> {
        let chess = (position as &dyn Any).downcast_ref::<Chess>();
        let syzygy = self.syzygy.filter(|files| position.men() <= files.max_men());
        let Some((syzygy, chess)) = syzygy.zip(chess) else { return Ok(None) };

        let for_mover = match syzygy.probe(chess) {
            Ok(result) => result,
            Err(Error::NotCovered(reason)) if !position.moves().is_empty() => {
                self.gaps.note(reason);
                return Ok(None);
            }
            Err(Error::NotCovered(_)) if position.in_check() => Outcome::Loss,
            Err(Error::NotCovered(_)) => Outcome::Draw,
            Err(error) => return Err(error),
        };
        Ok(Some(if position.mover() == side { for_mover } else { -for_mover }))
    }
}

impl<G: StudyGame> Oracle<G> for TableOracle<'_> {
    fn worth(&self, position: &G, side: Color) -> Result<Option<Worth>, Error> {
        if !self.lookup.covers(position) {
            let result = self.probe_syzygy(position, side)?;
            return Ok(result.map(|result| Worth { result, dtm: None, proved: true }));
        }
        for (winner, result) in [(side, Outcome::Win), (!side, Outcome::Loss)] {
            if self.lookup.wins(position, winner)? {
                let dtm = self.lookup.settle(position, winner, true)?.and_then(Distance::dtm);
                return Ok(Some(Worth { result, dtm, proved: true }));
            }
        }
        Ok(Some(Worth { result: Outcome::Draw, dtm: None, proved: true }))
    }

    fn achieves(&self, position: &G, task: Task) -> Result<Option<Answer>, Error> {
        // Most moves fail.
        self.bears_out(position, task, false)
    }

    fn bears_out(&self, position: &G, task: Task, claim: bool) -> Result<Option<Answer>, Error> {
        if let Some(plies_left) = task.plies_left {
            return self.mates_within(position, task.side, plies_left);
        }
        if !self.lookup.covers(position) {
            let result = self.probe_syzygy(position, task.side)?;
            return Ok(result.map(|result| Answer::proved(task.is_met_by(result))));
        }
        // This needs only the attacker's tables, where the worth can need both sides'.
        let is_win = task.goal == Goal::Win;
        let distance = self.lookup.settle(position, task.attacker(), claim == is_win)?;
        Ok(Some(Answer::proved(distance.is_some() == is_win)))
    }

    fn best_play(&self, position: &G, attacker: Color) -> Result<Option<Play<G>>, Error> {
        self.best_play_towards(position, attacker, &[])
    }

    fn refute(&self, position: &G, task: Task) -> Result<Option<Play<G>>, Error> {
        let lookup = &self.lookup;
        let attacker = task.attacker();
        let is_drawn = lookup.covers(position)
            && !lookup.wins(position, attacker)?
            && !lookup.wins(position, !attacker)?;
        if !is_drawn {
            return self.best_play(position, attacker);
        }
        natural_line(lookup, position, attacker, &mut |at| lookup.is_held(at, attacker)).map(Some)
    }

    fn solve(&self, diagram: &G, task: Task) -> Result<Option<Play<G>>, Error> {
        // Syzygy files may know of the win, but only our own table shows the way.
        let lookup = &self.lookup;
        if lookup.covers(diagram)
            && lookup.settle(diagram, task.side, task.goal == Goal::Win)?.is_some()
        {
            lookup.bitbases.solve(diagram, task.side, lookup.progress)?;
        }
        self.best_play(diagram, !task.side)
    }

    fn wastes_time(&self, position: &G, behind: &[G], task: Task) -> Result<Option<Answer>, Error> {
        if !self.lookup.covers(position) {
            return Ok(behind.contains(position).then_some(Answer::proved(true)));
        }
        let mut game = self.sp_game(task);
        game.extend_to(behind);
        let still_achieves = self.affordable(game.achieves(position))?;
        Ok(still_achieves.map(|achieves| Answer::proved(!achieves)))
    }

    fn progress(&self) -> &Progress {
        self.lookup.progress
    }

    fn gaps(&self) -> &Gaps {
        &self.gaps
    }
}
