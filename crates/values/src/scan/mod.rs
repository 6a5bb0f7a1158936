//! PGN in bulk: from compressed bytes to kept games, on every core and in the input's order.
//!
//! [`lanes`] decompresses sources into pieces. A [`Scanner`] reads the whole games in a piece: by
//! the fast path ([`tags`], [`movetext`], [`board`]) where they are plain, and by the general
//! reader where not. The [`Ledger`] joins the ends of the pieces and counts every game.

mod batch;
mod board;
mod boundary;
mod frame;
mod general;
mod lanes;
mod ledger;
mod lines;
mod movetext;
mod schedule;
mod step;
mod tags;
#[cfg(test)]
mod tests;

use assay_notation::{Notation, Ruleset, count_lines};
use shakmaty::variant::VariantPosition;

use crate::diagram::Diagram;
use crate::record::Plan;
use batch::{Batch, Verdict};
pub(crate) use ledger::Ledger;
use movetext::Replayer;
use tags::Tags;

/// One thread's means of reading games.
struct Scanner<'a> {
    plan: &'a Plan,
    replayer: Replayer,
    /// The latest game's positions.
    line: Vec<Diagram>,
}

impl<'a> Scanner<'a> {
    fn new(plan: &'a Plan) -> Self {
        Self { plan, replayer: Replayer::new(), line: Vec::new() }
    }

    /// Reads `text`, which starts and ends between games.
    fn scan(&mut self, text: &[u8]) -> Batch {
        let mut batch = Batch::default();
        let mut rest = text.trim_ascii_start();
        let mut counted = 0;
        while !rest.is_empty() {
            rest = self.plain_game(rest, &mut batch).unwrap_or_else(|| {
                let at = text.len() - rest.len();
                batch.lines += count_lines(&text[std::mem::replace(&mut counted, at)..at]);
                let (odd, after) = rest.split_at(boundary::first(rest).unwrap_or(rest.len()));
                self.general_games(odd, &mut batch);
                after
            });
        }
        batch.lines += count_lines(&text[counted..]);
        batch
    }

    /// Reads the game at the start of `text` and returns what follows, unless anything is odd.
    fn plain_game<'t>(&mut self, text: &'t [u8], batch: &mut Batch) -> Option<&'t [u8]> {
        let settings = &self.plan.settings;
        let (tags, moves) = Tags::read_plain(text)?;
        let rules = Ruleset::from_tags(tags.variant(), tags.event(), settings.variant).ok()?;
        let header = tags.header();
        let result = movetext::result_token(header.score?);
        let verdict = settings.admit(&header);
        let rest = match verdict {
            Ok(_) => self.replayer.replay(&start(&tags, rules)?, moves, &mut self.line)?,
            Err(_) => movetext::skip(moves, result)?,
        };
        let rest = rest.strip_prefix(result)?.trim_ascii_start();
        if !rest.is_empty() && !boundary::is_tag(rest) {
            return None;
        }
        let verdict = match verdict {
            Ok(score) => batch.snapshots(self.plan, rules.variant, &header, score, &self.line),
            Err(reason) => Verdict::Rejected(reason),
        };
        batch.push(self.plan, Some(rules.variant), &header, verdict, true);
        Some(rest)
    }
}

/// The starting position, unless it needs a repair.
fn start(tags: &Tags<'_>, rules: Ruleset) -> Option<VariantPosition> {
    let fen = tags.fen().map(str::from_utf8).transpose().ok()?;
    let board = rules.variant.rules()?;
    if fen.is_none() && !rules.chess960 {
        return Some(VariantPosition::new(board));
    }
    let mut repairs = Vec::new();
    VariantPosition::read_position(fen, rules, &mut repairs).ok().filter(|_| repairs.is_empty())
}
