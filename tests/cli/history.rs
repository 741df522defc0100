//! The protocol's commands for a game in progress.

use crate::common::{demine, stdout};
use crate::{last_reply, replies, settings_after};

fn last_json(script: &str) -> String {
    let output = stdout(demine("--json").write_stdin(script).assert());
    output.lines().last().unwrap().to_owned()
}

fn saved(script: &str) -> String {
    let reply = last_reply(&format!("{script}\nsave"));
    reply.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn undo_takes_back_one_move_of_a_line_and_answers_as_a_move_does() {
    let script = "load x.x.\nf 1 4; s 1 2; s 1 1\nundo\nset reply changes\nundo\nredo\nredo\nundo\nset reply none\nundo";
    assert_eq!(
        replies("", script)[1..],
        [
            "ok lost\nx2xF",
            "ok playing\n.2.F",
            "ok playing",
            "ok playing\n1 2 .",
            "ok playing\n1 2 2",
            "ok lost\n1 1 x\n1 3 x",
            "ok playing\n1 1 .\n1 3 .",
            "ok playing",
            "ok playing"
        ]
    );
}

#[test]
fn c_is_short_for_chord() {
    let script = "load x../... rules=classic\nS 1 2; F 1,1\nc 1 2";
    assert_eq!(last_reply(script), "ok won\nF10\n110");
}

#[test]
fn each_refusal_has_its_code() {
    let word = saved("load x.x.");
    for (script, code) in [
        ("undo", "no-move"),
        ("f 1 1\nredo", "no-move"),
        ("f 1 1\nrestart\nundo", "no-move"),
        ("undo 2", "syntax"),
        ("restore", "syntax"),
        ("new beginner\nstats", "not-dealt"),
        (&format!("restore {}", &word[..word.len() - 1]), "bad-save"),
        (&format!("restore {word} {word}"), "bad-save"),
        ("restore demine2.AAAA", "bad-save"),
    ] {
        let reply = last_reply(script);
        assert!(reply.starts_with(&format!("error {code} ")), "{reply}");
    }
}

#[test]
fn the_solver_wins_a_noguess_game_again_after_a_restart() {
    let reply = last_reply("new 9 9 22 rules=noguess seed=1\n8 3\nrestart\nauto");
    assert!(reply.starts_with("ok won\nstep 8 3  # the first step is safe\n"));
}

#[test]
fn another_session_restores_a_save_and_then_deals_its_settings() {
    let game = "new 5 6 7 rules=classic seed=9\nf 1 1";
    let restore = format!("restore {}  # later", saved(game));
    let go_on = |start: &str| replies("", format!("{start}\n3 3\nstatus\nstats\nsolution\nsave"));
    assert_eq!(go_on(&restore), go_on(game)[1..]);
    assert_eq!(
        settings_after("", &format!("{restore}\nnew")),
        "5 6 7 classic"
    );
}

#[test]
fn status_names_each_mine_that_a_chord_set_off() {
    let script = "load x.x/... rules=classic\n2 2; f 2 1; f 2 3; c 2 2\nstatus";
    assert!(last_reply(script).ends_with("rules classic\nexploded 1 1\nexploded 1 3"));
    assert!(last_json(script).ends_with(r#""exploded":[[1,1],[1,3]]}"#));
}

#[test]
fn statistics_and_saves_come_in_text_and_in_json() {
    let game = "load ..x.x\n1 1; 1 4\nundo";
    assert_eq!(
        last_reply(&format!("{game}\nstats")),
        "ok playing\nbbbv 2\nbbbv_solved 1\nopenings 1\nclicks 2\nundos 1"
    );
    assert_eq!(
        last_json(&format!("{game}\nstats")),
        r#"{"ok":true,"status":"playing","bbbv":2,"bbbv_solved":1,"openings":1,"clicks":2,"undos":1}"#
    );
    assert_eq!(
        last_json(&format!("{game}\nsave")),
        format!(
            r#"{{"ok":true,"status":"playing","saved":"{}"}}"#,
            saved(game)
        )
    );
}
