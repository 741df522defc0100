//! Reviews of games: verdicts, costs and luck.

use demine::review::{Loss, Review, Reviewer, Verdict};
use demine::solver::{Budget, Level, Options, Player, analyze};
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
            "step 2 3  # risk 50.00%, a needless guess: 2 4 was safe",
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
fn a_chord_risks_every_cell_that_it_opens() {
    let chord = |flag: (u32, u32), row, col| {
        [
            Move::Flag(Cell::new(flag.0, flag.1)),
            Move::Chord(Cell::new(row, col)),
        ]
    };
    let board = Board::new("..x..x/......".parse::<Layout>().unwrap()).with_start(Cell::new(1, 4));
    let mut game = Game::load(board.unwrap(), Rules::Classic);
    game.play_all(&chord((1, 5), 1, 4)).unwrap();
    let found = Reviewer::default().review(&game).steps()[0].appraisal;
    assert_close(found.risk.unwrap(), 0.8);
    assert!(found.is_risk_exact && found.is_cost_exact && found.is_mistake());
}

#[test]
fn chords_risk_and_cost_what_brute_force_says() {
    let (mut reviewer, mut sure_to_kill, mut survivable) = (Reviewer::default(), 0, 0);
    for seed in 0..400 {
        let mut game = Game::new(settings(4, 4, 4, Rules::Modern), Seed::new(seed));
        game.step(Cell::new(1, 1)).unwrap();
        let is_hidden = |cell: &Cell| game.position().tile(*cell) == Some(Tile::Hidden);
        let around = |cell| Vec::from_iter(game.size().neighbours(cell).filter(is_hidden));
        let ones = game
            .size()
            .cells()
            .filter(|&cell| game.position().tile(cell) == Some(Tile::Open(1)));
        let Some(one) = ones
            .max_by_key(|&cell| around(cell).len())
            .filter(|&cell| around(cell).len() > 2)
        else {
            continue;
        };
        let mut opened = around(one);
        let flag = opened.remove(seed as usize % opened.len());
        let mut oracle = Oracle::new(game.position()).taking_safe_cells_first();
        let layouts = oracle.layouts(Some(4));
        let mut survivors = layouts.clone();
        survivors.retain(|&layout| {
            opened
                .iter()
                .all(|&cell| oracle.shown(layout, oracle.index(cell)).is_some())
        });
        let wins = if survivors.is_empty() {
            0
        } else {
            oracle.wins(&survivors)
        };
        let lost = oracle.wins(&layouts) - wins;
        game.play_all(&[Move::Flag(flag), Move::Chord(one)])
            .unwrap();
        let review = reviewer.review(&game);
        let found = review.steps()[1].appraisal;
        assert_close(
            found.risk.unwrap(),
            1.0 - survivors.len() as f64 / layouts.len() as f64,
        );
        assert_close(found.cost.unwrap(), lost as f64 / layouts.len() as f64);
        assert!(!survivors.is_empty() || review.loss() == Some(Loss::Avoidable));
        *if survivors.is_empty() {
            &mut sure_to_kill
        } else {
            &mut survivable
        } += 1;
    }
    assert!(sure_to_kill > 10 && survivable > 10);
}

#[test]
fn a_fifty_fifty_that_is_taken_early_is_no_mistake_and_its_loss_is_forced() {
    let review = Reviewer::default().review(&played("..x./....", &[step(1, 3)]));
    assert_eq!(
        review.steps()[0].appraisal.verdict,
        Some(Verdict::NeedlessGuess)
    );
    assert_eq!(
        (review.mistakes(), review.loss()),
        (vec![], Some(Loss::Forced))
    );
    let review = Reviewer::default().review(&played("..x.", &[step(1, 3)]));
    assert_eq!(
        (review.mistakes(), review.loss()),
        (vec![0], Some(Loss::Avoidable))
    );
}

#[test]
fn a_review_says_of_each_candidate_what_the_analysis_does() {
    let (mut player, mut reviewer, mut exact, mut estimated) =
        (Player::new(Level::Fast), Reviewer::default(), 0, 0);
    for seed in 0..40 {
        let mut game = Game::new(settings(9, 9, 19, Rules::Classic), Seed::new(seed));
        while !game.status().is_over() {
            let steps = player.steps(game.view()).unwrap().to_vec();
            if player.is_guessing() && game.open_cells() > 0 {
                let found =
                    analyze(game.position(), Some(19), &Options::default().candidates(3)).unwrap();
                for (rank, candidate) in found.candidates().iter().enumerate() {
                    let mut tried = game.clone();
                    tried.step(candidate.cell).unwrap();
                    let step = reviewer.review(&tried).steps().last().unwrap().appraisal;
                    // An estimate that would be an accusation may have been searched after all.
                    if found.are_candidates_exact() || !step.is_cost_exact {
                        assert_close(
                            step.cost.unwrap(),
                            found.win_estimate().unwrap() - candidate.win_estimate,
                        );
                    }
                    assert!(rank > 0 || step.verdict == Some(Verdict::BestGuess));
                    assert!(step.is_cost_exact || !found.are_candidates_exact());
                    *if step.is_cost_exact {
                        &mut exact
                    } else {
                        &mut estimated
                    } += 1;
                }
            }
            steps.into_iter().for_each(|cell| drop(game.step(cell)));
        }
    }
    assert!(exact > 50 && estimated > 50, "{exact} and {estimated}");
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
        assert_no_luck_on_average(&reviews(settings(4, 4, 4, rules), 1500, |game| {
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

fn last_step(layout: &str, opened: &[(u32, u32)]) -> demine::review::Appraisal {
    let mut game = Game::load(layout.parse::<Layout>().unwrap(), Rules::Classic);
    opened
        .iter()
        .for_each(|&(row, col)| drop(game.play(step(row, col))));
    Reviewer::default()
        .review(&game)
        .steps()
        .last()
        .unwrap()
        .appraisal
}

#[test]
fn an_estimate_that_would_accuse_a_best_step_is_searched_first() {
    let opened = [
        (4, 1),
        (1, 4),
        (3, 5),
        (4, 8),
        (1, 9),
        (3, 3),
        (5, 6),
        (5, 4),
        (1, 5),
        (1, 2),
        (4, 4),
    ];
    let found = last_step("x.x..x.x./.x.x..x../.......x./....xx.../xx......x", &opened);
    assert_eq!(found.verdict, Some(Verdict::BestGuess));
}

#[test]
fn a_cost_does_not_depend_on_the_order_of_the_steps_before() {
    let layout = "...x..../...xx.../...xxxxx/..x.x.../..xxx.../x..x..xx/..x..x../...x...x";
    let mut opened = [
        (4, 8),
        (5, 1),
        (6, 2),
        (6, 6),
        (7, 1),
        (7, 2),
        (7, 7),
        (7, 8),
        (8, 1),
        (8, 2),
        (8, 6),
        (8, 7),
        (2, 7),
    ];
    let forwards = last_step(layout, &opened);
    opened[..12].reverse();
    assert!((last_step(layout, &opened).cost.unwrap() - forwards.cost.unwrap()).abs() < 1e-6);
}
