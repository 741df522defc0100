//! Spotting, without playing a layout, that it must end in a 50/50.
//!
//! If some mines can trade places with safe cells and no other cell's number changes, nothing will
//! ever tell the two layouts apart. Nearly all 50/50s lie along the edges, where few cells look
//! on, and they spoil about half of all expert layouts.

use crate::Layout;

/// The three cells nearest to an edge, at one place along it. A bit is set for a cell that shows no
/// number: a mine, or a cell off the board.
type Slice = u8;

const OUTER: Slice = 0b001;
const MIDDLE: Slice = 0b010;
const INNER: Slice = 0b100;
const NEAR: Slice = OUTER | MIDDLE;
const OFF_BOARD: Slice = NEAR | INNER;

/// Whether `layout` has a 50/50 along an edge. One that has none may still need a guess.
pub(super) fn has_fifty_fifty(layout: &Layout) -> bool {
    let (rows, cols) = (layout.size().rows() as isize, layout.size().cols() as isize);
    if rows < 3 || cols < 3 {
        return false;
    }
    let edge = |first: isize, length: isize, along: isize, inward: isize| {
        let is_mine = |index: isize| u8::from(layout.symbols()[index as usize] == Layout::MINE);
        let slice = |at| is_mine(at) | is_mine(at + inward) << 1 | is_mine(at + 2 * inward) << 2;
        let mut window = [OFF_BOARD; 4];
        (0..=length).any(|step| {
            let next = if step < length {
                slice(first + step * along)
            } else {
                OFF_BOARD
            };
            window = [window[1], window[2], window[3], next];
            is_fifty_fifty_across(window) | ((step >= 2) & is_fifty_fifty_along(window))
        })
    };
    edge(0, cols, 1, cols)
        || edge((rows - 1) * cols, cols, 1, -cols)
        || edge(0, rows, cols, 1)
        || edge(cols - 1, rows, cols, -1)
}

fn has_one_near_mine(slice: Slice) -> bool {
    matches!(slice & NEAR, OUTER | MIDDLE)
}

/// A mine and a safe cell, one behind the other, with three mines behind them.
fn is_fifty_fifty_across([_, left, own, right]: [Slice; 4]) -> bool {
    has_one_near_mine(own) & (left & own & right & INNER != 0)
}

/// A mine and a safe cell side by side between mines, or two of each in a square.
fn is_fifty_fifty_along([before, left, right, after]: [Slice; 4]) -> bool {
    let is_pair = ((left ^ right) & OUTER != 0) & (before & after & NEAR == NEAR);
    let is_square = has_one_near_mine(left) & ((left ^ right) & NEAR == NEAR);
    is_pair | (is_square & (before & after & INNER != 0))
}
