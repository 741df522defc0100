"""The Gymnasium environment. Importing this registers `demine/Minesweeper-v0`.

An observation is an int8 array with -1 for a hidden cell, an action is a cell's index in reading
order, and `info["action_mask"]` marks the hidden cells.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "demine.gym needs Gymnasium: pip install gymnasium", name=missing.name
    ) from missing
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from demine import _native
from demine._names import Booleans, Dealing, Difficulty, Preset, Reward, Rules, Tiles
from demine._native import Board, Game

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

_Info = dict[str, Any]
_Frame = str | NDArray[np.uint8] | None

_METADATA: dict[str, Any] = {
    "render_modes": ["ansi", "human", "rgb_array"],
    "render_fps": 4,
}


_SEEDS = 2**64


def _folded(seed: int | None) -> int | None:
    """One of Gymnasium's seeds, which may have any length, as one of ours."""
    while seed is not None and seed >= _SEEDS:
        seed = (seed // _SEEDS) ^ (seed % _SEEDS)
    return seed


def _dealing(
    rows: int,
    cols: int,
    mines: int | None,
    rules: Rules | None,
    preset: Preset | None,
    difficulty: Difficulty | None,
) -> Dealing:
    """A preset takes the place of the usual size."""
    if preset is not None and (rows, cols, mines) == (9, 9, 10):
        return None, None, None, rules, preset, difficulty
    return rows, cols, mines, rules, preset, difficulty


class _Games:
    """The games of either kind of environment, and what is shown of them."""

    def __init__(
        self,
        native: _native.Environments,
        one_hot: bool,
        chances: bool,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            known = ", ".join(_METADATA["render_modes"])
            raise ValueError(
                f"{render_mode!r} is not known; the render modes are {known}"
            )
        self.native = native
        self.one_hot = bool(one_hot)
        self.chances = chances
        self.render_mode = render_mode
        self.dealt_from: np.random.Generator | None = None

    def board_among(self, options: dict[str, Any] | None, *others: str) -> Board | None:
        """The board of `reset`'s options, which may have no others than those named."""
        options, known = options or {}, ("board", *others)
        for name in options:
            if name not in known:
                raise ValueError(
                    f"{name!r} is not known; the options are {', '.join(known)}"
                )
        if options.get("board") is None:
            return None
        board = Board(options["board"])
        self.native.check(board)
        return board

    def first_seed(
        self, env: gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any]
    ) -> int | None:
        """The seed of `env.np_random`, or one drawn from it, unless the boards come from it already."""
        is_new = env.np_random is not self.dealt_from
        self.dealt_from = env.np_random
        if not is_new:
            return None
        seed = env.np_random_seed
        if seed is None or seed < 0:
            return int(env.np_random.integers(_SEEDS, dtype=np.uint64))
        return seed

    def reset(
        self,
        indices: list[int],
        seeds: Sequence[int | None],
        board: Board | None = None,
    ) -> None:
        self.native.reset(indices, list(map(_folded, seeds)), board)

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        game = self.native.game(0)
        shape = game.rows, game.cols
        if self.one_hot:
            observations = spaces.Box(0, 1, (_native.PLANES, *shape), np.int8)
        else:
            observations = spaces.Box(_native.HIDDEN, 8, shape, np.int8)
        return observations, spaces.Discrete(game.rows * game.cols)

    def step(
        self, actions: ArrayLike, resets_ended: bool
    ) -> tuple[NDArray[np.float64], Booleans, Booleans]:
        indices = np.asarray(actions)
        if indices.dtype.kind not in "iu":
            raise TypeError(f"an action is a cell's index, not of type {indices.dtype}")
        return self.native.step(indices.astype(np.int64).ravel(), resets_ended)

    def observations(self) -> Tiles:
        return self.native.observations(self.one_hot)

    def infos(self, indices: list[int] | None = None) -> _Info:
        """An array for each key, with a row for each game, or for each of `indices`."""
        infos: _Info = {
            "action_mask": self.native.action_masks(),
            "is_success": self.native.wins(),
        }
        if indices is not None:
            infos = {key: values[indices] for key, values in infos.items()}
        if self.chances:
            wanted = indices or list(range(len(infos["is_success"])))
            infos["chances"], infos["chances_exact"] = self.native.chances(wanted)
        return infos

    def render(self, index: int) -> _Frame:
        if self.render_mode == "rgb_array":
            return self.native.image(index)
        if self.render_mode == "ansi":
            return str(self.native.game(index))
        if self.render_mode == "human":
            print(self.native.game(index), end="\n\n")
        return None


class MinesweeperEnv(gymnasium.Env[Tiles, int | np.integer[Any]]):
    """Minesweeper by steps alone: there are no flags.

    `reset(seed=s)` deals the board of `Game(..., seed=s)`, and later resets the further boards of an
    arena match with that seed. An action on an open cell does nothing, and an episode is truncated
    once it has as many of those as the board has cells.

    preset, difficulty: as for a Game.
    reward: "win" gives 1 for the winning step, "win_loss" also -1 for the losing one, and
        "progress" the share of the safe cells that each step opens.
    one_hot: observes ten planes instead, for the numbers 0 to 8 and last for the hidden cells.
    chances: adds `info["chances"]`, each cell's chance of a mine with 0 where open, and
        `info["chances_exact"]`, which is False if those had to be estimated.
    render_mode: "ansi" for text, "human" to print that at each step, or "rgb_array".
    """

    metadata = _METADATA

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: int | None = 10,
        rules: Rules | None = None,
        *,
        preset: Preset | None = None,
        difficulty: Difficulty | None = None,
        reward: Reward = "win",
        one_hot: bool = False,
        chances: bool = False,
        render_mode: str | None = None,
    ) -> None:
        dealing = _dealing(rows, cols, mines, rules, preset, difficulty)
        native = _native.Environments(1, dealing, reward, None)
        self._games = _Games(native, one_hot, chances, render_mode)
        self.observation_space, self.action_space = self._games.spaces()
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tiles, _Info]:
        """Begins an episode, on `options["board"]` if that is given."""
        board = self._games.board_among(options)
        super().reset(seed=seed)
        self._games.reset([0], [self._games.first_seed(self)], board)
        return self._observe()

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Tiles, float, bool, bool, _Info]:
        """Steps on the cell in row `action // cols` and column `action % cols`, from 0."""
        reward, terminated, truncated = self._games.step(action, resets_ended=False)
        observation, info = self._observe()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Booleans:
        """True for each action on a hidden cell. `MaskablePPO` calls this."""
        return self._games.native.action_masks().ravel().view(np.bool_)

    def game(self) -> Game:
        """A copy of the episode's game, to analyse, review or draw."""
        return self._games.native.game(0)

    def render(self) -> Any:
        """The board in the `render_mode`."""
        return self._games.render(0)

    def _observe(self) -> tuple[Tiles, _Info]:
        if self.render_mode == "human":
            self.render()
        info = {
            key: values.item() if values.ndim == 1 else values[0]
            for key, values in self._games.infos().items()
        }
        return self._games.observations()[0], info


class MinesweeperVectorEnv(VectorEnv[Tiles, ArrayLike, NDArray[Any]]):
    """Many environments, stepped in one call.

    It takes the arguments of `MinesweeperEnv`, and gives just what `SyncVectorEnv` over those does,
    in each `autoreset_mode`. `reset(seed=s)` gives environment `i` the seed `s + i`.
    `max_episode_steps` truncates an episode as `gymnasium.make` has it.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rows: int = 9,
        cols: int = 9,
        mines: int | None = 10,
        rules: Rules | None = None,
        *,
        preset: Preset | None = None,
        difficulty: Difficulty | None = None,
        reward: Reward = "win",
        one_hot: bool = False,
        chances: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        most = None if max_episode_steps == -1 else max_episode_steps
        dealing = _dealing(rows, cols, mines, rules, preset, difficulty)
        native = _native.Environments(num_envs, dealing, reward, most)
        self._games = _Games(native, one_hot, chances, render_mode)
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Tiles, _Info]:
        """Begins an episode in each environment, or in those of `options["reset_mask"]`."""
        board = self._games.board_among(options, "reset_mask")
        everywhere = np.ones(self.num_envs, np.bool_)
        chosen = np.asarray((options or {}).get("reset_mask", everywhere))
        is_mask = chosen.dtype == np.bool_ and chosen.shape == everywhere.shape
        if not (is_mask and chosen.any()):
            raise ValueError(f"a reset_mask is {self.num_envs} booleans, not all False")
        if isinstance(seed, int) and seed >= 0:
            super().reset(seed=seed)
        seeds = self._seeds(self._games.first_seed(self) if seed is None else seed)
        self._games.reset(np.flatnonzero(chosen).tolist(), seeds, board)
        self._games.dealt_from = self.np_random
        return self._observe(), self._infos(chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Tiles, NDArray[np.float64], Booleans, Booleans, _Info]:
        """Takes an action in each environment."""
        resets_ended = self.autoreset_mode is AutoresetMode.NEXT_STEP
        rewards, terminated, truncated = self._games.step(actions, resets_ended)
        infos: _Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            infos = self._reset_at_once(terminated | truncated)
        infos |= self._infos(np.ones(self.num_envs, np.bool_))
        return self._observe(), rewards, terminated, truncated, infos

    def action_masks(self) -> Booleans:
        """For each environment, True for each action on a hidden cell."""
        return self._games.native.action_masks().view(np.bool_)

    def game(self, index: int) -> Game:
        """A copy of one environment's game, to analyse, review or draw."""
        return self._games.native.game(range(self.num_envs)[index])

    def render(self) -> tuple[Any, ...]:
        """Each board in the `render_mode`."""
        return tuple(map(self._games.render, range(self.num_envs)))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return [int(seed) + index for index in range(self.num_envs)]
        return list(seed)

    def _observe(self) -> Tiles:
        if self.render_mode == "human":
            self.render()
        return self._games.observations()

    def _infos(self, chosen: Booleans) -> _Info:
        """Gymnasium's form: zeros where not `chosen`, and for each key a `_key` that says where."""
        if chosen.all():
            infos = self._games.infos()
        else:
            infos = self._games.infos(np.flatnonzero(chosen).tolist())
            for key, values in infos.items():
                infos[key] = np.zeros((self.num_envs, *values.shape[1:]), values.dtype)
                infos[key][chosen] = values
        return infos | {f"_{key}": chosen.copy() for key in infos}

    def _reset_at_once(self, ended: Booleans) -> _Info:
        """Resets the environments that have `ended`, and gives the infos that tell how they did."""
        indices = np.flatnonzero(ended).tolist()
        if not indices:
            return {}
        last = np.full(self.num_envs, None)
        for index, observation in zip(indices, self._observe()[ended], strict=True):
            last[index] = observation
        infos = {"final_obs": last, "final_info": self._infos(ended)}
        self._games.native.reset(indices, self._seeds(None), None)
        return infos | {f"_{key}": ended.copy() for key in infos}


gymnasium.register(
    "demine/Minesweeper-v0",
    entry_point="demine.gym:MinesweeperEnv",
    vector_entry_point="demine.gym:MinesweeperVectorEnv",
)
