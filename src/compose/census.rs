//! What `assay zugs` counts.

use assay_compose::{Effort, Group, Survey};
use serde::Serialize;

/// One ending's counts of symmetry classes in which Black to move loses. It serialises as
/// `assay zugs` prints it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct CensusRow {
    /// The ending, or the name of a sum of endings.
    pub material: String,
    /// Mutual zugzwangs in which White to move draws.
    pub half_point: u64,
    /// Mutual zugzwangs in which White to move loses.
    pub full_point: u64,
    /// Zugzwangs of type B1.
    pub b1: u64,
    /// Those of depth 1, of depth 2, and deeper.
    pub by_depth: [u64; 3],
    /// The greatest depth.
    pub max_depth: u16,
    /// Those that are vital.
    pub vital: u64,
    /// Those that are reflective.
    pub reflective: u64,
    /// How they were settled.
    pub effort: Effort,
    /// The same, split so that they can be counted by another convention.
    pub groups: Vec<Group>,
}

impl CensusRow {
    /// An empty row, to which others are [added](Self::add).
    pub fn named(name: &str) -> Self {
        Self { material: name.to_owned(), ..Self::default() }
    }

    /// The counts of one ending.
    pub fn of(survey: &Survey) -> Self {
        Self {
            material: survey.material.clone(),
            half_point: survey.half_point,
            full_point: survey.full_point,
            b1: survey.count(|_| true),
            by_depth: [1, 2, 3].map(|depth| survey.count(|group| group.depth.min(3) == depth)),
            max_depth: survey.groups.iter().map(|group| group.depth).max().unwrap_or(0),
            vital: survey.count(|group| group.vital),
            reflective: survey.count(|group| group.reflective),
            effort: survey.effort,
            groups: survey.groups.clone(),
        }
    }

    /// Adds another ending's counts, but not its groups.
    pub fn add(&mut self, other: &Self) {
        self.half_point += other.half_point;
        self.full_point += other.full_point;
        self.b1 += other.b1;
        self.by_depth = [0, 1, 2].map(|depth| self.by_depth[depth] + other.by_depth[depth]);
        self.max_depth = self.max_depth.max(other.max_depth);
        self.vital += other.vital;
        self.reflective += other.reflective;
        self.effort.distance += other.effort.distance;
        self.effort.search += other.effort.search;
        self.effort.tables += other.effort.tables;
    }
}
