//! Seeded damage to good input: a short fuzzing run that needs no fuzzer.

use assay_notation::VariantName;

use crate::common;
use crate::common::invariants::{ignores_read_sizes, reads_soundly, tokens_advance};

const SEEDS: [&str; 8] = [
    include_str!("../seeds/annotated.pgn"),
    include_str!("../seeds/loose.pgn"),
    include_str!("../seeds/variants.pgn"),
    include_str!("../seeds/positions.epd"),
    include_str!("../seeds/composed.olv"),
    "White Kb6 Pc6\nBlack Ka1 Rd5\nWin\n1. c7 Rd6+\n\nb6a1 0300.10 d5.c6 2/2+. 1. c7\n",
    "1. e4 e5 2. Nf3 (2. f4 {gambit}) 2... Nc6 1-0\n\n1. d4 d5 *\n",
    "8/8/1KP5/3r4/8/8/8/k7 w\n1. c7 Rd6+ 2. Kb5\nw K4 Q11 k34 1. Q11-12\n",
];

#[rustfmt::skip]
const SPLINTERS: [&str; 44] = [
    "{", "}", "(", ")", "[", "]", "\"", "\\", ";", "%", "#", "$", "\n", "\r", "\r\n", "\n\n", " ", ".",
    "/", "-", "--", "=", "+", "@", "*", "1", "8", "4294967295", "1-0", "½", "…", "“", "\u{feff}",
    "\u{a0}", "\u{1b}", "♘", "Q", "k", "[Event \"", "O-O", " - ", " x ", "2) ", "\0",
];

fn mutate(rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = rng.choice(SEEDS).unwrap().as_bytes().to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..12));
        let other = rng.choice(SEEDS).unwrap().as_bytes();
        let (range, with) = match rng.u8(..10) {
            0 => (start..bytes.len(), Vec::new()),
            1 | 2 => (start..end, Vec::new()),
            3 => (start..end, vec![rng.u8(..)]),
            4 => {
                (start..start, other[rng.usize(..other.len())..].iter().copied().take(60).collect())
            }
            _ => (start..start, rng.choice(SPLINTERS).unwrap().into()),
        };
        bytes.splice(range, with);
    }
    bytes
}

#[test]
fn the_seeds_are_good() {
    for seed in &SEEDS[..7] {
        assert!(common::games(seed).len() > 1);
    }
}

#[test]
fn damaged_input_is_read_or_refused_soundly() {
    let rounds = std::env::var("ASSAY_MUTATIONS").map_or(6_000, |count| count.parse().unwrap());
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes = mutate(&mut rng);
        let variant =
            if rng.bool() { VariantName::Standard } else { *rng.choice(VariantName::ALL).unwrap() };
        let size = rng.usize(7..200);
        let outcome = std::panic::catch_unwind(|| {
            tokens_advance(&bytes);
            reads_soundly(&bytes, variant);
            ignores_read_sizes(&bytes, size);
        });
        assert!(outcome.is_ok(), "seed {seed}:\n{}", String::from_utf8_lossy(&bytes));
    }
}
