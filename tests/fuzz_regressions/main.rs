//! The fuzzers' checks, on the inputs in `inputs/` and on seeded mutations of them.
//!
//! An input whose name starts with `fault-` once found one; the others are samples to start from.
#![cfg(feature = "cli")]

mod harness {
    pub mod board_files;
    pub mod c_calls;
    pub mod commands;
    pub mod logs;
    pub mod replays;
    pub mod saves;
    pub mod umi;
}

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Panics on a fault, and otherwise returns how much of the input was accepted.
type Check = fn(&[u8]) -> usize;

fn replay_and_mutate(target: &str, check: Check) {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz_regressions/inputs");
    let files = fs::read_dir(inputs.join(target)).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut samples = Vec::new();
    for path in paths {
        println!("{}", path.display());
        let input = fs::read(&path).unwrap();
        let was_a_fault = path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("fault-");
        let accepted = check(&input);
        assert!(accepted > 0 || was_a_fault, "this sample is refused whole");
        samples.push(input);
    }

    let mut runner = TestRunner::new(Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&mutations(samples), |input| {
        check(&input);
        Ok(())
    });
    outcome.unwrap();
}

/// A sample in which up to three short stretches are replaced by up to three bytes each.
fn mutations(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(samples.concat()), any::<u8>()];
    let edit = (
        any::<Index>(),
        0..4_usize,
        prop::collection::vec(byte, 0..4),
    );
    (select(samples), prop::collection::vec(edit, 1..4)).prop_map(|(mut input, edits)| {
        for (place, length, bytes) in edits {
            let start = place.index(input.len() + 1);
            input.splice(start..input.len().min(start + length), bytes);
        }
        input
    })
}

#[test]
fn no_board_or_position_file_causes_a_fault() {
    replay_and_mutate("board_files", harness::board_files::check);
}

#[test]
fn no_sequence_of_c_calls_causes_a_fault() {
    replay_and_mutate("c_calls", harness::c_calls::check);
}

#[test]
fn no_command_causes_a_fault() {
    replay_and_mutate("commands", harness::commands::check);
}

#[test]
fn no_log_causes_a_fault() {
    replay_and_mutate("logs", harness::logs::check);
}

#[test]
fn no_replay_file_causes_a_fault() {
    replay_and_mutate("replays", harness::replays::check);
}

#[test]
fn no_line_from_a_bot_or_from_an_arena_causes_a_fault() {
    replay_and_mutate("umi", harness::umi::check);
}

#[test]
fn no_save_causes_a_fault() {
    replay_and_mutate("saves", harness::saves::check);
}

#[test]
fn a_forged_count_in_a_save_sets_no_memory_aside() {
    let contents = include_bytes!("inputs/saves/loaded-lost");
    let memory_for = |contents: &[u8]| {
        let word = harness::saves::forge(contents);
        allocation_counter::measure(|| drop(demine_core::Game::restore(&word))).bytes_total
    };
    let honest = memory_for(contents);
    for place in 0..contents.len() - 4 {
        let mut forged = *contents;
        forged[place..place + 4].copy_from_slice(&(u32::MAX - 1).to_le_bytes());
        assert!(memory_for(&forged) < 2 * honest, "at byte {place}");
    }
}
