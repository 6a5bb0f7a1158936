//! What an audit says that it will take, and what it does when that is too much.

use std::time::Duration;

use assay_study::{AuditOptions, Auditor, Effort, Verdict};
use assay_tables::{Error, Options, Tables};
use shakmaty::{Chess, Position};
use tempfile::TempDir;

use crate::common::{PROGRESS, depths_up_to, read};

/// With three men, the main line needs only KRvK, and the variation KPvK with its promotions.
const TWO_WAYS: &str = "8/8/8/8/8/1k6/P7/1R5K b 1... Kxa2 (1... Kc2 2. Kg2 Kxb1) 2. Rb8 1-0";

fn empty(limit: impl FnOnce(&mut Options)) -> (Tables, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::new(folder.path());
    limit(&mut options);
    (Tables::open(options).unwrap(), folder)
}

fn slices(tables: &Tables) -> usize {
    tables.list::<Chess>().unwrap().iter().map(|held| held.slices).sum()
}

#[test]
fn the_forecast_counts_the_slices_that_are_then_solved() {
    for (max_men, text) in [
        (4, "8/8/1KP5/3r4/8/8/8/k7 w 1. c7 Rd6+ 2. Kb5 1-0"),
        (3, "8/8/8/8/2k5/8/1p6/1K6 w 1. Ka2 Kc3 2. Kb1 1/2-1/2"),
        (3, TWO_WAYS),
    ] {
        let (tables, _folder) = empty(|options| options.max_men = max_men);
        let game = read::<Chess>(text);
        let auditor = Auditor::new(&tables, &PROGRESS);
        let forecast = auditor.cost(&game).unwrap().slices;
        assert_eq!(slices(&tables), 0);
        auditor.audit(&game).unwrap();
        assert!(forecast > 0 && forecast == slices(&tables), "{forecast} for {text}");
        assert_eq!(auditor.cost(&game).unwrap().slices, 0);
    }
}

#[test]
fn six_men_that_cannot_fit_are_refused_before_anything_is_solved() {
    let (tables, _folder) = empty(|options| (options.max_men, options.memory) = (6, Some(1 << 30)));
    let game = read::<Chess>("8/8/8/5K2/7p/8/3N4/3B2bk w 1. Kg4 1-0");
    let refusal = Auditor::new(&tables, &PROGRESS).audit(&game).unwrap_err();
    assert!(matches!(refusal, Error::NoRoom { needed: 2_000_000_000.., .. }), "{refusal}");
    assert_eq!(slices(&tables), 0);
}

#[test]
fn a_variation_that_cannot_fit_is_named_and_the_main_line_is_audited() {
    let (tables, _folder) = empty(|options| (options.max_men, options.cache_size) = (3, 200_000));
    let game = read::<Chess>(TWO_WAYS);
    let audit = Auditor::new(&tables, &PROGRESS).audit(&game).unwrap();
    assert_eq!(audit.verdict, Verdict::Duals);
    assert!(audit.notes[0].starts_with("a variation was not checked"), "{:?}", audit.notes);
}

/// A mate in one with six men.
const SHORT_MATE: &str = "6nn/8/8/8/3N4/8/n1K5/k7 w 1. Nb3# 1-0";

#[test]
fn time_for_proofs_turns_undecided_moves_into_proved_ones() {
    let (tables, folder) = empty(|options| options.memory = Some(1 << 30));
    let game = read::<Chess>(SHORT_MATE);
    let audit = |seconds: Option<u64>| {
        let mut options = AuditOptions::default();
        options.effort = Effort::None;
        options.prove_for = seconds.map(Duration::from_secs);
        Auditor::new(&tables, &PROGRESS).options(options).audit(&game).unwrap()
    };
    let undecided = |audit: &assay_study::Audit| audit.ruling.main.moves[0].undecided.len();

    let unaided = audit(None);
    let hurried = audit(Some(0));
    assert_eq!(
        [undecided(&unaided), undecided(&hurried)],
        [game.start().legal_moves().len() - 1; 2]
    );
    assert_eq!(hurried.notes, ["an opinion was left unproved: the time ran out"]);

    // There is no room for the six-man table, so what no short proof decides is named.
    let patient = audit(Some(100_000));
    assert!(undecided(&patient) < undecided(&unaided));
    assert_eq!(
        undecided(&patient) > 0,
        patient.notes.iter().any(|note| note.contains("of memory"))
    );
    assert!(patient.ruling.main.moves[0].alternatives.is_empty());
    assert_eq!(patient.verdict, Verdict::OutOfRange);
    assert!(!folder.path().join("chess-results").exists());
}

#[test]
fn dear_depths_are_left_out_unless_they_are_asked_for() {
    let (tables, _folder) = empty(|_| {});
    let seconds = |options: AuditOptions, text: &str| {
        let game = read::<Chess>(text);
        let auditor = Auditor::new(&tables, &PROGRESS).options(options);
        [auditor, auditor.without_dear_depths(&game).unwrap()]
            .map(|it| it.cost(&game).unwrap().seconds)
    };
    let three_pawns = "8/6p1/8/8/8/8/PP6/K6k w 1. a4";

    let [whole, spared] = seconds(AuditOptions::default(), &format!("{three_pawns} 1-0"));
    assert!(spared < whole / 10.0, "{spared} of {whole}");
    for (options, text) in [
        (depths_up_to(5), format!("{three_pawns} 1-0")),
        (
            AuditOptions::default(),
            "[FEN \"8/6p1/8/8/8/8/PP6/K6k w - -\"]\n[Stipulation \"#20\"]\n\n1. a4 1-0".to_owned(),
        ),
        (AuditOptions::default(), TWO_WAYS.to_owned()),
    ] {
        let [whole, spared] = seconds(options, &text);
        assert_eq!(whole, spared, "{text}");
    }
}
