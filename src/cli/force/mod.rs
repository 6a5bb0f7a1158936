//! The `force` command.

mod args;
mod pictures;
mod values;

use std::io::Write;

use clap::Subcommand;

use self::args::{Args, Format};
use super::Context;
use crate::force::Palette;
use crate::jobs::{Files, Look, Mapped, Result};
use crate::views;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show who holds each square, the weak squares, and the men that can be won
    ///
    /// Every man that attacks a square adds 1/V to it, positive for White and negative for Black,
    /// with V = 1, 3, 3, 5, 9, 10 for P, N, B, R, Q, K. In a game, each move that leaves a man to
    /// be won or swings the force near a king is flagged.
    #[command(after_help = r#"Examples:
  assay force "r4rk1/1p3ppp/p2bpn1q/3p4/P2P4/2NQ2N1/1PP2PPP/R4RK1 w" --square e4
  assay force game.pgn --at 30 --numbers -o map.svg
  assay force game.pgn -o game.gif
  assay force games.pgn -o flagged.pgn"#)]
    Force(Box<Args>),
}

impl Command {
    pub fn files(&self) -> Files {
        let Self::Force(args) = self;
        Files::default().records([&args.input]).settings(&args.values).results(&args.output.output)
    }
}

pub fn run(Command::Force(args): Command, context: &Context) -> anyhow::Result<()> {
    let request = args.request(context)?;
    let session = context.session_without_tables();
    if matches!(args.output.format()?, Format::Svg | Format::Png | Format::Gif) {
        return pictures::run(&args, &request, &session, context);
    }

    let (format, mut out) = args.output.open(context)?;
    let records = args.records(&session, context)?;
    if format == Format::Pgn {
        request.annotate(&session, records, |pgn| Ok(out.write_all(pgn.as_bytes())?))?;
    } else {
        let look = args.look();
        let palette = Palette::detect(out.colour());
        request.run(
            &session,
            records,
            |_, mapped| render(&mapped, format, &look, palette),
            |bytes| Ok(out.write_all(&bytes)?),
        )?;
    }
    out.finish()
}

/// One record's reports as JSON or as text.
fn render(mapped: &Mapped, format: Format, look: &Look, palette: Palette) -> Result<Vec<u8>> {
    let Mapped { replay, reports } = mapped;
    let mut bytes = Vec::new();
    for report in reports {
        if format == Format::Json {
            bytes.extend(assay_core::to_json(report)?);
        } else {
            let diagram = look.diagram(replay, report.ply, &report.view, "");
            views::force::write_report(&mut bytes, report, &diagram, replay, palette)?;
        }
        bytes.push(b'\n');
    }
    Ok(bytes)
}
