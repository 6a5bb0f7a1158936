//! `assay zugs`.

use std::io::{self, Write};

use anyhow::{anyhow, bail, ensure};
use assay_core::{printable, side_name};
use assay_study::Numbering;
use assay_tables::{Material, Outcome, Value};

use super::summary;
use super::{BOLD, UpTo, sides};
use crate::cli::{Context, Output, OutputArgs, TextOrJson, tables};
use crate::compose::{CensusRow, ComposeGame, ListedZug, Zug, ZugFinder, ZugKind};
use crate::force::Palette;

/// The transits that are listed under a census.
const LONGEST: usize = 10;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  assay zugs KRvKN --kind mutual
  assay zugs KNvKP --variant starchess --longest 2
  assay zugs 'w K14 P18* P20 k21'")]
pub struct Args {
    /// Endings such as KRvKN, in which White has the men before the v; or one position, in quotes
    #[arg(value_name = "MATERIAL")]
    subjects: Vec<String>,
    #[command(flatten)]
    up_to: UpTo,
    /// List the zugzwangs of this kind [default: count all kinds]
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// List only this many: those with the longest transits, then the longest mates
    #[arg(long, value_name = "N")]
    longest: Option<usize>,
    /// Put every candidate to Chess(SP) on the tables, and use no stored counts: a slow check
    #[arg(long)]
    no_shortcuts: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    /// Each side would get a better result by passing
    Mutual,
    /// White wins, but sooner if Black has to move
    #[value(alias = "b1-m", alias = "b1m")]
    B1,
    /// White wins only by handing over the move
    Vital,
}

impl Args {
    /// The subject that is a position. Its cells or ranks give it digits, which no ending has.
    fn position(&self) -> Option<&str> {
        let is_position =
            |text: &&str| text.contains([' ', '/']) && text.contains(char::is_numeric);
        self.subjects.iter().map(|text| text.trim()).find(is_position)
    }

    pub fn shows_starchess(&self) -> bool {
        self.position().is_some_and(|text| !text.contains('/'))
    }
}

pub fn run<G: ComposeGame>(args: &Args, context: &Context) -> anyhow::Result<()> {
    let tables = tables::open(context)?;
    let finder = ZugFinder::new(&tables, &context.progress);
    let finder = if args.no_shortcuts { finder.without_shortcuts() } else { finder };
    let (format, mut out) = args.output.open(context)?;
    if let Some(text) = args.position() {
        let alone = args.subjects.len() == 1 && args.up_to.men.is_none();
        ensure!(
            alone && args.kind.is_none() && args.longest.is_none(),
            "give a position by itself, without endings, --men, --kind or --longest"
        );
        examine::<G>(text, &finder, format, &mut out, context)?;
        return out.finish();
    }
    let named =
        args.subjects.iter().map(|text| text.parse()).collect::<Result<Vec<Material>, _>>()?;
    match args.kind {
        Some(kind) => {
            let endings = args.up_to.and(&named, kind != Kind::Mutual, context)?;
            list::<G>(&endings, kind, args.longest, &finder, format, &mut out)?;
        }
        None => {
            let named: Vec<_> = named.into_iter().flat_map(sides).collect();
            let endings = args.up_to.and(&named, true, context)?;
            let longest = args.longest.unwrap_or(LONGEST);
            census::<G>(&endings, longest, &finder, format, &mut out)?;
        }
    }
    out.finish()
}

fn census<G: ComposeGame>(
    endings: &[Material],
    longest: usize,
    finder: &ZugFinder<'_>,
    format: TextOrJson,
    out: &mut Output,
) -> anyhow::Result<()> {
    let (mut total, mut vital) = (CensusRow::named("all"), Vec::new());
    for (index, &material) in endings.iter().enumerate() {
        let survey = finder.survey::<G>(&material)?;
        let row = CensusRow::of(&survey);
        total.add(&row);
        match format {
            TextOrJson::Json => out.json(&row)?,
            TextOrJson::Text => {
                if index == 0 {
                    summary::write_heading(out)?;
                }
                writeln!(out, "{}", summary::row(&row))?;
            }
        }
        out.flush()?;
        vital.extend(survey.vital.into_iter().map(|zug| ListedZug { material, zug }));
    }
    if format == TextOrJson::Text {
        summary::write_total(out, &total, endings.len())?;
        ListedZug::keep_longest(&mut vital, longest);
        if !vital.is_empty() {
            writeln!(out, "\n{BOLD}The longest vital transits{BOLD:#}")?;
        }
        vital.iter().try_for_each(|listed| write_line(out, listed))?;
    }
    Ok(())
}

fn list<G: ComposeGame>(
    endings: &[Material],
    kind: Kind,
    longest: Option<usize>,
    finder: &ZugFinder<'_>,
    format: TextOrJson,
    out: &mut Output,
) -> anyhow::Result<()> {
    let print = |out: &mut Output, listed: &ListedZug| match format {
        TextOrJson::Json => out.json(listed),
        TextOrJson::Text => Ok(write_line(out, listed)?),
    };
    let wanted = match kind {
        Kind::Mutual => ZugKind::Mutual,
        Kind::B1 => ZugKind::B1,
        Kind::Vital => ZugKind::Vital,
    };
    let (mut held, mut counts) = (Vec::new(), Vec::new());
    for &material in endings {
        let zugs = wanted.find::<G>(finder, &material)?;
        counts.push((material, summary::count(&zugs, kind == Kind::Mutual)));
        held.extend(zugs.into_iter().map(|zug| ListedZug { material, zug }));
        match longest {
            Some(most) => ListedZug::keep_longest(&mut held, most),
            None => held.drain(..).try_for_each(|listed| print(out, &listed))?,
        }
    }
    held.iter().try_for_each(|listed| print(out, listed))?;
    if format == TextOrJson::Text {
        summary::write_counts(out, &counts, kind == Kind::Mutual)?;
    }
    Ok(())
}

/// The values of the position and of its twin, each for the side to move.
fn values(zug: &Zug) -> [Value; 2] {
    [(zug.result, zug.dtm), (zug.twin_result, zug.twin_dtm)].map(|value| match value {
        (Outcome::Win, Some(plies)) => Value::Win(plies),
        (Outcome::Loss, Some(plies)) => Value::Loss(plies),
        _ => Value::Draw,
    })
}

fn write_line(out: &mut Output, ListedZug { material, zug }: &ListedZug) -> io::Result<()> {
    let ([value, twin], position) = (values(zug), zug.position.trim_end_matches(" - - 0 1"));
    write!(out, "{material:<7} {position:<30} {value}; Black to move: {twin}")?;
    if let Some(tempo) = &zug.tempo {
        write!(out, "; depth {}", tempo.depth)?;
        if tempo.vital {
            write!(
                out,
                ", {BOLD}vital{}{BOLD:#}",
                if tempo.reflective { ", reflective" } else { "" }
            )?;
        }
        if let Some(transit) = &tempo.transit {
            write!(out, "\n        {}", Numbering::default().score(0, transit))?;
        }
    }
    writeln!(out)
}

fn examine<G: ComposeGame>(
    text: &str,
    finder: &ZugFinder<'_>,
    format: TextOrJson,
    out: &mut Output,
    context: &Context,
) -> anyhow::Result<()> {
    let mut warnings = Vec::new();
    let rules = context.options.variant.unwrap_or(G::VARIANT).into();
    let shown = printable(&text.chars().take(100).collect::<String>());
    let position = G::read_position(Some(text), rules, &mut warnings)
        .map_err(|why| anyhow!("`{shown}`: {why}"))?;
    warnings.iter().for_each(|warning| context.warn(warning));
    let [mover, other] = [position.mover(), !position.mover()].map(side_name);
    let Some(zug) = finder.examine(&position)? else {
        bail!("`{shown}`: {mover} is in check and cannot pass, so this is no zugzwang");
    };
    if format == TextOrJson::Json {
        return out.json(&zug);
    }
    let (board, [value, twin]) = (position.diagram(None), values(&zug));
    write!(out, "{}", board.terminal(Palette::detect(out.colour())))?;
    writeln!(out, "{}\n{mover} to move: {value}. {other} to move: {twin}.", zug.position)?;
    let verdict = match &zug.tempo {
        None if zug.is_mutual() => "A mutual zugzwang".to_owned(),
        None => format!("Neither a mutual zugzwang nor one of type B1 for {mover}"),
        Some(tempo) if tempo.reflective => {
            format!("A vital, reflective zugzwang of depth {}", tempo.depth)
        }
        Some(tempo) if tempo.vital => format!("A vital zugzwang of depth {}", tempo.depth),
        Some(tempo) => format!("A zugzwang of type B1 and depth {}, not vital", tempo.depth),
    };
    writeln!(out, "{BOLD}{verdict}.{BOLD:#}")?;
    if let Some(transit) = zug.tempo.and_then(|tempo| tempo.transit) {
        let first = position.mover().fold_wb(0, 1);
        writeln!(out, "Transit: {}", Numbering::default().score(first, &transit))?;
    }
    Ok(())
}
