//! The routes that search a whole ending. They take no body.

use crate::compose::{ComposeOptions, Ranking, Theme, ZugKind};
use crate::jobs::{ComposeRequest, Endings, JobError, ZugRequest};
use crate::tables::Material;
use crate::workbench::job::{Job, Work};
use crate::workbench::query::Query;

fn material(query: &mut Query) -> Result<Material, JobError> {
    let material = query.get("material")?;
    material.ok_or_else(|| JobError::bad_option("material", "name an ending, such as KRvKN"))
}

/// A client cannot change the server's range, so an ending beyond it is the option's fault.
fn endings(material: Material, both_sides: bool, job: &Job) -> Result<Endings, JobError> {
    let men = material.men();
    let most = job.session.tables().max_men();
    if men > most {
        let why = format!("{material} has {men} men, and the tables go up to {most}");
        return Err(JobError::bad_option("material", why));
    }

    let endings = Endings { variant: job.common.variant, named: vec![material], up_to: None };
    endings.game().map_err(|why| JobError::bad_option("variant", why))?;
    Ok(if both_sides { endings.with_both_colours() } else { endings })
}

pub fn zugs(query: &mut Query) -> Result<Work, JobError> {
    let material = material(query)?;
    let both_sides = query.flag("both-sides")?;
    let kinds = [("mutual", ZugKind::Mutual), ("b1", ZugKind::B1), ("vital", ZugKind::Vital)];
    let kind = query.choice("kind", &kinds)?;
    let kind = kind.ok_or_else(|| JobError::bad_option("kind", "give one of mutual, b1, vital"))?;
    let longest = query.number("longest", 1..=usize::MAX)?;

    Ok(Box::new(move |job| {
        let endings = endings(material, both_sides, job)?;
        let request = ZugRequest { endings, longest, no_shortcuts: false };
        request.list(
            &job.session,
            kind,
            |material, all| {
                if longest.is_some() {
                    job.session.progress().note(&format!("{material} has {} in all", all.len()));
                }
            },
            |listed| job.result(listed),
        )
    }))
}

pub fn compose(query: &mut Query) -> Result<Work, JobError> {
    let material = material(query)?;
    let both_sides = query.flag("both-sides")?;
    let themes = [Theme::Transit, Theme::Zugzwang, Theme::Underpromotion, Theme::Stalemate];
    let rankings = [("score", Ranking::Score), ("length", Ranking::Length)];

    let mut options = ComposeOptions::default();
    options.count = query.number("count", 1..=1000)?.unwrap_or(options.count);
    options.theme = query.choice("theme", &themes.map(|theme| (theme.name(), theme)))?;
    options.ranking = query.choice("rank", &rankings)?.unwrap_or_default();
    options.min_moves = query.number("min-moves", 0..=1000)?.unwrap_or(options.min_moves);
    options.strict = query.flag("strict")?;
    options.sample = query.number("sample", 0..=u64::MAX)?.or(options.sample);
    options.seed = query.number("seed", 0..=u64::MAX)?.unwrap_or(options.seed);

    let against: Option<String> = query.get("against")?;

    Ok(Box::new(move |job| {
        let against = against.map(|id| job.collections.find(&id)).transpose()?;
        let endings = endings(material, both_sides, job)?;
        let found = ComposeRequest { endings, options, against }.run(&job.session)?;
        found.studies.iter().try_for_each(|composed| job.result(&composed.report))
    }))
}
