//! What the tables say of positions: probes and zugzwangs.

use chess_assay::compose::{self, ComposeGame, ListedZug, ZugFinder, ZugKind};
use chess_assay::force::Placement;
use chess_assay::notation::{Plies, VariantName};
use chess_assay::shakmaty::{Chess, Color};
use chess_assay::study::starchess::Starchess;
use chess_assay::tables::{Material, Probed, Prober, is_starchess};
use pyo3::prelude::*;
use serde_json::json;

use crate::arguments::{parse, parse_given};
use crate::call::Call;
use crate::failure::Failure;
use crate::findings::{Findings, Found};
use crate::records::{Entry, Inputs, in_its_game};
use crate::text;

pub fn material(position: impl Into<Placement>) -> Result<Material, Failure> {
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
            let zugs = match is_starchess(variant)? {
                true => kind.find::<Starchess>(&finder, &material)?,
                false => kind.find::<Chess>(&finder, &material)?,
            };
            for zug in zugs {
                found = found.with(0, ListedZug { material, zug }, &extra)?;
            }
        }
        Ok(found)
    });
    found.map(Found::findings)
}
