//! `assay tables` and `assay analyse`, as a user runs them.

mod common;

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const SAAVEDRA: &str = "8/8/1KP5/3r4/8/8/8/k7 w";

fn assay(folder: &Path, args: &[&str]) -> Command {
    let mut command = common::program();
    command.args(args).env("ASSAY_TABLES", folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

fn rows(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", text(&output.stderr));
    common::json_lines(text(&output.stdout))
}

fn json(folder: &Path, args: &[&str]) -> Vec<Value> {
    rows(&assay(folder, args).args(["--format", "json"]).output().unwrap())
}

fn files(folder: &Path, extension: &str) -> Vec<std::path::PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all =
        entries.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn assert_whole_and_right(folder: &Path) {
    let stats = &json(folder, &["tables", "stats", "KRvKP"])[0];
    assert_eq!(stats["white_to_move"]["longest_win"], 51);
    assert_eq!(stats["black_to_move"]["longest_win"], 85);
    let reports = json(folder, &["tables", "verify", "--sample", "2000"]);
    assert!(reports.len() > 5 && reports.iter().all(|report| report["wrong"] == 0));
}

#[test]
fn probe_gives_values_for_the_mover_with_and_without_drawn_positions() {
    let folder = tempfile::tempdir().unwrap();
    let plain = &json(folder.path(), &["tables", "probe", SAAVEDRA])[0];
    assert_eq!(
        (&plain["index"], &plain["result"], &plain["dtm"]),
        (&json!(1), &json!("win"), &json!(51))
    );
    assert_eq!(plain["moves"][0], json!({"uci": "c6c7", "san": "c7", "result": "win", "dtm": 51}));

    let drawn = |member: &str, extra: &[&str]| {
        let args = [&["tables", "probe", SAAVEDRA, "--draw", member], extra].concat();
        let row = json(folder.path(), &args).remove(0);
        (row["result"].clone(), row["dtm"].clone())
    };
    assert_eq!(drawn("8/2P5/1K6/3r4/8/8/8/k7 b", &[]), (json!("draw"), Value::Null));
    assert_eq!(drawn("8/5P2/6K1/4r3/8/8/8/7k b", &[]), (json!("win"), json!(51)));
    assert_eq!(drawn("8/5P2/6K1/4r3/8/8/8/7k b", &["--mirrors"]), (json!("draw"), Value::Null));
}

#[test]
fn analyse_shows_the_board_the_moves_and_the_audit() {
    let folder = tempfile::tempdir().unwrap();
    let report = &json(folder.path(), &["analyze", "examples/saavedra.pgn"])[0];
    assert!(report["fen"].as_str().unwrap().starts_with(SAAVEDRA));
    assert_eq!(
        (&report["table"]["dtm"], &report["study"]["verdict"]),
        (&json!(51), &json!("duals"))
    );
    assert!(report["force"].is_object());
    let shown = assay(folder.path(), &["analyse", "examples/saavedra.pgn"]).output().unwrap();
    assert!(text(&shown.stdout).contains("White to move: mate in 26"));

    let opening = &json(folder.path(), &["analyse", "1. e4 e5"])[0];
    assert_eq!(
        (&opening["ply"], opening.get("table"), opening.get("study")),
        (&json!(2), None, None)
    );
}

#[test]
fn the_limit_on_the_folder_comes_from_the_flag_or_else_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    let build = |variable: &str, flags: &[&str]| {
        let mut command = assay(folder.path(), &["tables", "build", "KQvK"]);
        command.env("ASSAY_CACHE_SIZE", variable).args(flags);
        common::run(command, "")
    };
    assert!(build("plenty", &[]).err.contains("ASSAY_CACHE_SIZE: give a size"));
    assert!(build("2k", &[]).err.contains("the limit is 2 kB"));
    assert_eq!(build("2k", &["--cache-size", "1G"]).status, 0);
    assert_eq!(build("", &[]).status, 0);
}

#[test]
fn analyse_lets_one_records_tables_make_way_for_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let command = assay(folder.path(), &["analyse", "-", "--depth", "1", "--cache-size", "120k"]);
    let run = common::run(command, "k7/8/1K6/8/8/8/8/7R w\nk7/8/1K6/8/8/8/8/6Q1 w\n");
    assert!(run.status == 0 && run.err.contains("KRvK"), "{}", run.err);
}

#[test]
fn bad_requests_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&[&str], &str); 8] = [
        (&["probe", SAAVEDRA, "--max-men", "3"], "4 men are out of range"),
        (&["probe", SAAVEDRA, "--draw", "8/8/8/8/8/8/8/K7 w"], "--draw"),
        (&["probe", SAAVEDRA, "--at", "3"], "no ply 3"),
        (&["build", "KXvK"], "'X'"),
        (&["build", "KQRBvKRR"], "7 men are out of range"),
        (&["stats", "KQvK", "--variant", "atomic"], "no tables for"),
        (&["verify", "KQvK"], "has not been built"),
        (&["clear"], "--all"),
    ];
    for (args, expected) in cases {
        let output = assay(folder.path(), &["tables"]).args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
        assert!(
            output.stdout.is_empty() && text(&output.stderr).contains(expected),
            "{args:?}: {output:?}"
        );
    }
}

#[test]
fn clear_removes_what_list_shows_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(json(folder.path(), &["tables", "build", "--men", "3"]).len(), 5);
    let notes = folder.path().join("chess/KQvK/notes.txt");
    std::fs::write(&notes, "mine").unwrap();
    assert_eq!(json(folder.path(), &["tables", "clear", "KvKR"])[0]["material"], "KRvK");
    assert_eq!(json(folder.path(), &["tables", "list"]).len(), 4);
    json(folder.path(), &["tables", "clear", "--all"]);
    assert!(json(folder.path(), &["tables", "list"]).is_empty() && notes.exists());
}

#[test]
fn a_build_killed_at_any_moment_resumes_without_loss() {
    let folder = tempfile::tempdir().unwrap();
    for kills in 0.. {
        let finished = files(folder.path(), "atb");
        let mut child = assay(folder.path(), &["tables", "build", "KRvKP"]).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(3 * kills));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            finished.iter().all(|path| path.exists()) && !text(&output.stderr).contains("damaged")
        );
        if output.status.success() {
            assert!(kills > 0);
            break;
        }
    }
    assert!(files(folder.path(), "part").is_empty());
    assert_whole_and_right(folder.path());
}

#[test]
fn two_processes_share_one_build() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || assay(folder.path(), &["tables", "stats", "KRvKP", "--format", "json"]).spawn().unwrap();
    let [first, second] = [start(), start()].map(|child| rows(&child.wait_with_output().unwrap()));
    assert_eq!(first, second);
    assert_eq!(files(&folder.path().join("chess/KRvKQ"), "atb").len(), 1);
    assert_whole_and_right(folder.path());
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_is_reported_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    // A limit on the size of files fails a write midway, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 200; exec \"$0\" tables build KRvKP";
    let mut limited = Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_assay")]).env("ASSAY_TABLES", folder.path());
    let output = limited.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("cannot write"), "{output:?}");
    assert!(files(folder.path(), "part").is_empty() && !files(folder.path(), "atb").is_empty());
    assert_whole_and_right(folder.path());
}

#[cfg(unix)]
#[test]
fn a_long_build_says_what_it_takes_and_stops_on_ctrl_c() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let mut child = assay(folder.path(), &["tables", "build", "KRPvKR"]).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().contains("MB of disk"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        files(folder.path(), "part").is_empty() && !folder.path().join("chess/KRPvKR").exists()
    );
}
