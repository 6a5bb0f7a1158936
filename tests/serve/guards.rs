//! Who may ask, for what, and how much.

#[cfg(unix)]
use std::io::Read;

use crate::common::program;
use crate::server::Server;

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    const LISTENING: &str = "0A";
    let server = Server::start();
    let port = format!(":{:04X}", server.address.port());
    let read = |file| std::fs::read_to_string(file).unwrap_or_default();
    let sockets = read("/proc/net/tcp") + &read("/proc/net/tcp6");
    let rows = sockets.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let ours: Vec<_> = rows.filter(|row| row[1].ends_with(&port) && row[3] == LISTENING).collect();
    let loopback = format!("{:08X}{port}", u32::from_ne_bytes([127, 0, 0, 1]));
    assert_eq!(ours.iter().map(|row| row[1]).collect::<Vec<_>>(), [loopback]);
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start();
    let [host, origin] = ["Host: ", "Origin: http://"].map(|it| format!("{it}{}", server.address));
    let cases: [(&[&str], u16); 13] = [
        (&[&host], 200),
        (&[&host, &origin], 200),
        (&["Host: LocalHost:8000", "Origin: http://localhost:8000"], 200),
        (&["Host: [::1]:8000"], 200),
        (&[], 403),
        (&["Host: other.example"], 403),
        (&["Host: localhost.other.example"], 403),
        (&["Host: other.example@localhost"], 403),
        (&["Host: other.example", "Origin: http://other.example"], 403),
        (&[&host, "Host: other.example"], 403),
        (&[&host, "Origin: http://other.example"], 403),
        (&[&host, "Origin: http://127.0.0.1:1"], 403),
        (&[&host, "Origin: null"], 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.request("GET /", headers, b"").status, status, "{headers:?}");
        let headers = [headers, &["Content-Length: 5"]].concat();
        let reply = server.request("POST /api/force", &headers, b"1. e4");
        assert_eq!(reply.status, status, "{headers:?}");
        assert!(!reply.head.contains("access-control"));
    }
    let page = server.request("GET /", &[&host], b"");
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
}

#[test]
fn no_path_in_a_request_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("private.pgn");
    std::fs::write(&file, "[White \"Kept private\"]\n[FEN \"k7/8/1K6/8/8/8/8/7R w\"]\n\n*")
        .unwrap();
    let (server, path) = (Server::start(), file.to_str().unwrap());
    let as_url = format!("/{}", path.replace('\\', "/").trim_start_matches('/'));
    for target in [&as_url, &format!("/../..{as_url}"), "/Cargo.toml", "/bundle/app.js"] {
        assert_eq!(server.request(&format!("GET {target}"), &["Host: localhost"], b"").status, 404);
    }
    let named: String = form_urlencoded::byte_serialize(path.as_bytes()).collect();
    let mate = "k7/8/1K6/8/8/8/8/7R w";
    let requests = [
        ("/api/study".to_owned(), path),
        (format!("/api/study?name={named}"), ""),
        (format!("/api/study?syzygy={named}"), mate),
        (format!("/api/tables/probe?draw={named}"), mate),
        (format!("/api/force?values={named}"), mate),
        (format!("/api/eval?weights={named}"), mate),
        ("/page/example".to_owned(), path),
    ];
    for (target, body) in requests {
        let reply = server.post(&target, body);
        assert!(matches!(reply.status, 400 | 422), "{target}: {}", reply.body);
        assert!(!reply.body.contains("Kept private"));
    }
}

#[test]
fn a_body_past_the_limit_is_refused_unread() {
    let server = Server::start();
    for (route, mebibytes) in [("/api/study", 32), ("/api/values/fit", 512)] {
        let length = format!("Content-Length: {}", (mebibytes << 20) + 1);
        let reply = server.request(&format!("POST {route}"), &["Host: localhost", &length], b"");
        let (status, why) = reply.refusal();
        assert!(status == 413 && why.contains(&format!("limit of {mebibytes} MiB")), "{why}");
    }
    let mut at_limit = b"PK\x03\x04".to_vec();
    at_limit.resize(32 << 20, 0);
    assert!(server.post("/api/study", at_limit).refusal().1.contains("ZIP"));
}

#[test]
fn jobs_are_limited_and_end_with_their_connection() {
    let server = Server::start();
    let mut jobs: Vec<_> = (0..5).map(|_| server.endless_job()).collect();
    let (status, why) = server.post("/api/force", "1. e4").refusal();
    assert!(status == 429 && why.contains("5 jobs are running"), "{why}");
    assert_eq!(server.post("/page/position", "1. e4").status, 200);

    jobs.clear();
    jobs.extend((0..5).map(|_| server.endless_job()));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start();
    let port = server.address.port().to_string();
    let second = program().args(["serve", "--no-open", "--port", &port]).output().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&second.stderr).contains(&format!("port {port}")));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_server_and_its_jobs() {
    let mut server = Server::start();
    let mut job = server.endless_job();
    let signal = format!("kill -INT {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    job.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_head_request_gets_the_length_and_refusals_get_the_policy() {
    let server = Server::start();
    let whole = server.request("GET /app.css", &["Host: localhost"], b"");
    let head = server.request("HEAD /app.css", &["Host: localhost"], b"");
    assert_eq!((head.status, head.body.as_str()), (200, ""));
    assert!(head.head.contains(&format!("content-length: {}", whole.body.len())));

    let refused = [
        ("POST /", "Host: localhost", 405),
        ("GET /api/study", "Host: localhost", 405),
        ("GET /api", "Host: localhost", 404),
        ("GET /api", "Host: other.example", 403),
        ("GET /api/study", "Host: other.example", 403),
    ];
    for (line, host, status) in refused {
        let reply = server.request(line, &[host], b"");
        assert_eq!(reply.refusal().0, status, "{line}");
        assert!(reply.head.contains("content-security-policy: default-src 'self'"), "{line}");
    }
}
