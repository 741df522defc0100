//! Leaving a game, and going on with it.

use std::fs;

use super::game::{TO_WIN, WON};
use super::seat::*;

const LEFT_AS: &str = "0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 F . . . / 0 0 1 1 . . .";

fn leave_a_game(home: &Home) {
    let mut pty = home.play("--board board.txt");
    pty.click(RIGHT, &[(3, 4)]).click(LEFT, &[(4, 4)]);
    pty.wait_for_board(LEFT_AS)
        .quit()
        .wait_for("The game is saved");
}

#[test]
fn a_game_that_was_left_goes_on_with_its_history_until_it_ends() {
    let home = Home::new();
    leave_a_game(&home);
    let mut pty = home.play("");
    pty.wait_for_board(LEFT_AS)
        .send("uu")
        .wait_for_board(OPENED);
    pty.click(LEFT, TO_WIN).wait_for_board(WON).quit();
    home.play("")
        .wait_for("beginner")
        .wait_for("Start anywhere");
}

#[test]
fn a_game_that_was_undone_to_its_start_is_kept() {
    let home = Home::new();
    let mut pty = home.play("--preset expert");
    pty.send(" u").wait_for("The mines lie as they did");
    pty.quit().wait_for("The game is saved");
    home.play("").wait_for("expert");
}

#[test]
fn flags_start_another_game_which_does_not_drop_the_one_that_was_left() {
    let home = Home::new();
    leave_a_game(&home);
    home.play("--preset expert").wait_for("expert").quit();
    home.play("")
        .wait_for_board(LEFT_AS)
        .send("n")
        .wait_for("u brings back")
        .quit();
    home.play("").wait_for_board(LEFT_AS);
}

#[test]
fn the_files_of_the_first_release_with_this_command_are_still_read() {
    let home = Home::new();
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    home.store(
        "best-times.json",
        include_str!("../../data/play-1.1/best-times.json"),
    );
    let mut pty = home.play("");
    pty.wait_for_board(LEFT_AS)
        .wait_for(" 047 ")
        .wait_for("difficulty single");
    pty.click(LEFT, &TO_WIN[1..])
        .wait_for("8 clicks")
        .wait_for("Your best time is 12.35 s");
    pty.send("v").wait_for("move 0 of 8");
    pty.send("\x1b[C\x1b[C\x1b[C").wait_for("Time: 2.5 of");
}

#[test]
fn a_puzzle_that_was_left_before_its_first_step_is_still_dealt_as_one() {
    let home = Home::new();
    home.store(
        "game.json",
        include_str!("../../data/play-1.1/undealt-puzzle.json"),
    );
    let mut pty = home.play("");
    pty.wait_for("difficulty chain")
        .send("y")
        .wait_for(" 009 ")
        .quit();
    let home = Home::new();
    home.store(
        "game.json",
        include_str!("../../data/play-1.1/undealt-puzzle.json"),
    );
    home.play("").click(LEFT, &[(8, 2)]).quit();
    let stored: serde_json::Value = fs::read_to_string(home.stored("game.json"))
        .unwrap()
        .parse()
        .unwrap();
    let game = demine::Game::restore(stored["saved"].as_str().unwrap()).unwrap();
    assert_eq!(
        game.board().unwrap().difficulty(),
        Some(demine::Difficulty::Chain)
    );
}

#[test]
fn a_damaged_file_is_put_aside_and_a_new_game_starts() {
    let whole = include_str!("../../data/play-1.1/game.json");
    for damaged in [
        &whole[..whole.len() / 2],
        &whole.replace("demine1.", "demine1.A"),
        "",
    ] {
        let home = Home::new();
        home.store("game.json", damaged);
        home.play("")
            .wait_for("Cannot read game.json")
            .wait_for("beginner")
            .send(" ")
            .quit();
        assert_eq!(
            fs::read_to_string(home.stored("game.unread")).unwrap(),
            damaged
        );
    }
}

#[test]
fn a_game_that_cannot_be_stored_is_an_error_that_names_the_file() {
    let home = Home::new();
    home.write(".local", "not a folder");
    let mut pty = home.play("--board board.txt");
    assert_eq!(pty.send("q").wait_for_exit().code(), Some(2));
    assert!(pty.is_restored());
    pty.wait_for("cannot write");
}

#[test]
fn a_game_is_stored_as_it_goes_and_so_outlives_a_crash() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.click(RIGHT, &[(3, 4)]).click(LEFT, &[(4, 4)]);
    let stored = || fs::read_to_string(home.stored("game.json")).unwrap_or_default();
    pty.wait_until("a stored game", |_| stored().contains("step 4 4"));
    drop(pty);
    home.play("").wait_for_board(LEFT_AS);
}

#[test]
fn a_win_with_help_is_no_best_time() {
    for (keys, is_ranked) in [
        ("", true),
        ("i", false),
        ("mm", false),
        ("uy", false),
        ("ru", false),
    ] {
        let home = Home::new();
        home.store("game.json", include_str!("../../data/play-1.1/game.json"));
        let mut pty = home.play("");
        pty.send(keys)
            .click(LEFT, &TO_WIN[1..])
            .wait_for("Won in")
            .quit();
        assert_eq!(home.stored("best-times.json").exists(), is_ranked, "{keys}");
    }
}
