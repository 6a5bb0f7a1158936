//! Lists of men, GBR codes, and the files of Olive and YACPDB.

use std::io::Read;

use assay_notation::{ErrorKind, Reader, Source, looks_typed};

use crate::common;
use crate::common::{AnyGame, error, game, games, movetext, read, read_all, warnings};

const SAAVEDRA: &str = "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1";

fn start(game: &AnyGame) -> String {
    assay_notation::Notation::write_position(game.start())
}

/// An entry with Saavedra's diagram.
fn entry(more: &str) -> String {
    format!("---\nalgebraic:\n  white: [Kb6, Pc6]\n  black: [Ka1, Rd5]\nstipulation: \"+\"\n{more}")
}

fn with_solution(solution: &str) -> AnyGame {
    game(entry(&format!("solution: |\n  {}\n", solution.replace('\n', "\n  "))))
}

#[test]
fn each_way_to_list_the_men_gives_the_same_diagram() {
    for text in [
        "White Kb6 Pc6, Black Ka1 Rd5",
        "White: Kb6, c6; Black: Ka1, Rd5.",
        "white Kb6 Pc6 (2)\r\nblack Ka1 Rd5 (2)\r\n",
        "Black Ka1 Rd5 / White Kb6 pawn c6 (2+2)",
        "12. W: Kb6 c6 - B: Ka1 Rd5",
        "wKb6 wPc6 bKa1 bRd5",
        "Weiß: Kb6, Bc6; Schwarz: Ka1, Td5",
        "Белые: Крb6, п. с6\nЧерные: Кра1, Лd5",
        "White ♔b6 ♙c6 Black ♚a1 ♜d5",
        "b6a1 0300.10 d5.c6 2/2",
        "0300.10.b6a1.d5.c6",
        "0300.10b6a1 d5 c6",
    ] {
        assert!(looks_typed(text), "{text}");
        let game = game(text);
        assert_eq!((start(&game).as_str(), warnings(&game).as_str()), (SAAVEDRA, ""), "{text}");
    }
}

#[test]
fn a_stipulation_and_moves_may_follow_the_men() {
    for (text, stipulation) in [
        ("White Kb6 Pc6, Black Ka1 Rd5, win 1. c7 Rd6+", "win"),
        (
            "White Kb6 Pc6\nBlack Ka1 Rd5\nWhite to play and win\n\n1. c7\nRd6+",
            "White to play and win",
        ),
        ("b6a1 0300.10 d5.c6 2/2+. 1. c7 Rd6+", "+"),
        ("[+0300.10b6a1] d5.c6\n1.c7 Rd6+", "+"),
    ] {
        let game = game(text);
        assert_eq!(game.tags.get("Stipulation"), Some(stipulation), "{text}");
        assert_eq!((movetext(&game).as_str(), warnings(&game).as_str()), ("1. c7 Rd6+", ""));
    }
    for text in [
        "White Kb6 Pc6, Black Ka1 Rd5, Black to move",
        "b6a1 0300.10 d5.c6 2/2-+",
        "wKb6 wPc6 bKa1 bRd5 1...Rd6",
    ] {
        assert_eq!(start(&game(text)), SAAVEDRA.replace(" w ", " b "), "{text}");
    }
    assert_eq!(
        games("White Kb6 Pc6, Black Ka1 Rd5\nBlack Ka1 Rd5, White Kb7\nh8a6 0000.11 .c6h5 2/2=")
            .len(),
        3
    );
}

/// The code is the example that the association of study composers, ARVES, gives.
#[test]
fn gbr_codes_put_white_before_black() {
    assert!(start(&game("a7d3 0116.00 b2b3c6d6 3/3+")).starts_with("8/K7/2nn4/8/8/1B1k4/1R6/8 w"));
    assert!(start(&game("a1h8 0009.00 c1d1e1f5 4/2+")).starts_with("7k/8/8/5n2/8/8/8/K1NNN3 w"));
}

#[test]
fn a_slip_in_a_diagram_is_named() {
    for (text, cause) in [
        ("White Kb6 Pc6, Black Ka1 Rd9", "cannot read `Rd9`"),
        ("White Kb6 Pc6, Black Ka1 Rc6", "two men stand on c6"),
        ("White Kb6 Pc6, Black Ka1 Rd5, win Saavedra", "cannot read `Saavedra`"),
        ("White Kb6 Pc6", "Black has no king"),
        ("(+0300.10b6a1)", "has 4 men, but 2 squares"),
        ("b6a1 0300.10 d5.c6 3/2", "count of men, 3/2"),
        ("a1h8 0009.00 c1d1e1", "whose the men are"),
        (&entry("").replace("Rd5", "Gd5"), "line 3, position 1: `Gd5` is a fairy man"),
        (&entry("").replace("Rd5", "Nd5"), "nightrider"),
        ("---\nauthors: [Anon]\n", "no diagram"),
        (&entry("comments: [never closed\n"), "bad YAML"),
        (&entry("a: &a [x, x]\nb:\n  [*a, *a]\n"), "aliases"),
        (&entry(&format!("a:\n  {}{}\n", "[".repeat(99), "]".repeat(99))), "deeper than the limit"),
    ] {
        assert!(error(text).to_string().contains(cause), "{text}: {}", error(text));
    }
}

#[test]
fn both_forms_of_an_entry_give_the_same_tags() {
    let older = "authors:\n  - Barbier, G.\n  - Saavedra, F.\nsource: Weekly Citizen\nsource-id: 12\n\
                 date: 1895-05\ndistinction: 1st Prize\nkeywords:\n  - Stalemate\n  - Dual\n";
    let newer = "authors: ['Barbier, G.', 'Saavedra, F.']\nsource:\n  name: Weekly Citizen\n  problemid: 12\n  \
                 date:\n    year: 1895\n    month: 5\naward:\n  distinction: 1st Prize\nkeywords: [Stalemate, Dual]\n";
    let tags = game(entry(older)).tags;
    assert_eq!(tags, game(entry(newer)).tags);
    assert_eq!(tags.get("White"), Some("Barbier, G.; Saavedra, F."));
    assert_eq!((tags.get("Date"), tags.get("Result")), (Some("1895.05.??"), Some("1-0")));
    assert_eq!(tags.get("Keywords"), Some("Stalemate; Dual"));
    assert_eq!(game(entry("options: [SetPlay, Circe]")).tags.get("Condition"), Some("Circe"));
}

#[test]
fn a_line_that_is_not_yaml_is_repaired_and_a_bad_entry_spoils_no_other() {
    let repaired = game(entry("").replace("\"+\"", "\"+\" Black to move"));
    assert!(start(&repaired).contains(" b ") && warnings(&repaired).contains("line 5"));

    let text =
        format!("\u{feff}# exported\n{}{}{}...\n---\n", entry(""), entry("a: {\n"), entry(""));
    for text in [text.clone(), text.replace('\n', "\r\n")] {
        let read = read(&text);
        assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
        assert_eq!(read[1].as_ref().unwrap_err().kind(), ErrorKind::Syntax);
    }
}

#[test]
fn variations_need_no_brackets() {
    let expected = "1. c7 Rd6+ 2. Kb5 $1 ( 2. Kc5 $2 Rd1 ) 2... Rd5+ ( 2... Rd8 3. cxd8=Q ) 3. Kb4";
    for solution in [
        "1. c7 Rd6+ 2. Kb5 $1 (2. Kc5 $2 Rd1) 2... Rd5+ (2... Rd8 3. cxd8=Q) 3. Kb4 1-0",
        "\"1.c6-c7 Rd5-d6+ 2.Kb6-b5 ! Rd6-d5 + 3.Kb5-b4 2...Rd6-d8 3.c7*d8=Q 2.Kb6-c5 ? Rd6-d1\"",
        "1.c7 Td6+ 2.Kc5? Td1\n1.c7 Td6+ 2.Kb5! Td5+ 3.Kb4\n2. ... Td8 3.cd8/D",
        "1.c7 Rd6+ [2.Kc5? Rd1]; 2.Kb5! Rd5+ 3.Kb4\n2....Rd8 3.c:d8Q",
    ] {
        let game = with_solution(solution);
        assert_eq!(
            (movetext(&game).as_str(), warnings(&game).as_str()),
            (expected, ""),
            "{solution}"
        );
    }
}

#[test]
fn a_variation_branches_where_the_most_of_it_is_legal() {
    // 2.Kb5 could follow either defence, but only after 1...Rd6+ can the rook take on d1.
    let game = with_solution("1.c7 Rd6+ 2.Kb7 1...Rd4 2.c8Q 2.Kb5 Rd6-d1");
    assert_eq!(movetext(&game), "1. c7 Rd6+ ( 1... Rd4 2. c8=Q ) 2. Kb7 ( 2. Kb5 Rd1 )");
}

#[test]
fn choices_threats_and_prose_keep_their_meaning() {
    for (solution, expected) in [
        ("1.c7 Rd6+ 2.Kb5(c5) Rd5+", "1. c7 Rd6+ 2. Kb5 ( 2. Kc5 { or } ) 2... Rd5+"),
        ("1.c7 threat: 2.c8=Q 1...Rd6+", "1. c7 Rd6+ ( 1... -- 2. c8=Q )"),
        ("The pawn goes to c7 first\n1.c7 wins", "{ The pawn goes to c7 first } 1. c7 { wins }"),
        ("1.Kb7 ! {cook} 1.c7", "1. c7 ( 1. Kb7 $1 { cook } )"),
        ("{1. c7 Rd6+}", "1. c7 Rd6+"),
    ] {
        assert_eq!(movetext(&with_solution(solution)), expected, "{solution}");
    }
    assert!(start(&with_solution("1...Rd6 2.Kb7")).contains(" b "));
}

#[test]
fn what_cannot_be_read_is_kept_and_its_place_is_named() {
    let game = with_solution("1.c7 Rd6+\n2.Kb5 Re7 3.Kb4\n2.Kc5 Rd1");
    assert_eq!(movetext(&game), "1. c7 Rd6+ 2. Kb5 { Not read: Re7 3.Kb4 } ( 2. Kc5 Rd1 )");
    assert!(
        warnings(&game)
            .starts_with("test, line 8, position 1: read the solution only in part: `Re7`")
    );
    assert!(game.tags.get("Unread").is_some());
}

#[test]
fn twins_are_records_with_their_entrys_index() {
    let twins = "twins:\n  b: Move a1 h1\n  c: Continued remove d5 add black Sd4\n  d: Mirror a1<-->h1\n  \
                 e: Rotate 90\n  f: Shift a1 b2\n  g: wKb6-->b7 Stipulation =\n  h: Move e4 e5\n\
                 solution: |\n  a) 1.c7\n  b) bKa1-->h1\n  1.Kb7\n  d) 1.f7\n";
    let text = entry(twins) + &entry("");
    let indices = Reader::from_slice("test", text.as_bytes())
        .map(|record| record.map_or_else(|error| error.place().index, |record| record.index()));
    assert_eq!(indices.collect::<Vec<_>>(), [1, 1, 1, 1, 1, 1, 1, 1, 2]);

    let read = read(&text);
    let expected = [
        ("8/8/1KP5/3r4/8/8/8/k7", "1. c7"),
        ("8/8/1KP5/3r4/8/8/8/7k", "1. Kb7"),
        ("8/8/1KP5/8/3n4/8/8/7k", ""),
        ("8/8/5PK1/4r3/8/8/8/7k", "1. f7"),
        ("8/8/8/8/3r4/2P5/2K5/7k", ""),
        ("8/2KP4/4r3/8/8/8/1k6/8", ""),
        ("8/1K6/2P5/3r4/8/8/8/k7", ""),
    ];
    for (twin, (board, moves)) in read.iter().zip(expected) {
        let twin = twin.as_ref().unwrap();
        assert_eq!((start(twin), movetext(twin)), (format!("{board} w - - 0 1"), moves.to_owned()));
    }
    assert_eq!(read[6].as_ref().unwrap().tags.get("Result"), Some("1/2-1/2"));
    assert!(
        read[7]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("line 13, position 1: cannot set up twin h")
    );
}

#[test]
fn a_diagram_allows_castling() {
    assert_eq!(movetext(&game("White Ke1 Ra1, Black Ke8 1. O-O-O")), "1. O-O-O");
}

#[test]
fn the_size_of_reads_changes_nothing() {
    struct Trickle(std::io::Cursor<Vec<u8>>);
    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let len = buffer.len().min(1);
            self.0.read(&mut buffer[..len])
        }
    }
    let olive = entry("solution: 1.c7\n").repeat(2);
    for text in [olive.as_str(), "White Kb6 Pc6\nBlack Ka1 Rd5\nwin\n1. c7\nwKb6 wPc6 bKa1\n"] {
        let source = Source::new("test", Trickle(std::io::Cursor::new(text.into()))).unwrap();
        let streamed =
            read_all(Reader::new(source)).into_iter().map(|game| game.unwrap().to_string());
        assert_eq!(streamed.collect::<String>(), common::pgn(text));
    }
}

#[test]
fn an_entry_may_be_copied_from_a_web_page() {
    let pasted = format!("```yaml\n{}```\n", entry("solution: 1.c7\n").replace(' ', "\u{a0}"));
    let game = game(pasted);
    assert_eq!((start(&game).as_str(), movetext(&game).as_str()), (SAAVEDRA, "1. c7"));
}
