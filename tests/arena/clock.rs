//! A bot is charged only for its own time, and is told the right cure when it is late.

use std::io::Read;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Folder, TINY, scripted, send, shell_bot, wait_until};

/// Longer than the limits of one second that these tests give.
const PAUSE: Duration = Duration::from_millis(1500);
const FLAGS: &str = "--games 1 --movetime 1000 --startup 1000 --log log";
/// Stops the arena and then the bot that runs it, which has a little work left afterwards.
const FALL_ASLEEP: &str = "kill -STOP $PPID; echo $$ >asleep; kill -STOP $$; sleep 0.1";

/// Wakes `arena` and the bot that has run [`FALL_ASLEEP`] after a pause, and waits for the end.
fn wake_up(folder: &Folder, mut arena: Child) {
    wait_until("the bot sleeps", || folder.read("asleep").ends_with('\n'));
    sleep(PAUSE);
    send("CONT", format!("{} {}", arena.id(), folder.read("asleep")));
    assert!(arena.wait().unwrap().success());
}

#[test]
fn being_stopped_and_continued_costs_no_game_and_no_time() {
    let folder = Folder::new();
    let bot = scripted(&format!("{FALL_ASLEEP}; echo 1 1"));
    wake_up(
        &folder,
        folder.start(&format!("arena {bot} {TINY} {FLAGS}")),
    );
    let record = &folder.records("log")[0];
    assert_eq!(record["result"], "won");
    assert!(u128::from(record["micros"].as_u64().unwrap()) < PAUSE.as_micros());
}

#[test]
fn being_stopped_and_continued_does_not_spoil_the_start_up() {
    let folder = Folder::new();
    let bot = shell_bot(&format!(
        "read -r _; {FALL_ASLEEP}; echo umiok; echo 1 1; cat >/dev/null"
    ));
    wake_up(
        &folder,
        folder.start(&format!("arena {bot} {TINY} {FLAGS}")),
    );
    assert_eq!(folder.column("log", "result"), ["won"]);
}

#[test]
fn a_bot_that_hangs_loses_on_time_although_the_arena_is_stopped_again_and_again() {
    let folder = Folder::new();
    let bot =
        scripted("while :; do kill -STOP $PPID; sleep 0.1; kill -CONT $PPID; sleep 0.1; done");
    let arena = folder.start(&format!(
        "arena {bot} {TINY} --games 1 --movetime 200 --log log"
    ));
    // The bot may be killed just after it has stopped the arena.
    wait_until("the game is logged", || {
        send("CONT", arena.id());
        sleep(Duration::from_millis(300));
        folder.read("log").lines().count() == 2
    });
    send("CONT", arena.id());
    arena.wait_with_output().unwrap();
    assert_eq!(folder.column("log", "result"), ["timeout"]);
}

/// Runs a traced game whose trace is not read for a while once the bot has written the file `full`.
fn result_with_a_paused_trace(bot: &str, boards: &str) -> serde_json::Value {
    let folder = Folder::new();
    let mut arena = folder.start(&format!("arena {bot} {boards} {FLAGS} --trace"));
    wait_until("the trace is full", || folder.path("full").exists());
    sleep(PAUSE);
    let mut trace = arena.stderr.take().unwrap();
    trace.read_to_end(&mut Vec::new()).unwrap();
    assert!(arena.wait().unwrap().success());
    folder.column("log", "result").remove(0)
}

#[test]
fn a_trace_whose_reader_pauses_costs_no_game() {
    let flood = "echo >full; yes info a line of the trace | head -n 20000";
    let in_a_turn = scripted(&format!("{flood}; echo 1 1"));
    let on_standard_error = scripted(&format!("{flood} >&2; echo 1 1"));
    let at_the_start = shell_bot(&format!("{flood}; exec sh bot.sh 'echo 1 1'"));
    for bot in [in_a_turn, on_standard_error, at_the_start] {
        assert_eq!(result_with_a_paused_trace(&bot, TINY), "won", "{bot}");
    }
}

#[test]
fn the_time_for_tracing_a_position_is_not_the_bots() {
    // The second position no longer fits into the pipe.
    let bot = scripted("echo >full; [ $turn = 1 ] && echo flag 1 2 || echo 1 1");
    let boards = "--rows 220 --cols 220 --mines 48399";
    assert_eq!(result_with_a_paused_trace(&bot, boards), "won");
}

#[test]
fn a_traced_bot_that_prints_info_for_ever_still_loses_on_time() {
    let (folder, bot) = (Folder::new(), scripted("yes info thinking"));
    let flags = "--games 1 --movetime 100 --log log --trace 2>/dev/null";
    folder.text(&format!("arena {bot} {TINY} {flags}"));
    assert_eq!(folder.column("log", "result"), ["timeout"]);
}

#[test]
fn a_slow_bot_is_told_about_the_movetime_however_late_it_is() {
    // It answers while it is watched, just when its input would be closed, or long afterwards.
    let awkward = cfg!(target_os = "linux").then_some("0.35");
    for seconds in ["0.15", "600"].into_iter().chain(awkward) {
        let (folder, bot) = (
            Folder::new(),
            scripted(&format!("sleep {seconds}; echo 1 1")),
        );
        let advice = || contains("needs a longer --movetime").and(contains("flush").not());
        let flags = "--games 2 --movetime 20 --log log";
        let run = folder.demine(&format!("arena {bot} {TINY} {flags}"));
        run.stderr(advice());
        folder.demine("report log").stdout(advice());
    }
}

#[test]
fn a_slow_bot_that_reads_while_it_thinks_is_told_about_the_movetime_too() {
    let bot = shell_bot("echo umiok; cat >/dev/null; sleep 600");
    let run = Folder::new().demine(&format!("arena {bot} {TINY} --games 1 --movetime 20"));
    run.stderr(contains("needs a longer --movetime").and(contains("flush").not()));
}

#[test]
fn a_slow_starter_is_told_about_the_start_up_limit() {
    let bot = shell_bot("sleep 600");
    let run = Folder::new().refuses(&format!("arena {bot} --startup 50"), "a longer --startup");
    run.stderr(contains("flush").not());
}

#[test]
fn a_bot_whose_answers_are_stuck_in_a_buffer_is_told_to_flush_every_time() {
    let folder = Folder::new();
    let bot = shell_bot("echo umiok; cat >/dev/null; echo 1 1");
    let flags = "--games 2 --movetime 100 --log log";
    let run = folder.demine(&format!("arena {bot} {TINY} {flags}"));
    run.stderr(contains("it does not flush").and(contains("movetime").not()));
    let later = &folder.column("log", "why")[1];
    assert!(later.as_str().unwrap().contains("it does not flush"));
}

#[test]
fn a_bot_that_reads_on_without_answering_is_told_so() {
    let bot = scripted(":");
    let run = Folder::new().demine(&format!("arena {bot} {TINY} --games 1 --movetime 100"));
    run.stderr(contains("it overlooked the request"));
}
