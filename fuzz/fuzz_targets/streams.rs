//! Any stream gives the same records however it is cut into reads.
#![no_main]

#[allow(dead_code, reason = "another target uses the rest")]
#[path = "../../crates/notation/tests/notation/common/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::ignores_read_sizes(bytes, 1 + bytes.len() % 23);
});
