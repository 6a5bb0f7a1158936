//! Goals, range, verdicts and variations, on studies whose analysis is well known.

use assay_notation::Game;
use assay_starchess::Starchess;
use assay_study::{
    Audit, AuditOptions, Auditor, Class, Exposition, FlawKind, Goal, GoalSource, Severity, Verdict,
    Words, annotate,
};
use shakmaty::{Chess, Color};

use crate::common;
use crate::common::{audit_with, read};

const SAAVEDRA: &str = "8/8/1KP5/3r4/8/8/8/k7 w";
const OPENING: &str = "1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4";
const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w";

fn study(fen: &str, tags: &str, moves: &str) -> Game<Chess> {
    read(&format!("[FEN \"{fen}\"]\n{tags}\n\n{moves}"))
}

fn audit(fen: &str, tags: &str, moves: &str) -> Audit {
    audit_with(&study(fen, tags, moves), 4, AuditOptions::default())
}

fn saavedra() -> Game<Chess> {
    read(include_str!("../../../../examples/saavedra.pgn"))
}

fn findings(audit: &Audit) -> Vec<(usize, &str, Class)> {
    let turns = audit.main.moves.iter();
    turns.flat_map(|t| t.alternatives.iter().map(|a| (t.ply, a.san.as_str(), a.class))).collect()
}

#[test]
fn saavedra_has_one_minor_dual() {
    let audit = audit_with(&saavedra(), 4, AuditOptions::default());
    assert_eq!(
        findings(&audit),
        [
            (4, "Kb6", Class::Repeats),
            (6, "Kc3", Class::Rejoins),
            (6, "Kb5", Class::ForcedRepeat),
            (10, "Kb3", Class::Repeats),
            (10, "Kc3", Class::ForcedRepeat),
        ]
    );
    assert_eq!((audit.verdict, audit.partial, audit.flaws.len()), (Verdict::Duals, false, 0));
    let dual = &audit.main.moves[3].alternatives[0];
    assert_eq!(dual.severity, Severity::Minor);
    assert_eq!(dual.proof.as_ref().unwrap().san, ["Kc3", "Rd1", "Kc2", "Rd4"]);
}

#[test]
fn the_dual_bypasses_three_positions() {
    let (game, tables) = (saavedra(), common::tables(4));
    let auditor = Auditor::new(&tables, &common::PROGRESS);
    let critical = auditor.critical(&game, &auditor.audit(&game).unwrap()).unwrap();
    assert_eq!(critical, [1, 2, 3, 4, 5, 6, 10, 11, 12, 13]);
}

#[test]
fn colours_may_be_reversed() {
    let moves = "1... c2 2. Rd3+ Kb4 3. Rd4+ Kb5";
    for (tags, source) in [
        ("[Result \"0-1\"]", GoalSource::Result),
        ("[Stipulation \"+\"]", GoalSource::Stipulation),
        ("[Black \"(+0100.01a8b3)\"]", GoalSource::BlackTag),
        ("", GoalSource::Tables),
    ] {
        let audit = audit("K7/8/8/8/3R4/1kp5/8/8 b", tags, moves);
        assert_eq!((audit.goal, audit.side), (Some(Goal::Win), Color::Black));
        assert_eq!((audit.goal_from, audit.verdict), (Some(source), Verdict::EssentiallyUnique));
    }
    let draw = audit("8/8/8/8/7P/K1p5/8/7k b", "", "1... Kg2 2. h5 Kf3 3. Kb3 Ke4 1/2-1/2");
    assert_eq!((draw.goal, draw.side), (Some(Goal::Draw), Color::Black));
}

#[test]
fn black_may_move_first() {
    let win = audit("8/2P5/1K6/3r4/8/8/8/k7 b", "", "1... Rd6+ 2. Kb5 1-0");
    assert_eq!((win.main.audited_from, win.main.moves[0].ply), (Some(0), 1));
    assert_eq!(Words(&win).stipulation(), "Black to play, White wins");
    let draw = audit("8/6K1/k1P5/7p/8/8/8/8 b", "", "1... h4 2. Kf6 Kb6 3. Ke5 1/2-1/2");
    assert_eq!((draw.side, draw.verdict), (Color::White, Verdict::Unique));
}

#[test]
fn a_draw_study_has_its_own_classes() {
    assert_eq!(audit(RETI, "", "1. Kg7 h4 2. Kf6 Kb6 3. Ke5 1/2-1/2").verdict, Verdict::Unique);
    let cooked = audit(SAAVEDRA, "", "1. Kc7 1/2-1/2");
    let key = &cooked.main.moves[0].alternatives[0];
    assert_eq!((key.san.as_str(), key.class, key.severity), ("c7", Class::Wins, Severity::Cook));
}

#[test]
fn a_failing_move_is_refuted() {
    let audit = audit(SAAVEDRA, "", &format!("{OPENING} 6. c8=Q 1-0"));
    let turn = audit.main.moves.last().unwrap();
    assert_eq!(
        (audit.verdict, audit.main.fails_at, turn.sound),
        (Verdict::Unsound, Some(11), false)
    );
    assert_eq!(turn.refutation.as_ref().unwrap().san, ["c8=Q", "Rc4+", "Qxc4"]);
    assert_eq!(
        (&*turn.alternatives[0].san, turn.alternatives[0].severity),
        ("c8=R", Severity::Minor)
    );
}

#[test]
fn the_audit_begins_where_the_tables_do() {
    let game = study("8/8/1Kp5/1P1r4/8/8/8/k7 b", "", "1... Rd4 2. bxc6 Rd5 3. c7 1-0");
    let audit = audit_with(&game, 4, AuditOptions::default());
    assert_eq!((audit.main.audited_from, audit.main.moves.len()), (Some(2), 1));
    assert!(Words(&audit).scope().unwrap().contains("after 2.bxc6"));
    let beyond = audit_with(&game, 3, AuditOptions::default());
    assert_eq!((beyond.verdict, beyond.main.audited_from), (Verdict::OutOfRange, None));
}

#[test]
fn variations_are_held_to_their_claims() {
    let moves = "1. c7 Rd6+ 2. Kb5 (2. Kc5? Rd1) Rd5+ 3. Kb4 (3. Kb6?) Rd4+ 4. Kb3 (4. Kc3? Rd1) \
                 (4. Kc3 {<or>}) Rd3+ 5. Kc2 Rd4 (5... Rf3 6. c8=N) 1-0";
    let audit = audit(SAAVEDRA, "", moves);
    let flaws: Vec<_> = audit.flaws.iter().map(|f| (f.kind, f.ply, f.san.as_str())).collect();
    assert_eq!(flaws, [(FlawKind::WorkingTry, 6, "Kc3"), (FlawKind::FailedVariation, 9, "Rf3")]);
}

#[test]
fn a_main_variation_counts_towards_the_verdict() {
    let moves = |mark| format!("1. c7 Rd6+ (1... Rd2 {{{mark}}} 2. c8=B) 2. Kb5 1-0");
    assert_eq!(audit(SAAVEDRA, "", &moves("or")).verdict, Verdict::Unique);
    let audit = audit(SAAVEDRA, "", &moves("<main>"));
    assert_eq!((audit.verdict, audit.main.verdict()), (Verdict::Unsound, Verdict::Unique));
    assert_eq!(audit.variations[0].line.moves[0].san, "c8=B");
}

#[test]
fn duals_after_the_end_mark_do_not_count() {
    let moves = OPENING.replace("Kb4", "Kb4 {<eg>}") + " 1-0";
    assert_eq!(audit(SAAVEDRA, "", &moves).verdict, Verdict::EssentiallyUnique);
}

#[test]
fn annotating_keeps_the_notes_and_can_be_repeated() {
    let annotated = |mut game: Game<Chess>| {
        let audit = audit_with(&game, 4, AuditOptions::default());
        annotate(&mut game, &audit, 12);
        game.to_string()
    };
    let once = annotated(saavedra());
    assert!(once.contains("Black plays for stalemate.") && once.contains("Assay: minor dual"));
    assert_eq!(annotated(read(&once)), once);
}

#[test]
fn an_exposition_keeps_the_authors_text_as_text() {
    let tags = "[White \"<script>a</script>\"]";
    let game = study(SAAVEDRA, tags, "{<img src=x>} 1. c7 {<b>&} (1. Kc7? {</details><i>}) 1-0");
    let (tables, mut page) = (common::tables(4), Exposition::default());
    let auditor = Auditor::new(&tables, &common::PROGRESS);
    page.add(&game, &auditor.audit(&game).unwrap(), &auditor).unwrap();
    let html = page.to_string();
    for markup in ["<script>", "<img src=x>", "<i>"] {
        let escaped = markup.replace('<', "&lt;").replace('>', "&gt;");
        assert!(!html.contains(markup) && html.contains(&escaped));
    }
}

#[test]
fn starchess_is_audited_alike() {
    let game: Game<Starchess> = read("w K21 P26 k10 1. 26-27=N#");
    let audit = audit_with(&game, 3, AuditOptions::default());
    assert_eq!((audit.goal, audit.main.moves[0].dtm), (Some(Goal::Win), Some(1)));
}

#[test]
fn proofs_pass_through_pawn_captures_and_end_without_depths() {
    for text in [
        "k7/8/K7/8/4p3/8/3P4/8 w 1. Ka5 e3 2. dxe3 Kb8 3. Kb4 Kb7 4. Kc5 1-0",
        "8/1P6/8/8/8/2K2p2/8/5k2 w 1. Kd3 f2 2. b8=Q Kg1 3. Qg8+ Kh1 4. Qf7 f1=Q+ 5. Qxf1+ Kh2 1-0",
    ] {
        let game = common::read::<Chess>(text);
        let classes = |depth_men| {
            let audit = common::audit_with(&game, 4, common::depths_up_to(depth_men));
            let mut found: Vec<_> =
                audit.alternatives().map(|a| (a.uci.clone(), a.class)).collect();
            found.sort();
            found
        };
        assert!(!classes(4).is_empty());
        assert_eq!(classes(2), classes(4));
    }
}
