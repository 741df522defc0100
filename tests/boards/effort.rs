//! Openings and 3BV.

use demine::{Game, Layout, Rules, Tile};
use proptest::prelude::*;

use crate::support::*;

fn openings_and_bbbv(layout: &Layout) -> (u32, u32) {
    (layout.openings(), layout.bbbv())
}

#[test]
fn a_board_without_mines_is_one_opening_and_a_full_one_takes_no_step() {
    assert_eq!(openings_and_bbbv(&layout(".../...")), (1, 1));
    assert_eq!(openings_and_bbbv(&layout("xx/xx")), (0, 0));
}

#[test]
fn a_number_that_touches_no_zero_takes_a_step_of_its_own() {
    assert_eq!(openings_and_bbbv(&layout(".../.x./...")), (0, 8));
}

#[test]
fn zeros_that_touch_at_a_corner_are_one_opening() {
    assert_eq!(openings_and_bbbv(&layout("...x/..../..../x...")), (1, 1));
}

/// Clears the board, zeros first, and counts the steps.
fn counted_by_playing(layout: &Layout) -> (u32, u32) {
    let mut game = Game::load(layout.clone(), Rules::Classic);
    let mut steps_on = |numbers: std::ops::Range<u8>| {
        let mut steps = 0;
        for cell in layout.size().cells() {
            let is_wanted = layout
                .number(cell)
                .is_some_and(|number| numbers.contains(&number));
            if is_wanted && game.position().tile(cell) == Some(Tile::Hidden) {
                game.step(cell).unwrap();
                steps += 1;
            }
        }
        steps
    };
    let openings = steps_on(0..1);
    (openings, openings + steps_on(1..9))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_counts_are_those_of_playing_the_board(
        layout in layouts(1..20u32, prop_oneof![1..40u32, 250..=255u32]),
    ) {
        prop_assert_eq!(openings_and_bbbv(&layout), counted_by_playing(&layout));
    }
}
