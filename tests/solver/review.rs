//! Reviews of games: verdicts, costs and luck.

use demine::review::{Review, Reviewer, Verdict};
use demine::solver::{Budget, Level, Player};
use demine::{Board, Cell, Game, Layout, Move, Preset, Rules, Seed, Settings, Status, Tile};

use crate::oracle::{Oracle, chance};
use crate::{assert_close, settings};

fn played(layout: &str, moves: &[Move]) -> Game {
    let board = Board::new(layout.parse::<Layout>().unwrap()).with_start(Cell::new(1, 1));
    let mut game = Game::load(board.unwrap(), Rules::Classic);
    game.play_all(moves).unwrap();
    game
}

fn step(row: u32, col: u32) -> Move {
    Move::Step(Cell::new(row, col))
}

fn lines(game: &Game) -> Vec<String> {
    Reviewer::default()
        .review(game)
        .steps()
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn a_step_on_a_proved_mine_costs_the_whole_game() {
    let game = played("..x.", &[step(1, 3)]);
    assert_eq!(
        lines(&game),
        ["step 1 3  # risk 100%, a known mine: 1 4 was safe, and wins 100.0 points more"]
    );
    assert!(
        Reviewer::default()
            .review(&game)
            .fatal_step()
            .unwrap()
            .appraisal
            .was_avoidable()
    );
}

#[test]
fn a_guess_beside_a_safe_cell_is_needless_and_flags_are_left_out() {
    let flag = Move::Flag(Cell::new(1, 3));
    assert_eq!(
        lines(&played(
            "..x./....",
            &[step(2, 3), flag, Move::Chord(Cell::new(2, 3))]
        )),
        [
            "step 2 3  # risk 50.00%, a needless guess: 1 4 was safe",
            "chord 2 3  # risk 0%"
        ]
    );
}

#[test]
fn any_step_in_a_long_fifty_fifty_is_a_best_guess() {
    // No number tells whether the mines of column 3 are in rows 1 and 4, or in 2 and 5.
    let layout = "..x...x..x../.....x....x./...x....x.../..x...x....x/.......x....";
    for row in [1, 2, 4, 5] {
        let game = played(layout, &[step(3, 3), step(row, 3)]);
        let review = Reviewer::default().review(&game);
        let guess = review.steps().last().unwrap().appraisal;
        assert_close(guess.risk.unwrap(), 0.5);
        assert_eq!(guess.verdict, Some(Verdict::BestGuess), "row {row}");
    }
}

#[test]
fn a_chord_on_a_wrong_flag_is_judged_by_its_riskiest_cell() {
    let game = played(
        "..x./....",
        &[Move::Flag(Cell::new(2, 3)), Move::Chord(Cell::new(2, 2))],
    );
    let review = Reviewer::default().review(&game);
    let fatal = review.fatal_step().unwrap();
    assert_eq!(
        (fatal.appraisal.cell, fatal.appraisal.risk),
        (Cell::new(1, 3), Some(0.5))
    );
}

#[test]
fn a_protected_first_step_is_safe_and_an_unprotected_one_is_a_guess() {
    for (rules, risk) in [
        (Rules::Classic, 0.0),
        (Rules::Modern, 0.0),
        (Rules::Kata, 0.2),
    ] {
        let mut game = Game::new(settings(10, 10, 20, rules), Seed::new(1));
        assert_eq!(Reviewer::default().review(&game).steps(), []);
        game.step(Cell::new(1, 1)).unwrap();
        assert_close(
            Reviewer::default().review(&game).steps()[0]
                .appraisal
                .risk
                .unwrap(),
            risk,
        );
    }
}

#[test]
fn a_new_deal_starts_a_new_review() {
    let settings = settings(9, 9, 10, Rules::Classic);
    let mut game = Game::new(settings, Seed::new(1));
    game.play_out(&mut Player::new(Level::Fast)).unwrap();
    game.deal(settings, Seed::new(2));
    game.step(Cell::new(5, 5)).unwrap();
    assert_eq!(lines(&game), ["step 5 5  # risk 0%"]);
}

/// Steps on a hidden cell that `turn` picks, whatever the numbers say.
fn any_step(game: &Game, turn: u64) -> Move {
    let hidden = game
        .size()
        .cells()
        .filter(|&cell| game.position().tile(cell) == Some(Tile::Hidden));
    let hidden: Vec<_> = hidden.collect();
    Move::Step(hidden[Seed::new(turn).for_board(turn + 2).get() as usize % hidden.len()])
}

#[test]
fn risks_costs_and_verdicts_are_those_of_brute_force() {
    let (mut reviewer, mut seen) = (Reviewer::default(), Vec::new());
    for seed in 0..150 {
        let mut game = Game::new(settings(3, 4, 3, Rules::Classic), Seed::new(seed));
        game.step(Cell::new(1, 1)).unwrap();
        while !game.status().is_over() {
            let chosen = any_step(&game, 100 * seed + u64::from(game.open_cells()));
            let mut oracle = Oracle::new(game.position()).taking_safe_cells_first();
            let (layouts, index) = (oracle.layouts(Some(3)), oracle.index(chosen.cell()));
            let has_safe_cell = oracle
                .closed()
                .any(|(other, _)| chance(&layouts, other) == 0.0);
            let most = oracle.wins(&layouts);
            let lost = most - oracle.wins_after(&layouts, index).unwrap_or(most);
            let (risk, cost) = (chance(&layouts, index), lost as f64 / layouts.len() as f64);
            let verdict = match risk {
                0.0 => Verdict::Safe,
                1.0 => Verdict::KnownMine,
                _ if has_safe_cell => Verdict::NeedlessGuess,
                _ if cost <= 0.01 => Verdict::BestGuess,
                _ => Verdict::WorseGuess,
            };
            game.play(chosen).unwrap();
            let found = reviewer.review(&game).steps().last().unwrap().appraisal;
            assert_eq!(found.verdict, Some(verdict), "{game}");
            assert!(found.is_risk_exact && found.is_cost_exact);
            assert_close(found.risk.unwrap(), risk);
            assert_close(found.cost.unwrap(), cost);
            seen.push(verdict);
        }
    }
    assert!(Verdict::ALL.iter().all(|verdict| seen.contains(verdict)));
}

fn reviews(settings: Settings, games: u64, mut play: impl FnMut(&mut Game)) -> Vec<(Game, Review)> {
    let mut reviewer = Reviewer::default();
    let review = |number| {
        let mut game = Game::new(settings, Seed::new(5).for_board(number));
        play(&mut game);
        let review = reviewer.review(&game);
        (game, review)
    };
    (1..=games).map(review).collect()
}

fn mean_and_variance(samples: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = samples.clone().count() as f64;
    let mean = samples.clone().sum::<f64>() / count;
    (
        mean,
        samples.map(|sample| (sample - mean).powi(2)).sum::<f64>() / count,
    )
}

/// Four standard errors, which an honest mean of zero passes but once in 16,000 times.
#[track_caller]
fn assert_no_luck_on_average(reviews: &[(Game, Review)]) {
    let (mean, variance) =
        mean_and_variance(reviews.iter().map(|(_, review)| review.luck().unwrap()));
    assert!(
        variance > 0.001 && mean.abs() < 4.0 * (variance / reviews.len() as f64).sqrt(),
        "{mean}, {variance}"
    );
}

#[test]
fn the_players_own_games_have_no_mistakes_to_speak_of_and_their_luck_explains_most_results() {
    let mut player = Player::new(Level::Fast);
    let reviews = reviews(
        Preset::Expert.settings(Rules::Classic).unwrap(),
        300,
        |game| {
            game.play_out(&mut player).unwrap();
        },
    );
    let count = |verdict| {
        reviews
            .iter()
            .map(|(_, review)| review.count(verdict))
            .sum::<usize>()
    };
    assert_eq!(
        [None, Some(Verdict::NeedlessGuess), Some(Verdict::KnownMine)].map(count),
        [0; 3]
    );
    assert!(count(Some(Verdict::WorseGuess)) * 50 < count(Some(Verdict::BestGuess)));
    assert_no_luck_on_average(&reviews);
    let adjusted = reviews
        .iter()
        .map(|(game, review)| f64::from(game.status() == Status::Won) - review.luck().unwrap());
    assert!(mean_and_variance(adjusted).1 < 0.12);
}

#[test]
fn a_careless_player_has_no_luck_on_average_under_any_rules() {
    for rules in [Rules::Kata, Rules::Classic, Rules::Modern] {
        let mut turn = 0;
        assert_no_luck_on_average(&reviews(settings(5, 5, 5, rules), 1500, |game| {
            while !game.status().is_over() {
                turn += 1;
                game.play(any_step(game, turn)).unwrap();
            }
        }));
    }
}

/// It tries flags on the first row, and where that does not win, steps there with better odds than the position shows.
#[test]
fn a_player_that_learns_from_flags_which_fail_to_win_gets_no_luck_from_it() {
    let reviews = reviews(settings(3, 3, 2, Rules::Kata), 200, |game| {
        let cells: Vec<Cell> = game.size().cells().collect();
        for &other in &cells[1..] {
            let flags = [cells[0], other];
            let _ = game.play_all(&[flags.map(Move::Flag), flags.map(Move::Unflag)].concat());
        }
        let _ = game.step(cells[0]);
    });
    assert!(reviews.iter().any(|(_, review)| !review.steps().is_empty()));
    assert!(reviews.iter().all(|(_, review)| review.luck() == Some(0.0)));
}

#[test]
fn a_board_that_was_not_dealt_by_chance_alone_has_no_luck() {
    let mut dealt = Game::new(settings(9, 9, 10, Rules::NoGuess), Seed::new(1));
    dealt.step(Cell::new(5, 5)).unwrap();
    for game in [dealt, played("..x./....", &[step(2, 3)])] {
        assert_eq!(Reviewer::default().review(&game).luck(), None);
    }
}

#[test]
fn without_a_budget_a_guess_is_estimated_and_gets_no_verdict() {
    let review = Reviewer::new(Budget::NONE).review(&played("..x./....", &[step(2, 3)]));
    let found = review.steps()[0].appraisal;
    assert_eq!(
        (found.verdict, found.cost, found.is_risk_exact),
        (None, None, false)
    );
    assert!(
        found
            .to_string()
            .starts_with("risk about 50.00%, perhaps a guess"),
        "{found}"
    );
}

#[test]
fn what_a_reviewer_remembers_never_changes_a_review() {
    let mut player = Player::new(Level::Strong);
    let reviews = reviews(settings(10, 10, 25, Rules::Classic), 40, |game| {
        game.play_out(&mut player).unwrap();
    });
    for (game, review) in reviews {
        assert_eq!(Reviewer::default().review(&game), review);
    }
}
