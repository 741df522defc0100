//! Each limit of the line protocol, just inside and just outside, under a cap on memory.

use crate::common::{demine_within, stdout};
use crate::split_replies;

/// The address space of the whole process, in MiB. The long inputs here are larger.
const CAP: u32 = 48;
const MAX_LINE: usize = 1 << 20;

/// The first two words of each reply.
fn heads(script: impl Into<Vec<u8>>) -> Vec<String> {
    let output = stdout(
        demine_within(CAP, "")
            .write_stdin(script)
            .assert()
            .stderr(""),
    );
    let head = |reply: &String| {
        reply
            .split_whitespace()
            .take(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    split_replies(&output).iter().map(head).collect()
}

fn grid(symbol: &str, rows: usize, cols: usize) -> String {
    vec![symbol.repeat(cols); rows].join("/")
}

#[test]
fn a_line_holds_1_mib_and_no_more() {
    let line = |length: usize| format!("board{}", " ".repeat(length - 5));
    let script = format!("{}\r\n{}\nboard\n", line(MAX_LINE), line(MAX_LINE + 1));
    assert_eq!(
        heads(script),
        ["ok playing", "error too-long", "ok playing"]
    );
}

#[test]
fn a_line_larger_than_all_memory_is_skipped() {
    let script = "x".repeat(2 * CAP as usize * MAX_LINE) + "\nboard";
    assert_eq!(heads(script), ["error too-long", "ok playing"]);
}

#[test]
fn the_longest_line_may_be_all_moves_or_all_words() {
    let moves = "1 2;".repeat(MAX_LINE / 4);
    let words = format!("new {}", "1 ".repeat(MAX_LINE / 2 - 2));
    let script = format!("load x.x.\nset reply changes\n{moves}\n{words}");
    assert_eq!(heads(script)[2..], ["ok playing", "error syntax"]);
}

#[test]
fn a_script_larger_than_all_memory_is_answered_to_its_end() {
    let pair = format!("flag 1 2  # {}\nunflag 1 2\n", "-".repeat(200));
    let script = format!("load x.x\nset reply none\n{}step 1 2", pair.repeat(250_000));
    let heads = heads(script);
    assert_eq!(
        (heads.len(), heads.last().unwrap().as_str()),
        (500_003, "ok won")
    );
}

#[test]
fn the_largest_board_with_the_longest_history_is_saved_in_one_line() {
    const LIMIT: usize = 255 * 255 + 1_000;
    // With a mine beside every cell, each step opens only its own.
    let layout = (0..255).map(|row| [".", "x"][usize::from(row % 3 == 1)]);
    let layout = layout.map(|middle| format!(".{middle}.").repeat(85));
    let cells = (1..=255).flat_map(|row| (1..=255).map(move |col| (row, col)));
    let safe = cells.filter(|(row, col)| row % 3 != 2 || col % 3 != 2);
    let steps = safe.skip(1).map(|(row, col)| format!("{row} {col}\n"));
    let script = format!(
        "set reply none\nload {}\n{}{}save",
        layout.collect::<Vec<_>>().join("/"),
        steps.collect::<String>(),
        "flag 1 1; unflag 1 1\n".repeat(2 * LIMIT)
    );
    let output = stdout(demine_within(CAP, "").write_stdin(script).assert());
    let word = output.trim_end().lines().last().unwrap();
    let heads = heads(format!(
        "set reply none\nrestore {word}\n{}",
        "undo\n".repeat(LIMIT + 1)
    ));
    assert_eq!(heads[LIMIT + 1..], ["ok playing", "error no-move"]);
}

#[test]
fn replies_larger_than_all_memory_are_not_gathered() {
    let script = format!("new 255 255 9 rules=classic\n{}", "board\n".repeat(1_000));
    assert_eq!(heads(script).len(), 1_001);
}

#[test]
fn a_kata_side_is_3_to_50() {
    let heads = heads("new 3 3\nnew 50 50\nnew 2 3\nnew 50 51");
    assert_eq!(
        heads,
        [
            "ok playing",
            "ok playing",
            "error bad-size",
            "error bad-size"
        ]
    );
}

#[test]
fn any_other_side_is_1_to_255() {
    let sizes = ["1 2", "255 255", "0 2", "255 256"];
    let heads = heads(
        sizes
            .map(|size| format!("new {size} 1 rules=classic\n"))
            .concat(),
    );
    assert_eq!(
        heads,
        [
            "ok playing",
            "ok playing",
            "error bad-size",
            "error bad-size"
        ]
    );
}

#[test]
fn the_fullest_boards_are_dealt_and_one_more_mine_is_refused() {
    for (rules, most) in [("classic", 255 * 255 - 1), ("modern", 255 * 255 - 9)] {
        let script = format!(
            "new 255 255 {most} rules={rules}\n9 9\nnew 255 255 {} rules={rules}",
            most + 1
        );
        assert_eq!(
            heads(script),
            ["ok playing", "ok won", "error bad-mine-count"]
        );
    }
}

#[test]
fn a_loaded_layout_or_a_given_position_is_at_most_255_by_255() {
    for command in ["load", "analyze"] {
        let lines = [(255, 255), (256, 255), (255, 256)]
            .map(|(rows, cols)| format!("{command} {}\n", grid(".", rows, cols)));
        assert_eq!(
            heads(lines.concat()),
            ["ok playing", "error bad-size", "error bad-size"]
        );
    }
}

#[test]
fn a_seed_is_any_64_bit_number() {
    let heads = heads("new seed=0\nnew seed=18446744073709551615\nnew seed=18446744073709551616");
    assert_eq!(heads, ["ok playing", "ok playing", "error syntax"]);
}

#[test]
fn the_solver_finishes_a_game_on_the_largest_board() {
    assert_eq!(
        heads("new 255 255 3000 rules=modern seed=1\nauto"),
        ["ok playing", "ok won"]
    );
}

/// The JSON analysis of `position`, made within 1 GiB.
fn analysis(position: String, flags: &str) -> serde_json::Value {
    let mut command = demine_within(1024, &format!("analyze - --json {flags}"));
    serde_json::from_str(&stdout(command.write_stdin(position).assert().success())).unwrap()
}

/// A square with a 2 at every other cell of every other row, which is as hard as a position gets.
fn lattice(side: usize) -> String {
    let symbol = |row: usize, col: usize| {
        if row % 2 == 1 && col % 2 == 1 {
            '2'
        } else {
            '.'
        }
    };
    let row = |row| (0..side).map(|col| symbol(row, col)).collect::<String>();
    (0..side).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn a_position_past_the_budget_gets_an_estimate_within_1_gib() {
    assert_eq!(analysis(lattice(13), "--mines 36")["exact"], true);
    for (side, mines) in [(41, 400), (255, 16_000)] {
        assert_eq!(
            analysis(lattice(side), &format!("--mines {mines}"))["exact"],
            false
        );
    }
}

#[test]
fn an_endgame_has_up_to_1000_undecided_cells() {
    // Few layouts, however many cells: all are mines but one, and that cannot be found.
    let win_chance = |cols: usize| {
        analysis(grid(".", 4, cols), &format!("--mines {}", 4 * cols - 1))["best"]["win_chance"]
            .clone()
    };
    assert_eq!(win_chance(250), 0.001);
    assert!(win_chance(251).is_null());
}

#[test]
fn the_endgame_flag_takes_up_to_2_to_the_26_layouts() {
    assert_eq!(
        analysis(".1.".to_owned(), "--mines 1 --endgame 67108864")["best"]["win_chance"],
        0.5
    );
    demine_within(CAP, "analyze - --endgame 67108865")
        .assert()
        .code(2);
}
