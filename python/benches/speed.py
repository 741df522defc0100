"""The package's three speed targets, on expert boards, each side by side with its baseline.

Usage, on Linux, with the package and Gymnasium installed: python python/benches/speed.py

Times are CPU time on one core, and each figure is the median of rounds in which the two sides
take turns. The first comparison needs `pip install jumanji dm-tree`. Cargo builds the other baselines.
"""

import ctypes
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import demine
from demine.gym import MinesweeperVectorEnv

PROJECT = Path(__file__).resolve().parents[2]
POSITIONS = PROJECT / "benches/peers/data/expert-positions.txt"
ROWS, COLS, MINES = 16, 30, 99
ROUNDS = 15
BOARDS, STEPS = 1024, 100
GAMES = 100

# One round of a side. It gives the CPU seconds for each piece of work.
Side = Callable[[], float]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(work: str, ours: Side, baseline: Side, least_speed: float) -> None:
    ours(), baseline()
    rounds = [(ours(), baseline()) for _ in range(ROUNDS)]
    our_rate, its_rate = (
        1 / statistics.median(side) for side in zip(*rounds, strict=True)
    )
    speed = statistics.median(its / our for our, its in rounds)
    verdict = "met" if speed >= least_speed else "MISSED"
    print(
        f"{work:<20} {our_rate:>12,.0f} {its_rate:>12,.0f} "
        f"{speed:>7.2f}x {least_speed:>6.2f}x  {verdict}",
        flush=True,
    )


def vector_steps() -> Side:
    """Random legal actions, whose choice is not timed. About one step in five only resets."""
    envs, random = (
        MinesweeperVectorEnv(BOARDS, ROWS, COLS, MINES),
        np.random.default_rng(1),
    )
    masks, script = envs.reset(seed=1)[1]["action_mask"], []
    for _ in range(STEPS):
        script.append((random.random(masks.shape) * masks).argmax(axis=1))
        masks = envs.step(script[-1])[4]["action_mask"]

    def play() -> None:
        envs.reset(seed=1)
        for actions in script:
            envs.step(actions)

    return lambda: cpu_seconds(play) / (BOARDS * STEPS)


def jumanji_steps() -> Side:
    """Its compiled step over all boards, which is never asked to reset one."""
    import jax
    from jumanji.environments.logic.minesweeper import Minesweeper, generator

    env = Minesweeper(generator.UniformSamplingGenerator(ROWS, COLS, MINES))
    keys = jax.random.split(jax.random.PRNGKey(1), BOARDS)
    first, _ = jax.jit(jax.vmap(env.reset))(keys)
    step = jax.jit(jax.vmap(env.step))
    cells = np.random.default_rng(1).integers((ROWS, COLS), size=(STEPS, BOARDS, 2))
    script = list(jax.numpy.asarray(cells))

    def play() -> None:
        state = first
        for actions in script:
            state, _ = jax.block_until_ready(step(state, actions))

    return lambda: cpu_seconds(play) / (BOARDS * STEPS)


def python_analyses() -> Side:
    arrays = [position.tiles for position in demine.read_positions(POSITIONS)]

    def analyze_all() -> None:
        for tiles in arrays:
            _ = demine.analyze(tiles, MINES, best=False).probability

    return lambda: cpu_seconds(analyze_all) / len(arrays)


@contextmanager
def rust_analyses(program: str) -> Iterator[Side]:
    count, pipe = len(list(demine.read_positions(POSITIONS))), subprocess.PIPE
    command = [program, str(POSITIONS), str(MINES)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) as rust:

        def nanoseconds_run() -> int:
            return int(Path(f"/proc/{rust.pid}/schedstat").read_text().split()[0])

        def analyze_all() -> float:
            assert rust.stdin and rust.stdout
            start = nanoseconds_run()
            rust.stdin.write(b"\n")
            assert rust.stdout.readline() == b"done\n"
            # The kernel brings the figure up to date once the program sleeps.
            time.sleep(0.02)
            return (nanoseconds_run() - start) / 1e9 / count

        yield analyze_all


def streamed_labels() -> float:
    start = time.process_time()
    count = sum(map(len, demine.positions(ROWS, COLS, MINES, seed=1, games=GAMES)))
    return (time.process_time() - start) / count


def ctypes_labels(library_path: str) -> Side:
    """Positions of the same kind, by the fewest calls that the C library allows."""
    c, by_reference = ctypes.CDLL(library_path), ctypes.byref
    classic, fast, playing, cells = 1, 0, 0, ROWS * COLS
    game, player, options, analysis = (ctypes.c_void_p() for _ in range(4))
    c.demine_new(ROWS, COLS, MINES, classic, ctypes.c_uint64(1), by_reference(game))
    c.demine_player_new(fast, by_reference(player))
    c.demine_options_new(by_reference(options))
    c.demine_options_set_best_step(options, 0)
    rows, cols = (ctypes.c_uint32 * cells)(), (ctypes.c_uint32 * cells)()
    tiles, chances = (ctypes.c_uint8 * cells)(), (ctypes.c_double * cells)()
    room = ctypes.c_size_t(cells)

    def play_turn() -> int:
        steps = c.demine_player_steps(player, game, rows, cols, room)
        assert steps > 0
        for step in range(steps):
            if (status := c.demine_step(game, rows[step], cols[step])) != playing:
                break
        return int(status)

    def label_games() -> float:
        start, labels = time.process_time(), []
        for seed in range(GAMES):
            c.demine_redeal(game, ctypes.c_uint64(seed))
            while play_turn() == playing:
                c.demine_cells(game, tiles, room)
                c.demine_analyze(game, options, by_reference(analysis))
                assert c.demine_analysis_probabilities(analysis, chances, room) == cells
                c.demine_analysis_free(analysis)
                labels.append((bytes(tiles), bytes(chances)))
        return (time.process_time() - start) / len(labels)

    return label_games


def build_baselines() -> tuple[str, str]:
    """The Rust program and the C library, from the build that the wheel was made from."""
    command = "cargo build --release --locked -p demine-python --example time_analyze"
    messages = subprocess.check_output(
        [*command.split(), "--message-format=json-render-diagnostics"], cwd=PROJECT
    )
    built = [json.loads(line).get("filenames", []) for line in messages.splitlines()]
    files = {Path(path).name: path for paths in built for path in paths}
    return files["time_analyze"], files["libdemine.so"]


def main() -> None:
    program, library = build_baselines()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(
        f"{'a second':<20} {'demine':>12} {'baseline':>12} {'speed':>8} {'target':>7}"
    )
    if find_spec("jumanji"):
        compare("vector steps", vector_steps(), jumanji_steps(), 10)
    else:
        print("vector steps: skipped, as jumanji is not installed")
    with rust_analyses(program) as in_rust:
        compare("analyses", python_analyses(), in_rust, 1 / 1.3)
    compare("labelled positions", streamed_labels, ctypes_labels(library), 2)


if __name__ == "__main__":
    main()
