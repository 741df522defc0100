"""Usage: train.py FOLDER [cells | lines]. Draws pictures, fits the reader's networks to them, and writes their weights."""

import sys
from itertools import chain
from pathlib import Path
from random import Random

import cells
import lines
import numpy as np
from network import Network

SEED = 1
SUBJECTS = {"cells": cells, "lines": lines}


def train(name: str, folder: Path) -> None:
    """The weights are written after each epoch."""
    subject, random = SUBJECTS[name], Random(SEED)
    pictures = (subject.examples(random) for _ in range(subject.PICTURES))
    drawn = np.fromiter(
        chain.from_iterable(pictures),
        [("example", subject.EXAMPLE), ("label", np.int64)],
    )
    examples, labels = drawn["example"], drawn["label"]
    network = Network(subject.LAYERS, examples.shape[-1], SEED)
    for right in network.fit(examples, labels, subject.normalised, subject.EPOCHS):
        print(f"{name}: {right:.2%} right", flush=True)
        (folder / f"{name}.bin").write_bytes(network.to_bytes())


if __name__ == "__main__":
    for name in sys.argv[2:] or SUBJECTS:
        train(name, Path(sys.argv[1]))
