//! Drills, the games that are kept once they are finished, and the habits that players bring.

use predicates::str::contains;

use super::seat::*;

#[test]
fn a_drill_grades_each_answer_shows_why_and_brings_a_missed_problem_back() {
    let home = Home::new();
    home.write(
        "drill.txt",
        "1.1... mines=2  # one clue\n.1.1... mines=2 # a guess\n",
    );
    let mut pty = home.play("--problems drill.txt");
    pty.wait_for("Solved: 0 of 2").click(LEFT, &[(1, 6)]);
    pty.wait_for("Missed")
        .wait_for("forces a mine at 1 2")
        .wait_for_board("1 x 1 ok . .");
    pty.send("n")
        .wait_for_board(". 1 . 1 . . .")
        .click(LEFT, &[(1, 1)]);
    pty.wait_for("Solved: risk 33.33%, a best guess")
        .wait_for("67");
    pty.send("n")
        .wait_for("You missed this one before")
        .click(LEFT, &[(1, 4)]);
    pty.wait_for("Solved: risk 0%")
        .quit()
        .wait_for("You solved 2 of 2 problems, 1 at the first try.");
    home.write("drill.txt", ".1. mines=1\n.1./...\n");
    assert!(
        home.refusal("--problems drill.txt")
            .contains("line 2: a problem needs its mine total")
    );
}

#[test]
fn a_lost_game_is_drilled_explained_and_kept_for_review() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.click(LEFT, &[(3, 4)]).wait_for("Lost after").send("uy");
    pty.send("t").wait_for("drill of 1 problem");
    pty.send("q")
        .wait_for("Lost after")
        .send("v")
        .wait_for("a known mine");
    pty.send("i")
        .wait_for("Step 3 5: 1-1:")
        .send("t")
        .wait_for("drill of 1 problem");
    pty.send("qq").wait_for("Lost after").quit();
    let mut review = std::process::Command::new(env!("CARGO_BIN_EXE_demine"));
    review
        .arg("review")
        .env("XDG_STATE_HOME", home.stored("").parent().unwrap());
    assert_cmd::Command::from_std(review)
        .assert()
        .success()
        .stdout(contains("0 won, and 1 lost"));
}

#[test]
fn a_flag_turns_into_a_question_mark_which_is_kept_with_the_game() {
    let home = Home::new();
    home.write("row.txt", "..x.x./ start=1,1");
    let mut pty = home.play("--board row.txt --question-marks");
    pty.click(RIGHT, &[(1, 4), (1, 4), (1, 5), (1, 5), (1, 5)])
        .wait_for_board("0 1 . ? . .")
        .quit();
    home.resume()
        .wait_for_board("0 1 . ? . .")
        .click(LEFT, &[(1, 4)])
        .wait_for_board("0 1 . 2 . .");
}

#[test]
fn automatic_flags_are_no_clicks_and_go_with_their_move() {
    let home = Home::new();
    home.write("row.txt", "..x.x.");
    let mut pty = home.play("--board row.txt --auto-flags");
    pty.click(LEFT, &[(1, 1), (1, 4)])
        .wait_for_board("0 1 F 2 F .");
    pty.send("u")
        .wait_for_board("0 1 F . . .")
        .send("u")
        .wait_for_board(". . . . . .");
    pty.send("yy").wait_for_board("0 1 F 2 F .").quit();
    let mut pty = home.resume();
    pty.wait_for_board("0 1 F 2 F .")
        .click(LEFT, &[(1, 6)])
        .wait_for("3 clicks, efficiency 100%");
    pty.send("ve")
        .wait_for("move 5 of 5")
        .wait_for("3 clicks, efficiency 100%");
}

#[test]
fn the_first_stored_question_marks_and_automatic_flags_are_still_read() {
    let home = Home::new();
    std::fs::create_dir_all(home.stored("games")).unwrap();
    home.store(
        "games/1798675300000000-1.json",
        include_str!("../../data/play-1.2/1798675300000000-1.json"),
    );
    home.resume()
        .wait_for_board("0 0 0 1 . . ? / 0 0 1 2 . . . / 0 0 1 F . . . / 0 0 1 1 . . .")
        .click(LEFT, &[(3, 5), (2, 5)])
        .wait_for_board("0 0 0 1 F . ? / 0 0 1 2 2 . . / 0 0 1 F 1 . . / 0 0 1 1 . . .");
}
