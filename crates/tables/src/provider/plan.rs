//! Which slices a build must solve, in what order, and what that will cost.
//!
//! Planning walks the exits from the wanted slices, and stops at those that are on disk. Endings
//! are ordered by their material. Within an ending, a slice's *height* orders it:
//!
//! ```text
//!   KPvK, pawn on    d7   d6   d5   d4   d3   d2
//!   height            0    1    2    3    4    5      0 leads only to other endings
//! ```

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Cost;
use super::lookup::Lookup;
use crate::index::layout::Layout;
use crate::index::part::{Part, parts_behind};
use crate::model::error::{Error, Fallible};
use crate::model::limits::{MAX_MEN, MOST_PROBED};
use crate::model::man::Side;
use crate::model::material::Material;
use crate::model::slice::Slice;
use crate::solver::source::ExitSource;
use crate::solver::spill::least_memory;
use crate::storage::budget::{MemoryBudget, PEAK_PER_WORD};

/// Slices with this many mobile men have millions of words.
const LARGE_MOBILE: usize = 5;
/// Endings of up to this many men are small enough to stay in memory through a build.
const KEPT_MEN: usize = 4;
/// A plan is held to the limits each time it has grown by this many slices, so that one that cannot
/// fit is not followed to its end.
const SLICES_BETWEEN_CHECKS: usize = 50_000;

/// A slice to solve.
#[derive(Clone, Copy)]
pub struct Step {
    pub slice: Slice,
    /// Slices of one ending with the same height do not lead to each other.
    pub height: u32,
    /// The size of its layout.
    pub words: u64,
}

/// The missing slices that some wanted ones depend on, themselves included.
#[derive(Default)]
pub struct Plan {
    /// By ending, and within each by height.
    pub endings: BTreeMap<Material, Vec<Step>>,
    /// The slices whose depths with the attacker to move another will need while they are still
    /// in memory. Keeping those costs less than deriving them again.
    pub wins_needed: FxHashSet<Slice>,
    pub cost: Cost,
    /// The most that the solver needs for any slice, however much it spools.
    pub solver_bytes: u64,
    /// Every slice that has been visited, with `None` for one that needs no solving.
    heights: FxHashMap<Slice, Option<u32>>,
    /// The endings whose folders have been looked through.
    refreshed: FxHashSet<Material>,
    /// The large slices whose depths no file holds, and have been reckoned with.
    derived: FxHashSet<(Slice, Part)>,
}

impl Plan {
    /// Plans the `wanted` slices, which must be in their stored orientation.
    pub fn new(lookup: &Lookup<'_>, wanted: impl IntoIterator<Item = Slice>) -> Fallible<Self> {
        Self::after(&[], lookup, wanted)
    }

    /// The same, given that some slices will have been solved by then.
    pub fn after(
        solved: &[Slice],
        lookup: &Lookup<'_>,
        wanted: impl IntoIterator<Item = Slice>,
    ) -> Fallible<Self> {
        let mut plan = Self::default();
        plan.heights.extend(solved.iter().map(|&slice| (slice, None)));
        for slice in wanted {
            plan.visit(lookup, slice)?;
        }
        for steps in plan.endings.values_mut() {
            steps.sort_by_key(|step| (step.height, step.slice));
        }

        // The largest slice sets the peak. Under a lower limit the solver spools, and keeps to it.
        let largest = plan.words().max().unwrap_or(0);
        let peak = MemoryBudget::limit_for(largest * PEAK_PER_WORD / 4 * 3);
        plan.cost.least_memory = MemoryBudget::limit_for(plan.solver_bytes);
        plan.cost.memory = peak.min(lookup.cache.memory.limit()).max(plan.cost.least_memory);
        Ok(plan)
    }

    /// Plans a slice and all that it leads to. Returns its height, unless it needs no solving.
    fn visit(&mut self, lookup: &Lookup<'_>, slice: Slice) -> Fallible<Option<u32>> {
        if let Some(&height) = self.heights.get(&slice) {
            return Ok(height);
        }
        lookup.progress.check()?;

        // A stand-in is worked out when its parent is solved, from what its captures lead to.
        let geometry = lookup.cache.geometry;
        if slice.arrived_pawn(geometry).is_some() {
            self.visit_children(lookup, &Layout::full(geometry, slice))?;
            self.heights.insert(slice, None);
            return Ok(None);
        }
        if !self.is_missing(lookup, &slice)? {
            self.heights.insert(slice, None);
            return Ok(None);
        }
        require_solvable(lookup, &slice)?;
        if let Some(files) = lookup.scope.files(&slice) {
            files.report_absence(&slice, lookup.progress);
        }

        let layout = Layout::reduced(geometry, slice);
        let height = self.visit_children(lookup, &layout)?;

        let detail = lookup.detail(&slice);
        self.cost.add_solve(&layout, detail);
        self.solver_bytes = self.solver_bytes.max(least_memory(&layout, detail));
        if self.cost.slices.is_multiple_of(SLICES_BETWEEN_CHECKS) {
            self.admit(lookup, "Even the first part of this work")?;
        }

        let step = Step { slice, height, words: layout.words() };
        self.endings.entry(slice.material()).or_default().push(step);
        self.heights.insert(slice, Some(height));
        Ok(Some(height))
    }

    fn is_missing(&mut self, lookup: &Lookup<'_>, slice: &Slice) -> Fallible<bool> {
        let store = lookup.store(slice);
        let material = slice.material();
        if self.refreshed.insert(material) {
            store.refresh(&material)?;
        }
        Ok(!slice.is_hopeless() && store.known(slice).is_none())
    }

    /// Plans what lies behind a slice's exits, and returns the slice's height.
    fn visit_children(&mut self, lookup: &Lookup<'_>, layout: &Layout) -> Fallible<u32> {
        let Layout { geometry, slice, .. } = *layout;
        let material = slice.material();

        let mut height = 0;
        for (child, turn, part) in parts_behind(geometry, &lookup.exits(&slice)) {
            // A child that is looked up costs time, but nothing behind it has to be solved.
            if lookup.prober_for(&slice, &child).is_some() {
                self.cost.add_look_ups(layout, &child);
                continue;
            }

            // The defender's exits need the child's wins, which no file holds. Deriving them takes
            // a noticeable time only in the largest slices, as does working out a stand-in.
            let (child, _) = child.canonical(geometry);
            let needs_wins = turn == Side::Attacker;
            let is_derived = needs_wins || child.arrived_pawn(geometry).is_some();
            if is_derived && child.mobile() >= LARGE_MOBILE && self.derived.insert((child, part)) {
                self.cost.add_derivation(&Layout::reduced(geometry, child), part);
            }

            let Some(child_height) = self.visit(lookup, child)? else { continue };
            let is_same_ending = child.material() == material;
            debug_assert!(is_same_ending || child.material() < material, "it must be built first");
            if is_same_ending {
                height = height.max(child_height + 1);
            }
            if needs_wins && (is_same_ending || child.len() <= KEPT_MEN) {
                self.wins_needed.insert(child);
            }
        }
        Ok(height)
    }

    /// The slices to solve.
    pub fn slices(&self) -> impl Iterator<Item = Slice> {
        self.endings.values().flatten().map(|step| step.slice)
    }

    /// The size of each slice's layout.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.endings.values().flatten().map(|step| step.words)
    }

    /// Refuses work that cannot fit, whatever is evicted.
    pub fn admit(&self, lookup: &Lookup<'_>, work: &str) -> Result<(), Error> {
        lookup.cache.memory.admit(|| work.to_owned(), self.solver_bytes)?;
        lookup.cache.disk.admit(work, self.cost.disk)
    }
}

/// Refuses a slice that has too many men, unless Syzygy files give what lies behind it.
fn require_solvable(lookup: &Lookup<'_>, slice: &Slice) -> Result<(), Error> {
    if slice.len() <= MAX_MEN || lookup.scope.files_behind(slice).is_some() {
        return Ok(());
    }
    Err(Error::NotCovered(format!(
        "{} is too large to solve: past {MAX_MEN} men that takes Syzygy files, and at most \
         {MOST_PROBED} men other than pawns",
        slice.material()
    )))
}

/// The bytes that are free on the disk of `folder`, if the system will say.
#[cfg(not(target_family = "wasm"))]
fn free_space(folder: &Path) -> Option<u64> {
    // The folder may not exist yet. Then the nearest one above it that does is asked.
    let mut places = folder.ancestors().chain([Path::new(".")]);
    places.find_map(|place| fs4::available_space(place).ok())
}

#[cfg(target_family = "wasm")]
fn free_space(_folder: &Path) -> Option<u64> {
    None
}

/// Refuses work whose files would not fit on the disk.
pub fn admit_to_disk(work: &str, needed: u64, folder: &Path) -> Result<(), Error> {
    match free_space(folder) {
        Some(free) if free < needed => Err(Error::NoRoom {
            work: work.to_owned(),
            resource: format!("disk space in {}", folder.display()),
            needed,
            free,
            is_limit: false,
        }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_cannot_fit_are_refused_with_their_size() {
        assert!(admit_to_disk("KQvKR", 1, Path::new("cache")).is_ok());
        let refusal = admit_to_disk("KQvKR", 9e15 as u64, Path::new("cache")).unwrap_err();
        assert!(refusal.to_string().contains("9000000.0 GB of disk space in cache"), "{refusal}");
    }
}
