//! Files that are damaged, or written in a way of their own, are never misread in silence.

use std::io::{self, Cursor};

use assay_core::Progress;
use assay_notation::{ErrorKind, GameResult, Reader, Source};

use crate::common::*;

const WHOLE: &str = "[Event \"Whole\"]\n[White \"Gamma\"]\n[Result \"0-1\"]\n\n1. d4 d5 0-1\n";
const RUSSIAN: &str = "[Event \"Конкурс этюдов\"]\n[White \"Троицкий, Алексей\"]\n\n\
    1. e4 { Единственный ход } *\n";

fn reader(bytes: &[u8], encoding: Option<&str>) -> Reader<'static> {
    let source = Source::new("test", Cursor::new(bytes.to_vec())).unwrap();
    Reader::new(source.encoding(encoding.map(|name| name.parse().unwrap())))
}

#[test]
fn a_game_that_is_cut_anywhere_leaves_the_next_one_whole() {
    let first = "[Event \"Cut\"]\n[Result \"1-0\"]\n[WhiteElo \"2400\"]\n[TimeControl \"60+0\"]\n\n1. e4 {a note} e5 1-0";
    // Until its name is complete, the first tag is only stray text.
    for cut in "[Event \"".len()..first.len() {
        let text = format!("{}{WHOLE}", &first[..cut]);
        let records = read(&text);
        if first[..cut].trim_end() == "[Event \"Cut\"]" {
            // One tag is no game. It counts as given twice.
            assert!(warnings(&game(&text)).contains("Event"), "{text}");
            continue;
        }
        assert_eq!(records.len(), 2, "{text}");
        assert!(records[0].as_ref().map_or(true, |game| !game.warnings.is_empty()), "{text}");
        assert_eq!(records[1].as_ref().unwrap().to_string(), pgn(WHOLE), "{text}");
    }
    assert_eq!(
        read(format!("[Event \"Cu{WHOLE}"))[0].as_ref().unwrap_err().kind(),
        ErrorKind::CutOff
    );
}

#[test]
fn a_variation_out_of_its_place_is_pointed_out() {
    let misplaced = game("1. e4 e5 2. Nf3 Nc6 3. Bb5 (1. d4 d5) 3... a6 *");
    assert!(warnings(&misplaced).contains("starts at move 1 stands at move 3"));
    assert!(warnings(&game("1. e4 e5 (1. c5) 2. Nf3 *")).contains("replaces Black's move"));
    assert_eq!(warnings(&game("1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 *")), "");
}

#[test]
fn a_guessed_encoding_is_named_once() {
    for encoding in [encoding_rs::WINDOWS_1251, encoding_rs::KOI8_U, encoding_rs::IBM866] {
        let text = format!("{WHOLE}\n{RUSSIAN}");
        let mut reader = reader(&encoding.encode(&text).0, None);
        let last = reader.by_ref().last().unwrap().unwrap();
        assert_eq!(last.tags().get("White"), Some("Троицкий, Алексей"));
        assert!(reader.take_notice().unwrap().message.contains(encoding.name()));
        assert_eq!(reader.take_notice(), None);
    }
}

#[test]
fn a_named_encoding_prevails_and_its_misfits_are_pointed_out() {
    let mut bytes = RUSSIAN.as_bytes().to_vec();
    bytes.remove(RUSSIAN.find("й\"").unwrap() + 1);
    let games = read_all(reader(&bytes, Some("utf-8")));
    let game = games[0].as_ref().unwrap();
    assert_eq!(game.tags.get("White"), Some("Троицкий, Алексе\u{fffd}"));
    assert!(warnings(game).contains("line 2"), "{}", warnings(game));
}

#[test]
fn unusual_results_end_a_game() {
    for result in ["0-0", "1/2-0", "0-1/2", "0.5-0", "+/-"] {
        let text =
            format!("[Result \"{result}\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 {result} {{why}}");
        let game = game(&text);
        assert_eq!((game.main_line().count(), game.result), (7, GameResult::Unknown), "{result}");
        assert!(game.to_string().contains(&format!("[OriginalResult \"{result}\"]")));
    }
}

#[test]
fn habits_of_forums_and_solvers() {
    let clean = movetext(&game("1. e4 d5 2. exd5 *"));
    for text in [
        "[pgn]1. e4 d5 2. exd5 *[/pgn]",
        "```pgn\n1. e4 d5 2. exd5 *\n```",
        "0. e4 d5 1. exd5 *",
        "1.e2-e4 d7-d5 2.e4*d5 *",
    ] {
        assert_eq!(movetext(&game(text)), clean, "{text}");
    }
    assert_eq!(games("1. e4 e5 2. Nf3\n1. d4 d5").len(), 2);
    assert_eq!(game("1. e4 {a {b} c\nd} e5 *").main_line().count(), 3);
}

#[test]
fn only_giveaway_castles() {
    let text =
        |variant| format!("[Variant \"{variant}\"]\n\n1. Nf3 Nf6 2. e3 e6 3. Be2 Be7 4. O-O O-O *");
    let castled = game(text("giveaway"));
    assert!(final_fen(&castled).starts_with("rnbq1rk1/ppppbppp/4pn2/8/8/4PN2/PPPPBPPP/RNBQ1RK1 w"));
    assert_eq!(final_fen(&game(castled.to_string())), final_fen(&castled));
    assert!(error(text("antichess")).to_string().contains("O-O"));
}

#[test]
fn a_shuffled_start_with_castling_rights_is_chess960() {
    let fen = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1";
    let game = game(format!("[FEN \"{fen}\"]\n\n1. O-O *"));
    assert!(warnings(&game).contains("Chess960"));
}

#[test]
fn cancelling_ends_a_stream_of_blanks() {
    let progress = Progress::default();
    let mut reader = Reader::new(Source::new("test", io::repeat(b' ')).unwrap());
    reader.stop_with(&progress);
    progress.cancel();
    assert!(reader.next().unwrap().is_err());
}
