//! The example bots pass the checks and play whole matches.

use assert_cmd::assert::OutputAssertExt;

use crate::support::{Folder, assert_holds, word};
use crate::toolchain::{self, project};
use crate::tools::require;

/// Checks `command`, and gives its wins in 60 beginner games, none of which it may forfeit.
fn wins_of(folder: &Folder, command: &str) -> u64 {
    folder.text(&format!("check-bot {command} --movetime 60000"));
    let flags = "--preset beginner --seed 1 --games 60 --movetime 60000";
    let summary = folder.json(&format!("arena --bot {command} {flags}"));
    let count = |result: &str| summary["bots"][0]["results"][result].as_u64().unwrap();
    assert_eq!(count("won") + count("lost"), 60);
    count("won")
}

#[test]
fn the_shell_bot_plays_by_the_rules_and_hardly_wins() {
    assert!(wins_of(&Folder::new(), "examples/bots/first-hidden.sh") < 5);
}

#[test]
fn the_python_bot_wins_many_beginner_games() {
    require("python3");
    assert!(wins_of(&Folder::new(), "examples/bots/one-clue.py") > 25);
}

#[test]
fn the_c_bot_wins_most_beginner_games() {
    let folder = Folder::new();
    let source = project("examples/bots/linked.c");
    let mut compiler = toolchain::compiler(&source, &project("include"), &folder.path("linked"));
    compiler
        .args(toolchain::shared_library())
        .assert()
        .success();
    assert!(wins_of(&folder, "./linked") > 45);
}

#[test]
fn the_text_agent_plays_a_chatty_command_and_passes_errors_back_to_it() {
    require("python3");
    let folder = Folder::new();
    std::fs::copy(
        project("tests/data/arena/chatty.sh"),
        folder.path("chatty.sh"),
    )
    .unwrap();
    folder.write("board", "..x./....\n");
    let flags = "--board board --movetime 60000 --retries 1 --keep-info --log log";
    let agent = "'examples/bots/text-agent.py sh chatty.sh'";
    folder.text(&format!("arena --bot {agent} {flags}"));
    let record = folder.records("log").remove(0);
    assert_eq!([&record["moves"], &record["retries"]], [2, 2]);
    assert_eq!(record["result"], "lost");
    assert_eq!(record["info"][3][1], "I choose **Step** (1, 1).");
    let prompts = folder.read("prompts");
    assert_holds(&prompts, "   1   2   3   4\n   1   0   1   .   .\n");
    assert_eq!(
        prompts.matches("refused: 'nothing' is not a move").count(),
        2
    );
}

#[test]
fn the_text_agent_finds_the_last_move_however_it_is_written() {
    require("python3");
    let folder = Folder::new();
    for (answer, expected) in [
        ("step at row 3 and column 4", "step 3 4"),
        ("step **3** **4**", "step 3 4"),
        ("Not step 1 1, but\r\n`step 2,3`!", "step 2 3"),
        ("I will FLAG the mine. Flag: [12, 30]", "flag 12 30"),
        ("So step on row 4, column 5.", "step 4 5"),
        ("There are 3 4s.\r\n(6, 7)\r\n", "step 6 7"),
        ("Step 1: 2 mines. Step 2. 3 more \u{1f4a3}", "nothing"),
        ("", "nothing"),
    ] {
        folder.write("answer", answer);
        let turn = word("newgame 1 2 1 classic 1\nposition ..\ngo");
        let agent = "examples/bots/text-agent.py cat answer | grep -v ^info";
        let run = folder.shell(&format!("echo {turn} | {agent}"));
        run.stdout(format!("{expected}\n"));
    }
}

#[test]
fn the_text_agent_tells_of_a_command_that_is_missing_or_fails() {
    require("python3");
    let (folder, agent) = (Folder::new(), "--bot 'examples/bots/text-agent.py");
    folder.refuses(
        &format!("arena {agent} absent'"),
        "there is no command absent",
    );
    let summary = folder.json(&format!("arena {agent} false' --games 1 --movetime 60000"));
    let fault = &summary["bots"][0]["first_faults"][0];
    assert_holds(fault["why"].as_str().unwrap(), "false failed with status 1");
}
