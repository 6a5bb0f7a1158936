//! What the tests share.

use std::path::Path;
use std::sync::LazyLock;

use assay_compose::{ComposeGame, Zug};
use assay_core::Progress;
use assay_tables::{Material, Options, Tables};

pub static PROGRESS: LazyLock<Progress> = LazyLock::new(Progress::default);

/// Tables in the build folder, so that later runs need not solve them again. Stored counts are
/// removed, since they would hide a change in the code that makes them.
pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
    let _ = std::fs::remove_dir_all(folder.join("census"));
    Tables::open(Options::new(folder)).unwrap()
});

pub fn ending(name: &str) -> Material {
    name.parse().unwrap()
}

pub fn read<G: ComposeGame>(text: &str) -> G {
    G::read_position(Some(text), G::VARIANT.into(), &mut Vec::new()).unwrap()
}

/// Replays the transit, which must end in the twin or, unless that is vital by itself, an image.
pub fn check_transit<G: ComposeGame>(zug: &Zug) {
    let start = read::<G>(&zug.position);
    let tempo = zug.tempo.as_ref().unwrap();
    let Some(transit) = &tempo.transit else { return assert!(!tempo.vital, "{zug:?}") };
    let end = transit.iter().fold(start.clone(), |at, san| {
        at.after(at.moves().into_iter().find(|&played| at.san(played) == *san).unwrap())
    });
    let twins = start.twin().unwrap().images();
    let allowed = if tempo.vital && !tempo.reflective { &twins[..1] } else { &twins };
    assert!(allowed.contains(&end) && transit.len() < 2 * usize::from(tempo.depth), "{zug:?}");
}
