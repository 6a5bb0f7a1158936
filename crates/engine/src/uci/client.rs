//! Driving another program by UCI.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use assay_core::Progress;

use crate::search::Score;

/// Loading a network or tables may take this long, however impatient the caller is about moves.
pub const STARTUP: Duration = Duration::from_secs(10);
/// A longer line from an engine is read as several.
const MAX_LINE_BYTES: u64 = 1 << 16;
const CANCEL_POLL: Duration = Duration::from_millis(200);

/// Why a command got no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NoAnswer {
    /// The program has gone, in the way that the text says.
    Crashed(String),
    /// The time ran out, or the work was cancelled.
    Silent,
}

impl NoAnswer {
    fn to_greeting(&self, command: &str) -> String {
        match self {
            Self::Crashed(how) => format!("{how} before answering `{command}`"),
            Self::Silent => format!("no answer to `{command}`; is it a UCI engine?"),
        }
    }
}

/// A running engine. Threads carry its input and output, so that no pipe can block the caller.
pub struct Client {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    /// The name of each option that it offers, and the rest of that line.
    options: Vec<(String, String)>,
    progress: Progress,
}

impl Client {
    /// Starts a program, and waits up to `patience` for it to introduce itself.
    pub fn start(
        program: &OsStr,
        arguments: &[String],
        patience: Duration,
        progress: Progress,
    ) -> Result<Self, String> {
        // A bare name is looked for on the PATH, and failing that in the current folder.
        let here = Path::new(".").join(program);
        let child = match spawn(program, arguments) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && here.is_file() => {
                spawn(here.as_os_str(), arguments)
            }
            other => other,
        };
        let mut child =
            child.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let commands = write_in_background(input);
        let lines = read_in_background(output);
        let mut client = Self { child, commands, lines, options: Vec::new(), progress };

        let mut options = Vec::new();
        let greeting = client.ask("uci", "uciok", patience, |line| {
            let option = line.strip_prefix("option name ").and_then(|it| it.split_once(" type "));
            options.extend(option.map(|(name, kind)| (name.trim().to_owned(), kind.to_owned())));
        });
        greeting.map_err(|failure| failure.to_greeting("uci"))?;
        client.options = options;
        Ok(client)
    }

    /// An option's name as the engine spells it, and its type and values, if it offers one.
    pub fn option(&self, wanted: &str) -> Option<(&str, &str)> {
        let found = self.options.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(name, kind)| (name.as_str(), kind.as_str()))
    }

    /// Sets an option, and says whether the engine offers it.
    pub fn set(&self, option: &str, value: impl std::fmt::Display) -> bool {
        let Some((name, _)) = self.option(option) else { return false };
        self.send(format!("setoption name {name} value {value}"));
        true
    }

    /// Waits until the engine has taken in its options.
    pub fn wait_until_ready(&mut self, patience: Duration) -> Result<(), String> {
        let ready = self.ask("isready", "readyok", patience, |_| {});
        ready.map(drop).map_err(|failure| failure.to_greeting("isready"))
    }

    /// Has the engine forget its earlier searches.
    pub fn new_game(&mut self, patience: Duration) -> Result<(), NoAnswer> {
        self.ask("ucinewgame\nisready", "readyok", patience, |_| {}).map(drop)
    }

    /// Sends a command, and returns the first line that starts with the word `answer`. The lines
    /// before it go to `overhear`.
    pub fn ask(
        &mut self,
        command: &str,
        answer: &str,
        patience: Duration,
        mut overhear: impl FnMut(&str),
    ) -> Result<String, NoAnswer> {
        let asked = Instant::now();
        self.send(command);
        while let Some(left) = patience.checked_sub(asked.elapsed())
            && self.progress.check().is_ok()
        {
            match self.lines.recv_timeout(left.min(CANCEL_POLL)) {
                Ok(line) if line.split_whitespace().next() == Some(answer) => return Ok(line),
                Ok(line) => overhear(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(NoAnswer::Crashed(self.end())),
            }
        }
        Err(NoAnswer::Silent)
    }

    /// A dead engine is noticed by the end of its output, so a failure to send can be ignored.
    fn send(&self, command: impl Into<String>) {
        let _ = self.commands.send(command.into() + "\n");
    }

    /// Gives the program a moment to exit, kills it otherwise, and says which it was.
    fn end(&mut self) -> String {
        for _ in 0..50 {
            if let Ok(Some(status)) = self.child.try_wait() {
                return format!("ended ({status})");
            }
            std::thread::sleep(Duration::from_millis(4));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
        "closed its output".into()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.send("quit");
        self.end();
    }
}

fn spawn(program: &OsStr, arguments: &[String]) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Ctrl-C must reach the caller alone, or it would be taken for the engine's crash.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        // The engine gets a hidden console of its own, which hears neither Ctrl-C nor Ctrl-Break.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command.spawn()
}

fn write_in_background(mut input: impl Write + Send + 'static) -> Sender<String> {
    let (commands, to_send) = channel::<String>();
    std::thread::spawn(move || {
        to_send.iter().try_for_each(|line| input.write_all(line.as_bytes()))
    });
    commands
}

fn read_in_background(output: impl Read + Send + 'static) -> Receiver<String> {
    let (heard, lines) = sync_channel(1024);
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        let mut line = Vec::new();
        while (&mut output).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|n| n > 0)
            && heard.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}

/// What an `info` line says about the best move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Info {
    /// For the side to move.
    pub score: Score,
    /// In plies, or 0 if the line does not say.
    pub depth: u32,
    /// The positions searched so far, if the line says.
    pub nodes: Option<u64>,
    /// The expected moves in UCI, not yet checked.
    pub line: Vec<String>,
}

impl Info {
    /// Reads a line of an engine's output, if it gives the score of the best move.
    pub fn read(line: &str) -> Option<Self> {
        let words = line.strip_prefix("info ")?.split_whitespace();
        let words: Vec<_> = words.take_while(|&word| word != "string").collect();
        if number_after(&words, "multipv").unwrap_or(1) != 1 {
            return None;
        }
        let centipawns = number_after(&words, "cp").map(Score::Centipawns);
        let moves = words.iter().skip_while(|&&word| word != "pv").skip(1);
        Some(Self {
            score: centipawns.or_else(|| number_after(&words, "mate").map(Score::Mate))?,
            depth: number_after(&words, "depth").map_or(0, i32::unsigned_abs),
            nodes: number_after(&words, "nodes"),
            line: moves.map(|&word| word.to_owned()).collect(),
        })
    }
}

fn number_after<T: std::str::FromStr>(words: &[&str], key: &str) -> Option<T> {
    words.get(words.iter().position(|&word| word == key)? + 1)?.parse().ok()
}
