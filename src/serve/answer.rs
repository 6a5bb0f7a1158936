//! Responses: their headers, and bodies that stream from a job.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use assay_core::{Cancelled, Progress};
use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Frame;
use tokio::sync::mpsc::{Receiver, Sender};

use crate::workbench::{Connection, Message, Refusal, json_line};

const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";
/// The page loads nothing from elsewhere, runs no inline script, and cannot be framed.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";
/// Bytes about bad records that are held back while the status is still open.
const HELD_BYTES: usize = 1 << 20;

impl Connection for Sender<Message> {
    fn send(&self, message: Message) -> Result<(), Cancelled> {
        self.blocking_send(message).or(Err(Cancelled))
    }

    fn offer(&self, message: Message) {
        let _ = self.try_send(message);
    }
}

/// A job's messages. To drop this, as a closed connection does, cancels the job.
pub struct Running {
    pub messages: Receiver<Message>,
    pub progress: Progress,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Running {
    /// Waits until it is known whether the job has anything to show.
    pub async fn answer(mut self) -> Result<Response, Refusal> {
        let mut held = Vec::new();
        while held.len() < HELD_BYTES {
            match self.messages.recv().await {
                Some(Message::Aside(line)) => held.extend_from_slice(&line),
                Some(Message::Line(line)) => {
                    held.extend_from_slice(&line);
                    break;
                }
                Some(Message::File(media_type, bytes)) => return Ok(whole(media_type, bytes)),
                Some(Message::Failed(refusal)) => return Err(refusal),
                None => break,
            }
        }

        let lines = Lines { held: held.into(), job: self };
        Ok(([(header::CONTENT_TYPE, JSON_LINES)], Body::new(lines)).into_response())
    }
}

/// The lines that were held back, and then the rest as the job sends them.
struct Lines {
    held: Bytes,
    job: Running,
}

impl HttpBody for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let bytes = if self.held.is_empty() {
            match std::task::ready!(self.job.messages.poll_recv(context)) {
                Some(Message::Line(bytes) | Message::Aside(bytes) | Message::File(_, bytes)) => {
                    bytes
                }
                Some(Message::Failed(refusal)) => json_line(&refusal),
                None => return Poll::Ready(None),
            }
        } else {
            std::mem::take(&mut self.held)
        };
        Poll::Ready(Some(Ok(Frame::data(bytes))))
    }
}

/// An answer that is all there at once.
pub fn whole(media_type: &'static str, bytes: Bytes) -> Response {
    ([(header::CONTENT_TYPE, media_type)], bytes).into_response()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let is_busy = status == StatusCode::TOO_MANY_REQUESTS;
        let retry = is_busy.then_some([(header::RETRY_AFTER, "5")]);
        (status, retry, whole(JSON, json_line(&self))).into_response()
    }
}

/// Adds the headers that every answer has.
pub async fn add_policy(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // A page that outlived an upgrade would not fit the new server.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
