//! Settling doubts about glyphs, by the cells that look alike and by the rules.

use std::collections::BTreeSet;

use demine_core::{Cell, Size, Tile};

use crate::glyphs::{Chances, Glyph};
use crate::lattice::best_of;
use crate::survey::{Look, Palette};

/// More kinds of cell than this are not told apart.
const MOST_KINDS: usize = 60;
/// The rules are not asked about a number with a lower chance.
const FAR_FETCHED: f32 = 0.004;
/// The chance that a number would fit a cell beside other numbers that shows none. Beside a zero, few cells show none.
const LUCKY_FIT: f32 = 0.5;

/// A number is taken if it has this share of the chances that the rules leave.
const PROVED: f32 = 0.93;
/// A cell goes with its kind if it gives that number this chance itself.
const PLAUSIBLE: f32 = 0.1;

/// The share of a kind that must be mines for it to be the flags. The mines of a lost game are also where nothing proves them.
const MOSTLY: f32 = 0.75;

/// The places in `looks` of those that are not blank, by what they look like.
pub fn kinds(looks: &[Look]) -> Vec<Vec<usize>> {
    let mut kinds: Vec<Vec<usize>> = Vec::new();
    for (at, look) in looks
        .iter()
        .enumerate()
        .filter(|(_, look)| !look.is_blank())
    {
        match kinds
            .iter()
            .position(|kind| looks[kind[0]].thumbnail.is_like(&look.thumbnail))
        {
            Some(kind) => kinds[kind].push(at),
            None if kinds.len() < MOST_KINDS => kinds.push(vec![at]),
            None => {}
        }
    }
    kinds
}

/// What fills three rows of three is the skin's own pattern for a cell that shows nothing.
pub fn clear_patterns(size: Size, looks: &mut [Look]) {
    for kind in kinds(looks) {
        let has = |cell: Cell| kind.binary_search(&size.index(cell)).is_ok();
        let is_amid_its_kind =
            |cell| has(cell) && size.neighbours(cell).filter(|&other| has(other)).count() == 8;
        if kind.len() >= 9 && size.cells().any(is_amid_its_kind) {
            kind.iter().for_each(|&at| looks[at].settle(Glyph::Blank));
        }
    }
}

/// Few games write their zeros, and then those touch only numbers. Others are rings or dots, perhaps on hidden cells.
pub fn doubt_zeros(size: Size, looks: &mut [Look]) {
    let number = |cell: Cell| looks[size.index(cell)].number();
    let zeros = Vec::from_iter(size.cells().filter(|&cell| number(cell) == Some(0)));
    let is_stray = |&&zero: &&Cell| size.neighbours(zero).any(|other| number(other).is_none());
    if zeros.iter().filter(is_stray).count() * 8 > zeros.len() {
        let rings = looks
            .iter_mut()
            .filter(|look| look.glyph == Glyph::Digit(0));
        rings.for_each(|look| look.settle(Glyph::Symbol));
    }
}

/// Gives a kind of doubtful cells the one likely number with which `tiles` still `fit`. It tells whether it gave any.
pub fn settle_numbers(
    size: Size,
    looks: &mut [Look],
    tiles: &mut [Option<Tile>],
    fit: impl Fn(&[Option<Tile>]) -> bool,
) -> bool {
    let (grounds, mut has_settled) = (Palette::of_numbers(looks), false);
    for kind in kinds(looks) {
        let chances = Chances::mean(&Vec::from_iter(kind.iter().map(|&at| looks[at].chances)));
        let is_a_candidate =
            |&at: &usize| !looks[at].is_telling() && grounds.has_fill(looks[at].ground.fill);
        let doubtful = Vec::from_iter(kind.iter().copied().filter(is_a_candidate));
        let likely = |number| chances.of_digit(number) > FAR_FETCHED;
        if doubtful.is_empty() || !(1..=8).any(|number| chances.of_digit(number) > PLAUSIBLE) {
            continue;
        }
        let weights = Vec::from_iter((0..=8).map(|number| {
            let mut tried = tiles.to_vec();
            doubtful
                .iter()
                .for_each(|&at| tried[at] = Some(Tile::Open(number)));

            if likely(number) && !fit(&tried) {
                0.0
            } else {
                chances.of_digit(number)
            }
        }));
        let no_number = 1.0 - (0..=8).map(|number| chances.of_digit(number)).sum::<f32>();
        let is_by_a_number = |&cell: &Cell| {
            size.neighbours(cell)
                .any(|other| looks[size.index(other)].number().is_some())
        };
        let tested = size
            .cells()
            .filter(|&cell| kind.binary_search(&size.index(cell)).is_ok())
            .filter(is_by_a_number);
        let is_a_zero = |cell: Cell| tiles[size.index(cell)] == Some(Tile::Open(0));
        let luck = tested.map(|cell| {
            if size.neighbours(cell).any(is_a_zero) {
                LUCKY_FIT.powi(3)
            } else {
                LUCKY_FIT
            }
        });
        let all = weights.iter().sum::<f32>() + no_number * luck.product::<f32>();
        let best = best_of(0..=8, |&number| weights[usize::from(number)]).unwrap_or(0);
        if weights[usize::from(best)] > PROVED * all {
            for at in doubtful {
                if looks[at].chances.of_digit(best) > PLAUSIBLE {
                    looks[at].settle(Glyph::Digit(best));
                    (tiles[at], has_settled) = (Some(Tile::Open(best)), true);
                }
            }
        }
    }
    has_settled
}

/// Takes a kind of doubtful cells for flags, whatever they show, if most of them are among the proved `mines`.
pub fn settle_flags(size: Size, looks: &[Look], tiles: &mut [Option<Tile>], mines: &[Cell]) {
    let mines = BTreeSet::from_iter(mines.iter().map(|&cell| size.index(cell)));
    for mut kind in kinds(looks) {
        let proved = kind.iter().filter(|at| mines.contains(at)).count();
        if proved >= 2 && proved as f32 >= MOSTLY * kind.len() as f32 {
            kind.retain(|&at| tiles[at].is_none());
            kind.iter().for_each(|&at| tiles[at] = Some(Tile::Flag));
        }
    }
}
