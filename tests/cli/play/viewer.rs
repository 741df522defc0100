//! Reviewing the game that has just ended, and watching replays.

use demine::replay::Replay;
use demine::{Cell, Move, Status};

use super::seat::*;

/// A needless guess on 1 7 that comes off, a safe step, and a step on a known mine. Hours pass between them.
const VIDEO: &str = "Player: Ann\u{1b}[2J\nWidth: 7\nHeight: 4\nBoard:\n0000*00\n0000000\n000*000\n000000*\nEvents:\n\
    0.00 lc (8 8)\n0.00 lr (8 8)\n20000.00 lc (104 8)\n20000.00 lr (104 8)\n\
    40000.00 lc (56 56)\n40000.00 lr (56 56)\n60000.00 lc (56 40)\n60000.00 lr (56 40)\n";

#[test]
fn the_review_opens_before_the_fatal_step_and_leads_back_to_the_end_screen() {
    let home = Home::new();
    let mut pty = home.play("--board board.txt");
    pty.click(LEFT, &[(1, 7), (3, 4)]).send("v");
    pty.wait_for("paused at 1x, move 2 of 3")
        .wait_for("Next: step 3 4, risk 100%, a known mine");
    pty.send("b")
        .wait_for("Next: step 1 7, risk 11.11%, a needless guess");
    pty.send("q").wait_for("Lost after").quit();
}

#[test]
fn a_finished_game_is_saved_as_a_replay_without_what_was_undone_and_over_no_other_file() {
    let home = Home::new();
    home.write("demine-1.evf", "mine");
    let mut pty = home.play("--board board.txt");
    pty.click(LEFT, &[(1, 7)])
        .send("u")
        .click(RIGHT, &[(1, 5)])
        .click(LEFT, &[(3, 4)]);
    pty.send("s")
        .wait_for("demine play --replay demine-2.evf")
        .quit();

    assert_eq!(std::fs::read(home.path("demine-1.evf")).unwrap(), b"mine");
    let replay = Replay::from_bytes(&std::fs::read(home.path("demine-2.evf")).unwrap()).unwrap();
    let moves: Vec<Move> = replay.moves().iter().map(|timed| timed.chosen).collect();
    let [start, flag, fatal] = [(1, 1), (1, 5), (3, 4)].map(|(row, col)| Cell::new(row, col));
    assert_eq!(
        moves,
        [Move::Step(start), Move::Flag(flag), Move::Step(fatal)]
    );
    assert_eq!(replay.status(), Status::Lost);
    home.play("--replay demine-2.evf")
        .send("e")
        .wait_for("Lost after")
        .wait_for("[X]");
}

#[test]
fn a_first_step_that_nothing_protected_is_reviewed_as_a_guess() {
    let home = Home::new();
    home.write("bare.txt", "..x/...");
    let mut pty = home.play("--board bare.txt");
    pty.wait_for("even the first step is a guess")
        .click(LEFT, &[(1, 1), (1, 3)]);
    pty.send("v")
        .wait_for("move 1 of 2")
        .send("r")
        .wait_for("Next: step 1 1, risk 16.67%");
}

#[test]
fn a_replay_can_be_paused_stepped_and_searched_for_mistakes() {
    let home = Home::new();
    home.write("game.rawvf", VIDEO);
    let mut pty = home.play("--replay game.rawvf");
    pty.wait_for(r"playing at 1x, move 1 of 4, 4 by 7, 3 mines, by Ann\u{1b}[2J");
    pty.send("++-")
        .wait_for("playing at 2x")
        .send(" ")
        .wait_for("paused at 2x");
    pty.send("\x1b[D")
        .wait_for("move 0 of 4")
        .wait_for("Next: step 1 1, risk 0%");
    pty.send("n")
        .wait_for("move 1 of 4")
        .wait_for("a needless guess");
    pty.send("m")
        .wait_for("Chance of winning")
        .wait_for("Cell 1 7 is a mine with 11.1%");
    pty.send("n")
        .wait_for("move 3 of 4")
        .wait_for("a known mine");
    pty.send("n").wait_for("No mistake was found after");
    pty.send("\x1b[C")
        .wait_for("Lost after 60000.00 s")
        .wait_for("could have been avoided");
    pty.wait_for_board("0 0 0 1 * 1 0 / 0 0 1 2 . 1 0 / 0 0 1 X . 1 1 / 0 0 1 1 . . *")
        .quit();
    assert!(!home.stored("").exists());
}

#[test]
fn an_arena_game_plays_to_its_end() {
    let home = Home::new();
    let arena = "arena --bot builtin --name one --bot builtin:fast --name two --board board.txt --rules classic --log match.jsonl";
    assert_cmd::Command::from(home.command(arena))
        .assert()
        .success();
    let mut pty = home.play("--replay match.jsonl --game 1 --bot two");
    pty.send("+++++")
        .wait_for("by two")
        .wait_for("Won in")
        .wait_for("Every step was safe")
        .quit();

    assert!(home.refusal("--replay match.jsonl").contains("--game N"));
    assert!(
        home.refusal("--replay match.jsonl --game 1")
            .contains("--bot with 'one' or 'two'")
    );
}

#[test]
fn what_is_no_replay_is_refused_with_its_name() {
    let home = Home::new();
    assert!(
        home.refusal("--replay board.txt")
            .contains("demine: board.txt: ")
    );
    assert!(
        home.refusal("--replay none.avf")
            .contains("cannot open none.avf")
    );
}

#[test]
fn a_game_goes_on_from_any_move_with_the_replay_s_own_mines() {
    let home = Home::new();
    home.write("video.rawvf", VIDEO);
    let mut pty = home.play("--replay video.rawvf");
    pty.wait_for("move 1 of 4")
        .send("eg")
        .wait_for("from a position");
    pty.click(LEFT, &[(1, 5)]).wait_for("Lost after");
    pty.send("q").wait_for("paused at 1x, move 3 of 4").quit();
}
