#!/usr/bin/env python3
"""Trains a small network on exact chances, with NumPy alone, and plays it in the arena.

Usage: learn.py train MODEL.npz [BATCHES]
       demine arena --bot 'python learn.py play MODEL.npz' --bot ../bots/one-clue.py

The network sees the 5 by 5 cells around a hidden one, and gives its chance of a mine. No rule of
the game is built in: it learns from the labels what a clue proves, and which guess is safest.
"""

import sys
from itertools import islice, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import demine

Floats = NDArray[np.float32]
Booleans = NDArray[np.bool_]

WINDOW = 5
MINES_MISSING = range(5)
UNKNOWN_AROUND = range(1, 9)
PLANES = 1 + len(MINES_MISSING) + len(UNKNOWN_AROUND)
WIDTHS = [PLANES * WINDOW**2 + 1, 128, 64, 1]

BATCHES = 30_000
POSITIONS_A_BATCH = 32
CELLS_A_BATCH = 256
LEARNING_RATE = 3e-3
# The bot takes a chance within this of 0 or 1 for a certainty. A game has hundreds, so it is small.
SURE = 0.0001


def windows(planes: NDArray[np.generic], side: int) -> NDArray[np.generic]:
    """For planes of shape (boards, rows, cols, ...), the square around each cell."""
    margins = [(0, 0), (side // 2,) * 2, (side // 2,) * 2] + [(0, 0)] * (
        planes.ndim - 3
    )
    return sliding_window_view(np.pad(planes, margins), (side, side), axis=(1, 2))


def count_around(marked: Booleans) -> NDArray[np.int8]:
    padded = np.pad(marked.view(np.int8), [(0, 0), (1, 1), (1, 1)])
    columns = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(columns[:, :, :-2] + columns[:, :, 1:-1] + columns[:, :, 2:])


def features(
    tiles: NDArray[np.int8], flagged: Booleans, mines: int, cells: Booleans
) -> Floats:
    """A row for each of `cells`: its window's one-hot planes, and the density of the mines left."""
    unknown = (tiles < 0) & ~flagged
    missing, around = tiles - count_around(flagged), count_around(unknown)
    is_clue = (tiles >= 0) & (around > 0)
    planes = [unknown]
    planes += [is_clue & (missing == count) for count in MINES_MISSING]
    planes += [is_clue & (around == count) for count in UNKNOWN_AROUND]
    local = windows(np.stack(planes, axis=-1), WINDOW)[cells].reshape(-1, WIDTHS[0] - 1)
    density = (mines - flagged.sum((1, 2))) / unknown.sum((1, 2)).clip(1)
    return np.column_stack([local, density[cells.nonzero()[0]].astype(np.float32)])


def forward(model: list[Floats], inputs: Floats) -> list[Floats]:
    """Every layer's activations: ReLUs, and last the chance of a mine."""
    layers = [inputs]
    for weights, bias in zip(model[::2], model[1::2], strict=True):
        sums = layers[-1] @ weights + bias
        is_last = len(bias) == 1
        layers.append((1 + np.tanh(sums / 2)) / 2 if is_last else sums.clip(0))
    return layers


def gradients(
    model: list[Floats], layers: list[Floats], labels: Floats
) -> list[Floats]:
    """Those of the mean cross-entropy, by back-propagation."""
    found: list[Floats] = []
    error = (layers[-1] - labels[:, None]) / np.float32(len(labels))
    for depth in reversed(range(len(layers) - 1)):
        found = [layers[depth].T @ error, error.sum(0), *found]
        if depth > 0:
            error = (error @ model[2 * depth].T) * (layers[depth] > 0)
    return found


def examples(batch: demine.Batch, random: np.random.Generator) -> tuple[Floats, Floats]:
    """Some hidden cells of a batch, most of them beside a number, with their exact chances."""
    # The bot flags the mines that it is sure of, so it learns with most of the proved ones flagged.
    share_flagged = random.random((len(batch), 1, 1)) ** 0.2
    flagged = (batch.probability == 1) & (
        random.random(batch.tiles.shape) < share_flagged
    )
    weights = np.where(count_around(batch.tiles >= 0) > 0, 1.0, 0.1)
    weights *= (batch.tiles < 0) & ~flagged
    cells = random.random(weights.shape) < weights * CELLS_A_BATCH / weights.sum()
    return features(batch.tiles, flagged, batch.mines[0], cells), batch.probability[
        cells
    ]


def train(batches: int) -> list[Floats]:
    """Adam, with a learning rate that falls to nothing."""
    random = np.random.default_rng(1)
    model: list[Floats] = []
    for inputs, outputs in pairwise(WIDTHS):
        weights = random.normal(0, (2 / inputs) ** 0.5, (inputs, outputs))
        model += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
    means, squares = ([np.zeros_like(part) for part in model] for _ in range(2))

    stream = demine.positions(16, 16, 40, seed=2024, batch_size=POSITIONS_A_BATCH)
    for step, batch in enumerate(islice(stream, batches)):
        inputs_seen, labels = examples(batch, random)
        layers = forward(model, inputs_seen)
        rate = LEARNING_RATE * (1 - step / batches)
        for index, gradient in enumerate(gradients(model, layers, labels)):
            means[index] += 0.1 * (gradient - means[index])
            # The small term keeps an unused weight's square from sinking into slow subnormals.
            squares[index] += 0.01 * (gradient**2 + 1e-16 - squares[index])
            model[index] -= rate * means[index] / np.sqrt(squares[index])
        if step % 5000 == 0:
            miss = np.abs(layers[-1][:, 0] - labels).mean()
            print(f"batch {step}: the chances are off by {miss:.3f}", flush=True)
    return model


def choose(model: list[Floats], position: demine.Position) -> NDArray[np.intp]:
    """Flags sure mines in its mind until some cells are surely safe, or else takes the safest."""
    assert position.mines is not None
    tiles = position.tiles[None]
    flagged = np.zeros(tiles.shape, np.bool_)
    while True:
        unknown = (tiles < 0) & ~flagged
        chances = forward(model, features(tiles, flagged, position.mines, unknown))[-1][
            :, 0
        ]
        are_mines = chances > 1 - SURE
        if chances.min() < SURE or are_mines.all() or not are_mines.any():
            break
        flagged[unknown] = are_mines
    cells = np.argwhere(unknown[0]) + 1
    return np.asarray(
        cells[chances < SURE] if chances.min() < SURE else cells[chances.argmin()]
    )


def main() -> None:
    match sys.argv[1:]:
        case ["train", path, *batches]:
            np.savez(path, *train(int(batches[0]) if batches else BATCHES))
        case ["play", path]:
            model = list(np.load(path).values())
            demine.run_bot(lambda position: choose(model, position), name="learned")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
