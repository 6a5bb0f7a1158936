//! What the program does when it is started without arguments.

use std::io::{self, IsTerminal};

/// The command that whoever started the program must have meant, if that can be told.
pub fn implied_command() -> Option<&'static str> {
    let workbench = cfg!(feature = "serve").then_some("serve");
    if io::stdin().is_terminal() {
        // A double click opens a terminal on Windows and macOS.
        workbench
    } else if has_input() {
        Some("uci")
    } else {
        // A file manager on Linux gives no input at all, and neither does a script.
        let is_desktop = ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
        workbench.filter(|_| is_desktop)
    }
}

/// Whether standard input is a pipe, a socket or a file, rather than `/dev/null`.
#[cfg(unix)]
fn has_input() -> bool {
    use std::os::unix::fs::FileTypeExt;

    let about = same_file::Handle::stdin().and_then(|input| input.as_file().metadata());
    about.is_ok_and(|about| !about.file_type().is_char_device())
}

#[cfg(not(unix))]
fn has_input() -> bool {
    true
}
