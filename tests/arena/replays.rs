//! Showing a logged game again.

use std::collections::BTreeSet;

use predicates::str::{contains, ends_with};
use serde_json::{Value, json};

use crate::support::{Folder, SMALL, assert_holds, project, scripted};

/// Logs one game on `board`, in which the bot gives `answer` and then resigns.
fn game_on(board: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    folder.write("board", board);
    let bot = scripted(&format!("[ $turn = 1 ] && echo '{answer}' || echo resign"));
    folder.text(&format!(
        "arena {bot} --board board --movetime 20000 --log log"
    ));
    folder
}

#[test]
fn a_replay_shows_each_steps_risk_and_the_board_before_a_guess() {
    let folder = game_on(
        "..x./.... start=1,1",
        "step 2 3; step 1 4; flag 1 3; step 1 1; chord 2 3",
    );
    let expected = "\
# game 1 of scripted
load ..x./.... start=1,1 rules=classic
# 01..
# 01..
step 2 3  # risk 50.00%, a needless guess: 2 4 was safe (the 1 at 2 2 and the mine total of 1 leave no room for a mine here)
step 1 4  # risk 0%
flag 1 3
chord 2 3  # risk 0%
# 01F1
# 0111
# 4 moves, 1 guessed, 1 without need
# won
";
    assert_eq!(folder.text("replay log --game 1"), expected);
}

#[test]
fn a_guess_is_compared_with_the_safest_cell() {
    let folder = game_on("x...../.....x start=1,2", "step 1 1");
    let replay = folder.json("replay log --game 1");
    let guess = &replay["moves"][0];
    assert_eq!(
        json!([
            replay["result"],
            guess["move"],
            guess["guess"],
            guess["needless"]
        ]),
        json!(["lost", "step 1 1", true, false])
    );
    let script = folder.demine("replay log --game 1 --boards none").success();
    script.stdout(contains(
        "step 1 1  # risk 20.00%, a best guess; 1 4 had 16.67%\n# 1 move, 1 guessed, 0 without need\n",
    ));
}

#[test]
fn a_replay_ends_with_the_bots_fault() {
    let folder = game_on("x./..", "dig");
    let script = folder.demine("replay log --game 1").success();
    script.stdout(contains("\n# illegal: it answered \"dig\""));
}

#[test]
fn a_replay_is_a_script_that_plays_the_same_game_under_any_rules() {
    let beginner = "--preset beginner --seed 3 --rules";
    let noguess = format!("{beginner} noguess");
    let modern = format!("{beginner} modern --start 2,2");
    for flags in [
        SMALL,
        "--rules kata --rows 4 --cols 4 --seed 1",
        &modern,
        &noguess,
    ] {
        let folder = Folder::new();
        folder.text(&format!(
            "arena --bot builtin:fast {flags} --games 5 --log log"
        ));
        for (game, result) in (1..).zip(folder.column("log", "result")) {
            let script = format!("demine replay log --game {game} | demine | grep ^ok");
            folder
                .shell(&script)
                .stdout(ends_with(format!("ok {}\n", result.as_str().unwrap())))
                .stderr("");
        }
    }
}

#[test]
fn the_built_in_player_never_guesses_without_need() {
    let folder = Folder::new();
    folder.text("arena --bot builtin:fast --seed 5 --games 8 --log log");
    for game in 1..=8 {
        let replay = folder.json(&format!("replay log --game {game}"));
        let moves = replay["moves"].as_array().unwrap();
        assert_eq!(
            moves[0]["risk"], 0.0,
            "classic rules protect the first step"
        );
        assert!(moves.iter().all(|chosen| chosen["needless"] == false));
    }
}

#[test]
fn every_bots_game_is_shown_unless_one_is_named() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena --bot builtin --name a --bot builtin --name b {SMALL} --games 2 --log log"
    ));
    let headings = |flags: &str| {
        folder.shell(&format!(
            "demine replay log log --game 2 {flags} | grep '# game'"
        ))
    };
    headings("").stdout("# game 2 of a\n# game 2 of b\n");
    headings("--bot b").stdout("# game 2 of b\n");
    folder.refuses(
        "replay log --game 2 --bot c",
        "no game 2 of 'c', only of 'a', 'b'",
    );
    folder.refuses("replay log --game 3", "the log has no game 3");
}

#[test]
fn a_game_whose_moves_were_not_kept_says_how_to_get_them() {
    let folder = Folder::new();
    folder.text(&format!(
        "arena --bot builtin {SMALL} --games 2 --log log --keep-moves none"
    ));
    folder.refuses("replay log --game 2", "--seed 7 --game 2 --log FILE");
}

#[test]
fn moves_that_do_not_lead_to_the_result_are_refused() {
    let folder = game_on("x./..", "step 1 1");
    folder.write("log", folder.read("log").replace("\"lost\"", "\"won\""));
    folder.refuses(
        "replay log --game 1",
        "it says won, but after its moves the status is lost",
    );
}

/// Replaces the moves of the only game in the log.
fn set_moves(folder: &Folder, packed: &str) {
    let mut record = folder.records("log").remove(0);
    record["played"] = packed.into();
    let log = folder.read("log");
    folder.write(
        "log",
        format!("{}\n{record}\n", log.lines().next().unwrap()),
    );
}

/// What `replay` prints, within the memory of one budget, for a log of steps on a lattice.
fn replay_of_lattice(log: &str, flags: &str) -> Vec<u8> {
    let folder = Folder::new();
    let log = std::fs::read(project(&format!("tests/data/arena/{log}"))).unwrap();
    folder.write("log", log);
    let run = folder.shell_within(1 << 20, &format!("demine replay log --game 1 {flags}"));
    run.success().get_output().stdout.clone()
}

#[test]
fn steps_that_are_too_hard_to_count_are_marked_as_estimates() {
    let replay: Value =
        serde_json::from_slice(&replay_of_lattice("lattice.jsonl", "--json")).unwrap();
    let moves = replay["moves"].as_array().unwrap();
    let counted = moves
        .iter()
        .take_while(|chosen| chosen["exact"] == true)
        .count();
    assert!((50..100).contains(&counted), "{counted}");
    assert!(moves[counted]["risk"].is_number());
    assert_eq!(moves[counted]["needless"], false);
}

#[test]
fn once_the_games_budget_is_spent_only_plain_steps_have_a_risk() {
    let script = replay_of_lattice("large-lattice.jsonl", "--boards none");
    let script = String::from_utf8(script).unwrap();
    let (_, rest) = script.split_once("  # risk unknown\n").unwrap();
    let risks = rest.lines().filter_map(|line| line.split_once("  # risk "));
    let risks: BTreeSet<_> = risks.map(|(_, risk)| risk).collect();
    assert_eq!(risks, ["0%", "unknown"].into());
    let unknown = script.matches("risk unknown").count();
    assert_holds(rest, &format!(" estimated and {unknown} unknown\n"));
}

#[test]
fn without_a_budget_only_proofs_are_certain() {
    let folder = game_on("..x./.... start=1,1", "step 2 3; step 1 4; step 2 4");
    let script = folder.text("replay log --game 1 --boards none --budget 0");
    assert_holds(&script, "step 2 3  # risk about ");
    assert_holds(&script, "%, perhaps a guess");
    assert_holds(&script, "step 2 4  # risk 0%");
    assert_holds(&script, "0 guessed, 0 without need; past the budget, ");
}

#[test]
fn a_step_on_a_proved_mine_has_a_risk_of_100_percent() {
    let folder = game_on("..x./ start=1,1", "step 1 3");
    let script = folder.text("replay log --game 1");
    assert_holds(&script, "# risk 100%, a known mine: 1 4 was safe");
}

#[test]
fn a_move_that_steps_on_nothing_has_no_risk() {
    let folder = game_on("..x./.... start=1,1", "resign");
    set_moves(&folder, "A*C!CA");
    let script = folder.text("replay log --game 1 --boards none");
    assert_holds(
        &script,
        "step 1 1\nchord 1 2\nflag 1 3\nstep 1 3\n# 4 moves, 0 guessed",
    );
}

#[test]
fn the_longest_game_is_replayed_in_little_memory() {
    let folder = game_on("..x./.... start=1,1", "resign");
    set_moves(&folder, &format!("!E{}", "?A!A".repeat(250_000)));
    let script = "demine replay log --game 1 --json | tail -c 50";
    let end = ends_with("{\"move\":\"flag 1 3\"}],\"board\":[\"01F.\",\"01..\"]}\n");
    folder.shell_within(32 << 10, script).stdout(end).stderr("");
}
