//! Replaying chess and Atomic without a move list.
//!
//! A move's text fixes the few squares that its man can come from, so playing it takes a mask and a
//! look along one line. Whether a king was left in check is asked later, of the whole game at once.
//! Anything doubtful is declined, and the general reader decides.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, CastlingSide, Role, Square, attacks};

use super::lines::{first_is_unblocked, is_attacked, unblocked};
use super::step::{Step, Written};
use crate::diagram::{Diagram, kinds_of};

/// Adds the position after each of `moves` to `line`, if all of them are surely legal. If not,
/// what is left in `line` is of no use.
#[inline(always)]
pub(super) fn extend<const ATOMIC: bool>(line: &mut Vec<Diagram>, moves: &[Written]) -> Option<()> {
    let mut now = *line.last()?;
    for written in moves {
        if let Written::Step(step) = written
            && let Some(next) = play::<ATOMIC>(&now, step)
        {
            now = next;
            line.push(next);
        } else {
            line.push(play_rare::<ATOMIC>(line, written)?);
            now = *line.last()?;
        }
    }

    // This also refuses the capture of a king, since the position before it fails.
    for position in line {
        if !is_legal::<ATOMIC>(position) {
            return None;
        }
    }
    Some(())
}

/// The position after the usual kind of move, which only one man can make.
#[inline(always)]
fn play<const ATOMIC: bool>(now: &Diagram, step: &Step) -> Option<Diagram> {
    let occupied = now.occupied();
    let target = Bitboard::from_square(step.to);
    let mut origin = now.among(step.origins & now.mover, step.role);

    // With a single candidate, the next move need not wait for the look along its line.
    if origin.more_than_one() {
        origin = unblocked(origin, step.to, occupied).single_square()?.into();
    } else if origin.is_empty() || !first_is_unblocked(origin, step.to, occupied) {
        return None;
    }

    let allowed = select_unpredictable(step.capture, now.waiter, !occupied);
    allowed.intersects(target).then(|| advance::<ATOMIC>(now, step, origin, target))
}

/// The position after any move at the end of `line`: castling too, en passant, and a choice among
/// men that takes pins into account.
#[cold]
fn play_rare<const ATOMIC: bool>(line: &[Diagram], written: &Written) -> Option<Diagram> {
    let now = line.last()?;
    let step = match written {
        Written::Step(step) => step,
        Written::Castling(wing) => return castle(now, *wing),
    };

    let occupied = now.occupied();
    let target = Bitboard::from_square(step.to);
    let victim = match step.capture {
        true if now.waiter.intersects(target) => target,
        _ if occupied.intersects(target) => return None,
        true if step.role == Role::Pawn => passing_pawn(line, target)?,
        true => return None,
        false => target,
    };

    let candidates = now.among(step.origins & now.mover, step.role);
    let mut outcomes = unblocked(candidates, step.to, occupied)
        .into_iter()
        .map(|from| advance::<ATOMIC>(now, step, from.into(), victim))
        .filter(is_legal::<ATOMIC>);
    outcomes.next().filter(|_| outcomes.next().is_none())
}

/// Whether the side that has just moved has a king, and that is not in check.
#[inline(always)]
fn is_legal<const ATOMIC: bool>(now: &Diagram) -> bool {
    let Some(king) = now.among(now.waiter, Role::King).first() else { return false };
    // Blowing up the enemy king ends the game, and kings that touch cannot be taken.
    if ATOMIC && now.among(now.mover, Role::King).is_subset(attacks::king_attacks(king)) {
        return true;
    }
    !is_attacked(now, king, (now.turn, now.mover), now.occupied())
}

/// Moves the man on `origin`, and removes any on `victim`.
#[inline(always)]
fn advance<const ATOMIC: bool>(
    now: &Diagram,
    step: &Step,
    origin: Bitboard,
    victim: Bitboard,
) -> Diagram {
    let mut vacated = origin | victim;
    let mut filled = Bitboard::from_square(step.to);
    let mut forfeited = select_unpredictable(step.role == Role::King, now.mover, Bitboard::EMPTY);
    if ATOMIC && step.capture {
        vacated |= attacks::king_attacks(step.to) & now.occupied() & !now.role(Role::Pawn);
        filled = Bitboard::EMPTY;
        if now.among(vacated & now.waiter, Role::King).any() {
            forfeited |= now.waiter;
        }
    }

    let arriving = kinds_of(step.arriving);
    Diagram {
        kinds: std::array::from_fn(|i| now.kinds[i] & !vacated.0 | filled.0 & arriving[i]),
        mover: now.waiter & !vacated,
        waiter: now.mover & !vacated | filled,
        castling_rooks: now.castling_rooks & !(vacated | forfeited),
        turn: !now.turn,
        ..*now
    }
}

/// The pawn that has passed over `target` with the last move of `line`.
fn passing_pawn(line: &[Diagram], target: Bitboard) -> Option<Bitboard> {
    let [before, now] = line.last_chunk()?;
    let pawns = now.among(now.waiter, Role::Pawn);
    let ends = before.among(before.mover, Role::Pawn) ^ pawns;
    let is_double_step = ends.count() == 2 && ends == target.shift(8) | target.shift(-8);
    is_double_step.then_some(ends & pawns)
}

fn castle(now: &Diagram, wing: CastlingSide) -> Option<Diagram> {
    let us = now.turn;
    let king = now.men(us, Role::King).first()?;
    let rook = now.castling_rook(us, wing)?;
    let king_to = wing.king_to(us);
    let rook_to = wing.rook_to(us);

    let path = |from: Square, to: Square| attacks::between(from, to).with(from).with(to);
    let vacated = Bitboard::from_square(king).with(rook);
    let bystanders = now.occupied().without(vacated);
    let attacked = |square| is_attacked(now, square, (!us, now.waiter), bystanders);
    if bystanders.intersects(path(king, king_to) | path(rook, rook_to))
        || path(king, king_to).into_iter().any(attacked)
    {
        return None;
    }

    let mut next = Diagram {
        kinds: now.kinds.map(|kind| kind & !vacated.0),
        mover: now.waiter,
        waiter: now.mover.without(vacated).with(king_to).with(rook_to),
        castling_rooks: now.castling_rooks.without(now.mover),
        turn: !us,
        ..*now
    };
    for (role, to) in [(Role::King, king_to), (Role::Rook, rook_to)] {
        for (kind, holds) in next.kinds.iter_mut().zip(kinds_of(role)) {
            *kind |= Bitboard::from_square(to).0 & holds;
        }
    }
    next.castled[us] = true;
    Some(next)
}
