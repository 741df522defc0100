//! `demine bot`, and the same player inside the arena.

use predicates::str::is_match;

use crate::support::{Folder, word};

fn answers(lines: &str) -> assert_cmd::assert::Assert {
    Folder::new()
        .shell(&format!("printf {} | demine bot", word(lines)))
        .success()
        .stderr("")
}

#[test]
fn builtin_plays_the_same_games_as_demine_bot() {
    for (level, boards) in [
        ("fast", "--games 40"),
        ("strong", "--games 10 --rules modern"),
        ("strong", "--games 20 --rules kata --rows 6 --cols 7"),
        ("max", "--games 10 --preset beginner"),
    ] {
        let folder = Folder::new();
        let flags = format!("{boards} --name same --seed 11");
        folder.text(&format!(
            "arena --bot builtin:{level} {flags} --jobs 1 --log inside"
        ));
        folder.text(&format!("arena --bot 'demine bot --level {level}' {flags} --jobs 2 --movetime 600000 --log outside"));
        assert_eq!(
            folder.games("inside"),
            folder.games("outside"),
            "{level} {boards}"
        );
    }
}

#[test]
fn the_bot_introduces_itself_and_stops_at_quit() {
    answers(r"umi 1\nquit\numi 1\n").stdout(format!(
        "id name demine {} strong\numiok\n",
        env!("CARGO_PKG_VERSION")
    ));
}

#[test]
fn the_bot_answers_with_plain_steps_and_ignores_what_it_does_not_know() {
    answers(
        r"hello \377\n\nNEWGAME 1 4 1 future 1 more\r\nposition 1... more\ngo movetime 9000 more",
    )
    .stdout(is_match(r"^step 1 [34](; step 1 [34])?\n$").unwrap());
}

#[test]
fn the_bot_clears_a_flag_that_is_in_its_way() {
    answers(r"newgame 1 3 1 classic 1\nposition 1.F\ngo\n").stdout("unflag 1 3; step 1 3\n");
}

#[test]
fn the_bot_resigns_with_a_reason_where_it_cannot_move() {
    for lines in [
        r"go\n",
        r"newgame 1 3 1 classic 1\ngo\n",
        r"newgame 1 3 1 classic 1\nposition 1.q\ngo\n",
        r"newgame 1 3 1 classic 1\nposition -1.\ngo\n",
        r"newgame 1 3 1 classic 1\nposition 3..\ngo\n",
        r"newgame 1 7 100 classic 1\nposition 0.....0\ngo\n",
        r"newgame 1 3 4000000000 classic 1\nposition ...\ngo movetime 18446744073709551615\n",
    ] {
        answers(lines).stdout(is_match("^info .+\nresign\n$").unwrap());
    }
}

#[test]
fn the_bot_is_always_ready_and_takes_an_error_in_silence() {
    answers(r"newgame 1 4 1 classic 1\nisready\nerror go on\nposition .1.0\ngo\n")
        .stdout("readyok\nstep 1 3\n");
}
