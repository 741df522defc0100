//! The weights that a network starts with.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::solver::network::math::{Row, UNITS, WeightRow};
use crate::solver::network::model::{NetworkFileError, Op, Shape};
use crate::solver::network::{Networks, Role};

/// The range of a new weight, in a network of 32 units. It keeps activations near 1 through the layers.
const SPREAD: f32 = 0.2;
/// The share of that in a layer which adds to the one before, so that many of them do not blow up.
const RESIDUAL_SHARE: f32 = 0.5;
/// That of a new readout, so that a new network has no opinions.
const READOUT_SPREAD: f32 = 0.01;

/// Puts an untrained network of `shape` in the place of that for `role`.
pub fn randomise(
    networks: &mut Networks,
    role: Role,
    shape: Shape,
) -> Result<(), NetworkFileError> {
    networks.reshape(role, shape)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(role.index() as u64);
    let full_spread = SPREAD * (UNITS as f32 / shape.width as f32).sqrt();
    let mut layer_spread = full_spread;
    for op in networks.get(role).list.ops.clone() {
        let (rows, spread) = match op {
            Op::Linear { weights, .. } => (weights, layer_spread),
            Op::Readout { weights, .. } => (weights..weights + 1, READOUT_SPREAD),
            Op::Embed { weights, .. } => (weights, READOUT_SPREAD),
            Op::Zeros(_) => {
                layer_spread = full_spread;
                continue;
            }
            Op::Residual { .. } => {
                layer_spread *= RESIDUAL_SHARE;
                continue;
            }
            _ => continue,
        };
        for row in &mut networks.weights_mut(role)[rows] {
            let floats = std::array::from_fn(|_| random.random_range(-spread..spread));
            *row = WeightRow::nearest(&Row(floats));
        }
    }
    Ok(())
}
