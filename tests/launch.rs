//! The program without arguments. `tests/python/test_launch.py` starts it on a terminal.

mod common;

use common::{program, run};

#[test]
fn on_a_pipe_it_is_an_engine() {
    let answer = run(program(), "uci\nisready\nquit\n");
    let last: Vec<_> = answer.out.lines().rev().take(2).collect();
    assert_eq!((answer.status, &last[..]), (0, &["readyok", "uciok"][..]), "{}", answer.err);
}

#[cfg(unix)]
#[test]
fn in_a_script_without_input_it_shows_its_help() {
    let mut command = program();
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.stdin(std::process::Stdio::null()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage: assay"));
}
