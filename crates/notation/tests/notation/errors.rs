//! Bad input is named, located and got past.

use assay_notation::{ErrorKind, Reader, limits, looks_typed};

use crate::common::*;

#[test]
fn messages_name_the_token_and_the_cause() {
    use ErrorKind::*;
    for (text, kind, words) in [
        ("1. e4 e5 2. Ke3", IllegalMove, "illegal move `2. Ke3`"),
        ("1. e4 e5 (1... e4)", IllegalMove, "`1... e4`"),
        ("1. e4 e5 2. Rf3 Nc6", IllegalMove, "`2. Rf3`"),
        ("1. e4 e5 2. Re2", IllegalMove, "`2. Re2`"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lc5", IllegalMove, "(reading German"),
        ("1. e4 d5 2. d5", IllegalMove, "`2. d5`"),
        ("1. e4 e5 2. Xf3", Syntax, "cannot read `2. Xf3`"),
        ("1. e4 e5\n2. B c4", Syntax, "cannot read `2. B`"),
        ("1. e4 e5 2. N f3", Syntax, "cannot read `2. N`"),
        ("[Event \"a\"] 1... e5", IllegalMove, "`1... e5`: White is to move"),
        ("1. f3 e5 2. g4 Qh4 3. a3", IllegalMove, "already over"),
        ("1. e4 f5 2. Qh5+ --", IllegalMove, "null move"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", AmbiguousMove, "Nbd2 or Nfd2"),
        ("k7/2P5/8/8/8/8/8/K7 w 1. c8", AmbiguousMove, "c8=Q+ or"),
        ("k7/8/8/8/8/8/8/K2Q3R w 1. Hh5", AmbiguousMove, "Polish"),
        ("1. Pf3", AmbiguousMove, "Dutch (`1. Nf3`) or English (`1. f3`)"),
        ("k7/8/8/8/8/8/8/4K2R w 31. O-O", IllegalMove, "`31. O-O`: White has no right"),
        ("1. e4 (1. d4 *", Syntax, "never closed: `(1. d4 *`"),
        ("1. e4 ) e5", Syntax, "closes no variation"),
        ("[Event \"a\"] (1. d4) 1. e4", Syntax, "no move to replace"),
        ("1. e4 {oops e5", Syntax, "never closed: `{oops e5`"),
        ("1. e4 } e5", Syntax, "never opened"),
        ("1. e4 $256", Syntax, "`$256`"),
        ("1. e4 1-0 e5 2. Nf3", Syntax, "moves follow the result"),
        ("[Event \"a\"]\n[White\n[Black \"b\"]\n1. e4 *", Syntax, "malformed tag: `[White`"),
        ("[Event \"a\"]\nstray\n[Black \"b\"]\n1. e4 *", Syntax, "stray"),
        ("[Variant \"Shogi\"] *", Variant, "unknown variant `Shogi`"),
        ("[Event \"FICS rated losers game\"] *", Variant, "`losers`"),
        ("8/8/8/8/8/8/K6k w", Position, "this has 7"),
        ("8/8/8/8/8/8/9/K6k w", Position, "rank 2, `9`, has 9 squares"),
        ("8/8/8/8/8/8/7X/K6k w", Position, "`X` on rank 2"),
        ("8/8/8/8/8/8/8/K6k x", Position, "`x` is not a side to move"),
        ("8/8/8/8/8/8/8/K6k w KX", Position, "`KX` is not a set of castling"),
        ("8/8/8/8/8/8/8/K6k w - e9 0 1", Position, "`e9` is not an en passant"),
        ("8/8/8/8/8/8/8/K6k w - - 0 -1", Position, "`-1` is not a move number"),
        ("8/8/8/8/8/8/8/K6k w - - 99999999999 1", Position, "too large"),
        ("8/8/8/8/8/8/8/K6k[Q] w", Position, "Crazyhouse"),
        ("8/8/8/8/8/8/8/K7 w", Position, "Black has no king"),
        ("8/8/8/8/8/8/8/KK5k w", Position, "White has 2 kings"),
        ("P7/8/8/8/8/8/8/K6k w", Position, "a pawn stands on a8"),
        ("8/8/8/8/8/8/8/KR5k w", Position, "Black is in check with White to move"),
        ("Dear Sir,\nplease find attached", Input, "found no PGN"),
    ] {
        let error = error(text);
        assert!(error.kind() == kind && error.message().contains(words), "{text}: {error:?}");
    }
}

#[test]
fn a_bad_game_spoils_no_other() {
    for bad in ["2. Ke3 *", "{open 2. Nf3 *", "(1... c5 *", "2. Nf3 ) *", "[oops *"] {
        for (end, last) in [("\n", "{c}"), ("\r\n", ""), ("\r", "")] {
            let text = format!(
                "[Event \"a\"]\n\n1. e4 *\n\n[Event \"b\"]\n\n1. e4 {{x\ny}} e5\n{bad}\n\n[Event \"c\"]\n\n1. d4 {last} *\n"
            );
            let [Ok(_), Err(error), Ok(third)] = &read(text.replace('\n', end))[..] else {
                panic!("{text}")
            };
            assert!(error.to_string().starts_with("test, line 9, game 2: "), "{error}");
            assert_eq!(third[third.end()].source_line(), Some(13));
        }
    }
}

#[test]
fn a_bad_line_spoils_no_other() {
    let good = "8/8/8/8/8/8/8/K6k w";
    let read = read(format!("not a fen\n{good}\n\n8/8 w\nnor this\n{good}\n"));
    let places: Vec<_> =
        read.iter().map(|r| r.as_ref().err().map(|e| (e.place().line, e.place().index))).collect();
    assert_eq!(places, [Some((1, 1)), None, Some((4, 3)), Some((5, 4)), None]);
}

#[test]
fn an_open_comment_does_not_swallow_a_long_file() {
    let games = "[Event \"b\"]\n\n1. e4 *\n\n".repeat(limits::COMMENT_BYTES / 10);
    let text = std::io::Cursor::new(format!("[Event \"a\"]\n\n1. e4 {{oops *\n\n{games}"));
    let mut reader = Reader::new(assay_notation::Source::new("test", text).unwrap());
    assert!(reader.next().unwrap().unwrap().resolve::<shakmaty::Chess>().is_err());
    let (done, _) = reader.progress();
    assert!(done < 100);
    assert_eq!(reader.count(), limits::COMMENT_BYTES / 10);
}

#[test]
fn a_slice_keeps_its_place_in_the_file() {
    let mut reader =
        Reader::from_slice("big.pgn", b"[Event \"a\"]\n\n1. e5 *").starting_at(700, 42);
    let error = reader.next().unwrap().unwrap().resolve::<shakmaty::Chess>().unwrap_err();
    assert!(error.to_string().starts_with("big.pgn, line 702, game 42: "), "{error}");
}

#[test]
fn limits_hold_on_both_sides() {
    let nested = |n: usize| format!("1. e4 {}{}", "(1. d4 ".repeat(n), ")".repeat(n));
    let comment = |n: usize| format!("1. e4 {{{}}}", "x".repeat(n));
    let tag = |n: usize| format!("[A \"{}\"]\n*", "x".repeat(n - 6));
    let tags = |n: usize| (0..n).map(|i| format!("[T{i} \"\"]\n")).collect();
    let word = |n: usize| format!("1. e4 <{}>", "x".repeat(n - 2));
    let line = |n: usize| format!("8/8/8/8/8/8/8/K6k w #{}", "x".repeat(n - 21));
    let moves = |n: usize| ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(n).collect();
    let cases: [(&dyn Fn(usize) -> String, usize); 7] = [
        (&nested, limits::NESTING),
        (&comment, limits::COMMENT_BYTES),
        (&tag, limits::TAG_BYTES),
        (&tags, limits::TAGS),
        (&word, limits::WORD_BYTES),
        (&line, limits::LINE_BYTES),
        (&moves, limits::MOVES),
    ];
    for (text, limit) in cases {
        assert!(game(text(limit)).to_string().len() > limit);
        assert_eq!(error(text(limit + 1)).kind(), ErrorKind::Limit, "{limit}");
    }
}

#[test]
fn endless_input_is_refused() {
    use std::io::Read;
    for (start, byte, kind) in [("1. e4 ", b'(', ErrorKind::Limit), ("", b'x', ErrorKind::Limit)] {
        let source =
            assay_notation::Source::new("test", start.as_bytes().chain(std::io::repeat(byte)));
        let kinds: Vec<_> = Reader::new(source.unwrap()).map(|r| r.unwrap_err().kind()).collect();
        assert_eq!(kinds, [kind]);
    }
    assert_eq!(error("y\n".repeat(limits::PROSE_BYTES)).kind(), ErrorKind::Input);
}

#[test]
fn file_names_are_not_taken_for_positions() {
    for name in [
        "games.pgn",
        "1.e4.pgn",
        "e4.txt",
        "a/b/c/d",
        "data/2013/01/02/x",
        "2024.01",
        "my games",
        "b1/8",
    ] {
        assert!(!looks_typed(name), "{name}");
    }
    for typed in [
        "8/8/8/8/8/8/8/K6k",
        "8/8/K6k w",
        "8/8/8/8/8/8/8/K6X w",
        "w K4 k34",
        "1. e4",
        "e4 e5",
        "startpos",
    ] {
        assert!(looks_typed(typed), "{typed}");
    }
}
