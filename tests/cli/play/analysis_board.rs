//! `play --position`: editing a position, and seeing its chances change.

use super::seat::*;

#[test]
fn the_chances_follow_each_edit_and_the_result_is_printed() {
    let home = Home::new();
    home.write("position.txt", ".1.1...");
    let mut pty = home.play("--position position.txt --mines 2");
    pty.wait_for_board("33 1 67 1 33 . .")
        .wait_for("Chance of winning: 66.7%");
    pty.send("-").wait_for_board("ok 1 x 1 ok ok ok");
    pty.send("+2").wait_for_board("ok 1 x 2 x ok ok");
    pty.send("uuu").wait_for_board("33 1 67 1 33 . .");

    pty.click(LEFT, &[(1, 6), (1, 6)])
        .click(RIGHT, &[(1, 7)])
        .click(MIDDLE, &[(1, 2)]);
    pty.quit().wait_for("...1.1F mines=2");
    assert_eq!(
        std::fs::read(home.path("position.txt")).unwrap(),
        b".1.1..."
    );
}

#[test]
fn a_position_that_no_layout_fits_says_why_until_it_is_mended() {
    let home = Home::new();
    home.write("position.txt", ".1. mines=1");
    let mut pty = home.play("--position position.txt");
    pty.send("3").wait_for("No layout fits: the number at 1 2");
    pty.send("r").wait_for_board("50 1 50").quit();
    assert_eq!(pty.text().trim(), "", "nothing was changed");
}

#[test]
fn without_a_total_only_certain_cells_show() {
    let home = Home::new();
    home.write("position.txt", "1.1..");
    let mut pty = home.play("--position position.txt");
    pty.wait_for_board("1 x 1 ok .")
        .wait_for("Chances need the mine total");
    pty.send("+").wait_for_board("1 x 1 ok ok");
}

#[test]
fn without_a_file_the_board_is_untouched() {
    let home = Home::new();
    let mut pty = home.play("--rows 3 --cols 3 --mines 2 --rules classic --position");
    pty.send("2")
        .wait_for_board("25 25 25 / 25 2 25 / 25 25 25");
}

#[test]
fn the_latest_thousand_edits_can_be_undone() {
    let home = Home::new();
    let mut pty = home.play("--rows 32 --cols 32 --mines 1 --position");
    pty.resize(7, 24);
    pty.send(&format!("m{}{}", "+".repeat(1001), "u".repeat(1001)));
    assert!(pty.quit().output().contains(" mines=2\r\n"));
}

#[test]
fn the_keys_work_while_a_position_is_too_hard_to_count() {
    let home = Home::new();
    let rows = [".".repeat(61), ".3".repeat(30) + "."];
    let lattice: Vec<&str> = rows.iter().map(String::as_str).cycle().take(61).collect();
    home.write("hard.txt", lattice.join("\n"));
    let mut pty = home.play("--position hard.txt --mines 1000");
    pty.send("?").wait_for("undo an edit");
    pty.send(" -").wait_for(" 999 ").quit();
    assert!(pty.output().contains("thinking"));
}

#[test]
fn a_game_goes_on_from_the_position_and_is_kept_when_it_is_left() {
    let home = Home::new();
    home.write("position.txt", ".1.1... mines=2");
    let mut pty = home.play("--position position.txt --rules strict");
    pty.wait_for("safe by the rules")
        .send("g")
        .wait_for("strict rules, from a position");
    pty.click(LEFT, &[(1, 1)]).wait_for_board("0 1 . 1 . . .");
    pty.send("q").wait_for("analysis board");
    assert_eq!(home.left_games().len(), 1);
    pty.send("+++++g").wait_for("No layout fits").quit();

    let mut pty = home.resume();
    pty.wait_for_board("0 1 . 1 . . .").click(LEFT, &[(1, 7)]);
    pty.wait_for("Lost after")
        .wait_for("1 5 was proved safe")
        .send("v");
    pty.wait_for("Next: step 1 7, risk 100%, a needless guess");
}

#[test]
fn a_part_of_a_board_has_chances_by_its_density() {
    let home = Home::new();
    home.write("position.txt", "1..");
    let mut pty = home.play("--position position.txt --cut left --density 0.2");
    pty.wait_for_board("1 50 .")
        .send("g")
        .wait_for("needs a whole board");
}
