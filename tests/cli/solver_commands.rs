//! The protocol's `hint`, `auto` and `analyze`.

use crate::{CAMPO_MINADO, last_reply, replies};

#[test]
fn hint_names_a_step_and_its_proof_and_plays_nothing() {
    let replies = replies("", "load .x..x.\n1 1; 1 3\nhint\nboard");
    assert_eq!(
        replies[2],
        "ok playing\nstep 1 4  # the 1 at 1 1 forces a mine at 1 2, so the 1 at 1 3 has all its mines"
    );
    assert_eq!(replies[3], replies[1]);
}

#[test]
fn a_hint_with_a_long_comment_can_be_sent_back() {
    let setup = "load x...x/xx.xx/.x.x. rules=classic\n2 3; 3 1; 3 5";
    let hint = last_reply(&format!("{setup}\nhint"));
    let line = hint.strip_prefix("ok playing\n").unwrap();
    assert!(line.contains("; so "), "{line}");
    assert_eq!(
        last_reply(&format!("{setup}\n{line}")),
        last_reply(&format!("{setup}\nstep 1 2"))
    );
}

#[test]
fn hint_takes_away_a_flag_that_is_in_the_way() {
    let hint = last_reply("load ..x. start=1,1\nflag 1 4\nhint");
    assert!(
        hint.starts_with("ok playing\nunflag 1 4; step 1 4  # "),
        "{hint}"
    );
}

#[test]
fn hint_says_when_it_guesses_and_how_safely() {
    assert!(last_reply("load x.. start=1,2\nhint").ends_with("  # guess, 50.0% safe"));
}

#[test]
fn the_first_step_on_a_loaded_layout_is_a_guess_under_any_rules() {
    assert!(last_reply("load x... rules=classic\nhint").contains("# guess"));
    assert!(!last_reply("new 1 4 1 rules=classic\nhint").contains("# guess"));
}

#[test]
fn hint_depends_on_the_position_and_not_on_the_layout() {
    assert_eq!(
        last_reply("load x.. start=1,2\nhint"),
        last_reply("load ..x start=1,2\nhint")
    );
}

#[test]
fn the_moves_of_auto_replay_to_the_board_that_it_ends_with() {
    for seed in 0..10 {
        let setup =
            format!("new intermediate rules=classic seed={seed}\nflag 1 1; flag 8 8; flag 9 9");
        let auto = last_reply(&format!("{setup}\nauto"));
        let (moves, end): (Vec<_>, Vec<_>) = auto.lines().partition(|line| line.contains('#'));
        assert_ne!(end[0], "ok playing");
        assert_eq!(
            last_reply(&format!("{setup}\n{}", moves.join("\n"))),
            end.join("\n")
        );
    }
}

#[test]
fn auto_is_not_misled_by_wrong_flags() {
    let auto = last_reply(&format!(
        "load {CAMPO_MINADO} start=1,1\nflag 4 1; flag 5 1; flag 9 9\nauto"
    ));
    assert!(
        auto.starts_with("ok won") && !auto.contains("guess"),
        "{auto}"
    );
}

#[test]
fn auto_does_not_try_out_flags_to_win_a_toss_up() {
    let ends = ["x..", "..x"].map(|layout| last_reply(&format!("load {layout} start=1,2\nauto")));
    assert_eq!(
        ends.iter().filter(|end| end.starts_with("ok lost")).count(),
        1,
        "{ends:?}"
    );
}

#[test]
fn auto_ends_on_a_layout_of_nothing_but_mines_or_of_none() {
    for layout in ["xx/xx", "../..", "xx/xx rules=classic"] {
        assert!(last_reply(&format!("load {layout}\nauto")).starts_with("ok won"));
    }
}

#[test]
fn the_level_is_set_by_a_flag_or_a_command() {
    for level in ["fast", "strong", "max"] {
        let game = "new beginner rules=classic seed=5\nauto";
        let by_flag = replies(&format!("--level {level}"), game).pop();
        assert_eq!(
            by_flag,
            Some(last_reply(&format!("set level {level}\n{game}")))
        );
    }
}

#[test]
fn analyze_gives_the_best_step_and_then_each_hidden_cells_chance() {
    assert_eq!(
        last_reply("load ..x. start=1,1\nflag 1 4\nanalyze"),
        "ok playing\nbest 1 4 1\n1 3 1\n1 4 0"
    );
}

#[test]
fn analyze_of_a_given_position_leaves_the_game_alone() {
    let replies = replies("", "load x.\nanalyze -1-/--- mines=1\nboard");
    assert!(
        replies[1].ends_with(" 0.8\n1 1 0.2\n1 3 0.2\n2 1 0.2\n2 2 0.2\n2 3 0.2"),
        "{}",
        replies[1]
    );
    assert_eq!(replies[2], replies[0]);
}

#[test]
fn analyze_without_a_mine_total_lists_the_certain_cells_alone() {
    assert_eq!(last_reply("analyze 1.1..."), "ok playing\n1 2 1\n1 4 0");
}

#[test]
fn analyze_after_a_loss_shows_the_risk_that_was_taken() {
    let analysis = last_reply("load x.. start=1,2\n1 1\nanalyze");
    assert!(
        analysis.starts_with("ok lost") && analysis.ends_with("1 1 0.5\n1 3 0.5"),
        "{analysis}"
    );
}

#[test]
fn the_solver_does_not_guess_the_start_cell_of_a_loaded_noguess_board() {
    let replies = replies("", "load ..x/... rules=noguess\nhint\nauto\nstep 1 1\nhint");
    for refusal in &replies[1..3] {
        assert!(refusal.starts_with("error bad-board the board has no start cell"));
    }
    assert!(replies[4].starts_with("ok playing\nstep "));
}

#[test]
fn analyze_lists_candidates_for_the_game_and_for_a_position() {
    let expected = "ok playing\nbest 1 1 0.5\ncandidate 1 1 0.5 0.5\n1 1 0.5\n1 3 0.5";
    assert_eq!(last_reply("load x..\n1 2\nanalyze candidates=1"), expected);
    assert_eq!(last_reply("analyze .1. mines=1 candidates=1"), expected);
    assert!(last_reply("new expert\nanalyze candidates=1").contains("winning is an estimate"));
    assert!(last_reply("analyze candidates=many").starts_with("error syntax"));
    assert!(last_reply("analyze mines=1").contains("the rows are missing"));
}

#[test]
fn review_tells_each_step_of_the_game_even_after_its_end() {
    let script = "load ..x. rules=classic start=1,1\nflag 1 4\n1 3\nreview";
    assert_eq!(
        last_reply(script),
        "ok lost\nstep 1 3  # risk 100%, a known mine: 1 4 was safe, and wins 100.0 points more (the 1 at 1 2 forces a mine at 1 3, so the mine total of 1 leaves no room for a mine here)"
    );
    let output = crate::stdout(crate::demine("--json").write_stdin(script).assert());
    let reply: serde_json::Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    let step = serde_json::json!({
        "move": "step 1 3", "fatal": true, "verdict": "known_mine", "risk": 1.0, "exact": true,
        "cost": 1.0, "cost_exact": true, "better": [1, 4], "guess": true, "needless": true,
        "safer": {"row": 1, "col": 4, "risk": 0.0}, "pattern": null, "missed": "basic",
        "proof": [
            {"clues": [[1, 2]], "total": false, "safe": [], "mines": [[1, 3]]},
            {"clues": [], "total": true, "safe": [[1, 4]], "mines": []},
        ],
    });
    assert_eq!(
        reply["review"],
        serde_json::json!({"steps": [step], "luck": null, "mistakes": [0], "loss": "avoidable"})
    );
}

#[test]
fn position_starts_a_game_there_and_a_refusal_leaves_the_game_as_it_was() {
    let script = "position F1.1... mines=2 rules=strict seed=1\n1 5\nposition .3. mines=2\nposition .1.\nboard\nrestart";
    let [begun, stepped, wrong, no_total, board, restarted] = &replies("", script)[..] else {
        panic!("six replies");
    };
    assert_eq!(
        (begun.as_str(), restarted, board),
        ("ok playing\nF1.1...", begun, stepped)
    );
    assert!(
        wrong.starts_with("error bad-board no layout fits: the number at 1 2"),
        "{wrong}"
    );
    assert!(
        no_total.starts_with("error syntax the mine total is missing"),
        "{no_total}"
    );
    let layouts = replies("--seed 1", "position .1. mines=1\nsolution\n".repeat(20));
    assert!(
        ["x10", "01x"]
            .iter()
            .all(|layout| layouts.contains(&format!("ok playing\n{layout}")))
    );
}

#[test]
fn a_revealed_mine_is_a_fact_for_hints_and_analyses() {
    let script = "load x..\n1 2\n1 1\nreveal 1 1\nundo\n";
    assert_eq!(
        last_reply(&format!("{script}hint")),
        "ok playing\nstep 1 3  # the 1 at 1 2 has all its mines"
    );
    assert_eq!(
        last_reply(&format!("{script}analyze")),
        "ok playing\nbest 1 3 1\n1 1 1\n1 3 0"
    );
    assert_eq!(
        last_reply("load xx\nreveal 1 1\nreveal 1 2\nauto"),
        "ok playing\n.."
    );
}

#[test]
fn analyze_takes_a_part_of_a_board() {
    assert_eq!(
        last_reply("analyze 1.. cut=left,right density=0.25"),
        "ok playing\nbest 1 3 0.75\n1 2 0.5\n1 3 0.25"
    );
    assert!(last_reply("analyze 1.. cut=left mines=1").starts_with("error bad-mine-count"));
    assert_eq!(
        last_reply("analyze 1F. mines-left=0"),
        last_reply("analyze 1F. mines=1")
    );
}
