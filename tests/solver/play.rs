//! Whole games.

use std::time::Instant;

use demine::solver::{Level, Player, View};
use demine::{Cell, Game, Layout, Preset, Rules, Seed, Settings, Size, Status};

use crate::settings;

/// The wins on every layout of `mines` that the first step leaves possible, and their number.
fn wins_on_every_layout(level: Level, side: u32, mines: u32, rules: Rules) -> (u32, u32) {
    let size = Size::new(side, side).unwrap();
    let mut player = Player::new(level);
    let first = player
        .steps(View::new(&demine::Position::hidden(size), mines, rules))
        .unwrap()[0];
    let (mut wins, mut games) = (0, 0);
    for bits in (0..1u32 << size.area()).filter(|bits| bits.count_ones() == mines) {
        let cells = size
            .cells()
            .enumerate()
            .filter(|(index, _)| bits >> index & 1 == 1);
        let layout = Layout::new(size, cells.map(|(_, cell)| cell)).unwrap();
        if !(rules.protects_first_step() && layout.is_mine(first)) {
            let mut game = Game::load(layout, rules);
            game.step(first).unwrap();
            wins += u32::from(game.play_out(&mut player).unwrap() == Status::Won);
            games += 1;
        }
    }
    (wins, games)
}

#[test]
fn a_mine_total_out_of_bounds_is_refused_although_a_cell_is_safe() {
    for (position, mines, bounds) in [
        ("0.....0", 100, "between 0 and 3"),
        ("0.....0", 4, "between 0 and 3"),
        ("1..0", 0, "can only be 1"),
        ("01.../.....", 0, "between 1 and 5"),
        ("01.../.....", 6, "between 1 and 5"),
        ("..../11..", 8, "between 1 and 3"),
    ] {
        let position = position.parse().unwrap();
        let view = View::new(&position, mines, Rules::Classic);
        let mut player = Player::new(Level::Fast);
        for refusal in [player.steps(view).err(), player.advise(view).err()] {
            let message = refusal.expect(bounds).to_string();
            assert!(message.contains(bounds), "{position}: {message}");
        }
    }
}

#[test]
fn strong_and_max_play_the_tiny_boards_with_known_optima_perfectly() {
    for (side, mines, rules, optimum) in [
        (3, 1, Rules::Classic, (8, 8)),
        (3, 2, Rules::Classic, (24, 28)),
        (3, 3, Rules::Classic, (33, 56)),
        (4, 2, Rules::Classic, (102, 105)),
        (4, 3, Rules::Classic, (400, 455)),
        (4, 4, Rules::Classic, (961, 1365)),
        (4, 4, Rules::Kata, (961, 1820)),
    ] {
        for level in [Level::Strong, Level::Max] {
            assert_eq!(wins_on_every_layout(level, side, mines, rules), optimum);
        }
    }
}

#[test]
fn every_level_takes_a_long_fifty_fifty_before_a_far_safer_guess() {
    // The four hidden cells of column 10 hold their two mines in one of two ways, which no number tells apart.
    let position = "..........10/..........10/.........210/..........10/..........10";
    let position = position.parse().unwrap();
    for &level in Level::ALL {
        let view = View::new(&position, 11, Rules::Classic);
        let step = Player::new(level).steps(view).unwrap()[0];
        assert_eq!(step.col(), 10, "{level}");
    }
}

fn step_all(game: &mut Game, steps: &[Cell]) {
    for &step in steps {
        if !game.status().is_over() {
            game.step(step).unwrap();
        }
    }
}

#[test]
fn what_a_player_remembers_never_changes_its_answer() {
    for (level, games) in [(Level::Fast, 30), (Level::Strong, 6)] {
        let mut veteran = Player::new(level);
        for seed in 0..games {
            let preset = Preset::ALL[seed as usize % Preset::ALL.len()];
            let mut game = Game::new(preset.settings(Rules::Classic).unwrap(), Seed::new(seed));
            while !game.status().is_over() {
                let steps = veteran.steps(game.view()).unwrap().to_vec();
                assert_eq!(Player::new(level).steps(game.view()).unwrap(), steps);
                // Half a round is a position that the player has not foreseen.
                step_all(&mut game, &steps[..steps.len().div_ceil(2)]);
            }
        }
    }
}

#[test]
fn a_player_recovers_from_a_position_that_cannot_be() {
    let mut player = Player::new(Level::Fast);
    let mut steps = |position: &str| {
        player
            .steps(View::new(&position.parse().unwrap(), 2, Rules::Classic))
            .map(<[Cell]>::to_vec)
    };
    assert_eq!(steps("1.1.."), Ok(vec![Cell::new(1, 4)]));
    assert!(steps("111..").is_err());
    assert_eq!(steps("..1.1"), Ok(vec![Cell::new(1, 2)]));
}

#[test]
fn playing_with_reasons_ends_as_playing_without() {
    let mut player = Player::new(Level::Fast);
    for seed in 0..40 {
        let mut quiet = Game::new(
            Preset::Expert.settings(Rules::Classic).unwrap(),
            Seed::new(seed),
        );
        let mut explained = quiet.clone();
        while !explained.status().is_over() {
            explained.play_round(&mut player).unwrap();
        }
        assert_eq!(quiet.play_out(&mut player).unwrap(), explained.status());
        assert_eq!(quiet.open_cells(), explained.open_cells());
    }
}

#[test]
fn a_deadline_that_has_passed_still_gets_a_move() {
    let mut player = Player::new(Level::Max);
    let mut game = Game::new(
        Preset::Expert.settings(Rules::Modern).unwrap(),
        Seed::new(3),
    );
    while !game.status().is_over() {
        let steps = player
            .steps_before(game.view(), Instant::now())
            .unwrap()
            .to_vec();
        let open = game.open_cells();
        step_all(&mut game, &steps);
        assert!(game.open_cells() > open || game.status() == Status::Lost);
    }
}

fn wins(level: Level, settings: Settings, games: u64) -> usize {
    let mut player = Player::new(level);
    let is_won = |&seed: &u64| {
        Game::new(settings, Seed::new(seed))
            .play_out(&mut player)
            .unwrap()
            == Status::Won
    };
    (0..games).filter(is_won).count()
}

/// The policy wins 8.5% of these. With its weights zeroed it wins 6.6%, and the bar lies five standard
/// errors from each.
#[test]
fn the_policy_wins_clearly_more_dense_boards_than_safety_alone() {
    let wins = wins(Level::Fast, settings(10, 10, 30, Rules::Classic), 20_000);
    assert!(wins > 1500, "{wins} of 20,000");
}

#[test]
fn either_way_round_an_expert_board_is_won_about_two_times_in_five() {
    for (rows, cols) in [(16, 30), (30, 16)] {
        let wins = wins(Level::Fast, settings(rows, cols, 99, Rules::Classic), 600);
        assert!((210..280).contains(&wins), "{wins} of 600");
    }
}

#[test]
fn every_level_wins_on_a_single_row_and_a_single_column() {
    for &level in Level::ALL {
        for (rows, cols) in [(1, 255), (40, 1)] {
            assert!(wins(level, settings(rows, cols, 2, Rules::Classic), 10) >= 7);
        }
    }
}
