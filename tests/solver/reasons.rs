//! Each move comes with the simplest reason there is for it.

use demine::Rules;
use demine::solver::{Level, Player, View};

fn advice(position: &str, mines: u32) -> Vec<String> {
    let position = position.parse().unwrap();
    let round = Player::new(Level::Fast)
        .advise(View::new(&position, mines, Rules::Classic))
        .unwrap();
    round
        .iter()
        .map(|advice| format!("{:?} {}: {}", advice.action, advice.cell, advice.reason))
        .collect()
}

#[test]
fn one_clue_finds_a_mine_and_another_then_clears_its_neighbour() {
    assert_eq!(
        advice("1.1..", 2),
        [
            "Flag 1 2: the 1 at 1 1 has no other place for its mines",
            "Step 1 4: the 1 at 1 3 has all its mines"
        ]
    );
}

#[test]
fn a_mine_that_has_its_flag_needs_no_move_but_is_proved_where_it_is_needed() {
    assert_eq!(
        advice("1F1..", 2),
        ["Step 1 4: the 1 at 1 1 forces a mine at 1 2, so the 1 at 1 3 has all its mines"]
    );
}

#[test]
fn two_overlapping_clues_are_both_named() {
    assert_eq!(
        advice("11../....", 2)[0],
        "Step 1 3: 1-1: the 1 at 1 1 and the 1 at 1 2 leave no room for a mine here"
    );
}

#[test]
fn a_proof_by_counting_names_only_the_clues_that_it_needs() {
    assert_eq!(
        advice("01..../12..../.....1/......", 5)[0],
        "Step 3 3: the 2 at 2 2, the 1 at 1 2 and the 1 at 2 1 leave no room for a mine here"
    );
}

#[test]
fn the_mine_total_is_named_when_it_decides() {
    assert_eq!(
        advice(".1..", 1),
        ["Step 1 4: the 1 at 1 2 and the mine total of 1 leave no room for a mine here"]
    );
}

#[test]
fn a_guess_says_so_and_states_its_safety() {
    assert_eq!(advice(".1.", 1), ["Step 1 1: guess, 50.0% safe"]);
}

#[test]
fn a_protected_first_step_is_no_guess() {
    assert_eq!(advice("...", 1), ["Step 1 1: the first step is safe"]);
}
