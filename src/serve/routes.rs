//! The server's addresses.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::{from_fn, map_response};
use axum::routing::{get, post};

use super::{Server, admission, answer, assets, guard};
use crate::workbench::{ROUTES, Refusal};

/// Every route and every file of the page, behind the guard.
pub fn router(server: Arc<Server>) -> Router {
    let mut router = Router::new();
    for asset in assets::ALL {
        let send = || async { answer::whole(asset.media_type, asset.bytes.into()) };
        let refuse = |method, uri| async { wrong_method("GET", method, uri) };
        router = router.route(asset.address, get(send).fallback(refuse));
    }
    for route in ROUTES {
        let start =
            move |State(server), request: Request| admission::start_job(server, route, request);
        let refuse = |method, uri| async { wrong_method("POST", method, uri) };
        router = router.route(route.path, post(start).fallback(refuse));
    }

    router
        .fallback(not_found)
        .layer(from_fn(guard::only_our_own))
        .layer(map_response(answer::add_policy))
        .with_state(server)
}

fn wrong_method(right: &str, method: Method, uri: Uri) -> Refusal {
    let why = format!("{} takes {right}, not {method}", uri.path());
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, why)
}

async fn not_found() -> Refusal {
    let public = ROUTES.iter().map(|route| route.path).filter(|path| path.starts_with("/api/"));
    let known = public.collect::<Vec<_>>().join(", ");
    Refusal::new(StatusCode::NOT_FOUND, format!("there is no such address; known are /, {known}"))
}
