//! Studies as one self-contained HTML page: the core story first, the technical lines folded away.

mod graph;
mod story;
mod technical;

use std::fmt;

use assay_core::{escape_markup, side_name};
use assay_notation::Game;
use assay_tables::Error;

use crate::StudyGame;
use crate::audit::{Audit, Auditor, Heading, Severity, Words, counted};
use story::Story;

const STYLE: &str = include_str!("style.css");

/// A page of studies, which displays as HTML without scripts or links to other files.
#[derive(Debug, Clone, Default)]
pub struct Exposition {
    articles: Vec<Article>,
}

/// One study. The fields are HTML.
#[derive(Debug, Clone)]
struct Article {
    title: String,
    verdict: String,
    body: String,
}

impl Exposition {
    /// Adds a study with its audit. `auditor` finds its critical positions and zugzwangs.
    pub fn add<G: StudyGame>(
        &mut self,
        game: &Game<G>,
        audit: &Audit,
        auditor: &Auditor<'_>,
    ) -> Result<(), Error> {
        let heading = Heading::of(&game.tags);
        let mut names = [&heading.author, &heading.source].into_iter().flatten();
        let untitled = format!("Study {}", self.articles.len() + 1);
        let mut body = format!(
            "<h1>{}</h1>\n<p class=\"source\">{}</p>\n",
            escape_markup(names.next().unwrap_or(&untitled)),
            escape_markup(names.next().map_or("", String::as_str)),
        );
        body += &Story::new(game, audit).html(auditor, &verdict(audit))?;
        if !audit.main.moves.is_empty() {
            let critical = auditor.critical(game, audit)?;
            body += &format!(
                "<section><h2>The solution as a graph</h2>\n{}\n{}</section>\n",
                graph::graph(audit, &audit.main, &critical),
                legend(audit, !critical.is_empty()),
            );
        }
        body += &technical::technical(game, audit);
        let title = escape_markup(&heading.line().unwrap_or(untitled));
        let part = if Words(audit).scope().is_some() { " (audited in part)" } else { "" };
        self.articles.push(Article {
            title,
            verdict: audit.verdict.name().to_owned() + part,
            body,
        });
        Ok(())
    }
}

fn verdict(audit: &Audit) -> String {
    let words = Words(audit);
    let flaws = (!audit.flaws.is_empty())
        .then(|| format!("The tables contradict {}.", counted(audit.flaws.len(), "variation")));
    let notes = audit.notes.iter().map(|note| format!("Note: {note}."));
    let mut reasons = words.reasons();
    reasons.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    let more: Vec<_> = words.scope().into_iter().chain(flaws).chain(notes).collect();
    format!(
        "<p class=\"verdict {}\"><strong>Verdict: {}</strong><br>{}. {}</p>",
        audit.verdict.key(),
        audit.verdict.name(),
        escape_markup(&reasons),
        escape_markup(&more.join(" ")),
    )
}

/// Explains those marks that the graph has.
fn legend(audit: &Audit, has_critical: bool) -> String {
    let others = || audit.main.moves.iter().flat_map(|turn| &turn.alternatives);
    let (hero, foe) = (side_name(audit.side), side_name(!audit.side));
    let critical = format!(
        "A <mark>critical</mark> position is one that {foe} can force {hero} through: were it a \
         draw, there would be no win."
    );
    let entries = [
        (true, "Each box is the position after its move."),
        (has_critical, &critical),
        (
            others().any(|other| other.severity == Severity::None),
            "<span class=\"waster\">Time-wasters</span> loop back on the left.",
        ),
        (
            others().any(|other| other.severity != Severity::None),
            "On the right, <span class=\"minor\">minor duals</span> and \
             <span class=\"dual\">duals</span> rejoin the solution or leave it.",
        ),
        (audit.main.audited_from != Some(0), "Dashed positions are beyond the tables."),
    ];
    let shown: Vec<_> = entries.into_iter().filter(|entry| entry.0).map(|entry| entry.1).collect();
    format!("<p class=\"legend\">{}</p>", shown.join(" "))
}

impl fmt::Display for Exposition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = match &self.articles[..] {
            [only] => only.title.clone(),
            several => format!("{} studies", several.len()),
        };
        writeln!(
            f,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{}",
            assay_draw::page_definitions(),
        )?;
        if self.articles.len() > 1 {
            writeln!(f, "<nav><h1>{title}</h1><ol>")?;
            for (number, Article { title, verdict, .. }) in (1..).zip(&self.articles) {
                writeln!(
                    f,
                    "<li><a href=\"#study-{number}\">{title}</a> <span class=\"remark\">{verdict}</span></li>"
                )?;
            }
            writeln!(f, "</ol></nav>")?;
        }
        for (number, article) in (1..).zip(&self.articles) {
            writeln!(f, "<article id=\"study-{number}\">\n{}</article>", article.body)?;
        }
        writeln!(
            f,
            "<footer>Audited by Assay. Pieces by Colin M. L. Burnett.</footer>\n</body>\n</html>"
        )
    }
}
