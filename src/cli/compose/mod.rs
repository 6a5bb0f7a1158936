//! The `zugs` and `compose` commands.

mod studies;
mod summary;
mod zugs;

use anstyle::Style;
use anyhow::ensure;
use assay_notation::VariantName;
use assay_starchess::Starchess;
use assay_tables::{MAX_MEN, Material};
use clap::{Subcommand, value_parser};
use shakmaty::Chess;

use super::Context;
use crate::tables::is_starchess;

const BOLD: Style = Style::new().bold();

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find and count zugzwangs: mutual ones, and those in which White must lose a move
    Zugs(zugs::Args),
    /// Compose win studies from the endgame tables
    Compose(studies::Args),
}

pub fn run(command: Command, context: &Context) -> anyhow::Result<()> {
    let variant = match &command {
        Command::Zugs(args) if args.shows_starchess() => VariantName::Starchess,
        _ => context.variant(),
    };
    match (command, is_starchess(variant)?) {
        (Command::Zugs(args), true) => zugs::run::<Starchess>(&args, context),
        (Command::Zugs(args), false) => zugs::run::<Chess>(&args, context),
        (Command::Compose(args), true) => studies::run::<Starchess>(&args, context),
        (Command::Compose(args), false) => studies::run::<Chess>(&args, context),
    }
}

/// `--men N`.
#[derive(Debug, clap::Args)]
struct UpTo {
    /// Every ending of up to this many men
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=MAX_MEN as i64))]
    men: Option<u8>,
}

impl UpTo {
    /// These endings and the `named` ones, each once. With `both_ways`, each side of an ending that
    /// is not named takes its turn as White.
    fn and(
        &self,
        named: &[Material],
        both_ways: bool,
        context: &Context,
    ) -> anyhow::Result<Vec<Material>> {
        let all = self.men.map(|men| Material::up_to(men.into())).unwrap_or_default();
        let all = if both_ways { all.into_iter().flat_map(sides).collect() } else { all };
        let mut endings = Vec::new();
        for ending in all.iter().chain(named) {
            let (men, most) = (ending.men(), context.options.max_men);
            ensure!(men <= MAX_MEN, "{ending} has {men} men, and tables go up to {MAX_MEN}");
            ensure!(men <= most, "{ending} has {men} men; allow that with --max-men {men}");
            if !endings.contains(ending) {
                endings.push(*ending);
            }
        }
        ensure!(!endings.is_empty(), "name an ending such as KRvKN, or give --men N");
        Ok(endings)
    }
}

/// The ending, and the same with the colours exchanged if that differs and leaves White some men.
fn sides(ending: Material) -> impl Iterator<Item = Material> {
    let is_armed = |other: &Material| *other != ending && !other.to_string().starts_with("Kv");
    [ending].into_iter().chain(Some(ending.flipped()).filter(is_armed))
}
