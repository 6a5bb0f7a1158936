//! The limits on memory and on the size of the folder.

use std::fs;
use std::path::Path;

use assay_core::Progress;
use assay_tables::{Coverage, Error, Material, Options, Tables};
use shakmaty::Chess;

use crate::common::{chess, empty_tables, open, packs, probe};

fn limited(folder: &Path, limit: impl FnOnce(&mut Options)) -> Tables {
    let mut options = Options::new(folder);
    options.max_men = 6;
    limit(&mut options);
    Tables::open(options).unwrap()
}

fn build(tables: &Tables, name: &str) -> Result<(), Error> {
    tables.build::<Chess>(&[name.parse().unwrap()], &Progress::default())
}

fn held(folder: &Path) -> Vec<String> {
    open(folder).list::<Chess>().unwrap().iter().map(|held| held.material.to_string()).collect()
}

#[test]
fn the_least_memory_gives_the_same_tables() {
    let ((plain, roomy), cramped) = (empty_tables(), tempfile::tempdir().unwrap());
    let (ending, progress): ([Material; 1], _) = (["KQvKP".parse().unwrap()], &Progress::default());
    let least = plain.cost::<Chess>(&ending, progress).unwrap().least_memory;
    let refusal = build(&limited(cramped.path(), |o| o.memory = Some(least - 100)), "KQvKP");
    assert!(
        matches!(refusal, Err(Error::NoRoom { needed, is_limit: true, .. }) if needed == least)
    );
    assert!(packs(cramped.path()).is_empty());

    let tight = limited(cramped.path(), |options| options.memory = Some(least));
    assert_eq!(
        tight.stats::<Chess>(&ending[0], progress).unwrap(),
        plain.stats::<Chess>(&ending[0], progress).unwrap()
    );
    let [expected, found] =
        [&roomy, &cramped].map(|folder| fs::read(&packs(&folder.path().join("chess/KQvKR"))[0]));
    assert!(expected.unwrap() == found.unwrap());
    let sample = Coverage::Sample { positions: 20_000, seed: 1 };
    assert_eq!(tight.verify::<Chess>(&ending[0], sample, progress).unwrap().wrong, 0);
}

#[test]
fn six_men_need_leave_and_room() {
    let (tables, folder) = empty_tables();
    let refusal = build(&tables, "KRRvKRN").unwrap_err();
    assert!(matches!(refusal, Error::TooManyMen { men: 6, max_men: 5 }));
    let refusal = build(&limited(folder.path(), |o| o.memory = Some(1 << 30)), "KRRvKRN");
    assert!(refusal.unwrap_err().to_string().contains("GB of memory, but the limit is 1074 MB"));
    assert!(packs(folder.path()).is_empty());
}

#[test]
fn eviction_takes_the_oldest_ending_that_no_job_has_used() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KQQvK", "KQRvK", "KRRvK", "KQNvK"] {
        build(&open(folder.path()), name).unwrap();
    }
    let running = open(folder.path());
    probe(&running, &chess("8/8/8/3k4/8/8/1QQ5/K7 b"));
    // Its use makes this one the newest, so the others are brought up to date.
    for name in ["KQRvK", "KRRvK", "KQNvK", "KQvK", "KRvK", "KNvK"] {
        std::thread::sleep(std::time::Duration::from_millis(10));
        build(&open(folder.path()), name).unwrap();
    }
    let size: u64 = packs(folder.path()).iter().map(|pack| pack.metadata().unwrap().len()).sum();
    let needed = running.cost::<Chess>(&["KNNvK".parse().unwrap()], &Progress::default()).unwrap();
    let before = held(folder.path());

    let refusal = build(&limited(folder.path(), |o| o.cache_size = needed.disk + 1000), "KNNvK");
    assert!(refusal.unwrap_err().to_string().contains("of cache, but the limit is"));
    assert_eq!(held(folder.path()), before);

    let just_short = |options: &mut Options| options.cache_size = size + needed.disk - 1;
    build(&limited(folder.path(), just_short), "KNNvK").unwrap();
    let gone: Vec<_> = before.iter().filter(|name| !held(folder.path()).contains(name)).collect();
    assert_eq!(gone, ["KQRvK"]);

    running.release();
    build(&limited(folder.path(), |o| o.cache_size = needed.disk * 5 / 4), "KBNvK").unwrap();
    assert!(!held(folder.path()).contains(&"KQQvK".to_owned()));
}

#[test]
fn a_build_that_outgrows_its_forecast_evicts_afterwards() {
    let (tables, folder) = empty_tables();
    build(&open(folder.path()), "KQvK").unwrap();
    let size = packs(folder.path())[0].metadata().unwrap().len();
    let forecast = tables.cost::<Chess>(&["KRvK".parse().unwrap()], &Progress::default()).unwrap();

    // The forecast just fits, so nothing is evicted beforehand.
    build(&limited(folder.path(), |o| o.cache_size = size + forecast.disk), "KRvK").unwrap();
    assert_eq!(held(folder.path()), ["KRvK"]);
}
