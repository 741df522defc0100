//! Building and running one C or C++ program.

use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::toolchain::{compiler, library_folder, project, shared_library};

#[derive(Clone, Copy)]
pub enum Link {
    Shared,
    Static,
}

pub struct Program(TempDir);

impl Program {
    pub fn build(source: &str, link: Link) -> Self {
        Self::build_with(source, "include", link, &[])
    }

    pub fn build_with(source: &str, headers: &str, link: Link, flags: &[&str]) -> Self {
        let program = Self(tempfile::tempdir().unwrap());
        let mut compiler = compiler(&project(source), &project(headers), &program.path());
        match link {
            Link::Shared => compiler.args(shared_library()),
            Link::Static => compiler.arg(library_folder().join("libdemine.a")).args([
                "-lm",
                "-ldl",
                "-Wl,--gc-sections,--strip-debug",
            ]),
        };
        printed_by(Command::from_std(compiler).args(flags));
        program
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> String {
        printed_by(Command::new(self.path()).args(arguments).write_stdin(input))
    }

    /// Fails on any use of bad memory, and on any block at all that is still allocated at exit.
    pub fn run_under_valgrind(&self, arguments: &[&str], input: &str) {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]);
        valgrind.args(["--show-leak-kinds=all", "--errors-for-leak-kinds=all"]);
        printed_by(valgrind.arg(self.path()).args(arguments).write_stdin(input));
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("program")
    }
}

/// The standard output of a command that succeeds and has nothing to say on standard error.
pub fn printed_by(command: &mut Command) -> String {
    let outcome = command.assert().success().stderr("");
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}
