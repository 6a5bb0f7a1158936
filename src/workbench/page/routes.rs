//! The page's routes for positions, games and fits.

use assay_notation::{Reader, Record};
use shakmaty::Color;

use crate::jobs::{self, JobError, Look, ProbeRequest, ZugRequest};
use crate::views::page::{
    self, About, Entry, FitView, PositionView, SizeLimits, Stroke, TablePair, Tree, TrendPoint,
    chess960_start,
};
use crate::workbench::job::{Job, Work};
use crate::workbench::query::Query;
use crate::workbench::{api, limits};

/// What the page needs to know before it can draw anything.
pub fn about(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        let limits = SizeLimits {
            men: job.most_men,
            body_bytes: limits::BODY_BYTES,
            games_bytes: limits::GAMES_BYTES,
        };
        job.result(&About::new(&job.session, job.common.variant, limits))
    }))
}

/// The PGN of the built-in example that the body names.
pub fn example(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        let example = crate::examples::named(&String::from_utf8_lossy(&job.body));
        job.result(&example.ok_or_else(|| JobError::bad_input("there is no such example"))?.text)
    }))
}

/// The Chess960 starting position with this `number`.
pub fn chess960(query: &mut Query) -> Result<Work, JobError> {
    let number = query.number("number", 0..=959)?;
    let number =
        number.ok_or_else(|| JobError::bad_option("number", "give the position's number"))?;
    Ok(Box::new(move |job| job.result(&chess960_start(number))))
}

/// The body's games and positions, as a list.
pub fn collection(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        Entry::list(&job.session, job.reader()?, job.body.len() as u64, |entry| job.result(entry))
    }))
}

/// The tree of the body's first record.
pub fn tree(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| job.result(&Tree::new(&job.session, &job.record()?)?)))
}

/// The PGN of the tree in the body.
pub fn pgn(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| job.result(&posted_tree(job)?.into_pgn()?)))
}

/// The tree in the body as an entry of a collection.
pub fn entry(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        let record = record_in(job, posted_tree(job)?.into_pgn()?)?;
        job.result(&Entry::new(&job.session, &record)?)
    }))
}

/// The tree in the body, carried over to the position that `diagram` gives as PGN.
pub fn refit(query: &mut Query) -> Result<Work, JobError> {
    let diagram = query.get("diagram")?.unwrap_or_default();
    Ok(Box::new(move |job| {
        job.result(&posted_tree(job)?.refit(&job.session, &record_in(job, diagram)?)?)
    }))
}

fn posted_tree(job: &Job) -> Result<Tree, JobError> {
    serde_json::from_slice(&job.body).map_err(JobError::bad_input)
}

/// The record in PGN of our own, which names any rules but the standard ones.
fn record_in(job: &Job, pgn: String) -> Result<Record, JobError> {
    Ok(Reader::from_text(&job.common.name, pgn).next().ok_or_else(|| job.emptiness())??)
}

/// All that can be said at once about the end of the line.
pub fn position(query: &mut Query) -> Result<Work, JobError> {
    let metric = api::metric(query)?;
    let evaluation = api::evaluation(query)?;
    Ok(Box::new(move |job| {
        job.result(&PositionView::new(&job.session, &job.record()?, &metric, &evaluation)?)
    }))
}

/// The force along the line.
pub fn trend(query: &mut Query) -> Result<Work, JobError> {
    let metric = api::metric(query)?;
    Ok(Box::new(move |job| job.result(&TrendPoint::along(&job.record()?, &metric)?)))
}

/// The end of the line with each `stroke` drawn on it, as SVG, or with `png` as PNG.
pub fn picture(query: &mut Query) -> Result<Work, JobError> {
    let metric = api::metric(query)?;
    let as_png = query.flag("png")?;
    let force = query.flag("force")?;
    let look = Look {
        force,
        numbers: query.flag("numbers")? && force,
        bottom: Color::from_black(query.flag("flip")?),
        title: None,
        caption: None,
    };
    let strokes = query.each("stroke").into_iter().map(|text| text.parse());
    let strokes: Result<Vec<Stroke>, _> = strokes.collect();
    let strokes = strokes.map_err(|why| JobError::bad_option("stroke", why))?;

    Ok(Box::new(move |job| {
        let diagram = page::picture(&job.record()?, &metric, &look, &strokes)?;
        if as_png {
            job.file("image/png", diagram.png(Look::PNG_WIDTH).map_err(JobError::internal)?)
        } else {
            job.file("image/svg+xml", diagram.svg())
        }
    }))
}

/// The end of the line and its twin in Chess(SP), for which missing tables are built.
pub fn tables(query: &mut Query) -> Result<Work, JobError> {
    let request = ProbeRequest { at: None, mirrors: query.flag("mirrors")? };
    let drawn = query.each("draw");
    Ok(Box::new(move |job| {
        let record = job.record()?;
        let mut prober = request.prober(&job.session);
        api::draw(&mut prober, &drawn, job)?;
        job.result(&TablePair::new(&mut prober, &record)?)
    }))
}

/// Whether a zugzwang of type B1 is vital, and its transit, as seen with the winner to move.
pub fn zugzwang(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        let record = job.record()?;
        let entry = jobs::Entry::unheard(&record);
        ZugRequest::default().examine_tempo(&job.session, entry, |zug| job.result(zug))
    }))
}

/// The saved fit in the body, in words and files.
pub fn fit(_: &mut Query) -> Result<Work, JobError> {
    Ok(Box::new(|job| {
        job.result(&FitView::new(&String::from_utf8_lossy(&job.body), &job.common.name)?)
    }))
}
