//! The example programs that talk to the binary.

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

use crate::common::{PATIENCE, path_with_demine};
use crate::folder_with;
use crate::tools::require;

const STAND_IN: &str = include_str!("../../examples/campo-minado/stand-in.js");

fn example(interpreter: &str, script: &str) -> Command {
    require(interpreter);
    let mut command = Command::new(interpreter);
    command.arg(format!("{}/examples/{script}", env!("CARGO_MANIFEST_DIR")));
    command.env("PATH", path_with_demine()).timeout(PATIENCE);
    command
}

fn campo_minado(game: &str) -> assert_cmd::assert::Assert {
    let folder = folder_with("campo-minado.js", game);
    example("node", "campo-minado/solve.js")
        .arg(folder.path().join("campo-minado.js"))
        .assert()
}

#[test]
fn the_shell_script_wins_a_noguess_game_by_pipe() {
    let mut play = example("sh", "shell/play.sh");
    play.args(["--preset", "beginner", "--rules", "noguess", "--seed", "3"]);
    play.assert()
        .success()
        .stdout(contains("step ").and(ends_with("\nwon\n")));
}

#[test]
fn the_node_script_wins_campo_minado_without_a_guess() {
    let mines = "mines found: 1,9 4,2 4,3 5,4 5,5 5,7 6,5 6,6 6,8 7,9\n";
    let board = "\
guesses: 0
00000001-
000000011
122100000
1--322110
123--4-21
0013--3-2
00012222-
000000011
000000000
won
";
    campo_minado(STAND_IN).success().stdout(
        contains(mines)
            .and(contains("cells opened: "))
            .and(ends_with(board)),
    );
}

#[test]
fn the_node_script_reads_a_game_that_was_saved_on_windows() {
    campo_minado(&format!("\u{feff}{}", STAND_IN.replace('\n', "\r\n"))).success();
}

#[test]
fn the_node_script_guesses_when_nothing_is_open() {
    let closed = STAND_IN.replace("this.Abrir(1, 1);", "");
    campo_minado(&closed).stderr("").stdout(
        contains("guesses: ")
            .and(contains("guesses: 0").not())
            .and(ends_with("won\n").or(ends_with("lost\n"))),
    );
}
