//! The tables as Rusz laid them out: the same men with White and with Black to move.

use assay_core::side_name;
use assay_notation::{Game, Record, VariantName};
use assay_starchess::Starchess;
use serde::Serialize;
use shakmaty::{Chess, Color};
use ts_rs::TS;

use crate::compose::{ComposeGame, ZugFinder};
use crate::serve::api;
use crate::serve::job::{Done, Job, Work};
use crate::serve::query::Query;
use crate::serve::refusal::Refusal;
use crate::study::StudyGame;
use crate::tables::{ChessSp, Error, Probe, Value};

/// What the tables can say without any work.
#[derive(Serialize, TS)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum TableView {
    /// Everything is on disk.
    Ready { pair: Box<TablePair> },
    /// Something has to be built first.
    Missing,
    /// There are no tables for this.
    Beyond { reason: String },
}

/// A position and its twin. A side is null if its being on move would be illegal.
#[derive(Serialize, TS)]
pub struct TablePair {
    white: Option<TableSide>,
    black: Option<TableSide>,
    zugzwang: Option<ZugzwangLabel>,
}

#[derive(Serialize, TS)]
struct TableSide {
    #[serde(flatten)]
    probe: Probe,
    /// The position without its move counters, as a member of SP.
    key: String,
    /// The same after each of the moves.
    keys: Vec<String>,
}

#[derive(Serialize, TS)]
struct ZugzwangLabel {
    /// Whether passing would change the result, and not only the depth.
    mutual: bool,
    title: &'static str,
    meaning: String,
}

fn key<G: StudyGame>(position: &G) -> String {
    let text = position.text();
    if text.contains('/') { text.split(' ').take(4).collect::<Vec<_>>().join(" ") } else { text }
}

/// The position with White to move, and with Black.
fn both_ways<G: StudyGame>(position: &G) -> [Option<G>; 2] {
    let with = |mover| {
        if mover == position.mover() { Some(position.clone()) } else { position.twin() }
    };
    [Color::White, Color::Black].map(with)
}

impl TableSide {
    fn new<G: StudyGame>(sp: &mut ChessSp<G>, position: &G) -> Result<Self, Error> {
        let (probe, moves) = (sp.probe(position)?, position.moves());
        let after: Vec<_> = moves.iter().map(|&m| (position.uci(m), position.after(m))).collect();
        let in_order = probe.moves.iter().filter_map(|m| after.iter().find(|it| it.0 == m.uci));
        Ok(Self { key: key(position), keys: in_order.map(|it| key(&it.1)).collect(), probe })
    }
}

impl TablePair {
    fn new<G: StudyGame>(mut sp: ChessSp<G>, position: &G) -> Result<Self, Error> {
        let [white, black] = both_ways(position)
            .map(|turn| turn.map(|position| TableSide::new(&mut sp, &position)).transpose());
        let (white, black) = (white?, black?);
        // A side without a move is mated or stalemated, which no one calls zugzwang.
        let values = [&white, &black].map(|turn| {
            turn.as_ref().filter(|it| !it.probe.moves.is_empty()).map(|it| it.probe.value)
        });
        let zugzwang = values[0].zip(values[1]).and_then(|(w, b)| ZugzwangLabel::of(w, b));
        Ok(Self { white, black, zugzwang })
    }
}

impl ZugzwangLabel {
    /// From the values with White and with Black to move, each for the mover.
    fn of(white: Value, black: Value) -> Option<Self> {
        let mutual = |title, meaning| Some(Self { mutual: true, title, meaning });
        let half_point = |loser| {
            let (loser, other) = (side_name(loser), side_name(!loser));
            mutual("Mutual zugzwang", format!("{loser} to move loses; {other} to move only draws."))
        };
        let tempo = |winner, win: u16, loss: u16| {
            let (winner, loser, saved) =
                (side_name(winner), side_name(!winner), (win + 1 - loss) / 2);
            let moves = if saved == 1 { "move" } else { "moves" };
            let meaning = format!("{winner} wins {saved} {moves} sooner if {loser} has to move.");
            Some(Self { mutual: false, title: "Zugzwang of type B1", meaning })
        };
        match (white, black) {
            (Value::Loss(_), Value::Loss(_)) => {
                mutual("Full-point mutual zugzwang", "Whoever has to move loses.".to_owned())
            }
            (Value::Loss(_), Value::Draw) => half_point(Color::White),
            (Value::Draw, Value::Loss(_)) => half_point(Color::Black),
            (Value::Win(win), Value::Loss(loss)) if loss < win => tempo(Color::White, win, loss),
            (Value::Loss(loss), Value::Win(win)) if loss < win => tempo(Color::Black, win, loss),
            _ => None,
        }
    }
}

/// The ordinary values at the end of `game`, which is that of `record`, if they are on disk.
pub fn stored<G: StudyGame>(
    job: &Job,
    record: &Record,
    game: Result<Game<G>, assay_notation::Error>,
) -> Result<TableView, Refusal> {
    let (tables, beyond) = (&job.tables, |reason| Ok(TableView::Beyond { reason }));
    let position = match (&game, record.variant()) {
        (Ok(game), _) => game[game.end()].position(),
        (_, VariantName::Standard | VariantName::Chess960 | VariantName::Starchess) => {
            return beyond("This position cannot be played from.".to_owned());
        }
        (_, other) => return beyond(format!("There are no tables for {}.", other.title())),
    };
    if !tables.covers(position) {
        let (men, most) = (position.men(), tables.max_men());
        return beyond(format!("This position has {men} men, and the tables go up to {most}."));
    }
    let is_stored = |position: &G| tables.probe_stored(position).is_some();
    let is_ready = both_ways(position).iter().flatten().all(|position| {
        is_stored(position) && position.moves().into_iter().all(|m| is_stored(&position.after(m)))
    });
    if !is_ready {
        return Ok(TableView::Missing);
    }
    let pair = TablePair::new(ChessSp::new(tables, &job.progress), position)?;
    Ok(TableView::Ready { pair: Box::new(pair) })
}

/// The pair in Chess(SP), for which missing tables are built.
pub fn tables(query: &mut Query) -> Result<Work, Refusal> {
    fn pair<G: StudyGame>(job: &Job, record: &Record, sp: ChessSp<G>) -> Done {
        let game = record.resolve::<G>()?;
        job.result(&TablePair::new(sp, game[game.end()].position())?)
    }
    let drawn = api::Drawn::new(query)?;
    Ok(Box::new(move |job| {
        let (record, prober) = (job.record()?, drawn.prober(job)?);
        match record.variant() {
            VariantName::Starchess => pair(job, &record, prober.starchess.sp),
            _ => pair(job, &record, prober.chess.sp),
        }
    }))
}

/// Whether a zugzwang of type B1 is vital, and its transit, as seen with the winner to move.
pub fn zugzwang(_: &mut Query) -> Result<Work, Refusal> {
    fn examine<G: ComposeGame>(job: &Job, record: &Record) -> Done {
        let (game, finder) = (record.resolve::<G>()?, ZugFinder::new(&job.tables, &job.progress));
        for position in both_ways(game[game.end()].position()).iter().flatten() {
            if let Some(zug) = finder.examine(position)?.filter(|zug| zug.tempo.is_some()) {
                job.result(&zug)?;
            }
        }
        Ok(())
    }
    Ok(Box::new(|job| match job.record()? {
        record if record.variant() == VariantName::Starchess => examine::<Starchess>(job, &record),
        record => examine::<Chess>(job, &record),
    }))
}
