//! One request's work, and the events in which it answers.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use assay_core::{Cancelled, Progress, Report};
use assay_notation::{Encoding, Reader, Record, Source, VariantName, Warning};
use bytes::Bytes;
use serde::Serialize;
use ts_rs::TS;

use super::collections::Collections;
use super::refusal::Refusal;
use super::{JudgeSetup, Workbench};
use crate::jobs::{
    self, Input, JobError, Kind, Listener, Origin, Records, Session, StudyRequest, TablePool,
};

/// The least time between two reports of progress.
const PACE: Duration = Duration::from_millis(80);

pub type Done = Result<(), JobError>;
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
    /// Why there is no answer, or no more of it.
    Failed(Refusal),
}

/// A host's way of passing messages to one request's client.
pub trait Connection: Send + Sync {
    /// Waits until there is room for the message. Fails if the client has left.
    fn send(&self, message: Message) -> Result<(), Cancelled>;
    /// Sends a message only if there is room for it at once.
    fn offer(&self, message: Message);
}

/// A value as one line of JSON, with its newline.
pub fn json_line(value: &impl Serialize) -> Bytes {
    let mut line = assay_core::to_json(value).expect("results have only text for keys");
    line.push(b'\n');
    line.into()
}

/// The options that every route takes.
pub struct Common {
    /// The rules for input that names none.
    pub variant: VariantName,
    /// The body's encoding, unless it is to be guessed.
    pub encoding: Option<Encoding>,
    /// What messages call the input.
    pub name: String,
    /// Whether the answer is made of [`Event`]s rather than bare results.
    pub events: bool,
    /// The tables to work with.
    pub tables: TablePool,
}

/// The way back to a request's client.
struct Client {
    connection: Box<dyn Connection>,
    wants_events: bool,
}

impl Client {
    /// Fails if the client has left.
    fn send(&self, message: Message) -> Done {
        Ok(self.connection.send(message)?)
    }

    /// Unlike a result, this cannot fail: a client that has left cancels the progress.
    fn tell<T: Serialize>(&self, event: &Event<T>) {
        if self.wants_events {
            let _ = self.send(Message::Line(json_line(event)));
        }
    }
}

impl Listener for Client {
    fn repaired(&self, warning: &Warning) {
        self.tell(&Event::<()>::Note(warning.to_string()));
    }

    fn warning(&self, message: &jobs::Message) {
        self.tell(&Event::<()>::Note(message.to_string()));
    }

    fn skipped(&self, error: &JobError) {
        if error.kind() == Kind::EmptyInput {
            // The body is the only input, so the request as a whole is about to be refused.
        } else if self.wants_events {
            self.tell(&Event::<()>::Bad(error.into()));
        } else {
            let _ = self.send(Message::Aside(json_line(&Refusal::from(error))));
        }
    }
}

/// A request's input, its session, and the way back to its client.
pub struct Job {
    pub session: Session,
    pub common: Common,
    pub body: Bytes,
    pub collections: Collections,
    /// The most men that the page can ask for with `max-men`.
    pub most_men: usize,
    judge: JudgeSetup,
    client: Arc<Client>,
}

impl Job {
    pub fn new(
        workbench: &Workbench,
        common: Common,
        body: Bytes,
        connection: impl Connection + 'static,
    ) -> Self {
        let Workbench { setup, collections } = workbench;
        let client = Client { connection: Box::new(connection), wants_events: common.events };
        let client = Arc::new(client);
        let progress = if common.events { reporting_to(&client) } else { Progress::default() };
        Self {
            session: Session::new(&common.tables, progress, client.clone()),
            common,
            body,
            collections: collections.clone(),
            most_men: setup.pools().map(TablePool::max_men).max().unwrap_or_default(),
            judge: setup.judge.clone(),
            client,
        }
    }

    /// The request with the host's own engine and address of online tables.
    pub fn equip(&self, mut request: StudyRequest) -> StudyRequest {
        let JudgeSetup { engine, online_address } = self.judge.clone();
        request.judge.engine = engine;
        request.judge.online_address = online_address;
        request
    }

    /// Does the work, and tells the client how it ended.
    pub fn run(self, work: Work) {
        let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&self)));
        let done = attempt.unwrap_or_else(|_| {
            Err(JobError::internal("the work stopped on a bug; the terminal has the details"))
        });

        let refusal = done.err().map(Refusal::from);
        if self.common.events {
            self.client.tell(&Event::<()>::End(refusal));
        } else if let Some(refusal) = refusal {
            let _ = self.client.send(Message::Failed(refusal));
        }
    }

    /// Sends one of the results.
    pub fn result(&self, result: &impl Serialize) -> Done {
        let line =
            if self.common.events { json_line(&Event::Result(result)) } else { json_line(result) };
        self.client.send(Message::Line(line))
    }

    /// Sends the next result as far as it is known, if the client wants events.
    pub fn partial(&self, result: &impl Serialize) {
        self.client.tell(&Event::Partial(result));
    }

    /// Sends a file as the whole answer.
    pub fn file(&self, media_type: &'static str, bytes: impl Into<Bytes>) -> Done {
        self.client.send(Message::File(media_type, bytes.into()))
    }

    /// Reads the body, whatever its compression and encoding.
    pub fn reader(&self) -> Result<Reader<'static>, JobError> {
        let source = Source::new(&self.common.name, Cursor::new(self.body.clone()))?;
        let mut reader = Reader::new(source.encoding(self.common.encoding));
        reader.stop_with(self.session.progress());
        Ok(reader.variant(self.common.variant))
    }

    /// The body's records.
    pub fn records(&self) -> Result<Records, JobError> {
        Ok(Self::records_of(Input::new(self.reader()?)))
    }

    /// The same for studies, which must know when they are compared with their own collection.
    pub fn studies(&self) -> Result<Records, JobError> {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.body);
        let origin = Origin { identity: Some(hash.to_string().into()), ..Origin::PLAIN };
        Ok(Self::records_of(Input::new(self.reader()?).with_origin(origin)))
    }

    fn records_of(input: Input) -> Records {
        // A build may be holding all of rayon's threads.
        Records::new([input]).one_at_a_time(true)
    }

    /// The body's first record.
    pub fn record(&self) -> Result<Record, JobError> {
        let mut reader = self.reader()?;
        let record = reader.next().ok_or_else(|| self.emptiness())??;
        reader.take_notice().inspect(|notice| self.client.repaired(notice));
        Ok(record)
    }

    pub fn emptiness(&self) -> JobError {
        JobError::empty_input(&self.common.name)
    }
}

fn reporting_to(client: &Arc<Client>) -> Progress {
    // The handle outlives the job, and must not keep its answer open.
    let client = Arc::downgrade(client);
    let due = Mutex::new(Instant::now());
    Progress::new(move |report| {
        let Some(client) = client.upgrade() else { return };
        match report {
            Report::Note(note) => client.tell(&Event::<()>::Note(note.to_owned())),
            Report::Step { task, done, total, .. } => {
                let Ok(mut due) = due.try_lock() else { return };
                if Instant::now() >= *due || Some(done) == total {
                    *due = Instant::now() + PACE;
                    let step = Step { task: task.to_owned(), done, total };
                    // A slow reader misses a step rather than holding up the solver.
                    client.connection.offer(Message::Line(json_line(&Event::<()>::Progress(step))));
                }
            }
            _ => {}
        }
    })
}
