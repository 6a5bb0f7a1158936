//! What a line wins or loses in men, and the words for that.

use assay_core::role_name;
use assay_force::{Exchange, Metric, Placement};
use shakmaty::variant::VariantPosition;
use shakmaty::{Color, Position, Role};

use crate::line::Line;

/// Material that changes hands later than this is no plain result of the first move.
const HORIZON: usize = 6;

/// A man's worth in pawns. The king outweighs any other.
pub(crate) fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role as usize - 1]
}

/// One side's material, in pawns.
fn held(position: &VariantPosition, side: Color) -> i32 {
    let men = position.board().iter().map(|(_, piece)| piece);
    men.filter(|man| man.color == side && man.role != Role::King).map(|man| worth(man.role)).sum()
}

/// The material of both sides, in pawns.
pub(crate) fn total(position: &VariantPosition) -> i32 {
    held(position, Color::White) + held(position, Color::Black)
}

/// One side's material less the other's, in pawns.
fn balance(position: &VariantPosition, side: Color) -> i32 {
    held(position, side) - held(position, !side)
}

/// What `side` gains from the start of a line to its end, in pawns.
pub(crate) fn change(line: &Line, side: Color) -> i32 {
    balance(line.end(), side) - balance(line.start(), side)
}

/// The exchanges that win material for the side to move.
pub(crate) fn captures(position: &VariantPosition) -> Vec<Exchange> {
    let mut exchanges = Metric::default().en_prise(&Placement::from(position));
    exchanges.retain(|exchange| exchange.man.piece.color != position.turn());
    exchanges
}

/// What one side gains in a line, once its captures are over.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gain {
    /// In pawns. It is negative for a loss.
    pub pawns: i32,
    /// The plies after which it stands.
    pub plies: usize,
}

impl Gain {
    pub fn of(line: &Line, side: Color) -> Self {
        let is_quiet = |ply: usize| {
            let played = line.moves[ply];
            !played.is_capture()
                && !played.is_promotion()
                && !line.positions[ply].is_check()
                && !line.positions[ply + 1].is_check()
        };
        let length = line.moves.len();
        let mut end = (HORIZON..length).find(|&ply| is_quiet(ply)).unwrap_or(length);

        // A search's line may break off between a capture and the answer to it.
        let can_take_back = |ply: usize| {
            let square = line.moves[ply - 1].to().into();
            line.moves[ply - 1].is_capture()
                && captures(&line.positions[ply]).iter().any(|it| it.man.square == square)
        };
        if end == length && end > 1 && can_take_back(end) {
            end = (1..end).rev().find(|&ply| !can_take_back(ply)).unwrap_or(1);
        }

        let gain_at =
            |ply: usize| balance(&line.positions[ply], side) - balance(line.start(), side);
        let pawns = gain_at(end);
        // It stands from the first ply that reaches it, and is not taken back at once.
        let stands = |&ply: &usize| {
            let is_answered = ply < end
                && ply > 0
                && line.moves[ply].is_capture()
                && line.moves[ply].to() == line.moves[ply - 1].to();
            gain_at(ply) == pawns && !is_answered
        };
        Self { pawns, plies: (0..=end).find(stands).unwrap_or(end) }
    }
}

/// The roles that can be lost, in the order in which they are named.
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// How many men of each of the [`ROLES`] a side loses in the line. A promoted man counts as his pawn.
fn men_lost(line: &Line, side: Color) -> [i32; 5] {
    let count = |position: &VariantPosition, role: Role| {
        position.board().by_piece(role.of(side)).count() as i32
    };
    let mut lost = ROLES.map(|role| count(line.start(), role) - count(line.end(), role));

    let [pieces @ .., pawns] = &mut lost;
    for promoted in pieces.iter_mut().filter(|men| **men < 0) {
        *pawns += *promoted;
        *promoted = 0;
    }
    lost
}

/// What `loser` gives in the whole line, and what he gets for it: `a rook for a bishop`.
///
/// None if he gives no man, as when the other side only promotes.
pub(crate) fn in_words(line: &Line, loser: Color) -> Option<String> {
    let [given, taken] = [loser, !loser].map(|side| men_lost(line, side));
    let mut net: [i32; 5] = std::array::from_fn(|role| given[role] - taken[role]);

    // A bishop for a knight is an even trade, unless it is all that happens.
    let traded = if net[2] * net[3] < 0 { net[2].abs().min(net[3].abs()) } else { 0 };
    if net.iter().map(|men| men.abs()).sum::<i32>() > 2 * traded {
        net[2] -= traded * net[2].signum();
        net[3] -= traded * net[3].signum();
    }

    let listed = |sign: i32| {
        let men = ROLES.into_iter().zip(net).filter(|(_, men)| men.signum() == sign);
        and_list(&men.map(|(role, men)| counted(role, men.abs())).collect::<Vec<_>>())
    };
    match (listed(1), listed(-1)) {
        (given, _) if given.is_empty() => None,
        (given, got) if got.is_empty() => Some(given),
        (given, got) => Some(format!("{given} for {got}")),
    }
}

/// `a rook`, or `two pawns`.
pub(crate) fn counted(role: Role, men: i32) -> String {
    let name = role_name(role);
    match men {
        1 if role == Role::Queen => "the queen".to_owned(),
        1 => format!("a {name}"),
        2 => format!("two {name}s"),
        3 => format!("three {name}s"),
        _ => format!("{men} {name}s"),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn and_list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}
