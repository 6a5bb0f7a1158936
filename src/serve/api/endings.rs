//! The routes that search a whole ending. They take no body.

use assay_starchess::Starchess;
use shakmaty::Chess;

use crate::compose::{
    ComposeGame, ComposeOptions, ComposedStudy, Composer, ListedZug, Ranking, Theme, ZugFinder,
    ZugKind,
};
use crate::serve::job::{Done, Job, Work};
use crate::serve::query::Query;
use crate::serve::refusal::Refusal;
use crate::tables::{self, Material};

fn material(query: &mut Query) -> Result<Material, Refusal> {
    let missing = || Refusal::option("material", "name an ending, such as KRvKN");
    query.get("material")?.ok_or_else(missing)
}

/// Whether the ending is one of Starchess rather than of chess, if it has tables at all.
fn is_starchess(job: &Job, material: Material) -> Result<bool, Refusal> {
    let (men, most) = (material.men(), job.tables.max_men());
    if men > most {
        let why = format!("{material} has {men} men, and the tables go up to {most}");
        return Err(Refusal::option("material", why));
    }
    tables::is_starchess(job.common.variant).map_err(|why| Refusal::option("variant", why))
}

pub fn zugs(query: &mut Query) -> Result<Work, Refusal> {
    let material = material(query)?;
    let kinds = [("mutual", ZugKind::Mutual), ("b1", ZugKind::B1), ("vital", ZugKind::Vital)];
    let kind = query.choice("kind", &kinds)?;
    let kind = kind.ok_or_else(|| Refusal::option("kind", "give one of mutual, b1, vital"))?;
    let longest = query.number("longest", 1..=usize::MAX)?;
    Ok(Box::new(move |job| {
        let finder = ZugFinder::new(&job.tables, &job.progress);
        let zugs = match is_starchess(job, material)? {
            true => kind.find::<Starchess>(&finder, &material)?,
            false => kind.find::<Chess>(&finder, &material)?,
        };
        let mut zugs: Vec<_> = zugs.into_iter().map(|zug| ListedZug { material, zug }).collect();
        if let Some(most) = longest {
            job.progress.note(&format!("{material} has {} in all", zugs.len()));
            ListedZug::keep_longest(&mut zugs, most);
        }
        zugs.iter().try_for_each(|zug| job.result(zug))
    }))
}

pub fn compose(query: &mut Query) -> Result<Work, Refusal> {
    fn list<G: ComposeGame>(job: &Job, material: Material, options: ComposeOptions) -> Done {
        let composer = Composer::new(&job.tables, &job.progress).options(options);
        let harvest = composer.compose::<G>(&[material])?;
        let mut ranked = (1..).zip(&harvest.studies);
        ranked.try_for_each(|(index, study)| job.result(&ComposedStudy::new(index, study)))
    }
    let (material, mut options) = (material(query)?, ComposeOptions::default());
    let themes = [Theme::Transit, Theme::Zugzwang, Theme::Underpromotion, Theme::Stalemate];
    let rankings = [("score", Ranking::Score), ("length", Ranking::Length)];
    options.count = query.number("count", 1..=1000)?.unwrap_or(options.count);
    options.theme = query.choice("theme", &themes.map(|theme| (theme.name(), theme)))?;
    options.ranking = query.choice("rank", &rankings)?.unwrap_or_default();
    options.min_moves = query.number("min-moves", 0..=1000)?.unwrap_or(options.min_moves);
    options.strict = query.flag("strict")?;
    options.sample = query.number("sample", 0..=u64::MAX)?.or(options.sample);
    options.seed = query.number("seed", 0..=u64::MAX)?.unwrap_or(options.seed);
    Ok(Box::new(move |job| match is_starchess(job, material)? {
        true => list::<Starchess>(job, material, options),
        false => list::<Chess>(job, material, options),
    }))
}
