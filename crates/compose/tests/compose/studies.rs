//! Composed studies against the audit, which shares none of the composer's reasoning.

use assay_compose::{ComposeGame, ComposeOptions, Composer, Harvest, Ranking, Theme};
use assay_core::Rules;
use assay_notation::{Game, Reader};
use assay_starchess::Starchess;
use assay_study::{Auditor, Severity, Verdict};
use shakmaty::Chess;

use crate::common::{PROGRESS, TABLES, ending};

fn compose<G: ComposeGame>(names: &[&str], change: impl Fn(&mut ComposeOptions)) -> Harvest<G> {
    let mut options = ComposeOptions::default();
    options.count = 6;
    options.sample = Some(3000);
    change(&mut options);
    let endings: Vec<_> = names.iter().copied().map(ending).collect();
    let composer = Composer::new(&TABLES, &PROGRESS).options(options);
    let harvest = composer.compose::<G>(&endings).unwrap();
    assert!(!harvest.studies.is_empty());
    for (index, composed) in harvest.studies.iter().enumerate() {
        let pgn = composed.game.to_string();
        let record = Reader::from_slice("test", pgn.as_bytes()).next().unwrap().unwrap();
        let audit =
            Auditor::new(&TABLES, &PROGRESS).audit(&record.resolve::<G>().unwrap()).unwrap();
        assert_eq!(audit.verdict, composed.study.verdict, "{pgn}");
        assert!(audit.alternatives().all(|other| other.severity <= Severity::Minor), "{pgn}");
        assert!(audit.flaws.is_empty() && !audit.partial, "{pgn}");
        assert_eq!(audit.main.moves.len(), composed.study.length);
        let images = composed.game.start().images();
        assert!(harvest.studies[..index].iter().all(|other| !images.contains(other.game.start())));
    }
    harvest
}

#[test]
fn transits_bring_back_the_position_with_black_to_move() {
    let harvest = compose::<Starchess>(&["KNvKP", "KQvKB"], |o| o.theme = Some(Theme::Transit));
    for composed in harvest.studies {
        let game = &composed.game;
        let (from, to) = composed.study.transit.unwrap();
        let line: Vec<_> = game.main_line().map(|node| game[node].position()).collect();
        assert!(line[from].twin().unwrap().symmetric_images().contains(line[to]), "{game}");
    }
}

#[test]
fn minor_duals_come_only_on_request_and_last() {
    let [clean, lenient] = [0, 1].map(|most| {
        let transits = |o: &mut ComposeOptions| {
            (o.theme, o.minor_duals, o.count) = (Some(Theme::Transit), most, 99)
        };
        let studies = compose::<Starchess>(&["KNvKP"], transits).studies;
        studies.iter().map(|composed| composed.study.verdict == Verdict::Duals).collect::<Vec<_>>()
    });
    assert!(!clean.contains(&true) && lenient.contains(&true) && lenient.is_sorted());
}

#[test]
fn a_theme_is_shown_by_every_study() {
    let shown = [
        (Theme::Underpromotion, " $3"),
        (Theme::Stalemate, "Stalemate."),
        (Theme::Zugzwang, "Mutual zugzwang."),
    ];
    for (theme, sign) in shown {
        let wanted = |o: &mut ComposeOptions| {
            (o.theme, o.min_moves, o.sample) = (Some(theme), 1, Some(3000))
        };
        for composed in compose::<Starchess>(&["KPvK"], wanted).studies {
            let pgn = composed.game.to_string().replace('\n', " ");
            assert!(pgn.contains(sign), "{pgn}");
        }
    }
}

#[test]
fn chess_studies_pass_the_audit_too() {
    compose::<Chess>(&["KPvK"], |options| options.sample = Some(300));
}

#[test]
fn strict_studies_have_only_moves_and_the_longest_come_first() {
    let strict = |o: &mut ComposeOptions| (o.strict, o.ranking) = (true, Ranking::Length);
    let studies = compose::<Starchess>(&["KPvKP"], strict).studies;
    assert!(studies.iter().all(|composed| composed.study.verdict == Verdict::Unique));
    assert!(studies.is_sorted_by(|a, b| a.study.length >= b.study.length));
}

#[test]
fn the_keys_of_a_whole_ending_are_those_that_the_audit_accepts() {
    let harvest = compose::<Starchess>(&["KBvK"], |o| (o.sample, o.min_moves) = (None, 1));
    let auditor = Auditor::new(&TABLES, &PROGRESS);
    let mut seen = Vec::new();
    let mut keys = 0;
    for code in 0..37 * 37 * 37 {
        let text = format!("w K{} B{} k{}", code % 37 + 1, code / 37 % 37 + 1, code / 37 / 37 + 1);
        let Ok(position) = text.parse::<Starchess>() else { continue };
        if position.symmetric_images().iter().all(|image| image.text() >= text) {
            let mut game = Game::new(position.clone());
            auditor.supply_key(&mut game).unwrap();
            let verdict = auditor.audit(&game).unwrap().verdict;
            keys += u64::from(matches!(verdict, Verdict::Unique | Verdict::EssentiallyUnique));
            seen.push(position);
        }
    }
    let zugzwang_seeds = harvest.positions - seen.len() as u64;
    assert_eq!((zugzwang_seeds, harvest.keys), (0, keys));
}

#[test]
fn threads_do_not_change_the_studies() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let harvest = pool.install(|| compose::<Starchess>(&["KPvK"], |o| o.sample = None));
        harvest.studies.iter().map(|composed| composed.game.to_string()).collect::<String>()
    });
    assert_eq!(one, three);
}
