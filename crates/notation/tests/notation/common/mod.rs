//! What the tests share.

pub mod invariants;

use assay_notation::{Error, Game, Notation, Reader};
use shakmaty::variant::VariantPosition;

pub type AnyGame = Game<VariantPosition>;

pub fn read_all(reader: Reader<'_>) -> Vec<Result<AnyGame, Error>> {
    reader.map(|record| record?.resolve()).collect()
}

pub fn read(text: impl AsRef<[u8]>) -> Vec<Result<AnyGame, Error>> {
    read_all(Reader::from_slice("test", text.as_ref()))
}

/// The games of a text that has no bad ones.
#[track_caller]
pub fn games(text: impl AsRef<[u8]>) -> Vec<AnyGame> {
    let games: Result<_, _> = read(&text).into_iter().collect();
    games.unwrap_or_else(|error| panic!("{error}\nin {}", String::from_utf8_lossy(text.as_ref())))
}

#[track_caller]
pub fn game(text: impl AsRef<[u8]>) -> AnyGame {
    let mut games = games(&text);
    assert_eq!(games.len(), 1, "{}", String::from_utf8_lossy(text.as_ref()));
    games.remove(0)
}

/// The error of a text that is one bad record.
#[track_caller]
pub fn error(text: impl AsRef<[u8]>) -> Error {
    match &read(&text)[..] {
        [Err(error)] => error.clone(),
        other => panic!(
            "{} records, not one bad one, in {:.200}",
            other.len(),
            String::from_utf8_lossy(text.as_ref())
        ),
    }
}

#[track_caller]
pub fn pgn(text: impl AsRef<[u8]>) -> String {
    games(text).iter().map(ToString::to_string).collect()
}

/// A game's moves and notes, on one line and without its result.
pub fn movetext(game: &AnyGame) -> String {
    let text = game.to_string();
    let words: Vec<_> = text.split_once("\n\n").unwrap().1.split_whitespace().collect();
    words[..words.len() - 1].join(" ")
}

pub fn final_fen(game: &AnyGame) -> String {
    game[game.end()].position().write_position()
}

pub fn warnings(game: &AnyGame) -> String {
    game.warnings.iter().map(|warning| format!("{warning}\n")).collect()
}
