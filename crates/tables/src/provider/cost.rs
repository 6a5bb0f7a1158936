//! What solving takes, from the averages of many endings.

use std::fmt;

use serde::Serialize;
use shakmaty::Role;

use crate::index::layout::Layout;
use crate::index::part::Part;
use crate::model::depth::Detail;
use crate::model::error::Size;
use crate::model::man::Side;
use crate::model::slice::Slice;

/// A forecast for a build, from the averages of many endings.
///
/// It goes by each side's men. An ending with long wins can take several times as much.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// Slices to solve.
    pub slices: usize,
    /// Seconds on one core.
    pub seconds: f64,
    /// Bytes of new files.
    pub disk: u64,
    /// Bytes of memory at the peak.
    pub memory: u64,
    /// The lowest limit on memory with which it can be done, at the price of temporary files.
    pub least_memory: u64,
}

/// What it takes to solve one word. The work is mostly in the wins, so it grows with the attacker's
/// strength, and with the share of the positions that he wins.
struct Rates {
    /// Seconds, where he has next to no wins.
    least_seconds: f64,
    /// Seconds more in a slice with pawns, for reading what lies behind their moves.
    pawn_seconds: f64,
    /// Seconds more for each pawn's worth of his men, if he wins everywhere.
    seconds_per_strength: f64,
    /// Bytes of file, if he wins everywhere.
    most_bytes: f64,
}

const WITH_DEPTHS: Rates = Rates {
    least_seconds: 0.1e-6,
    pawn_seconds: 0.15e-6,
    seconds_per_strength: 0.05e-6,
    most_bytes: 26.0,
};
const WITHOUT_DEPTHS: Rates = Rates {
    least_seconds: 0.05e-6,
    pawn_seconds: 0.03e-6,
    seconds_per_strength: 0.028e-6,
    most_bytes: 11.0,
};
/// Bytes of file for each word, where the attacker has next to no wins.
const LEAST_BYTES: f64 = 0.2;
/// The lead in pawns' worth at which the time is half of the most, and that at which the size is.
const MIDDLE_LEADS: [f64; 2] = [-2.0, 2.0];
/// This much more of a lead takes either to three quarters.
const TELLING_LEAD: f64 = 2.5;
/// For each word of a stand-in, or of a part whose depths with the attacker to move are derived.
const SECONDS_TO_DERIVE: f64 = 0.06e-6;
/// For each position that is looked up in Syzygy files.
const SECONDS_PER_LOOK_UP: f64 = 0.8e-6;
/// The positions of a word that are looked up for a pawn's step. A capture takes about one.
const LOOK_UPS_PER_STEP: u64 = 40;

impl Cost {
    /// Adds the solve of one slice.
    pub(crate) fn add_solve(&mut self, layout: &Layout, detail: Detail) {
        let rates = match detail {
            Detail::Depths => WITH_DEPTHS,
            Detail::Results => WITHOUT_DEPTHS,
        };
        let [attack, defence] = Side::BOTH.map(|side| strength(&layout.slice, side));
        let [time_share, size_share] = MIDDLE_LEADS
            .map(|middle| 1.0 / (1.0 + ((middle - (attack - defence)) / TELLING_LEAD).exp()));

        let pawn_seconds = if layout.slice.fixed().is_empty() { 0.0 } else { rates.pawn_seconds };
        let seconds =
            rates.least_seconds + pawn_seconds + time_share * attack * rates.seconds_per_strength;
        let bytes = LEAST_BYTES + size_share * rates.most_bytes;

        self.slices += 1;
        self.seconds += layout.words() as f64 * seconds;
        self.disk += (layout.words() as f64 * bytes) as u64;
    }

    /// Adds the time to work out depths that no file holds, in a part of a slice.
    pub(crate) fn add_derivation(&mut self, layout: &Layout, part: Part) {
        let squares = layout.geometry.board;
        let kept = if part.place == 0 { squares } else { squares & part.squares };
        let share = f64::from(kept.count_ones()) / f64::from(squares.count_ones());
        self.seconds += layout.words() as f64 * share * SECONDS_TO_DERIVE;
    }

    /// Adds the time to look up one exit of a slice in Syzygy files.
    pub(crate) fn add_look_ups(&mut self, layout: &Layout, child: &Slice) {
        let per_word = if child.len() == layout.slice.len() { LOOK_UPS_PER_STEP } else { 1 };
        self.seconds += (per_word * layout.words()) as f64 * SECONDS_PER_LOOK_UP;
    }

    /// Adds work that is done afterwards.
    pub(crate) fn add(&mut self, later: Self) {
        self.slices += later.slices;
        self.seconds += later.seconds;
        self.disk += later.disk;
        self.memory = self.memory.max(later.memory);
        self.least_memory = self.least_memory.max(later.least_memory);
    }
}

/// One side's men in pawns' worth, as they bear on the number of wins. A pawn can often queen, and
/// knights can seldom mate.
fn strength(slice: &Slice, side: Side) -> f64 {
    let worth = |role| match role {
        Role::Pawn | Role::Knight => 2.0,
        Role::Bishop => 3.0,
        Role::Rook => 5.0,
        Role::Queen => 9.0,
        Role::King => 0.0,
    };
    slice.iter().filter(|man| man.side() == side).map(|man| worth(man.role())).sum()
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = match self.seconds {
            ..100.0 => format!("{:.0} s", self.seconds.ceil()),
            ..20_000.0 => format!("{:.0} min", self.seconds / 60.0),
            _ => format!("{:.0} h", self.seconds / 3600.0),
        };
        let [disk, memory] = [self.disk, self.memory].map(Size);
        write!(f, "about {time} of one core, {disk} of disk and up to {memory} of memory")
    }
}
