//! Reading one board, and holding the reading against the rules.

use demine_core::solver::{Analysis, Impossible, Options, analyze};
use demine_core::{Cell, Position, Preset, Sides, Size, Tile};

use crate::extent::Extent;
use crate::glyphs::Glyph;
use crate::lattice::places;
use crate::side::SIDES;
use crate::survey::{Look, Survey};
use crate::{Screenshot, Unreadable, counter, doubts, tiles};

/// Besides those of the presets, the sizes of well-known games. A picture that shows just so many cells shows them all.
const USUAL_SIZES: [(u32, u32); 4] = [(8, 8), (8, 10), (14, 18), (20, 24)];

/// Around a number that cannot be met, cells this near are in doubt.
const NEAR: u32 = 2;
/// More places than this where the numbers disagree show that they are misread, or are no board's.
const MOST_FAULTS: usize = 2;

pub fn read(survey: &mut Survey, extent: &Extent) -> Result<Screenshot, Unreadable> {
    let block = &extent.block;
    let size =
        Size::new(block[1].len() as u32, block[0].len() as u32).map_err(|_| Unreadable::NoBoard)?;
    let mut looks = Vec::from_iter(places(block).map(|place| survey.study(place)));
    doubts::doubt_zeros(size, &mut looks);
    doubts::clear_patterns(size, &mut looks);
    let (cut_through, flush) = (extent.cut_through(is_usual(size)), extent.flush());
    let (is_whole, open_ended) = (
        cut_through.is_empty() && is_usual(size),
        cut_through | flush,
    );
    let tiles_of = |looks: &[Look]| {
        tiles::tiles(size, looks, |cell| {
            sides_at(size, cell).any(|side| open_ended.contains(side))
        })
    };
    let mut tiles = tiles_of(&looks);
    if doubts::settle_numbers(size, &mut looks, &mut tiles, |tried| {
        check(&position_of(size, tried, open_ended), None).is_ok()
    }) {
        tiles = tiles_of(&looks);
    }
    let numbers = count_numbers(size, &looks, is_whole)?;
    // A usual size excuses the sides at which the picture ends, unless a number then cannot be met.
    let is_excused = is_whole
        && !flush.is_empty()
        && fault_in(&position_of(size, &tiles, Sides::NONE)).is_none();
    let cut = if is_excused { Sides::NONE } else { open_ended };
    let cut = hide_faults(size, &mut tiles, cut, numbers)?;
    if tiles.contains(&None)
        && let Ok(found) = check(&position_of(size, &tiles, cut), None)
    {
        doubts::settle_flags(size, &looks, &mut tiles, found.certain_mines());
    }
    let (position, area) = (position_of(size, &tiles, cut), survey.lattice.area(block));
    Ok(Screenshot {
        mines: preset_total(&position, |expected| {
            counter::shows(survey.picture, &area, survey.lattice.pitch[1], expected)
        }),
        position,
        crop: survey.picture.crop(&area, survey.lattice.pitch[0]),
        doubtful: size
            .cells()
            .filter(|&cell| tiles[size.index(cell)].is_none())
            .collect(),
        area,
        other_boards: 0,
    })
}

/// Puts the cells around each number that cannot be met in doubt, and adds its sides to `cut`. Half of the `numbers` must be left.
fn hide_faults(
    size: Size,
    tiles: &mut [Option<Tile>],
    mut cut: Sides,
    numbers: usize,
) -> Result<Sides, Unreadable> {
    for _ in 0..=MOST_FAULTS {
        let Some(fault) = fault_in(&position_of(size, tiles, cut)) else {
            return Ok(cut);
        };
        cut = sides_at(size, fault).fold(cut, |cut, side| cut | side);
        for (cell, tile) in size.cells().zip(&mut *tiles) {
            let is_near = cell.row().abs_diff(fault.row()) <= NEAR
                && cell.col().abs_diff(fault.col()) <= NEAR;
            tile.take_if(|tile| is_near && matches!(tile, Tile::Open(_)));
        }
        let left = tiles
            .iter()
            .filter(|tile| matches!(tile, Some(Tile::Open(1..))));
        if left.count() * 2 < numbers {
            break;
        }
    }
    Err(Unreadable::Inconsistent)
}

/// How many of `looks` are numbers from 1, unless too few can be made out.
fn count_numbers(size: Size, looks: &[Look], is_whole: bool) -> Result<usize, Unreadable> {
    let numbers = looks.iter().filter(|look| look.number() > Some(0)).count();
    let others = looks
        .iter()
        .filter(|look| !look.is_telling() && look.glyph != Glyph::Blank)
        .count();
    let unsure = looks
        .iter()
        .filter(|look| matches!(look.glyph, Glyph::Digit(_)) && !look.is_sure())
        .count();
    let astride = looks
        .iter()
        .filter(|look| look.glyph == Glyph::NoCell)
        .count();
    let unclear = looks
        .iter()
        .filter(|look| look.chance < 0.6 || look.glyph == Glyph::NoCell)
        .count();
    if size.rows().min(size.cols()) < 3
        || (numbers < 10 && (unclear * 5 > looks.len() || astride > numbers.max(2)))
        || (numbers < 3 && !is_whole)
    {
        return Err(if others > 8 && size.area() > 60 {
            Unreadable::Illegible
        } else {
            Unreadable::NoBoard
        });
    } else if others > 2 * numbers + 3 || unsure > numbers + 1 || astride > numbers / 2 + 8 {
        return Err(Unreadable::Illegible);
    }
    Ok(numbers)
}

pub fn is_usual(size: Size) -> bool {
    let presets = Preset::ALL
        .iter()
        .map(|preset| (preset.size().rows(), preset.size().cols()));
    presets
        .chain(USUAL_SIZES)
        .any(|usual| [(size.rows(), size.cols()), (size.cols(), size.rows())].contains(&usual))
}

fn sides_at(size: Size, cell: Cell) -> impl Iterator<Item = Sides> {
    let is_at = [
        cell.row() == 1,
        cell.row() == size.rows(),
        cell.col() == 1,
        cell.col() == size.cols(),
    ];
    SIDES
        .into_iter()
        .zip(is_at)
        .filter_map(|(side, is_at)| is_at.then_some(side.name))
}

fn position_of(size: Size, tiles: &[Option<Tile>], cut: Sides) -> Position {
    let tiles = Vec::from_iter(tiles.iter().map(|tile| tile.unwrap_or(Tile::Hidden)));
    let position = Position::from_tiles(size, &tiles).and_then(|whole| whole.with_cut(cut));
    position.expect("the numbers are at most 8, and the board leaves room for its cuts")
}

fn check(position: &Position, mines: Option<u32>) -> Result<Analysis, Impossible> {
    analyze(position, mines, &Options::default().best_step(false))
}

fn fault_in(position: &Position) -> Option<Cell> {
    match check(position, None) {
        Err(Impossible::Clue { cell, .. }) => Some(cell),
        _ => None,
    }
}

/// A preset's total, if the size, the numbers, the flags and the counter all agree with it.
fn preset_total(position: &Position, counter_shows: impl Fn(u32) -> bool) -> Option<u32> {
    let size = position.size();
    let sizes = [size, Size::new(size.cols(), size.rows()).ok()?];
    let mines = Preset::ALL
        .iter()
        .find(|preset| sizes.contains(&preset.size()))?
        .mines();
    let left =
        mines.checked_sub(position.tiles().filter(|&tile| tile == Tile::Flag).count() as u32)?;
    (position.cut().is_empty() && counter_shows(left) && check(position, Some(mines)).is_ok())
        .then_some(mines)
}
