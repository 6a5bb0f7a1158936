//! Text as people save or type it reads the same as its clean twin.

use assay_notation::{GameResult, Notation, Reader, VariantName};
use shakmaty::Chess;

use crate::common::*;

const CLEAN: &str = "[Event \"Réti's “best”\"]\n[Result \"1-0\"]\n\n\
    1. e4 { déjà\nvu } e5 2. Nf3 ; develops\nNc6 1-0\n\n[Event \"Two\"]\n\n1. d4 *\n";

#[track_caller]
fn assert_moves(loose: &str, clean: &str) {
    assert_eq!(movetext(&game(loose)), clean, "{loose}");
}

#[test]
fn encodings() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        CLEAN.replace("[Event", "\u{feff}[Event").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
    ] {
        let source = assay_notation::Source::new("test", std::io::Cursor::new(bytes)).unwrap();
        let games = read_all(Reader::new(source));
        assert_eq!(
            games.into_iter().map(|g| g.unwrap().to_string()).collect::<String>(),
            pgn(CLEAN)
        );
    }
}

#[test]
fn line_ends_and_blank_lines() {
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', " \t\n  "),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n\n", " ").replace("]\n", "]"),
        CLEAN.replace("]\n", "]\n\n\n").replace(" e5", "\n\ne5"),
        CLEAN.replace(". ", ".\u{a0}"),
        format!("\n\n% escaped\n{}\u{1a}", CLEAN.trim_end()),
    ] {
        assert_eq!(pgn(&text), pgn(CLEAN), "{text:?}");
        assert!(games(&text).iter().all(|game| game.warnings.is_empty()), "{text:?}");
    }
}

#[test]
fn move_spellings() {
    for loose in [
        "1.e4 d5 2.exd5 Qxd5 3.Nf3 Bg4 4.Be2 Nc6 5.0-0 0-0-0",
        "1) e4 d5 2)exd5 2)... Qxd5 3.) Nf3 Bg4 4). Be2 Nc6 5) O-O O-O-O",
        "e4 d5 ed5 Qd5 Nf3 Bg4 Be2 Nc6 OO o-o-o",
        "e2e4 d7d5 e4d5 d8d5 g1f3 c8g4 f1e2 b8c6 e1g1 e8a8",
        "1. e2–e4 d7—d5 2. e4:d5 Qd8×d5 3. Ng1-f3 Bc8‑g4 4. Bfe2 N8c6 5. O–O Ke8-c8",
        "1 Pe4 d5, 2 ed Qd5: 3 nf3 bg4 4 be2 nc6 5 00 000",
        "1. E4 D5 2. EXD5 QXD5 3. NF3 BG4 4. BE2 B8C6 5. O-O O-O-O",
        "1. e4 1… d5 2. exd5+ 2. ... ♛xd5 3. ♘f3 3. … ♝g4 4. ♗e2 ♞\u{fe0e}c6 5.O-O 5...O-O-O",
        "1. e2 - e4...d5.2. e x d5 Q × d5 3. Ktf3 Bg4 4. Be2 Nc6 5. 0 - 0 O – O – O *",
        "1.e4 d5 2.exd5 Qxd5 3.Sf3 Bg4 4.Be2 Sc6 5.O-O O-O-O",
    ] {
        assert_moves(loose, "1. e4 d5 2. exd5 Qxd5 3. Nf3 Bg4 4. Be2 Nc6 5. O-O O-O-O");
    }
    assert_moves("k7/8/8/8/8/8/8/K7 1. ... Ka7*\0\0", "1... Ka7");
    assert_moves("1. e4 e5 2. nf3 nc6 3. bc4", "1. e4 e5 2. Nf3 Nc6 3. Bc4");
    for capture in ["exd6 e.p.", "exd6e.p.", "exd6ep", "exd6 ep", "exd6 (e.p.)", "exd6 e.p.+"] {
        assert_moves(&format!("1. e4 a6 2. e5 d5 3. {capture} h5"), "1. e4 a6 2. e5 d5 3. exd6 h5");
    }
    for promotion in ["c8=N", "c8N", "c8(N)", "c8/N", "c7c8n", "c8=n", "c8S", "c8=♘", "c7-c8=N++"]
    {
        assert_moves(&format!("8/2P1k3/8/8/8/8/8/K7 w 1. {promotion}"), "1. c8=N+");
    }
    for null in ["--", "Z0", "0000", "––", "<>"] {
        assert_moves(&format!("1. e4 {null} 2. d4"), "1. e4 -- 2. d4");
    }
    assert_eq!(
        final_fen(&game("8/8/8/8/8/1k6/8/K7 b - - 3 7 7... --")),
        "8/8/8/8/8/1k6/8/K7 w - - 4 8"
    );
}

#[test]
fn annotations() {
    assert_moves(
        "1. e4!? e5?? 2. Nf3$1 ± Nc6+- 3. Bb5= a6 ∞",
        "1. e4 $5 e5 $4 2. Nf3 $1 $16 Nc6 $18 3. Bb5 $10 a6 $13",
    );
    assert_moves("1. e4 ! N e5‼ -/+", "1. e4 $1 $146 e5 $3 $17");
    assert_moves("1. f3 e5 2. g4 Qh4 mate", "1. f3 e5 2. g4 Qh4# { mate }");
    assert_moves("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4#");
}

#[test]
fn comments_and_variations() {
    for (loose, clean) in [
        ("{a}1.e4{b}{(c}e5;d {\n", "{ a } 1. e4 { b } { (c } 1... e5 { d { }"),
        (
            "1.e4({a}1.d4 d5(1...f5))(1.c4){b}e5",
            "1. e4 ( { a } 1. d4 d5 ( 1... f5 ) ) ( 1. c4 ) { b } 1... e5",
        ),
        ("1. e4 [1. d4 1-0] () e5 [%clk 1:00]", "1. e4 ( 1. d4 { 1-0 } ) 1... e5 { [%clk 1:00] }"),
        ("1) e4 (1. d4 d5 2.) e5 2) d4", "1. e4 ( 1. d4 d5 ) 1... e5 2. d4"),
        ("1. e4 {a {b} c} e5", "1. e4 { a (b) c } 1... e5"),
        (
            "1. e4 {see\n\n[Event \"x\"]\n1. d4 1-0} e5",
            "1. e4 { see [Event \"x\"] 1. d4 1-0 } 1... e5",
        ),
        (
            "1. e4 <main> e5 1-0 {resigned}\n\n{end}",
            "1. e4 { <main> } 1... e5 { resigned } { end }",
        ),
    ] {
        assert_moves(loose, clean);
    }
}

#[test]
fn every_language_of_the_standard() {
    let clean = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Qe2 Kf8 5. Rg1";
    for letters in [
        "J S V D K",
        "S L T D K",
        "P L T D K",
        "R O V L K",
        "R L T D K",
        "C F T D R",
        "H F B V K",
        "R B H D K",
        "C A T D R",
        "S G W H K",
        "C B T D R",
        "C N T D R",
        "К С Л Ф Кр",
    ] {
        let letters: Vec<_> = letters.split(' ').collect();
        let translate =
            |c: char| "NBRQK".find(c).map_or(c.to_string(), |at| letters[at].to_owned());
        let text: String = clean.chars().map(translate).collect();
        assert_moves(&text, clean);
        assert!(warnings(&game(&text)).contains("read the piece letters as"));
    }
    assert_moves("8/2P5/1K6/8/8/8/8/k7 w 1. c8=T Rb2", "1. c8=R Kb2");
    assert_moves("1. e4 e5 2. Pf3 Pc6", "1. e4 e5 2. Nf3 Nc6");
    assert_moves("7K/8/k1P5/7p/8/8/8/8 w 1. Rg7", "1. Kg7");
}

#[test]
fn each_game_has_its_own_language() {
    let read = games("1. Rf3 d5 2. g3 Lg4 *\n\n1. e4 e5 2. Re2 Fc5 *\n\n1. h4 e5 2. Rh3 *");
    let moves: Vec<_> = read.iter().map(movetext).collect();
    assert_eq!(moves, ["1. Nf3 d5 2. g3 Bg4", "1. e4 e5 2. Ke2 Bc5", "1. h4 e5 2. Rh3"]);
}

#[test]
fn results() {
    use GameResult::*;
    for (spellings, result) in [
        (&["1-0", "1–0", "1:0", "1 - 0", "1-O"][..], WhiteWins),
        (&["0-1", "0−1", "0 : 1"], BlackWins),
        (&["1/2-1/2", "½-½", "½ – ½", "1/2", "½", "0.5-0.5", "0,5:0,5"], Draw),
    ] {
        for spelling in spellings {
            assert_eq!(game(format!("1. e4 e5 {spelling}")).result, result, "{spelling}");
            assert_eq!(game(format!("[Result \"{spelling}\"] 1. e4 *")).result, result);
        }
    }
    for forfeit in ["0-0", "+/-", "-:+"] {
        let game = game(format!("[Result \"{forfeit}\"]\n\n1. e4 {forfeit}\n"));
        assert_eq!((game.result, movetext(&game)), (Unknown, "1. e4".to_owned()));
    }
    let conflict = game("[Result \"1-0\"] 1. e4 0-1");
    assert_eq!(conflict.result, WhiteWins);
    assert!(warnings(&conflict).contains("the moves end in 0-1"));
}

#[test]
fn odd_tags() {
    for (tag, value) in [
        (r#"[White "a \"b\" \\ c"]"#, r#"a "b" \ c"#),
        (r#"[White "The "Immortal" [1] game"]"#, r#"The "Immortal" [1] game"#),
        (r#"[White "C:\"]"#, r"C:\"),
        (r#"[White "C:\"] [Site "x"]"#, r"C:\"),
        (r#"[ white  "a ; { b" ]"#, "a ; { b"),
        (r#"[White"a"]"#, "a"),
        ("[White “O’Kelly”] [Site \"x\"]", "O’Kelly"),
        ("[White 'a']", "a"),
        ("[White Anon Ymous]", "Anon Ymous"),
        ("[White \"a\"", "a"),
        ("[White \"a]", "a"),
        ("[White \"a\nb\"]", "a b"),
        ("[White \"\"]", ""),
        ("[White \"b\"]\n{note}\n[White Elo \"1\"]\n[White \"a\"]", "a"),
    ] {
        let game = game(format!("[Event \"x\"]\n{tag}\n[Black \"z\"]\n\n1. e4 *"));
        assert_eq!(
            (game.tags.get("White"), game.tags.get("Black")),
            (Some(value), Some("z")),
            "{tag}"
        );
    }
}

#[test]
fn where_games_begin() {
    for (text, plies) in [
        ("[Event \"a\"]\n\n[Event \"b\"]\n\n1. e4 *", &[0, 1][..]),
        ("[White \"a\"]\n1. e4\n[White \"b\"]\n1. e4 e5", &[1, 2]),
        ("1. e4 1-0 1. d4 d5 0-1\n\nc4 *", &[1, 2, 1]),
        ("1. e4 e5\n1. d4 d5 2. c4\n", &[2, 3]),
        ("{Intro}\n\n[Event \"a\"]\n1. e4 1-0 1-0\n\n{Next}\n[Event \"b\"]\n*\n\n{End}", &[1, 0]),
        (
            "My games\n\n[Event \"a\"]\n1. e4 *\n\nRound 2\n[Event \"b\"]\n*\nSent from my phone",
            &[1, 0],
        ),
        (
            "# 1. e4 lines\nk7/8/8/8/8/8/8/K7 w\n\n1. Ka2\n// e4\nk7/8/8/8/8/8/8/K7 b\n[Event \"a\"] *",
            &[1, 0, 0],
        ),
    ] {
        let found: Vec<_> = games(text).iter().map(|game| game[game.end()].ply()).collect();
        assert_eq!(found, plies, "{text}");
    }
}

#[test]
fn short_and_odd_fens() {
    let board = "r3k2r/8/8/3pP3/8/8/8/R3K1NR";
    for (loose, clean) in [
        ("#", "w - - 0 1"),
        ("# b", "b - - 0 1"),
        ("  #\tW  qkKQ  D6 ", "w KQkq d6 0 1"),
        ("#/ white – — 3 0", "w - - 3 1"),
        ("# w K-k- - - -", "w Kk - 0 1"),
        ("# w HAha", "w KQkq - 0 1"),
        ("# w d6", "w - d6 0 1"),
        ("# w 4 9", "w - - 4 9"),
        ("#_w_K_-_0_2", "w K - 0 2"),
        ("FEN: \"# b q - 1 2\",", "b q - 1 2"),
        ("position fen # b q -;", "b q - 0 1"),
        ("# w - - fmvn 31; id \"a; b\"; hmvc 7;", "w - - 7 31"),
        ("#_b_-_- fmvn 9;", "b - - 0 9"),
        ("# w d6 hmvc 0; fmvn 9;", "w - d6 0 9"),
        ("# w - - 1 2 ;D1 20 ;D2 400", "w - - 1 2"),
        ("[FEN \"# b\"]", "b - - 0 1"),
        ("[FEN \"# b - - bm Ke7; fmvn 9;\"]", "b - - 0 9"),
    ] {
        let loose = loose.replace('#', board);
        assert_eq!(final_fen(&game(&loose)), format!("{board} {clean}"), "{loose}");
        assert_eq!(final_fen(&game(loose.replace("1NR", "1SR"))), format!("{board} {clean}"));
    }
    let epd = game(format!("{board} w - - bm Nf3 Ne2; id \"a; b\";"));
    assert_eq!((epd.tags.get("bm"), epd.tags.get("id")), (Some("Nf3 Ne2"), Some("a; b")));
}

#[test]
fn numbered_lists_of_positions() {
    let fen = "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1";
    let list = format!("1. {fen}\n2) {fen}\n1) c7 Rd6+\n3:\tFEN \"{fen}\"\n4.{fen}\n5. w K4 k34\n");
    let records: Vec<_> = Reader::from_text("test", list).map(Result::unwrap).collect();
    let found: Vec<_> =
        records.iter().map(|r| (r.position_text().unwrap(), r.has_moves())).collect();
    assert_eq!(found, [(fen, false), (fen, true), (fen, false), (fen, false), ("w K4 k34", false)]);
    assert_eq!(records[4].variant(), VariantName::Starchess);
}

#[test]
fn epd_counters_leave_the_other_fields_alone() {
    for (variant, fields, clean) in
        [("3check", " w - - 2+1", " w - - 2+1 4 9"), ("zh", " [Q] b - -", "[Q] b - - 4 9")]
    {
        let board = "k7/8/8/8/8/8/8/1R5K";
        let epd = game(format!("{board}{fields} hmvc 4; fmvn 9; Variant {variant};"));
        assert_eq!(final_fen(&epd), format!("{board}{clean}"));
    }
    let star = Reader::from_text("test", "w K4 Q11 k34; fmvn 9;").next().unwrap().unwrap();
    assert_eq!((star.position_text(), star.tags().get("fmvn")), (Some("w K4 Q11 k34"), Some("9")));
}

#[test]
fn repairs_come_with_a_warning() {
    for (text, fen, warning) in [
        (
            "r3k3/8/8/8/8/8/8/5RK1 b KQkq",
            "r3k3/8/8/8/8/8/8/5RK1 b q - 0 1",
            "castling rights `KQk`",
        ),
        ("rk5r/8/8/8/8/8/8/RK5R w KQkq", "rk5r/8/8/8/8/8/8/RK5R w - - 0 1", "if this is Chess960"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "k7/8/8/8/8/8/8/K7 w - - 0 1", "en passant square e6"),
        ("k7/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/K7 w - - 0 1", "assumed White"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 dead", "k7/8/8/8/8/8/8/K7 w - - 0 1", "`dead`"),
        (
            "k7/8/8/8/8/8/8/K7 w 1. Ka2 Ka7 3. Ka3",
            "8/k7/8/8/8/K7/8/8 b - - 3 2",
            "3 stands where 2 is due",
        ),
    ] {
        let game = game(text);
        assert_eq!(final_fen(&game), fen);
        assert!(warnings(&game).contains(warning), "{text}: {}", warnings(&game));
    }
}

#[test]
fn variant_names() {
    use VariantName::*;
    for (tags, variant) in [
        ("[Variant \"From Position\"]", Standard),
        ("[Variant \"chess\"]", Standard),
        ("[Variant \"fischerandom\"]", Chess960),
        ("[variant \"Chess 960\"]", Chess960),
        ("[Event \"FICS rated wild/fr game\"]", Chess960),
        ("[Event \"ICS unrated atomic match\"]", Atomic),
        ("[Variant \"Atomic960\"]", Atomic),
        ("[Variant \"Giveaway\"]", Antichess),
        ("[Variant \"ANTICHESS\"]", Antichess),
        ("[Variant \"3-check\"]", ThreeCheck),
        ("[Variant \"King of the Hill\"]", KingOfTheHill),
        ("[Variant \"Three‑check\u{a0}\"]", ThreeCheck),
        ("[Variant \"racing_kings\"]", RacingKings),
        ("[Variant \"Star Chess\"]", Starchess),
        ("w K4 P18* k34", Starchess),
        ("[Event \"Atomic Energy Cup\"] [Variant \"?\"]", Horde),
        ("[Event \"Rated Blitz game\"]", Horde),
    ] {
        let record = Reader::from_text("test", tags).variant(Horde).next().unwrap().unwrap();
        assert_eq!(record.variant(), variant, "{tags}");
    }
    for &variant in VariantName::ALL {
        assert_eq!((variant.key().parse(), variant.title().parse()), (Ok(variant), Ok(variant)));
    }
    let shredder = game("1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb - 1. O-O-O");
    assert_eq!(shredder.start().ruleset().variant, Chess960);
}

#[test]
fn composed_positions_are_playable_and_any_diagram_is_readable() {
    let record = |text: &str| Reader::from_text("test", text).next().unwrap().unwrap();
    for composed in ["4k3/8/3N1N2/8/8/8/8/K3R3 b", "k7/8/8/8/PPPPPPPP/PPPPPPPP/8/K7 w"] {
        assert!(record(composed).resolve::<Chess>().is_ok(), "{composed}");
    }
    for diagram in
        ["1k6/5B2/3K4/Q6R/1NP1PN2/8/8/3R4 w", "P7/8/8/8/8/8/8/8 w", "kK6/8/8/8/8/8/8/7K b"]
    {
        assert_eq!(record(diagram).diagram().unwrap().fen(), format!("{diagram} - - 0 1"));
    }
}
