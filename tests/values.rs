//! The `values` commands, through the program.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

use serde_json::Value;

/// Sixty games. White is a pawn up and wins two in three, or level and wins half, whatever the ratings.
fn games() -> String {
    let game = |moves, result, rating| {
        format!(
            "[Event \"Test\"]\n[Result \"{result}\"]\n[WhiteElo \"{rating}\"]\n\
             [BlackElo \"1800\"]\n\n{moves} {result}\n\n"
        )
    };
    let five = |rating| {
        let ahead = ["1-0", "1-0", "0-1"].map(|result| game("1. e4 d5 2. exd5 e6", result, rating));
        ahead.concat() + &["1-0", "0-1"].map(|result| game("1. e4 e5", result, rating)).concat()
    };
    [1600, 1800, 2000].map(five).concat().repeat(4)
}

/// The exit status, standard output and standard error of `assay values ARGS` in `folder`.
fn run(folder: &Path, args: &str, input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut command = common::program();
    command.current_dir(folder).arg("values").args(args.split(' '));
    let common::Run { status, out, err } = common::run(command, input);
    (status, out, err)
}

fn pawn_elo(json: &str) -> f64 {
    let fit: Value = serde_json::from_str(json).unwrap();
    fit["fits"][0]["terms"]["pawn"]["elo"].as_f64().unwrap()
}

/// Odds of two to one.
const PAWN: f64 = 120.411_998;

#[test]
fn a_fit_comes_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let (status, text, _) = run(folder.path(), "fit - --snapshot end-1", games());
    assert_eq!(status, 0);
    assert!(text.contains("60 of 60 games kept") && text.contains("120.4"), "{text}");
    assert!(text.contains("No queen: it is constant"), "{text}");
    for (name, expected) in [("a.json", "\"elo\":120.4"), ("a.csv", ",120.4"), ("a.html", "<svg")] {
        let (status, _, warnings) =
            run(folder.path(), &format!("fit - --snapshot end-1 -o {name}"), games());
        assert!(status == 0 && warnings.contains("no queen: it is constant"), "{warnings}");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains(expected));
    }
}

#[test]
fn an_extract_feeds_a_fit() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), "extract - --snapshot end-1 -o rows.parquet", games()).0, 0);
    let parquet = fs::read(folder.path().join("rows.parquet")).unwrap();
    for args in ["fit rows.parquet --format json", "fit - --format json"] {
        assert!((pawn_elo(&run(folder.path(), args, parquet.clone()).1) - PAWN).abs() < 1e-5);
    }
    assert_eq!(run(folder.path(), "extract -", games()).1.lines().count(), 61);
}

#[test]
fn damage_gives_the_rest_and_status_1() {
    let folder = tempfile::tempdir().unwrap();
    let corrupt = games() + &games()[..90].replace("exd5", "exd6") + "\n";
    let cut = games() + &games()[..78];
    for (input, message) in [(corrupt, "line 426, game 61: illegal move"), (cut, "game 61")] {
        let (status, json, errors) =
            run(folder.path(), "fit - --snapshot end-1 --format json", input);
        assert!(status == 1 && errors.contains(message), "{errors}");
        assert!((pawn_elo(&json) - PAWN).abs() < 1e-5);
    }
}

#[test]
fn nothing_to_fit_gives_the_cause_and_status_2() {
    let folder = tempfile::tempdir().unwrap();
    for (args, input, cause) in [
        ("fit - -o fit.json", games().replace("1800", "?"), "--no-elo"),
        ("fit - --preset pav-2021", games(), "60 ended in another way"),
        ("fit - --min-elo 1900", games(), "too few games"),
        ("fit -", String::new(), "no games"),
        ("fit missing.pgn", String::new(), "missing.pgn"),
        ("fit - --terms materiel", String::new(), "`materiel` is not a term"),
        ("fit - --snapshot last", String::new(), "end-K, ply-N or random"),
        ("fit - --quiet", String::new(), "--quiet-only"),
        ("fit - --since 2022 --until 2021", games(), "after they end"),
        ("extract - --min-plies 9 -o rows.csv", games(), "no game gave a row"),
    ] {
        let (status, output, errors) = run(folder.path(), args, input);
        assert!(status == 2 && output.is_empty() && errors.contains(cause), "{args}: {errors}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn fetch_prints_what_it_brought_and_names_what_it_could_not() {
    let name = |month| format!("lichess_db_atomic_rated_{month}.pgn.zst");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let base = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
            let (status, body) = match &request[0] {
                asked if asked.contains("list") => (200, name("2020-01") + "\n" + &name("2020-02")),
                asked if asked.contains("sha256") => (200, format!("{hash}  {}", name("2020-02"))),
                asked if asked.contains("2020-02") => (200, "abc".to_owned()),
                _ => (404, String::new()),
            };
            let head = format!("Connection: close\r\nContent-Length: {}", body.len());
            write!(stream, "HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}").unwrap();
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let (status, paths, errors) =
        run(folder.path(), &format!("fetch atomic 2020 --dir games --base-url {base}"), "");
    assert!(status == 1 && errors.contains("2020-01") && errors.contains("404"), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join(paths.trim())).unwrap(), "abc");

    let into_file = format!("fetch atomic 2020 -o {} --base-url {base}", paths.trim());
    assert!(run(folder.path(), &into_file, "").2.contains("is a file, not a folder"));
}
