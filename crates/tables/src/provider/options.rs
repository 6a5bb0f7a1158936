//! Where tables are kept, and the limits on them.

use std::path::PathBuf;

use crate::model::material::Material;
use crate::storage::budget::default_build_limit;

/// Where tables are kept, and how far they go. Start from [`Options::default`] or [`Options::new`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The folder, which is created when the first table is built.
    pub folder: PathBuf,
    /// The most men that a position may have; 5 unless set. Past [`MAX_MEN`](crate::MAX_MEN), up to
    /// [`MAX_AUDITED_MEN`](crate::MAX_AUDITED_MEN), it matters only to audits.
    pub max_men: usize,
    /// The solver's threads; unless set, as many as rayon has.
    pub threads: Option<usize>,
    /// The most bytes of memory to use: unless set, 12 GB or what is free. The solver
    /// keeps to it with temporary files, or refuses the work.
    pub memory: Option<u64>,
    /// The most bytes of tables in the folder; 100 GB unless set. To make room, the endings that
    /// were used longest ago are evicted, but none that an open [`Tables`](crate::Tables) has
    /// used.
    pub cache_size: u64,
    /// Solve without AVX2, as on processors that lack it. The tables are the same.
    pub portable: bool,
}

impl Options {
    /// The defaults, with tables in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            max_men: 5,
            threads: None,
            memory: None,
            cache_size: 100_000_000_000,
            portable: false,
        }
    }

    /// These options, for building whole endings ahead of time. Unless a limit on memory is set,
    /// endings of up to five men get 1.1 GB, since more would hardly make them quicker.
    #[must_use]
    pub fn for_building(mut self, endings: &[Material]) -> Self {
        let men = endings.iter().map(Material::men).max().unwrap_or(0);
        self.memory = self.memory.or_else(|| default_build_limit(men));
        self
    }
}

/// Tables in `ASSAY_TABLES`, else in the platform's cache folder.
impl Default for Options {
    fn default() -> Self {
        let chosen = std::env::var_os("ASSAY_TABLES").filter(|folder| !folder.is_empty());
        let cache =
            || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("assay").join("tables");
        Self::new(chosen.map_or_else(cache, PathBuf::from))
    }
}
