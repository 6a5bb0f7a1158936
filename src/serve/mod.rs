//! The workbench's server: the embedded page, and the [workbench's routes](crate::workbench) over HTTP.
//!
//! One thread speaks HTTP and does nothing else. Each request that needs chess gets a thread of its
//! own, which streams its answer back and is cancelled when the client leaves.

mod admission;
mod answer;
mod assets;
mod guard;
mod limits;
mod routes;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::{Duration, Instant};

use assay_core::Progress;
use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::guard::LocalAddress;
use crate::workbench::{Setup, Workbench};

/// How often the server looks whether it has been asked to stop.
const PULSE: Duration = Duration::from_millis(100);
/// How long cancelled jobs may take to put their files in order.
const GRACE: Duration = Duration::from_secs(3);

/// What all requests share.
struct Server {
    workbench: Workbench,
    jobs: Arc<Semaphore>,
    lookups: Arc<Semaphore>,
}

/// Answers requests on `listener` until `stop` is cancelled.
pub fn run(listener: TcpListener, setup: Setup, stop: &Progress) -> io::Result<()> {
    let [jobs, lookups] = [limits::JOBS, limits::LOOKUPS].map(Semaphore::new).map(Arc::new);
    let server = Arc::new(Server { workbench: Workbench::new(setup), jobs, lookups });

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(accept(listener, routes::router(server.clone()), stop));

    // This closes every connection, and so cancels every job.
    drop(runtime);
    let stopped = Instant::now();
    while server.jobs.available_permits() < limits::JOBS && stopped.elapsed() < GRACE {
        std::thread::sleep(PULSE / 10);
    }
    served
}

/// `axum::serve` would wait for ever on a client that never finishes its headers.
async fn accept(listener: TcpListener, router: Router, stop: &Progress) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    while stop.check().is_ok() {
        match tokio::time::timeout(PULSE, listener.accept()).await {
            Ok(Ok((stream, _))) => drop(tokio::spawn(converse(stream, router.clone()))),
            // The client has gone already, or descriptors are short until others do.
            Ok(Err(_)) => tokio::time::sleep(PULSE).await,
            Err(_no_client_yet) => {}
        }
    }
    Ok(())
}

/// Answers the requests of one connection. If that breaks, there is nobody to tell.
async fn converse(stream: TcpStream, router: Router) {
    let Ok(local) = stream.local_addr() else { return };
    // Otherwise an answer's second packet can wait 40 ms for the first to be acknowledged.
    let _ = stream.set_nodelay(true);

    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(LocalAddress(local.ip()));
        router.call(request)
    });

    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::SILENCE);
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
