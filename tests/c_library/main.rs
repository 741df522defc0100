//! Real C, C++ and Python programs against the built library.
#![cfg(target_os = "linux")]

mod compatibility;
mod examples;
mod header;
mod program;
mod toolchain;
#[path = "../common/tools.rs"]
mod tools;

use program::{Link, Program};

/// For each test program, a test with each library and one under valgrind.
macro_rules! test_programs {
    ($($name:ident: $source:literal,)*) => {$(
        mod $name {
            use super::*;

            const SOURCE: &str = concat!("tests/c_library/programs/", $source);

            #[test]
            fn passes_in_silence_with_the_shared_library() {
                assert_eq!(Program::build(SOURCE, Link::Shared).run(&[], ""), "");
            }

            #[test]
            fn passes_in_silence_with_the_static_library() {
                assert_eq!(Program::build(SOURCE, Link::Static).run(&[], ""), "");
            }

            #[test]
            #[ignore = "needs valgrind"]
            fn is_clean_under_valgrind() {
                Program::build(SOURCE, Link::Shared).run_under_valgrind(&[], "");
            }
        }
    )*};
}

test_programs! {
    game: "game.c",
    history: "history.c",
    files: "files.c",
    refusals: "refusals.c",
    review: "review.c",
    clicks: "clicks.c",
    analysis: "analysis.c",
    player: "player.c",
    positions: "positions.c",
    threads: "threads.c",
    cpp_wrapper: "wrapper.cpp",
}

#[test]
fn every_call_fits_in_a_stack_of_64_kib() {
    let program = Program::build("tests/c_library/programs/small_stack.c", Link::Shared);
    assert_eq!(program.run(&["64"], ""), "");
}

#[test]
fn dealing_again_and_moving_allocate_nothing() {
    let source = "tests/c_library/programs/allocations.c";
    let wrap = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc";
    let program = Program::build_with(source, "include", Link::Static, &[wrap]);
    assert_eq!(program.run(&[], ""), "");
}
