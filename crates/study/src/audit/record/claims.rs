//! What the author claims in the variations: that tries fail, and that other defences lose.

use assay_notation::{Game, NodeId};

use super::marks::{assessment, branches_off, is_faulted, is_granted, is_marked_cook, is_ours};
use super::score::Score;
use crate::audit::task::Task;
use crate::game::StudyGame;

/// What the author says of a position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Claim {
    /// Whether the position is said to achieve the goal.
    pub achieved: bool,
    /// The first move of the variation that says so.
    pub head: NodeId,
}

/// The claims accepted so far. Each follows from its parent's, so nodes are taken in their order.
pub(crate) struct Claims<'g, G: StudyGame> {
    game: &'g Game<G>,
    task: Task,
    accepted: Vec<Option<Claim>>,
}

impl<'g, G: StudyGame> Claims<'g, G> {
    /// The claims of the main lines: each of their positions achieves the goal.
    pub fn of_main_lines(game: &'g Game<G>, lines: &[Score<G>], task: Task) -> Self {
        let mut accepted = vec![None; game.nodes().len()];
        for node in lines.iter().flat_map(|line| &line.nodes) {
            accepted[node.index()] = Some(Claim { achieved: true, head: NodeId::ROOT });
        }
        Self { game, task, accepted }
    }

    /// Lets the moves after `node` build on this claim.
    pub fn accept(&mut self, node: NodeId, claim: Claim) {
        debug_assert!(self.accepted[node.index()].is_none());
        self.accepted[node.index()] = Some(claim);
    }

    /// The positions off the main lines of which the author says something, each with what he says.
    pub fn into_claims(mut self) -> Vec<(NodeId, Claim)> {
        let mut claimed = Vec::new();
        for node in self.game.nodes() {
            if let Some(claim) = self.new_claim(node) {
                self.accept(node, claim);
                claimed.push((node, claim));
            }
        }
        claimed
    }

    /// What the author says of a node that has no accepted claim, and whose parent has one.
    pub fn new_claim(&self, node: NodeId) -> Option<Claim> {
        let game = self.game;
        if self.accepted[node.index()].is_some() || game[node].is_null() || is_ours(&game[node]) {
            return None;
        }
        let above = self.accepted[game[node].parent()?.index()]?;
        let by_white = game[node].position().mover() != self.task.side;

        // A mistake, and any variation, is presumed to turn out badly for the side that plays it.
        let fresh = Claim { achieved: !by_white, head: node };
        if !branches_off(game, node) {
            let turns_the_tables = is_faulted(&game[node]) && above.achieved != fresh.achieved;
            return Some(if turns_the_tables { fresh } else { above });
        }
        // A variation that shows a cook or a bust is no claim of the author's.
        if is_marked_cook(game, node) {
            return None;
        }
        if is_faulted(&game[node]) {
            return Some(fresh);
        }

        // The author may say otherwise, and within a try Black may have several refutations.
        let assessed = assessment(&game[game.line_from(node).last()?], self.task.side);
        let agrees = assessed.is_none_or(|result| self.task.is_met_by(result) == fresh.achieved);
        let is_doubtful = if by_white { is_granted(&game[node]) } else { !above.achieved };
        (agrees && !is_doubtful).then_some(fresh)
    }
}
