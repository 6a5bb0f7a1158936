//! Taking one side's step in every block of a slice.

use rayon::prelude::*;

use super::attack::AttackerStep;
use super::block::{AttackerState, BlockInfo, DefenderState, Frontier, Targets};
use super::defend::DefenderStep;
use super::groups::groups;
use super::problem::Problem;
use super::seeds::Seeds;
use crate::index::lanes::dispatch;
use crate::index::layout::{INNER, Layout};
use crate::model::depth::Depth;
use crate::model::error::Fallible;
use crate::model::man::Side;
use crate::model::square::{bit, squares_of};

impl Problem<'_> {
    /// The defender's step in every block, taken in `order`. Returns each block's frontier: its new
    /// losses, and the slots of the attacker's captures that lead to the same depth.
    pub(super) fn defend<'t>(
        &self,
        depth: Depth,
        order: &[&BlockInfo],
        attacking: &[AttackerState<'_>],
        defending: &mut [DefenderState<'_>],
        targets: &'t mut [Targets],
    ) -> Fallible<Vec<Frontier<'t>>> {
        let layout = &*self.layout;
        let mut frontiers = vec![Frontier::default(); order.len()];

        // Lend out what each block writes, in the order of the work.
        let mut by_number: Vec<_> =
            defending.iter_mut().zip(targets).zip(&mut frontiers).map(Some).collect();
        let in_order: Vec<_> =
            order.iter().filter_map(|&info| Some((info, by_number[info.block].take()?))).collect();
        debug_assert_eq!(in_order.len(), attacking.len(), "the order holds each block once");

        in_order.into_par_iter().try_for_each(|(info, ((state, targets), frontier))| {
            // The attacker's last step is done with these, but could not free them while other
            // blocks were reading them.
            if let Some(spent) = depth.checked_sub(1) {
                targets.inner_captures.release(spent);
                targets.outer_captures.release(spent);
            }
            self.in_block(|scratch| {
                let losses = &mut targets.losses;
                let step = DefenderStep { layout, info, attacking, depth, state, losses, scratch };
                dispatch(self.portable, step);
                *frontier = Targets::at(targets, depth);
                Ok(())
            })
        })?;
        Ok(frontiers)
    }

    /// The attacker's step in every block.
    pub(super) fn attack(
        &self,
        depth: Depth,
        infos: &[BlockInfo],
        frontiers: &[Frontier<'_>],
        attacking: &mut [AttackerState<'_>],
    ) -> Fallible<()> {
        let frontier = |block: usize| frontiers[block];
        let blocks = (infos, attacking).into_par_iter();
        blocks.try_for_each(|(info, state)| self.attack_in_block(depth, info, frontier, state))
    }

    /// The attacker's step in one block, given the `frontier` of any block.
    fn attack_in_block<'t>(
        &self,
        depth: Depth,
        info: &BlockInfo,
        frontier: impl Fn(usize) -> Frontier<'t>,
        state: &mut AttackerState<'_>,
    ) -> Fallible<()> {
        let layout = &*self.layout;
        self.in_block(|scratch| {
            dispatch(self.portable, AttackerStep { layout, info, frontier, depth, state, scratch });
            Ok(())
        })
    }

    /// The attacker's first step in a table without depths, whose blocks do not yet have the slots of
    /// his captures. No later step needs those, so they are read and dropped a group at a time.
    pub(super) fn attack_by_groups(
        &self,
        seeds: &Seeds<'_>,
        infos: &[BlockInfo],
        targets: &mut [Targets],
        attacking: &mut [AttackerState<'_>],
    ) -> Fallible<()> {
        let layout = &*self.layout;
        let groups = groups(layout);
        for group in squares_of(groups.iter().fold(0, |set, &group| set | bit(group))) {
            let is_member = |info: &BlockInfo| groups[info.block] == group;
            let members =
                (infos, &mut *targets).into_par_iter().filter(|(info, _)| is_member(info));
            members.try_for_each(|(info, targets)| {
                let slots = self.in_block(|scratch| seeds.captures(info.block, scratch))?;
                [targets.inner_captures, targets.outer_captures] = slots;
                Fallible::Ok(())
            })?;

            let frontier = |block: usize| targets[block].at(0);
            let members =
                (infos, &mut *attacking).into_par_iter().filter(|(info, _)| is_member(info));
            members.try_for_each(|(info, state)| self.attack_in_block(0, info, frontier, state))?;

            for info in infos.iter().filter(|info| is_member(info)) {
                let targets = &mut targets[info.block];
                [targets.inner_captures, targets.outer_captures] = Default::default();
            }
        }
        Ok(())
    }
}

/// The blocks in an order that keeps those together between which the defender moves, so that his
/// step finds them in the cache.
pub fn defenders_order<'i>(layout: &Layout, infos: &'i [BlockInfo]) -> Vec<&'i BlockInfo> {
    let mut order: Vec<&BlockInfo> = infos.iter().collect();
    order.sort_by_cached_key(|info| attackers_squares(layout, info.block));
    order
}

/// The squares of the attacker's outer men as one number, which the defender's moves do not change.
fn attackers_squares(layout: &Layout, block: usize) -> u32 {
    let axes = (INNER..layout.mobile).filter(|&axis| layout.slice[axis].side() == Side::Attacker);
    axes.rfold(0, |number, axis| number << 6 | u32::from(layout.blocks[block][axis]))
}
