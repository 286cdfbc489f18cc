#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use mazewatch::invariants::{self, slips};

fuzz_target!(|bytes: &[u8]| invariants::editor_text(bytes));

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    slips::mutate(bytes, length, most, seed).unwrap_or_else(|| fuzzer_mutate(bytes, length, most))
});
