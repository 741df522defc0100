//! What was written against a release keeps working. The files in its folder never change.

use crate::header::declarations;
use crate::program::{Link, Program};

const FROZEN: &str = "tests/c_library/release-1.0.0";

fn run_frozen(program: &str, headers: &str) -> String {
    Program::build_with(&format!("{FROZEN}/{program}"), headers, Link::Shared, &[]).run(&[], "")
}

#[test]
fn a_program_built_with_the_first_header_runs_with_this_library() {
    assert_eq!(
        run_frozen("program.c", FROZEN),
        include_str!("release-1.0.0/output.txt")
    );
}

#[test]
fn a_program_written_for_the_first_header_builds_with_this_one() {
    assert_eq!(
        run_frozen("program.c", "include"),
        include_str!("release-1.0.0/output.txt")
    );
}

#[test]
fn every_declaration_of_the_first_header_is_still_there() {
    let first = declarations(&format!("{FROZEN}/demine.h"));
    let present = declarations("include/demine.h");
    let is_promised = |declaration: &&String| !declaration.contains("DEMINE_VERSION_MINOR");
    let lost: Vec<_> = first.difference(&present).filter(is_promised).collect();
    assert!(first.contains("#define DEMINE_RULES_NOGUESS 3"));
    assert!(lost.is_empty(), "changed or removed: {lost:#?}");
}

#[test]
fn a_program_that_reads_proofs_prints_what_it_printed_at_first() {
    let program = Program::build("tests/c_library/release-1.1.0/proofs.c", Link::Shared);
    assert_eq!(
        program.run(&[], ""),
        include_str!("release-1.1.0/proofs.txt")
    );
}

#[test]
fn a_program_that_reads_candidates_and_reviews_prints_what_it_printed_at_first() {
    let program = Program::build("tests/c_library/release-1.1.0/review.c", Link::Shared);
    assert_eq!(
        program.run(&[], ""),
        include_str!("release-1.1.0/review.txt")
    );
}

#[test]
fn a_program_that_deals_and_grades_puzzles_prints_what_it_printed_at_first() {
    let program = Program::build("tests/c_library/release-1.1.0/puzzles.c", Link::Shared);
    assert_eq!(
        program.run(&[], ""),
        include_str!("release-1.1.0/puzzles.txt")
    );
}

#[test]
fn programs_that_undo_save_and_read_files_print_what_they_printed_at_first() {
    for (source, printed) in [
        ("progress.c", include_str!("release-1.1.0/progress.txt")),
        (
            "progress.cpp",
            include_str!("release-1.1.0/progress-cpp.txt"),
        ),
    ] {
        let source = format!("tests/c_library/release-1.1.0/{source}");
        assert_eq!(Program::build(&source, Link::Shared).run(&[], ""), printed);
    }
}

#[test]
fn a_program_that_counts_clicks_prints_what_it_printed_at_first() {
    let program = Program::build("tests/c_library/release-1.1.0/clicks.c", Link::Shared);
    assert_eq!(
        program.run(&[], ""),
        include_str!("release-1.1.0/clicks.txt")
    );
}
