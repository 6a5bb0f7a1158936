//! What is particular to Windows. `.ci/windows` runs this under Wine.

#![cfg(windows)]

mod common;

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use common::{json_lines, program, run};

const FEN: &str = "8/8/1KP5/3r4/8/8/8/k7 w";
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const DETACHED_PROCESS: u32 = 8;
const FILE_SHARE_READ: u32 = 1;
const CTRL_C_EVENT: u32 = 0;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32)
    -> i32;
    safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
    fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
}

#[test]
fn wildcards_are_expanded() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.fen", "B.FEN", "c.txt"] {
        fs::write(folder.path().join(name), FEN).unwrap();
    }
    let mut command = program();
    command.current_dir(&folder).args(["study", "*.fen", "--format", "json"]);
    let audited = run(command, "");
    assert_eq!(json_lines(&audited.out).len(), 2, "{}", audited.err);
}

#[test]
fn results_are_kept_if_another_program_has_their_file_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maps.json");
    fs::write(&path, "old").unwrap();
    let _viewer = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();

    let mut command = program();
    command.args(["force", FEN, "-o"]).arg(&path);
    let mapped = run(command, "");
    assert_eq!(mapped.status, 2);
    assert!(mapped.err.contains("maps-2.json instead"), "{}", mapped.err);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    let kept = fs::read_to_string(folder.path().join("maps-2.json")).unwrap();
    assert_eq!(json_lines(&kept).len(), 1);
}

#[test]
fn an_example_of_the_help_runs_in_cmd() {
    let (_, help, _) = common::assay(&["force", "--help"], "");
    let example = help.lines().find(|line| line.starts_with("  assay ") && line.contains('"'));
    let program = std::path::absolute(env!("CARGO_BIN_EXE_assay")).unwrap();

    let mut shell = Command::new("cmd.exe");
    shell.current_dir(program.parent().unwrap()).raw_arg(format!("/c {}", example.unwrap().trim()));
    let mapped = run(shell, "");
    assert_eq!(mapped.status, 0, "{}", mapped.err);
}

/// Joins the console of a process and presses Ctrl-C there, which reaches all that share it.
/// Returns how many those are, this one included.
fn press_ctrl_c(process: u32) -> u32 {
    extern "system" fn ignore(_event: u32) -> i32 {
        1
    }
    assert_ne!(AttachConsole(process), 0);
    assert_ne!(SetConsoleCtrlHandler(Some(ignore), 1), 0);

    let mut listeners = [0; 8];
    // SAFETY: the array has the room that is stated.
    let count = unsafe { GetConsoleProcessList(listeners.as_mut_ptr(), 8) };
    assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), 0);
    count
}

#[test]
fn ctrl_c_stops_a_match_without_reaching_its_engines() {
    // A process has only one console, so a second run of this test does the pressing.
    if let Ok(referee) = std::env::var("PRESS_CTRL_C_AT") {
        std::process::exit(press_ctrl_c(referee.parse().unwrap()).cast_signed());
    }

    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    let engine = std::path::absolute(env!("CARGO_BIN_EXE_assay")).unwrap();
    let mut command = program();
    command.arg("match").args([&engine, &engine]).args(["--games", "9998", "--nodes", "50"]);
    command.arg("--pgn").arg(&games).stdin(Stdio::null()).stdout(Stdio::null());
    let mut referee = command.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
    while games.metadata().map_or(true, |about| about.len() == 0) {
        assert_eq!(referee.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(50));
    }

    let mut presser = Command::new(std::env::current_exe().unwrap());
    presser.arg("ctrl_c").env("PRESS_CTRL_C_AT", referee.id().to_string());
    let listeners = presser.creation_flags(DETACHED_PROCESS).output().unwrap().status.code();
    if listeners != Some(2) {
        referee.kill().unwrap();
    }
    assert_eq!((listeners, referee.wait().unwrap().code()), (Some(2), Some(130)));
}
