//! What the page needs to know before it can draw anything.

use assay_notation::{Notation, VariantName};
use assay_starchess::Starchess;
use serde::Serialize;
use shakmaty::Board;
use shakmaty::variant::VariantPosition;
use ts_rs::TS;

use crate::force::{Cell, Geometry};
use crate::serve::job::Work;
use crate::serve::limits;
use crate::serve::query::Query;
use crate::serve::refusal::Refusal;
use crate::values::Term;

/// The program, its games and its limits.
#[derive(Serialize, TS)]
pub struct About {
    version: &'static str,
    /// The rules for input that names none.
    variant: VariantName,
    variants: Vec<VariantInfo>,
    /// The cells of the Starchess board.
    star: Vec<StarCell>,
    /// The terms of a fit.
    terms: Vec<TermInfo>,
    max_men: usize,
    body_bytes: usize,
    games_bytes: usize,
}

#[derive(Serialize, TS)]
struct VariantInfo {
    key: VariantName,
    title: &'static str,
    start: String,
}

/// A cell with its file and its height in half cells, both from the centre.
#[derive(Serialize, TS)]
struct StarCell {
    name: Cell,
    x: i32,
    y: i32,
}

#[derive(Serialize, TS)]
struct TermInfo {
    name: &'static str,
    title: &'static str,
    group: &'static str,
}

pub fn about(_: &mut Query) -> Result<Work, Refusal> {
    let variant = |key: VariantName| {
        let start = match key.rules() {
            Some(rules) => VariantPosition::new(rules).write_position(),
            None => Starchess::default().write_position(),
        };
        VariantInfo { key, title: key.title(), start }
    };
    let cell = |name: Cell| StarCell { name, x: name.coordinates().0, y: name.coordinates().1 };
    let term = |it: Term| TermInfo { name: it.name(), title: it.title(), group: it.group() };
    Ok(Box::new(move |job| {
        job.result(&About {
            version: env!("CARGO_PKG_VERSION"),
            variant: job.common.variant,
            variants: VariantName::ALL.iter().copied().map(variant).collect(),
            star: Geometry::Star.cells().map(cell).collect(),
            terms: Term::all().map(term).collect(),
            max_men: job.tables.max_men(),
            body_bytes: limits::BODY_BYTES,
            games_bytes: limits::GAMES_BYTES,
        })
    }))
}

/// The PGN of the built-in example that the body names.
pub fn example(_: &mut Query) -> Result<Work, Refusal> {
    Ok(Box::new(|job| {
        let example = crate::examples::named(&String::from_utf8_lossy(&job.body));
        job.result(&example.ok_or_else(|| Refusal::input("there is no such example"))?.text)
    }))
}

/// The Chess960 starting position with this `number`.
pub fn chess960(query: &mut Query) -> Result<Work, Refusal> {
    let number = query.number("number", 0..=959)?;
    let number = number.ok_or_else(|| Refusal::option("number", "give the position's number"))?;
    Ok(Box::new(move |job| job.result(&format!("{} w KQkq - 0 1", Board::chess960(number)))))
}
