//! Compiles C and C++ programs against the library that Cargo built for this test run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tools::require;

/// A path in the source tree.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder with `libdemine.so` and `libdemine.a`: Cargo builds them beside the tests.
pub fn library_folder() -> PathBuf {
    let test = env::current_exe().expect("a test knows its own path");
    let mut folders = test.ancestors().skip(1);
    let folder = folders.find(|folder| folder.join("libdemine.a").exists());
    folder.expect("Cargo builds the C library for tests").into()
}

/// A command that compiles `source` as C99, or as C++17 if it ends in `.cpp`, with warnings as
/// errors, and leaves it to the caller to name the library.
pub fn compiler(source: &Path, headers: &Path, program: &Path) -> Command {
    let (variable, default, standard) = match source.extension() {
        Some(extension) if extension == "cpp" => ("CXX", "c++", "-std=c++17"),
        _ => ("CC", "cc", "-std=c99"),
    };
    require(default);
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| default.into()));
    command.args([standard, "-g", "-pthread", "-Werror", "-pedantic"]);
    command.args(["-Wall", "-Wextra", "-Wshadow", "-Wconversion"]);
    command.arg("-I").arg(headers);
    command.arg(source).arg("-o").arg(program);
    command
}

/// The compiler's arguments for a program that finds the shared library when it starts.
pub fn shared_library() -> [String; 3] {
    let folder = library_folder();
    let folder = folder.display();
    [
        format!("-L{folder}"),
        // This kind of path wins over Cargo's LD_LIBRARY_PATH, which may lead to an older build.
        format!("-Wl,--disable-new-dtags,-rpath,{folder}"),
        "-ldemine".into(),
    ]
}
