//! The Codex: diagrams that no game reaches, the castling convention, and the GBR code.

use std::path::PathBuf;

use assay_notation::{Notation, Reader, Record, Source};
use assay_study::codex::{self, Illegality};
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, FromSetup, Move, Position, Role, Setup,
    Square,
};

fn record(text: &str) -> Record {
    Reader::from_slice("test", text.as_bytes()).next().unwrap().unwrap()
}

fn diagram(fen: &str) -> Chess {
    record(fen).resolve::<Chess>().unwrap().start().clone()
}

/// The same diagram with the board turned over and the colours exchanged.
fn reversed(fen: &str) -> String {
    let (board, turn) = fen.split_once(' ').unwrap();
    let ranks: Vec<_> = board.split('/').rev().collect();
    let swap =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let board: String = ranks.join("/").chars().map(swap).collect();
    format!("{board} {}", if turn == "w" { "b" } else { "w" })
}

#[test]
fn illegal_diagrams_get_their_reason() {
    let cases = [
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "White has 9 pawns"),
        ("4k3/8/8/8/8/B1B5/PPPPPPPP/4K3 w", "8 pawns and 1 piece that must be promoted"),
        ("8/8/8/8/8/3k4/1P6/B3K3 w", "White's bishop cannot have reached a1"),
        ("4k3/8/8/8/8/8/P1P5/1B2K3 w", "White's bishop cannot have reached b1"),
        ("1B2k3/ppp5/8/8/8/8/8/4K3 w", "White's bishop cannot have reached b8"),
        ("4k3/8/8/8/8/P7/PP6/4K3 w", "White's pawn cannot have reached a3"),
        ("4k3/8/8/8/R7/8/PPPPPPPP/4K3 w", "White's rook cannot have reached a4"),
        ("8/8/8/8/8/8/PPPPPPPP/k3K3 w", "Black's king cannot have reached a1"),
        ("4k3/8/8/8/3B4/4P3/PPPP1PPP/4K3 w", "White's men cannot all have come from"),
        ("4k3/8/8/8/P7/PP6/P1P5/4K3 w", "White's men cannot all have come from"),
        (
            "rnbqkbnr/pppppppp/8/8/8/2P5/P1PPPPPP/RNBQKBNR w",
            "1 capture, but Black has lost nothing",
        ),
        ("r1b1kb1r/pppppppp/8/P7/P7/P7/P7/4K3 w", "6 captures, but Black has lost only 3 men"),
        ("rn1qkbnr/pppppppp/8/8/8/2P5/P1PPPPPP/RNBQKBNR w", "1 fell at home"),
        ("rnbqkbnr/1ppppppp/p7/8/8/N7/1PPPPPPP/RNBQKBNR w", "must have passed each other"),
        ("rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w", "must have passed each other"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b", "can have given the check from d6 and f6"),
        ("4k3/8/3N4/1B6/8/8/8/K3R3 b", "can have given the check"),
        ("8/8/4P3/4k3/8/8/1B6/K3R3 b", "can have given the check from e1 and b2"),
        ("8/8/8/8/8/2k5/1P6/4K3 b", "can have given the check from b2"),
        ("8/8/8/8/8/8/PPK5/k7 w", "Black has no possible last move"),
    ];
    for (fen, reason) in cases {
        let found = codex::illegality(&diagram(fen));
        let words = found.map(|found| found.to_string()).unwrap_or_default();
        assert!(words.contains(reason), "{fen}: {words}");

        let twin = codex::illegality(&diagram(&reversed(fen)));
        let kind = |found: Option<Illegality>| found.as_ref().map(std::mem::discriminant);
        assert_eq!(kind(twin), kind(found), "{fen} reversed");
    }
}

#[test]
fn diagrams_with_an_unlikely_past_are_legal() {
    let cases = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "the starting array"),
        ("B3k3/1p6/8/8/8/8/8/4K3 w", "the bishop was promoted on a8"),
        ("4k3/8/8/8/3B4/8/1P1P4/4K3 w", "the bishop is promoted"),
        ("k7/8/1K6/8/8/8/8/8 w", "the king came from b8"),
        ("8/4k3/3P4/8/8/8/8/K3R3 b", "a capture uncovered the rook"),
        ("8/5k2/4P3/8/8/8/B7/K4R2 b", "a pawn's capture"),
        ("8/8/4Pk2/8/8/8/1B6/K4R2 b", "en passant uncovered both lines"),
        ("4Q2R/5k2/8/8/8/8/8/K7 b", "a capture that promoted"),
        ("8/8/8/8/8/8/4P1PP/k4RK1 b", "a rook's move or castling"),
    ];
    for (fen, past) in cases {
        assert_eq!(codex::illegality(&diagram(fen)), None, "{fen}: {past}");
    }
}

#[test]
fn chess960_has_other_arrays() {
    let text = "[Variant \"Chess960\"] [FEN \"8/8/8/8/8/3k4/1P6/B3K3 w\"] *";
    assert_eq!(codex::illegality(&diagram(text)), None);
    let text = "[Variant \"Chess960\"] [FEN \"4k3/8/8/8/8/P7/PP6/4K3 w\"] *";
    assert!(codex::illegality(&diagram(text)).is_some());
}

/// A position that a game has reached is legal, and has every right to castle that it kept.
fn assert_reachable(position: &Chess) {
    let fen = position.write_position();
    assert_eq!(codex::illegality(position), None, "{fen}");
    for note in codex::castling_notes(position) {
        let is_kept = position.castles().has(note.side, note.wing);
        assert!(!is_kept || note.denied.is_none(), "{fen}: {note}");
    }
}

fn shuffled_array(random: &mut fastrand::Rng) -> Chess {
    use Role::{Bishop, King, Knight, Queen, Rook};
    let mut roles = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    loop {
        random.shuffle(&mut roles);
        let mut board = Board::new();
        for (file, role) in File::ALL.into_iter().zip(roles) {
            for side in Color::ALL {
                board.set_piece_at(Square::from_coords(file, side.backrank()), role.of(side));
            }
        }
        let bishops = board.by_piece(Color::White.bishop());
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
        if (bishops & Bitboard::LIGHT_SQUARES).count() == 1
            && let Ok(array) = Chess::from_setup(setup, CastlingMode::Chess960)
        {
            return array;
        }
    }
}

/// Plays games in which pawns do the capturing and some men stay at home, so that the balance of
/// captures is tight and the walls matter.
fn check_playouts(seeds: std::ops::Range<u64>) {
    let mut rare_moves = [0; 3];
    for seed in seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut position = if seed % 4 == 3 { shuffled_array(&mut random) } else { Chess::new() };
        let mut at_rest = Bitboard(random.u64(..)) & position.board().pawns();
        if random.bool() {
            at_rest |= position.board().kings() | position.board().rooks();
        }
        let weight = |played: &Move| match *played {
            Move::Castle { .. } | Move::EnPassant { .. } => 3_000,
            _ if played.from().is_some_and(|from| at_rest.contains(from)) => 1,
            _ if played.role() == Role::Pawn && played.is_capture() => 3_000,
            _ if played.is_capture() => 5 + 100 * (seed % 3),
            _ if played.role() == Role::Pawn => 300,
            _ => 100,
        };

        for _ in 0..160 {
            assert_reachable(&position);
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            let mut ticket = random.u64(..moves.iter().map(weight).sum::<u64>());
            let drawn = moves.iter().find(|played| {
                let is_drawn = ticket < weight(played);
                ticket = ticket.saturating_sub(weight(played));
                is_drawn
            });
            let played = *drawn.unwrap();
            rare_moves[0] += usize::from(played.is_promotion());
            rare_moves[1] += usize::from(played.is_castle());
            rare_moves[2] += usize::from(played.is_en_passant());
            position.play_unchecked(played);
        }
    }
    assert!(rare_moves.iter().all(|&count| count > 0), "{rare_moves:?}");
}

#[test]
fn no_position_of_a_random_game_is_illegal() {
    check_playouts(0..40);
}

#[test]
fn castling_is_allowed_where_the_diagram_is_silent() {
    let study = record("[FEN \"3k4/8/8/8/8/8/1r6/R3K3 w\"] 1. O-O-O+ Kc7 2. Kxb2 1-0");
    let (game, notes) = codex::resolve(&study).unwrap();
    assert_eq!(game.main_line().count(), 4);
    assert!(game.to_string().contains("R3K3 w Q - 0 1"));
    assert!(matches!(&notes[..], [note] if note.to_string().starts_with("White may castle long")));
    assert!(study.resolve::<Chess>().is_err());

    let (game, notes) = codex::resolve(&record("3k4/8/8/8/8/8/1r6/R3K3 w - - 0 1")).unwrap();
    assert!(notes.is_empty() && game.start().castles().is_empty());
}

#[test]
fn castling_is_denied_where_king_or_rook_must_have_moved() {
    let cases = [
        // Loyd, 1859: Black's pawns have not moved, so his king or rook has.
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w", "Black may not castle long: the last move"),
        ("4k3/8/8/8/R7/1P6/P1PPPPPP/R3K3 w", "White may not castle long"),
        // The bishop is promoted, and its pawn has checked the king from d2 or f2.
        ("4k3/1p1p4/8/8/8/8/PPP1PPPP/3bK2R w", "White may not castle short"),
    ];
    for (fen, denial) in cases {
        assert_eq!(codex::illegality(&diagram(fen)), None, "{fen}");
        let (game, notes) = codex::resolve(&record(fen)).unwrap();
        assert!(game.start().castles().is_empty(), "{fen}");
        assert!(notes[0].to_string().starts_with(denial), "{fen}: {}", notes[0]);
    }

    let study = record("[FEN \"r3k3/p1p5/Q3K3/8/8/8/8/8 w\"] 1. Qa1 O-O-O *");
    let error = codex::resolve(&study).unwrap_err().to_string();
    assert!(error.contains("O-O-O") && error.contains("the last move can only"), "{error}");
}

#[test]
fn gbr_codes_and_counts() {
    let cases = [
        ("8/8/1KP5/3r4/8/8/8/k7 w", "0300.10 b6a1", "2+2"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "4888.88 e1e8", "16+16"),
        ("7k/7b/8/8/8/8/8/KNNN4 w", "0039.00 a1h8", "4+2"),
    ];
    for (fen, code, count) in cases {
        assert_eq!(codex::gbr_code(&diagram(fen)), code);
        assert_eq!(codex::count_of_men(&diagram(fen)), count);
    }
}

fn data() -> PathBuf {
    std::env::var_os("ASSAY_REFERENCE_DATA").unwrap().into()
}

fn records(path: PathBuf) -> impl Iterator<Item = Record> {
    Reader::new(Source::open(&path).unwrap()).map(Result::unwrap)
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn no_position_of_a_real_game_is_illegal() {
    let files = ["standard_20k", "lichess_chess960", "otb_world_matches", "lichess_standard_bots"];
    for file in files {
        let mut positions = 0;
        for record in records(data().join(format!("games/{file}.pgn.zst"))).take(50) {
            let Ok(game) = record.resolve::<Chess>() else { continue };
            for node in game.main_line() {
                assert_reachable(game[node].position());
                positions += 1;
            }
        }
        assert!(positions > 1_500, "{file}: {positions}");
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn all_published_studies_but_one_are_legal() {
    let mut diagrams = 0;
    let mut flagged = Vec::new();
    for entry in std::fs::read_dir(data().join("studies")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "pgn") {
            for record in records(path) {
                let Ok((game, _)) = codex::resolve(&record) else { continue };
                diagrams += 1;
                if let Some(reason) = codex::illegality(game.start()) {
                    flagged.push(format!("{}: {reason}", game.start().write_position()));
                }
            }
        }
    }
    flagged.sort();
    assert!(diagrams >= 1_641, "{diagrams}");

    // Here each of Black's men can only have come from a square that attacks White's king.
    let retro_stalemate = "kb6/3Np3/1K1p4/8/5N2/8/8/8 w - - 0 1: \
                           White is to move, but Black has no possible last move";
    assert_eq!(flagged, [retro_stalemate]);
}
