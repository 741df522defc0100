//! Each fault gets its code and a message that names it, and changes nothing.

use crate::common::demine;
use crate::{last_reply, replies};

/// A command, its code, and a part of its message.
const FAULTS: &[(&str, &str, &str)] = &[
    ("jump 1 1", "unknown-command", "'jump' is not a command"),
    (
        "step 2 2; jump 1 1",
        "unknown-command",
        "'jump' is not a move",
    ),
    ("\u{1b}[2J", "unknown-command", "'\\u{1b}[2J'"),
    ("step 1", "syntax", "one row and one column"),
    ("flag 1 2 3", "syntax", "as in 'flag 1 2'"),
    (
        "step 1 b",
        "syntax",
        "a column is a number from 1 to 4, not 'b'",
    ),
    ("1.5 2", "syntax", "not '1.5'"),
    ("board now", "syntax", "board takes nothing after it"),
    ("new 9", "syntax", "a size is two numbers"),
    ("new huge", "syntax", "beginner, intermediate, expert"),
    (
        "new 9 9 ten",
        "syntax",
        "'ten' is not a whole number of mines",
    ),
    ("new rules=easy", "syntax", "kata, classic, modern, noguess"),
    ("new seed=-1", "syntax", "from 0 to 18446744073709551615"),
    (
        "new seed=18446744073709551616",
        "syntax",
        "from 0 to 18446744073709551615",
    ),
    ("new seed=1 seed=2", "syntax", "seed= is given twice"),
    ("new colour=red", "syntax", "'colour' is not an option"),
    ("load", "syntax", "the rows are missing"),
    ("load x. ..", "syntax", "rows are joined by /"),
    ("load x.. start=1", "syntax", "missing or incomplete"),
    ("load x.. seed=1", "syntax", "'seed' is not an option"),
    ("set reply", "syntax", "set takes a name and a value"),
    ("set reply loud", "syntax", "reply cannot be 'loud'"),
    ("set colour on", "syntax", "'colour' is not a setting"),
    ("step 3 1", "out-of-range", "row 3 is not between 1 and 2"),
    (
        "step 2 2; chord 1 0",
        "out-of-range",
        "column 0 is not between 1 and 4",
    ),
    ("step -1 1", "out-of-range", "row -1 is not between 1 and 2"),
    (
        "1 4294967297",
        "out-of-range",
        "column 4294967297 is not between",
    ),
    (
        "load x.. start=1,4",
        "out-of-range",
        "column 4 is not between 1 and 3",
    ),
    (
        "new 2 5",
        "bad-size",
        "3 to 50 rows and 3 to 50 columns, not 2 by 5; rules=classic",
    ),
    ("new 0 5 1 rules=classic", "bad-size", "1 to 255 rows"),
    (
        "new 99999999999 5",
        "bad-size",
        "no board has 99999999999 rows",
    ),
    (
        "new 9 9 10",
        "bad-mine-count",
        "17 to 48 mines, not 10; rules=classic",
    ),
    ("new 9 9 0", "bad-mine-count", "not 0"),
    ("new 9 9 -3", "bad-mine-count", "no board has -3 mines"),
    (
        "new 9 9 rules=classic",
        "bad-mine-count",
        "needs a number of mines, from 1 to 80",
    ),
    ("new beginner rules=kata", "bad-mine-count", "17 to 48"),
    (
        "new 3 3 1 rules=modern",
        "bad-mine-count",
        "no room for a mine",
    ),
    ("analyze .1. mines=2", "bad-mine-count", "not 2"),
    ("load x../..", "bad-board", "row 2 has 2 cells"),
    ("load x..//...", "bad-board", "row 2 has no cells"),
    (
        "analyze .1.//... mines=1",
        "bad-board",
        "row 2 has no cells",
    ),
    ("load x2/11", "bad-board", "cell 1 2 says 2"),
    ("load x./.é", "bad-board", "cell 2 2 is 'é'"),
    ("analyze --1./--1. mines=1", "bad-board", "both . and -"),
    ("analyze .x.", "bad-board", "cell 1 2 is 'x'"),
    ("analyze .3.", "bad-board", "1 2"),
];

#[test]
fn each_fault_is_named_and_leaves_the_game_as_it_was() {
    let (setup, probe) = (
        "load x.../...x\nstep 1 2\nflag 2 4",
        "board\nstatus\nsolution\nnew\nstatus",
    );
    let untouched = replies("--seed 1", format!("{setup}\n{probe}"));
    for (command, code, cause) in FAULTS {
        let mut replies = replies("--seed 1", format!("{setup}\n{command}\n{probe}"));
        let refusal = replies.remove(3);
        let is_right = refusal.starts_with(&format!("error {code} ")) && refusal.contains(cause);
        assert!(is_right && !refusal.contains('\n'), "{command}: {refusal}");
        assert_eq!(replies, untouched, "{command}");
    }
}

#[test]
fn a_finished_game_refuses_moves_hint_and_auto() {
    for command in ["step 1 2", "flag 1 2", "hint", "auto"] {
        assert!(last_reply(&format!("load x.\n1 1\n{command}")).starts_with("error game-over "));
    }
}

#[test]
fn there_is_no_solution_before_a_protected_first_step() {
    assert!(last_reply("new beginner\nflag 1 1\nsolution").starts_with("error not-dealt "));
}

#[test]
fn giving_up_on_a_noguess_layout_undoes_the_whole_line() {
    // After a zero in the middle, a single mine always leaves a toss-up at one end.
    let replies = replies(
        "",
        "new 2 5 1 rules=noguess\nflag 1 1; step 1 3\nboard\nsolution",
    );
    assert!(replies[1].starts_with("error gave-up "), "{}", replies[1]);
    assert_eq!(replies[2], "ok playing\n.....\n.....");
    assert!(replies[3].starts_with("error not-dealt "));
}

#[test]
fn a_refused_command_makes_the_exit_status_1() {
    demine("").write_stdin("step 0 0\nboard\n").assert().code(1);
    demine("").write_stdin("step 0 0\nquit\n").assert().code(1);
}

#[test]
fn moves_after_the_end_leave_the_exit_status_0() {
    demine("")
        .write_stdin("load x.\n1 1\n1 2\n")
        .assert()
        .success();
}

#[test]
fn a_message_repeats_only_the_start_of_a_long_word() {
    for command in ["", "step 1 ", "new ", "new 9 9 ", "set reply ", "new seed="] {
        for letter in ["é", "9"] {
            assert!(last_reply(&format!("{command}{}", letter.repeat(5_000))).len() < 300);
        }
    }
}
