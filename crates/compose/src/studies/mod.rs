//! Composing win studies: chains of essentially unique moves, ranked, with near copies dropped.

mod chain;
mod copies;
mod motifs;
mod seeds;
mod study;
mod transit;

use std::cmp::Reverse;

use assay_core::Progress;
use assay_notation::Notation;
use assay_tables::{Material, Tables};
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::Role;
use ts_rs::TS;

use self::chain::{Chains, Draft};
use self::copies::Originals;
use self::seeds::Sample;
pub use self::study::{Composition, Study};
use crate::board::{ComposeGame, has_outer, predecessors};
use crate::error::Error;
use crate::oracle::Oracle;
use crate::zugs::ZugFinder;

/// Placements are searched in jobs of this many, each of which remembers the chains that it meets.
const JOB: u64 = 10_000;
/// Progress is reported, and the drafts are thinned out, after this many jobs.
const ROUND: u64 = 16;

/// An idea that a study can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// White hands over the move: a position comes back with Black to play.
    Transit,
    /// White reaches a mutual zugzwang, which he would not win if he had to move.
    Zugzwang,
    /// White promotes to less than a queen.
    Underpromotion,
    /// A try fails to stalemate.
    Stalemate,
}

impl Theme {
    /// Its name in lower case, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Transit => "transit",
            Self::Zugzwang => "zugzwang",
            Self::Underpromotion => "underpromotion",
            Self::Stalemate => "stalemate",
        }
    }
}

/// What makes one study better than another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// Length, tries and themes together.
    #[default]
    Score,
    /// The number of White's moves.
    Length,
}

/// What to compose. Start from the default.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComposeOptions {
    /// The most studies to give; 10 unless set.
    pub count: usize,
    /// The most studies from one ending.
    pub per_ending: Option<usize>,
    /// A theme that every study must show.
    pub theme: Option<Theme>,
    /// The order of the studies.
    pub ranking: Ranking,
    /// The fewest moves by White; 3 unless set.
    pub min_moves: usize,
    /// Allows no time-wasters: each of White's moves is the only one that wins.
    pub strict: bool,
    /// How many of White's moves in a transit may have duals, which must all rejoin the solution.
    /// Studies that need this rank below all others.
    pub minor_duals: usize,
    /// By how many moves a defence may hasten the mate and still count as good; 2 unless set.
    pub slack: u16,
    /// The placements of each ending to start from, or `None` for all; 100,000 unless set.
    pub sample: Option<u64>,
    /// Chooses the sample.
    pub seed: u64,
}

impl Default for ComposeOptions {
    fn default() -> Self {
        Self {
            count: 10,
            per_ending: None,
            theme: None,
            ranking: Ranking::default(),
            min_moves: 3,
            strict: false,
            minor_duals: 0,
            slack: 2,
            sample: Some(100_000),
            seed: 0,
        }
    }
}

/// What a search found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Harvest<G: Notation> {
    /// The studies, the best first.
    pub studies: Vec<Composition<G>>,
    /// The legal positions that the search started from.
    pub positions: u64,
    /// Those of them in which one move wins, time-wasters aside.
    pub keys: u64,
}

/// Composes studies in which White is to play and win.
#[derive(Debug, Clone, Copy)]
pub struct Composer<'a> {
    oracle: Oracle<'a>,
    options: ComposeOptions,
}

/// The chains from some starting positions.
struct Crop<G: ComposeGame> {
    drafts: Vec<Draft<G>>,
    positions: u64,
    keys: u64,
}

impl<'a> Composer<'a> {
    /// A composer with the default options.
    pub fn new(tables: &'a Tables, progress: &'a Progress) -> Self {
        Self { oracle: Oracle::for_white(tables, progress), options: ComposeOptions::default() }
    }

    /// Changes the options.
    #[must_use]
    pub fn options(self, options: ComposeOptions) -> Self {
        Self { options, ..self }
    }

    /// The best studies that start in these endings. The thread count does not change them.
    pub fn compose<G: ComposeGame>(&self, endings: &[Material]) -> Result<Harvest<G>, Error> {
        let mut harvest = Harvest { studies: Vec::new(), positions: 0, keys: 0 };
        for material in endings {
            let crop = self.search::<G>(material)?;
            harvest.positions += crop.positions;
            harvest.keys += crop.keys;
            let finished = crop.drafts.into_par_iter().map(|draft| self.finish(material, draft));
            let finished = finished.collect::<Result<Vec<_>, Error>>()?;
            harvest
                .studies
                .extend(self.select(finished.into_iter().flatten().collect(), self.quota()));
        }
        harvest.studies = self.select(harvest.studies, self.options.count);
        Ok(harvest)
    }

    fn quota(&self) -> usize {
        self.options.per_ending.unwrap_or(usize::MAX).min(self.options.count)
    }

    fn chains<G: ComposeGame>(&self) -> Chains<'a, G> {
        Chains::new(self.oracle, self.options)
    }

    fn search<G: ComposeGame>(&self, material: &Material) -> Result<Crop<G>, Error> {
        let Oracle { tables, progress, .. } = self.oracle;
        let vital = ZugFinder::new(tables, progress).vital::<G>(material)?;
        let vital: Vec<G> = vital.iter().filter_map(|zug| seeds::read(&zug.position)).collect();
        let transits =
            vital.par_iter().map(|position| transit::draft(&mut self.chains(), position));
        let drafts: Vec<_> =
            transits.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let mut crop = Crop { positions: vital.len() as u64, keys: drafts.len() as u64, drafts };
        // A transit without duals can start only from a vital zugzwang.
        if self.options.theme == Some(Theme::Transit) {
            return Ok(crop);
        }
        let mut gather = |crops: Result<Vec<Crop<G>>, Error>| {
            for more in crops? {
                crop.drafts.extend(more.drafts);
                crop.positions += more.positions;
                crop.keys += more.keys;
            }
            crop.drafts = self.shortlist(std::mem::take(&mut crop.drafts));
            Ok::<_, Error>(())
        };
        let approaches = seeds::before_mutual_zugzwangs::<G>(self.oracle, material)?;
        let jobs = approaches.par_chunks(JOB as usize);
        gather(jobs.map(|starts| self.follow(starts.iter().cloned())).collect())?;

        let sample = Sample::<G>::new(material, self.options.sample, self.options.seed);
        let (task, jobs) = (format!("Composing in {material}"), sample.size().div_ceil(JOB));
        for first in (0..jobs).step_by(ROUND as usize) {
            progress.step(&task, first, Some(jobs));
            let round = (first..jobs.min(first + ROUND)).into_par_iter();
            gather(
                round.map(|job| self.follow(sample.range(job * JOB..(job + 1) * JOB))).collect(),
            )?;
        }
        progress.step(&task, jobs, Some(jobs));
        Ok(crop)
    }

    fn follow<G: ComposeGame>(&self, starts: impl Iterator<Item = G>) -> Result<Crop<G>, Error> {
        let mut chains = self.chains();
        let mut crop = Crop { drafts: Vec::new(), positions: 0, keys: 0 };
        for start in starts.filter(|start| !has_outer(start, Role::Rook)) {
            crop.positions += 1;
            if let Some(draft) = chains.draft(start)? {
                crop.keys += 1;
                crop.drafts.push(draft);
            }
        }
        crop.drafts = self.shortlist(crop.drafts);
        Ok(crop)
    }

    /// The drafts that are worth an introduction and a closer look.
    fn shortlist<G: ComposeGame>(&self, mut drafts: Vec<Draft<G>>) -> Vec<Draft<G>> {
        drafts.retain(|draft| !G::step(draft.moves[0]).captures);
        drafts.sort_by_key(|draft| (draft.minor_duals, Reverse(draft.merit)));
        let mut originals = Originals::default();
        let drafts = drafts.into_iter().filter(|draft| originals.admit(&draft.start, &draft.moves));
        drafts.take(self.quota().saturating_mul(3).saturating_add(20)).collect()
    }

    fn finish<G: ComposeGame>(
        &self,
        material: &Material,
        draft: Draft<G>,
    ) -> Result<Option<Composition<G>>, Error> {
        let draft = self.chains().introduce(draft)?;
        if has_outer(&draft.start, Role::Rook) || predecessors(&draft.start).is_empty() {
            return Ok(None);
        }
        let mut chains = self.chains();
        chains.patient = true;
        let composition = study::write(&mut chains, material, &draft)?;
        let Study { themes, length, .. } = &composition.study;
        let wanted = self.options.theme.is_none_or(|theme| themes.contains(&theme));
        Ok((wanted && *length >= self.options.min_moves).then_some(composition))
    }

    fn select<G: ComposeGame>(
        &self,
        mut studies: Vec<Composition<G>>,
        most: usize,
    ) -> Vec<Composition<G>> {
        studies.sort_by_key(|Composition { study, .. }| match self.options.ranking {
            Ranking::Score => (study.minor_duals, Reverse((0, study.score))),
            Ranking::Length => (study.minor_duals, Reverse((study.length, study.score))),
        });
        let mut originals = Originals::default();
        let is_original = |Composition { game, .. }: &Composition<G>| {
            let moves: Vec<_> = game.main_line().filter_map(|node| game[node].played()).collect();
            originals.admit(game.start(), &moves)
        };
        studies.into_iter().filter(is_original).take(most).collect()
    }
}
