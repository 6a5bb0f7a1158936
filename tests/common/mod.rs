//! Running the program, with tables that all tests share.

#![allow(dead_code, reason = "each test program uses a part")]

use std::process::Command;

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The program, free of the settings of whoever runs the tests.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_assay"));
    // Under Wine the path lacks its drive, and a test may run the program on another one.
    let tables = std::path::absolute(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables")).unwrap();
    command.env("ASSAY_TABLES", tables);
    command.env_remove("ASSAY_CACHE_SIZE").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `command` to its end, with `input` on standard input.
pub fn run(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The exit status, standard output and standard error.
pub fn assay(args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = program();
    command.args(args);
    let Run { status, out, err } = run(command, input);
    (status, out, err)
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
