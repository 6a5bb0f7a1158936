//! One request's work, on a thread of its own.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use assay_core::{Cancelled, Progress, Report};
use assay_notation::{Game, Notation, Reader, Record, Source, VariantName};
use assay_tables::Tables;
use hyper::body::Bytes;
use serde::Serialize;
use tokio::sync::mpsc::Sender;
use ts_rs::TS;

use super::refusal::Refusal;

/// The least time between two reports of progress.
const PACE: Duration = Duration::from_millis(80);

pub type Done = Result<(), Refusal>;
/// What a route does once its options have been read.
pub type Work = Box<dyn FnOnce(&Job) -> Done + Send>;

/// A line of the answer to a request with the option `events`.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "JobEvent")]
pub enum Event<T> {
    /// One of the results.
    Result(T),
    /// The next result as far as it is known.
    Partial(T),
    /// How far a task has come.
    Progress(Step),
    /// A cost ahead, or something that was repaired or assumed.
    Note(String),
    /// A record that has no result. The others are still done.
    Bad(Refusal),
    /// The last line: why the work stopped, or null if it was finished.
    End(Option<Refusal>),
}

/// How far a task has come.
#[derive(Serialize, TS)]
pub struct Step {
    task: String,
    done: u64,
    total: Option<u64>,
}

/// What a job sends to its connection.
pub enum Message {
    /// A line before which the answer's status can no longer change.
    Line(Bytes),
    /// A line about a bad record, after which the request may yet be refused as a whole.
    Aside(Bytes),
    /// The whole answer, with its media type.
    File(&'static str, Bytes),
    Failed(Refusal),
}

pub fn json_line(value: &impl Serialize) -> Bytes {
    let mut line = serde_json::to_vec(value).expect("results have only text for keys");
    line.push(b'\n');
    line.into()
}

/// The options that every route takes.
pub struct Common {
    /// The rules for input that names none.
    pub variant: VariantName,
    /// What messages call the input.
    pub name: String,
    /// Whether the answer is made of [`Event`]s rather than bare results.
    pub events: bool,
}

/// A request's input, and the way back to its client.
pub struct Job {
    pub tables: Tables,
    pub progress: Progress,
    pub common: Common,
    pub body: Bytes,
    sender: Sender<Message>,
}

impl Job {
    pub fn new(tables: Tables, common: Common, body: Bytes, sender: Sender<Message>) -> Self {
        let progress = if common.events { reporting_to(&sender) } else { Progress::default() };
        Self { tables, progress, common, body, sender }
    }

    /// Does the work, and tells the client how it ended.
    pub fn run(self, work: Work) {
        let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&self)));
        let done = attempt.unwrap_or_else(|_| {
            Err(Refusal::internal("the work stopped on a bug; the terminal has the details"))
        });
        let _ = match done {
            _ if self.common.events => self.event(&Event::<()>::End(done.err())),
            Err(refusal) => self.send(Message::Failed(refusal)),
            Ok(()) => Ok(()),
        };
    }

    fn send(&self, message: Message) -> Done {
        Ok(self.sender.blocking_send(message).or(Err(Cancelled))?)
    }

    fn event<T: Serialize>(&self, event: &Event<T>) -> Done {
        if self.common.events { self.send(Message::Line(json_line(event))) } else { Ok(()) }
    }

    pub fn result(&self, result: &impl Serialize) -> Done {
        if self.common.events {
            return self.event(&Event::Result(result));
        }
        self.send(Message::Line(json_line(result)))
    }

    /// Like the other asides, this cannot fail: a client that has left cancels the progress.
    pub fn partial(&self, result: &impl Serialize) {
        let _ = self.event(&Event::Partial(result));
    }

    pub fn notes(&self, notes: impl IntoIterator<Item = impl Display>) {
        notes.into_iter().for_each(|note| self.progress.note(&note.to_string()));
    }

    pub fn bad(&self, refusal: Refusal) {
        let _ = match self.common.events {
            true => self.event(&Event::<()>::Bad(refusal)),
            false => self.send(Message::Aside(json_line(&refusal))),
        };
    }

    pub fn file(&self, media_type: &'static str, bytes: impl Into<Bytes>) -> Done {
        self.send(Message::File(media_type, bytes.into()))
    }

    /// The body's records, whatever its compression and encoding.
    pub fn records(&self) -> Result<Reader<'static>, Refusal> {
        let source = Source::new(&self.common.name, Cursor::new(self.body.clone()))?;
        Ok(Reader::new(source).variant(self.common.variant))
    }

    /// The body's first record.
    pub fn record(&self) -> Result<Record, Refusal> {
        Ok(self.records()?.next().ok_or_else(|| self.emptiness())??)
    }

    pub fn emptiness(&self) -> Refusal {
        Refusal::input(format!("{} holds no game or position", self.common.name))
    }

    /// Plays through a record and passes on its warnings.
    pub fn resolve<P: Notation>(&self, record: &Record) -> Result<Game<P>, Refusal> {
        Ok(record.resolve().inspect(|game| self.notes(&game.warnings))?)
    }

    /// Does `work` for each record and names the bad ones. Fails if none is good.
    pub fn for_each(&self, mut work: impl FnMut(&Record) -> Done) -> Done {
        let mut outcome = None;
        for record in self.records()? {
            self.progress.check()?;
            match record.map_err(Refusal::from).and_then(|record| work(&record)) {
                Ok(()) => outcome = Some(Ok(())),
                Err(refusal) if refusal.is_local() => {
                    outcome.get_or_insert(Err(refusal.clone()));
                    self.bad(refusal);
                }
                Err(refusal) => return Err(refusal),
            }
        }
        outcome.unwrap_or_else(|| Err(self.emptiness()))
    }
}

fn reporting_to(sender: &Sender<Message>) -> Progress {
    // The handle outlives the job, and must not keep its answer open.
    let (sender, due) = (sender.downgrade(), Mutex::new(Instant::now()));
    Progress::new(move |report| {
        let Some(sender) = sender.upgrade() else { return };
        let line = |event: Event<()>| Message::Line(json_line(&event));
        match report {
            Report::Note(note) => drop(sender.blocking_send(line(Event::Note(note.to_owned())))),
            Report::Step { task, done, total, .. } => {
                let Ok(mut due) = due.try_lock() else { return };
                if Instant::now() >= *due || Some(done) == total {
                    *due = Instant::now() + PACE;
                    let step = Step { task: task.to_owned(), done, total };
                    // A slow reader misses a step rather than holding up the solver.
                    let _ = sender.try_send(line(Event::Progress(step)));
                }
            }
            _ => {}
        }
    })
}
