//! From what cells show to what they are. No colour says which blank cells are open, but the rules help.

use demine_core::{Cell, Size, Tile};

use crate::survey::{Look, Palette};

/// Blank cells are taken for open if their ground is this much nearer to a number's than to a hidden cell's.
const CLEARLY: f32 = 0.6;
/// Without a hidden cell to compare them with, it must be this near.
const ALIKE: f32 = 14.0;
/// Where each number has a ground of its own, they must be this far from every hidden cell's.
const UNLIKE: f32 = 25.0;

/// Each cell's tile, or none if it is in doubt. `looks` are in reading order.
pub fn tiles(size: Size, looks: &[Look], is_at_a_cut: impl Fn(Cell) -> bool) -> Vec<Option<Tile>> {
    let look = |cell: Cell| &looks[size.index(cell)];
    let mut tiles = Vec::from_iter(looks.iter().map(|look| match look.number() {
        Some(number) => Some(Tile::Open(number)),
        None if look.is_flag() => Some(Tile::Flag),
        None => look.is_blank().then_some(Tile::Hidden),
    }));
    let (areas, area_of) = blank_areas(size, &tiles);
    let mut is_hidden = vec![false; areas.len()];
    for cell in size.cells().filter(|&cell| !is_at_a_cut(cell)) {
        // The areas without which a number would lack room for its mines.
        let closed = Vec::from_iter(
            size.neighbours(cell)
                .filter(|&other| look(other).number().is_none())
                .map(|other| area_of[size.index(other)]),
        );
        for &area in closed.iter().flatten() {
            is_hidden[area] |= closed.iter().filter(|&&other| other != Some(area)).count()
                < look(cell).number().unwrap_or(0).into();
        }
    }
    let touches = |area: &[Cell], holds: fn(&Look) -> bool| {
        area.iter()
            .any(|&cell| size.neighbours(cell).any(|other| holds(look(other))))
    };
    let mut numbers = Palette::of_numbers(looks);
    // A zero touches a flag only if that is wrong, and then it still looks open.
    for (area, is_hidden) in areas.iter().zip(&mut is_hidden) {
        let is_unlike_numbers = |&cell: &Cell| numbers.distance(&look(cell).ground) > 2.0 * UNLIKE;
        *is_hidden |= touches(area, |look| look.is_flag()) && area.iter().all(is_unlike_numbers);
    }
    let proved = areas
        .iter()
        .zip(&is_hidden)
        .filter(|(_, is_hidden)| **is_hidden);
    let hidden = Palette::from_iter(
        proved
            .flat_map(|(area, _)| area)
            .map(|&cell| look(cell).ground),
    );
    let flags = Palette::from_iter(
        looks
            .iter()
            .filter(|look| look.is_flag())
            .map(|look| look.ground),
    );
    let shows_zeros = looks.iter().filter(|look| look.number() == Some(0)).count() > 2;
    // What the large areas of zeros look like helps with the small ones.
    let mut undecided = Vec::from_iter(
        areas
            .iter()
            .zip(&is_hidden)
            .filter(|(_, is_hidden)| !**is_hidden && !shows_zeros),
    );
    undecided.sort_by_key(|(area, _)| std::cmp::Reverse(area.len()));
    for (area, _) in undecided {
        let is_by_a_flag = touches(area, |look| look.is_flag());
        let looks_open = |&&cell: &&Cell| {
            let (to_open, to_hidden) = (
                numbers.distance(&look(cell).ground),
                hidden.distance(&look(cell).ground),
            );
            match to_hidden.is_finite() {
                true => {
                    to_open < CLEARLY * to_hidden && to_open < 2.0 * ALIKE
                        || (area.len() > 2
                            && to_hidden > UNLIKE
                            && !is_by_a_flag
                            && to_open < 3.0 * to_hidden)
                }
                false => {
                    to_open < ALIKE
                        && (!is_by_a_flag || to_open < CLEARLY * flags.distance(&look(cell).ground))
                }
            }
        };
        let open = area.iter().filter(looks_open).count();
        let tile = match open * 10 / area.len() {
            9.. if touches(area, |look| look.number().is_some()) => Some(Tile::Open(0)),
            ..3 => Some(Tile::Hidden),
            _ => None,
        };
        for &cell in area {
            tiles[size.index(cell)] = tile;
            if tile == Some(Tile::Open(0)) {
                numbers.add(look(cell).ground);
            }
        }
    }
    tiles
}

/// The areas of blank cells that touch, and each cell's. A zero touches no hidden cell, so each is all open or all hidden.
fn blank_areas(size: Size, tiles: &[Option<Tile>]) -> (Vec<Vec<Cell>>, Vec<Option<usize>>) {
    let (mut areas, mut area_of) = (Vec::new(), vec![None; tiles.len()]);
    for first in size.cells() {
        let (mut area, mut unseen) = (Vec::new(), vec![first]);
        while let Some(cell) = unseen.pop() {
            if tiles[size.index(cell)] == Some(Tile::Hidden) && area_of[size.index(cell)].is_none()
            {
                area_of[size.index(cell)] = Some(areas.len());
                area.push(cell);
                unseen.extend(size.neighbours(cell));
            }
        }
        areas.extend((!area.is_empty()).then_some(area));
    }
    (areas, area_of)
}
