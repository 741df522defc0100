//! Playing a game, by mouse and by keyboard.

use vt100::Color;

use super::seat::*;
use crate::pty::Pty;

/// The safe cells of [`BOARD`] that are one 3BV each, in an order that needs no guess.
pub const TO_WIN: &[(u16, u16)] = &[(4, 4), (3, 5), (4, 5), (4, 6), (2, 5), (1, 7)];
pub const WON: &str = "0 0 0 1 F 1 0 / 0 0 1 2 2 1 0 / 0 0 1 F 1 1 1 / 0 0 1 1 1 1 F";

#[test]
fn a_game_is_won_by_mouse_and_ends_with_its_figures() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.wait_for_board(OPENED).wait_for(" 003 ");
    pty.click(LEFT, TO_WIN).wait_for_board(WON);
    for text in [
        "Won in ",
        " 3BV/s",
        "3BV 7/7",
        "7 clicks, efficiency 100%",
        "B-)",
        "Every step was safe",
    ] {
        pty.wait_for(text);
    }
    pty.quit();
    assert!(
        !home.stored("best-times.json").exists(),
        "a known board earns no best time"
    );
}

#[test]
fn keys_move_flag_and_chord() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    // The cursor starts at 2 4.
    pty.send("jf").wait_for(" 002 ").send("\x1b[D ");
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 F . . . / 0 0 1 1 . . .");
    pty.send("\x1b[Cf").wait_for(" 003 ").send("fjcLk\r");
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 F 1 . 1 / 0 0 1 1 1 . .");
}

#[test]
fn the_middle_button_chords_and_a_press_that_leaves_the_board_does_nothing() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    let (y, x) = pty.place_of(1, 5);
    pty.send(&format!("\x1b[<0;{};{}M", x + 1, y + 1))
        .wait_for(":-o");
    pty.send("\x1b[<0;1;2m")
        .click(RIGHT, &[(3, 4)])
        .click(MIDDLE, &[(3, 3)]);
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 F . . . / 0 0 1 1 . . .");
}

#[test]
fn numbers_have_the_classic_colours_and_a_loss_marks_the_fatal_mine() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    assert_eq!(pty.look_at(1, 4).fgcolor(), Color::Idx(21), "blue");
    assert_eq!(pty.look_at(2, 4).fgcolor(), Color::Idx(28), "green");
    assert_eq!(pty.look_at(1, 1).contents(), " ");

    pty.click(RIGHT, &[(1, 5), (1, 6)]).click(LEFT, &[(3, 4)]);
    pty.wait_for_board("0 0 0 1 F !F . / 0 0 1 2 . . . / 0 0 1 X . . . / 0 0 1 . . . *");
    assert_eq!(pty.look_at(3, 4).bgcolor(), Color::Idx(196), "red");
    pty.wait_for("Lost after").wait_for("X-(");
    pty.wait_for("The loss could have been avoided: 3 4 was a proved mine.");
}

#[test]
fn a_loss_to_a_50_50_could_not_have_been_avoided() {
    let home = Home::new();
    home.write("even.txt", "..x/... start=1,1");
    let mut pty = home.play("--board even.txt");
    pty.click(LEFT, &[(1, 3)]);
    pty.wait_for("The loss could not have been avoided: no cell was safe. At 1 3: risk 50.00%");
}

#[test]
fn the_first_step_opens_a_zero_even_where_nearly_every_cell_is_a_mine() {
    let home = Home::new();
    let mut pty = home.play("--rows 4 --cols 4 --mines 7");
    pty.wait_for("modern rules").click(LEFT, &[(2, 2)]);
    pty.wait_for_board("0 0 2 F / 0 0 3 F / 2 3 5 F / F F F F");
}

#[test]
fn a_hint_marks_its_clues_and_cells_and_puts_the_cursor_on_its_step() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    let is_lit = |pty: &Pty, row, col| pty.look_at(row, col).bgcolor() == Color::Idx(227);
    pty.send("i")
        .wait_for("Step 4 4: the 1 at 2 3 forces a mine at 3 4");
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 x . . . / 0 0 1 ok . . .");
    assert!(is_lit(&pty, 2, 3) && is_lit(&pty, 3, 3) && !is_lit(&pty, 4, 3));

    pty.send("i").wait_for("Deduction 1 of 2");
    assert!(is_lit(&pty, 2, 3) && !is_lit(&pty, 3, 3));
    pty.send(" ");
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 . . . . / 0 0 1 1 . . .");
}

#[test]
fn the_heat_map_follows_the_game_with_the_chance_of_winning() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.send("m").wait_for("Chance of winning: ");
    pty.wait_for_board("0 0 0 1 50 . . / 0 0 1 2 50 . . / 0 0 1 x ok . . / 0 0 1 ok . . .");
    pty.send("lL").wait_for("Cell 2 7 is a mine with 11.1%");
    pty.click(LEFT, &[(4, 4), (3, 5)]);
    pty.wait_for_board("0 0 0 1 x . . / 0 0 1 2 ok ok . / 0 0 1 x 1 ok . / 0 0 1 1 ok ok .");
    pty.send("m");
    pty.wait_for_board("0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 . 1 . . / 0 0 1 1 . . .");
}

#[test]
fn undo_takes_back_a_loss_a_restart_and_a_new_game() {
    const STEPPED: &str = "0 0 0 1 . . . / 0 0 1 2 . . . / 0 0 1 . . . . / 0 0 1 1 . . .";
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.click(LEFT, &[(4, 4), (3, 4)]).wait_for("Lost");
    pty.send("u")
        .wait_for_board(STEPPED)
        .send("y")
        .wait_for("Lost");
    pty.send("ur").wait_for_board(OPENED);
    pty.send("u").wait_for_board(STEPPED);
    pty.click_on(":-)").wait_for("u brings back");
    pty.send("3")
        .wait_for("expert")
        .click_on("undo")
        .wait_for_board(STEPPED);
}

#[test]
fn redo_brings_back_a_new_game_that_undo_has_left() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.click(LEFT, &[(4, 4)]).send("3").wait_for("expert");
    pty.send("uu").wait_for_board(OPENED);
    pty.send("yy").wait_for("expert");
}

#[test]
fn a_restart_keeps_the_mines_and_marks_the_safe_start() {
    let home = Home::new();
    let mut pty = home.play("--preset beginner --seed 1");
    pty.click(LEFT, &[(2, 7)])
        .wait_until("a step", |pty| !pty.text().contains("Start"));
    let opened = pty.board(9, 9).unwrap();
    pty.click(RIGHT, &[(9, 1)]).send("r").wait_for("ok");
    pty.send(" ").wait_for_board(&opened);
}

#[test]
fn a_puzzle_has_its_difficulty_from_wherever_the_first_step_goes() {
    let home = Home::new();
    let mut pty = home.play("--difficulty chain --seed 5");
    pty.wait_for("beginner, difficulty chain")
        .click(LEFT, &[(8, 2)]);
    pty.wait_until("a step", |pty| !pty.text().contains("Start"))
        .quit();

    let stored: serde_json::Value = home.left_games()[0].parse().unwrap();
    let game = demine::Game::restore(stored["saved"].as_str().unwrap()).unwrap();
    let board = demine::Board::new(game.layout().unwrap().clone());
    let board = board.with_start(demine::Cell::new(8, 2)).unwrap();
    assert_eq!(board.difficulty(), Some(demine::Difficulty::Chain));
    home.resume()
        .send("d")
        .wait_for("difficulty total")
        .send("d")
        .wait_for("modern rules");
}

#[test]
fn the_heat_map_of_a_puzzle_says_that_its_chances_are_not_the_puzzles() {
    let home = Home::new();
    let mut pty = home.play("--difficulty pair --seed 1 --start 5,5");
    pty.send("m").wait_for("those of a random board");
}

#[test]
fn a_deal_that_gives_up_says_so_and_the_game_goes_on() {
    let home = Home::new();
    let mut pty = home.play("--rows 1 --cols 5 --mines 1 --difficulty pair");
    pty.send(" ")
        .wait_for("No layout of difficulty pair was found")
        .quit();
}

#[test]
fn pause_and_help_hide_the_board_and_the_key_that_ends_them_does_nothing_else() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.send("jp")
        .wait_for_board(&[". . . . . . ."; 4].join(" / "));
    pty.send(" ").wait_for_board(OPENED);
    pty.send("?").wait_for("restart with the same mines");
    assert!(!pty.text().contains(" 003 "));
    pty.send(" ").wait_for_board(OPENED).quit();
}

#[test]
fn a_win_on_a_random_board_may_be_a_best_time() {
    let home = Home::new();
    let win = |keys: &str, news: &str| {
        let mut pty = home.play("--rows 4 --cols 4 --mines 7");
        pty.send(keys)
            .wait_for("Every step was safe")
            .wait_for(news);
        pty.quit();
    };
    win(" ", "Your first win");
    home.store("best-times.json", r#"{"4x4 7 modern":90000}"#);
    win(" ", "A new best time! It was 90.00 s.");
    win(" ", "Your best time is 0.00 s.");
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    let home = Home::new();
    for (flags, message) in [
        (
            "--board board.txt --difficulty pair",
            "cannot go with --board",
        ),
        ("--difficulty pair --rules classic", "deals noguess boards"),
        ("--preset beginner --mines 80", "takes 1 to 72 mines"),
        ("--replay board.txt --seed 1", "cannot be used with"),
        ("--game 1", "--replay"),
    ] {
        let refusal = home.refusal(flags);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_keys_work_with_caps_lock_and_in_cyrillic_and_other_alphabets_are_told_why_not() {
    for (flag, undo, quit) in [("F", "U", "Q"), ("а", "г", "й"), ("А", "Г", "Й")] {
        let home = Home::new();
        let mut pty = home.play("--preset beginner");
        pty.send(flag)
            .wait_for(" 009 ")
            .send(undo)
            .wait_for(" 010 ");
        pty.send("φ").wait_for("Switch the layout");
        assert!(pty.send(quit).wait_for_exit().success());
    }
}

#[test]
fn without_colour_the_chances_of_an_expert_board_do_not_run_together() {
    let home = Home::new();
    let mut command = home.command("play --preset expert --seed 3 --start 8,15");
    command.env("NO_COLOR", "1");
    let mut pty = started(command);
    let text = pty.send("m").wait_for("Best").text();
    let board = Vec::from_iter(
        text.lines()
            .skip(3)
            .take(16)
            .map(|line| line.chars().skip(10).collect::<String>()),
    )
    .concat();
    for digits in ["0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"] {
        let longest = board
            .split(|found| !digits.contains(found))
            .map(|run| run.chars().count())
            .max();
        assert_eq!(
            longest,
            Some(if digits.is_ascii() { 1 } else { 2 }),
            "{text}"
        );
    }
}
