//! Published facts, and the rules that are easiest to get wrong.

use assay_core::{Progress, Rules};
use assay_starchess::Starchess;
use assay_tables::{ChessSp, Coverage, Error, Game, Material, Options, Tables, Value};
use shakmaty::{Chess, Color};

use crate::common;
use crate::common::{chess, empty_tables, probe};

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

/// Follows seeded play from `start`, checking each value against those of its moves.
fn check_consistent(sp: &mut ChessSp<Chess>, start: &Chess, drawn: &[Chess]) {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..30 {
        let mut position = start.clone();
        for _ in 0..6 {
            let Some(played) = random.choice(position.moves()) else { break };
            let probe = sp.probe(&position).unwrap();
            let expected =
                if drawn.contains(&position) { Value::Draw } else { probe.moves[0].value };
            assert_eq!(probe.value, expected, "{}", probe.position);
            position = position.after(played);
        }
    }
}

#[test]
fn longest_mates_and_counts_are_the_published_ones() {
    let (tables, _folder) = empty_tables();
    let stats = |name| tables.stats::<Chess>(&material(name), &Progress::default()).unwrap();
    for (name, white, black) in
        [("KBNvK", Some(65), None), ("KQvKR", Some(69), Some(37)), ("KRvKP", Some(51), Some(85))]
    {
        let stats = stats(name);
        assert_eq!(
            (stats.white_to_move.longest_win, stats.black_to_move.longest_win),
            (white, black)
        );
    }
    let (pawn, flipped) = (stats("KPvK"), stats("KvKP"));
    assert_eq!((pawn.white_to_move.legal, pawn.white_to_move.wins), (163_328, 124_960));
    assert_eq!((pawn.black_to_move.legal, pawn.black_to_move.losses), (168_024, 97_604));
    assert_eq!(pawn.white_to_move, flipped.black_to_move);
    assert_eq!(stats("KvK").white_to_move.draws, 3612);
}

#[test]
fn mutual_zugzwangs_are_as_many_as_published() {
    let (tables, _folder) = empty_tables();
    for (name, count) in [("KPvK", 80), ("KRvKN", 18)] {
        let all =
            tables.zugzwangs::<Chess>(&material(name), Color::White, &Progress::default()).unwrap();
        assert_eq!(all.iter().filter(|zugzwang| zugzwang.dtm.is_none()).count(), count, "{name}");
    }
}

#[test]
fn six_men_follow_from_their_successors() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::new(folder.path());
    options.max_men = 6;
    let (tables, progress) = (Tables::open(options).unwrap(), &Progress::default());
    // The star's twelve symmetries keep this one small. Its knights have up to twelve moves.
    let ending = material("KQvKNNN");
    tables.build::<Starchess>(&[ending], progress).unwrap();
    let sample = Coverage::Sample { positions: 50_000, seed: 6 };
    let report = tables.verify::<Starchess>(&ending, sample, progress).unwrap();
    assert!(report.checked >= 50_000 && report.wrong == 0, "{report:?}");
}

#[test]
fn en_passant_is_exact_also_with_positions_drawn() {
    let (tables, _folder) = empty_tables();
    let (with_right, without) =
        (chess("8/8/7k/8/1pP5/7K/8/8 b - c3"), chess("8/8/7k/8/1pP5/7K/8/8 b - -"));
    assert_eq!(probe(&tables, &with_right), Value::Win(19));
    assert_ne!(probe(&tables, &without), Value::Win(19));
    let report =
        tables.verify::<Chess>(&material("KPvKP"), Coverage::All, &Progress::default()).unwrap();
    assert!(report.checked > 10_000 && report.wrong == 0, "{report:?}");

    let before = chess("8/8/7k/8/1p6/7K/2P5/8 w");
    tables.build::<Chess>(&[material("KPvKP")], &Progress::default()).unwrap();
    let report = tables.verify::<Chess>(
        &material("KPvKP"),
        Coverage::Sample { positions: 300_000, seed: 0 },
        &Progress::default(),
    );
    assert_eq!(report.unwrap().wrong, 0);
    for (drawn, expected) in [(&with_right, Value::Draw), (&without, Value::Win(19))] {
        let mut sp = ChessSp::new(&tables, &Progress::default());
        sp.draw(drawn);
        assert_eq!(sp.value(&with_right).unwrap(), expected);
        check_consistent(&mut sp, &before, std::slice::from_ref(drawn));
    }
}

#[test]
fn castling_rights_are_exact() {
    let (tables, _folder) = empty_tables();
    let mut ordinary = ChessSp::new(&tables, &Progress::default());
    let (with_right, without) =
        (chess("3k4/8/8/8/8/8/1r6/R3K3 w Q"), chess("3k4/8/8/8/8/8/1r6/R3K3 w -"));
    let winning = |sp: &mut ChessSp<Chess>, position| {
        let moves = sp.probe(position).unwrap().moves.into_iter();
        moves.filter(|m| m.value > Value::Draw).map(|m| m.san).collect::<Vec<_>>()
    };
    assert_eq!(winning(&mut ordinary, &with_right), ["O-O-O+"]);
    assert!(winning(&mut ordinary, &without).is_empty());
    for fen in [
        "r3k3/8/8/8/8/8/8/4K2R b Kq",
        "4k3/8/8/8/8/8/8/R3K2R b KQ",
        "8/8/8/8/8/6k1/6p1/4K2R b K",
        "8/8/8/8/3k4/8/n7/1R1K4 b B",
    ] {
        check_consistent(&mut ordinary, &chess(fen), &[]);
    }
}

#[test]
fn both_kinds_of_lanes_and_any_thread_count_write_the_same_files() {
    fn files<G: Game>(portable: bool, threads: usize) -> Vec<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options::new(folder.path());
        (options.portable, options.threads) = (portable, Some(threads));
        let endings = ["KQRvK", "KRvKN", "KBNvK"].map(material);
        Tables::open(options).unwrap().build::<G>(&endings, &Progress::default()).unwrap();
        common::packs(folder.path()).into_iter().map(|path| std::fs::read(path).unwrap()).collect()
    }
    assert!(files::<Chess>(true, 1) == files::<Chess>(false, 3));
    assert!(files::<Starchess>(true, 1) == files::<Starchess>(false, 3));
}

#[test]
fn five_men_agree_with_their_successors() {
    fn check<G: Game>(name: &str, longest: Option<u16>) {
        let (tables, _folder) = empty_tables();
        let (ending, progress) = (material(name), Progress::default());
        let stats = tables.stats::<G>(&ending, &progress).unwrap();
        assert!(longest.is_none_or(|plies| stats.white_to_move.longest_win == Some(plies)));
        let report = tables
            .verify::<G>(&ending, Coverage::Sample { positions: 200_000, seed: 1 }, &progress)
            .unwrap();
        assert!(report.checked >= 200_000 && report.wrong == 0, "{report:?}");
    }
    check::<Chess>("KRBvKR", Some(129));
    check::<Starchess>("KNPvKB", None);
}

#[test]
fn a_probe_builds_only_the_slices_that_it_can_reach() {
    let (tables, _folder) = empty_tables();
    probe(&tables, &chess("8/8/1KP5/8/8/8/8/k7 w"));
    let pawn = tables.list::<Chess>().unwrap().pop().unwrap();
    assert_eq!((pawn.material, pawn.slices, pawn.total_slices), (material("KPvK"), 2, 24));
}

#[test]
fn too_many_men_are_refused() {
    let (tables, folder) = empty_tables();
    let refusal = tables.probe(&Chess::default(), &Progress::default());
    assert!(matches!(refusal, Err(Error::TooManyMen { men: 32, max_men: 5 })));
    assert_eq!(tables.probe_stored(&chess("8/8/1KR5/8/8/8/8/k7 w")), None);
    assert!(common::packs(folder.path()).is_empty());
}
