//! The stages of an audit, in their order.

use std::path::Path;
use std::time::Duration;

use assay_core::Progress;
use assay_judge::Online;
use assay_notation::{Game, NodeId};
use assay_tables::{Cost, Error, MAX_MEN, Outcome, Syzygy, Tables};
use shakmaty::Color;

use super::effort::Effort;
use super::findings::Findings;
use super::flaws::FlawFinder;
use super::goal;
use super::line::LineReporter;
use super::numbering::Numbering;
use super::oracle::Oracle;
use super::play::Play;
use super::proving::prove_suspicions;
use super::record::genre::other_genre;
use super::record::heading::keywords;
use super::record::hhdb;
use super::record::score::Score;
use super::record::stipulation::Stipulation;
use super::report::{Audit, Line, Variation, Verdict};
use super::ruling::{Admission, Case, Ruling, rule};
use super::search::{LineSearch, Means, SearchOracle};
use super::tables::{Confirmer, DEPTH_MEN, Needs, TableOracle, critical_plies, table_findings};
use super::task::{Goal, GoalSource, Task};
use super::terms::Class;
use super::words::RulingWords;
use super::zugzwang::check_zugzwangs;
use crate::game::StudyGame;

/// The plies of a solution that the search has found which a note gives.
const SOLVED_PLIES: usize = 21;
/// Depths to mate are dear if they take more than this many seconds of one core.
const DEAR_SECONDS: f64 = 15.0;

/// How to audit. The default follows the record.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditOptions {
    /// Draws each main-line position's symmetric images too, so that a mirrored return wastes time.
    pub mirrors: bool,
    /// Overrides the record's goal.
    pub goal: Option<Goal>,
    /// Overrides the colour that has the goal.
    pub side: Option<Color>,
    /// The most men for which depths to mate are worked out; for larger endings, only who wins.
    /// Unless set it is five, or more if the study's own table is already on disk with depths.
    pub depth_men: Option<usize>,
    /// The number of White's last move in the solution, as the score gives it. The main line's
    /// later moves are analysis. Unless set, an `<eg>` mark says so, or else the play.
    pub ends_after: Option<u32>,
    /// How hard to search where the tables do not reach.
    pub effort: Effort,
    /// How long six-man tables may take to prove what the search suspects or cannot decide, where
    /// they are not within range anyway.
    pub prove_for: Option<Duration>,
}

/// Audits studies against endgame tables, which it builds as it needs them, and beyond those by search.
#[derive(Clone, Copy)]
pub struct Auditor<'a> {
    tables: &'a Tables,
    progress: &'a Progress,
    syzygy: Option<&'a Syzygy>,
    online: Option<&'a Online>,
    engine: Option<&'a Path>,
    watcher: Option<&'a (dyn Fn(&Audit) + Sync)>,
    options: AuditOptions,
    /// What the depths to mate that are left out would have taken.
    spared: Option<Cost>,
}

impl<'a> Auditor<'a> {
    /// An auditor with the default options.
    pub fn new(tables: &'a Tables, progress: &'a Progress) -> Self {
        let options = AuditOptions::default();
        Self {
            tables,
            progress,
            syzygy: None,
            online: None,
            engine: None,
            watcher: None,
            options,
            spared: None,
        }
    }

    /// Changes the options.
    #[must_use]
    pub fn options(self, options: AuditOptions) -> Self {
        Self { options, ..self }
    }

    /// Consults these files for chess positions beyond the tables' range, and in endings without
    /// depths for what lies past a capture or a pawn move.
    #[must_use]
    pub fn syzygy(self, syzygy: Option<&'a Syzygy>) -> Self {
        Self { syzygy, ..self }
    }

    /// Sends positions of up to seven men that our tables do not hold to this server.
    #[must_use]
    pub fn online(self, online: Option<&'a Online>) -> Self {
        Self { online, ..self }
    }

    /// Searches with this UCI engine in place of ours, which still classifies and proves.
    #[must_use]
    pub fn engine(self, engine: Option<&'a Path>) -> Self {
        Self { engine, ..self }
    }

    /// Shows `watcher` the audit as it stands whenever the search has found more. The moves that it
    /// has yet to judge are undecided there, and the author's other variations are not yet checked.
    #[must_use]
    pub fn watch(self, watcher: Option<&'a (dyn Fn(&Audit) + Sync)>) -> Self {
        Self { watcher, ..self }
    }

    /// This auditor, or one that leaves out the five-man depths to mate if those of `game` would take
    /// long to build. Verdicts and classes are the same either way, and a note says what is left out.
    /// Depths stay if the options set them, or if the study is a mate in so many moves.
    pub fn without_dear_depths<G: StudyGame>(self, game: &Game<G>) -> Result<Self, Error> {
        let is_timed = self.stipulations(game).iter().any(|other| other.mate_in.is_some());
        if self.options.depth_men.is_some() || self.tables.max_men() != DEPTH_MEN || is_timed {
            return Ok(self);
        }

        let cost = self.cost(game)?;
        if cost.seconds <= DEAR_SECONDS {
            return Ok(self);
        }
        let options = AuditOptions { depth_men: Some(DEPTH_MEN - 1), ..self.options };
        Ok(Self { options, spared: Some(cost), ..self })
    }

    /// A forecast for the tables that [`audit`](Self::audit) would build, given what is on disk.
    /// With six men it includes a short search of each question. It leaves out Chess(SP), the other
    /// side's wins where the study turns out to be unsound, and the tables of up to five men that a
    /// search comes upon.
    pub fn cost<G: StudyGame>(&self, game: &Game<G>) -> Result<Cost, Error> {
        let lines = Score::main_lines(game);
        let tables = self.table_oracle(&lines[0].positions);
        let task = goal::presumed(&self.stipulations(game), self.options.side);
        Needs::of(game, &lines, task, &tables).cost()
    }

    /// Audits the main line, the variations marked `<main>`, and the claims of the others, and rules
    /// on the study. A helpmate or another problem with rules of its own is [`Error::NotCovered`].
    pub fn audit<G: StudyGame>(&self, game: &Game<G>) -> Result<Audit, Error> {
        if let Some(reason) = self.refusal(game) {
            return Err(Error::NotCovered(reason));
        }
        let lines = Score::main_lines(game);
        let tables = self.table_oracle(&lines[0].positions);
        let stipulations = self.stipulations(game);
        let side = self.options.side;

        // Large tables come first, so that the user learns their whole cost before any work.
        let presumed = goal::presumed(&stipulations, side);
        Needs::of(game, &lines, presumed, &tables).prepare_large()?;

        // The goal. Without one, nothing can be found out.
        let oracle = SearchOracle::new(self.means(), &tables, game);
        let settled = self.settle_goal(&stipulations, &lines[0].positions, &tables, &oracle)?;
        let task = settled.map_or(presumed, |(task, _)| task);
        let mut audit = Audit {
            fen: game.start().text(),
            goal: settled.map(|(task, _)| task.goal),
            side: task.side,
            goal_from: settled.map(|(_, source)| source),
            ruling: Ruling::default(),
            verdict: Verdict::OutOfRange,
            partial: true,
            main: Line::unaudited(&lines[0].san),
            variations: Vec::new(),
            flaws: Vec::new(),
            notes: Vec::new(),
            numbering: Numbering::of(game.start()),
        };
        let mut findings: Vec<_> = lines.iter().map(|line| Findings::unknown(line, task)).collect();

        // The tables' own report, which takes `#N` for a plain win.
        if settled.is_some() {
            findings = findings_by_tables(&tables, &lines, task)?;
            report_lines(&tables, &lines, &findings, task, &mut audit)?;
            audit.flaws = FlawFinder { game, oracle: &tables, task }.run(&lines)?;
        }

        // The findings for the ruling, which honours `#N`.
        let task = goal::timed(task, &stipulations, game.start());
        if task.plies_left.is_some() {
            findings = findings_by_tables(&tables, &lines, task)?;
        }
        let illegal = game.start().why_unreachable();
        let chosen_end = self.chosen_end(audit.numbering, task.side);
        let ruling_on = |findings: &[Findings<G>], explainer: &dyn Oracle<G>| {
            let mut findings = findings.to_vec();
            for (found, score) in findings.iter_mut().zip(&lines).filter(|_| settled.is_some()) {
                found.complete(score, task, explainer)?;
            }
            let mut ruling = rule(Case {
                game,
                task,
                lines: &lines,
                findings: &findings,
                illegal: illegal.clone(),
                chosen_end,
                table_men: self.tables.max_men(),
                searched: oracle.searches(task),
            });
            ruling.admissions = admissions(game);
            Ok::<_, Error>(ruling)
        };

        // Only the tables explain a ruling under way, so that watching it changes nothing.
        let on_finding = &|findings: &[Findings<G>]| {
            let Some(watcher) = self.watcher else { return Ok(()) };
            let mut interim = Audit { ruling: ruling_on(findings, &tables)?, ..audit.clone() };
            interim.ruling.headline = RulingWords(&interim).headline();
            watcher(&interim);
            Ok(())
        };
        let search =
            LineSearch { oracle: &oracle, game, task, lines: &lines, chosen_end, on_finding };
        let exact = findings.clone();
        if settled.is_some() {
            search.run(&mut findings)?;
        }

        // Proofs of what the search suspects. Their time runs from here.
        let is_beyond = settled.is_some() && self.tables.max_men() < MAX_MEN;
        let limited =
            self.options.prove_for.filter(|_| is_beyond).map(|time| self.progress.limited_to(time));
        let largest =
            limited.as_ref().map(|it| TableOracle::largest(self.tables, self.options.mirrors, it));
        let confirmer = largest.as_ref().map(|tables| Confirmer { tables, search: &oracle });
        if let Some(confirmer) = &confirmer {
            let end_of = |findings: &[Findings<G>]| Ok(ruling_on(findings, &tables)?.main.ends_at);
            prove_suspicions(confirmer, &search, &mut findings, exact, end_of)?;
        }

        // The ruling, and the author's claims.
        let judge = confirmer.as_ref().map_or(&oracle as &dyn Oracle<G>, |it| it);
        audit.ruling = ruling_on(&findings, judge)?;
        if settled.is_some() {
            audit.ruling.flaws = FlawFinder { game, oracle: judge, task }.run(&lines)?;
        }
        audit.ruling.zugzwangs = check_zugzwangs(game, &oracle)?;
        audit.ruling.headline = RulingWords(&audit).headline();

        oracle.note_gaps();
        self.add_notes(&stipulations, &mut audit);
        if let Some(part) = game.tags.known("Unread") {
            audit.notes.push(format!("{part} could not be read, and is not judged"));
        }
        audit.notes.extend(oracle.gaps().take());
        audit.notes.extend(largest.iter().flat_map(|tables| Oracle::<G>::gaps(tables).take()));
        Ok(audit)
    }

    /// Why [`audit`](Self::audit) would refuse the record: it asks for a helpmate, a selfmate or a
    /// fairy problem. A goal in the options overrides that.
    pub fn refusal<G: StudyGame>(&self, game: &Game<G>) -> Option<String> {
        other_genre(game).filter(|_| self.options.goal.is_none())
    }

    /// The task, by the record, else by the tables, else by search.
    fn settle_goal<G: StudyGame>(
        &self,
        stipulations: &[Stipulation],
        line: &[G],
        tables: &TableOracle<'_>,
        search: &SearchOracle<'_, G>,
    ) -> Result<Option<(Task, GoalSource)>, Error> {
        let side = self.options.side;
        if let Some(settled) = goal::settle(stipulations, side, line, tables)? {
            return Ok(Some(settled));
        }
        let Some(result) = search.result_of_line(line, side.unwrap_or(Color::White))? else {
            return Ok(None);
        };
        Ok(Some((goal::fitting(result, side, line, tables)?, GoalSource::Search)))
    }

    fn means(&self) -> Means<'a> {
        let Self { tables, progress, syzygy, online, engine, options, .. } = *self;
        let AuditOptions { effort, mirrors, .. } = options;
        Means { tables, syzygy, online, engine, effort, mirrors, progress }
    }

    /// The ply of the position after the move with which the user ends the solution.
    fn chosen_end(&self, numbering: Numbering, side: Color) -> Option<usize> {
        self.options.ends_after.map(|number| numbering.ply_after(number as usize, side))
    }

    fn add_notes(&self, stipulations: &[Stipulation], audit: &mut Audit) {
        let disagree = stipulations.iter().any(|other| Some(other.goal) != audit.goal);
        if disagree && audit.goal_from != Some(GoalSource::Option) {
            audit.notes.push("the tags disagree about the goal; set it to be sure".to_owned());
        }
        let has_unclassified = audit.alternatives().any(|other| other.class == Class::Unclassified);
        if self.syzygy.is_some() && has_unclassified {
            audit.notes.push("Syzygy files cannot tell a time-waster from a dual".to_owned());
        }
        if let Some(Cost { seconds, .. }) = self.spared {
            audit.notes.push(format!(
                "depths to mate with five men would take about {seconds:.0} s of one core, so they \
                 are left out unless you ask for depths"
            ));
        }
    }

    /// Gives a position without a solution the best first move, so that an audit can say whether
    /// that key is unique. Returns whether it added anything.
    pub fn supply_key<G: StudyGame>(&self, game: &mut Game<G>) -> Result<bool, Error> {
        Ok(self.solve(game)?.is_some())
    }

    /// The same, and returns a note for the reader that says where the key comes from.
    #[doc(hidden)]
    pub fn solve<G: StudyGame>(&self, game: &mut Game<G>) -> Result<Option<String>, Error> {
        if game.end() != NodeId::ROOT || self.refusal(game).is_some() {
            return Ok(None);
        }
        let Some((task, play, is_exact)) = self.best_play(game)? else { return Ok(None) };
        let key = play.moves.iter().copied().take(task.first_ply(game.start()) + 1);
        if game.add_line(NodeId::ROOT, key) == NodeId::ROOT {
            return Ok(None);
        }

        Ok(Some(if is_exact {
            "no solution was given, so the key is the tables' own".to_owned()
        } else {
            let line = play.written(game.start(), None).san;
            let line = Numbering::of(game.start()).score(0, &line[..line.len().min(SOLVED_PLIES)]);
            format!("no solution was given, so the key is that of the best play found: {line}")
        }))
    }

    /// The task and the best play from the diagram, and whether our tables know the diagram.
    fn best_play<G: StudyGame>(
        &self,
        game: &Game<G>,
    ) -> Result<Option<(Task, Play<G>, bool)>, Error> {
        let line = [game.start().clone()];
        let tables = self.table_oracle(&line);
        let oracle = SearchOracle::new(self.means(), &tables, game);
        let stipulations = self.stipulations(game);
        let Some((task, _)) = self.settle_goal(&stipulations, &line, &tables, &oracle)? else {
            return Ok(None);
        };

        let is_exact = tables.achieves(game.start(), task)?.is_some();
        let play = oracle.solve(game.start(), goal::timed(task, &stipulations, game.start()))?;
        Ok(play.map(|play| (task, play, is_exact)))
    }

    /// The plies of the critical positions of a win study's main line. Black can force White
    /// through each of them: were it a draw, the first audited position would not be won.
    pub fn critical<G: StudyGame>(
        &self,
        game: &Game<G>,
        audit: &Audit,
    ) -> Result<Vec<usize>, Error> {
        if audit.goal != Some(Goal::Win) {
            return Ok(Vec::new());
        }
        let line = Score::up_to(game, game.end()).positions;
        critical_plies(&self.table_oracle(&line), &line, Task::new(Goal::Win, audit.side))
    }

    /// Whether the side that plays for a win has one here only with the other side to move.
    pub(crate) fn is_mutual_zugzwang<G: StudyGame>(
        &self,
        position: &G,
        audit: &Audit,
    ) -> Result<bool, Error> {
        let Some((twin, goal)) = position.twin().zip(audit.goal) else { return Ok(false) };
        let oracle = self.table_oracle(std::slice::from_ref(position));
        let to_win = Task::new(Goal::Win, Task::new(goal, audit.side).attacker());

        // Only that side's wins are looked up, so whatever it does not win counts as drawn.
        let mut results = [Outcome::Draw; 2];
        for (at, result) in [position, &twin].into_iter().zip(&mut results) {
            let Some(wins) = oracle.achieves(at, to_win)? else { return Ok(false) };
            if wins.yes {
                *result = if at.mover() == to_win.side { Outcome::Win } else { Outcome::Loss };
            }
        }
        Ok(assay_tables::is_mutual_zugzwang(results[0], results[1]))
    }

    /// The tables, as they serve a study with this main line.
    fn table_oracle<G: StudyGame>(&self, line: &[G]) -> TableOracle<'a> {
        let AuditOptions { depth_men, mirrors, .. } = self.options;
        let depth_men =
            depth_men.unwrap_or_else(|| TableOracle::default_depth_men(self.tables, line));
        TableOracle::new::<G>(self.tables, self.syzygy, depth_men, mirrors, self.progress)
    }

    /// What the options and the record say of the goal, the weightiest first.
    fn stipulations<G: StudyGame>(&self, game: &Game<G>) -> Vec<Stipulation> {
        let source = GoalSource::Option;
        let chosen = self.options.goal.map(|goal| Stipulation::new(source, goal, None));
        chosen.into_iter().chain(Stipulation::all_in(game)).collect()
    }
}

fn findings_by_tables<G: StudyGame>(
    oracle: &TableOracle<'_>,
    lines: &[Score<G>],
    task: Task,
) -> Result<Vec<Findings<G>>, Error> {
    lines.iter().map(|score| table_findings(oracle, score, task)).collect()
}

/// The flaws that the tags admit.
fn admissions<G: StudyGame>(game: &Game<G>) -> Vec<Admission> {
    use Admission::{U1, U2, U3, U4, U5};
    let codes = game.tags.get("Black").map(hhdb::unsoundness_codes).unwrap_or_default();
    let coded = codes.into_iter().map(|code| [U1, U2, U3, U4, U5][usize::from(code) - 1]);

    let worded = keywords(&game.tags).filter_map(|keyword| match keyword.to_lowercase().as_str() {
        "cooked" | "cook" => Some(Admission::Cooked),
        "dual" | "duals" => Some(Admission::Dual),
        "unsound" | "no solution" => Some(Admission::Unsound),
        _ => None,
    });
    coded.chain(worded).collect()
}

/// Adds the tables' report on each main line, and their verdict on them all.
fn report_lines<G: StudyGame>(
    oracle: &TableOracle<'_>,
    lines: &[Score<G>],
    findings: &[Findings<G>],
    task: Task,
    audit: &mut Audit,
) -> Result<(), Error> {
    let mut is_complete = true;
    for (number, (score, findings)) in lines.iter().zip(findings).enumerate() {
        let line = LineReporter { oracle, task, score }.report(findings)?;
        is_complete &= line.moves.len() == findings.turns.len();
        is_complete &= line.moves.iter().all(|turn| turn.unknown.is_empty());
        if number == 0 {
            audit.main = line;
        } else {
            audit.variations.push(Variation { ply: score.from, verdict: line.verdict(), line });
        }
    }

    audit.verdict = audit.lines().map(Line::verdict).max().unwrap_or(Verdict::OutOfRange);
    audit.partial = !is_complete || audit.verdict == Verdict::OutOfRange;
    Ok(())
}
