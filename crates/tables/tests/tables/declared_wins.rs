//! Chess(SP) with a won set, where the endings are too large for a plain solver.

use std::path::PathBuf;

use assay_core::{Progress, Rules};
use assay_tables::{Bitbases, ChessSp, Error, Options, Syzygy, Tables, Value};
use shakmaty::Chess;
use shakmaty::Color::{Black, White};

use crate::common::{PATHS, check_one_move_on, chess, empty_tables};

/// A seeded line that White holds from `start`, with Black leaving him few ways to do so.
fn holding_line(bitbases: &Bitbases, start: &str, plies: usize) -> Vec<Chess> {
    let holding = |position: &Chess| -> Vec<Chess> {
        let after = position.moves().into_iter().map(|played| position.after(played));
        after
            .filter(|next| bitbases.distance(next, Black, &Progress::default()).unwrap().is_none())
            .collect()
    };
    let random = &mut fastrand::Rng::with_seed(5);
    let mut line = vec![chess(start)];
    while let Some(last) = line.last().filter(|_| line.len() <= plies) {
        let mut choices = holding(last);
        random.shuffle(&mut choices);
        if last.mover() == Black {
            choices.sort_by_cached_key(|next| (next.men() < last.men(), holding(next).len()));
        }
        let Some(next) = choices.into_iter().next() else { break };
        line.push(next);
    }
    line
}

/// The positions within two plies of a line.
fn around(line: &[Chess]) -> Vec<Chess> {
    let successors =
        |at: &Chess| -> Vec<Chess> { at.moves().into_iter().map(|m| at.after(m)).collect() };
    let next: Vec<Chess> = line.iter().flat_map(successors).collect();
    next.iter().flat_map(successors).step_by(5).chain(next.clone()).collect()
}

/// Declares the line won for Black in each game, checks that they agree around it, and returns how
/// many of those positions Black has gained.
fn compare(games: &mut [ChessSp<Chess>], line: &[Chess]) -> usize {
    let asked: Vec<Chess> = around(line).into_iter().filter(|at| !line.contains(at)).collect();
    let before = asked.iter().filter(|at| games[0].wins(at, Black).unwrap()).count();

    let mut answers = Vec::new();
    for sp in games {
        line.iter().for_each(|member| sp.declare_won(member, Black));
        answers.push(asked.iter().map(|at| sp.wins(at, Black).unwrap()).collect::<Vec<_>>());
        for position in asked.iter().step_by(3) {
            check_one_move_on(sp, position, Black);
        }
    }
    assert!(answers.iter().all(|other| *other == answers[0]));
    answers[0].iter().filter(|&&wins| wins).count() - before
}

fn on_every_path(bitbases: &Bitbases) -> [ChessSp<Chess>; PATHS.len()] {
    PATHS.map(|(positions, patches)| {
        let mut sp = bitbases.sp(&Progress::default());
        sp.set_thresholds(positions, patches);
        sp
    })
}

const BISHOP_AGAINST_ROOK: &str = "8/8/8/8/8/1k6/7r/KB6 w";

#[test]
fn every_path_gains_the_same_wins_with_four_mobile_men() {
    let (tables, _folder) = empty_tables();
    let bitbases = Bitbases::new::<Chess>(&tables, 5, None);
    let line = holding_line(&bitbases, BISHOP_AGAINST_ROOK, 14);
    let gained = compare(&mut on_every_path(&bitbases), &line);
    assert!(gained > 5, "the set gained only {gained} wins");
}

#[test]
fn little_memory_gives_the_same_wins_or_none() {
    let (roomy, folder) = empty_tables();
    let bitbases = Bitbases::new::<Chess>(&roomy, 5, None);
    let line = holding_line(&bitbases, BISHOP_AGAINST_ROOK, 14);
    let afresh_within = |memory| {
        let mut options = Options::new(folder.path());
        options.memory = Some(memory);
        let mut sp = ChessSp::new(&Tables::open(options).unwrap(), &Progress::default());
        sp.set_thresholds(Some(0), None);
        sp
    };

    // With this much the solver has to spool.
    assert!(
        compare(&mut [bitbases.sp(&Progress::default()), afresh_within(34_000_000)], &line) > 0
    );

    let mut cramped = afresh_within(8_000_000);
    cramped.declare_won(&line[2], Black);
    for _ in 0..2 {
        assert!(matches!(cramped.wins(&line[1], Black), Err(Error::NoRoom { .. })));
    }
}

#[test]
fn the_other_colour_loses_the_wins_that_need_a_member() {
    let (tables, _folder) = empty_tables();
    let before = chess("8/8/8/8/8/8/1r5k/K6R b");
    let hanging = chess("8/8/8/8/8/8/1r6/K6k w");
    let bare = chess("8/8/8/8/8/8/1K6/7k b");
    let mut sp = ChessSp::new(&tables, &Progress::default());
    assert!(!sp.wins(&hanging, Black).unwrap());

    // White has to take the rook, and then Black's bare king has won.
    sp.declare_won(&bare, Black);
    assert!(sp.wins(&hanging, Black).unwrap() && sp.wins(&before, Black).unwrap());

    let pawn = chess("8/P7/8/8/8/8/k7/2K5 b");
    assert!(sp.wins(&pawn, White).unwrap());
    sp.declare_won(&chess("8/P7/8/8/8/1k6/8/2K5 w"), Black);
    assert!(!sp.wins(&pawn, White).unwrap() && sp.wins(&pawn, Black).unwrap());
}

#[test]
fn a_member_with_an_en_passant_right_is_not_the_position_without_it() {
    let (tables, _folder) = empty_tables();
    let before = chess("8/8/8/k7/1p6/8/2P5/7K w");
    for (member, is_reached) in
        [("8/8/8/k7/1pP5/8/8/7K b - c3", true), ("8/8/8/k7/1pP5/8/8/7K b", false)]
    {
        for mut sp in on_every_path(&Bitbases::new::<Chess>(&tables, 5, None)) {
            sp.declare_won(&chess(member), White);
            assert_eq!(sp.wins(&before, White).unwrap(), is_reached, "{member}");
        }
    }
}

#[test]
fn what_a_won_set_cannot_answer_is_refused() {
    let (tables, _folder) = empty_tables();
    let [member, asked] = ["8/8/8/8/8/8/1K6/7k b", "8/8/8/8/8/8/2K5/7k w"].map(chess);
    let mut sp = ChessSp::new(&tables, &Progress::default());
    assert_eq!(sp.value(&asked).unwrap(), Value::Draw);

    sp.declare_won(&member, White);
    assert!(sp.wins(&asked, White).unwrap());
    assert!(matches!(sp.value(&asked), Err(Error::NotCovered(_))));
    assert!(matches!(sp.mate_depth(&asked, White), Err(Error::NotCovered(_))));
    assert_eq!(sp.mate_depth(&asked, Black).unwrap(), None);

    sp.draw(&asked);
    assert!(matches!(sp.wins(&asked, White), Err(Error::NotCovered(_))));
}

#[test]
#[ignore = "needs ASSAY_REFERENCE_DATA"]
fn syzygy_exits_gain_the_same_wins() {
    let data = PathBuf::from(std::env::var_os("ASSAY_REFERENCE_DATA").unwrap());
    let syzygy = Syzygy::open(&[data.join("tables/syzygy")]).unwrap();
    let (ours, _folder) = empty_tables();
    let ours = Bitbases::new::<Chess>(&ours, 5, None);
    let mut gained = 0;
    for start in [BISHOP_AGAINST_ROOK, "7K/8/k1P5/7p/8/8/8/8 w", "8/8/8/8/8/2k5/3p4/1N1K4 b"] {
        let line = holding_line(&ours, start, 14);
        for (positions, patches) in PATHS {
            // A folder of its own, so that nothing is solved that the files could stand in for.
            let (tables, _folder) = empty_tables();
            let mut probing =
                Bitbases::new::<Chess>(&tables, 2, Some(&syzygy)).sp(&Progress::default());
            probing.set_thresholds(positions, patches);
            gained += compare(&mut [ours.sp(&Progress::default()), probing], &line);
        }
    }
    assert!(gained > 50, "the sets gained only {gained} wins");
}
