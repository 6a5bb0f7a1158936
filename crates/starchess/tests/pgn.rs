//! Starchess through the PGN reader and writer.

use assay_core::Rules;
use assay_notation::{Error, Game, Reader};
use assay_starchess::Starchess;

fn read(text: &str) -> Result<Game<Starchess>, Error> {
    Reader::from_slice("test", text.as_bytes()).next().unwrap()?.resolve()
}

fn last_position(text: &str) -> String {
    let game = read(text).unwrap();
    game[game.end()].position().text()
}

#[test]
fn random_games_survive_pgn() {
    let mut rng = fastrand::Rng::with_seed(19);
    for _ in 0..60 {
        let mut game = Game::new(Starchess::default());
        let mut node = game.end();
        for _ in 0..150 {
            let Some(chosen) = rng.choice(game[node].position().moves()) else { break };
            node = game.add_move(node, chosen);
        }
        assert_eq!(last_position(&game.to_string()), game[node].position().text());
    }
}

#[test]
fn moves_read_as_people_write_them() {
    for moves in [
        "1. P18-20 K34-33 2. K4-11 K33-32 3. 20-21=N",
        "1.18-20 K33 2.K11! K32 3.21=N",
        "1. 20 K33 2. K11 (2. K5) K32 3. 21=S",
        "1) 20 (1. 19) K33 2) K11 K32 3) 21=N",
        "1. 20 ♚33 2. ♔11 ♚32 3. 21♘",
    ] {
        assert_eq!(last_position(&format!("w K4 P18 k34 {moves}")), "b K11 N21 k32", "{moves}");
        let pgn = format!("[FEN \"w K4 P18 k34\"]\n\n{moves} 1-0");
        assert_eq!(last_position(&pgn), "b K11 N21 k32", "{moves}");
    }
}

#[test]
fn errors_name_the_token() {
    for (text, message) in [
        ("w K4 P18* k34 1. 18-20", "illegal move `1. 18-20`"),
        ("w K4 P18 k34 1. K4-38", "cannot read `1. K4-38`"),
        ("w K4 P38 k34", "unknown cell in `P38`"),
        ("w K4 R29 R32 k10 1. R30", "R29-30 or R32-30"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
