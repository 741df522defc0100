//! Small convolutional networks, as `training/network.py` fits them.

/// Its last layer has one pixel, from which come the logits of so many `CLASSES`.
pub struct Network<const CLASSES: usize> {
    layers: [Layer; 4],
    weights: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    /// Its width and its height.
    kernel: [usize; 2],
    stride: usize,
    channels: usize,
    convolve: fn(&Layer, &mut Pixels, &[f32]),
}

/// In reading order, each with its channels.
struct Pixels {
    values: Vec<f32>,
    size: [usize; 2],
    depth: usize,
}

impl<const CLASSES: usize> Network<CLASSES> {
    /// The `weights` are signed multiples of 1/127.
    pub fn new(layers: [Layer; 4], weights: &[u8]) -> Self {
        let weights = weights.iter().map(|&byte| f32::from(byte as i8) / 127.0);
        Self {
            layers,
            weights: weights.collect(),
        }
    }

    /// Those of a picture with this width and height.
    pub fn logits(&self, values: Vec<f32>, size: [usize; 2]) -> [f32; CLASSES] {
        let depth = values.len() / (size[0] * size[1]);
        let (mut pixels, mut weights) = (
            Pixels {
                values,
                size,
                depth,
            },
            &self.weights[..],
        );
        for layer in &self.layers {
            let rows = layer.kernel[0] * layer.kernel[1] * pixels.depth + 1;
            let (own, rest) = weights.split_at(rows * layer.channels);
            (layer.convolve)(layer, &mut pixels, own);
            pixels
                .values
                .iter_mut()
                .for_each(|value| *value = value.max(0.0));
            weights = rest;
        }
        convolve::<CLASSES>(&Layer::new::<CLASSES>([1, 1], 1), &mut pixels, weights);
        std::array::from_fn(|class| pixels.values[class])
    }
}

impl Layer {
    pub fn new<const CHANNELS: usize>(kernel: [usize; 2], stride: usize) -> Self {
        Self {
            kernel,
            stride,
            channels: CHANNELS,
            convolve: convolve::<CHANNELS>,
        }
    }
}

pub fn chances<const CLASSES: usize>(logits: [f32; CLASSES]) -> [f32; CLASSES] {
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| (logit - most).exp());
    let all: f32 = odds.iter().sum();
    odds.map(|odds| odds / all)
}

/// The last row of `weights` is the bias. Products are not fused, so every processor gets the same bits.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn convolve<const CHANNELS: usize>(layer: &Layer, pixels: &mut Pixels, weights: &[f32]) {
    let (rows, stride) = (weights.as_chunks::<CHANNELS>().0, layer.stride);
    let size = [0, 1].map(|axis| (pixels.size[axis] - layer.kernel[axis]) / stride + 1);
    let mut values = Vec::with_capacity(size[0] * size[1] * CHANNELS);
    for place in 0..size[0] * size[1] {
        let (left, top) = (place % size[0] * stride, place / size[0] * stride);
        let mut sums = rows[rows.len() - 1];
        for (down, rows) in rows
            .chunks_exact(layer.kernel[0] * pixels.depth)
            .enumerate()
        {
            let first = ((top + down) * pixels.size[0] + left) * pixels.depth;
            for (value, row) in pixels.values[first..].iter().zip(rows) {
                for channel in 0..CHANNELS {
                    sums[channel] += value * row[channel];
                }
            }
        }
        values.extend(sums);
    }
    *pixels = Pixels {
        values,
        size,
        depth: CHANNELS,
    };
}
