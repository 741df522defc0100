//! The patterns that hints and reviews name.

use std::collections::BTreeMap;

use demine::review::Reviewer;
use demine::solver::{Level, Pattern, Player, Topic, View};
use demine::{Cell, Game, Move, Position, Preset, Rules, Seed, Size};

fn game_at(position: &Position, mines: u32) -> Game {
    Game::from_position(View::new(position, mines, Rules::Classic), Seed::new(1)).unwrap()
}

fn orientations(position: &str) -> impl Iterator<Item = Position> {
    let turn = |position: &Position| {
        let size = Size::new(position.size().cols(), position.size().rows()).unwrap();
        let tile = |cell: Cell| {
            position
                .tile(Cell::new(size.cols() + 1 - cell.col(), cell.row()))
                .unwrap()
        };
        Some(Position::from_tiles(size, &Vec::from_iter(size.cells().map(tile))).unwrap())
    };
    let upside_down = Vec::from_iter(position.rsplit('/')).join("/");
    [position, &upside_down]
        .map(|text| text.parse().unwrap())
        .into_iter()
        .flat_map(move |first| std::iter::successors(Some(first), turn).take(4))
}

#[test]
fn a_hint_and_the_review_of_its_step_name_the_pattern_in_any_orientation() {
    for (position, mines, pattern) in [
        ("1.1..", 2, Pattern::Basic),
        ("...../...../11...", 4, Pattern::OneOne),
        ("......./......./..121..", 5, Pattern::OneTwoOne),
        ("......../......../..1221..", 5, Pattern::OneTwoTwoOne),
        (".1..", 1, Pattern::Total),
    ] {
        for position in orientations(position) {
            let mut game = game_at(&position, mines);
            let hint = game.hint(&mut Player::new(Level::Fast)).unwrap();
            game.play(hint.chosen()).unwrap();
            let step = Reviewer::default().review(&game).steps()[0];
            assert_eq!(
                [hint.reason().pattern(), step.pattern()],
                [Some(pattern); 2],
                "{position}"
            );
        }
    }
}

#[test]
fn nearly_all_hints_from_two_clues_have_a_name_whose_numbers_are_no_higher_than_theirs() {
    let (mut player, mut seen) = (Player::new(Level::Fast), BTreeMap::<_, u32>::new());
    for seed in 0..300 {
        let mut game = Game::new(
            Preset::Expert.settings(Rules::Modern).unwrap(),
            Seed::new(seed),
        );
        while !game.status().is_over() {
            let hint = game.hint(&mut player).unwrap();
            let (told, pattern) = (hint.reason().told(), hint.reason().pattern());
            let hardest = told.iter().max_by_key(|one| (one.total, one.clues.len()));
            if let Some(pair) = hardest.filter(|one| !one.total && one.clues.len() == 2) {
                *seen.entry(pattern).or_default() += 1;
                let highest = pair
                    .clues
                    .iter()
                    .map(|&clue| game.position().tile(clue).unwrap().symbol())
                    .max();
                assert!(
                    pattern.is_none_or(|pattern| pattern
                        .name()
                        .bytes()
                        .filter(u8::is_ascii_digit)
                        .max()
                        <= highest),
                    "{hint}"
                );
            }
            let steps = Vec::from_iter(
                player
                    .steps(game.view())
                    .unwrap()
                    .iter()
                    .copied()
                    .map(Move::Step),
            );
            game.play_all(&steps).unwrap();
        }
    }
    assert!(
        20 * seen[&None] < seen.values().sum() && seen.len() > 10,
        "{seen:?}"
    );
}

#[test]
fn a_mistake_is_put_down_to_what_would_have_prevented_it() {
    let mut game = game_at(&"......./......./..121..".parse().unwrap(), 5);
    game.step(Cell::new(2, 3)).unwrap();
    let step = Reviewer::default().review(&game).steps()[0];
    assert_eq!(
        (step.topic, step.pattern()),
        (Topic::Pattern(Pattern::OneTwoOne), None)
    );
}

#[test]
fn the_manual_has_each_pattern_with_its_picture() {
    let page = include_str!("../../docs/patterns.md");
    for &pattern in Pattern::ALL {
        let picture = pattern
            .picture()
            .map(|picture| format!("```text\n{picture}```"))
            .unwrap_or_default();
        let section = page
            .split("\n### ")
            .find(|section| section.starts_with(&format!("`{pattern}`\n")));
        assert!(
            section.is_some_and(|section| section.contains(&picture)),
            "{pattern}:\n{picture}"
        );
    }
    assert_eq!(page.matches("\n### ").count(), Pattern::ALL.len());
}
