use demine::{Error, ErrorKind, Preset, Rules, Settings, Size};

fn check(rows: u32, cols: u32, mines: Option<u32>, rules: Rules) -> Result<Settings, Error> {
    Ok(Settings::new(rules.size(rows, cols)?, mines, rules)?)
}

/// The fewest and the most mines that are accepted.
fn mine_range(rows: u32, cols: u32, rules: Rules) -> Option<(u32, u32)> {
    let accepted = |&mines: &u32| check(rows, cols, Some(mines), rules).is_ok();
    let counts = (0..=rows * cols + 1).filter(accepted);
    counts.clone().min().zip(counts.max())
}

#[test]
fn a_kata_board_has_3_to_50_rows_and_columns() {
    assert!(check(3, 50, None, Rules::Kata).is_ok());
    for (rows, cols) in [(2, 5), (5, 2), (51, 3), (3, 51)] {
        assert_eq!(
            check(rows, cols, None, Rules::Kata).unwrap_err().kind(),
            ErrorKind::BadSize
        );
    }
}

#[test]
fn other_boards_have_1_to_255_rows_and_columns() {
    for rules in [Rules::Classic, Rules::Modern, Rules::NoGuess] {
        assert!(check(1, 255, Some(1), rules).is_ok());
        assert_eq!(
            check(0, 9, Some(1), rules).unwrap_err().kind(),
            ErrorKind::BadSize
        );
        assert_eq!(
            check(9, 256, Some(1), rules).unwrap_err().kind(),
            ErrorKind::BadSize
        );
    }
}

#[test]
fn kata_mines_cover_20_percent_rounded_up_to_60_percent_rounded_down() {
    assert_eq!(mine_range(3, 3, Rules::Kata), Some((2, 5)));
    assert_eq!(mine_range(9, 9, Rules::Kata), Some((17, 48)));
    assert_eq!(mine_range(10, 10, Rules::Kata), Some((20, 60)));
}

#[test]
fn classic_mines_leave_one_safe_cell() {
    assert_eq!(mine_range(3, 3, Rules::Classic), Some((1, 8)));
    assert_eq!(mine_range(1, 1, Rules::Classic), None);
}

#[test]
fn modern_and_noguess_mines_leave_room_for_any_first_opening() {
    for rules in [Rules::Modern, Rules::NoGuess] {
        assert_eq!(mine_range(4, 4, rules), Some((1, 7)));
        assert_eq!(mine_range(1, 5, rules), Some((1, 2)));
        assert_eq!(mine_range(2, 5, rules), Some((1, 4)));
        assert_eq!(mine_range(3, 3, rules), None);
    }
}

#[test]
fn only_the_kata_takes_a_size_without_a_mine_count() {
    assert!(check(9, 9, None, Rules::Kata).is_ok());
    assert_eq!(
        check(9, 9, None, Rules::Classic).unwrap_err().kind(),
        ErrorKind::BadMineCount
    );
}

#[test]
fn a_kata_refusal_states_the_range_and_how_to_lift_it() {
    assert_eq!(
        check(9, 9, Some(10), Rules::Kata).unwrap_err().to_string(),
        "a kata board of 9 by 9 takes 17 to 48 mines, not 10; rules=classic lifts that to 1 to 80"
    );
}

#[test]
fn the_presets_are_the_well_known_three() {
    let figures = |preset: Preset| (preset.size(), preset.mines());
    assert_eq!(figures(Preset::Beginner), (Size::new(9, 9).unwrap(), 10));
    assert_eq!(
        figures(Preset::Intermediate),
        (Size::new(16, 16).unwrap(), 40)
    );
    assert_eq!(figures(Preset::Expert), (Size::new(16, 30).unwrap(), 99));
}
