//! Finding the mistakes of a game.
//!
//! A quick search of every position picks the suspects. It runs from the last move to the first, so
//! that the engine remembers what came of each move. A deeper search then compares each suspect
//! with the best other move, and still deeper ones settle those that are close to a blunder.

use std::ops::Range;

use assay_core::{Cancelled, Progress};
use assay_engine::{Engine, GameState, Limits, Score, Settings, SettingsError, UnsupportedVariant};
use assay_notation::{Game, GameResult};
use assay_tables::{Outcome, Tables, Value};
use shakmaty::variant::VariantPosition;
use shakmaty::{Color, Move, MoveList, Position};

use crate::comparison::{Choice, Comparison, DrawClaim, before_move};
use crate::exact::Oracle;
use crate::line::Line;
use crate::scale::Scale;
use crate::{GameReview, Mistake, Severity};

/// The loss in the quick search that makes a move a suspect.
const SUSPECT_LOSS: f64 = 0.035;
/// A suspect is searched with so many times the nodes of the quick search.
const SUSPECT_EFFORT: u64 = 4;
/// The losses at which a deeper search may well decide otherwise whether a move is a blunder, each
/// with the effort that follows. The closer the call, the more is spent on it.
const CLOSE_CALLS: [(Range<f64>, u64); 2] = [(0.07..0.26, 14), (0.115..0.19, 40)];
/// A move into an ending that the tables call won scores at least this.
const WON_CENTIPAWNS: i32 = 400;

/// Why a game has no review.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The engine does not play its variant.
    #[error(transparent)]
    Variant(#[from] UnsupportedVariant),
    /// There is no memory for the engine.
    #[error(transparent)]
    Engine(#[from] SettingsError),
    /// A table cannot be built or read.
    #[error(transparent)]
    Tables(#[from] assay_tables::Error),
    /// The caller stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// How games are reviewed. The same game and settings always get the same review.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reviewer {
    /// The positions that the first search of each move visits. With none, only the tables judge.
    pub nodes: u64,
    /// The endgame tables, which are built as they are needed.
    pub tables: Option<Tables>,
    /// The only side whose moves are judged.
    pub side: Option<Color>,
}

impl Default for Reviewer {
    fn default() -> Self {
        Self { nodes: Self::NODES, tables: None, side: None }
    }
}

/// A move of the main line.
struct Turn {
    ply: usize,
    played: Move,
    before: GameState,
    after: GameState,
    /// The rule by which the game ends in a draw here. Where it went on, nobody claimed one.
    draw_claim: Option<DrawClaim>,
}

impl Turn {
    /// The other moves, less those that would end the game by a claim as the one played does.
    fn rivals(&self) -> MoveList {
        let is_claimed = |rival: Move| {
            let mut after = self.before.clone();
            after.play(rival).is_ok() && claim_in(&after).is_some()
        };
        let mut rivals = self.before.position().legal_moves();
        rivals.retain(|rival| *rival != self.played);
        if self.draw_claim.is_some() {
            rivals.retain(|rival| !is_claimed(*rival));
        }
        rivals
    }
}

/// The rule by which a draw can be claimed, in a game that is not over otherwise.
fn claim_in(state: &GameState) -> Option<DrawClaim> {
    if state.position().is_game_over() {
        None
    } else if state.occurrences() >= 3 {
        Some(DrawClaim::Repetition)
    } else {
        (state.position().halfmoves() >= 100).then_some(DrawClaim::FiftyMoves)
    }
}

impl Reviewer {
    /// The usual [`nodes`](Self::nodes), with which a game takes a second or two.
    pub const NODES: u64 = 4000;

    /// Reviews the main line of a game of chess, Chess960 or Atomic.
    ///
    /// `progress` cancels it, and hears of tables that are built. `on_step` is given the steps
    /// done and their total.
    pub fn review(
        &self,
        game: &Game<VariantPosition>,
        progress: &Progress,
        mut on_step: impl FnMut(u64, u64),
    ) -> Result<GameReview, ReviewError> {
        let turns = turns_of(game)?;
        let oracle = self.tables.as_ref().map(|tables| Oracle { tables, progress });
        let mut searcher = Searcher::new(self.nodes, progress)?;
        let mut review = GameReview::new(game);

        // The quick score of the position after the turn in hand, with that position's ply.
        let mut later: Option<(usize, Score)> = None;
        for (done, turn) in turns.iter().rev().enumerate() {
            on_step(done as u64, turns.len() as u64);
            let before = turn.before.position();
            let mover = before.turn();
            if self.side.is_some_and(|side| side != mover) {
                continue;
            }

            let covered = oracle.as_ref().and_then(|it| Some((it, it.covered(before)?)));
            let comparison = match covered {
                Some((oracle, before)) => {
                    oracle.compare(before, turn.played, turn.rivals(), turn.draw_claim)?
                }
                None if self.nodes == 0 => continue,
                None => {
                    let known = later.filter(|&(ply, _)| ply == turn.ply + 1).map(|it| it.1);
                    let (score, is_suspect) = searcher.glance(turn, known)?;
                    later = Some((turn.ply, score));
                    searcher.compare(turn, is_suspect, oracle.as_ref())?
                }
            };

            *mover.fold_wb(&mut review.moves.white, &mut review.moves.black) += 1;
            review.mistakes.extend(comparison.and_then(|it| Mistake::new(turn.ply, it)));
        }

        on_step(turns.len() as u64, turns.len() as u64);
        review.mistakes.reverse();
        Ok(review)
    }
}

/// The main line's moves, but for passes.
fn turns_of(game: &Game<VariantPosition>) -> Result<Vec<Turn>, UnsupportedVariant> {
    let mut state = GameState::new(game.start().clone())?;
    let may_be_drawn = matches!(game.result, GameResult::Draw | GameResult::Unknown);
    let mut turns = Vec::new();
    for node in game.main_line().skip(1).map(|node| &game[node]) {
        let before = state.clone();
        match node.played().filter(|&played| state.play(played).is_ok()) {
            Some(played) => turns.push(Turn {
                ply: node.ply() - 1,
                played,
                before,
                after: state.clone(),
                draw_claim: claim_in(&state).filter(|_| may_be_drawn && node.children().is_empty()),
            }),
            None => state = GameState::new(node.position().clone())?,
        }
    }
    Ok(turns)
}

/// What one of the moves at this turn is worth to its mover, if it leads into the tables' range.
fn exact_value(
    oracle: Option<&Oracle<'_>>,
    turn: &Turn,
    candidate: Move,
) -> Result<Option<Value>, assay_tables::Error> {
    oracle.map_or(Ok(None), |it| it.value_if_covered(turn.before.position(), candidate))
}

/// A search's score for a move, held to what the tables say of that move.
fn corrected(score: Score, value: Option<Value>) -> Score {
    match (value, score) {
        (Some(Value::Draw), _) => Score::Centipawns(0),
        (Some(Value::Win(_)), Score::Centipawns(lead)) => {
            Score::Centipawns(lead.max(WON_CENTIPAWNS))
        }
        (Some(Value::Loss(_)), Score::Centipawns(lead)) => {
            Score::Centipawns(lead.min(-WON_CENTIPAWNS))
        }
        _ => score,
    }
}

struct Searcher<'a> {
    /// It has no tables, so that no review depends on which of them happen to be on disk.
    engine: Engine,
    quick_nodes: u64,
    progress: &'a Progress,
}

impl<'a> Searcher<'a> {
    fn new(quick_nodes: u64, progress: &'a Progress) -> Result<Self, SettingsError> {
        Ok(Self { engine: Engine::new(Settings::default())?, quick_nodes, progress })
    }

    /// The position's quick score, and whether its move looks bad. The score `after` it may be known.
    fn glance(&mut self, turn: &Turn, after: Option<Score>) -> Result<(Score, bool), Cancelled> {
        let limits = Limits::nodes(self.quick_nodes);
        let after = match after {
            Some(score) => score,
            None => self.reply(turn, &limits)?.0,
        };
        let played = before_move(after);
        let (best, _) = self.search(&turn.before, &limits)?;

        let scale = Scale::of(turn.before.position());
        let is_marked = Severity::of(best, played, scale).is_some();
        Ok((best, is_marked || scale.loss(best, played) >= SUSPECT_LOSS))
    }

    /// The move beside the best other one, if there is cause to look.
    fn compare(
        &mut self,
        turn: &Turn,
        is_suspect: bool,
        oracle: Option<&Oracle<'_>>,
    ) -> Result<Option<Comparison>, ReviewError> {
        let value = exact_value(oracle, turn, turn.played)?;
        if !value.map_or(is_suspect, |value| value.result() != Outcome::Win) {
            return Ok(None);
        }

        let mut comparison = self.compare_at(SUSPECT_EFFORT, turn, value, oracle)?;
        for (losses, effort) in CLOSE_CALLS {
            if comparison.as_ref().is_some_and(|it| losses.contains(&it.loss())) {
                comparison = self.compare_at(effort, turn, value, oracle)?;
            }
        }
        Ok(comparison)
    }

    /// The same by searches of so many `times` the quick one's nodes. None if no move is better.
    ///
    /// `value` is that of the move played, if the tables give one.
    fn compare_at(
        &mut self,
        times: u64,
        turn: &Turn,
        value: Option<Value>,
        oracle: Option<&Oracle<'_>>,
    ) -> Result<Option<Comparison>, ReviewError> {
        let before = turn.before.position();
        let mut limits = Limits::nodes(self.quick_nodes.saturating_mul(times));
        let (after, reply) = self.reply(turn, &limits)?;
        let played = Choice {
            line: Line::new(before, [turn.played].into_iter().chain(reply)),
            score: corrected(before_move(after), value),
        };

        // A move that the tables show to be no better makes way for the engine's next choice.
        limits.moves = turn.rivals().into_iter().collect();
        while !limits.moves.is_empty() {
            let (score, moves) = self.search(&turn.before, &limits)?;
            let first = moves[0];
            let own = exact_value(oracle, turn, first)?;
            let best = Choice { line: Line::new(before, moves), score: corrected(score, own) };

            let is_alike = own.is_some() && own.map(Value::result) == value.map(Value::result);
            let lead = best.score.as_centipawns();
            let is_refuted = lead < score.as_centipawns() && lead <= played.score.as_centipawns();
            if !is_alike && !is_refuted {
                let draw_claim = turn.draw_claim;
                return Ok(Some(Comparison { played, best, is_exact: false, draw_claim }));
            }
            limits.moves.retain(|&other| other != first);
        }
        Ok(None)
    }

    /// The score and the best play after a move, for the other side.
    fn reply(&mut self, turn: &Turn, limits: &Limits) -> Result<(Score, Vec<Move>), Cancelled> {
        let after = turn.after.position();
        if let Some(outcome) = after.outcome().known() {
            let score =
                if outcome.winner().is_some() { Score::Mate(0) } else { Score::Centipawns(0) };
            return Ok((score, Vec::new()));
        }
        if turn.draw_claim.is_some() {
            return Ok((Score::Centipawns(0), Vec::new()));
        }
        self.search(&turn.after, limits)
    }

    fn search(
        &mut self,
        state: &GameState,
        limits: &Limits,
    ) -> Result<(Score, Vec<Move>), Cancelled> {
        let report = self.engine.search(state, limits, self.progress);
        self.progress.check()?;
        let best = report.lines.into_iter().next().expect("the game has not ended");
        Ok((best.score, best.moves))
    }
}
