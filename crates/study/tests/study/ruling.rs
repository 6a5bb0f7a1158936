//! The ruling, on studies where it is clear what a judge would say.

use assay_notation::{Game, Reader};
use assay_study::{
    Admission, Audit, AuditOptions, Auditor, Class, Effort, EndSource, GoalSource, Heading,
    RulingVerdict, RulingWords, Severity, StudyGame, annotate,
};
use shakmaty::Chess;

use crate::common;
use crate::common::{audit_with, read};

const SAAVEDRA: &str = "8/8/1KP5/3r4/8/8/8/k7 w";
const OPENING: &str = "1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4";
const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w";
const PLAYED_OUT: &str = "1. Kg7 h4 2. Kf6 Kb6 3. Ke5 Kxc6 4. Kf4 h3 5. Kg3 h2 6. Kxh2 1/2-1/2";
const ROOK_MATE: &str = "k7/8/2K5/8/8/8/8/1R6 w";

fn study(fen: &str, tags: &str, moves: &str) -> Game<Chess> {
    read(&format!("[FEN \"{fen}\"]\n{tags}\n\n{moves}"))
}

fn audit(fen: &str, tags: &str, moves: &str) -> Audit {
    audit_with(&study(fen, tags, moves), 4, AuditOptions::default())
}

fn remarks(audit: &Audit) -> String {
    RulingWords(audit).remarks().join(" ")
}

#[test]
fn a_dual_that_rejoins_is_minor() {
    let ruling = audit(SAAVEDRA, "", &format!("{OPENING} 6. c8=R Ra4 7. Kb3 1-0")).ruling;
    assert_eq!(ruling.verdict, RulingVerdict::MinorDuals);
    assert!(ruling.proved && ruling.main.ends_at.is_none());
    assert!(ruling.headline.contains("4.Kc3") && ruling.headline.contains("all 7"));
}

#[test]
fn a_line_that_is_played_out_ends_at_its_point() {
    let ruling = audit(RETI, "", PLAYED_OUT).ruling;
    assert_eq!(ruling.verdict, RulingVerdict::Sound);
    assert_eq!(ruling.main.ends_at, Some(5));
    assert_eq!(ruling.main.ends_from, Some(EndSource::Inferred));
    assert_eq!(ruling.main.moves.len(), 6);
}

#[test]
fn the_user_or_the_author_can_end_the_solution_later() {
    let mut options = AuditOptions::default();
    options.ends_after = Some(5);
    let ruling = audit_with(&study(RETI, "", PLAYED_OUT), 4, options).ruling;
    assert_eq!(ruling.main.ends_at, Some(9));
    assert!(ruling.verdict > RulingVerdict::Sound);

    let marked = audit(RETI, "", &PLAYED_OUT.replace("Kg3", "Kg3 {<eg>}")).ruling;
    assert_eq!(marked.main.ends_from, Some(EndSource::Mark));
    assert_eq!(marked.main.moves, ruling.main.moves);
}

#[test]
fn technique_from_the_first_move_is_cooked() {
    for moves in ["1. Kc7 Ka7 2. Ra1# 1-0", "1. Kc7 {<eg>} Ka7 2. Ra1# 1-0"] {
        assert_eq!(audit(ROOK_MATE, "", moves).ruling.verdict, RulingVerdict::Cook);
    }
}

#[test]
fn a_draw_study_has_time_wasters() {
    let audit = audit("8/8/8/8/5N2/p3K3/1k6/8 w", "", "1. Nd3+ Kc3 2. Nc1 Kb2 3. Kd2 1/2-1/2");
    assert_eq!(audit.ruling.verdict, RulingVerdict::Sound);
    let waster = &audit.ruling.main.moves[2].alternatives[0];
    assert_eq!((waster.class, waster.severity), (Class::Repeats, Severity::None));
    assert_eq!(audit.main.moves[2].alternatives[0].class, Class::Holds);
}

#[test]
fn a_bust_names_the_better_move() {
    let ruling = audit(RETI, "", "1. Kg7 h4 2. Kf6 Ka5 3. c7 1-0").ruling;
    assert_eq!((ruling.verdict, ruling.proved), (RulingVerdict::Bust, true));
    let better = ruling.main.refutation.unwrap();
    assert_eq!(better.ply, 3);
    assert_eq!(better.evidence.line[0], better.san);
    assert!(ruling.headline.contains("2...Ka5"), "{}", ruling.headline);

    let mended = audit(RETI, "", &format!("1. Kg7 h4 2. Kf6 {} 1-0", better.san)).ruling;
    assert_eq!((mended.verdict, mended.main.refutation), (RulingVerdict::Bust, None));
}

#[test]
fn a_slip_names_the_move_that_works() {
    let ruling = audit(SAAVEDRA, "", &format!("{OPENING} 6. c8=Q 1-0")).ruling;
    assert_eq!((ruling.verdict, ruling.proved), (RulingVerdict::FaultyLine, true));
    assert!(ruling.headline.contains("6.c8=Q only draws, but 6.c8=R wins"), "{}", ruling.headline);
}

#[test]
fn the_headline_claims_no_more_than_was_checked() {
    let mut tables_only = AuditOptions::default();
    tables_only.effort = Effort::None;

    let game = study("8/8/1Kp5/1P1r4/8/8/8/k7 b", "", "1... Rd4 2. bxc6 Rd5 3. c7 1-0");
    let audit = audit_with(&game, 4, tables_only);
    let ruling = &audit.ruling;
    assert_eq!((ruling.verdict, ruling.proved), (RulingVerdict::Bust, false));

    let game = study("8/8/1Kp5/1P1r4/8/8/8/k7 w", "", "1. bxc6 Rd6 2. Kc5 1/2-1/2");
    let audit = audit_with(&game, 3, tables_only);
    assert_eq!(audit.ruling.verdict, RulingVerdict::Undecided);
    assert!(audit.ruling.headline.contains("0 of White's 2 moves"), "{}", audit.ruling.headline);
    assert!(remarks(&audit).contains("up to 5 men, and the tables go up to 3"));
}

#[test]
fn the_goal_is_read_from_a_comment_or_said_to_be_guessed() {
    let told = audit(RETI, "", "{White to play and win.} 1. Kg7 h4 2. Kf6 *");
    assert_eq!(told.goal_from, Some(GoalSource::Comment));
    assert_eq!(told.ruling.verdict, RulingVerdict::Bust);
    let guessed = audit(RETI, "", "1. Kg7 h4 2. Kf6 *");
    assert!(guessed.ruling.headline.contains("guessed"), "{}", guessed.ruling.headline);
}

#[test]
fn a_mate_must_come_in_time() {
    let verdict = |stipulation: &str, moves| {
        audit(ROOK_MATE, &format!("[Stipulation \"{stipulation}\"]"), moves).ruling.verdict
    };
    assert_eq!(verdict("#2", "1. Kc7 Ka7 2. Ra1# 1-0"), RulingVerdict::Sound);
    assert_eq!(verdict("#1", "1. Kc7 Ka7 2. Ra1# 1-0"), RulingVerdict::Bust);
    assert_eq!(verdict("#3", "1. Kc7 Ka7 2. Ra1# 1-0"), RulingVerdict::Cook);
    assert_eq!(verdict("#2", "1. Kc7 Ka7 2. Rb2 1-0"), RulingVerdict::FaultyLine);
}

#[test]
fn a_helpmate_is_refused_by_name() {
    let game = study(ROOK_MATE, "[Stipulation \"h#2\"]", "*");
    let error = Auditor::new(&common::tables(3), &common::PROGRESS).audit(&game).unwrap_err();
    assert!(error.to_string().contains("\"h#2\" is a helpmate"), "{error}");
}

#[test]
fn claims_of_zugzwang_are_checked() {
    let claims = |fen, moves| {
        let claims = audit(fen, "", moves).ruling.zugzwangs;
        claims.into_iter().map(|claim| claim.holds).collect::<Vec<_>>()
    };
    assert_eq!(
        claims("4k3/8/3KP3/8/8/8/8/8 w", "1. e7 {zz} Kf7 2. Kd7 {zz} 1-0"),
        [Some(true), Some(false)]
    );
    assert_eq!(claims("4k3/8/8/4K3/4P3/8/8/8 b", "1... Ke7 {zz} 2. Kd5 1/2-1/2"), [Some(true)]);
    assert_eq!(claims(ROOK_MATE, "1. Kc7 {White avoids zugzwang.} 1-0"), []);
}

#[test]
fn a_repeating_main_line_is_pointed_out() {
    let audit = audit(SAAVEDRA, "", "1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb6 Rd6+ 4. Kb5 1-0");
    assert!(remarks(&audit).contains("After 3.Kb6 the main line repeats the position after 1.c7"));
}

#[test]
fn a_known_cook_is_told_from_a_new_one() {
    let new = audit(ROOK_MATE, "", "1. Kc7 Ka7 2. Ra1# 1-0");
    assert!(!new.ruling.is_admitted() && remarks(&new).contains("new find"));

    let known = audit(ROOK_MATE, "[Black \"(+0100.00c6a8) U1\"]", "1. Kc7 Ka7 2. Ra1# 1-0");
    assert_eq!(known.ruling.admissions, [Admission::U1]);
    assert!(known.ruling.is_admitted() && !remarks(&known).contains("new find"));

    let shown = audit(ROOK_MATE, "", "1. Kc7 (1. Rb2 Ka7 2. Rb3 {<cook AB>}) Ka7 2. Ra1# 1-0");
    let admitted = shown.ruling.main.moves[0].alternatives.iter().filter(|other| other.admitted);
    assert_eq!(admitted.map(|other| &other.san).collect::<Vec<_>>(), ["Rb2"]);
    assert_eq!(shown.ruling.flaws, []);
}

#[test]
fn annotated_pgn_marks_the_analysis_and_rules_the_same() {
    for moves in [PLAYED_OUT, "1. Kg7 h4 2. Kf6 Ka5 3. c7 1-0"] {
        let mut game = study(RETI, "", moves);
        let first = audit_with(&game, 4, AuditOptions::default());
        annotate(&mut game, &first, 12);
        let text = game.to_string().replace('\n', " ");
        assert!(text.contains("the rest is analysis") || text.contains("refutation"), "{text}");
        let again = audit_with(&read::<Chess>(&game.to_string()), 4, AuditOptions::default());
        assert_eq!(again.ruling, first.ruling);
    }
}

fn judging_file(name: &str) -> String {
    let data = std::path::PathBuf::from(std::env::var_os("ASSAY_REFERENCE_DATA").unwrap());
    std::fs::read_to_string(data.join("judging").join(name)).unwrap()
}

/// A one-line PGN with its files mirrored, its colours reversed, or both.
fn transformed(pgn: &str, mirrored: bool, reversed: bool) -> String {
    let (fen, rest) = pgn.strip_prefix("[FEN \"").unwrap().split_once('"').unwrap();
    let (tags, moves) = rest.rsplit_once(']').unwrap();
    let (comment, moves) = moves.split_at(moves.find('}').map_or(0, |end| end + 1));

    let (board, fields) = fen.split_once(' ').unwrap();
    let mut ranks: Vec<String> = board.split('/').map(str::to_owned).collect();
    let mut fields = fields.to_owned();
    let mut said = format!("{tags}]{comment}");
    if mirrored {
        ranks = ranks.iter().map(|rank| rank.chars().rev().collect()).collect();
    }
    if reversed {
        let other_case = |c: char| if c.is_ascii_alphabetic() { (c as u8 ^ 32) as char } else { c };
        ranks = ranks.iter().rev().map(|rank| rank.chars().map(other_case).collect()).collect();
        fields.replace_range(..1, if fields.starts_with('w') { "b" } else { "w" });
        said = said.replace("1-0", "0-1").replace("White", "Black");
    }

    let is_move = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphabetic());
    let moves = moves.split_whitespace().filter(is_move).collect::<Vec<_>>().join(" ");
    let moves = moves.chars().map(|c| match c {
        'a'..='h' if mirrored => (b'a' + b'h' - c as u8) as char,
        '1'..='8' if reversed => (b'1' + b'8' - c as u8) as char,
        _ => c,
    });
    format!("[FEN \"{} {fields}\"{said} {}", ranks.join("/"), moves.collect::<String>())
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn every_reference_ruling_holds_also_mirrored_and_reversed() {
    let (four_men, five_men) = (common::tables(4), common::tables(5));
    let text = judging_file("rulings.tsv");
    assert!(text.lines().count() > 1);
    // Searches are slow, so each study is judged as it is and in one of these ways, by turns.
    let changes = [(true, true), (true, false), (false, true)].into_iter().cycle();
    for (row, (mirrored, reversed)) in text.lines().skip(1).zip(changes) {
        let [name, verdicts, refutation_ply, _, pgn] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        // This one is judged by search in any case, which would build five-man tables for minutes.
        let tables = if name == "slip" { &four_men } else { &five_men };
        let auditor = Auditor::new(tables, &common::PROGRESS);

        // Castling has no mirror image.
        let change = if pgn.contains("O-O") { (false, true) } else { (mirrored, reversed) };
        for (mirrored, reversed) in [(false, false), change] {
            let pgn = transformed(pgn, mirrored, reversed);
            let record = Reader::from_slice(name, pgn.as_bytes()).next().unwrap().unwrap();
            let ruling = auditor.audit(&Chess::read_study(&record).unwrap().0).map(|a| a.ruling);
            let verdict =
                ruling.as_ref().map_or("refused".to_owned(), |ruling| ruling.verdict.key());
            assert!(verdicts.split(' ').any(|allowed| allowed == verdict), "{verdict}: {pgn}");
            if let Ok(ply) = refutation_ply.parse::<usize>() {
                assert_eq!(ruling.unwrap().main.refutation.unwrap().ply, ply, "{pgn}");
            }
        }
    }
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn hhdb_form_reads_as_a_judge_expects() {
    let text = judging_file("hhdb-form.pgn");
    let records = Reader::from_slice("hhdb", text.as_bytes());
    let games: Vec<Game<Chess>> =
        records.map(|record| record.unwrap().resolve().unwrap()).collect();
    let [saavedra, troitzky, reti] =
        [0, 1, 2].map(|index| audit_with(&games[index], 5, AuditOptions::default()).ruling);

    assert_eq!(
        Heading::of(&games[0].tags).line().unwrap(),
        "G. Barbier & F. Saavedra. 1st prize, Example tourney no. 12, 1895"
    );
    assert_eq!((saavedra.verdict, saavedra.is_admitted()), (RulingVerdict::MinorDuals, true));
    assert_eq!((troitzky.verdict, troitzky.is_admitted()), (RulingVerdict::Cook, true));
    assert_eq!((reti.verdict, reti.main.ends_at), (RulingVerdict::MinorDuals, Some(5)));
    assert!([saavedra, troitzky, reti].iter().all(|ruling| ruling.flaws.is_empty()));
}

#[test]
fn a_pass_that_loses_the_win_is_no_slip_of_whites() {
    let zugzwang = "8/3k4/8/8/2KP4/8/8/8 w";
    let ruling = audit(zugzwang, "", "1. Kd5 -- 2. Ke5 Ke7 1-0").ruling;
    assert_eq!((ruling.verdict, ruling.main.ends_at), (RulingVerdict::Sound, Some(1)));

    let set_play = audit(zugzwang, "", "1. -- Kd6 2. d5 Kd7 1-0");
    assert_eq!(set_play.ruling.verdict, RulingVerdict::Undecided, "{}", remarks(&set_play));
}
