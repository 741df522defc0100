//! The rules under which luck never decides, held against every layout of small boards.

use demine::review::{Loss, Reviewer, Verdict};
use demine::solver::{Level, Options, Player, View, analyze};
use demine::{Cell, Game, Layout, Move, Preset, Rules, Seed, Status, Tile};

use crate::draws::fits;
use crate::oracle::{Oracle, chance};
use crate::positions::{Clues, Sample};
use crate::{assert_close, assert_even, settings};

const BOTH: [Rules; 2] = [Rules::Forgiving, Rules::Strict];

/// With 5 mines: a 50/50 in the first column, safe cells in the sixth, and beyond them two mines in four cells.
const EARLY: &str = ".3.20.../.3.20...";

fn game_at(position: &str, mines: u32, rules: Rules, seed: u64) -> Game {
    Game::from_position(
        View::new(&position.parse().unwrap(), mines, rules),
        Seed::new(seed),
    )
    .unwrap()
}

/// Each closed cell with its chance of a mine.
fn chances(game: &Game) -> Vec<(Cell, f64)> {
    let oracle = Oracle::new(game.position());
    let layouts = oracle.layouts(Some(game.mines()));
    oracle
        .closed()
        .map(|(index, cell)| (cell, chance(&layouts, index)))
        .collect()
}

/// Tries every step, and goes on after each that a careful player may make. Returns the forced guesses that it met.
fn try_every_careful_game(game: &Game) -> usize {
    let chances = chances(game);
    let safe = chances.iter().find(|one| one.1 == 0.0).map(|one| one.0);
    let mut forced = 0;
    for &(cell, chance) in &chances {
        let mut next = game.clone();
        let status = next.step(cell).unwrap();
        assert!(
            fits(next.layout().unwrap(), next.position())
                && next.layout().unwrap().mines() == game.mines()
        );
        if chance == 1.0 {
            assert_eq!(status, Status::Lost, "{cell} in {game:?}");
        } else if chance == 0.0 || safe.is_none() {
            assert_ne!(status, Status::Lost, "{cell} in {game:?}");
            forced += usize::from(safe.is_none());
            if status == Status::Playing && safe.is_none_or(|first| first == cell) {
                forced += try_every_careful_game(&next);
            }
        }
    }
    forced
}

#[test]
fn a_player_who_never_guesses_without_need_never_loses_and_a_proved_mine_always_does() {
    for (rules, (rows, cols, mines)) in BOTH
        .into_iter()
        .flat_map(|rules| [(2, 5, 3), (3, 4, 3), (1, 9, 3), (4, 4, 6)].map(|board| (rules, board)))
    {
        let mut forced = 0;
        for seed in 0..6 {
            let mut game = Game::new(settings(rows, cols, mines, rules), Seed::new(seed));
            game.step(Cell::new(1, 1)).unwrap();
            forced += if game.status().is_over() {
                0
            } else {
                try_every_careful_game(&game)
            };
        }
        assert!(forced > 0, "{rows} by {cols}");
    }
}

#[test]
fn under_strict_rules_a_guess_is_spared_beside_a_safe_cell_only_if_waiting_wins_no_more() {
    let (mut spared, mut punished) = (0, 0);
    for seed in 0..150 {
        let mut game = Game::new(settings(4, 5, 6, Rules::Strict), Seed::new(seed));
        game.step(Cell::new(1, 1)).unwrap();
        while !game.status().is_over() {
            let chances = chances(&game);
            let safest = chances
                .iter()
                .min_by(|one, other| one.1.total_cmp(&other.1))
                .unwrap();
            for &(cell, _) in chances
                .iter()
                .filter(|one| safest.1 == 0.0 && 0.0 < one.1 && one.1 < 1.0)
            {
                if game.clone().step(cell) == Ok(Status::Lost) {
                    punished += 1;
                    continue;
                }
                spared += 1;
                // Opening every safe cell, whatever they show, must not always decide it.
                assert!(may_stay_undecided(&game, cell), "{cell} in {game:?}");
            }
            game.step(safest.0).unwrap();
        }
    }
    assert!(spared > 20 && punished > 1000, "{spared} and {punished}");
}

/// Whether, in each layout with a mine there, logic alone leaves `cell` in doubt.
fn may_stay_undecided(game: &Game, cell: Cell) -> bool {
    let oracle = Oracle::new(game.position());
    let (layouts, index) = (oracle.layouts(Some(game.mines())), oracle.index(cell));
    layouts
        .iter()
        .filter(|&&layout| layout >> index & 1 == 1)
        .all(|&layout| {
            let mut left = layouts.clone();
            for _ in oracle.closed() {
                let safe = Vec::from_iter(
                    oracle
                        .closed()
                        .map(|one| one.0)
                        .filter(|&one| chance(&left, one) == 0.0),
                );
                left.retain(|&other| {
                    safe.iter()
                        .all(|&one| oracle.shown(other, one) == oracle.shown(layout, one))
                });
            }
            chance(&left, index) < 1.0
        })
}

#[test]
fn a_fifty_fifty_may_be_taken_early_and_any_other_guess_goes_by_the_rules() {
    let mut lost = [0, 0];
    for seed in 0..200 {
        for (rules, lost) in BOTH.into_iter().zip(&mut lost) {
            let game = game_at(EARLY, 5, rules, seed);
            assert_eq!(
                game.clone().step(Cell::new(1 + seed as u32 % 2, 1)),
                Ok(Status::Playing)
            );
            *lost += u32::from(game.clone().step(Cell::new(1, 8)) == Ok(Status::Lost));
        }
    }
    assert!((70..130).contains(&lost[0]) && lost[1] == 200, "{lost:?}");
}

#[test]
fn the_mines_are_laid_again_evenly() {
    for (position, rules, cell, is_mine) in [
        ("1.../..../...2", Rules::Forgiving, Cell::new(2, 2), false),
        ("0.../..../...2", Rules::Strict, Cell::new(1, 4), true),
    ] {
        let oracle = Oracle::new(&position.parse().unwrap());
        let mut layouts = oracle.layouts(Some(4));
        layouts.retain(|layout| (layout >> oracle.index(cell) & 1 == 1) == is_mine);
        let after_the_step = |seed| {
            let mut game = game_at(position, 4, rules, seed);
            game.step(cell).unwrap();
            game.layout().unwrap().clone()
        };
        assert_even(
            (0..200 * layouts.len() as u64).map(after_the_step),
            &layouts,
        );
    }
}

#[test]
fn a_chord_is_one_guess() {
    for seed in 0..30 {
        let mut forced = game_at("1F../....", 2, Rules::Strict, seed);
        assert_ne!(forced.chord(Cell::new(1, 1)), Ok(Status::Lost));
        let mut needless = game_at("1F..0/.....", 2, Rules::Strict, seed);
        assert_eq!(needless.chord(Cell::new(1, 1)), Ok(Status::Lost));
    }
}

#[test]
fn the_player_wins_every_game_and_its_review_has_no_risk_and_no_luck() {
    let (mut player, mut reviewer, mut relaid) =
        (Player::new(Level::Strong), Reviewer::default(), 0);
    for (seed, rules) in (0..40).zip(BOTH.into_iter().cycle()) {
        let mut game = Game::new(Preset::Expert.settings(rules).unwrap(), Seed::new(seed));
        assert_eq!(game.play_out(&mut player), Ok(Status::Won));
        let dealt = Layout::deal(
            game.settings().unwrap(),
            Seed::new(seed),
            game.first_step().unwrap(),
        );
        relaid += u32::from(dealt.ok().as_ref() != game.layout().ok());
        let review = reviewer.review(&game);
        assert_eq!(
            (review.count(Some(Verdict::Safe)), review.luck()),
            (review.steps().len(), Some(0.0))
        );

        let (end, mut again) = (game.to_string(), Game::restore(&game.save()).unwrap());
        while again.undo().is_ok() {}
        let mut again = Game::restore(&again.save()).unwrap();
        while again.redo().is_ok() {}
        assert_eq!((again.to_string(), again.layout()), (end, game.layout()));
    }
    assert!(relaid > 10, "{relaid}");
}

#[test]
fn a_restored_game_goes_on_as_the_saved_one_does() {
    let player = &mut Player::new(Level::Fast);
    for seed in 0..20 {
        let mut game = Game::new(settings(9, 9, 30, Rules::Strict), Seed::new(seed));
        (0..4).for_each(|_| drop(game.play_round(player)));
        let mut again = Game::restore(&game.save()).unwrap();
        assert_eq!(
            (game.play_out(player), game.layout()),
            (again.play_out(player), again.layout())
        );
    }
}

#[test]
fn after_a_restart_any_first_step_is_safe_and_the_game_is_still_saved() {
    let mut game = Game::new(settings(4, 4, 7, Rules::Strict), Seed::new(1));
    game.step(Cell::new(1, 1)).unwrap();
    for cell in game.size().cells() {
        game.restart();
        assert_ne!(game.step(cell), Ok(Status::Lost));
        assert_eq!(Game::restore(&game.save()).unwrap().layout(), game.layout());
    }
}

#[test]
fn a_needless_guess_costs_its_risk_and_that_is_all_the_luck() {
    for seed in 0..20 {
        for (rules, risk) in BOTH.into_iter().zip([0.5, 1.0]) {
            let mut game = game_at(EARLY, 5, rules, seed);
            game.play_all(&[Cell::new(1, 1), Cell::new(1, 8)].map(Move::Step))
                .unwrap();
            let (review, is_lost) = (
                Reviewer::default().review(&game),
                game.status() == Status::Lost,
            );
            let [early, needless] = [0, 1].map(|index| review.steps()[index].appraisal);
            assert_eq!(
                (early.verdict, needless.verdict),
                (Some(Verdict::Safe), Some(Verdict::NeedlessGuess))
            );
            assert_eq!(
                (review.mistakes(), review.loss()),
                (vec![1], is_lost.then_some(Loss::Avoidable))
            );
            assert_close(needless.cost.unwrap(), risk);
            assert_close(review.luck().unwrap(), risk - f64::from(is_lost));
        }
    }
}

#[test]
fn an_analysis_and_a_hint_know_that_a_forced_guess_is_safe() {
    let game = game_at(".1.1...", 2, Rules::Strict, 1);
    let analysis = analyze(
        game.position(),
        Some(2),
        &Options::default().rules(Rules::Strict).candidates(9),
    )
    .unwrap();
    let best = analysis.best().unwrap();
    assert_eq!(
        (best.safety, best.win_chance, analysis.candidates().len()),
        (1.0, Some(1.0), 5)
    );
    assert_close(analysis.probability(best.cell).unwrap(), 1.0 / 3.0);
    let hint = game.hint(&mut Player::new(Level::Strong)).unwrap();
    assert!(
        hint.reason().is_guess() && hint.to_string().ends_with("the rules make it safe"),
        "{hint}"
    );
}

#[test]
fn past_the_budget_a_guess_is_forced() {
    let Sample { position, layout } = Clues::FullLattice.sample(60, 30, 1);
    let mut game = Game::load(layout, Rules::Forgiving);
    let clues = position
        .size()
        .cells()
        .filter(|&cell| position.tile(cell) != Some(Tile::Hidden));
    game.play_all(&Vec::from_iter(clues.map(Move::Step)))
        .unwrap();
    let estimate = analyze(
        game.position(),
        Some(game.mines()),
        &Options::default().best_step(false),
    )
    .unwrap();
    assert!(!estimate.is_exact() && !estimate.safe().is_empty());
    let is_unlikely = |&mine: &Cell| mine.row() > 20 && estimate.probability(mine) < Some(0.4);
    let mine = game
        .layout()
        .unwrap()
        .mine_cells()
        .find(is_unlikely)
        .unwrap();
    assert_eq!(game.step(mine), Ok(Status::Playing));
    assert!(fits(game.layout().unwrap(), game.position()));
}

#[test]
fn a_pocket_that_only_the_total_fixes_is_forced_too() {
    for (position, mines, cells) in [
        ("..111/..1.1", 2, &[(1, 1), (2, 1)][..]),
        ("00000/00000/00011/0012./112../.....", 4, &[(6, 1)]),
        ("....10.", 2, &[(1, 1), (1, 2), (1, 3)]),
    ] {
        for (seed, &(row, col)) in (0..24).zip(cells.iter().cycle()) {
            assert_ne!(
                game_at(position, mines, Rules::Strict, seed).step(Cell::new(row, col)),
                Ok(Status::Lost),
                "{position}"
            );
        }
    }
}

#[test]
fn a_loaded_board_that_no_rules_deal_is_judged_by_its_own() {
    let mut game = Game::load("xx./x../..x".parse::<Layout>().unwrap(), Rules::Strict);
    assert_eq!(
        game.play_out(&mut Player::new(Level::Fast)),
        Ok(Status::Won)
    );
    let review = Reviewer::default().review(&game);
    assert_eq!(review.count(Some(Verdict::Safe)), review.steps().len());
}
