//! `--help`, shell completions and the man page.

use predicates::str::contains;

use crate::common::{demine, path_with_demine, stdout};
use crate::folder_with;
use crate::tools::require;

const SUBCOMMANDS: [&str; 4] = ["solve", "analyze", "generate", "convert"];

#[test]
fn the_version_is_the_crates() {
    demine("--version")
        .assert()
        .success()
        .stdout(format!("demine {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_examples_in_the_help_run() {
    let folder = folder_with("my.txt", "x../...\n");
    std::fs::write(
        folder.path().join("position.txt"),
        vec![".".repeat(30); 16].join("\n"),
    )
    .unwrap();
    let positions = (vec![".".repeat(30); 16].join("/") + "\n").repeat(2);
    std::fs::write(folder.path().join("positions.txt"), positions).unwrap();
    std::fs::write(folder.path().join("game.mine"), "3x1x1\nH1H\n").unwrap();
    let shot = include_bytes!("../data/screenshots/page-light.png");
    std::fs::write(folder.path().join("shot.png"), shot).unwrap();
    for arguments in ["--help", "solve --help", "analyze --help", "clicks --help"] {
        let help = stdout(demine(arguments).assert().success());
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines().take_while(|line| !line.is_empty()) {
            let command = example
                .trim()
                .split("   ")
                .next()
                .unwrap()
                .replace("--games 1000", "--games 2");
            let mut shell = assert_cmd::Command::new("sh");
            shell
                .args(["-c", &command])
                .current_dir(&folder)
                .env("PATH", path_with_demine());
            shell
                .write_stdin("")
                .assert()
                .append_context("example", command)
                .success();
        }
    }
}

#[test]
fn completions_for_each_shell_know_the_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = stdout(demine(&format!("completions {shell}")).assert().success());
        for word in SUBCOMMANDS.into_iter().chain(["trust-flags"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn bash_completes_the_names_of_the_rules() {
    require("bash");
    let script = r#"eval "$(demine completions bash)"
        COMP_WORDS=(demine solve --rules no) COMP_CWORD=3
        _demine demine no --rules && echo "${COMPREPLY[@]}""#;
    let mut bash = assert_cmd::Command::new("bash");
    bash.args(["-c", script])
        .env("PATH", path_with_demine())
        .assert()
        .stdout("noguess\n");
}

#[test]
fn the_man_page_has_one_title_and_a_section_for_each_subcommand() {
    let page = demine("man")
        .assert()
        .success()
        .stdout(contains(r"\-\-trust\-flags"));
    let page = stdout(page);
    assert_eq!(page.matches("\n.TH ").count(), 1);
    for subcommand in SUBCOMMANDS {
        assert!(page.contains(&format!(".SH \"DEMINE {}\"", subcommand.to_uppercase())));
    }
}
