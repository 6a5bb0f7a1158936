//! The fast solver and Chess(SP) against a plain solver that knows only the rules of the game.

use std::collections::VecDeque;

use assay_core::Progress;
use assay_starchess::Starchess;
use assay_tables::{Bitbases, ChessSp, Game, Tables, Value};
use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, Position};

use crate::common::{PATHS, check_one_move_on, chess, empty_tables, probe};

/// Every position that can be reached from a root, with the moves between them.
struct Graph<G> {
    positions: Vec<G>,
    numbers: FxHashMap<G, usize>,
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
}

impl<G: Game> Graph<G> {
    fn explore(root: G) -> Self {
        Self::explore_until(root, |_| false)
    }

    /// Does not go on from the positions that are leaves.
    fn explore_until(root: G, is_leaf: impl Fn(&G) -> bool) -> Self {
        let mut graph = Self {
            numbers: FxHashMap::from_iter([(root.clone(), 0)]),
            positions: vec![root],
            successors: Vec::new(),
            predecessors: vec![Vec::new()],
        };
        while let Some(position) = graph.positions.get(graph.successors.len()).cloned() {
            let mut successors = Vec::new();
            for played in position.moves().into_iter().filter(|_| !is_leaf(&position)) {
                let number =
                    *graph.numbers.entry(position.after(played)).or_insert_with_key(|next| {
                        graph.positions.push(next.clone());
                        graph.predecessors.push(Vec::new());
                        graph.positions.len() - 1
                    });
                graph.predecessors[number].push(graph.successors.len());
                successors.push(number);
            }
            graph.successors.push(successors);
        }
        graph
    }

    fn matching(&self, test: impl Fn(&G) -> bool) -> Vec<usize> {
        (0..self.positions.len()).filter(|&p| test(&self.positions[p])).collect()
    }

    /// The positions from which `winner` can force the play into `goals`.
    fn forced_into(&self, goals: &[usize], winner: Color) -> Vec<bool> {
        let mut is_won = vec![false; self.positions.len()];
        let mut unrefuted: Vec<usize> = self.successors.iter().map(Vec::len).collect();
        let mut stack = goals.to_vec();
        while let Some(won) = stack.pop() {
            if std::mem::replace(&mut is_won[won], true) {
                continue;
            }
            for &before in &self.predecessors[won] {
                unrefuted[before] -= 1;
                if unrefuted[before] == 0 || self.positions[before].mover() == winner {
                    stack.push(before);
                }
            }
        }
        is_won
    }

    /// A random line that `winner` does not win, in which the other side is given little choice.
    fn holding_line(
        &self,
        is_won: &[bool],
        winner: Color,
        random: &mut fastrand::Rng,
    ) -> Vec<usize> {
        let holding = |p: usize| -> Vec<usize> {
            self.successors[p].iter().copied().filter(|&next| !is_won[next]).collect()
        };
        let starts = std::iter::repeat_with(|| random.usize(..is_won.len()));
        let mut line: Vec<usize> = starts.filter(|&p| !is_won[p]).take(1).collect();
        while let Some(&last) = line.last().filter(|_| line.len() < 12) {
            let mut choices = holding(last);
            random.shuffle(&mut choices);
            if self.positions[last].mover() == winner {
                choices.sort_by_key(|&next| holding(next).len());
            }
            let Some(&next) = choices.first() else { break };
            line.push(next);
        }
        line
    }

    /// Retrograde analysis, one position at a time.
    fn solve(&self, drawn: &[usize]) -> Vec<Value> {
        let mut values = vec![Value::Draw; self.positions.len()];
        let mut unrefuted: Vec<usize> = self.successors.iter().map(Vec::len).collect();
        let mated =
            |&p: &usize| unrefuted[p] == 0 && self.positions[p].in_check() && !drawn.contains(&p);
        let mut queue: VecDeque<usize> = (0..values.len()).filter(mated).collect();
        queue.iter().for_each(|&p| values[p] = Value::Loss(0));
        while let Some(decided) = queue.pop_front() {
            for &before in &self.predecessors[decided] {
                unrefuted[before] -= 1;
                let forced = matches!(values[decided], Value::Loss(_)) || unrefuted[before] == 0;
                if forced && values[before] == Value::Draw && !drawn.contains(&before) {
                    values[before] = values[decided].before_move();
                    queue.push_back(before);
                }
            }
        }
        values
    }

    /// Best play from `start` to mate.
    fn best_line(&self, values: &[Value], start: usize) -> Vec<usize> {
        let next = |&p: &usize| {
            self.successors[p].iter().copied().max_by_key(|&s| values[s].before_move())
        };
        std::iter::successors(Some(start), next).collect()
    }
}

/// Compares ordinary values, then Chess(SP) for seeded sets taken from best play.
fn compare_values<G: Game>(tables: &Tables, graph: &Graph<G>) {
    let values = graph.solve(&[]);
    let mut random = fastrand::Rng::with_seed(graph.positions.len() as u64);
    let everywhere = 0..graph.positions.len();
    for p in everywhere.clone().take(20_000).chain(everywhere.clone().step_by(7)) {
        assert_eq!(probe(tables, &graph.positions[p]), values[p], "{}", graph.positions[p].text());
    }
    let long = |p: &usize| values[*p].dtm() > Some(6);
    let mut changed = 0;
    for round in 0..3 {
        let starts = everywhere.clone().take(if round == 0 { 30 } else { usize::MAX }).filter(long);
        let line = graph.best_line(&values, random.choice(starts.collect::<Vec<_>>()).unwrap());
        let drawn = random.choose_multiple(line[1..].iter().copied(), 1 + 2 * round);
        let mut sp = ChessSp::new(tables, &Progress::default());
        drawn.iter().for_each(|&p| sp.draw(&graph.positions[p]));
        let expected = graph.solve(&drawn);
        let differing = everywhere.clone().filter(|&p| expected[p] != values[p]);
        let nearby = line.iter().flat_map(|&p| graph.successors[p].iter().copied());
        for p in random.choose_multiple(differing, 300).into_iter().chain(nearby).chain(0..300) {
            let position = &graph.positions[p];
            assert_eq!(sp.value(position).unwrap(), expected[p], "{}", position.text());
            for (winner, sign) in
                [(position.mover(), expected[p]), (!position.mover(), expected[p].before_move())]
            {
                assert_eq!(
                    sp.wins(position, winner).unwrap(),
                    sign > Value::Draw,
                    "{}",
                    position.text()
                );
            }
            changed += usize::from(expected[p] != values[p]);
        }
    }
    assert!(changed > 20, "the sets changed only {changed} values");
}

/// Compares the wins of `winner` as a seeded set of positions that are won for him grows, on every
/// path, and in tables with and without depths.
///
/// `special` are members to begin with. `ends` gives the positions without successors that he wins,
/// given the members. Returns how many gains were compared that are not a move away from a member.
fn compare_declared_wins<G: Game>(
    tables: &Tables,
    graph: &Graph<G>,
    winner: Color,
    special: &[usize],
    ends: impl Fn(&[usize]) -> Vec<usize>,
) -> usize {
    let random = &mut fastrand::Rng::with_seed(graph.positions.len() as u64 + winner as u64);
    let everywhere = 0..graph.positions.len();
    let ordinary = graph.forced_into(&ends(&[]), winner);
    let mut games = [2, 5].map(|depth_men| {
        PATHS.map(|(positions, patches)| {
            let mut sp = Bitbases::new::<G>(tables, depth_men, None).sp(&Progress::default());
            sp.set_thresholds(positions, patches);
            sp
        })
    });

    let mut members = Vec::new();
    let mut distant_gains = 0;
    for round in 0..3 {
        // First the special members, then a line as in a study, then more with their images.
        let mut added = special.to_vec();
        if round > 0 {
            added = graph.holding_line(&ordinary, winner, random);
            added.extend([(); 3].map(|()| random.usize(everywhere.clone())));
        }
        for position in added.iter().map(|&p| &graph.positions[p]) {
            for sp in games.as_flattened_mut() {
                match round {
                    2 => sp.declare_won_with_images(position, winner),
                    _ => sp.declare_won(position, winner),
                }
            }
            let declared = if round == 2 { position.images() } else { vec![position.clone()] };
            members.extend(declared.iter().filter_map(|image| graph.numbers.get(image)));
        }

        // Wrong answers are likeliest among the gains and just beyond them.
        let expected = graph.forced_into(&[&members[..], &ends(&members)].concat(), winner);
        let gains: Vec<_> = everywhere.clone().filter(|&p| expected[p] && !ordinary[p]).collect();
        let near = gains.iter().flat_map(|&p| graph.predecessors[p].iter().copied());
        let mut asked = random.choose_multiple(near.filter(|&p| !expected[p]), 150);
        asked.extend(random.choose_multiple(gains.iter().copied(), 150));
        asked.extend(added.iter().flat_map(|&p| &graph.predecessors[p]).chain(&added));
        asked.extend([(); 30].map(|()| random.usize(everywhere.clone())));
        random.shuffle(&mut asked);

        for p in asked {
            let position = &graph.positions[p];
            for [first, others @ ..] in &mut games {
                assert_eq!(
                    first.wins(position, winner).unwrap(),
                    expected[p],
                    "{}",
                    position.text()
                );
                let distance = first.distance(position, winner).unwrap();
                for sp in others {
                    assert_eq!(
                        sp.distance(position, winner).unwrap(),
                        distance,
                        "{}",
                        position.text()
                    );
                }
                if members.contains(&p) {
                    assert_eq!(distance.unwrap().dtm(), Some(0));
                } else {
                    check_one_move_on(first, position, winner);
                }
            }
            let is_near = graph.successors[p].iter().chain([&p]).any(|next| members.contains(next));
            distant_gains += usize::from(expected[p] && !ordinary[p] && !is_near);
        }
    }
    distant_gains
}

/// Makes both comparisons, the second for each colour.
fn compare<G: Game>(tables: &Tables, root: G) {
    let graph = Graph::explore(root);
    compare_values(tables, &graph);

    let random = &mut fastrand::Rng::with_seed(7);
    let ends: Vec<_> =
        (0..graph.positions.len()).filter(|&p| graph.successors[p].is_empty()).collect();
    let (mates, stalemates): (Vec<_>, Vec<_>) =
        ends.into_iter().partition(|&p| graph.positions[p].in_check());
    let mut distant_gains = 0;
    for winner in Color::ALL {
        // The first positions are those that keep the root's rights.
        let mut special = random.choose_multiple(0..60, 4);
        special.extend(random.choose_multiple(stalemates.iter().copied(), 2));
        special.extend(random.choose_multiple(graph.matching(|at| at.men() == 2), 2));

        let is_mated = |p: &usize| graph.positions[*p].mover() != winner;
        let mates = |_: &[usize]| mates.iter().copied().filter(is_mated).collect();
        distant_gains += compare_declared_wins(tables, &graph, winner, &special, mates);
    }
    assert!(distant_gains > 20, "the sets gained only {distant_gains} distant wins");
}

/// The whole graph would be too large, so it ends where a pawn is gone. What is won there is asked
/// of Chess(SP) itself, and this checks what follows for the positions with both pawns.
#[test]
fn declared_wins_before_and_after_en_passant() {
    let (tables, _folder) = empty_tables();
    let is_leaf = |position: &Chess| position.board().pawns().count() < 2;
    let graph = Graph::explore_until(chess("8/8/7k/8/1p6/7K/2P5/8 w"), is_leaf);
    let passing = graph.matching(|at| at.legal_ep_square().is_some());
    let mut terminal = graph.matching(|at| !is_leaf(at) && at.is_checkmate());
    terminal.extend(graph.matching(is_leaf));

    let random = &mut fastrand::Rng::with_seed(9);
    let mut distant_gains = 0;
    for winner in Color::ALL {
        let is_drawn = |p: &usize| probe(&tables, &graph.positions[*p]) == Value::Draw;
        let drawn = random.choose_multiple(passing.iter().copied().filter(is_drawn), 12);
        let (before, after) = drawn.split_at(6);
        let mut special = before.to_vec();
        for &p in after {
            let is_capture = |next: &&usize| graph.positions[**next].board().pawns().count() == 1;
            special.extend(graph.successors[p].iter().filter(is_capture));
        }

        let ends = |members: &[usize]| {
            let mut sp = ChessSp::new(&tables, &Progress::default());
            for member in members.iter().map(|&p| &graph.positions[p]).filter(|at| is_leaf(at)) {
                sp.declare_won(member, winner);
            }
            let is_won = |p: &usize| sp.wins(&graph.positions[*p], winner).unwrap();
            terminal.iter().copied().filter(is_won).collect()
        };
        distant_gains += compare_declared_wins(&tables, &graph, winner, &special, ends);
    }
    assert!(distant_gains > 20, "the sets gained only {distant_gains} distant wins");
}

#[test]
fn a_pawn_and_its_promotions() {
    compare(&empty_tables().0, chess("8/8/8/1k6/8/8/K5P1/8 w"));
}

#[test]
fn castling_rights() {
    let (tables, _folder) = empty_tables();
    compare(&tables, chess("8/8/8/8/8/8/6k1/R3K3 w Q"));
    compare(&tables, chess("1k4r1/8/8/4K3/8/8/8/8 b g"));
}

#[test]
fn starchess_with_a_limping_pawn() {
    compare::<Starchess>(&empty_tables().0, "w K20 P18* k10".parse().unwrap());
}

#[test]
fn starchess_with_wins_for_both_sides() {
    compare::<Starchess>(&empty_tables().0, "w K8 R31 k34 b32".parse().unwrap());
}
