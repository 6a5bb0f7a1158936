//! The search behind the lines of a report.

use assay_core::{Cancelled, Progress};
use assay_engine::{Analysis, Engine, GameState, Limits, Settings, SettingsError};

/// About a tenth of a second.
const DEFAULT_NODES: u64 = 150_000;

/// An engine that gives every position the same search, whatever it has analysed before.
#[derive(Debug)]
pub struct Searcher {
    engine: Engine,
    limits: Limits,
}

impl Searcher {
    /// The number of best lines that reports give unless asked for another.
    pub const LINES: usize = 3;

    /// Without any limit, a search visits 150,000 positions. A search by time runs on all of
    /// rayon's threads; any other runs on one, so that it is the same every time.
    pub fn new(mut settings: Settings, mut limits: Limits) -> Result<Self, SettingsError> {
        if limits == Limits::default() {
            limits.nodes = Some(DEFAULT_NODES);
        }
        settings.threads = limits.move_time.map_or(1, |_| rayon::current_num_threads());
        Ok(Self { engine: Engine::new(settings)?, limits })
    }

    /// The terms and best lines of a position. `listener` hears them each time they deepen.
    pub fn analyse(
        &mut self,
        game: &GameState,
        progress: &Progress,
        listener: impl FnMut(&Analysis),
    ) -> Result<Analysis, Cancelled> {
        self.engine.new_game();
        let analysis = self.engine.analyse(game, &self.limits, progress, listener);
        progress.check().map(|()| analysis)
    }
}
