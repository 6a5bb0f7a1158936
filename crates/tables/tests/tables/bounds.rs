//! Bounds and short proofs against exact tables, with four men in the place of six.

use assay_core::Progress;
use assay_starchess::Starchess;
use assay_tables::{Bitbases, ChessSp, Game, Options, Tables};
use shakmaty::Color;

use crate::common::{PATHS, chess, empty_tables, packs};

/// Tables in which the four-man endings have bounds.
fn bounded<G: Game>(exact: &Tables) -> Bitbases {
    let mut options = Options::new(exact.folder());
    options.max_men = 4;
    let tables = Tables::open(options).unwrap();

    // What an earlier round has solved would spare this one its bounds.
    for entry in exact.folder().read_dir().unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().contains('-') {
            std::fs::remove_dir_all(entry.path()).unwrap();
        }
    }
    Bitbases::new::<G>(&tables, 3, None)
}

/// Play by lot that keeps all four men, and in which every third move or so is a pawn's.
fn wander<G: Game>(start: &G, plies: usize, random: &mut fastrand::Rng) -> Vec<G> {
    let mut line = vec![start.clone()];
    for _ in 0..plies {
        let last = &line[line.len() - 1];
        let mut moves = last.moves();
        moves.retain(|&choice| last.after(choice).men() == start.men());
        random.shuffle(&mut moves);
        if random.u8(..3) == 0 {
            moves.sort_by_key(|&choice| last.san(choice).starts_with(['K', 'Q', 'R', 'B', 'N']));
        }
        let Some(&choice) = moves.first() else { break };
        line.push(last.after(choice));
    }
    line
}

/// Checks that all is known that it takes to play on from a settled position.
fn check_closed<G: Game>(
    position: &G,
    winner: Color,
    is_won: bool,
    mut recall: impl FnMut(&G) -> Option<bool>,
) {
    let mut after = position.moves().into_iter().map(|choice| recall(&position.after(choice)));
    let is_closed = match (position.mover() == winner) == is_won {
        true => after.len() == 0 || after.any(|known| known == Some(is_won)),
        false => after.all(|known| known == Some(is_won)),
    };
    assert!(is_closed, "{}", position.text());
}

/// Compares both colours' wins along random play. Returns the number of files of bounds that it took.
fn compare<G: Game>(exact: &Tables, start: G, rounds: usize) -> usize {
    let progress = &Progress::default();
    let random = &mut fastrand::Rng::with_seed(21);
    let mut files = 0;
    for _ in 0..rounds {
        let bitbases = bounded::<G>(exact);
        for position in (0..4).flat_map(|_| wander(&start, 24, random)).collect::<Vec<_>>() {
            for winner in Color::ALL {
                let expected = |at: &G| exact.mate_depth(at, winner, progress).unwrap().is_some();
                let recall = |at: &G| {
                    let known =
                        bitbases.recall(at, winner, progress).unwrap().map(|it| it.is_some());
                    assert!(known.is_none_or(|is_won| is_won == expected(at)), "{}", at.text());
                    known
                };

                let guess = random.bool();
                let distance = bitbases.settle(&position, winner, guess, progress).unwrap();
                assert_eq!(distance.is_some(), expected(&position), "{}", position.text());
                check_closed(&position, winner, distance.is_some(), recall);
            }
        }
        let is_bound = |path: &std::path::PathBuf| path.to_string_lossy().contains("er-");
        files += packs(exact.folder()).into_iter().filter(is_bound).count();
    }
    files
}

/// Compares Chess(SP) for sets of random play, drawn and won. Returns how many results they changed.
fn compare_sp<G: Game>(exact: &Tables, start: G) -> usize {
    let progress = &Progress::default();
    let random = &mut fastrand::Rng::with_seed(6);
    let mut changed = 0;
    for (round, (positions, patches)) in PATHS.into_iter().cycle().take(10).enumerate() {
        let winner = Color::from_white(round % 4 < 2);
        let mut ours = bounded::<G>(exact).sp::<G>(progress);
        ours.set_thresholds(positions, patches);
        let mut reference = ChessSp::new(exact, progress);

        // Every move from some positions leads into SP, so that their results change.
        let line = wander(&start, 20, random);
        let mut members = Vec::new();
        for at in line.iter().step_by(3) {
            members.extend(at.moves().into_iter().map(|choice| at.after(choice)));
        }
        for sp in [&mut ours, &mut reference] {
            for member in &members {
                if round % 2 == 0 { sp.draw(member) } else { sp.declare_won(member, winner) }
            }
        }

        let nearby = line.iter().flat_map(|at| wander(at, 4, random));
        for position in nearby.filter(|at| !members.contains(at)).collect::<Vec<_>>() {
            let is_won = ours.wins(&position, winner).unwrap();
            assert_eq!(is_won, reference.wins(&position, winner).unwrap(), "{}", position.text());
            check_closed(&position, winner, is_won, |at| ours.recall_wins(at, winner).unwrap());
            let ordinary = exact.mate_depth(&position, winner, progress).unwrap();
            changed += usize::from(is_won != ordinary.is_some());
        }
    }
    changed
}

#[test]
fn bounds_and_proofs_give_the_exact_results() {
    let (exact, _folder) = empty_tables();
    let mut files = 0;
    for fen in [
        "8/8/1KP5/3r4/8/8/8/k7 w",
        "8/8/7k/8/1p6/7K/2P5/8 w",
        "8/1P6/8/5k2/8/2K5/6p1/8 w",
        "8/8/8/8/3k4/1p6/8/R3K3 w Q",
        "8/8/8/8/3N4/p7/2K5/k7 b",
    ] {
        files += compare(&exact, chess(fen), 3);
    }
    assert!(files > 20, "only {files} files of bounds were needed");
    assert!(compare::<Starchess>(&exact, "w K8 P18 k30 p26".parse().unwrap(), 3) > 0);
}

#[test]
fn chess_sp_on_bounds_gives_the_exact_results() {
    let (exact, _folder) = empty_tables();
    // A slice with its pawn on the king's side is stored as a mirror image.
    for fen in ["8/5P2/6K1/4r3/8/8/8/7k w", "8/6P1/8/2k5/8/5K2/7p/8 w"] {
        let changed = compare_sp(&exact, chess(fen));
        assert!(changed > 10, "the sets changed only {changed} results");
    }
}

#[test]
fn a_later_audit_takes_up_the_stored_bounds() {
    let (exact, folder) = empty_tables();
    let mut options = Options::new(folder.path());
    options.max_men = 4;
    let reti = chess("7K/8/k1P5/7p/8/8/8/8 w");
    let audit = || {
        let bitbases =
            Bitbases::new::<shakmaty::Chess>(&Tables::open(options.clone()).unwrap(), 3, None);
        for winner in Color::ALL {
            assert!(!bitbases.wins(&reti, winner, &Progress::default()).unwrap());
        }
        packs(exact.folder())
    };
    let first = audit();
    assert!(first.iter().any(|path| path.to_string_lossy().contains("chess-upper-")));
    assert_eq!(audit(), first);
}

#[test]
fn a_bound_hides_no_exact_table_that_is_on_disk() {
    let (_, folder) = empty_tables();
    let progress = &Progress::default();
    let up_to = |men| {
        let mut options = Options::new(folder.path());
        options.max_men = men;
        Bitbases::new::<shakmaty::Chess>(&Tables::open(options).unwrap(), 3, None)
    };

    // Only the largest endings have bounds, so with five men in range this solves four exactly.
    let race = chess("8/1P6/8/5k2/8/2K5/6p1/8 w");
    up_to(5).solve(&race, Color::White, progress).unwrap();

    let bitbases = up_to(4);
    for is_likely_won in [false, true] {
        let start = chess("k7/6p1/8/8/8/8/1P6/7K w");
        bitbases.settle(&start, Color::White, is_likely_won, progress).unwrap();
    }
    let random = &mut fastrand::Rng::with_seed(4);
    for position in (0..40).flat_map(|_| wander(&race, 6, random)) {
        assert!(bitbases.recall(&position, Color::White, progress).unwrap().is_some());
    }
}
