//! The first step of a game, by a fixed rule.

use crate::{Cell, Rules, Size};

/// Up to intermediate's size, a first step one cell nearer the corner wins more.
const SMALL_AREA: u32 = 256;

/// Where to start. A corner is likeliest to be a zero; where the rules promise one, a cell a little
/// way in opens more, and still reaches the edges.
pub fn first_step(size: Size, rules: Rules) -> Cell {
    if !rules.opens_a_zero() {
        return Cell::new(1, 1);
    }
    let inset = if size.area() > SMALL_AREA { 4 } else { 3 };
    Cell::new(
        inset.min(size.centre().row()),
        inset.min(size.centre().col()),
    )
}
