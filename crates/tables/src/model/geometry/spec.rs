//! Working out a [`Geometry`] from a short description of the board. It is done once for each game.

use super::{Geometry, Group, Line, Movement, PawnMovement, Point, Shift, Stride, Symmetry};
use crate::model::man::Kind;
use crate::model::square::{Square, bit, squares_of};

/// The square that one step leads to from each square, if that is on the board.
type Steps = [Option<Square>; 64];
/// The image of each square.
type Mapping = [Square; 64];
/// A set of squares for each pair of squares.
type PairTable = Box<[[u64; 64]; 64]>;

/// The description from which a [`Geometry`] is derived. Each step stands for its opposite too.
pub struct BoardSpec {
    pub name: &'static str,
    /// Each square's number and coordinates. The origin must be the centre of the board.
    pub squares: Vec<(Square, Point)>,
    pub rook: &'static [Point],
    pub bishop: &'static [Point],
    pub knight: &'static [Point],
    pub pawn_push: Point,
    /// White's capture to the right.
    pub pawn_capture: Point,
    /// Where White's pawns begin.
    pub pawn_starts: u64,
    /// Where White's pawns promote.
    pub promotions: u64,
    pub en_passant: bool,
    /// With the two mirrors, this turn generates the board's symmetries.
    pub rotation: fn(Point) -> Point,
}

impl Geometry {
    pub(crate) fn new(spec: &BoardSpec) -> Self {
        let mut points = [(0, 0); 64];
        let mut board = 0;
        for &(square, point) in &spec.squares {
            points[usize::from(square)] = point;
            board |= bit(square);
        }

        // In the order of `Kind`. The king takes the queen's steps, one at a time.
        let queen = [spec.rook, spec.bishop].concat();
        let movements = [
            spec.movement(spec.knight, false),
            spec.movement(spec.bishop, true),
            spec.movement(spec.rook, true),
            spec.movement(&queen, true),
            spec.movement(&queen, false),
        ];
        let (between, behind) = between_and_behind(&movements[Kind::Queen as usize].lines);

        let symmetries = spec.symmetries();
        let upside_down = spec.mapping(|(x, y)| (x, -y));
        let colour_flip =
            symmetries.iter().position(|it| it.map == upside_down).expect("a generator");

        let flip = &symmetries[colour_flip];
        let pawns = [
            spec.pawn_movement(1, spec.pawn_starts, spec.promotions),
            spec.pawn_movement(-1, flip.set(spec.pawn_starts), flip.set(spec.promotions)),
        ];

        // A symmetry of the board need not be one of the game. Pawns allow only the mirror from
        // left to right, and in Starchess a rook does not keep its moves when the board turns.
        let groups = std::array::from_fn(|kind| {
            let moves = movements.get(kind).map_or(&pawns[0].captures, |movement| &movement.reach);
            group_that_keeps(moves, board, &symmetries)
        });

        Self {
            name: spec.name,
            board,
            points,
            en_passant: spec.en_passant,
            capture_width: spec.pawn_capture.0,
            symmetries,
            colour_flip: colour_flip as u8,
            movements,
            pawns,
            groups,
            between,
            behind,
        }
    }
}

fn set_of(squares: &[Square]) -> u64 {
    squares.iter().fold(0, |set, &square| set | bit(square))
}

/// For two squares on one of `lines`: the squares between them, and those past the second.
fn between_and_behind(lines: &[Line]) -> (PairTable, PairTable) {
    let mut between = Box::new([[0; 64]; 64]);
    let mut behind = Box::new([[0; 64]; 64]);
    let both_ways = lines.iter().flat_map(|line| {
        let rising: Vec<Square> = squares_of(line.set).collect();
        [rising.iter().rev().copied().collect(), rising]
    });
    for line in both_ways {
        for (near, &from) in line.iter().enumerate() {
            for (far, &to) in line.iter().enumerate().skip(near + 1) {
                between[usize::from(from)][usize::from(to)] = set_of(&line[near + 1..far]);
                behind[usize::from(from)][usize::from(to)] = set_of(&line[far + 1..]);
            }
        }
    }
    (between, behind)
}

/// The symmetries under which the image of each of `moves` is one of them too.
fn group_that_keeps(moves: &[u64; 64], board: u64, symmetries: &[Symmetry]) -> Group {
    let mut group = 0;
    for (number, symmetry) in symmetries.iter().enumerate() {
        let keeps_moves = squares_of(board).all(|from| {
            symmetry.set(moves[usize::from(from)]) == moves[usize::from(symmetry.square(from))]
        });
        if keeps_moves {
            group |= 1 << number;
        }
    }
    group
}

impl Movement {
    /// Adds the moves from the first square of `ray` to each of the others.
    fn add_ray(&mut self, ray: &[Square]) {
        for (distance, &to) in ray.iter().enumerate().skip(1) {
            self.add_move(ray[0], to, set_of(&ray[1..distance]));
        }
    }

    /// Adds a move for which the squares of `path` must be empty.
    fn add_move(&mut self, from: Square, to: Square, path: u64) {
        self.reach[usize::from(from)] |= bit(to);
        if path == 0 {
            self.steps[usize::from(from)] |= bit(to);
        }

        let strides = &mut self.strides[usize::from(from / 4)];
        let lane = from % 4;
        let arrives = 64 + to - lane;
        let known = strides.iter().position(|stride| stride.arrives == arrives);
        let place = known.unwrap_or_else(|| {
            strides.push(Stride { arrives, paths: [!0; 4] });
            strides.len() - 1
        });
        strides[place].paths[usize::from(lane)] = path;
    }
}

impl BoardSpec {
    fn square_at(&self, point: Point) -> Option<Square> {
        self.squares.iter().find(|&&(_, at)| at == point).map(|&(square, _)| square)
    }

    fn steps(&self, (dx, dy): Point) -> Steps {
        let mut steps = [None; 64];
        for &(square, (x, y)) in &self.squares {
            steps[usize::from(square)] = self.square_at((x + dx, y + dy));
        }
        steps
    }

    fn movement(&self, steps: &[Point], slides: bool) -> Movement {
        let mut movement = Movement {
            slides,
            shifts: Vec::new(),
            reach: [0; 64],
            steps: [0; 64],
            lines: Vec::new(),
            strides: Default::default(),
        };
        let longest_ray = if slides { 64 } else { 2 };

        for &(dx, dy) in steps {
            let mut shift = Shift { by: 0, up: 0, down: 0 };
            for next in [self.steps((dx, dy)), self.steps((-dx, -dy))] {
                for &(from, _) in &self.squares {
                    let ray = std::iter::successors(Some(from), |&at| next[usize::from(at)]);
                    let ray: Vec<Square> = ray.take(longest_ray).collect();
                    let Some(&to) = ray.get(1) else { continue };

                    let by = from.abs_diff(to).into();
                    debug_assert!(shift.by == 0 || shift.by == by, "each step must be one shift");
                    shift.by = by;
                    if to > from {
                        shift.up |= bit(to);
                    } else {
                        shift.down |= bit(to);
                    }

                    movement.add_ray(&ray);
                    let starts_at_edge = !next.contains(&Some(from));
                    if slides && starts_at_edge && to > from {
                        let mut squares = [0; 8];
                        squares[..ray.len()].copy_from_slice(&ray);
                        movement.lines.push(Line { set: set_of(&ray), squares });
                    }
                }
            }
            movement.shifts.push(shift);
        }
        movement
    }

    /// `forward` is 1 for the side that plays up the board, and -1 for the other.
    fn pawn_movement(&self, forward: i32, starts: u64, promotions: u64) -> PawnMovement {
        let push = self.steps((0, forward * self.pawn_push.1));
        let (dx, dy) = self.pawn_capture;
        let left = self.steps((-dx, forward * dy));
        let right = self.steps((dx, forward * dy));
        let captures: [u64; 64] =
            std::array::from_fn(|from| left[from].map_or(0, bit) | right[from].map_or(0, bit));

        // Spread out from the start squares. No pawn has more moves than the board has squares.
        let mut squares = starts;
        let mut limping = 0;
        for _ in &self.squares {
            for from in squares_of(squares).map(usize::from) {
                squares |= (push[from].map_or(0, bit) | captures[from]) & !promotions;
                limping |= captures[from] & starts;
            }
        }
        PawnMovement { push, captures, starts, promotions, squares, limping }
    }

    /// Numbers that are not on the board map to themselves.
    fn mapping(&self, image: fn(Point) -> Point) -> Mapping {
        let mut map = std::array::from_fn(|square| square as Square);
        for &(square, point) in &self.squares {
            map[usize::from(square)] = self.square_at(image(point)).expect("a symmetric board");
        }
        map
    }

    /// All that the two mirrors and the rotation generate, the identity first.
    fn symmetries(&self) -> Vec<Symmetry> {
        let generators = [
            self.mapping(|(x, y)| (-x, y)),
            self.mapping(|(x, y)| (x, -y)),
            self.mapping(self.rotation),
        ];

        let mut maps = vec![self.mapping(|point| point)];
        let mut next = 0;
        while let Some(&map) = maps.get(next) {
            for generator in &generators {
                let product = compose(&map, generator);
                if !maps.contains(&product) {
                    maps.push(product);
                }
            }
            next += 1;
        }
        debug_assert!(maps.len() <= Group::BITS as usize);

        maps.iter().map(|map| Symmetry::new(map, &maps)).collect()
    }
}

fn compose(first: &Mapping, second: &Mapping) -> Mapping {
    first.map(|square| second[usize::from(square)])
}

impl Symmetry {
    /// The symmetry `map`, which is one of `all`.
    fn new(map: &Mapping, all: &[Mapping]) -> Self {
        let products = all.iter().map(|next| compose(map, next));
        let then: Vec<u8> = products
            .map(|product| all.iter().position(|&it| it == product).expect("a closed group") as u8)
            .collect();
        let inverse = then.iter().position(|&product| product == 0).expect("a group") as u8;

        let by_byte = std::array::from_fn(|byte| {
            std::array::from_fn(|value| {
                let set = (value as u64) << (8 * byte);
                squares_of(set).map(|square| bit(map[usize::from(square)])).sum()
            })
        });
        Self { map: *map, by_byte, inverse, then }
    }
}
