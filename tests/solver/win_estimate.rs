//! The chance of winning, and the best steps.

use demine::solver::{Analysis, Budget, Level, Options, Player, analyze};
use demine::{Cell, Game, Position, Preset, Rules, Seed, Size, Status};

use crate::oracle::{Oracle, chance};
use crate::{analysis, assert_close};

fn with(options: Options, position: &Position, mines: u32) -> Analysis {
    analyze(position, Some(mines), &options).unwrap()
}

#[test]
fn the_estimate_is_the_exact_chance_where_that_is_known() {
    assert_eq!(analysis(".1.1...", 2).win_estimate(), Some(2.0 / 3.0));
    assert_eq!(analysis("1.1", 1).win_estimate(), Some(1.0));
}

#[test]
fn a_protected_first_step_on_the_only_safe_cell_wins() {
    let (position, options) = (
        ".../.../...".parse().unwrap(),
        Options::default().rules(Rules::Classic),
    );
    assert_eq!(with(options, &position, 8).win_estimate(), Some(1.0));
    assert!(
        with(options.budget(Budget::NONE), &position, 8)
            .win_estimate()
            .unwrap()
            > 0.99
    );
}

#[test]
fn there_is_no_estimate_without_a_total_or_a_best_step() {
    let (position, options) = (".1.1...".parse().unwrap(), Options::default().candidates(3));
    for found in [
        analyze(&position, None, &options).unwrap(),
        with(options.best_step(false), &position, 2),
    ] {
        assert_eq!((found.win_estimate(), found.candidates()), (None, &[][..]));
    }
}

#[test]
fn an_estimate_is_never_certain_and_never_above_the_best_safety() {
    let unsearched = Options::default().endgame_layouts(0);
    for (picture, mines) in [(".1.", 1), ("1...0", 1), ("......../1.......", 11)] {
        for options in [unsearched, unsearched.budget(Budget::NONE)] {
            let found = with(options, &picture.parse().unwrap(), mines);
            let (estimate, best) = (found.win_estimate().unwrap(), found.best().unwrap());
            let is_proved = found.certain_mines().len() == mines as usize;
            assert!(
                estimate > 0.0 && estimate <= best.safety,
                "{picture}: {estimate}"
            );
            assert_eq!(estimate == 1.0, is_proved, "{picture}: {estimate}");
        }
    }
}

#[test]
fn before_the_first_step_the_estimate_is_the_strong_players_win_rate() {
    for (preset, rules, win_rate) in [
        (Preset::Beginner, Rules::Classic, 0.9174),
        (Preset::Intermediate, Rules::Classic, 0.7848),
        (Preset::Expert, Rules::Classic, 0.4142),
        (Preset::Expert, Rules::Modern, 0.5481),
        (Preset::Expert, Rules::Kata, 0.4142 * (1.0 - 99.0 / 480.0)),
    ] {
        let settings = preset.settings(Rules::Classic).unwrap();
        let (position, mines) = (Position::hidden(settings.size()), settings.mines().unwrap());
        let estimate = with(Options::default().rules(rules), &position, mines)
            .win_estimate()
            .unwrap();
        assert!(
            (estimate - win_rate).abs() < 0.01,
            "{preset:?}, {rules}: {estimate}"
        );
    }
}

/// A constant gets a squared error of about 0.25 here, and a 50/50 allows no less.
#[test]
fn at_the_last_guesses_the_estimate_tells_wins_from_losses() {
    let (settings, mut player) = (
        Preset::Expert.settings(Rules::Classic).unwrap(),
        Player::new(Level::Fast),
    );
    let options = Options::default().level(Level::Fast).endgame_layouts(0);
    let mut errors = Vec::new();
    for seed in 0..1500 {
        let (mut game, mut estimates) = (Game::new(settings, Seed::new(seed)), Vec::new());
        while !game.status().is_over() {
            let steps = player.steps(game.view()).unwrap().to_vec();
            if player.is_guessing() && game.open_cells() > 300 {
                estimates.push(with(options, game.position(), 99).win_estimate().unwrap());
            }
            game.play_all(&Vec::from_iter(steps.into_iter().map(demine::Move::Step)))
                .unwrap();
        }
        errors.extend(
            estimates
                .iter()
                .map(|estimate| estimate - f64::from(game.status() == Status::Won)),
        );
    }
    let mean =
        |power| errors.iter().map(|error| error.powi(power)).sum::<f64>() / errors.len() as f64;
    assert!(
        mean(1).abs() < 0.05 && mean(2) < 0.225,
        "{} and {}",
        mean(1),
        mean(2)
    );
}

#[test]
fn an_endgames_candidates_are_the_best_steps_with_their_exact_chances() {
    for (picture, mines) in [
        ("..../.1../.3../....", 4),
        (".1.1.../.......", 3),
        ("01../12../..../....", 4),
        ("1.1../.....", 2),
    ] {
        let position: Position = picture.parse().unwrap();
        let mut oracle = Oracle::new(&position).taking_safe_cells_first();
        let layouts = oracle.layouts(Some(mines));
        let steps: Vec<_> = oracle
            .closed()
            .filter(|&(index, _)| chance(&layouts, index) < 1.0)
            .collect();
        let best = oracle.wins(&layouts);
        let mut chance_with = |index| {
            oracle.wins_after(&layouts, index).unwrap_or(best) as f64 / layouts.len() as f64
        };
        let mut exact: Vec<(Cell, f64)> = steps
            .iter()
            .map(|&(index, cell)| (cell, chance_with(index)))
            .collect();
        exact.sort_by(|one, other| other.1.total_cmp(&one.1));
        for wanted in [1, 4, 100] {
            let found = with(Options::default().candidates(wanted), &position, mines);
            assert_eq!(found.candidates().len(), exact.len().min(wanted as usize));
            assert_eq!(found.candidates()[0].cell, found.best().unwrap().cell);
            for (candidate, in_its_place) in found.candidates().iter().zip(&exact) {
                let own = exact.iter().find(|step| step.0 == candidate.cell).unwrap();
                assert_close(candidate.win_estimate, own.1);
                assert_close(candidate.win_estimate, in_its_place.1);
                assert_close(
                    candidate.safety,
                    1.0 - found.probability(candidate.cell).unwrap(),
                );
            }
        }
    }
}

#[test]
fn candidates_start_with_the_best_step_and_fall_from_there() {
    let expert = Size::new(16, 30).unwrap();
    let corner = format!("1{}", &Position::hidden(expert).to_string()[1..]);
    let opened = format!("0{}", &corner[1..]);
    for picture in [&Position::hidden(expert).to_string(), &corner, &opened] {
        for options in [
            Options::default(),
            Options::default().rules(Rules::Modern),
            Options::default().budget(Budget::NONE),
        ] {
            let found = with(options.candidates(40), &picture.parse().unwrap(), 99);
            let (candidates, best) = (found.candidates(), found.best().unwrap());
            assert_eq!(
                (candidates[0].cell, candidates[0].safety),
                (best.cell, best.safety)
            );
            assert_eq!(Some(candidates[0].win_estimate), found.win_estimate());
            assert!(candidates.is_sorted_by(|one, other| one.win_estimate >= other.win_estimate));
            assert!(
                candidates
                    .iter()
                    .all(|step| 0.0 < step.win_estimate && step.win_estimate < step.safety)
            );
            let cells: std::collections::HashSet<_> =
                candidates.iter().map(|step| step.cell).collect();
            assert_eq!(cells.len(), 40);
        }
    }
}

#[test]
fn a_corner_is_rated_above_the_middle_of_an_expert_board() {
    let position = Position::hidden(Size::new(16, 30).unwrap());
    let found = with(
        Options::default()
            .rules(Rules::Classic)
            .candidates(u32::MAX),
        &position,
        99,
    );
    let of = |row, col| {
        found
            .candidates()
            .iter()
            .find(|step| step.cell == Cell::new(row, col))
            .unwrap()
            .win_estimate
    };
    assert_eq!(found.candidates().len(), 480);
    assert!(
        of(16, 30) > of(8, 15) + 0.02,
        "{} and {}",
        of(16, 30),
        of(8, 15)
    );
}

/// Three long 50/50s along the top of an open board. The corner can tell the first, so two are sealed.
fn three_chains() -> demine::Position {
    let top = format!(
        "..4.4.4..5..4.4.4..5..4.4.4..3/{}/2{}2/{}/",
        ".".repeat(30),
        "3".repeat(28),
        "0".repeat(30)
    );
    let below =
        format!("{}0/{}10/", "1".repeat(29), ".".repeat(28)) + &vec![".".repeat(30); 6].join("/");
    (top + &below).parse().unwrap()
}

#[test]
fn each_sealed_fifty_fifty_halves_the_estimate_however_long_it_is() {
    let found = analyze(
        &three_chains(),
        Some(72),
        &Options::default().candidates(60),
    )
    .unwrap();
    assert!(found.best().unwrap().win_chance.is_none());
    assert!((0.1..=0.25).contains(&found.win_estimate().unwrap()));
    assert!(
        found
            .candidates()
            .iter()
            .all(|step| step.win_estimate <= 0.25)
    );
}

#[test]
fn the_factors_hold_without_a_budget_and_without_time() {
    let options = Options::default().candidates(60);
    for options in [
        options.budget(Budget::NONE),
        options.time_limit(Some(std::time::Duration::ZERO)),
    ] {
        assert!(with(options, &three_chains(), 72).win_estimate().unwrap() <= 0.25);
    }
}

#[test]
fn a_sealed_region_gives_its_best_step_even_where_the_rest_is_estimated() {
    let pocket = "......2...20/.23.2..2..30/..........30/..........20/233333333210/233333333332";
    let position = format!("{pocket}{}", "/............".repeat(6))
        .parse()
        .unwrap();
    let found = with(Options::default().candidates(3), &position, 34);
    assert!(found.best().unwrap().win_chance.is_none());
    assert_ne!(found.best().unwrap().cell, Cell::new(1, 5));
}

#[test]
fn noguess_rules_promise_nothing_where_a_guess_is_plainly_forced() {
    let found = with(
        Options::default().rules(Rules::NoGuess),
        &".1001../.1001..".parse().unwrap(),
        2,
    );
    assert_eq!(found.win_estimate(), Some(0.25));
}

#[test]
fn no_estimate_is_above_the_safety_of_its_step() {
    let (mut player, mut risky) = (Player::new(Level::Fast), 0);
    for seed in 0..300 {
        let mut game = Game::new(
            Preset::Expert.settings(Rules::Modern).unwrap(),
            Seed::new(seed),
        );
        while !game.status().is_over() {
            let steps = player.steps(game.view()).unwrap().to_vec();
            if player.is_guessing() && game.open_cells() > 0 {
                let options = Options::default()
                    .level(Level::Fast)
                    .endgame_layouts(0)
                    .candidates(3);
                let found = analyze(game.position(), Some(99), &options).unwrap();
                assert!(found.win_estimate().unwrap() <= found.best().unwrap().safety);
                assert!(
                    found
                        .candidates()
                        .iter()
                        .all(|step| step.win_estimate <= step.safety)
                );
                risky += usize::from(found.best().unwrap().safety < 0.6);
            }
            steps.into_iter().for_each(|cell| drop(game.step(cell)));
        }
    }
    assert!(risky > 50);
}

#[test]
fn a_noguess_game_is_sure_to_be_won_unless_it_is_begun_elsewhere() {
    let estimate = |game: &Game| {
        with(
            Options::default().rules(game.view().rules()),
            game.position(),
            99,
        )
        .win_estimate()
    };
    let mut game = Game::new(
        Preset::Expert.settings(Rules::NoGuess).unwrap(),
        Seed::new(1),
    );
    assert_eq!(estimate(&game), Some(1.0));
    game.step(Cell::new(8, 8)).unwrap();
    assert_eq!(estimate(&game), Some(1.0));
    game.restart();
    let is_far_zero =
        |cell: &Cell| cell.col() > 22 && game.layout().unwrap().number(*cell) == Some(0);
    game.step(game.size().cells().find(is_far_zero).unwrap())
        .unwrap();
    assert!(estimate(&game) < Some(0.9));
}
