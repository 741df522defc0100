//! Trying the likeliest periods of a picture, until its boards are found.

use crate::extent::Extent;
use crate::foothold::foothold;
use crate::lattice::best_of;
use crate::periods::{Period, periods};
use crate::picture::{AXES, Area, Picture};
use crate::{Screenshot, Unreadable, board};

/// The patches that may be spent on what turns out to be no board, before one is found and after.
const PATIENCE: [usize; 2] = [6000, 500];
/// How often a grid is fitted anew, from another of its windows.
const TRIES: usize = 3;
/// Pitches that differ by a smaller share are the same.
const SAME_PITCH: f32 = 0.12;

/// The board with the most cells.
pub fn search(picture: &Picture) -> Result<Screenshot, Unreadable> {
    let (mut boards, mut tried, mut wasted): (Vec<Screenshot>, Vec<(Area, f32)>, _) =
        (Vec::new(), Vec::new(), 0);
    let (mut refusal, mut unread) = (Unreadable::NoBoard, Vec::new());
    for period in periods(picture) {
        if wasted > PATIENCE[usize::from(!boards.is_empty())] {
            break;
        }
        let is_tried = |(area, pitch): &(Area, f32)| {
            (pitch / period.pitch - 1.0).abs() < SAME_PITCH && overlap(&period.window, area) > 0.7
        };
        if tried.iter().filter(|one| is_tried(one)).count() >= TRIES
            || boards.iter().any(|board| is_explained(&period, board))
        {
            continue;
        }
        let (work, found) = foothold(picture, &period);
        wasted += work + 20;
        let Some((mut survey, block)) = found else {
            continue;
        };
        if boards
            .iter()
            .any(|board| overlap(&survey.lattice.area(&block), &board.area) > 0.2)
        {
            continue;
        }
        let extent = Extent::around(&mut survey, block);
        let (block, area) = (&extent.block, survey.lattice.area(&extent.block));
        tried.push((area.clone(), period.pitch));
        match board::read(&mut survey, &extent) {
            Ok(board) => {
                boards.push(board);
                wasted = 0;
            }
            Err(why) => {
                wasted += survey.work;
                if why != Unreadable::NoBoard && block[0].len() * block[1].len() >= 25 {
                    refusal = why;
                    unread.push(area);
                }
            }
        }
    }
    // A scrap of a grid that could not be read is no board.
    boards.retain(|board| {
        let is_a_scrap_of =
            |grid: &Area| overlap(&board.area, grid) > 0.5 && overlap(grid, &board.area) < 0.25;
        board::is_usual(board.position.size()) || !unread.iter().any(is_a_scrap_of)
    });
    let merit =
        |board: &Screenshot| (board.position.size().area() as usize - board.doubtful.len()) as f32;
    let largest = best_of(&boards, |board| merit(board)).ok_or(refusal)?;
    let other_boards = boards
        .iter()
        .filter(|other| {
            overlap(&other.area, &largest.area) < 0.1
                && other.doubtful.len() * 10 < other.position.size().area() as usize
        })
        .count();
    Ok(Screenshot {
        other_boards,
        ..largest.clone()
    })
}

/// Whether a period may come from a board that has been read.
fn is_explained(period: &Period, board: &Screenshot) -> bool {
    overlap(&period.window, &board.area).max(overlap(&board.area, &period.window)) > 0.3
}

/// The share of `area` that lies in `other`.
fn overlap(area: &Area, other: &Area) -> f32 {
    let share = |axis: usize| {
        (area[axis].end.min(other[axis].end) - area[axis].start.max(other[axis].start)).max(0.0)
            / (area[axis].end - area[axis].start)
    };
    AXES.map(share).iter().product()
}
