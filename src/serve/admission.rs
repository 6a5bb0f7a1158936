//! From a request to its job, and the limits on the way.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout;

use super::answer::Running;
use super::{Server, limits};
use crate::jobs::JobError;
use crate::workbench::{Load, Order, Refusal, Route};

/// Lines that a job may be ahead of its client.
const BACKLOG: usize = 64;
/// The engine's search recurses deeply.
const STACK_BYTES: usize = 16 << 20;

/// Starts a request's work on a thread of its own, and answers once it has something to show.
pub async fn start_job(
    server: Arc<Server>,
    route: &Route,
    request: Request,
) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let most = route.most_bytes();
    if body.size_hint().lower() > most as u64 {
        return Err(Refusal::too_large(most));
    }

    let admitted = admit(&server, route, &head.uri).await;
    // A browser hears no refusal until it has sent everything, so the body is read in any case.
    let bytes = receive(body, most, admitted.is_ok()).await?;
    let (order, place) = admitted?;

    let (sender, messages) = mpsc::channel(BACKLOG);
    let task = server.workbench.task(order, bytes, sender);
    let running = Running { messages, progress: task.progress().clone() };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        task.run();
        drop(place);
    });
    worker.map_err(|cause| JobError::internal(format!("cannot start a thread: {cause}")))?;

    running.answer().await
}

/// Reads the options, and waits for a place.
async fn admit(
    server: &Server,
    route: &Route,
    uri: &Uri,
) -> Result<(Order, OwnedSemaphorePermit), Refusal> {
    let order = server.workbench.order(route, uri.query().unwrap_or_default())?;

    let (places, most, what) = match route.load {
        Load::Lookup => (&server.lookups, limits::LOOKUPS, "lookups"),
        Load::Job | Load::Archive => (&server.jobs, limits::JOBS, "jobs"),
    };
    let Ok(Ok(place)) = timeout(limits::QUEUE, Arc::clone(places).acquire_owned()).await else {
        let why = format!("{most} {what} are running, which is the limit; cancel one, or wait");
        return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, why));
    };
    Ok((order, place))
}

/// Reads a body of at most `most` bytes, and returns it if it is to be kept.
async fn receive(mut body: Body, most: usize, keep: bool) -> Result<Bytes, Refusal> {
    let mut bytes = Vec::new();
    let mut size = 0;
    loop {
        let data = match timeout(limits::SILENCE, body.frame()).await {
            Ok(None) => return Ok(bytes.into()),
            Ok(Some(Ok(frame))) => frame.into_data().unwrap_or_default(),
            Ok(Some(Err(why))) => {
                let why = format!("the body is broken: {why}");
                return Err(Refusal::new(StatusCode::BAD_REQUEST, why));
            }
            Err(_) => {
                return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body stopped arriving"));
            }
        };

        size += data.len();
        if size > most {
            return Err(Refusal::too_large(most));
        }
        if keep {
            bytes.extend_from_slice(&data);
        }
    }
}
