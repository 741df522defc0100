//! What each command of the line protocol does.

use crate::{last_reply, replies, settings_after, value};

#[test]
fn a_kata_game_of_10_by_10_is_dealt_before_the_first_command() {
    let settings = settings_after("", "");
    assert!(
        settings.starts_with("10 10 ") && settings.ends_with(" kata"),
        "{settings}"
    );
    assert_eq!(last_reply("step 1 2").lines().count(), 11);
}

#[test]
fn one_step_and_two_flags_win_the_katas_second_board() {
    let script = "load x.../..../...x/....\nstep 3 1\nflag 1 1\nflag 3 4\n";
    assert_eq!(last_reply(script), "ok won\nF...\n111.\n001F\n001.");
}

#[test]
fn a_preset_uses_modern_rules_unless_others_are_named() {
    assert_eq!(settings_after("", "new expert"), "16 30 99 modern");
    assert_eq!(
        settings_after("", "new rules=classic beginner"),
        "9 9 10 classic"
    );
    assert_eq!(
        settings_after("--rules classic", "new intermediate"),
        "16 16 40 classic"
    );
}

#[test]
fn rules_on_the_command_line_hold_for_every_later_new_and_load() {
    assert_eq!(
        settings_after("--rules classic", "new 9 9 10"),
        "9 9 10 classic"
    );
    assert_eq!(
        settings_after("--rules classic", "load x.. rules=kata\nload x."),
        "1 2 1 classic"
    );
}

#[test]
fn rules_named_in_a_command_do_not_carry_over() {
    assert_eq!(
        settings_after("", "new 9 9 10 rules=classic\nnew 5 5 9"),
        "5 5 9 kata"
    );
    assert_eq!(
        settings_after("", "new beginner rules=classic\nload x."),
        "1 2 1 kata"
    );
}

#[test]
fn a_bare_new_deals_the_latest_dealt_settings_even_after_a_load() {
    assert_eq!(
        settings_after("", "new 4 7 3 rules=classic\nload x.\nnew"),
        "4 7 3 classic"
    );
}

#[test]
fn new_with_rules_alone_keeps_the_size_and_finds_a_mine_count() {
    assert_eq!(settings_after("", "new rules=modern"), "10 10 20 modern");
    assert_eq!(
        settings_after("", "new expert\nnew rules=classic"),
        "16 30 99 classic"
    );
}

#[test]
fn each_new_takes_a_new_seed_and_a_seeded_session_repeats() {
    let seeds = |arguments| {
        let replies = replies(arguments, "status\nnew\nstatus\nnew\nstatus");
        [0, 2, 4].map(|index| value(&replies[index], "seed").unwrap().to_owned())
    };
    let [first, second, third] = seeds("--seed 7");
    assert!(first == "7" && second != first && third != second && third != first);
    assert_eq!(seeds("--seed 7"), [first, second, third]);
    assert_ne!(seeds(""), seeds(""));
}

#[test]
fn the_protocol_deals_the_golden_layouts() {
    let golden = include_str!("../data/golden-layouts.txt");
    for line in golden.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        let [rows, cols, mines, rules, seed, row, col, layout] = words[..] else {
            panic!("malformed line: {line}");
        };
        let mines = mines.trim_matches('-');
        let script =
            format!("new {rows} {cols} {mines} rules={rules} seed={seed}\n{row} {col}\nsolution");
        let (dealt, loaded) = (
            last_reply(&script),
            last_reply(&format!("load {layout}\nsolution")),
        );
        assert!(dealt.lines().skip(1).eq(loaded.lines().skip(1)), "{line}");
    }
}

#[test]
fn load_steps_on_its_start_cell_at_once() {
    assert_eq!(
        last_reply("load ..x. start=1,1 rules=classic"),
        "ok playing\n01.."
    );
}

#[test]
fn render_is_another_name_for_board() {
    assert_eq!(last_reply("load x.x.\n1 2\nrender"), "ok playing\n.2..");
}

#[test]
fn status_lists_the_games_figures_and_a_seed_only_if_it_was_dealt() {
    assert_eq!(
        last_reply("new 3 4 5 seed=18446744073709551615\nflag 1 1\nstatus"),
        "ok playing\ncode 0\nrows 3\ncols 4\nmines 5\nflags 1\nrules kata\nseed 18446744073709551615"
    );
    assert_eq!(
        last_reply("load x.\n1 1\nstatus"),
        "ok lost\ncode 2\nrows 1\ncols 2\nmines 1\nflags 0\nrules kata\nexploded 1 1"
    );
}

#[test]
fn empty_moves_in_a_list_are_dropped() {
    assert_eq!(
        last_reply("load x.x..\n;1 2;; flag 1 5;"),
        "ok playing\n.2..F"
    );
}

#[test]
fn changes_lists_each_changed_cell_once_in_reading_order() {
    let script = "set reply changes\nload x.../...x\nflag 2 4; flag 1 4; step 2 1; step 1 3";
    assert_eq!(last_reply(script), "ok playing\n1 3 1\n1 4 F\n2 1 1\n2 4 F");
}

#[test]
fn changes_leaves_out_what_a_line_undid_or_never_did() {
    let script = "set reply changes\nload x.x.\n1 2\nflag 1 4; unflag 1 4; step 1 2";
    assert_eq!(last_reply(script), "ok playing");
}

#[test]
fn changes_shows_the_mines_of_a_loss_and_follows_the_notation() {
    let script = "set reply changes\nset notation dash\nload x.x\nflag 1 2\nunflag 1 2; flag 1 3; flag 1 2; unflag 1 2";
    assert_eq!(last_reply(script), "ok playing\n1 2 -\n1 3 F");
    assert_eq!(
        last_reply("set reply changes\nload x.x\nflag 1 3; step 1 1"),
        "ok lost\n1 1 x\n1 3 x"
    );
}

#[test]
fn reply_none_silences_moves_and_nothing_else() {
    let replies = replies("", "set reply none\nload x.x.\n1 2\nboard");
    assert_eq!(
        replies,
        [
            "ok playing",
            "ok playing\n....",
            "ok playing",
            "ok playing\n.2.."
        ]
    );
}

#[test]
fn help_names_every_command() {
    let help = last_reply("help");
    let commands = "new load step flag unflag chord board render solution status hint auto analyze review undo redo restart save restore stats set help quit";
    for command in commands.split(' ') {
        assert!(help.contains(command), "{command}");
    }
}

#[test]
fn quit_gets_no_reply_and_ends_the_session() {
    assert_eq!(replies("", "load x.\nquit\nboard"), ["ok playing\n.."]);
}
