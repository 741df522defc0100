//! The reflections and rotations that leave a position as it is. A step wins as much as its images do.

use crate::Cell;
use crate::solver::grid::{Grid, Spot};
use crate::solver::knowledge::{Fact, Knowledge};

#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// Those of a position, but for the identity.
    pub fn list(known: &Knowledge) -> Vec<Self> {
        let grid = known.grid();
        let is_square = grid.size().rows() == grid.size().cols();
        let of_the_board = (1..if is_square { 8 } else { 4 }).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_cols: bits & 2 != 0,
            transposes: bits & 4 != 0,
        });
        let content = |spot| {
            let fact = known.fact(spot);
            (fact, (fact == Fact::Open).then(|| known.mines_needed(spot)))
        };
        let holds = |symmetry: &Self| {
            let mut spots = grid.spots();
            spots.all(|spot| content(spot) == content(symmetry.image(grid, spot)))
        };
        of_the_board.filter(holds).collect()
    }

    pub fn image(self, grid: &Grid, spot: Spot) -> Spot {
        let (size, cell) = (grid.size(), grid.cell(spot));
        let flipped = |flips, place, side: u32| if flips { side + 1 - place } else { place };
        let row = flipped(self.flips_rows, cell.row(), size.rows());
        let col = flipped(self.flips_cols, cell.col(), size.cols());
        grid.spot(match self.transposes {
            true => Cell::new(col, row),
            false => Cell::new(row, col),
        })
    }
}
