//! What every command shares: input, output, exit status and interruption.

mod common;

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use common::{Run, json_lines, program, run};

const FEN: &str = "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1";

fn force(args: &[&str], stdin: &str) -> Run {
    let mut command = program();
    command.arg("force").args(args);
    run(command, stdin)
}

fn spawn(args: &[&str]) -> Child {
    let mut command = program();
    command.arg("force").args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn indices(text: &str) -> Vec<u64> {
    json_lines(text).iter().map(|row| row["index"].as_u64().unwrap()).collect()
}

#[test]
fn a_position_may_be_typed_piped_or_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("no extension");
    fs::write(&path, FEN).unwrap();
    let typed = force(&[FEN, "--format", "json"], "");
    assert_eq!((typed.status, indices(&typed.out), &*typed.err), (0, vec![1], ""));
    assert_eq!(force(&["-", "--format", "json"], FEN).out, typed.out);
    assert_eq!(force(&[path.to_str().unwrap(), "--format", "json"], "").out, typed.out);
}

#[test]
fn bad_records_are_named_and_the_rest_done_in_order() {
    let text: String = (1..=600)
        .map(|n| if n == 2 { "8/8/8/8 w\n".to_owned() } else { format!("{FEN}\n") })
        .collect();
    for threads in ["1", "3"] {
        let run = force(&["-", "--format", "json", "--threads", threads], &text);
        assert_eq!(indices(&run.out), (1..=600).filter(|&n| n != 2).collect::<Vec<_>>());
        assert_eq!(run.status, 1);
        assert!(
            run.err.contains("error: standard input, line 2, position 2: bad FEN"),
            "{}",
            run.err
        );
    }
}

#[test]
fn status_is_2_when_nothing_could_be_done() {
    for (args, words) in [
        (&["gmaes.pgn"][..], "gmaes.pgn: no such file"),
        (&["data/2013/01/games"], "no such file"),
        (&["."], "folder"),
        (&["-"], "no game or position"),
        (&["8/8/8/8/8/8/K6k w"], "bad FEN"),
        (&["1. e4 e4"], "illegal move `1... e4`"),
        (&["8/8/1KP5/3r4/8/8/8/k7", "w"], "in quotes"),
        (&[FEN, "--variant", "shogi"], "unknown variant"),
        (&[FEN, "--threads", "0"], "from 1 to"),
        (&[FEN, "-o", "map.doc"], "--format"),
        (&[FEN, "-o", "nowhere/map.json"], "no folder nowhere"),
    ] {
        let run = force(args, "");
        assert_eq!((run.status, &*run.out), (2, ""), "{args:?}");
        assert!(run.err.contains(words), "{args:?}: {}", run.err);
    }
}

#[test]
fn a_file_takes_its_format_from_its_name_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maps.JSONL");
    let name = path.to_str().unwrap();
    assert_eq!(force(&[FEN, "-o", name], "").out, "");
    assert_eq!(force(&["1. e5", "-o", name], "").status, 2);
    assert_eq!(indices(&fs::read_to_string(&path).unwrap()), [1]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn no_escape_reaches_a_pipe() {
    let run = force(&["-"], "[White \"\x1b[2J\"]\n1. e4 *\n[Event \"b\"]\n1. \x1b[2J *\n");
    assert_eq!(run.status, 1);
    assert!(!run.out.is_empty() && !format!("{}{}", run.out, run.err).contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&["-", "--format", "json"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(format!("{FEN}\n").repeat(100).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_input_is_not_replaced_by_the_results() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("positions.txt"), format!("{FEN}\n8/8/8/8 w\n"));
    fs::write(&path, &text).unwrap();
    let path = path.to_str().unwrap();
    let refused = force(&[path, "-o", path], "");
    assert!(refused.status == 2 && refused.err.contains("both an input and"), "{}", refused.err);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[cfg(unix)]
#[test]
fn devices_are_written_not_replaced() {
    assert_eq!(indices(&force(&[FEN, "--format", "json", "-o", "/dev/stdout"], "").out), [1]);
    assert_eq!(indices(&force(&[FEN, "--format", "json", "-o", "/dev/stderr"], "").err), [1]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_wait_for_input_leaves_no_file() {
    use std::io::{BufRead, BufReader};
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let mut child = spawn(&["-", "-o", folder.path().join("maps.json").to_str().unwrap()]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("8/8/8/8 w\n{FEN}\n").as_bytes()).unwrap();
    // The first record's error shows that the program is under way.
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    stderr.read_line(&mut String::new()).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
