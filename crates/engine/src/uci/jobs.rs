//! The thread that owns the engine and does what takes time, in the order asked.

use std::fmt::Write as _;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use assay_core::printable;
use shakmaty::CastlingMode;

use super::parse::Go;
use crate::search::Control;
use crate::{Engine, GameState, Score, SearchReport, Settings, WinDrawLoss};

/// The output, shared by both threads a line at a time.
pub(super) struct Output<W>(pub Mutex<W>);

impl<W: Write> Output<W> {
    /// Once the interface has gone its input ends too, so a failed write needs no answer.
    pub fn send(&self, line: impl AsRef<str>) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = output
            .write_all(format!("{}\n", line.as_ref()).as_bytes())
            .and_then(|()| output.flush());
    }

    pub fn inform(&self, text: impl ToString) {
        let text: String = text.to_string().chars().take(300).collect();
        self.send(format!("info string {}", printable(&text)));
    }
}

/// A `go` command, from when it is read until it is answered.
pub(super) struct Request {
    pub game: GameState,
    pub go: Go,
    pub notation: CastlingMode,
    pub control: Control,
    pub answered: AtomicBool,
}

impl Request {
    /// Whether only the interface can end it.
    pub fn is_open_ended(&self) -> bool {
        self.go.perft.is_none() && (self.go.infinite || self.control.is_pondering())
    }
}

pub(super) enum Job {
    Go(Arc<Request>),
    Set(String, String),
    NewGame,
    Explain(Box<GameState>),
    Send(String),
}

pub(super) fn perform(job: Job, engine: &mut Engine, output: &Output<impl Write>) {
    match job {
        Job::Go(request) => {
            let last_line = match request.go.perft {
                Some(depth) => perft(&request, depth, output),
                None => search(&request, engine, output),
            };
            request.answered.store(true, Ordering::SeqCst);
            output.send(last_line);
        }
        Job::Set(name, value) => {
            let mut settings = engine.settings().clone();
            if let Err(error) =
                settings.set(&name, &value).and_then(|()| engine.configure(settings))
            {
                output.inform(error);
            }
        }
        Job::NewGame => engine.new_game(),
        Job::Explain(game) => {
            let explanation = engine.settings().explain(&game);
            for (term, centipawns) in explanation.terms {
                output.inform(format!("{} {centipawns}", term.name()));
            }
            output.inform(format!("total {}", explanation.total));
        }
        Job::Send(line) => output.send(line),
    }
}

fn perft(request: &Request, depth: u32, output: &Output<impl Write>) -> String {
    let board = &request.game.board;
    let mut total = u64::from(depth == 0);
    for played in board.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(count) = board.after(played).perft(depth - 1, &|| request.control.is_cancelled())
        else {
            return "info string perft was stopped".into();
        };
        output.send(format!("{}: {count}", board.export(played).to_uci(request.notation)));
        total += count;
    }
    format!("\nNodes searched: {total}")
}

fn search(request: &Request, engine: &mut Engine, output: &Output<impl Write>) -> String {
    let Request { game, go, notation, control, .. } = request;
    if !go.ponder {
        control.start_clock();
    }
    let settings = engine.settings().clone();
    let mut shown = None;
    let mut show = |report: &SearchReport, permille_full: u32| {
        shown = Some((report.clone(), permille_full));
        info(report, permille_full, request, &settings, output);
    };
    let report = engine.run(game, &go.limits, control, Some(&mut show));
    if report.lines.is_empty() {
        let lost = game.board.in_check() || game.board.is_kingless();
        output.send(format!("info depth 0 score {} 0", if lost { "mate" } else { "cp" }));
    } else if shown
        .as_ref()
        .is_none_or(|(last, _)| (last.nodes, &last.lines) != (report.nodes, &report.lines))
    {
        info(
            &report,
            shown.map_or(0, |(_, permille_full)| permille_full),
            request,
            &settings,
            output,
        );
    }
    while request.is_open_ended() && !control.is_cancelled() {
        std::thread::sleep(Duration::from_millis(1));
    }
    match report.lines.first().map_or(&[][..], |line| &line.moves) {
        [] => "bestmove (none)".into(),
        [best] => format!("bestmove {}", best.to_uci(*notation)),
        [best, reply, ..] => {
            format!("bestmove {} ponder {}", best.to_uci(*notation), reply.to_uci(*notation))
        }
    }
}

fn info(
    report: &SearchReport,
    permille_full: u32,
    request: &Request,
    settings: &Settings,
    output: &Output<impl Write>,
) {
    let &SearchReport { nodes, table_hits, elapsed, .. } = report;
    let speed = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    for (index, line) in report.lines.iter().enumerate() {
        let mut score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let chances = settings.shows_chances.then(|| settings.chances(&request.game, line.score));
        if let Some(WinDrawLoss { win, draw, loss }) = chances.flatten() {
            let _ = write!(score, " wdl {win} {draw} {loss}");
        }

        let mut text = format!(
            "info depth {} seldepth {} multipv {} score {score} nodes {nodes} nps {speed} \
             hashfull {permille_full} tbhits {table_hits} time {} pv",
            line.depth,
            report.selective_depth.max(line.moves.len() as u32),
            index + 1,
            elapsed.as_millis(),
        );
        for played in &line.moves {
            let _ = write!(text, " {}", played.to_uci(request.notation));
        }
        output.send(text);
    }
}
