//! The classes against their definition, solved by brute force on the whole graph of positions.

use std::collections::{BTreeMap, HashSet};

use assay_notation::{Game, GameResult};
use assay_study::{AuditOptions, Class, StudyGame};
use rustc_hash::FxHashMap;
use shakmaty::Color;

use crate::common;

/// What the positions of SP are worth to White.
enum Declared {
    Drawn,
    Won,
}

/// Every position that can be reached from one, with no use of tables.
struct Graph<G> {
    positions: Vec<G>,
    numbers: FxHashMap<G, usize>,
    parents: Vec<Vec<usize>>,
    choices: Vec<usize>,
}

impl<G: StudyGame> Graph<G> {
    fn new(start: &G) -> Self {
        let mut graph = Self {
            positions: vec![start.clone()],
            numbers: FxHashMap::from_iter([(start.clone(), 0)]),
            parents: vec![Vec::new()],
            choices: Vec::new(),
        };
        while let Some(position) = graph.positions.get(graph.choices.len()).cloned() {
            let moves = position.moves();
            for next in moves.iter().map(|&choice| position.after(choice)) {
                let number = *graph.numbers.entry(next.clone()).or_insert_with(|| {
                    graph.positions.push(next);
                    graph.parents.push(Vec::new());
                    graph.positions.len() - 1
                });
                graph.parents[number].push(graph.choices.len());
            }
            graph.choices.push(moves.len());
        }
        graph
    }

    /// Which positions White wins when the positions of `sp` have the declared result.
    fn solve(&self, sp: &[G], mirrors: bool, declared: Declared) -> Vec<bool> {
        let needed = |(position, &choices): (&G, &usize)| match position.mover() {
            Color::White => 1,
            Color::Black if choices == 0 && !position.in_check() => 1,
            Color::Black => choices,
        };
        let needed_in_sp = match declared {
            Declared::Drawn => usize::MAX,
            Declared::Won => 0,
        };
        let mut needed: Vec<_> = self.positions.iter().zip(&self.choices).map(needed).collect();
        for image in sp.iter().flat_map(|p| if mirrors { p.images() } else { vec![p.clone()] }) {
            self.numbers.get(&image).into_iter().for_each(|&number| needed[number] = needed_in_sp);
        }
        let mut fresh: Vec<_> = (0..needed.len()).filter(|&number| needed[number] == 0).collect();
        while let Some(won) = fresh.pop() {
            for &parent in &self.parents[won] {
                if needed[parent] == 1 {
                    fresh.push(parent);
                }
                needed[parent] = needed[parent].saturating_sub(1);
            }
        }
        needed.into_iter().map(|needed| needed == 0).collect()
    }

    /// Which positions Black holds when `lost` are won for White.
    fn held(&self, lost: &[G], mirrors: bool) -> Vec<bool> {
        self.solve(lost, mirrors, Declared::Won).into_iter().map(|won| !won).collect()
    }

    /// `wins[n]` says which positions achieve the goal with the line's first n positions in SP.
    fn classes(&self, line: &[G], ply: usize, wins: &[Vec<bool>]) -> BTreeMap<String, Class> {
        let [plain, back, near, whole] = [0, ply + 1, ply + 2, line.len()].map(|n| &wins[n]);
        let classify = |choice| {
            let next = line[ply].after(choice);
            let number = self.numbers[&next];
            let class = match () {
                _ if !plain[number] || next == line[ply + 1] => return None,
                _ if line[..=ply].contains(&next) => Class::Repeats,
                _ if !back[number] => Class::ForcedRepeat,
                _ if !near[number] => Class::Detour,
                _ if !whole[number] => Class::Rejoins,
                _ => Class::Diverges,
            };
            Some((line[ply].uci(choice), class))
        };
        line[ply].moves().into_iter().filter_map(classify).collect()
    }
}

/// Audits random lines in which Black resists and White mostly hurries. Returns the classes seen.
fn compare<G: StudyGame>(start: &str, lines: usize) -> HashSet<Class> {
    let graph = Graph::new(common::read::<G>(start).start());
    let (tables, mut rng) = (common::tables(3), fastrand::Rng::with_seed(2011));
    let depth = |at: &G| tables.mate_depth(at, Color::White, &common::PROGRESS).unwrap();
    let mut seen = HashSet::new();
    for round in 0..lines {
        let mut starts = std::iter::repeat_with(|| rng.choice(&graph.positions).unwrap());
        let mut line = vec![starts.find(|p| depth(p) > Some(12)).unwrap().clone()];
        let mut game = Game::new(line[0].clone());
        game.result = GameResult::WhiteWins;
        while line.len() < 12 {
            let at = line.last().unwrap();
            let mut moves = at.moves();
            rng.shuffle(&mut moves);
            moves.retain(|&choice| depth(&at.after(choice)).is_some());
            if at.mover().is_black() || rng.u8(..4) > 0 {
                moves.sort_by_key(|&choice| depth(&at.after(choice)));
            }
            let Some(&chosen) = at.mover().fold_wb(moves.first(), moves.last()) else { break };
            game.add_move(game.end(), chosen);
            line.push(at.after(chosen));
        }
        let mut options = AuditOptions::default();
        options.mirrors = round % 2 == 1;
        let solve = |length| graph.solve(&line[..length], options.mirrors, Declared::Drawn);
        let wins: Vec<_> = (0..=line.len()).map(solve).collect();
        let with_depths = common::audit_with(&game, 3, options).main.moves;
        options.depth_men = Some(2);
        for turn in with_depths.into_iter().chain(common::audit_with(&game, 3, options).main.moves)
        {
            let found: BTreeMap<_, _> =
                turn.alternatives.into_iter().map(|other| (other.uci, other.class)).collect();
            assert_eq!(found, graph.classes(&line, turn.ply, &wins), "{game}");
            seen.extend(found.into_values());
        }
    }
    seen
}

/// Rules on random lines in which Black must draw, and White mostly leaves him few ways to.
/// Returns the classes seen.
fn compare_draws<G: StudyGame>(start: &str, lines: usize) -> HashSet<Class> {
    let graph = Graph::new(common::read::<G>(start).start());
    let plain = graph.held(&[], false);
    let holding = |at: &G| {
        let mut moves = at.moves();
        moves.retain(|&choice| plain[graph.numbers[&at.after(choice)]]);
        moves
    };
    let mut rng = fastrand::Rng::with_seed(1921);
    let mut seen = HashSet::new();
    for round in 0..lines {
        let mut starts = std::iter::repeat_with(|| rng.choice(&graph.positions).unwrap());
        let is_tense = |at: &&G| {
            at.mover().is_black() && (1..at.moves().len().min(4)).contains(&holding(at).len())
        };
        let mut line = vec![starts.find(is_tense).unwrap().clone()];
        let mut game = Game::new(line[0].clone());
        game.result = GameResult::Draw;
        while line.len() < 10 {
            let at = line.last().unwrap();
            let mut moves = holding(at);
            rng.shuffle(&mut moves);
            if at.mover().is_white() && rng.u8(..4) > 0 {
                moves.sort_by_key(|&choice| holding(&at.after(choice)).len());
            }
            let Some(&chosen) = moves.first() else { break };
            game.add_move(game.end(), chosen);
            line.push(at.after(chosen));
        }

        let mut options = AuditOptions::default();
        options.side = Some(Color::Black);
        options.mirrors = round % 2 == 1;
        options.depth_men = Some(2 + round / 2 % 2);
        let solve = |length| graph.held(&line[..length], options.mirrors);
        let held: Vec<_> = (0..=line.len()).map(solve).collect();
        for turn in common::audit_with(&game, 3, options).ruling.main.moves {
            let found: BTreeMap<_, _> =
                turn.alternatives.into_iter().map(|other| (other.uci, other.class)).collect();
            assert_eq!(found, graph.classes(&line, turn.ply, &held), "{game}");
            seen.extend(found.into_values());
        }
    }
    seen
}

#[test]
fn starchess_draw_classes_match_brute_force() {
    assert!(compare_draws::<assay_starchess::Starchess>("w K4 P18 k34", 12).len() >= 4);
}

#[test]
fn chess_draw_classes_match_brute_force() {
    assert!(compare_draws::<shakmaty::Chess>("8/8/4k3/8/8/4P3/8/4K3 w", 2).len() >= 3);
}

#[test]
fn starchess_classes_match_brute_force() {
    assert_eq!(compare::<assay_starchess::Starchess>("w K4 B18 k34", 40).len(), 5);
    assert!(compare::<assay_starchess::Starchess>("w K4 P18 k34", 4).len() >= 3);
}

#[test]
fn chess_classes_match_brute_force() {
    assert!(compare::<shakmaty::Chess>("8/8/8/4k3/8/8/8/R3K3 w", 2).len() >= 3);
}
