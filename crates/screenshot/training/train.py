"""Usage: train.py OUT [PICTURES [EPOCHS]]. Draws pictures, fits the network of src/network.rs to them, and writes its weights."""

import sys
from pathlib import Path
from random import Random

import numpy as np
import pictures
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

SEED = 1
# Each convolution's side, stride and channels.
LAYERS = [(4, 2, 24), (3, 2, 48), (3, 1, 80), (2, 1, 160), (1, 1, pictures.CLASSES)]
BATCH, RATE, DECAY, SMOOTHING = 128, 3e-3, 0.03, 0.005
# A patch's contrast is raised as if it had at least this much.
LEAST_CONTRAST = 5.0

Floats = NDArray[np.float32]


def normalised(patches: NDArray[np.uint8]) -> Floats:
    levels = patches.astype(np.float32)
    levels -= levels[:, 4:-4, 4:-4].mean((1, 2), keepdims=True)
    contrast = np.sqrt(np.square(levels[:, 4:-4, 4:-4]).mean((1, 2, 3), keepdims=True))
    scaled: Floats = (levels / (contrast + LEAST_CONTRAST)).clip(-4, 4)
    return scaled


def forward(
    weights: list[Floats], values: Floats
) -> tuple[Floats, list[tuple[Floats, Floats]]]:
    """The logits, and each layer's input, as it is and unfolded. A layer's last row of weights is its bias."""
    inputs = []
    for (side, stride, _), matrix in zip(LAYERS, weights, strict=True):
        windows = sliding_window_view(values, (side, side), (1, 2))[
            :, ::stride, ::stride
        ]
        unfolded = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(matrix) - 1)
        inputs.append((values, unfolded))
        logits = unfolded @ matrix[:-1] + matrix[-1]
        values = np.maximum(logits, 0).reshape(*windows.shape[:3], -1)
    return logits, inputs


def gradients(
    weights: list[Floats], values: Floats, labels: NDArray[np.int64]
) -> list[Floats]:
    logits, inputs = forward(weights, values)
    slope = np.exp(logits - logits.max(1, keepdims=True))
    slope = slope / slope.sum(1, keepdims=True) - SMOOTHING / pictures.CLASSES
    slope[np.arange(len(labels)), labels] -= 1 - SMOOTHING
    found = []
    for (side, stride, _), matrix, (given, unfolded) in reversed(
        list(zip(LAYERS, weights, inputs, strict=True))
    ):
        found.append(np.vstack([unfolded.T @ slope, slope.sum(0)]))
        if given is values:
            break
        count = (given.shape[1] - side) // stride + 1
        parts = (slope @ matrix[:-1].T).reshape(
            len(given), count, count, side, side, -1
        )
        folded = np.zeros_like(given)
        for down, across in np.ndindex(side, side):
            folded[:, down::stride, across::stride][:, :count, :count] += parts[
                :, :, :, down, across
            ]
        slope = (folded * (given > 0)).reshape(-1, given.shape[3])
    return found[::-1]


def fit(
    patches: NDArray[np.uint8], labels: NDArray[np.int64], epochs: int, out: Path
) -> None:
    """By AdamW. A fiftieth of the patches is kept aside, and the weights are written after each epoch."""
    generator, aside = np.random.default_rng(SEED), len(labels) // 50
    depths = [3] + [channels for _, _, channels in LAYERS]
    shapes = [
        (side * side * depth + 1, channels)
        for (side, _, channels), depth in zip(LAYERS, depths, strict=False)
    ]
    weights = [
        generator.normal(0, (2 / shape[0]) ** 0.5, shape).astype(np.float32)
        for shape in shapes
    ]
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    batches, step = (len(labels) - aside) // BATCH, 0
    for epoch in range(epochs):
        for batch in (aside + generator.permutation(batches * BATCH)).reshape(
            batches, BATCH
        ):
            step += 1
            rate = RATE * min(step / 500, 1 - step / (epochs * batches))
            values = normalised(patches[batch])
            if step % 4 == 0:
                values = values[..., generator.permutation(3)] * float(
                    generator.choice([-1, 1])
                )
            for matrix, mean, square, slope in zip(
                weights,
                means,
                squares,
                gradients(weights, values, labels[batch]),
                strict=True,
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                matrix -= rate * (mean / (np.sqrt(square) + 1e-4) + DECAY * matrix)
        guesses = forward(weights, normalised(patches[:aside]))[0].argmax(1)
        print(
            f"epoch {epoch + 1}: {np.mean(guesses == labels[:aside]):.2%} right",
            flush=True,
        )
        # As multiples of 2^-12, in 16 bits.
        whole = np.concatenate([matrix.ravel() for matrix in weights]) * 4096
        out.write_bytes(whole.round().clip(-32768, 32767).astype("<i2").tobytes())


def main(out: str, count: str = "32000", epochs: str = "11") -> None:
    random = Random(SEED)
    drawn = [one for _ in range(int(count)) for one in pictures.patches(random)]
    patches, labels = (
        np.stack([patch for patch, _ in drawn]),
        np.array([label for _, label in drawn]),
    )
    del drawn
    fit(patches, labels, int(epochs), Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
