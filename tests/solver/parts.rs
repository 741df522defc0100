//! Positions that are cut out of a board, and chances from a density.

use demine::solver::{Budget, Density, Impossible, Level, Options, Player, View, analyze};
use demine::{Cell, Position, Rules, Sides, Size};

use crate::assert_close;
use crate::oracle::Oracle;
use crate::positions::{Clues, Sample, expert_guesses};

fn at_density(chance: f64) -> Options {
    Options::default().density(Some(Density::new(chance).unwrap()))
}

#[test]
fn on_crops_of_real_games_nothing_is_called_certain_that_is_not() {
    let (mut certain, mut misled_if_whole) = (0, 0);
    for (number, Sample { position, layout }) in (0u32..).zip(expert_guesses(60)) {
        for crop in 0..10 {
            let random = |salt: u32, bound: u32| {
                ((number * 40 + crop * 4 + salt).wrapping_mul(0x9e37_79b9) >> 12) % bound
            };
            let (top, left) = (random(0, 12), random(1, 26));
            let size = Size::new(2 + random(2, 15 - top), 2 + random(3, 29 - left)).unwrap();
            let on_the_board = |cell: Cell| Cell::new(cell.row() + top, cell.col() + left);
            let tiles = Vec::from_iter(
                size.cells()
                    .map(|cell| position.tile(on_the_board(cell)).unwrap()),
            );
            let whole = Position::from_tiles(size, &tiles).unwrap();
            let sides = [
                (top > 0, Sides::TOP),
                (left > 0, Sides::LEFT),
                (top + size.rows() < 16, Sides::BOTTOM),
                (left + size.cols() < 30, Sides::RIGHT),
            ];
            let cut = sides
                .into_iter()
                .filter(|side| side.0)
                .fold(Sides::NONE, |cut, side| cut | side.1);
            let is_right = |found: &demine::solver::Analysis| {
                let is_mine = |&cell: &Cell| layout.is_mine(on_the_board(cell));
                !found.safe().iter().any(is_mine) && found.certain_mines().iter().all(is_mine)
            };
            let part = whole.clone().with_cut(cut).unwrap();
            let [plain, weighed] = [Options::default(), at_density(0.206)]
                .map(|options| analyze(&part, None, &options).unwrap());
            assert!(is_right(&plain), "{part}");
            assert_eq!(
                (plain.safe(), plain.certain_mines()),
                (weighed.safe(), weighed.certain_mines())
            );
            certain += plain.safe().len() + plain.certain_mines().len();
            match analyze(&whole, None, &Options::default()) {
                Ok(found) => misled_if_whole += usize::from(!is_right(&found)),
                Err(why) => assert!(
                    matches!(
                        why,
                        Impossible::Clue {
                            fits_if_cut: true,
                            ..
                        }
                    ),
                    "{whole}"
                ),
            }
        }
    }
    assert!(
        certain > 3000 && misled_if_whole > 10,
        "{certain} and {misled_if_whole}"
    );
}

#[test]
fn a_density_weighs_each_layout_by_its_mines() {
    for (part, whole, down) in [
        ("1.2./..../.1..", "1.2./..../.1..", 0),
        ("1.2./.... cut=top", "..../1.2./....", 1),
        ("12./F.. cut=top,right", "..../12../F...", 1),
    ] {
        let (part, oracle): (Position, _) =
            (part.parse().unwrap(), Oracle::new(&whole.parse().unwrap()));
        let (layouts, found) = (
            oracle.layouts(None),
            analyze(&part, None, &at_density(0.3)).unwrap(),
        );
        let weight = |layout: &u128| (0.3f64 / 0.7).powi(layout.count_ones() as i32);
        let mut least = 1.0f64;
        for cell in part
            .size()
            .cells()
            .filter(|&cell| found.probability(cell).is_some())
        {
            let index = oracle.index(Cell::new(cell.row() + down, cell.col()));
            let with_a_mine: f64 = layouts
                .iter()
                .filter(|&layout| layout >> index & 1 == 1)
                .map(weight)
                .sum();
            let chance = with_a_mine / layouts.iter().map(weight).sum::<f64>();
            assert_close(found.probability(cell).unwrap(), chance);
            least = least.min(chance);
        }
        assert_close(found.best().unwrap().safety, 1.0 - least);
        assert!(found.is_exact() && found.win_estimate().is_none() && found.mines().is_none());
    }
}

#[test]
fn past_the_budget_a_density_gives_estimates() {
    let Sample { position, layout } = Clues::FullLattice.sample(40, 30, 1);
    let found = analyze(&position, None, &at_density(0.3).budget(Budget::NONE)).unwrap();
    let expected: f64 = found
        .probabilities()
        .unwrap()
        .iter()
        .filter(|chance| !chance.is_nan())
        .sum();
    assert!(
        !found.is_exact() && (expected / f64::from(layout.mines()) - 1.0).abs() < 0.05,
        "{expected}"
    );
}

#[test]
fn a_part_has_no_total_and_a_fault_is_named_by_its_own_cell() {
    let part: Position = ".1. cut=all".parse().unwrap();
    assert_eq!(
        analyze(&part, Some(1), &Options::default()),
        Err(Impossible::TotalOfAPart)
    );
    assert_eq!(
        Player::new(Level::Fast).steps(View::new(&part, 1, Rules::Classic)),
        Err(Impossible::TotalOfAPart)
    );
    let why = analyze(
        &"000/010/000 cut=top,left".parse().unwrap(),
        None,
        &Options::default(),
    )
    .unwrap_err();
    assert!(
        matches!(why, Impossible::Clue { cell, fits_if_cut: false, .. } if cell == Cell::new(2, 2)),
        "{why}"
    );
    let largest = Position::hidden(Size::new(254, 255).unwrap());
    assert!(largest.clone().with_cut(Sides::TOP).is_ok() && largest.with_cut(Sides::LEFT).is_err());
    assert!(
        [0.0, 1.0, 20.6, f64::NAN]
            .into_iter()
            .all(|chance| Density::new(chance).is_err())
    );
}
