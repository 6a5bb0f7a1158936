//! What the tables say: probes, audits and zugzwangs.

use std::path::PathBuf;

use chess_assay::compose::{ComposeGame, ListedZug, ZugFinder, ZugKind};
use chess_assay::force::Placement;
use chess_assay::notation::{Plies, VariantName};
use chess_assay::shakmaty::{Chess, Color};
use chess_assay::study::starchess::Starchess;
use chess_assay::study::{
    AuditOptions, Auditor, Exposition, Goal, StudyGame, StudyReport, annotate,
};
use chess_assay::tables::{MAX_AUDITED_MEN, Material, Probed, Prober, Syzygy, Tables};
use chess_assay::{Progress, compose};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::Call;
use crate::failure::Failure;
use crate::records::{Entry, Findings, Found, Inputs, parse, parse_given};
use crate::text;

/// Calls a function that is generic over the game, for the game of an entry.
macro_rules! in_its_game {
    ($function:ident($entry:expr $(, $rest:expr)*)) => {
        match $entry.record.variant() {
            VariantName::Starchess => $function::<Starchess>($entry $(, $rest)*),
            _ => $function::<Chess>($entry $(, $rest)*),
        }
    };
}

fn material(position: impl Into<Placement>) -> Result<Material, Failure> {
    let placement = position.into();
    let side = |color| -> String {
        let men = placement.men().filter(|man| man.piece.color == color);
        men.map(|man| man.piece.role.upper_char()).collect()
    };
    parse("material", &Color::ALL.map(side).join("v"))
}

#[pyfunction]
pub fn probe(
    call: Call<'_>,
    inputs: Inputs,
    at: Option<&str>,
    drawn: Inputs,
    mirrors: bool,
) -> PyResult<Findings> {
    let (at, tables) = (parse_given("at", at)?, call.tables()?);
    let found = call.run(move |progress| {
        let mut prober = Prober::new(&tables, mirrors, progress);
        let mut found = drawn.each(progress, |entry| {
            let plies = if entry.is_board { Plies::End } else { Plies::All };
            Ok(Found::warned(&prober.draw(&entry.record, plies)?))
        })?;
        found.append(inputs.each(progress, |entry @ Entry { record, index, .. }| {
            let mut found = Found::default();
            let probed = prober.probe(record, entry.plies(at), |all| found = Found::warned(all))?;
            probed.into_iter().try_fold(found, |found, Probed { report, ordinary, mover }| {
                let text = text::of_probe(mover, &report.probe, ordinary.as_ref());
                let extra = json!({ "variant": record.variant().key(), "text": text });
                found.with(*index, report, extra)
            })
        })?);
        Ok(found)
    });
    found.map(Found::findings)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct AuditArgs {
    mirrors: bool,
    goal: Option<String>,
    side: Option<String>,
    syzygy: Vec<PathBuf>,
    depths: Option<usize>,
}

impl AuditArgs {
    fn tables(&self, call: &Call<'_>) -> Result<Tables, Failure> {
        if call.choices().max_men == MAX_AUDITED_MEN && self.syzygy.is_empty() {
            let why = "men take Syzygy files; give their folder as syzygy=";
            return Err(Failure::Value(format!("{MAX_AUDITED_MEN} {why}")));
        }
        call.tables()
    }

    fn with_auditor<T>(
        &self,
        tables: &Tables,
        progress: &Progress,
        work: impl FnOnce(&Auditor<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let syzygy = (!self.syzygy.is_empty()).then(|| Syzygy::open(&self.syzygy)).transpose()?;
        let mut options = AuditOptions::default();
        (options.mirrors, options.depth_men) = (self.mirrors, self.depths);
        options.side = self.side.as_ref().map(|side| Color::from_white(side == "white"));
        options.goal =
            self.goal.as_ref().map(|goal| if goal == "win" { Goal::Win } else { Goal::Draw });
        work(&Auditor::new(tables, progress).options(options).syzygy(syzygy.as_ref()))
    }
}

#[pyfunction]
pub fn audit(call: Call<'_>, inputs: Inputs, args: AuditArgs) -> PyResult<Findings> {
    fn one<G: StudyGame>(entry: &Entry, auditor: &Auditor<'_>) -> Result<Found, Failure> {
        let Entry { record, index, .. } = entry;
        let mut game = record.resolve::<G>()?;
        let pgn = game.to_string();
        let report =
            StudyReport::new(*index, &mut game, auditor).map_err(Failure::blame(record))?;
        let text = text::of_audit(&report.audit);
        let extra = json!({ "variant": record.variant().key(), "pgn": pgn, "text": text });
        Found::warned(&game.warnings).with(*index, report, extra)
    }
    let (tables, is_cramped) = (args.tables(&call)?, call.choices().is_cramped());
    let found = call.run(move |progress| {
        args.with_auditor(&tables, progress, |auditor| {
            inputs.each(progress, |entry| {
                if is_cramped {
                    tables.release();
                }
                in_its_game!(one(entry, auditor))
            })
        })
    });
    found.map(Found::findings)
}

/// The studies as one page, or else as annotated PGN.
#[pyfunction]
pub fn present_study(
    call: Call<'_>,
    inputs: Inputs,
    args: AuditArgs,
    as_page: bool,
) -> PyResult<String> {
    fn one<G: StudyGame>(
        Entry { record, index, .. }: &Entry,
        auditor: &Auditor<'_>,
        page: Option<&mut Exposition>,
        pgn: &mut String,
    ) -> Result<Found, Failure> {
        let mut game = record.resolve::<G>()?;
        let report =
            StudyReport::new(*index, &mut game, auditor).map_err(Failure::blame(record))?;
        if let Some(page) = page {
            page.add(&game, &report.audit, auditor)?;
        } else {
            annotate(&mut game, &report.audit, StudyReport::PGN_PLIES);
            *pgn += &game.to_string();
        }
        Ok(Found::default())
    }
    let tables = call.tables()?;
    call.run(move |progress| {
        let (mut page, mut pgn) = (as_page.then(Exposition::default), String::new());
        args.with_auditor(&tables, progress, |auditor| {
            inputs
                .each(progress, |entry| in_its_game!(one(entry, auditor, page.as_mut(), &mut pgn)))
        })?;
        Ok(page.map_or(pgn, |page| page.to_string()))
    })
}

/// Each study as PGN of its own, with its place and the ending in which its audit will start.
#[pyfunction]
pub fn split_studies(call: Call<'_>, inputs: Inputs) -> PyResult<Findings> {
    fn one<G: StudyGame>(entry: &Entry, tables: &Tables) -> Result<Found, Failure>
    where
        for<'a> &'a G: Into<Placement>,
    {
        let (game, place) = (entry.record.resolve::<G>()?, entry.record.place());
        let first =
            game.main_line().map(|node| game[node].position()).find(|&at| tables.covers(at));
        let study = json!({
            "pgn": game.to_string(),
            "variant": entry.record.variant().key(),
            "ending": first.map(material).transpose()?.map(|ending| ending.stronger_first()),
            "place": (&*place.source, place.line, place.index),
        });
        Found::warned(&game.warnings).with(entry.index, study, ())
    }
    let tables = call.tables()?;
    call.run(move |progress| inputs.par_each(progress, |entry| in_its_game!(one(entry, &tables))))
        .map(Found::findings)
}

#[pyfunction]
pub fn zugzwang(call: Call<'_>, inputs: Inputs, at: Option<&str>) -> PyResult<Findings> {
    fn one<G: ComposeGame>(
        entry @ Entry { record, index, .. }: &Entry,
        at: Option<Plies>,
        finder: &ZugFinder<'_>,
    ) -> Result<Found, Failure>
    where
        for<'a> &'a G: Into<Placement>,
    {
        let game = record.resolve::<G>()?;
        let position = entry.plies(at).positions(record, &game)?[0];
        let zug = finder.examine(position).map_err(|error| match error {
            compose::Error::Tables(error) => Failure::blame(record)(error),
            other => other.into(),
        })?;
        let zug =
            zug.ok_or_else(|| record.error("the side to move is in check, and cannot pass"))?;
        let extra = json!({ "variant": record.variant().key() });
        let listed = ListedZug { material: material(position)?, zug };
        Found::warned(&game.warnings).with(*index, listed, extra)
    }
    let (at, tables) = (parse_given("at", at)?, call.tables()?);
    let found = call.run(move |progress| {
        let finder = ZugFinder::new(&tables, progress);
        inputs.each(progress, |entry| in_its_game!(one(entry, at, &finder)))
    });
    found.map(Found::findings)
}

#[pyfunction]
pub fn zugzwangs(
    call: Call<'_>,
    endings: Vec<String>,
    kind: &str,
    variant: &str,
) -> PyResult<Findings> {
    let kind: ZugKind = serde_json::from_value(kind.into()).map_err(Failure::value)?;
    let (variant, tables): (VariantName, _) = (parse("variant", variant)?, call.tables()?);
    let endings = endings.iter().map(|name| parse::<Material>("material", name));
    let endings = endings.collect::<Result<Vec<_>, _>>()?;
    let found = call.run(move |progress| {
        let (finder, mut found) = (ZugFinder::new(&tables, progress), Found::default());
        let extra = json!({ "variant": variant.key() });
        for material in endings {
            let zugs = match variant {
                VariantName::Starchess => kind.find::<Starchess>(&finder, &material)?,
                VariantName::Standard | VariantName::Chess960 => {
                    kind.find::<Chess>(&finder, &material)?
                }
                _ => Err(Failure::Value(format!(
                    "there are no tables for {variant}, only for chess and Starchess"
                )))?,
            };
            for zug in zugs {
                found = found.with(0, ListedZug { material, zug }, &extra)?;
            }
        }
        Ok(found)
    });
    found.map(Found::findings)
}
