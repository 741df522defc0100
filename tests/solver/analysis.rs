//! Flags, first steps, endgame limits and positions that cannot be.

use demine::solver::{Options, analyze};
use demine::{Cell, Position, Rules, Size};

use crate::{analysis, assert_close};

fn refusal(position: &str, mines: Option<u32>, options: Options) -> String {
    analyze(&position.parse().unwrap(), mines, &options)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_wrong_flag_misleads_nothing_and_is_reported() {
    let flagged = analysis("F1.1...", 1);
    assert_eq!(flagged.wrong_flags(), [Cell::new(1, 1)]);
    assert_eq!(flagged.certain_mines(), [Cell::new(1, 3)]);
}

#[test]
fn a_trusted_flag_is_a_mine() {
    let options = Options::default().trust_flags(true);
    let trusted = analyze(&"F1.1...".parse().unwrap(), Some(2), &options).unwrap();
    assert_eq!(trusted.certain_mines(), [Cell::new(1, 1), Cell::new(1, 5)]);
    assert!(refusal("F1F", None, options).contains("the number at 1 2"));
}

#[test]
fn a_number_that_cannot_be_met_is_named() {
    assert!(refusal(".4/..", None, Options::default()).contains("the number at 1 2"));
    assert!(refusal("../12/..", Some(2), Options::default()).contains("the number at 2 "));
}

#[test]
fn a_total_that_cannot_be_gets_the_possible_range() {
    for mines in [0, 5, u32::MAX] {
        let message = refusal(".1.1...", Some(mines), Options::default());
        assert!(message.contains("between 1 and 4"), "{message}");
    }
    assert!(refusal("1.", Some(0), Options::default()).contains("can only be 1, not 0"));
}

#[test]
fn a_protected_first_step_is_safe_and_wins_more() {
    let empty = Position::hidden(Size::new(3, 3).unwrap());
    let best = |rules| {
        analyze(&empty, Some(2), &Options::default().rules(rules))
            .unwrap()
            .best()
            .unwrap()
    };
    assert_close(best(Rules::Kata).safety, 7.0 / 9.0);
    assert_close(best(Rules::Classic).safety, 1.0);
    assert_close(best(Rules::Classic).win_chance.unwrap(), 24.0 / 28.0);
}

#[test]
fn the_endgame_is_searched_up_to_its_limit_and_not_past_it() {
    let with_360_layouts = "...../.1.../.3.../.....".parse().unwrap();
    let best = |limit| {
        analyze(
            &with_360_layouts,
            Some(5),
            &Options::default().endgame_layouts(limit),
        )
        .unwrap()
        .best()
        .unwrap()
    };
    assert_close(best(360).win_chance.unwrap(), 285.0 / 360.0);
    assert_eq!(best(359).win_chance, None);
}

#[test]
fn more_than_5000_layouts_are_searched_by_default() {
    let case = include_str!("../data/positions.jsonl")
        .lines()
        .find(|line| line.contains(r#""layouts":"6809""#));
    let case: serde_json::Value = serde_json::from_str(case.unwrap()).unwrap();
    let best = analysis(case["position"].as_str().unwrap(), 22)
        .best()
        .unwrap();
    assert!(
        best.win_chance
            .is_some_and(|chance| chance > 0.0 && chance <= best.safety)
    );
}

#[test]
fn a_hidden_5_by_5_with_4_mines_is_searched_to_the_end_by_default() {
    let best = analysis("...../...../...../...../.....", 4).best().unwrap();
    assert_close(best.win_chance.unwrap(), 8236.0 / 12_650.0);
}

#[test]
fn a_symmetric_position_wins_as_often_as_its_lopsided_twin() {
    // The flags change no choice, but leave the board no symmetry.
    let options = Options::default().trust_flags(true);
    let win_chance = |position: &str, mines| {
        let analysis = analyze(&position.parse().unwrap(), Some(mines), &options).unwrap();
        assert!(analysis.layouts_log10().unwrap() > 2000f64.log10());
        analysis.best().unwrap().win_chance.unwrap()
    };
    assert_close(
        win_chance("...../...../..6../...../.....", 8),
        win_chance(".....FF/.....FF/..6..FF/.....FF/.....FF/FFFFFFF", 25),
    );
}

#[test]
fn a_first_step_that_opens_a_zero_has_no_chance_of_winning() {
    let empty = Position::hidden(Size::new(4, 4).unwrap());
    let options = Options::default().rules(Rules::Modern);
    let best = analyze(&empty, Some(2), &options).unwrap().best().unwrap();
    assert_eq!((best.safety, best.win_chance), (1.0, None));
}

#[test]
fn a_finished_board_has_no_best_step() {
    assert_eq!(analysis("1.1", 1).best(), None);
}
