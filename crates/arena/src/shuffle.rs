//! A seeded order that is the same on every machine.

/// Puts `items` in the order that `seed` decides.
pub(crate) fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    // Drawn as u64, since fastrand's own `shuffle` depends on the width of usize.
    for index in 1..items.len() {
        items.swap(index, random.u64(..=index as u64) as usize);
    }
}
