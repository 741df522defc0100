//! The programs in `examples/`.

use assert_cmd::Command;
use demine::{Cell, Game, Preset, Rules, Seed, Settings};

use crate::program::{Link, Program, printed_by};
use crate::toolchain::{library_folder, project};
use crate::tools::require;

const GAME_LOOPS: [&str; 2] = ["examples/c/play.c", "examples/cpp/play.cpp"];

fn beginner() -> Settings {
    Preset::Beginner.settings(Rules::NoGuess).unwrap()
}

fn moves() -> String {
    let mut game = Game::new(beginner(), Seed::new(7));
    game.step(Cell::new(5, 5)).unwrap();
    let steps_on_mines = game.layout().unwrap().mine_cells().take(3);
    let deaths = String::from_iter(steps_on_mines.map(|mine| format!("step {mine}\n")));
    let opening = "step 5 5\nstep 10 1\nwhat?\nsave\nhint";
    let slips = format!("{deaths}undo\nredo\nrestart\nundo\nrestore nothing");
    format!("{opening}\n{slips}\nrestore {}\n", game.save()) + &"auto\n".repeat(81)
}

#[test]
fn the_game_loops_in_c_and_cpp_play_the_game_that_rust_deals() {
    let mut game = Game::new(beginner(), Seed::new(7));
    let mut beginning = format!("{game}\n");
    game.step(Cell::new(5, 5)).unwrap();
    beginning += &format!("{game}\nrow 10 is not between 1 and 9\ntype step, ");

    let [in_c, in_cpp] =
        GAME_LOOPS.map(|source| Program::build(source, Link::Shared).run(&["7"], &moves()));
    assert!(in_c.starts_with(&beginning), "{in_c}");
    assert!(in_c.ends_with("\nwon\n"), "{in_c}");
    let saved = format!("restore {}\n", game.save());
    for part in [
        &saved,
        "(.)",
        "[1]",
        "lives left: 1",
        "the last life",
        "no move to undo",
        "not a saved game",
    ] {
        assert!(in_c.contains(part), "{part} is not in {in_c}");
    }
    assert_eq!(in_c, in_cpp);
}

#[test]
#[ignore = "needs valgrind"]
fn the_game_loops_are_clean_under_valgrind() {
    for source in GAME_LOOPS {
        Program::build(source, Link::Shared).run_under_valgrind(&["7"], &moves());
    }
}

#[test]
fn python_wins_a_game_through_ctypes() {
    require("python3");
    let mut python = Command::new("python3");
    python.arg(project("examples/python/play.py")).arg("7");
    let printed = printed_by(python.env("DEMINE_LIBRARY", library_folder().join("libdemine.so")));
    assert!(printed.starts_with("step "), "{printed}");
    assert!(printed.ends_with("\nwon\n"), "{printed}");
}
