//! One game: the clocks, the rules, and adjudication.

use std::time::{Duration, Instant};

use assay_core::{Progress, side_name};
use assay_engine::{Clock, GameState, Score};
use assay_tables::{Tables, Value};
use serde::{Deserialize, Serialize};
use shakmaty::variant::VariantPosition;
use shakmaty::{Color, Move, Position};

use crate::player::{Failure, Player, Turn};
use crate::rules::{exact_value, game_over};
use crate::{ArenaError, Opening, Pace};

/// When to end a game before the rules do. By default, never.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Adjudication {
    /// A win, once both players see at least these centipawns for one side, so many moves running.
    pub resign: Option<(i32, u32)>,
    /// A draw, once both see at most these centipawns, so many moves running with no capture or
    /// pawn move.
    pub draw: Option<(i32, u32)>,
    /// The moves that each player makes before `draw` applies.
    pub draw_after: u32,
    /// A draw after each player has made this many moves.
    pub max_moves: Option<u32>,
}

/// A way for a player to lose that has nothing to do with the position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The program ended.
    Crash,
    /// The program did not answer.
    Hang,
    /// It answered with something other than a legal move.
    IllegalMove,
    /// Its clock ran out.
    Time,
}

pub(crate) struct Ending {
    pub winner: Option<Color>,
    pub reason: String,
    pub adjudicated: bool,
    /// Who failed, and how.
    pub fault: Option<(Color, FaultKind)>,
}

impl Ending {
    fn by_rule(winner: Option<Color>, reason: &str) -> Self {
        Self { winner, reason: reason.into(), adjudicated: false, fault: None }
    }

    fn by_fault(game: &GameState, side: Color, failure: Failure, on_clock: bool) -> Self {
        let (kind, what) = match failure {
            Failure::Crashed(how) => (FaultKind::Crash, how),
            Failure::Silent if on_clock => (FaultKind::Time, "ran out of time".into()),
            Failure::Silent => (FaultKind::Hang, "did not answer".into()),
            Failure::Illegal(text) => {
                (FaultKind::IllegalMove, format!("played the illegal move {text}"))
            }
        };
        let mut reason = format!("{} {what}", side_name(side));
        let mut winner = Some(!side);
        // A fallen flag loses only to an opponent who could still mate.
        if kind == FaultKind::Time && game.position().has_insufficient_material(!side) {
            reason += &format!(", but {} cannot mate", side_name(!side));
            winner = None;
        }
        Self { winner, reason, adjudicated: false, fault: Some((side, kind)) }
    }

    /// The half-points that `side` gets.
    pub fn half_points(&self, side: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }
}

/// How a player came to one move.
pub(crate) struct MoveReport {
    pub side: Color,
    /// For the mover, with the depth that gave it.
    pub opinion: Option<(Score, u32)>,
    pub time: Duration,
}

pub(crate) struct PlayedGame {
    pub start: VariantPosition,
    /// The opening's moves, then the players'.
    pub moves: Vec<Move>,
    /// One for each of the players' moves.
    pub reports: Vec<MoveReport>,
    pub ending: Ending,
}

pub(crate) struct Referee<'a> {
    pub adjudication: Adjudication,
    /// These end a game as soon as they know its result.
    pub tables: Option<&'a Tables>,
    /// How long to wait for a player who is not on the clock, beyond any time that it was given.
    pub patience: Duration,
    /// By how much a clock may be overstepped.
    pub time_margin: Duration,
    pub progress: &'a Progress,
}

impl Referee<'_> {
    /// Plays a game. `players` and `paces` are indexed by colour.
    pub fn play(
        &self,
        opening: &Opening,
        mut players: [&mut dyn Player; 2],
        paces: [Pace; 2],
    ) -> Result<PlayedGame, ArenaError> {
        let mut game = opening.game()?;
        let mut moves = opening.moves.clone();
        let mut reports = Vec::new();
        let mut clocks = paces.map(first_clock);
        let mut ending = Color::ALL.into_iter().find_map(|side| {
            players[side as usize]
                .new_game()
                .err()
                .map(|failure| Ending::by_fault(&game, side, failure, false))
        });
        let ending = loop {
            self.progress.check()?;
            if let Some(ending) = ending.take().or_else(|| by_rule(&game)) {
                break ending;
            }
            if let Some(ending) =
                self.by_tables(&game)?.or_else(|| self.adjudicate(&game, &reports))
            {
                break ending;
            }

            let side = game.position().turn();
            let pace = paces[side as usize];
            let clock = clocks[side as usize];
            let on_clock = matches!(pace, Pace::Clock(_));
            let deadline = match pace {
                Pace::Clock(_) => clock.remaining.saturating_add(self.time_margin),
                Pace::MoveTime(time) => time.saturating_add(self.patience),
                _ => self.patience,
            };
            let turn =
                Turn { start: &opening.start, moves: &moves, game: &game, pace, clocks, deadline };
            let asked = Instant::now();
            let reply = players[side as usize].choose(&turn);
            let time = asked.elapsed();
            match reply.and_then(|reply| {
                if on_clock && time > deadline { Err(Failure::Silent) } else { Ok(reply) }
            }) {
                Ok(reply) => {
                    game.play(reply.played)
                        .map_err(|error| ArenaError::Invalid(error.to_string()))?;
                    moves.push(reply.played);
                    reports.push(MoveReport { side, opinion: reply.opinion, time });
                    clocks[side as usize] = next_clock(clock, pace, time);
                }
                Err(failure) => ending = Some(Ending::by_fault(&game, side, failure, on_clock)),
            }
        };
        Ok(PlayedGame { start: opening.start.clone(), moves, reports, ending })
    }

    /// The tables know no fifty-move rule, so their win counts only if the mate comes before that.
    fn by_tables(&self, game: &GameState) -> Result<Option<Ending>, ArenaError> {
        let Some(tables) = self.tables else { return Ok(None) };
        let Some(value) = exact_value(tables, game, self.progress)? else { return Ok(None) };

        let position = game.position();
        let is_in_time = |plies: u16| position.halfmoves() + u32::from(plies) <= 100;
        let (winner, reason) = match value {
            Value::Win(plies) if is_in_time(plies) => {
                (Some(position.turn()), "the tables show a win")
            }
            Value::Loss(plies) if is_in_time(plies) => {
                (Some(!position.turn()), "the tables show a win")
            }
            Value::Draw => (None, "the tables show a draw"),
            _ => return Ok(None),
        };
        Ok(Some(Ending { adjudicated: true, ..Ending::by_rule(winner, reason) }))
    }

    fn adjudicate(&self, game: &GameState, reports: &[MoveReport]) -> Option<Ending> {
        let Adjudication { resign, draw, draw_after, max_moves } = self.adjudication;
        let all_see = |moves: u32, holds: &dyn Fn(i32) -> bool| {
            let for_white = |report: &MoveReport| {
                report.opinion.map(|(score, _)| report.side.fold_wb(score, -score).as_centipawns())
            };
            let first = reports.len().checked_sub(2 * moves.max(1) as usize);
            first.is_some_and(|first| {
                reports[first..].iter().all(|t| for_white(t).is_some_and(holds))
            })
        };
        let wins = |side: &Color| {
            resign.is_some_and(|(margin, moves)| {
                all_see(moves, &|score| side.fold_wb(score, score.saturating_neg()) >= margin)
            })
        };
        let played = reports.len() as u32 / 2;
        let is_level = |(margin, moves): (i32, u32)| {
            game.position().halfmoves() / 2 >= moves
                && all_see(moves, &|score| score.saturating_abs() <= margin)
        };
        let (winner, reason) = if let Some(side) = Color::ALL.into_iter().find(wins) {
            (Some(side), "both players see a win")
        } else if played >= draw_after && draw.is_some_and(is_level) {
            (None, "both players see a draw")
        } else if max_moves.is_some_and(|most| played >= most) {
            (None, "the limit on moves was reached")
        } else {
            return None;
        };
        Some(Ending { adjudicated: true, ..Ending::by_rule(winner, reason) })
    }
}

fn by_rule(game: &GameState) -> Option<Ending> {
    game_over(game).map(|(winner, reason)| Ending::by_rule(winner, reason))
}

fn first_clock(pace: Pace) -> Clock {
    match pace {
        Pace::Clock(control) => Clock {
            remaining: control.base,
            increment: control.increment,
            moves_to_go: control.moves,
        },
        _ => Clock::default(),
    }
}

fn next_clock(clock: Clock, pace: Pace, used: Duration) -> Clock {
    let remaining = clock.remaining.saturating_sub(used) + clock.increment;
    if clock.moves_to_go == Some(1) {
        let fresh = first_clock(pace);
        Clock { remaining: remaining + fresh.remaining, ..fresh }
    } else {
        Clock {
            remaining,
            moves_to_go: clock.moves_to_go.map(|moves| moves.saturating_sub(1)),
            ..clock
        }
    }
}
