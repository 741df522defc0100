#![no_main]

#[path = "../../tests/fuzz_regressions/harness/umi.rs"]
mod harness;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    harness::check(input);
});
