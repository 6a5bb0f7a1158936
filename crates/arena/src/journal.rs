//! What a match writes as it goes: its games, and the state from which it resumes.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use assay_core::{FileLock, Format, with_checksum, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ArenaError;
use crate::game_log::{Counted, GameLog};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);
const MAX_STATE_BYTES: u64 = 64 << 20;

/// What must stay the same for two runs to be one match, by name.
pub(crate) type Conditions = std::collections::BTreeMap<String, String>;

/// What is kept of the games so far.
pub(crate) trait Results: Default + Clone + Sync + Serialize + DeserializeOwned {
    /// That of the file which holds it.
    const FORMAT: Format;

    /// The pairs of games that it has counted.
    fn pairs(&self) -> u64;
}

#[derive(Serialize, Deserialize)]
struct State<R> {
    version: u32,
    conditions: Conditions,
    /// The length of the PGN file's whole games when `tally` was saved.
    pgn_bytes: Option<u64>,
    /// The CRC-32 of those bytes.
    #[serde(default)]
    pgn_checksum: Option<u32>,
    tally: R,
}

impl<R: Results> State<R> {
    fn counted(&self) -> Option<Counted> {
        Some(Counted {
            bytes: self.pgn_bytes?,
            checksum: self.pgn_checksum,
            next_round: self.tally.pairs() + 1,
        })
    }
}

pub(crate) struct Journal<'a, R> {
    state: State<R>,
    state_file: Option<(&'a Path, FileLock)>,
    games: Option<GameLog>,
    saved: Instant,
}

impl<'a, R: Results> Journal<'a, R> {
    /// Takes up the state at `state_path` if there is one. New games go after any in the PGN file.
    /// No other run can use either file until this is dropped.
    pub fn open(
        conditions: Conditions,
        state_path: Option<&'a Path>,
        pgn_path: Option<&'a Path>,
    ) -> Result<Self, ArenaError> {
        let mut state_file = None;
        let mut earlier = None;
        if let Some(path) = state_path {
            let lock = FileLock::take(path).map_err(|error| ArenaError::file(path, error))?;
            state_file = Some((path, lock));
            earlier = load(path, &conditions)?;
        }
        let state = earlier.unwrap_or(State {
            version: R::FORMAT.version,
            conditions,
            pgn_bytes: None,
            pgn_checksum: None,
            tally: R::default(),
        });

        let open_games =
            |path| GameLog::open(path, state.counted()).map_err(|why| ArenaError::file(path, why));
        let games = pgn_path.map(open_games).transpose()?;
        let mut journal = Self { state, state_file, games, saved: Instant::now() };
        journal.save()?;
        Ok(journal)
    }

    pub fn results(&self) -> &R {
        &self.state.tally
    }

    /// Writes games, and counts them by `update`. Games that cannot be written are not counted.
    pub fn record(&mut self, pgn: &str, update: impl FnOnce(&mut R)) -> Result<(), ArenaError> {
        if let Some(games) = &mut self.games {
            games.append(pgn).map_err(|error| ArenaError::file(&games.path, error))?;
        }
        update(&mut self.state.tally);
        if self.saved.elapsed() >= SAVE_INTERVAL { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), ArenaError> {
        self.saved = Instant::now();
        let Some((path, _)) = self.state_file else { return Ok(()) };

        // The games reach the disk first, so that the state never counts more than are there.
        let secured = match &self.games {
            Some(games) => games.secure().map_err(|error| ArenaError::file(&games.path, error))?,
            None => None,
        };
        (self.state.pgn_bytes, self.state.pgn_checksum) = secured.unzip();

        let stored = with_checksum(&self.state).map_err(|error| ArenaError::file(path, error))?;
        write_atomically(path, format!("{stored:#}\n").as_bytes())
            .map_err(|error| ArenaError::file(path, error))
    }
}

fn load<R: Results>(path: &Path, conditions: &Conditions) -> Result<Option<State<R>>, ArenaError> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_STATE_BYTES).read_to_end(&mut text)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(ArenaError::file(path, error)),
        Ok(0) => return Ok(None),
        Ok(_) => {}
    }
    let state: State<R> = R::FORMAT.read(&text).map_err(|cause| ArenaError::file(path, cause))?;
    for name in state.conditions.keys().chain(conditions.keys()) {
        let [then, now] =
            [&state.conditions, conditions].map(|all| all.get(name).map_or("none", |value| value));
        if then != now {
            return Err(ArenaError::file(
                path,
                format!("it is of another match: {name} was {then}, and is now {now}"),
            ));
        }
    }
    Ok(Some(state))
}
