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
    let mut pty = home.resume();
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
    home.resume()
        .wait_for_board(LEFT_AS)
        .send("n")
        .wait_for("u brings back")
        .quit();
    home.resume().wait_for_board(LEFT_AS);
}

#[test]
fn the_files_of_the_first_release_with_this_command_are_still_read() {
    let home = Home::new();
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    home.store(
        "best-times.json",
        include_str!("../../data/play-1.1/best-times.json"),
    );
    let mut pty = home.resume();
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
    let mut pty = home.resume();
    pty.wait_for("difficulty chain")
        .send("y")
        .wait_for(" 009 ")
        .quit();
    let home = Home::new();
    home.store(
        "game.json",
        include_str!("../../data/play-1.1/undealt-puzzle.json"),
    );
    home.resume().click(LEFT, &[(8, 2)]).quit();
    let stored: serde_json::Value = home.left_games()[0].parse().unwrap();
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
    let stored = || home.left_games().concat();
    pty.wait_until("a stored game", |_| stored().contains("step 4 4"));
    drop(pty);
    home.resume().wait_for_board(LEFT_AS);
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
        let mut pty = home.resume();
        pty.send(keys)
            .click(LEFT, &TO_WIN[1..])
            .wait_for("Won in")
            .quit();
        assert_eq!(home.stored("best-times.json").exists(), is_ranked, "{keys}");
    }
}

#[test]
fn every_unfinished_game_is_kept_until_it_is_thrown_away() {
    let home = Home::new();
    leave_a_game(&home);
    let mut pty = home.play("--preset expert");
    pty.send(" 2")
        .wait_for("intermediate")
        .send(" o")
        .wait_for("> intermediate");
    pty.send("jx")
        .wait_until("two games", |pty| !pty.text().contains("expert"));
    pty.send("u").wait_for("> expert").send("kx").quit();
    assert_eq!(home.left_games().len(), 2);
    home.play("").click_on("4 by 7").wait_for_board(LEFT_AS);
}

#[test]
fn a_window_that_ends_its_game_or_stays_idle_leaves_the_other_s_alone() {
    let home = Home::new();
    leave_a_game(&home);
    let (mut idle, mut winner, mut other) = (home.resume(), home.resume(), home.resume());
    other.click(RIGHT, &[(1, 5)]).wait_for(" 001 ").quit();
    winner.click(LEFT, &TO_WIN[1..]).wait_for("Won in").quit();
    idle.quit();
    assert_eq!(home.left_games().len(), 1);
    home.resume().wait_for_board(&LEFT_AS.replacen('.', "F", 1));
}

#[test]
fn two_windows_that_go_on_with_one_game_keep_a_game_each() {
    let home = Home::new();
    leave_a_game(&home);
    for (mut pty, cell) in [(home.resume(), (1, 5)), (home.resume(), (4, 7))] {
        pty.click(RIGHT, &[cell]).wait_for(" 001 ").quit();
    }
    let games = home.left_games().concat();
    assert!(
        games.contains("flag 1 5") && games.contains("flag 4 7"),
        "{games}"
    );
}

#[test]
fn a_game_on_the_screen_outlives_its_file_but_is_then_no_longer_ranked() {
    let home = Home::new();
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    let mut open = home.resume();
    open.wait_for_board(LEFT_AS);
    home.play("").wait_for("4 by 7").send("x").quit();
    open.quit().wait_for("The game is saved");
    assert!(home.left_games().concat().contains(r#""ranked":false"#));
}

#[test]
fn an_idle_window_does_not_take_back_another_s_hint() {
    let home = Home::new();
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    let (mut idle, mut helped) = (home.resume(), home.resume());
    idle.wait_for_board(LEFT_AS);
    helped.wait_for_board(LEFT_AS).send("i").quit();
    idle.quit();
    assert!(
        std::fs::read_to_string(home.stored("game.json"))
            .unwrap()
            .contains(r#""helped":true"#)
    );
}

#[test]
fn a_board_is_hidden_until_its_clock_runs() {
    let home = Home::new();
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    let mut pty = home.play("");
    assert!(!pty.wait_for("47 s").text().contains(" F "));
    pty.send("\r")
        .wait_for_board(LEFT_AS)
        .wait_for(" 048 ")
        .quit();
    assert!(!home.play("").wait_for("60%").text().contains("47 s"));
}

#[test]
fn a_second_damaged_file_is_kept_too_and_so_is_a_win() {
    let home = Home::new();
    home.store("best-times.unread", "first");
    home.store("best-times.json", "second");
    home.store("game.json", include_str!("../../data/play-1.1/game.json"));
    home.resume()
        .click(LEFT, &TO_WIN[1..])
        .wait_for("Won in")
        .wait_for("first of a new list")
        .quit();
    let stored = |name| fs::read_to_string(home.stored(name)).unwrap();
    assert_eq!(
        [stored("best-times.unread"), stored("best-times.2.unread")],
        ["first", "second"]
    );
    assert!(stored("best-times.json").contains("4x7 3 single"));
}

#[test]
fn the_files_of_the_first_release_that_keeps_many_games_are_still_read() {
    let home = Home::new();
    fs::create_dir_all(home.stored("games")).unwrap();
    home.store(
        "games/1798675200000000-1.json",
        include_str!("../../data/play-1.2/1798675200000000-1.json"),
    );
    let mut pty = home.resume();
    pty.wait_for_board(LEFT_AS)
        .click(LEFT, &TO_WIN[1..])
        .wait_for("Won in")
        .send("s")
        .wait_for("Saved");
    let replay =
        demine::replay::Replay::from_bytes(&fs::read(home.path("demine-1.evf")).unwrap()).unwrap();
    assert_eq!(replay.mode().name(), "cheat");
    assert_eq!(
        replay
            .date()
            .unwrap()
            .duration_since(std::time::UNIX_EPOCH)
            .unwrap()
            .as_secs(),
        1_798_675_152
    );
}

#[test]
fn a_replay_says_what_aid_its_game_had() {
    for (flags, keys, mode) in [
        ("", "", "standard"),
        ("", "i", "cheat"),
        ("", "mm", "cheat"),
        ("--seed 1", "", "known_board"),
    ] {
        let home = Home::new();
        let mut pty = home.play(&format!(
            "--rows 5 --cols 5 --mines 23 --rules classic {flags}"
        ));
        pty.send(&format!(" {keys}"))
            .wait_until("a step", |pty| !pty.text().contains("Start"));
        pty.click(LEFT, &[(1, 1), (1, 2), (1, 3)])
            .wait_for("s save")
            .send("s")
            .wait_for("Saved");
        let replay =
            demine::replay::Replay::from_bytes(&fs::read(home.path("demine-1.evf")).unwrap())
                .unwrap();
        assert_eq!(replay.mode().name(), mode, "{flags} {keys}");
    }
}
