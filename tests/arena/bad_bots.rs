//! A bad bot loses one game and nothing else.

use predicates::str::contains;

use crate::support::{Folder, TINY, assert_holds, scripted, shell_bot};

/// Plays three games with a bot that wins the first and the last, and runs `code` in the second.
/// Checks how that one ends and that the bot is started afresh, and gives the record's `why`.
#[track_caller]
pub fn misbehave_in(folder: &Folder, code: &str, result: &str) -> String {
    let bot = scripted(&format!(
        "if [ $game = 2 ]; then {code}; else echo step 1 1; fi"
    ));
    let movetime = if result == "timeout" { 1000 } else { 20_000 };
    folder
        .demine(&format!(
            "arena {bot} {TINY} --games 3 --movetime {movetime} --log log"
        ))
        .success()
        .stderr(contains(format!("scripted, game 2: {result}: ")));
    assert_eq!(folder.column("log", "result"), ["won", result, "won"]);
    assert_eq!(folder.read("starts").lines().count(), 2);
    folder.assert_ended("starts");
    folder.records("log")[1]["why"].as_str().unwrap().to_owned()
}

#[track_caller]
pub fn misbehave(code: &str, result: &str) -> String {
    misbehave_in(&Folder::new(), code, result)
}

#[test]
fn a_bot_that_hangs_times_out() {
    assert_holds(
        &misbehave("sleep 600", "timeout"),
        "no answer came within 1000 ms; unless it hangs",
    );
}

#[test]
fn a_bot_that_prints_info_for_ever_times_out() {
    misbehave("yes info thinking", "timeout");
}

#[test]
fn a_bot_that_never_ends_its_line_times_out_and_the_line_is_quoted() {
    assert_holds(
        &misbehave("printf 'step 1 1'", "timeout"),
        "the line \"step 1 1\" never ended",
    );
}

#[test]
fn an_endless_line_is_illegal_without_being_held_in_memory() {
    assert_holds(
        &misbehave("cat /dev/zero", "illegal"),
        "a line of more than 1 MiB",
    );
}

#[test]
fn a_bot_that_floods_standard_error_times_out_and_only_the_end_is_kept() {
    let why = misbehave("yes flood >&2", "timeout");
    assert_holds(&why, r"flood\nflood");
    assert!(why.len() < 2000);
}

#[test]
fn a_bot_may_write_more_to_standard_error_than_a_pipe_holds() {
    let bot = scripted("head -c 3000000 /dev/zero >&2; echo step 1 1");
    let summary = Folder::new().json(&format!("arena {bot} {TINY} --games 2 --movetime 20000"));
    assert_eq!(summary["bots"][0]["wins"], 2);
}

#[test]
fn a_bot_that_never_reads_the_largest_board_times_out() {
    let folder = Folder::new();
    // The answer does not count, since the question was never taken.
    let bot = shell_bot("echo umiok; echo step 1 1; sleep 600");
    let board = "--rows 255 --cols 255 --mines 65024";
    folder.text(&format!(
        "arena {bot} {board} --games 2 --jobs 1 --movetime 200 --log log"
    ));
    let last = folder.records("log").pop().unwrap();
    assert_eq!(
        (&last["game"], &last["result"]),
        (&2.into(), &"timeout".into())
    );
    assert_holds(last["why"].as_str().unwrap(), "it did not read its input");
}

#[test]
fn a_bot_that_exits_crashes_with_its_status_and_last_words() {
    let why = misbehave("echo out of memory >&2; exit 3", "crash");
    assert_eq!(
        why,
        "it ended with exit status: 3; its standard error ended with \"out of memory\""
    );
}

#[test]
fn a_bot_that_dies_of_a_signal_crashes() {
    assert_holds(&misbehave("ulimit -c 0; kill -SEGV $$", "crash"), "SIGSEGV");
}

#[test]
fn a_bot_that_closes_its_output_crashes() {
    assert_holds(
        &misbehave("exec >&-; sleep 600", "crash"),
        "closed its standard output",
    );
}

#[test]
fn a_crash_is_noticed_while_a_child_holds_the_pipes_open() {
    let folder = Folder::new();
    misbehave_in(&folder, "sleep 600 & echo $! >children; exit 1", "crash");
    folder.assert_ended("children");
}

#[test]
fn children_end_with_a_bot_that_quits_in_good_order() {
    let folder = Folder::new();
    let bot = scripted("sleep 600 & echo $! >>children; echo step 1 1");
    assert_eq!(
        folder.json(&format!("arena {bot} {TINY} --games 2"))["bots"][0]["wins"],
        2
    );
    folder.assert_ended("children");
}

#[test]
fn a_bot_that_ignores_quit_and_signals_is_killed() {
    let folder = Folder::new();
    let bot = shell_bot("trap '' INT TERM HUP; echo $$ >starts; echo umiok; echo 1 1; sleep 600");
    assert_eq!(
        folder.json(&format!("arena {bot} {TINY} --games 1"))["bots"][0]["wins"],
        1
    );
    folder.assert_ended("starts");
}

#[test]
fn rubbish_is_illegal_and_is_quoted() {
    assert_holds(
        &misbehave("echo dig here", "illegal"),
        "it answered \"dig here\": 'dig' is not a move",
    );
    assert_holds(
        &misbehave(r"printf 'step \377\n'", "illegal"),
        r#""step \xff": that is not UTF-8"#,
    );
}

#[test]
fn a_cell_off_the_board_is_illegal_even_after_a_winning_move() {
    assert_holds(
        &misbehave("echo 'step 1 1; step 2 1'", "illegal"),
        "row 2 is not between 1 and 1",
    );
}

#[test]
fn an_answer_that_changes_nothing_is_illegal() {
    for answer in ["unflag 1 1", "flag 1 1; unflag 1 1", ";"] {
        assert_holds(
            &misbehave(&format!("echo '{answer}'"), "illegal"),
            "changes nothing",
        );
    }
}

#[test]
fn toggling_a_flag_for_ever_is_illegal() {
    let toggle = "case $position in F*) echo unflag 1 1 ;; *) echo flag 1 1 ;; esac";
    assert_holds(&misbehave(toggle, "illegal"), "100 turns in a row");
}

#[test]
fn a_spare_answer_does_not_reach_the_next_game() {
    let folder = Folder::new();
    let bot = scripted(r"printf 'step 1 1\nrubbish\n'");
    assert_eq!(
        folder.json(&format!("arena {bot} {TINY} --games 3"))["bots"][0]["wins"],
        3
    );
}

#[test]
fn a_bad_bot_does_not_harm_its_rival() {
    let summary = Folder::new().json(&format!(
        "arena {} --bot builtin {TINY} --games 5",
        scripted("exit")
    ));
    assert_eq!(summary["bots"][0]["results"]["crash"], 5);
    assert_eq!(summary["bots"][1]["wins"], 5);
}

#[test]
fn a_bots_name_and_output_stay_text_everywhere() {
    let folder = Folder::new();
    let spoiler = r#"\033]0;x\007\302\233"\\\377\t"#;
    let bot = shell_bot(&format!(
        r"printf 'id name a{spoiler}b\numiok\n'; printf '{spoiler}' >&2; printf '{spoiler}x\n'; cat >/dev/null"
    ));
    let run = folder
        .demine(&format!("arena {bot} {TINY} --games 1 --log log --trace"))
        .success();
    let streams = [&run.get_output().stdout, &run.get_output().stderr];
    let streams = streams.map(|bytes| String::from_utf8(bytes.clone()).unwrap());
    let later = [
        folder.read("log"),
        folder.text("report log"),
        folder.text("replay log --game 1"),
    ];
    for text in streams.iter().chain(&later) {
        assert!(
            !text.contains(|found: char| found.is_control() && found != '\n'),
            "{text:?}"
        );
        assert_holds(text, r"u{1b}]0;x");
    }
}

#[test]
fn a_traceback_is_shown_on_its_lines_and_a_chinese_name_keeps_the_columns_straight() {
    let folder = tempfile::tempdir().unwrap();
    let bot = "read _; echo umiok; printf 'Traceback:\\n  C:\\\\new.py\\nKeyError\\n' >&2; exit 1";
    std::fs::write(folder.path().join("bot"), bot).unwrap();
    let run = |arguments: &[&str]| {
        let mut demine = assert_cmd::Command::new(env!("CARGO_BIN_EXE_demine"));
        let output = demine
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let played = run(&[
        "arena", "--bot", "sh bot", "--name", "扫雷", "--bot", "builtin", "--games", "1", "--log",
        "log",
    ]);
    for shown in [
        &played,
        &run(&["report", "log"]),
        &run(&["replay", "log", "--game", "1"]),
        &run(&["check-bot", "sh bot"]),
    ] {
        let lines = Vec::from_iter(
            shown
                .lines()
                .map(|line| line.trim_start_matches(['#', ' '])),
        );
        assert!(
            lines
                .windows(3)
                .any(|three| three == ["Traceback:", r"C:\new.py", "KeyError"]),
            "{shown}"
        );
    }
    let width = |name| {
        played
            .lines()
            .find(|line| line.starts_with(name))
            .unwrap()
            .chars()
            .count()
    };
    assert_eq!(width("扫雷") + 2, width("builtin"));
}
