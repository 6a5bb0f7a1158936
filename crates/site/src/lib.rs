//! Internal to `chess-assay`: the workbench's routes as a WebAssembly module for `wasm32-wasip1`.
//!
//! `web/src/site/module.ts` runs it in a worker, and gives it a clock and a folder through WASI.
//! It has one thread, so it answers one request at a time. To cancel one, the page ends the worker.

#![cfg(target_family = "wasm")]

mod page;

use std::sync::OnceLock;

use chess_assay::jobs::{Choices, JobError, TablePool};
use chess_assay::workbench::{Connection, Message, ROUTES, Refusal, Setup, Task, Workbench};

use self::page::{Page, Part};

/// The folder of tables. The page keeps what is finished in it.
const TABLES: &str = "/tables";
/// The folder for temporary files, which last as long as the worker.
const SCRATCH: &str = "/tmp";
/// Bytes of memory for the tables. A module can address 4 GiB, and several may be at work.
const MEMORY: u64 = 1_500_000_000;
/// Bytes of tables, past which other endings make way. All those of up to five men take about 8 GB.
const CACHE_SIZE: u64 = 4_000_000_000;

static WORKBENCH: OnceLock<Result<Workbench, Refusal>> = OnceLock::new();

/// Answers the request that the page holds, with tables of up to `max_men` men. The range is that
/// of the module's first request.
#[unsafe(no_mangle)]
pub extern "C" fn answer(max_men: usize) {
    let workbench = WORKBENCH.get_or_init(|| open(max_men)).as_ref();
    match workbench.map_err(Refusal::clone).and_then(task) {
        Ok(task) => task.run(),
        Err(refusal) => Page.offer(Message::Failed(refusal)),
    }
}

fn open(max_men: usize) -> Result<Workbench, Refusal> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().map_err(JobError::internal)?;
    // WASI has no usual place for temporary files. This fails only if one has been named already.
    let _ = tempfile::env::override_temp_dir(SCRATCH.as_ref());

    let choices = Choices {
        folder: Some(TABLES.into()),
        max_men,
        memory: Some(MEMORY),
        cache_size: Some(CACHE_SIZE),
        threads: Some(1),
    };
    Ok(Workbench::new(Setup {
        tables: TablePool::open_without_syzygy(&choices)?,
        larger_tables: None,
        variant: Default::default(),
        judge: Default::default(),
    }))
}

fn task(workbench: &Workbench) -> Result<Task, Refusal> {
    let address = String::from_utf8(Part::Address.read()).map_err(JobError::internal)?;
    let (path, options) = address.split_once('?').unwrap_or((&address, ""));
    let route = ROUTES.iter().find(|route| route.path == path);
    let route = route.ok_or_else(|| JobError::internal(format!("there is no route {path}")))?;
    if Part::Body.size() > route.most_bytes() {
        return Err(Refusal::too_large(route.most_bytes()));
    }

    let order = workbench.order(route, options)?;
    Ok(workbench.task(order, Part::Body.read().into(), Page))
}
