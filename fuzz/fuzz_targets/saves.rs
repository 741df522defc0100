#![no_main]

#[path = "../../tests/fuzz_regressions/harness/saves.rs"]
mod harness;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    harness::check(input);
});
