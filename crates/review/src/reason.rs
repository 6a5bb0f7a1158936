//! Why a move is a mistake, in a pupil's words.
//!
//! Each reason is read off the two lines of play, and the plainest that holds is given.

use std::ops::RangeInclusive;

use assay_core::{role_name, side_name};
use assay_engine::Score;
use assay_force::{Metric, Placement};
use shakmaty::variant::VariantPosition;
use shakmaty::{Color, Position, Role, Square, attacks};

use crate::MistakeKind;
use crate::comparison::{Choice, Comparison, DrawClaim};
use crate::line::Line;
use crate::material::{self, Gain};
use crate::motif::{self, Motif};

/// A longer mate by the tables is told as a won or lost ending.
const LONGEST_MATE_SHOWN: i32 = 5;
/// Material is the reason only if each pawn of it stands for about so many centipawns of the fall.
const CENTIPAWNS_PER_PAWN: RangeInclusive<i32> = 40..=300;
/// From these leads in centipawns, a side is better, and winning.
const BETTER: i32 = 70;
const WINNING: i32 = 300;
const LOSING: i32 = -WINNING;
/// The pressure on a king that counts as an attack, in pawns' force.
const ATTACK: f64 = 0.4;
/// The plies of a line that a positional reason looks at and shows.
const PLIES_SHOWN: usize = 3;

pub(crate) struct Reason {
    pub kind: MistakeKind,
    pub text: String,
    pub squares: Vec<Square>,
    /// The plies that make its point: of the better line for an omission, else of the refutation.
    pub plies: usize,
}

impl Reason {
    fn new(kind: MistakeKind, text: String, plies: usize) -> Self {
        Self { kind, text, squares: Vec::new(), plies }
    }

    fn at(self, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().collect(), ..self }
    }
}

pub(crate) fn of(comparison: &Comparison) -> Reason {
    let case = Case {
        comparison,
        mover: comparison.mover(),
        played: &comparison.played.line,
        refutation: comparison.played.line.rest(),
        better: &comparison.best.line,
    };
    let plain = case.drawn_at_once().or_else(|| case.mate_allowed()).or_else(|| case.mate_missed());
    if comparison.is_exact {
        return plain.unwrap_or_else(|| case.ending());
    }
    plain
        .or_else(|| case.material())
        .or_else(|| case.exposed_king())
        .or_else(|| case.square_given_up())
        .unwrap_or_else(|| case.worse_position())
}

struct Case<'a> {
    comparison: &'a Comparison,
    mover: Color,
    /// The move and the play after it.
    played: &'a Line,
    /// That play alone.
    refutation: Line,
    better: &'a Line,
}

impl Case<'_> {
    fn enemy(&self) -> &'static str {
        side_name(!self.mover)
    }

    fn drawn_at_once(&self) -> Option<Reason> {
        let after = self.refutation.start();
        let text = match self.comparison.draw_claim {
            _ if after.is_stalemate() => {
                format!("Gives stalemate: {} has no move, and it is a draw.", self.enemy())
            }
            Some(DrawClaim::Repetition) => {
                "Repeats the position a third time, which is a draw.".into()
            }
            Some(DrawClaim::FiftyMoves) => "Lets the fifty moves run out, which is a draw.".into(),
            None => return None,
        };
        let king = after.board().king_of(!self.mover).filter(|_| after.is_stalemate());
        let was_won = self.comparison.best.score.as_centipawns() >= WINNING;
        let kind = if was_won { MistakeKind::MissedWin } else { MistakeKind::WorsePosition };
        Some(Reason::new(kind, text, 1).at(king))
    }

    /// Whether a mate in so many moves is worth telling as one.
    fn tells(&self, moves: i32) -> bool {
        moves <= LONGEST_MATE_SHOWN || !self.comparison.is_exact
    }

    fn mate_allowed(&self) -> Option<Reason> {
        let Score::Mate(moves @ ..0) = self.comparison.played.score else { return None };
        let (words, plies) = mate_in(-moves, &self.refutation);
        let reason = Reason::new(MistakeKind::AllowsMate, format!("Allows {words}."), plies);
        self.tells(-moves).then(|| reason.at(self.refutation.start().board().king_of(self.mover)))
    }

    fn mate_missed(&self) -> Option<Reason> {
        let Score::Mate(moves @ 1..) = self.comparison.best.score else { return None };
        let (words, plies) = mate_in(moves, self.better);
        let outcome = match self.comparison.played.score.as_centipawns() {
            0 if self.comparison.is_exact => " It is now a draw.",
            ..0 if self.comparison.is_exact => " It is now lost.",
            _ => "",
        };
        let reason =
            Reason::new(MistakeKind::MissedMate, format!("Misses {words}.{outcome}"), plies);
        self.tells(moves).then(|| reason.at(self.better.start().board().king_of(!self.mover)))
    }

    /// A change in the result by the tables.
    fn ending(&self) -> Reason {
        let best = self.better.numbered(0);
        let (kind, instead) = match self.comparison.best.score {
            Score::Mate(moves) => (MistakeKind::MissedWin, format!("{best} would mate in {moves}")),
            Score::Centipawns(_) => {
                (MistakeKind::LostEnding, format!("{best} would hold the draw"))
            }
        };
        let outcome = match (kind, self.comparison.played.score) {
            (MistakeKind::MissedWin, Score::Mate(moves)) => {
                format!("Turns a win into a loss: {} now mates in {}", self.enemy(), -moves)
            }
            (_, Score::Mate(moves)) => {
                format!("Loses a drawn ending: {} now mates in {}", self.enemy(), -moves)
            }
            (_, Score::Centipawns(_)) => "Throws away the win: it is now a draw".to_owned(),
        };

        let lost = -Gain::of(self.played, self.mover).pawns;
        let motif = self.punishment(lost).filter(|motif| lost > 0 && motif.ply == 0);
        let how = motif.as_ref().map(|it| format!(" {} {}.", self.refutation.numbered(0), it.deed));
        let mut text = format!("{outcome}.{} {instead}.", how.unwrap_or_default());

        let clock = self.played.start().halfmoves();
        let is_late = |choice: &Choice| matches!(choice.score, Score::Mate(moves) if clock + 2 * moves.unsigned_abs() > 100);
        if is_late(&self.comparison.best) || is_late(&self.comparison.played) {
            text += " That is without the fifty-move rule.";
        }
        Reason::new(kind, text, 1).at(motif.map(|it| it.squares).unwrap_or_default())
    }

    /// Material that is lost or passed over, if there is enough to account for the fall in score.
    fn material(&self) -> Option<Reason> {
        let kept = Gain::of(self.played, self.mover);
        let possible = Gain::of(self.better, self.mover);
        let scores =
            [&self.comparison.best, &self.comparison.played].map(|it| it.score.as_centipawns());
        // In a game that is decided, a further pawn moves the score by much more.
        let [best, played] = scores.map(|score| score.clamp(2 * LOSING, 2 * WINNING));
        let pawns = possible.pawns - kept.pawns;
        let is_too_little = pawns * CENTIPAWNS_PER_PAWN.end() < (best - played).max(1);
        let is_paid_for = pawns * CENTIPAWNS_PER_PAWN.start() > scores[0] - scores[1];
        if is_too_little || is_paid_for {
            return None;
        }

        if kept.pawns < 0 && -kept.pawns >= possible.pawns {
            self.material_lost(kept, possible)
        } else if possible.pawns > 0 {
            self.material_missed(kept, possible)
        } else {
            None
        }
    }

    fn material_lost(&self, kept: Gain, possible: Gain) -> Option<Reason> {
        let whole = self.played.first(kept.plies);
        let shown = self.refutation.first(kept.plies.saturating_sub(1).max(PLIES_SHOWN));
        let plies = shown.moves.len();
        let promotes_anyway =
            promotion_by(&self.better.first(possible.plies), !self.mover).is_some();
        if let Some(square) = promotion_by(&whole, !self.mover).filter(|_| !promotes_anyway) {
            let text = format!("Lets a pawn promote on {square}: {}.", shown.text());
            return Some(Reason::new(MistakeKind::Promotion, text, plies).at([square]));
        }

        let motif = self.punishment(-kept.pawns);
        let cashed = motif.as_ref().map(|motif| self.played.first(1 + motif.plies));
        let lost = material::in_words(&losing_part(cashed, whole, self.mover), self.mover)?;
        let loss = format!("Loses {lost}");
        Some(match motif {
            Some(motif) => {
                let mut text = format!("{loss}: {}.", told(&self.refutation, &motif));
                if let Some(guard) = self.guard_taken_away(&motif) {
                    text += &format!(" The {} was guarding it.", role_name(guard));
                }
                Reason::new(motif.kind, text, plies).at(motif.squares)
            }
            None => Reason::new(
                MistakeKind::LosesMaterial,
                format!("{loss} after {}.", shown.text()),
                plies,
            ),
        })
    }

    /// The tactic by which the refutation wins so many `pawns`.
    fn punishment(&self, pawns: i32) -> Option<Motif> {
        motif::find(&self.refutation, pawns, Some(self.played.moves[0]))
    }

    /// The man that moved, if it guarded the loose one and no longer does.
    fn guard_taken_away(&self, motif: &Motif) -> Option<Role> {
        let played = self.played.moves[0];
        let loose = *motif.squares.first().filter(|_| motif.kind == MistakeKind::LooseMan)?;
        self.stops_covering(loose).then(|| played.role())
    }

    /// Whether the man that moved covered `square` before the move, and does not after it.
    fn stops_covering(&self, square: Square) -> bool {
        let played = self.played.moves[0];
        let Some(from) = played.from().filter(|_| !played.is_castle()) else { return false };
        square != played.to()
            && self.played.start().board().attacks_from(from).contains(square)
            && !self.refutation.start().board().attacks_from(played.to()).contains(square)
    }

    fn material_missed(&self, kept: Gain, possible: Gain) -> Option<Reason> {
        let shown = self.better.first(possible.plies);
        let missed = |text| Reason::new(MistakeKind::MissedMaterial, text, possible.plies);
        let [played, better] = [self.played, self.better].map(|line| line.moves[0]);
        let takes_the_same = played.is_capture() && played.to() == better.to();
        if kept.pawns > 0 || takes_the_same {
            let text = format!(
                "Wins less than it could: {} comes out {} better.",
                shown.text(),
                pawns(possible.pawns - kept.pawns)
            );
            return Some(missed(text));
        }
        let promotes_anyway = promotion_by(self.played, self.mover).is_some();
        if let Some(square) = promotion_by(&shown, self.mover).filter(|_| !promotes_anyway) {
            let text = format!("Misses promoting on {square}: {}.", shown.text());
            return Some(missed(text).at([square]));
        }

        let motif = motif::find(self.better, possible.pawns, None);
        let cashed = motif.as_ref().map(|motif| self.better.first(motif.plies));
        let winning_part = losing_part(cashed, shown.clone(), !self.mover);
        let won = material::in_words(&winning_part, !self.mover)?;
        let gain = format!("Misses winning {won}");
        Some(match motif {
            Some(motif) => {
                missed(format!("{gain}: {}.", told(self.better, &motif))).at(motif.squares)
            }
            None => missed(format!("{gain} with {}.", shown.text())),
        })
    }

    /// The force map around the king, a few plies into each line.
    fn exposed_king(&self) -> Option<Reason> {
        let shown = self.refutation.first(PLIES_SHOWN);
        let pressure = |position: &VariantPosition| {
            Metric::default().king_pressure(&Placement::from(position), self.mover)
        };
        let otherwise =
            pressure(self.better.first(1 + PLIES_SHOWN).end()).max(pressure(self.played.start()));
        let has_queen = shown.end().board().by_piece((!self.mover).queen()).any();
        if !has_queen || pressure(shown.end()) < otherwise + ATTACK {
            return None;
        }
        // The pressure may also rise through the king's own step, while the play goes on elsewhere.
        (0..shown.moves.len()).step_by(2).find(|&ply| bears_on_king(&shown, ply))?;

        let text = format!("Lets {} close in on the king: {}.", self.enemy(), shown.text());
        let king = self.refutation.start().board().king_of(self.mover);
        Some(Reason::new(MistakeKind::ExposedKing, text, PLIES_SHOWN).at(king))
    }

    /// A square that the move makes weak, and that an enemy piece then goes to.
    fn square_given_up(&self) -> Option<Reason> {
        let weak = |position: &VariantPosition| {
            Metric::default().map(&Placement::from(position)).weak(self.mover)
        };
        let were_weak = weak(self.played.start());
        let are_weak = weak(self.refutation.start());

        let shown = self.refutation.first(PLIES_SHOWN);
        let ply = (0..shown.moves.len()).step_by(2).find(|&ply| {
            let square = shown.moves[ply].to();
            self.stops_covering(square)
                && !shown.moves[ply].is_capture()
                && are_weak.contains(&square.into())
                && !were_weak.contains(&square.into())
        })?;
        let square = shown.moves[ply].to();
        let text = format!(
            "Gives up {square}: the {} no longer covers it, and {} gets there with {}.",
            role_name(self.played.moves[0].role()),
            self.enemy(),
            shown.first(ply + 1).text(),
        );
        Some(Reason::new(MistakeKind::SquareGivenUp, text, ply + 1).at([square]))
    }

    fn worse_position(&self) -> Reason {
        let best = self.comparison.best.score.as_centipawns();
        let played = self.comparison.played.score.as_centipawns();
        let enemy = self.enemy();
        if best >= WINNING && played < BETTER {
            let outcome = match played {
                ..=LOSING => "Turns a winning position into a lost one",
                _ => "Lets a winning position slip",
            };
            let text = format!("{outcome}. {} keeps the win.", self.better.numbered(0));
            return Reason::new(MistakeKind::MissedWin, text, 1);
        }

        let outcome = if played >= BETTER {
            "Gives away part of the advantage".to_owned()
        } else if played > -BETTER && best >= BETTER {
            "Gives away the advantage".to_owned()
        } else if played > -BETTER {
            format!("Makes it easier for {enemy}")
        } else if best <= -WINNING || played > -WINNING && best <= -BETTER {
            format!("Adds to {enemy}'s advantage")
        } else if played > -WINNING {
            format!("Gives {enemy} the better game")
        } else {
            format!("Gives {enemy} a winning position")
        };
        let text = match self.refutation.first(PLIES_SHOWN).text() {
            line if line.is_empty() => format!("{outcome}: the game is drawn."),
            line => format!("{outcome} after {line}."),
        };
        Reason::new(MistakeKind::WorsePosition, text, PLIES_SHOWN)
    }
}

/// Whether the move at `ply` gives check, or its man then attacks a square beside the enemy king.
fn bears_on_king(line: &Line, ply: usize) -> bool {
    let after = &line.positions[ply + 1];
    let attacked = after.board().attacks_from(line.moves[ply].to());
    let king = after.board().king_of(after.turn());
    after.is_check() || king.is_some_and(|king| attacked.intersects(attacks::king_attacks(king)))
}

/// Words such as `mate in 2: 9. Qf7+ Kd8 10. Qd7#`, and the plies that they show.
fn mate_in(moves: i32, line: &Line) -> (String, usize) {
    let is_whole = line.end().outcome().winner().is_some() && moves <= LONGEST_MATE_SHOWN;
    let shown = if is_whole { line.clone() } else { line.first(PLIES_SHOWN) };
    let words = match moves {
        1 => format!("mate: {}", shown.text()),
        _ if is_whole => format!("mate in {moves}: {}", shown.text()),
        _ => format!("mate in {moves}, which begins {}", shown.text()),
    };
    (words, shown.moves.len())
}

/// The play up to where a motif is `cashed` in, if `loser` is behind by then. Else the `whole`.
fn losing_part(cashed: Option<Line>, whole: Line, loser: Color) -> Line {
    cashed.filter(|line| material::change(line, loser) < 0).unwrap_or(whole)
}

/// An amount of material, such as `two pawns`.
fn pawns(count: i32) -> String {
    material::counted(Role::Pawn, count)
}

/// A motif's move and what it does, after any moves that prepare it.
fn told(line: &Line, motif: &Motif) -> String {
    let deed = format!("{} {}", line.numbered(motif.ply), motif.deed);
    match motif.ply {
        0 => deed,
        ply => format!("after {}, {deed}", line.first(ply).text()),
    }
}

/// Where `side` promotes a pawn in the line.
fn promotion_by(line: &Line, side: Color) -> Option<Square> {
    let mut moves = line.moves.iter().zip(&line.positions);
    moves
        .find(|(played, before)| played.is_promotion() && before.turn() == side)
        .map(|it| it.0.to())
}
