"""Fitting a convolutional network of the kind that src/network.rs runs."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

BATCH, RATE, DECAY, SMOOTHING = 128, 3e-3, 0.03, 0.005

Floats = NDArray[np.float32]
Labels = NDArray[np.int64]


class Layer(NamedTuple):
    height: int
    width: int
    stride: int
    channels: int


class Network:
    """An example may have several inputs. Its logits are then their mean."""

    def __init__(self, layers: list[Layer], depth: int, seed: int) -> None:
        self.layers, self.generator = layers, np.random.default_rng(seed)
        # A layer's last row of weights is its bias.
        self.weights: list[Floats] = []
        for layer in layers:
            rows, depth = layer.height * layer.width * depth + 1, layer.channels
            matrix = self.generator.normal(0, (2 / rows) ** 0.5, (rows, depth))
            self.weights.append(matrix.astype(np.float32))

    def to_bytes(self) -> bytes:
        """The weights as multiples of 1/127."""
        whole = np.concatenate([matrix.ravel() for matrix in self.weights]) * 127
        return whole.round().astype(np.int8).tobytes()

    def forward(
        self, values: Floats, examples: int
    ) -> tuple[Floats, list[tuple[Floats, Floats]]]:
        """The logits, and each layer's input, as it is and unfolded."""
        inputs = []
        for (height, width, stride, _), matrix in zip(
            self.layers, self.weights, strict=True
        ):
            windows = sliding_window_view(values, (height, width), (1, 2))
            windows = windows[:, ::stride, ::stride]
            unfolded = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(matrix) - 1)
            inputs.append((values, unfolded))
            logits = unfolded @ matrix[:-1] + matrix[-1]
            values = np.maximum(logits, 0).reshape(*windows.shape[:3], -1)
        return logits.reshape(examples, -1, logits.shape[1]).mean(1), inputs

    def gradients(self, values: Floats, labels: Labels) -> list[Floats]:
        logits, inputs = self.forward(values, len(labels))
        slope = np.exp(logits - logits.max(1, keepdims=True))
        slope = slope / slope.sum(1, keepdims=True) - SMOOTHING / logits.shape[1]
        slope[np.arange(len(labels)), labels] -= 1 - SMOOTHING
        slope = slope.repeat(len(values) // len(labels), 0)
        found = []
        steps = zip(self.layers, self.weights, inputs, strict=True)
        for (height, width, stride, _), matrix, (given, unfolded) in reversed(
            list(steps)
        ):
            found.append(np.vstack([unfolded.T @ slope, slope.sum(0)]))
            if given is values:
                break
            rows = (given.shape[1] - height) // stride + 1
            cols = (given.shape[2] - width) // stride + 1
            parts = (slope @ matrix[:-1].T).reshape(
                len(given), rows, cols, height, width, -1
            )
            folded = np.zeros_like(given)
            for down, across in np.ndindex(height, width):
                reached = folded[:, down::stride, across::stride][:, :rows, :cols]
                reached += parts[:, :, :, down, across]
            slope = (folded * (given > 0)).reshape(-1, given.shape[3])
        return found[::-1]

    def fit(
        self,
        examples: NDArray[Any],
        labels: Labels,
        inputs: Callable[[NDArray[Any]], Floats],
        epochs: int,
    ) -> Iterator[float]:
        """By AdamW. After each epoch it gives the share that is right of a fiftieth which is kept aside."""
        generator, aside = self.generator, len(labels) // 50
        means, squares = (
            [np.zeros_like(matrix) for matrix in self.weights] for _ in range(2)
        )
        batches, step = (len(labels) - aside) // BATCH, 0
        for _ in range(epochs):
            order = aside + generator.permutation(batches * BATCH)
            for batch in order.reshape(batches, BATCH):
                step += 1
                rate = RATE * min(step / 500, 1 - step / (epochs * batches))
                values = inputs(examples[batch])
                if step % 4 == 0:
                    # The first three channels are colours, and other colours mean the same.
                    values[..., :3] = values[..., generator.permutation(3)]
                    values[..., :3] *= float(generator.choice([-1, 1]))
                slopes = self.gradients(values, labels[batch])
                for matrix, mean, square, slope in zip(
                    self.weights, means, squares, slopes, strict=True
                ):
                    mean += 0.1 * (slope - mean)
                    square += 0.01 * (slope * slope - square)
                    matrix -= rate * (mean / (np.sqrt(square) + 1e-4) + DECAY * matrix)
                    matrix.clip(-1, 1, matrix)
            logits, _ = self.forward(inputs(examples[:aside]), aside)
            yield float(np.mean(logits.argmax(1) == labels[:aside]))
