//! Sharing out the work: every thread decompresses, scans and merges, whichever is due.
//!
//! A thread takes one piece of a lane, hands the lane back, and scans the piece while it is
//! still in cache. It stays with its lane, whose latest text is in its cache too, and turns to another's
//! only when there is none to open. So a single frame keeps two threads busy, and more keep more.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::batch::Batch;
use super::lanes::{Lane, Lanes, Origin, Status};
use super::{Scanner, boundary};
use crate::Error;
use crate::record::Plan;

const PIECE_BYTES: usize = 1 << 18;
/// For each thread, the pieces that may wait for an earlier one: about a frame's worth.
const WAITING_PIECES: usize = 160;

/// A lane's number, and a piece's number within it.
type Key = (usize, usize);

/// A piece of a lane, with its whole games read.
pub(super) struct Piece {
    pub origin: Arc<Origin>,
    /// The text before the first game that begins here; all of it if none does.
    pub head: Vec<u8>,
    /// The whole games, and the text from the start of the last game on.
    pub body: Option<(Batch, Vec<u8>)>,
    pub status: Status,
}

/// Takes pieces in the order of the input.
pub(super) trait Merge: Send {
    fn merge(&mut self, piece: Piece, scanner: &mut Scanner<'_>) -> Result<(), Error>;
}

/// A field that is `None` is in the hands of a thread.
struct State<'m, M> {
    lanes: Option<Lanes>,
    merger: Option<&'m mut M>,
    lanes_opened: usize,
    lanes_unfinished: usize,
    all_opened: bool,
    idle: BTreeMap<Key, Lane>,
    waiting: BTreeMap<Key, Piece>,
    /// The next piece to merge.
    due: Key,
    /// How the work ended, once it has.
    outcome: Option<Result<(), Error>>,
}

struct Shared<'m, M> {
    state: Mutex<State<'m, M>>,
    changed: Condvar,
    threads: usize,
}

/// Gives `merger` every piece of `lanes`, on as many threads as the current `rayon` pool has.
pub(super) fn run(lanes: Lanes, plan: &Plan, merger: &mut impl Merge) -> Result<(), Error> {
    let threads = rayon::current_num_threads();
    let state = State {
        lanes: Some(lanes),
        merger: Some(merger),
        lanes_opened: 0,
        lanes_unfinished: 0,
        all_opened: false,
        idle: BTreeMap::new(),
        waiting: BTreeMap::new(),
        due: (0, 0),
        outcome: None,
    };
    let shared = Shared { state: Mutex::new(state), changed: Condvar::new(), threads };
    // These threads wait for each other, which those of a shared pool must not do.
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system grants fewer threads, those do the same work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || shared.work(plan));
        }
        shared.work(plan);
    });
    shared.lock().outcome.take().unwrap_or(Ok(()))
}

impl<'m, M> Shared<'m, M> {
    fn lock(&self) -> MutexGuard<'_, State<'m, M>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut State<'m, M>)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }
}

/// Ends the work when its thread leaves, so that a panic leaves nobody waiting.
struct StopOnDrop<'a, 'm, M>(&'a Shared<'m, M>);

impl<M> Drop for StopOnDrop<'_, '_, M> {
    fn drop(&mut self) {
        self.0.update(|state| _ = state.outcome.get_or_insert(Ok(())));
    }
}

impl<M: Merge> Shared<'_, M> {
    fn work(&self, plan: &Plan) {
        let _stop_on_drop = StopOnDrop(self);
        let mut scanner = Scanner::new(plan);
        let mut buffer = Vec::new();
        let mut own = None;
        loop {
            let mut state = self.lock();
            let due = state.due;
            if state.outcome.is_some() || state.all_opened && due.0 == state.lanes_opened {
                return;
            }
            let has_room =
                |lane| lane == due.0 || state.waiting.len() < WAITING_PIECES * self.threads;
            let may_open = !state.all_opened
                && state.lanes_unfinished < self.threads
                && has_room(state.lanes_opened);
            let idle = || state.idle.keys().copied().filter(|&(lane, _)| has_room(lane));
            let next = idle().find(|&(lane, _)| Some(lane) == own);
            let next =
                next.or_else(|| idle().next().filter(|_| !may_open || state.lanes.is_none()));
            if state.merger.is_some()
                && let Some(piece) = state.waiting.remove(&due)
                && let Some(merger) = state.merger.take()
            {
                drop(state);
                let more = matches!(piece.status, Status::More);
                let outcome = merger.merge(piece, &mut scanner);
                self.update(|state| {
                    state.due = if more { (due.0, due.1 + 1) } else { (due.0 + 1, 0) };
                    state.merger = Some(merger);
                    state.outcome = state.outcome.take().or(outcome.err().map(Err));
                });
            } else if let Some((key, lane)) = next.and_then(|key| state.idle.remove_entry(&key)) {
                drop(state);
                own = Some(key.0);
                self.advance(key, lane, &mut buffer, &mut scanner);
            } else if may_open && let Some(mut lanes) = state.lanes.take() {
                drop(state);
                let lane = lanes.next();
                self.update(|state| {
                    state.lanes = Some(lanes);
                    state.all_opened = lane.is_none();
                    if let Some(lane) = lane {
                        state.idle.insert((state.lanes_opened, 0), lane);
                        own = Some(state.lanes_opened);
                        state.lanes_opened += 1;
                        state.lanes_unfinished += 1;
                    }
                });
            } else {
                drop(self.changed.wait(state));
            }
        }
    }

    fn advance(&self, key: Key, mut lane: Lane, buffer: &mut Vec<u8>, scanner: &mut Scanner<'_>) {
        buffer.resize(PIECE_BYTES, 0);
        let (len, status) = lane.read(buffer);
        let origin = lane.origin.clone();
        match status {
            Status::More => self.update(|state| _ = state.idle.insert((key.0, key.1 + 1), lane)),
            Status::Ended | Status::Failed(_) => {
                // Its memory must be free before the next lane is opened.
                drop(lane);
                self.update(|state| state.lanes_unfinished -= 1);
            }
        }
        let text = &buffer[..len];
        let games = boundary::first(text).zip(boundary::last(text));
        let head = text[..games.map_or(len, |(first, _)| first)].to_vec();
        let body =
            games.map(|(first, last)| (scanner.scan(&text[first..last]), text[last..].into()));
        self.update(|state| _ = state.waiting.insert(key, Piece { origin, head, body, status }));
    }
}
