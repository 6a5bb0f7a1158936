//! Boards as pictures.

use chess_assay::force::{self, Ink, Palette, Replay};
use chess_assay::shakmaty::Color;
use pyo3::prelude::*;

use crate::arguments::parse_given;
use crate::call::Call;
use crate::failure::Failure;
use crate::findings::{Findings, Found};
use crate::positions::MetricArgs;
use crate::records::{Entry, Inputs};

#[pyclass(frozen, module = "assay._native")]
pub struct Diagram(force::Diagram);

#[pymethods]
impl Diagram {
    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.svg())
    }

    fn text(&self) -> String {
        self.0.terminal(Palette::detect(false))
    }

    fn png(&self, py: Python<'_>, width: u32) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| self.0.png(width)).map_err(Failure::value)?)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Look {
    force: bool,
    numbers: bool,
    white_at_bottom: bool,
    title: Option<String>,
    caption: Option<String>,
    arrows: Vec<(String, String)>,
}

#[pyfunction]
pub fn diagram(
    call: Call<'_>,
    inputs: Inputs,
    at: Option<&str>,
    metric: MetricArgs,
    look: Look,
) -> PyResult<(Option<Diagram>, Findings)> {
    let (at, metrics) = (parse_given("at", at)?, metric.metrics()?);
    let (drawn, found) = call.run(move |progress| {
        let mut drawn = None;
        let found = inputs.each(progress, |entry @ Entry { record, .. }| {
            let (replay, metric) = (Replay::new(record)?, metrics(record)?);
            let ply = *entry.plies(at).range(record, replay.last_ply())?.end();
            let view = (look.force || look.numbers).then(|| metric.view(replay.placement(ply)));
            let mut diagram = replay
                .diagram(ply, view.as_ref())
                .title(look.title.as_deref().unwrap_or(replay.title()))
                .caption(look.caption.as_deref().unwrap_or_default())
                .bottom(Color::from_white(look.white_at_bottom))
                .numbers(look.numbers);
            let cell = |name| replay.placement(ply).geometry().cell(name).map_err(Failure::value);
            for (from, to) in &look.arrows {
                diagram = diagram.arrow(cell(from)?, cell(to)?, Ink::Green);
            }
            drawn = Some(Diagram(diagram));
            Ok(Found::warned(replay.warnings()))
        })?;
        Ok((drawn, found))
    })?;
    Ok((drawn, found.findings()))
}
