//! What lies beyond a side of a block of cells, as told by the network that `training/lines.py` draws for.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::lattice::{Block, Lattice};
use crate::network::{Layer, Network, chances};
use crate::picture::{AXES, CELL, Colour, Picture};
use crate::side::Side;

/// A view's pixels on either hand of the side, and along it.
const INWARDS: usize = 24;
const OUTWARDS: usize = 40;
const BREADTH: usize = 2 * CELL;
const DEPTH: usize = INWARDS + OUTWARDS;
const FEATURES: usize = 6;
/// The network learnt from so many views of a line. Fewer count for less.
pub const VIEWS: usize = 4;

/// Added to the logit of a part of a line, since a cut that is not there does less harm than one that is missed.
const CAUTION: f32 = 1.0;

static NETWORK: LazyLock<Network<3>> = LazyLock::new(|| {
    let layers = [
        Layer::new::<24>([4, 4], 2),
        Layer::new::<48>([3, 3], 2),
        Layer::new::<72>([3, 3], 1),
        Layer::new::<112>([1, 5], 1),
    ];
    Network::new(layers, include_bytes!("lines.bin"))
});

/// The chances of what the next line is. The rest is that of cells which are partly out of sight.
#[derive(Clone, Copy, Debug)]
pub struct NextLine {
    pub whole_cells: f32,
    /// A frame or the page.
    pub no_cells: f32,
}

/// A board as far as it is known, whose open cells have the colour `ground`.
pub struct Outlook<'a> {
    pub picture: &'a Picture,
    pub lattice: Lattice,
    pub ground: Colour,
}

impl Outlook<'_> {
    /// The `line` that lies beyond `side`, from so many `views`.
    pub fn judge(&self, line: &Block, side: Side, views: usize) -> NextLine {
        let along = 1 - side.axis;
        let starts = line[along].len() - 1;
        let mut logits = [0.0, CAUTION, 0.0];
        for view in 0..views {
            let mut place = AXES.map(|axis| line[axis].start);
            place[along] += (view * (starts - 1) / (views - 1).max(1)) as i32;
            let features = self
                .view(self.lattice.corner(place), side)
                .features(self.ground);
            let seen = NETWORK.logits(features, [BREADTH / 2, DEPTH / 2]);
            (0..3).for_each(|class| logits[class] += seen[class] / views.max(VIEWS) as f32);
        }
        let [whole_cells, _, no_cells] = chances(logits);
        NextLine {
            whole_cells,
            no_cells,
        }
    }

    /// What is around the two cells from `corner`, turned so that outwards is down.
    fn view(&self, mut corner: [f32; 2], side: Side) -> View {
        let (pitch, along, mut size) = (self.lattice.pitch, 1 - side.axis, [BREADTH; 2]);
        let before = if side.is_far {
            INWARDS
        } else {
            OUTWARDS - CELL
        };
        corner[side.axis] -= pitch[side.axis] * before as f32 / CELL as f32;
        size[side.axis] = DEPTH;
        let mut pixels = vec![[0.0; 3]; BREADTH * DEPTH];
        self.picture.resample(corner, pitch, size[0], &mut pixels);
        let is_shown = |axis: usize, at: usize| {
            let middle = corner[axis] + pitch[axis] * (at as f32 + 0.5) / CELL as f32;
            self.picture.content[axis].contains(&middle)
        };
        let turned = |row: usize| if side.is_far { row } else { DEPTH - 1 - row };
        let steps = [1, size[0]];
        let mut planes = [[[0.0; BREADTH]; 3]; DEPTH];
        for (row, planes) in planes.iter_mut().enumerate() {
            let pixels = pixels[turned(row) * steps[side.axis]..]
                .iter()
                .step_by(steps[along]);
            for (col, pixel) in pixels.take(BREADTH).enumerate() {
                (0..3).for_each(|part| planes[part][col] = pixel[part]);
            }
        }
        View {
            planes,
            shown_rows: from_fn(|row| is_shown(side.axis, turned(row))),
            shown_cols: from_fn(|col| is_shown(along, col)),
        }
    }
}

struct View {
    /// The red, the green and the blue of each row.
    planes: [[[f32; BREADTH]; 3]; DEPTH],
    shown_rows: [bool; DEPTH],
    shown_cols: [bool; BREADTH],
}

impl View {
    /// At half the size: how far each colour is from the `ground`'s, the edges each way, and what the picture lacks.
    fn features(&self, ground: Colour) -> Vec<f32> {
        static EDGES: LazyLock<[f32; 256]> =
            LazyLock::new(|| from_fn(|step| f32::ln_1p(step as f32 / 2.0) / 2.0));
        let (edges, mut features) = (&*EDGES, vec![[0.0; FEATURES]; BREADTH * DEPTH / 4]);
        for (row, planes) in self.planes.iter().enumerate() {
            let (above, mut tints, mut steps) = (
                &self.planes[row.saturating_sub(1)],
                *planes,
                [[0.0; BREADTH]; 2],
            );
            for (part, plane) in planes.iter().enumerate() {
                for col in 0..BREADTH {
                    let tint = plane[col] - ground[part];
                    tints[part][col] = tint.abs().sqrt().copysign(tint) / 8.0;
                    steps[0][col] = f32::max(steps[0][col], (plane[col] - above[part][col]).abs());
                }
                for col in 1..BREADTH {
                    steps[1][col] = f32::max(steps[1][col], (plane[col] - plane[col - 1]).abs());
                }
            }
            for col in 0..BREADTH {
                let edge = |way: usize| edges[usize::from((steps[way][col] + 0.5) as u8)];
                let own = match self.shown_rows[row] && self.shown_cols[col] {
                    true => [
                        tints[0][col],
                        tints[1][col],
                        tints[2][col],
                        edge(0),
                        edge(1),
                        0.0,
                    ],
                    false => [0.0, 0.0, 0.0, 0.0, 0.0, 1.0],
                };
                let sums = &mut features[row / 2 * BREADTH / 2 + col / 2];
                (0..FEATURES).for_each(|feature| sums[feature] += own[feature] / 4.0);
            }
        }
        features.into_flattened()
    }
}
