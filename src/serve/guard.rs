//! Keeps other web sites from using the server through the user's browser.
//!
//! A foreign page that sends a request gives itself away by its Origin. One that has its own name
//! resolve to this machine does so by its Host.

use std::net::IpAddr;

use axum::Extension;
use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use crate::workbench::Refusal;

/// The address of this machine at which a request arrived.
#[derive(Clone, Copy)]
pub struct LocalAddress(pub IpAddr);

/// Lets a request through if it names this server, and comes from the server's own page or from
/// none.
pub async fn only_our_own(
    Extension(LocalAddress(local)): Extension<LocalAddress>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    check(request.headers(), local)?;
    Ok(next.run(request).await)
}

fn check(headers: &HeaderMap, local: IpAddr) -> Result<(), Refusal> {
    let refuse = |why| Err(Refusal::new(StatusCode::FORBIDDEN, why));
    let hosts: Vec<_> = headers.get_all(HOST).iter().map(|host| host.to_str().ok()).collect();
    let host = match hosts[..] {
        [Some(host)] if is_ours(host, local) => host,
        _ => return refuse("the Host header must be localhost or this server's IP address"),
    };

    let own = format!("http://{host}");
    let is_own = |origin: &[u8]| origin.eq_ignore_ascii_case(own.as_bytes());
    if !headers.get_all(ORIGIN).iter().all(|origin| is_own(origin.as_bytes())) {
        return refuse("the Origin header names another site");
    }
    Ok(())
}

/// The port is not compared, since a tunnel may change it.
fn is_ours(host: &str, local: IpAddr) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_here = address.is_ok_and(|ip| ip.is_loopback() || ip == local.to_canonical());
        !host.contains('@') && (is_here || name.eq_ignore_ascii_case("localhost"))
    })
}
