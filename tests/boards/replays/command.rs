//! `demine review`, and the other commands that take or write a replay.

use assert_cmd::assert::Assert;
use demine::Status;
use demine::replay::Replay;
use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::makers;
use super::script::*;
use crate::support::demine;

/// A folder with a win, a loss on a known mine, and a file that is cut off.
struct Games(TempDir);

impl Games {
    fn new() -> Self {
        let games = Self(tempfile::tempdir().unwrap());
        let loss = Script::new("..x.x.", "lc lr 1 1; rc rr 1 5; lc lr 1 3");
        games.write("won.avf", makers::avf(&Script::won()));
        games.write(
            "lost.evf",
            makers::evf(
                &Script {
                    is_won: false,
                    ..loss
                },
                4,
            ),
        );
        games.write("cut.rmv", &makers::rmv(&Script::won(), 2)[..200]);
        games
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn run(&self, arguments: &str) -> Assert {
        demine(arguments).current_dir(self.0.path()).assert()
    }

    fn output(&self, arguments: &str) -> Vec<u8> {
        self.run(arguments).success().get_output().stdout.clone()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.output(&format!("{arguments} --json"))).unwrap()
    }
}

#[test]
fn one_file_gets_its_statistics_its_guesses_and_the_cause_of_its_loss() {
    let expected = "\
lost.evf: Ann, Meta, evf 4, 1970-01-01
1 by 6, 2 mines: lost after 0.200 s

3BV         1 of 3 solved; 1 opening, 2 islands
speed       3BV/s 5.000, STNB -, QG 0.065, RQP 0.040
clicks      3: 2 left, 1 right, 0 chords; 2 effective
efficiency  IOE 0.333, correctness 0.667, throughput 0.500
fewest      3 clicks; ZiNi 3, human 3, 8-way 3
path        96.0 pixels
steps       1 safe, 1 known mine

The steps that were not proved safe, the costliest first:
 move  seconds
    3    0.200  step 1 3  # risk 100%, a known mine: 1 4 wins 66.7 points more

Before move 3, step 1 3, which hit a mine:
01..F.
The loss could have been avoided: 1 3 was a proved mine.

The longest pauses:
";
    let games = Games::new();
    games
        .run("review lost.evf")
        .success()
        .stdout(predicates::str::starts_with(expected));
    games
        .run("review lost.evf --no-moves")
        .stdout(ends_with("96.0 pixels\n"));
    let all = "    1    0.000  step 1 1  # risk 0%\n    2    0.100  flag 1 5\n    3 ";
    games
        .run("review lost.evf --all-moves")
        .stdout(contains(all));
}

#[test]
fn each_kind_of_loss_is_told_in_its_own_words() {
    let cases = [
        (
            "..x/...",
            "lc lr 1 1; lc lr 1 3",
            "could not have been avoided: no cell was safe.\n",
        ),
        (
            "..x../.....",
            "lc lr 1 1; lc lr 1 3",
            "but waiting would not have helped.\n",
        ),
        (
            "x../.../...",
            "lc lr 1 2; lc lr 1 1",
            "The loss could have been avoided: ",
        ),
        (
            "x../.x./...",
            "lc lr 2 2",
            "The loss was on a forced guess, but ",
        ),
    ];
    for (board, actions, ending) in cases {
        let file = makers::rawvf(&Script::new(board, actions));
        demine("review -")
            .write_stdin(file)
            .assert()
            .success()
            .stdout(contains(ending));
    }
}

#[test]
fn json_has_the_figures_and_every_move() {
    let games = Games::new();
    let mut found = games.json("review won.avf --no-moves");
    for ratio in ["bbbv_per_second", "qg", "rqp"] {
        assert!(
            found
                .as_object_mut()
                .unwrap()
                .remove(ratio)
                .unwrap()
                .is_f64()
        );
    }
    let expected = json!({
        "file": "won.avf", "player": "Ann", "program": "Minesweeper Arbiter 0.52.3", "format": "avf",
        "version": "0.52", "mode": "standard", "status": "won", "rows": 4, "cols": 5, "mines": 3,
        "won": true, "time_ms": 70730, "bbbv": 4, "bbbv_solved": 4, "left": 1, "right": 2, "chord": 2,
        "effective_clicks": 5, "openings": 2, "islands": 1, "path": 122.0, "zini": 4, "human_zini": 4,
        "eight_way_zini": 4, "min_clicks": 4, "clicks": 5, "ioe": 0.8, "correctness": 1.0,
        "throughput": 0.8, "stnb": null, "date": "2025-09-03", "mismatches": [],
    });
    assert_eq!(found, expected);

    let lost = games.json("review lost.evf");
    assert_eq!(
        lost["moves"][1],
        json!({"move": "flag 1 5", "time_ms": 100, "fatal": false})
    );
    let fatal = &lost["moves"][2];
    assert_eq!(
        json!([fatal["verdict"], fatal["risk"], fatal["fatal"]]),
        json!(["known_mine", 1.0, true])
    );
    assert_eq!(
        json!([
            lost["mistakes"],
            lost["avoidable"],
            lost["verdicts"]["safe"]
        ]),
        json!([[2], true, 1])
    );
}

#[test]
fn many_files_get_a_row_each_in_order_and_a_bad_one_does_not_stop_the_rest() {
    let expected = "\
file      date        board    result      seconds    3BV  3BV/s   IOE  errors
won.avf   2025-09-03  4x5      won           70.73      4   0.06  0.80       1
lost.evf  1970-01-01  1x6      avoidable      0.20      3   5.00  0.33       1
";
    let games = Games::new();
    for jobs in [1, 3] {
        let run = games.run(&format!(
            "review cut.rmv won.avf none lost.evf --jobs {jobs}"
        ));
        let cut = "demine: cut.rmv: byte 201: the rmv file is cut off in the events\ndemine: cannot open none";
        run.code(2)
            .stdout(predicates::str::starts_with(expected))
            .stderr(contains(cut));
    }
}

#[test]
fn a_folder_stands_for_the_replays_in_it_and_below_it() {
    let games = Games::new();
    for name in [
        "mine/b.AVF",
        "mine/a/z.avf",
        "mine/notes.txt",
        "empty/notes.txt",
    ] {
        games.write(name, makers::avf(&Script::won()));
    }
    let lines = String::from_utf8(games.output("review mine --json")).unwrap();
    let file = |line| {
        serde_json::from_str::<Value>(line).unwrap()["file"]
            .as_str()
            .unwrap()
            .replace('\\', "/")
    };
    assert_eq!(
        lines.lines().map(file).collect::<Vec<_>>(),
        ["mine/a/z.avf", "mine/b.AVF"]
    );
    games
        .run("review empty")
        .code(2)
        .stdout("")
        .stderr(contains("empty has no file that ends in .avf"));
}

#[test]
fn an_edited_header_is_reported_wherever_the_game_is() {
    let games = Games::new();
    games.write(
        "fast.avf",
        makers::avf(&Script {
            time: 9_990,
            ..Script::won()
        }),
    );
    let warning = "the header says 9.990 s, but the game has 70.730 s";
    games
        .run("review fast.avf")
        .success()
        .stdout(contains(format!("warning: {warning}\n")));
    games
        .run("review fast.avf won.avf")
        .stderr(contains(format!("fast.avf: {warning}\n")));
    games
        .run("review fast.avf --to rawvf")
        .stderr(contains(warning))
        .stdout(contains("Time: 70.730"));
    let expected = json!([{"figure": "time_ms", "stated": 9990, "found": 70730}]);
    assert_eq!(games.json("review fast.avf")["mismatches"], expected);
}

#[test]
fn a_name_is_decoded_and_cannot_drive_a_terminal() {
    let games = Games::new();
    let player = "王\x1b[2J\"\u{9b}\u{202e}\n!".into();
    games.write(
        "odd.evf",
        makers::evf(
            &Script {
                player,
                ..Script::won()
            },
            3,
        ),
    );
    let spelled_out = r#"王\u{1b}[2J"\u{9b}\u{202e}\n!"#;
    games.run("review odd.evf").stdout(contains(spelled_out));
    games
        .run("review odd.evf won.avf --table csv")
        .stdout(contains(spelled_out.replace('"', "\"\"")));
    assert_eq!(games.json("review odd.evf")["player"], spelled_out);
}

#[test]
fn a_replay_is_written_in_another_format() {
    let games = Games::new();
    for format in ["evf", "rawvf"] {
        let replay =
            Replay::from_bytes(&games.output(&format!("review won.avf --to {format}"))).unwrap();
        assert_eq!(
            (replay.format().unwrap().name(), counts(&replay)),
            (format, [1, 2, 2, 5])
        );
    }
    games
        .run("review won.avf lost.evf --to evf")
        .code(2)
        .stderr(contains("takes one file"));
    games
        .run("review won.avf --to avf")
        .code(2)
        .stderr(contains("evf, rawvf"));
}

#[test]
fn convert_and_board_take_the_layout_of_a_replay() {
    let games = Games::new();
    games
        .run("convert won.avf --to layout")
        .stdout(format!("{BOARD}\n"));
    games
        .run("generate --board lost.evf --to layout")
        .stdout("..x.x./\n");
    games
        .run("convert cut.rmv")
        .code(2)
        .stderr(contains("byte 201: the rmv file is cut off"));
}

#[test]
fn an_arena_game_is_written_as_a_replay_that_ends_as_it_did() {
    let games = Games::new();
    for rules in ["kata", "classic", "noguess", "modern --start 2,2"] {
        let log = format!("{}.jsonl", &rules[..4]);
        games.output(&format!("arena --bot builtin:fast --name B --rows 9 --cols 9 --mines 17 --rules {rules} --seed 1 --games 3 --log {log}"));
        for (game, format) in [(1, "evf"), (2, "rawvf"), (3, "evf")] {
            let command = format!("replay {log} --game {game}");
            let replay =
                Replay::from_bytes(&games.output(&format!("{command} --to {format}"))).unwrap();
            assert_ne!(replay.status(), Status::Playing);
            assert_eq!(games.json(&command)["result"], replay.status().name());
            assert_eq!((replay.player(), replay.mismatches()), ("B".into(), vec![]));
        }
    }
}

#[test]
fn a_game_that_several_bots_played_needs_one_named() {
    let games = Games::new();
    games.output("arena --bot builtin:fast --name A --bot builtin:fast --name B --preset beginner --games 1 --log log");
    games
        .run("replay log --game 1 --to evf")
        .code(2)
        .stderr(contains("pass --bot with 'A' or 'B'"));
    games
        .run("replay log --game 1 --to rawvf --bot B")
        .success()
        .stdout(contains("Player: B\n"));
}
