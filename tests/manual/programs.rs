//! Compiles and runs each `c` or `cpp` block that has a `main`.
//!
//! A `text` block directly below one is what it prints.

use std::fs;
use std::process::{Command, Stdio};

use crate::console::shows;
use crate::page::{Block, Page};
use crate::toolchain::{compiler, project, shared_library};

pub fn complaints(page: &Page) -> Vec<String> {
    let complain = |(index, block): (usize, &Block)| {
        let below = page.blocks.get(index + 1);
        let output = below.filter(|below| below.follows_a_block && below.language == "text");
        let fault = match (build_and_run(block), output) {
            (Err(fault), _) => fault,
            (Ok(printed), Some(output)) if !shows(&output.lines, &printed) => {
                format!("the program printed something else:\n{printed}")
            }
            (Ok(_), _) => return None,
        };
        Some(format!("{}:{}: {fault}", page.name, block.line))
    };
    let blocks = page.blocks.iter().enumerate();
    let programs = blocks.filter(|(_, block)| is_program(block));
    programs.filter_map(complain).collect()
}

fn is_program(block: &Block) -> bool {
    ["c", "cpp"].contains(&&*block.language)
        && block.lines.iter().any(|line| line.starts_with("int main("))
}

fn build_and_run(block: &Block) -> Result<String, String> {
    let scratch = tempfile::tempdir().unwrap();
    let program = scratch.path().join("example");
    let source = program.with_extension(&block.language);
    fs::write(&source, block.lines.join("\n") + "\n").unwrap();
    printed_by(compiler(&source, &project("include"), &program).args(shared_library()))?;
    printed_by(&mut Command::new(program))
}

fn printed_by(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(format!("{}\n{}", output.status, text(&output.stderr)))
    }
}

#[test]
fn a_program_that_prints_something_else_is_a_complaint() {
    let text = "```c\n#include <stdio.h>\nint main(void) { puts(\"a\"); }\n```\n\n```text\nb\n```";
    let complaints = complaints(&Page::parse("page", text));
    assert_eq!(
        complaints,
        ["page:1: the program printed something else:\na\n"]
    );
}
