//! `assay zugs`.

use std::io::Write;

use anyhow::ensure;

use crate::cli::args::UpTo;
use crate::cli::{Context, Output, OutputArgs, TextOrJson};
use crate::compose::ZugKind;
use crate::force::Palette;
use crate::jobs::{Result, Session, ZugRequest};
use crate::views;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  assay zugs KRvKN --kind mutual
  assay zugs KNvKP --variant starchess --longest 2
  assay zugs "w K14 P18* P20 k21""#)]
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
    pub output: OutputArgs,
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

impl From<Kind> for ZugKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Mutual => Self::Mutual,
            Kind::B1 => Self::B1,
            Kind::Vital => Self::Vital,
        }
    }
}

/// A position's cells or ranks give it digits, which no ending has.
fn is_position(subject: &str) -> bool {
    subject.contains([' ', '/']) && subject.contains(char::is_numeric)
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let session = context.session()?;
    let (format, mut out) = args.output.open(context)?;
    let mut request = ZugRequest {
        endings: args.up_to.and(Vec::new(), context),
        longest: args.longest,
        no_shortcuts: args.no_shortcuts,
    };

    if let Some(text) = args.subjects.iter().map(|text| text.trim()).find(|text| is_position(text))
    {
        let is_alone = args.subjects.len() == 1 && args.up_to.men.is_none();
        ensure!(
            is_alone && args.kind.is_none() && args.longest.is_none(),
            "give a position by itself, without endings, --men, --kind or --longest"
        );

        let examined = request.examine_text(&session, text, context.options.variant)?;
        let palette = Palette::detect(out.colour());
        match format {
            TextOrJson::Json => out.json(&examined.zug)?,
            TextOrJson::Text => views::zugs::write_examined(&mut out, &examined, palette)?,
        }
        return out.finish();
    }

    for subject in &args.subjects {
        request.endings.named.push(subject.parse()?);
    }
    request.endings = super::required(request.endings)?;
    match args.kind {
        Some(kind) => list(&request, kind.into(), &session, format, &mut out)?,
        None => census(&request, &session, format, &mut out)?,
    }
    out.finish()
}

fn list(
    request: &ZugRequest,
    kind: ZugKind,
    session: &Session,
    format: TextOrJson,
    out: &mut Output,
) -> Result {
    let mut counts = views::zugs::Counts::new(kind);
    request.list(
        session,
        kind,
        |material, zugs| counts.add(material, zugs),
        |listed| match format {
            TextOrJson::Json => Ok(out.json(listed)?),
            TextOrJson::Text => Ok(views::zugs::write_listed(out, listed)?),
        },
    )?;

    if format == TextOrJson::Text {
        counts.write(out)?;
    }
    Ok(())
}

fn census(request: &ZugRequest, session: &Session, format: TextOrJson, out: &mut Output) -> Result {
    let mut is_first = true;
    let census = request.census(session, |row| {
        match format {
            TextOrJson::Json => out.json(row)?,
            TextOrJson::Text => {
                if std::mem::take(&mut is_first) {
                    views::zugs::write_census_heading(out)?;
                }
                writeln!(out, "{}", views::zugs::census_row(row))?;
            }
        }
        Ok(out.flush()?)
    })?;

    if format == TextOrJson::Text {
        views::zugs::write_census_end(out, &census)?;
    }
    Ok(())
}
