//! From buttons to moves, and the statistics of those.

use demine::replay::Replay;
use demine::{Cell, Layout, Size, Status};

use super::makers::{edited, rawvf};
use super::script::*;

/// Checks the moves after the step on 1 1, and all the counts.
#[track_caller]
fn check(actions: &'static str, expected_moves: &str, expected_counts: [u32; 4]) {
    let mut game = Script::new(BOARD, actions);
    game.events
        .splice(..0, Script::new(BOARD, "lc lr 1 1").events);
    let replay = game.replay();
    let found = moves(&replay);
    assert_eq!(
        found
            .trim_start_matches("step 1 1")
            .trim_start_matches(", "),
        expected_moves
    );
    assert_eq!(counts(&replay), expected_counts);
}

#[test]
fn a_step_lands_where_the_button_comes_up_and_a_flag_where_it_goes_down() {
    check(
        "lc 3 1; lr 4 1; rc 3 1; rr 4 2",
        "step 4 1, flag 3 1",
        [2, 1, 0, 3],
    );
}

#[test]
fn a_release_without_its_press_and_a_second_press_do_nothing() {
    check("lr rr 4 1; rc 3 1; rc 4 3", "flag 3 1", [1, 1, 0, 2]);
}

#[test]
fn a_click_that_does_nothing_counts_but_is_not_effective() {
    check("lc lr 1 1; rc rr 1 1; mc mr 2 1", "", [2, 1, 1, 1]);
    check("rc rr lc lr 4 1", "flag 4 1", [2, 1, 0, 1]);
}

#[test]
fn off_the_board_left_and_right_clicks_count_but_chords_do_not() {
    check(
        "lc lr 9 9; rc rr 0 1; mc mr 1 6; lc rc lr rr 5 1",
        "",
        [2, 1, 0, 1],
    );
}

#[test]
fn both_buttons_chord_once_whichever_comes_up_first() {
    for actions in [
        "rc rr 3 1; lc rc lr rr 3 3; lc rc lr rr 2 1",
        "rc rr 3 1; lc rc rr lr 3 3; cc rr lr 2 1",
    ] {
        check(actions, "flag 3 1", [1, 1, 2, 2]);
    }
}

#[test]
fn a_held_left_button_chords_at_each_right_click() {
    let actions = "rc rr 3 1; rc rr 4 3; lc rc rr 3 2; rc rr 3 4";
    check(
        actions,
        "flag 3 1, flag 4 3, chord 3 2, chord 3 4",
        [1, 2, 2, 5],
    );
}

#[test]
fn a_right_press_that_begins_a_chord_counts_only_if_it_flagged() {
    check("rc 4 3; lc lr rr 3 4", "flag 4 3, chord 3 4", [1, 1, 1, 3]);
    check("rc lc lr rr 3 4", "", [1, 0, 1, 1]);
}

#[test]
fn a_left_click_with_shift_chords() {
    check(
        "rc rr 4 3; sc lr 3 4; lc lr 4 1",
        "flag 4 3, chord 3 4, step 4 1",
        [2, 1, 1, 4],
    );
}

#[test]
fn with_super_click_a_left_click_on_an_open_cell_chords() {
    let file = rawvf(&Script::new(BOARD, "lc lr 1 1; rc rr 4 3; lc lr 3 4"));
    let file = edited(&file, b"Board:", b"SuperClick: On\nBoard:");
    assert_eq!(counts(&Replay::from_bytes(&file).unwrap()), [1, 1, 1, 3]);
}

#[test]
fn only_the_first_flag_on_a_mine_is_effective() {
    check(
        "rc rr rc rr rc rr 3 1",
        "flag 3 1, unflag 3 1, flag 3 1",
        [1, 3, 0, 2],
    );
}

#[test]
fn a_question_mark_is_stepped_on_like_a_blank_cell() {
    let actions = "mt rc rr rc rr lc lr 4 1; rc rr rc rr rc rr rc rr 3 1";
    let expected = "flag 4 1, unflag 4 1, step 4 1, flag 3 1, unflag 3 1, flag 3 1";
    check(actions, expected, [2, 6, 0, 3]);
}

#[test]
fn nothing_counts_while_no_cell_is_open_or_flagged() {
    let replay = Script::new(BOARD, "rc rr rc rr 3 1; lc lr 9 9; rc rr 3 1; lc lr 1 1").replay();
    assert_eq!(
        (moves(&replay).as_str(), counts(&replay)),
        ("flag 3 1, step 1 1", [1, 1, 0, 2])
    );
}

#[test]
fn a_zero_leaves_a_flag_standing_and_its_opening_unsolved() {
    let replay = Script::new(BOARD, "rc rr 1 3; rc rr 2 1; lc lr 1 1").replay();
    assert_eq!(end(&replay).0, "00F1./F101./.211./.....");
    assert_eq!(replay.statistics().bbbv_solved, 0);
    let replay = Script::new(BOARD, "rc rr 2 1; lc lr 1 1").replay();
    assert_eq!(replay.statistics().bbbv_solved, 1);
}

#[test]
fn flags_do_not_win() {
    let replay = Script::new(BOARD, "rc rr 1 5; rc rr 3 1; rc rr 4 3").replay();
    assert_eq!(replay.status(), Status::Playing);
}

#[test]
fn a_fatal_chord_is_effective_and_opens_its_safe_cells_and_a_fatal_step_is_not() {
    check("lc lr 3 1; lc lr 4 1", "step 3 1", [2, 0, 0, 1]);
    let replay = Script::new(BOARD, "lc lr 1 1; rc rr 4 4; mr 3 4; lc lr 4 1").replay();
    assert_eq!(counts(&replay), [1, 1, 1, 2]);
    assert_eq!(
        end(&replay),
        ("0001./11011/.2110/...F0".into(), Status::Lost)
    );
    let mut playback = replay.playback();
    let mut exploded_after = |moves| {
        playback.seek(moves);
        let cells = replay.layout().size().cells();
        cells
            .filter(|&cell| playback.is_exploded(cell))
            .collect::<Vec<_>>()
    };
    assert_eq!(exploded_after(3), [Cell::new(4, 3)]);
    assert_eq!(exploded_after(2), []);
}

#[test]
fn a_playback_shows_the_same_board_from_either_side() {
    let replay = Script::won().replay();
    let mut playback = replay.playback();
    let mut board_after = |moves| {
        playback.seek(moves);
        (playback.position().to_string(), playback.status())
    };
    let forwards: Vec<_> = (0..=5).map(&mut board_after).collect();
    assert_eq!(
        forwards[3],
        ("0001./1101./F211./..F..".into(), Status::Playing)
    );
    assert_eq!(forwards[5], ("0001./11011/F2110/12F10".into(), Status::Won));
    for moves in (0..=5).rev() {
        assert_eq!(board_after(moves), forwards[moves]);
    }
}

#[test]
fn the_ratios_follow_their_definitions() {
    // The mines wall off two corners of a beginner's board, one of which is left.
    let mines = [
        (1, 2),
        (2, 1),
        (2, 2),
        (7, 7),
        (7, 8),
        (8, 7),
        (3, 1),
        (3, 2),
        (1, 3),
        (2, 3),
    ];
    let mines = mines.map(|(row, col)| Cell::new(row, col));
    let layout = Layout::new(Size::new(8, 8).unwrap(), mines).unwrap();
    let mut game = Script::new(
        &layout.to_string(),
        "lc lr 1 8; rc rr 2 3; lc lr 5 5; lc lr 8 8",
    );
    game.events
        .iter_mut()
        .skip(6)
        .for_each(|event| event.0 = 4000);
    let found = game.replay().statistics();
    assert_eq!(
        (found.bbbv, found.bbbv_solved, found.openings, found.islands),
        (3, 2, 1, 2)
    );
    assert_eq!((found.clicks(), found.effective_clicks), (4, 3));
    let ratios = [
        found.bbbv_per_second(),
        found.ioe(),
        found.correctness(),
        found.throughput(),
    ];
    assert_eq!(ratios, [0.5, 0.5, 0.75, 2.0 / 3.0].map(Some));
    let grades =
        [found.qg(), found.stnb(), found.rqp()].map(|grade| format!("{:.3}", grade.unwrap()));
    assert_eq!(grades, ["5.278", "5.569", "8.000"]);
}

#[test]
fn a_ratio_that_would_divide_by_zero_is_none() {
    let at_once = Script::new("...x", "lc lr 1 1").replay().statistics();
    assert_eq!(
        (at_once.bbbv_per_second(), at_once.stnb(), at_once.ioe()),
        (None, None, Some(1.0))
    );
    let untouched = Script::new("...x", "").replay().statistics();
    assert_eq!(
        (untouched.ioe(), untouched.qg(), untouched.path),
        (None, None, 0.0)
    );
}
