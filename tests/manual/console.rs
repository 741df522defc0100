//! Runs a page's `console` blocks, in one shell and one scratch folder.
//!
//! A command starts with `$ `. It goes on after a line that ends in `\`, `|` or `&&`, and through
//! a here-document. The lines up to the next command are what it prints, errors included; there,
//! `...` alone stands for any lines. `demine` is on the path, `examples/` and `include/` are at
//! hand, and the C library is found as if it were installed.

use std::fmt::Write;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::page::{Block, Page};
use crate::toolchain::{library_folder, project};
use crate::tools::require;

/// How long one page may take before it counts as hung.
const SECONDS_ALLOWED: &str = "300";

struct Example {
    line: usize,
    command: String,
    shown: Vec<String>,
}

pub fn complaints(page: &Page) -> Vec<String> {
    let is_console = |block: &&Block| block.language == "console";
    let blocks = page.blocks.iter().filter(is_console);
    let examples: Vec<Example> = blocks.flat_map(examples_in).collect();
    let results = tempfile::tempdir().unwrap();
    run(&examples, results.path());

    let complain = |(index, example): (usize, &Example)| {
        let read = |kind: &str| fs::read(results.path().join(format!("{index}.{kind}")));
        let printed = String::from_utf8_lossy(&read("printed").unwrap_or_default()).into_owned();
        let shows_something = example
            .shown
            .iter()
            .any(|line| !["", "..."].contains(&&**line));
        let next = examples.get(index + 1);
        let may_fail = shows_something || next.is_some_and(|next| next.command.contains("$?"));
        let fault = match read("status") {
            Err(_) => "never finished",
            Ok(_) if !shows(&example.shown, &printed) => "printed something else",
            Ok(status) if status != b"0\n" && !may_fail => "failed",
            Ok(_) => return None,
        };
        let (name, line, command) = (&page.name, example.line, &example.command);
        let shown = example.shown.join("\n");
        Some(format!(
            "{name}:{line}: `{command}` {fault}\n--- shown\n{shown}\n--- printed\n{printed}"
        ))
    };
    examples.iter().enumerate().filter_map(complain).collect()
}

fn examples_in(block: &Block) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for (line, text) in (block.line + 1..).zip(&block.lines) {
        match (examples.last_mut(), text.strip_prefix("$ ")) {
            (Some(last), _) if is_unfinished(&last.command) => {
                last.command = format!("{}\n{text}", last.command);
            }
            (_, Some(command)) => examples.push(Example {
                line,
                command: command.into(),
                shown: Vec::new(),
            }),
            (Some(last), None) => last.shown.push(text.clone()),
            (None, None) => panic!("line {line}: a console block starts with `$ `, not {text:?}"),
        }
    }
    examples
}

fn is_unfinished(command: &str) -> bool {
    match command.split_once("<<") {
        Some((_, document)) => {
            let marker = document.split_whitespace().next().unwrap_or_default();
            document.lines().last() != Some(marker.trim_matches(['\'', '"']))
                || !document.contains('\n')
        }
        None => ["\\", "|", "&&"].iter().any(|end| command.ends_with(end)),
    }
}

/// Leaves `N.printed` and `N.status` in `results` for example number N.
fn run(examples: &[Example], results: &Path) {
    let mut script = String::new();
    for (index, Example { command, .. }) in examples.iter().enumerate() {
        let result = format!("\"$DEMINE_RESULTS\"/{index}");
        writeln!(script, "{{ {command}\n}} >{result}.printed 2>&1").unwrap();
        // The last command hands the status on to an example that asks for `$?`.
        writeln!(
            script,
            "ended=$?; echo $ended >{result}.status; (exit $ended)"
        )
        .unwrap();
    }
    fs::write(results.join("script"), script).unwrap();

    let scratch = tempfile::tempdir().unwrap();
    for folder in ["examples", "include"] {
        symlink(project(folder), scratch.path().join(folder)).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_demine")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    require("timeout");
    Command::new("timeout")
        .args([SECONDS_ALLOWED, "sh"])
        .arg(results.join("script"))
        .current_dir(scratch.path())
        .env("DEMINE_RESULTS", results)
        .env("PATH", path)
        .env("CPATH", project("include"))
        .env("LIBRARY_PATH", library_folder())
        .env("LD_LIBRARY_PATH", library_folder())
        .stdin(Stdio::null())
        .status()
        .expect("timeout and sh are installed");
}

/// Whether `shown` is `printed`, apart from white space at the end of a line or of the whole.
pub fn shows(shown: &[String], printed: &str) -> bool {
    fn lines_of(text: &str) -> Vec<&str> {
        text.trim_end().lines().map(str::trim_end).collect()
    }
    lines_match(&lines_of(&shown.join("\n")), &lines_of(printed))
}

fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| lines_match(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && lines_match(rest, &printed[1..]),
    }
}

fn complaints_about(block: &str) -> Vec<String> {
    complaints(&Page::parse("page", &format!("```console\n{block}\n```")))
}

#[test]
fn examples_share_a_shell_and_may_span_lines() {
    let block = "$ cat >file <<'END'\na\nb\nc\nEND\n$ name=file\n$ cat $name |\n  sort -r\nc\n...\n\
                 $ false\n$ echo $?\n1";
    assert_eq!(complaints_about(block), [""; 0]);
}

#[test]
fn other_output_and_silent_failure_are_complaints() {
    let complaints = complaints_about("$ echo a\nb\n$ ls missing\n...");
    assert!(complaints[0].starts_with("page:2: `echo a` printed something else"));
    assert!(complaints[1].starts_with("page:4: `ls missing` failed"));
}
