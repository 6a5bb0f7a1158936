//! What a match writes as it goes: its games, and the state from which it resumes.

use std::fs::{self, File, OpenOptions};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use assay_core::{Format, write_atomically};
use serde::{Deserialize, Serialize};

use crate::{ArenaError, Tally};

const FORMAT: Format = Format { name: "the state of a match", version: 1 };
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
const MAX_STATE_BYTES: u64 = 64 << 20;

/// What must stay the same for two runs to be one match, by name.
pub(crate) type Conditions = std::collections::BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    conditions: Conditions,
    /// The PGN file's length when `tally` was saved. Anything beyond it will be played again.
    pgn_bytes: Option<u64>,
    tally: Tally,
}

pub(crate) struct Journal<'a> {
    state: State,
    state_path: Option<&'a Path>,
    pgn: Option<(&'a Path, File)>,
    saved: Instant,
}

impl<'a> Journal<'a> {
    /// Takes up the state at `state_path` if there is one. New games go after any in the PGN file.
    pub fn open(
        conditions: Conditions,
        state_path: Option<&'a Path>,
        pgn_path: Option<&'a Path>,
    ) -> Result<Self, ArenaError> {
        let earlier = state_path.map(|path| load(path, &conditions)).transpose()?.flatten();
        let state = earlier.unwrap_or(State {
            version: FORMAT.version,
            conditions,
            pgn_bytes: None,
            tally: Tally::default(),
        });
        let pgn = pgn_path
            .map(|path| open_pgn(path, state.pgn_bytes).map(|file| (path, file)))
            .transpose()?;
        let mut journal = Self { state, state_path, pgn, saved: Instant::now() };
        journal.save()?;
        Ok(journal)
    }

    pub fn tally(&self) -> &Tally {
        &self.state.tally
    }

    /// Writes games, and counts them by `update`.
    pub fn record(&mut self, pgn: &str, update: impl FnOnce(&mut Tally)) -> Result<(), ArenaError> {
        if let Some((path, file)) = &mut self.pgn {
            file.write_all(pgn.as_bytes()).map_err(|error| ArenaError::file(path, error))?;
        }
        update(&mut self.state.tally);
        if self.saved.elapsed() >= SAVE_INTERVAL { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), ArenaError> {
        self.saved = Instant::now();
        let Some(path) = self.state_path else { return Ok(()) };
        self.state.pgn_bytes =
            self.pgn.as_ref().and_then(|(_, file)| Some(file.metadata().ok()?.len()));
        let text = serde_json::to_string_pretty(&self.state)
            .map_err(|error| ArenaError::file(path, error))?;
        write_atomically(path, (text + "\n").as_bytes())
            .map_err(|error| ArenaError::file(path, error))
    }
}

fn load(path: &Path, conditions: &Conditions) -> Result<Option<State>, ArenaError> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_STATE_BYTES).read_to_end(&mut text)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(ArenaError::file(path, error)),
        Ok(0) => return Ok(None),
        Ok(_) => {}
    }
    let state: State = FORMAT.read(&text).map_err(|cause| ArenaError::file(path, cause))?;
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

fn open_pgn(path: &Path, saved_bytes: Option<u64>) -> Result<File, ArenaError> {
    let named = |error| ArenaError::file(path, error);
    let length = fs::metadata(path).map_or(0, |about| about.len());
    if saved_bytes.is_some_and(|saved| length < saved) {
        return Err(ArenaError::file(path, "it lacks games that the saved state has counted"));
    }
    let file = OpenOptions::new().create(true).append(true).open(path).map_err(named)?;
    if let Some(saved) = saved_bytes.filter(|&saved| saved < length) {
        // These may be another match's games, so they are set aside rather than destroyed.
        let aside = path.with_added_extension("uncounted");
        let set_aside = || {
            let mut tail = File::open(path)?;
            std::io::Seek::seek(&mut tail, std::io::SeekFrom::Start(saved))?;
            std::io::copy(
                &mut tail,
                &mut OpenOptions::new().create(true).append(true).open(&aside)?,
            )?;
            OpenOptions::new().write(true).open(path)?.set_len(saved)
        };
        set_aside().map_err(named)?;
    }
    Ok(file)
}
