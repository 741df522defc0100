//! Runs the examples in README.md and docs/. `DEMINE_PAGE=protocol` picks pages by name.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod console;
mod page;
mod programs;
mod release_1_1;
#[path = "../c_library/toolchain.rs"]
mod toolchain;
#[path = "../common/tools.rs"]
mod tools;

use std::{fs, thread};

use page::Page;
use toolchain::project;
use tools::require;

/// Checks all pages at once, and fails with every complaint about any of them.
fn check_pages(complaints_about: fn(&Page) -> Vec<String>) {
    let pages = Page::all();
    assert!(!pages.is_empty(), "no page was found");
    let complaints: Vec<String> = thread::scope(|scope| {
        let start = |page| scope.spawn(move || complaints_about(page));
        let checks: Vec<_> = pages.iter().map(start).collect();
        let results = checks.into_iter().map(|check| check.join().unwrap());
        results.flatten().collect()
    });
    assert!(complaints.is_empty(), "\n{}\n", complaints.join("\n\n"));
}

#[test]
fn shell_examples_print_what_the_manual_shows() {
    require("python3");
    require("node");
    check_pages(console::complaints);
}

#[test]
fn c_and_cpp_examples_compile_and_run() {
    check_pages(programs::complaints);
}

#[test]
fn pages_with_rust_examples_are_doctests() {
    check_pages(|page| {
        let crate_root = fs::read_to_string(project("src/lib.rs")).unwrap();
        let include = format!("include_str!(\"../{}\")", page.name);
        let has_rust = page.blocks.iter().any(|block| block.language == "rust");
        let forgotten = has_rust && !crate_root.contains(&include);
        Vec::from_iter(forgotten.then(|| format!("src/lib.rs lacks #[doc = {include}]")))
    });
}

#[test]
fn links_between_pages_lead_somewhere() {
    check_pages(|page| {
        let broken = page.links.iter().filter(|link| !page.reaches(link));
        let complain = |link| format!("{}: the link to {link} is broken", page.name);
        broken.map(complain).collect()
    });
}
