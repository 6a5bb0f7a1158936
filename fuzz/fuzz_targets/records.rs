//! Any text, under any default variant, is read or refused soundly, and what is read can be written.
#![no_main]

#[allow(dead_code, reason = "another target uses the rest")]
#[path = "../../crates/notation/tests/notation/common/invariants.rs"]
mod invariants;

use assay_notation::VariantName;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::tokens_advance(bytes);
    let variant = VariantName::ALL.get(bytes.len() % 16).copied().unwrap_or_default();
    invariants::reads_soundly(bytes, variant);
});
