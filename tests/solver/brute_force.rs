//! Seeded small boards, on which every layout and every line of play can be tried.

use demine::solver::{Action, Budget, Level, Options, Player, View, analyze};
use demine::{Position, Rules, Size, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::assert_close;
use crate::oracle::{Mines, Oracle, chance};

/// Part of a true board with flags anywhere, and its mines.
fn positions() -> impl Strategy<Value = (Position, u32)> {
    (1..=4u32, 1..=16u32, any::<[u16; 6]>()).prop_map(|(rows, cols, bits)| {
        let size = Size::new(rows, cols.min(16 / rows)).unwrap();
        let board = Oracle::new(&Position::hidden(size));
        let layout = Mines::from(bits[0] & bits[1]) & ((1 << size.area()) - 1);
        let symbol = |index: usize| match board.shown(layout, index) {
            Some(number) if (bits[2] & bits[3]) >> index & 1 == 1 => char::from(b'0' + number),
            _ if (bits[4] & bits[5]) >> index & 1 == 1 => 'F',
            _ => '.',
        };
        let cols = size.cols() as usize;
        let row = |row| (0..cols).map(|col| symbol(row * cols + col)).collect();
        let rows: Vec<String> = (0..rows as usize).map(row).collect();
        (rows.join("/").parse().unwrap(), layout.count_ones())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn chances_match_for_any_total_and_impossible_totals_are_refused((position, mines) in positions(), change in -2..=2) {
        let mines = mines.saturating_add_signed(change);
        let board = Oracle::new(&position);
        let layouts = board.layouts(Some(mines));
        let analysis = analyze(&position, Some(mines), &Options::default().best_step(false));
        prop_assert_eq!(analysis.is_err(), layouts.is_empty());
        if let Ok(analysis) = analysis {
            assert_close(analysis.layouts_log10().unwrap(), (layouts.len() as f64).log10());
            for (index, cell) in board.closed() {
                let chance = chance(&layouts, index);
                assert_close(analysis.probability(cell).unwrap(), chance);
                prop_assert_eq!(analysis.safe().contains(&cell), chance == 0.0);
                prop_assert_eq!(analysis.certain_mines().contains(&cell), chance == 1.0);
                let is_flagged = position.tile(cell) == Some(Tile::Flag);
                prop_assert_eq!(analysis.wrong_flags().contains(&cell), is_flagged && chance == 0.0);
            }
        }
    }

    #[test]
    fn without_a_total_the_clues_alone_decide((position, _) in positions()) {
        let board = Oracle::new(&position);
        let layouts = board.layouts(None);
        let analysis = analyze(&position, None, &Options::default()).unwrap();
        for (index, cell) in board.closed() {
            prop_assert_eq!(analysis.probability(cell), None);
            prop_assert_eq!(analysis.safe().contains(&cell), chance(&layouts, index) == 0.0);
            prop_assert_eq!(analysis.certain_mines().contains(&cell), chance(&layouts, index) == 1.0);
        }
    }

    #[test]
    fn a_changed_number_is_refused_just_when_no_layout_fits((position, _) in positions(), number in 0..4u32) {
        let digit = char::from_digit(number, 10).unwrap().to_string();
        let position: Position = position.to_string().replacen(|symbol: char| symbol.is_ascii_digit(), &digit, 1).parse().unwrap();
        let is_refused = analyze(&position, None, &Options::default()).is_err();
        prop_assert_eq!(is_refused, Oracle::new(&position).layouts(None).is_empty());
    }

    #[test]
    fn a_small_position_gets_its_true_chances_without_a_budget((position, mines) in positions()) {
        let board = Oracle::new(&position);
        let layouts = board.layouts(Some(mines));
        let analysis = analyze(&position, Some(mines), &Options::default().budget(Budget::NONE)).unwrap();
        prop_assert!(!analysis.is_exact());
        for (index, cell) in board.closed() {
            let estimate = analysis.probability(cell).unwrap();
            assert_close(estimate, chance(&layouts, index));
            if estimate == 0.0 || estimate == 1.0 {
                prop_assert_eq!(estimate, chance(&layouts, index));
            }
        }
    }

    #[test]
    fn the_best_step_wins_as_often_as_any_play((position, mines) in positions()) {
        let mut board = Oracle::new(&position);
        let layouts = board.layouts(Some(mines));
        let best = analyze(&position, Some(mines), &Options::default()).unwrap().best();
        if let Some(best) = best.filter(|_| layouts.len() <= 150) {
            let wins = board.wins(&layouts);
            assert_close(best.win_chance.unwrap(), wins as f64 / layouts.len() as f64);
            let index = board.index(best.cell);
            prop_assert_eq!(board.wins_after(&layouts, index).unwrap_or(wins), wins);
            assert_close(best.safety, 1.0 - chance(&layouts, index));
        }
    }

    #[test]
    fn the_player_guesses_only_when_no_cell_is_safe((position, mines) in positions()) {
        let board = Oracle::new(&position);
        let layouts = board.layouts(Some(mines));
        let risk = |cell| chance(&layouts, board.index(cell));
        let has_safe_cell = board.closed().any(|(_, cell)| risk(cell) == 0.0);
        let view = View::new(&position, mines, Rules::Kata);
        let mut player = Player::new(Level::Fast);
        let advice = player.advise(view).unwrap();
        prop_assert_eq!(advice.iter().any(|advice| advice.action == Action::Step && !advice.reason.is_guess()), has_safe_cell);
        for advice in advice {
            match advice.action {
                Action::Flag => prop_assert_eq!(risk(advice.cell), 1.0),
                _ if advice.reason.is_guess() => prop_assert!(!has_safe_cell && risk(advice.cell) < 1.0),
                _ => prop_assert_eq!(risk(advice.cell), 0.0),
            }
        }
        let steps = player.steps(view).unwrap();
        prop_assert_eq!(!steps.is_empty() && steps.iter().all(|&cell| risk(cell) == 0.0), has_safe_cell);
    }
}

/// The search compares 32 cells at a time, so these need two and three blocks.
#[test]
fn endgames_with_many_undecided_cells_are_won_as_often_as_any_play_wins_them() {
    for (picture, mines) in [
        ("....../....../....../....../....../......", 2),
        ("..................../....................", 2),
        ("......./......./......./......./......./....111", 3),
        (
            "1......................./......................../........................",
            2,
        ),
    ] {
        let position: Position = picture.parse().unwrap();
        let mut oracle = Oracle::new(&position).taking_safe_cells_first();
        let layouts = oracle.layouts(Some(mines));
        let undecided = oracle
            .closed()
            .filter(|&(index, _)| chance(&layouts, index).fract() > 0.0);
        assert!(undecided.count() > 32);
        let best = analyze(&position, Some(mines), &Options::default())
            .unwrap()
            .best()
            .unwrap();
        let wins = oracle.wins(&layouts);
        assert_close(best.win_chance.unwrap(), wins as f64 / layouts.len() as f64);
        assert_eq!(
            oracle.wins_after(&layouts, oracle.index(best.cell)),
            Some(wins)
        );
    }
}
