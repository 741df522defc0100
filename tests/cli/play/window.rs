//! The terminal: its size, its colours, and getting it back.

use rustix::process::Signal;

use super::seat::*;
use crate::common::demine;
use crate::pty::Pty;

fn hidden_cells(pty: &Pty) -> usize {
    let text = pty.text();
    let board = text
        .lines()
        .filter(|line| !line.contains(char::is_lowercase));
    board.map(|line| line.matches('.').count()).sum()
}

#[test]
fn an_expert_board_fits_80_by_24_and_follows_a_resize() {
    let home = Home::new();
    let mut pty = home.play("--preset expert");
    assert_eq!(hidden_cells(&pty), 16 * 30);
    pty.click(RIGHT, &[(16, 30)]).wait_for(" 098 ");
    assert_eq!(pty.look_at(16, 30).contents(), "F");

    pty.resize(18, 48);
    pty.wait_for("rows 7-16  columns 11-30");
    assert_eq!(hidden_cells(&pty), 10 * 20 - 1);
    pty.resize(4, 18);
    pty.wait_for("Enlarge the");
    pty.resize(40, 120);
    pty.wait_until("it all", |pty| hidden_cells(pty) == 16 * 30 - 1);
    pty.click(RIGHT, &[(1, 30)]).wait_for(" 097 ").quit();
}

#[test]
fn no_size_of_window_is_too_small_or_too_odd() {
    let home = Home::new();
    for (rows, cols) in [
        (1, 1),
        (6, 24),
        (7, 23),
        (7, 24),
        (8, 25),
        (13, 31),
        (14, 24),
        (100, 24),
        (7, 300),
    ] {
        let mut pty = Pty::run(
            home.command("play --rows 120 --cols 120 --seed 1"),
            rows,
            cols,
        );
        pty.wait_until("a frame", |pty| pty.screen().alternate_screen());
        let shows_the_board = pty.text().contains("? help");
        assert_eq!(shows_the_board, rows >= 7 && cols >= 24);
        pty.send("\x1b[F m?x\x1b[<0;12;4M\x1b[<0;12;4m\x1b[<65;1;1M1 ")
            .quit();
    }
}

#[test]
fn a_large_board_scrolls_with_the_cursor_and_the_wheel() {
    let home = Home::new();
    let mut pty = home.play("--rows 200 --cols 255");
    pty.wait_for("rows 92-107  columns 110-145");
    pty.send("\x1b[F").wait_for("columns 220-255");
    pty.send(&"\x1b[5~".repeat(7)).wait_for("rows 1-16");
    pty.send("\x1b[<65;40;10M").wait_for("rows 4-19");
    // A click on the top left cell in sight must not move the board under the mouse.
    pty.send("\x1b[<2;5;4M\x1b[<2;5;4m").wait_for(">F");
    assert!(pty.text().contains("rows 4-19  columns 220-255"));
    assert!(pty.text().contains("  4 >F"), "{}", pty.text());
}

#[test]
fn a_flood_of_input_is_taken_whole() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    let (y, x) = pty.place_of(1, 1);
    pty.send(&(format!("\x1b[<35;{};{}M", x + 1, y + 1).repeat(150) + "Lf"));
    pty.wait_for(" 002 ");
}

#[test]
fn without_colour_the_cursor_and_the_clues_of_a_hint_still_show() {
    let home = Home::new();
    let mut command = home.command("play --board board.txt");
    command.env("NO_COLOR", "1");
    let mut pty = started(command);
    assert!(pty.look_at(2, 4).inverse() && !pty.look_at(2, 3).inverse());
    pty.send("i").wait_for("Step 4 4");
    assert!(pty.look_at(2, 3).underline() && !pty.look_at(4, 3).underline());
    pty.send("m")
        .wait_for("Chance of winning")
        .send("k ")
        .wait_for("[X]")
        .quit();

    let output = pty.output();
    let styles = output.split("\x1b[").filter_map(|code| {
        let (numbers, _) = code.split_once('m')?;
        numbers.split(';').next()?.parse::<u8>().ok()
    });
    let is_a_colour = |style: &u8| matches!(style, 30..=38 | 40..=48 | 90..=107);
    assert_eq!(styles.filter(is_a_colour).count(), 0);
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::USR1,
    ] {
        let home = Home::new();
        let mut pty = home.play("--board board.txt");
        assert!(!pty.is_restored());
        pty.signal(signal);
        assert_eq!(pty.wait_for_exit().code(), Some(128 + signal.as_raw()));
        assert!(pty.is_restored() && home.left_games().len() == 1);
    }
}

#[test]
fn so_does_control_c() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    assert_eq!(pty.send("\x03").wait_for_exit().code(), Some(130));
    assert!(pty.is_restored() && home.left_games().len() == 1);
}

#[test]
fn a_terminal_that_goes_away_without_a_signal_ends_the_run_and_keeps_the_game() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.hang_up();
    assert_eq!(pty.wait_for_exit().code(), Some(129));
    assert!(home.left_games().len() == 1);
}

#[test]
fn control_z_gives_the_terminal_back_until_the_game_goes_on() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.send("\x1a").wait_until_stopped();
    pty.wait_until("the shell's screen", Pty::is_restored);
    pty.signal(Signal::CONT);
    pty.wait_for_board(OPENED)
        .send("jf")
        .wait_for(" 002 ")
        .quit();
}

#[test]
fn without_a_terminal_it_points_to_the_line_protocol() {
    let home = Home::new();
    let mut command = demine("play");
    let run = command.env("XDG_STATE_HOME", home.path("state")).assert();
    run.code(2)
        .stdout("")
        .stderr(predicates::str::contains("needs a terminal"));
}
