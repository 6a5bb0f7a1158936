//! Tuning the search's parameters by play.

use std::path::PathBuf;

use assay_arena::{Spsa, SpsaReport};

use super::search::tables_for;
use super::{BookRequest, Result, Session};

/// What to tune, and with how many games.
#[derive(Debug, Clone)]
pub struct SpsaRequest {
    /// The games to play.
    pub games: u64,
    /// Nodes a move.
    pub nodes: u64,
    /// UCI options by name and value, such as the weights, or where a parameter starts.
    pub options: Vec<(String, String)>,
    /// The parameters to tune; else all.
    pub only: Vec<String>,
    /// Whether the session's tables end a game as soon as they know its result.
    pub by_tables: bool,
    /// The file that keeps the values, from which the run goes on if it exists.
    pub state: Option<PathBuf>,
}

impl SpsaRequest {
    /// Plays on all threads. `on_values` hears the values so far, as they change.
    pub fn run(
        self,
        session: &Session,
        book: BookRequest,
        on_values: impl FnMut(&SpsaReport),
    ) -> Result<SpsaReport> {
        let tables = self.by_tables.then(|| tables_for(book.variant, session)).transpose()?;
        let book = book.read(self.games.div_ceil(2), session)?;

        let mut spsa = Spsa::new(&self.options, book, self.nodes, self.games);
        spsa.only = self.only;
        spsa.plan.tables = tables;
        spsa.plan.state = self.state;
        spsa.plan.concurrency = rayon::current_num_threads();
        Ok(spsa.run(session.progress(), on_values)?)
    }
}
