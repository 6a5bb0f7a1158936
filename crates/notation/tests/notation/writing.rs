//! The PGN that we write.

use assay_notation::{Game, GameResult, NodeId, Notation};

use crate::common::*;

#[test]
fn a_tidy_game_comes_back_as_it_was() {
    let text = "[Event \"A \\\"B\\\"\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"?\"]\n[Black \"?\"]\n[Result \"0-1\"]\n[Custom \"1\"]\n\n\
        { Start } 1. f3 $2 { Weak } ( { Or } 1. e4 -- 2. d4 ( 2. c4 ) ) 1... e5 2. g4\n\
        Qh4# { Two\nlines } 0-1\n\n";
    assert_eq!(pgn(text), text);
}

#[test]
fn comments_are_wrapped_unless_they_must_read_back_exactly() {
    let comment = "a long note ".repeat(20) + "[%clk 0:03:00]";
    let original = game(format!("1. e4 {{{comment}}} *"));
    let wrapped = original.to_string();
    assert!(wrapped.lines().all(|line| line.len() < 80) && wrapped.contains("[%clk 0:03:00]"));

    let exact = game(format!("{original:#}"));
    assert_eq!(exact[exact.end()].comments, [comment]);
}

#[test]
fn a_built_game_gets_the_tags_that_it_needs() {
    let start = game("[Variant \"atomic\"] [FEN \"k7/8/8/8/8/8/8/KR6 b\"]").start().clone();
    let mut built = Game::new(start.clone());
    built.result = GameResult::Draw;
    built.add_move(NodeId::ROOT, start.read_move("Ka7", assay_notation::Letters::ENGLISH).unwrap());
    let text = built.to_string();
    assert!(text.starts_with("[Event \"?\"]\n[Site \"?\"]\n"), "{text}");
    assert!(
        text.ends_with(
            "[Result \"1/2-1/2\"]\n[FEN \"k7/8/8/8/8/8/8/KR6 b - - 0 1\"]\n\
         [SetUp \"1\"]\n[Variant \"Atomic\"]\n\n1... Ka7 1/2-1/2\n\n"
        ),
        "{text}"
    );
}

#[test]
fn text_stays_text() {
    for text in
        ["} 2. Ke3 {", "a\n[Event \"b\"]\n%c", "\"] [Result \"0-1", "back\\", "{ ; (", "a }\n1-0"]
    {
        let mut original = game("[Event \"a\"] 1. e4 e5 *");
        let first = original.main_line().nth(1).unwrap();
        original.tags.set("White", text);
        original.tags.set(text, "name");
        original.preamble.push(text.to_owned());
        original[first].comments.push(text.to_owned());
        let again = game(original.to_string());
        assert_eq!((again.nodes().len(), again.result), (3, GameResult::Unknown));
        assert_eq!(again.tags.get("White").unwrap(), text.replace('\n', " "));

        let rounded = text.replace('}', ")").replace('{', "(");
        let kept = if text.contains('}') { &rounded } else { text };
        assert_eq!(again[first].comments, [kept]);
        assert_eq!(again[NodeId::ROOT].comments, [kept]);
    }
    assert!(pgn("1. e4 {\x1b ) Ke7 [} *").contains("1. e4 { \\u(1b) ) Ke7 [ } *"));
    assert!(pgn("[Variant \"Chess\x1b\"] 1. e4 *").contains("[Variant \"Standard\"]"));
    assert!(!pgn("[White \"\x1b[2J\"] 1. e4 {\x1b]0;x\x07} *").contains(['\x1b', '\x07']));
}
