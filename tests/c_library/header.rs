//! The header, and the symbols that the shared library exports.

use std::collections::BTreeSet;
use std::fs;

use assert_cmd::Command;

use crate::program::printed_by;
use crate::toolchain::{library_folder, project};
use crate::tools::require;

/// The constants, types and functions of a header, each on one line, without comments.
pub fn declarations(header: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(project(header)).unwrap();
    let is_declaration = |paragraph: &&str| {
        paragraph.contains("#define DEMINE_") || paragraph.trim_end().ends_with(';')
    };
    let without_comment = |paragraph: &str| {
        let code = paragraph.rsplit("*/").next().unwrap();
        code.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let paragraphs = text.split("\n\n").filter(is_declaration);
    paragraphs.map(without_comment).collect()
}

fn function_name(declaration: &str) -> Option<&str> {
    let before_arguments = declaration.strip_suffix(");")?.split('(').next()?;
    before_arguments.rsplit([' ', '*']).next()
}

fn binutils(tool: &str, flags: &[&str]) -> String {
    require(tool);
    let library = library_folder().join("libdemine.so");
    printed_by(Command::new(tool).args(flags).arg(library))
}

fn version_macros() -> String {
    format!(
        r#"
/** The version of this header. `demine_version` gives that of the library. */
#define DEMINE_VERSION "{version}"
#define DEMINE_VERSION_MAJOR {major}
#define DEMINE_VERSION_MINOR {minor}
#define DEMINE_VERSION_PATCH {patch}

/** The version as one number that grows with every release: 1.2.3 is 1002003. */
#define DEMINE_VERSION_NUMBER \
  (DEMINE_VERSION_MAJOR * 1000000 + DEMINE_VERSION_MINOR * 1000 + DEMINE_VERSION_PATCH)"#,
        version = env!("CARGO_PKG_VERSION"),
        major = env!("CARGO_PKG_VERSION_MAJOR"),
        minor = env!("CARGO_PKG_VERSION_MINOR"),
        patch = env!("CARGO_PKG_VERSION_PATCH"),
    )
}

fn generated_header() -> String {
    let mut config = cbindgen::Config::from_file(project("cbindgen.toml")).unwrap();
    config.after_includes = Some(version_macros());
    let builder = cbindgen::Builder::new().with_config(config);
    let header = builder.with_src(project("src/ffi/mod.rs")).generate();
    let mut text = Vec::new();
    header.unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

#[test]
fn the_committed_header_is_the_generated_one() {
    let generated = generated_header();
    let committed = project("include/demine.h");
    if std::env::var_os("DEMINE_REFRESH_HEADER").is_some() {
        fs::write(&committed, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(committed).unwrap() == generated,
        "include/demine.h is stale; run: DEMINE_REFRESH_HEADER=1 cargo test committed_header"
    );
}

#[test]
fn the_shared_library_exports_the_functions_of_the_header_and_nothing_else() {
    let symbols = binutils("nm", &["--dynamic", "--defined-only"]);
    let exported = symbols.lines().filter_map(|line| line.rsplit(' ').next());
    let exported: BTreeSet<_> = exported.collect();
    let declarations = declarations("include/demine.h");
    let declared = declarations.iter().filter_map(|line| function_name(line));
    assert_eq!(exported, declared.collect());
    assert!(exported.contains("demine_new"));
    assert!(exported.iter().all(|name| name.starts_with("demine_")));
}

#[test]
fn the_shared_library_has_a_soname() {
    assert!(binutils("readelf", &["--dynamic"]).contains("[libdemine.so.1]"));
}

#[test]
fn every_function_is_documented_wrapped_and_in_the_manual() {
    let read = |path| fs::read_to_string(project(path)).unwrap();
    let (header, wrapper) = (read("include/demine.h"), read("include/demine.hpp"));
    let manual = read("docs/c-api.md");
    let functions = header.split("\n\n").filter(|text| text.ends_with(");"));
    for function in functions {
        assert!(function.starts_with("/**"), "no comment on {function}");
        let name = function_name(function.rsplit("*/").next().unwrap()).unwrap();
        assert!(manual.contains(name), "docs/c-api.md lacks {name}");
        let is_needless_in_cpp = ["demine_strerror", "demine_version_number"].contains(&name);
        assert!(
            is_needless_in_cpp || wrapper.contains(name),
            "{name} is not wrapped"
        );
    }
}
