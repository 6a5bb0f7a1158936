//! The workbench's routes: from a request's address, options and body to the lines of its answer.
//!
//! Nothing here knows how a request arrives. There are two *hosts*: `assay serve`, which speaks
//! HTTP, and the static site, which runs this module as WebAssembly. It is no stable interface.

mod api;
mod collections;
mod job;
mod limits;
mod page;
mod query;
mod refusal;
mod routes;
#[cfg(test)]
mod typescript;

use std::path::PathBuf;

use assay_core::Progress;
use assay_notation::VariantName;
use bytes::Bytes;

use self::collections::Collections;
use self::job::{Common, Job, Work};
pub use self::job::{Connection, Message, json_line};
use self::query::Query;
pub use self::refusal::Refusal;
pub use self::routes::{Load, ROUTES, Route};
use crate::jobs::{JobError, TablePool};

/// What the workbench works with.
pub struct Setup {
    /// The tables for a request that names no range.
    pub tables: TablePool,
    /// The same folder with a range of six men, which the page offers on request.
    pub larger_tables: Option<TablePool>,
    /// The rules for input that names none.
    pub variant: VariantName,
    /// What studies are judged with.
    pub judge: JudgeSetup,
}

impl Setup {
    fn pools(&self) -> impl Iterator<Item = &TablePool> {
        std::iter::once(&self.tables).chain(&self.larger_tables)
    }
}

/// The means of judging that only whoever starts the workbench may choose. A request that could name
/// them would have it run any program, or send positions to any address.
#[derive(Debug, Clone, Default)]
pub struct JudgeSetup {
    /// A UCI engine to search with in place of ours.
    pub engine: Option<PathBuf>,
    /// The server of tables for requests that ask for `online`.
    pub online_address: Option<String>,
}

/// What all requests share.
pub struct Workbench {
    setup: Setup,
    collections: Collections,
}

/// A request whose options have been read. With its body, it makes a [`Task`].
pub struct Order {
    load: Load,
    common: Common,
    work: Work,
}

/// A request that is ready to be worked on.
pub struct Task {
    load: Load,
    job: Job,
    work: Work,
}

impl Task {
    /// The handle through which it is cancelled.
    pub fn progress(&self) -> &Progress {
        self.job.session.progress()
    }

    /// Does the work, and tells the client how it ended.
    pub fn run(self) {
        // The page makes a lookup after every move, and each would have to open its tables again.
        if self.load != Load::Lookup {
            self.job.session.release_tables();
        }
        self.job.run(self.work);
    }
}

impl Workbench {
    /// One that holds no known studies yet.
    pub fn new(setup: Setup) -> Self {
        Self { setup, collections: Collections::default() }
    }

    /// Reads a request's `options`, which are written as in a URL.
    pub fn order(&self, route: &Route, options: &str) -> Result<Order, Refusal> {
        let mut query = Query::new(options);
        let common = Common {
            variant: query.get("variant")?.unwrap_or(self.setup.variant),
            encoding: query.get("encoding")?,
            name: query.get("name")?.unwrap_or_else(|| "the input".to_owned()),
            events: query.flag("events")?,
            tables: self.tables(route, &mut query)?,
        };

        let work = (route.handler)(&mut query).and_then(|work| query.finish().map(|()| work));
        let work: Work = match work {
            Ok(work) => work,
            // A browser logs a failed status as an error of the page, which a typing slip is not.
            Err(refusal) if common.events => Box::new(|_| Err(refusal)),
            Err(refusal) => return Err(refusal.into()),
        };
        Ok(Order { load: route.load, common, work })
    }

    /// The task that answers through `connection`.
    pub fn task(&self, order: Order, body: Bytes, connection: impl Connection + 'static) -> Task {
        let Order { load, common, work } = order;
        Task { load, job: Job::new(self, common, body, connection), work }
    }

    /// The usual tables, unless the page asks for the larger range with `max-men`.
    fn tables(&self, route: &Route, query: &mut Query) -> Result<TablePool, JobError> {
        let is_page = route.path.starts_with("/page/");
        let asked: Option<usize> = if is_page { query.get("max-men")? } else { None };
        let found = self.setup.pools().find(|pool| asked.is_none_or(|men| pool.max_men() == men));
        found.cloned().ok_or_else(|| JobError::bad_option("max-men", "there is no such range"))
    }
}
