//! Reviews of short games whose mistakes are known.

use assay_core::Progress;
use assay_engine::Score;
use assay_notation::{Game, Reader, Tags};
use assay_tables::{Options, Tables};
use shakmaty::Color;
use shakmaty::variant::VariantPosition;

use crate::comparison::{Choice, Comparison};
use crate::line::Line;
use crate::{GameReview, Mistake, MistakeKind, PlayerSummary, Reviewer, Severity, page, reason};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn game(text: &str) -> Game<VariantPosition> {
    Reader::from_text("test", text).next().unwrap().unwrap().resolve().unwrap()
}

fn review_by(reviewer: &Reviewer, text: &str) -> GameReview {
    reviewer.review(&game(text), &Progress::default(), |_, _| {}).unwrap()
}

fn review(text: &str) -> GameReview {
    review_by(&Reviewer::default(), text)
}

fn last_mistake(text: &str) -> Mistake {
    let mistake = review(text).mistakes.pop().unwrap_or_else(|| panic!("none in {text}"));
    assert_eq!(mistake.ply + 1, game(text).main_line().count() - 1, "{text}");
    mistake
}

#[test]
fn a_mate_is_called_a_mate() {
    let mistake = review(SCHOLAR).mistakes.pop().unwrap();
    assert_eq!((mistake.ply, mistake.marked()), (5, "3... Nf6??".to_owned()));
    assert_eq!((mistake.kind, mistake.proved), (MistakeKind::AllowsMate, false));
    assert_eq!(mistake.reason, "Allows mate: 4. Qxf7#.");
    assert!(["g6", "Qe7", "Qf6"].contains(&mistake.best_san.as_str()));
}

#[test]
fn each_tactic_has_its_name() {
    use MistakeKind::*;
    for (text, kind, words) in [
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3", MissedMate, "Misses mate: 4. Qxf7#."),
        ("1. e4 e5 2. Ba6", LooseMan, "takes the bishop on a6, which nothing guards"),
        ("1. e4 e5 2. Nf3 Nc6 3. Nxe5", LooseMan, "Loses a knight for a pawn: 3... Nxe5 takes"),
        ("1. e4 e5 2. Nf3 Qg5 3. d3", MissedMaterial, "Misses winning the queen"),
        (
            "2r3k1/pp3ppp/8/3N4/8/8/PPP2PPP/4K2R b - - 0 1 1... a6",
            Fork,
            "forks the king and the rook on c8",
        ),
        (
            "2r1k2r/ppq2ppp/8/8/8/2N5/PPPQ1PPP/R4K2 b - - 0 1 1... Qe7",
            Pin,
            "pins the queen on e7 to the king",
        ),
        (
            "r7/1p3ppp/3k4/p7/8/8/P3BPPP/1R4K1 b - - 0 1 1... b6 2. g3 Kd5",
            Skewer,
            "with the rook on a8 behind it",
        ),
        (
            "1. e4 e6 2. d4 d5 3. e5 c5 4. c3 Nc6 5. Nf3 Qb6 6. Bd3 cxd4 7. cxd4 Nxd4 8. Nxd4 Qxd4",
            DiscoveredAttack,
            "by the queen on d1 against the queen on d4",
        ),
        ("7k/8/6K1/8/8/8/5Q2/8 w - - 0 1 1. Qf7", MissedWin, "Gives stalemate"),
    ] {
        let mistake = last_mistake(text);
        assert_eq!(mistake.kind, kind, "{text}: {}", mistake.reason);
        assert!(mistake.reason.contains(words), "{text}: {}", mistake.reason);
    }
}

/// The reason for the first of two lines, each with its score for the mover.
fn reason_between(fen: &str, choices: [(&str, i32); 2]) -> reason::Reason {
    let [played, best] = choices.map(|(moves, centipawns)| {
        let game = game(&format!("{fen} {moves}"));
        let moves = game.main_line().filter_map(|node| game[node].played());
        Choice { line: Line::new(game.start(), moves), score: Score::Centipawns(centipawns) }
    });
    reason::of(&Comparison { played, best, is_exact: false, draw_claim: None })
}

#[test]
fn each_slower_reason_has_its_words() {
    use MistakeKind::*;
    for (fen, choices, kind, words) in [
        (
            "r1bqkbnr/pppppppp/2n5/8/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 1",
            [("1. e4 Nd4 2. d3", -60), ("1. d4 d5 2. Nf3", 40)],
            SquareGivenUp,
            "Gives up d4: the pawn no longer covers it, and Black gets there with 1... Nd4.",
        ),
        (
            "Q3k3/8/3q1p2/2pP4/2P4p/1P4RP/6PK/4r3 b - - 0 1",
            [("1... Kf7 2. Qg8+ Ke7 3. Qh7+ Kd8", -389), ("1... Ke7 2. Qa7+ Ke8 3. Qa8+", 0)],
            ExposedKing,
            "Lets White close in on the king: 2. Qg8+ Ke7 3. Qh7+.",
        ),
        (
            "6k1/8/8/8/8/8/p5K1/7R w - - 0 1",
            [("1. Rh2 a1=Q 2. Rh3", -500), ("1. Ra1 Kg7 2. Rxa2", 600)],
            Promotion,
            "Lets a pawn promote on a1",
        ),
        (
            "7Q/p2q2p1/5pk1/2pP3p/2P5/1P5P/4r1P1/5R1K w - - 0 1",
            [("1. Rf3 Qc7 2. Rf1 Qg3 3. Rg1 Qxb3", -66), ("1. Qb8 Qe7 2. Qg3+ Kf7", 33)],
            LosesMaterial,
            "Loses a pawn after 1... Qc7",
        ),
    ] {
        let reason = reason_between(fen, choices);
        assert_eq!(reason.kind, kind, "{}", reason.text);
        assert!(reason.text.starts_with(words), "{}", reason.text);
    }
}

#[test]
fn an_enemy_promotion_is_not_told_as_a_lost_queen() {
    let choices = [("1. Kg3 a1=Q 2. Kg4 Qxh1", -1300), ("1. Nf2 a1=Q 2. Kg3 Kg7", -700)];
    let text = reason_between("6k1/8/8/8/8/8/p5K1/7N w - - 0 1", choices).text;
    assert!(text.starts_with("Loses a knight") && !text.contains("for a pawn"), "{text}");
}

#[test]
fn a_stalemate_misses_a_win_only_in_a_won_position() {
    let fen = "7k/8/6K1/8/8/8/5Q2/8 w - - 0 1";
    let kind = |best| reason_between(fen, [("1. Qf7", 0), ("1. Qf3", best)]).kind;
    assert_eq!([kind(900), kind(100)], [MistakeKind::MissedWin, MistakeKind::WorsePosition]);
}

#[test]
fn a_positional_reason_is_borne_out_by_its_line() {
    let kind = |fen, choices| reason_between(fen, choices).kind;

    // The play is on the other wing, so the king is not the reason.
    let fen = "1Q4k1/p2q2pp/5p2/1ppP4/2P5/1P1P3P/4r1P1/1R5K b - - 0 1";
    let choices = [("1... Kf7 2. Ra1 Re7 3. Ra5", -177), ("1... Re8 2. Qf4 a5 3. d4 cxd4", -66)];
    assert_eq!(kind(fen, choices), MistakeKind::WorsePosition);

    // White takes a man on c8, and does not merely get the square.
    let fen = "rnb2b1r/pppk2pp/3p1P2/7Q/5BB1/3P2P1/P1P4P/qN2K1NR b - - 0 1";
    let choices = [("1... Kc6 2. Bxc8 Qxb1+ 3. Kf2", -45), ("1... Kd8 2. Bxc8 Qxb1+ 3. Kf2", 143)];
    assert_eq!(kind(fen, choices), MistakeKind::WorsePosition);
}

#[test]
fn sound_play_and_a_sound_sacrifice_go_unmarked() {
    let ruy_lopez = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6";
    assert!(review(ruy_lopez).mistakes.iter().all(|it| it.severity == Severity::Inaccuracy));
    let morphy = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16 16. Qb8+ Nxb8 17. Rd8#";
    assert!(review(morphy).mistakes.is_empty());
}

#[test]
fn in_the_tables_range_only_a_change_of_result_counts() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Some(Tables::open(Options::new(folder.path())).unwrap());
    let reviewer = Reviewer { tables, nodes: 0, side: None };

    // Only the opposition wins, and only the opposition draws. A slow win is still a win.
    let found = review_by(
        &reviewer,
        "8/4k3/8/8/3K4/8/4P3/8 w - - 0 1 1. Ke5 Kd7 2. e4 Ke7 3. Kd5 Kd7 4. e5 Kc7",
    );
    let reasons: Vec<_> = found.mistakes.iter().map(|it| (it.ply, it.kind, it.proved)).collect();
    assert_eq!(reasons, [(2, MistakeKind::MissedWin, true), (7, MistakeKind::LostEnding, true)]);
    assert!(found.mistakes[0].reason.starts_with("Throws away the win"));
    assert_eq!(found.mistakes[1].best_san, "Ke7");
}

#[test]
fn a_draw_by_claim_is_a_mistake_if_another_move_still_won() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Some(Tables::open(Options::new(folder.path())).unwrap());
    let reviewer = Reviewer { tables, nodes: 0, side: None };
    let mistakes = |text: &str| review_by(&reviewer, text).mistakes;

    // A mate comes before the fifty-move rule, and without one nothing helps.
    assert_eq!(mistakes("7k/8/6K1/8/8/8/8/R7 w - - 99 80 80. Rb1")[0].best_san, "Ra8#");
    assert!(mistakes("7k/8/5K2/8/8/8/8/1R6 w - - 99 80 80. Ra1").is_empty());

    // The move that repeats would otherwise be the quickest win.
    let shuffle =
        "6k1/8/5K2/8/8/8/8/R7 w - - 0 1 1. Rh1 Kf8 2. Ra1 Kg8 3. Rh1 Kf8 4. Ra1 Kg8 5. Rh1";
    let drawn = mistakes(&format!("{shuffle} 1/2-1/2"));
    assert_eq!((drawn.len(), drawn[0].ply, drawn[0].proved), (1, 8, true));
    assert!(drawn[0].reason.starts_with("Repeats the position"), "{}", drawn[0].reason);
    assert!(mistakes(&format!("{shuffle} 1-0")).is_empty());
}

#[test]
fn notes_are_added_once_and_puzzles_can_be_read_back() {
    let reviewed = review(SCHOLAR);
    let mut annotated = game(SCHOLAR);
    crate::annotate(&mut annotated, &reviewed);
    let once = annotated.to_string();
    assert!(once.contains("Allows mate") && once.contains("Rh5f7"), "{once}");

    let mut again = game(&once);
    crate::annotate(&mut again, &reviewed);
    assert_eq!(again.to_string(), once);

    let puzzle = game(&crate::puzzles(&annotated, &reviewed).pop().unwrap().to_string());
    assert_eq!(puzzle.san(puzzle.end()), reviewed.mistakes.last().unwrap().best_san);
}

#[test]
fn a_player_is_found_by_the_words_of_the_name() {
    let mut tags = Tags::default();
    tags.set("White", "Polgar, Judit");
    tags.set("Black", "Polgar");
    let side = |name| crate::side_of(name, &tags);
    assert_eq!(side("judit POLGAR"), Some(Color::White));
    assert_eq!(side("Polgar"), Some(Color::Black));
    assert_eq!([side("Pol"), side(" ")], [None, None]);
}

#[test]
fn a_summary_counts_one_side_and_its_page_keeps_names_as_text() {
    let text = format!("[White \"<script>\"]\n[Black \"Pupil\"]\n\n{SCHOLAR}");
    let reviewed = review_by(&Reviewer { side: Some(Color::Black), ..Reviewer::default() }, &text);
    assert_eq!((reviewed.moves.white, reviewed.moves.black), (0, 3));

    let mut summary = PlayerSummary::new("<b>");
    summary.add(&game(&text), &reviewed, Color::Black);
    assert_eq!((summary.losses, summary.kinds[&MistakeKind::AllowsMate].blunders), (1, 1));

    let html = page::whole(&[page::article("<img>", &reviewed)], Some(&summary));
    assert!(html.contains("Allows mate") && html.contains("&lt;script&gt;"));
    assert!(["<script", "<img", "<b>"].iter().all(|tag| !html.contains(tag)));
}
