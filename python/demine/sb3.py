"""The vector environment in the form that Stable-Baselines3 and its `MaskablePPO` take."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from demine._names import Booleans, Tiles
from demine.gym import MinesweeperEnv, MinesweeperVectorEnv

__all__ = ["MinesweeperVecEnv"]

_Indices = int | Iterable[int] | None


class MinesweeperVecEnv(VecEnv):
    """`num_envs` environments, stepped in one call. The other arguments are `MinesweeperEnv`'s.

    It gives what a `DummyVecEnv` over single environments does. `env_method` knows `action_masks`,
    `game` and `render`.
    """

    def __init__(self, num_envs: int, *args: Any, **kwargs: Any) -> None:
        self._envs = MinesweeperVectorEnv(
            num_envs, *args, **kwargs, autoreset_mode=AutoresetMode.SAME_STEP
        )
        self._attributes: list[dict[str, Any]] = [
            {
                "observation_space": self._envs.single_observation_space,
                "action_space": self._envs.single_action_space,
                "metadata": MinesweeperEnv.metadata,
            }
            for _ in range(num_envs)
        ]
        super().__init__(
            num_envs,
            self._envs.single_observation_space,
            self._envs.single_action_space,
        )

    def reset(self) -> Tiles:
        """Begins an episode in each environment."""
        indices = np.arange(self.num_envs)
        for group in indices[:, None] if any(self._options) else [indices]:
            options = self._options[group[0]] | {"reset_mask": np.isin(indices, group)}
            observations, infos = self._envs.reset(seed=self._seeds, options=options)
            for index in group.tolist():
                self.reset_infos[index] = _info_at(infos, index)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keeps the actions for `step_wait`."""
        self._actions = actions

    def step_wait(
        self,
    ) -> tuple[Tiles, NDArray[np.float32], Booleans, list[dict[str, Any]]]:
        """Takes them, and at once begins the next episode wherever one ends."""
        observations, rewards, terminated, truncated, infos = self._envs.step(
            self._actions
        )
        ended = terminated | truncated
        each = []
        for index in range(self.num_envs):
            info = _info_at(infos, index)
            if ended[index]:
                self.reset_infos[index] = info
                info = _info_at(infos["final_info"], index)
                info["terminal_observation"] = infos["final_obs"][index]
            is_cut_short = bool(truncated[index] and not terminated[index])
            each.append(info | {"TimeLimit.truncated": is_cut_short})
        return observations, rewards.astype(np.float32), ended, each

    def close(self) -> None:
        """Closes the environments."""
        self._envs.close()

    def get_images(self) -> list[Any]:
        """Each board as pixels, under the render mode "rgb_array"."""
        return self.env_method("render")

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        """The attribute of one environment, for each of `indices`."""
        each = (self._attributes[index] for index in self._get_indices(indices))
        return [
            own[attr_name] if attr_name in own else getattr(self._envs, attr_name)
            for own in each
        ]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        """Sets the attribute of each of `indices`."""
        for index in self._get_indices(indices):
            self._attributes[index][attr_name] = value

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: _Indices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """The result of `action_masks`, `game` or `render` for each of `indices`."""
        if method_name == "game":
            return [self._envs.game(index) for index in self._get_indices(indices)]
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"one environment of a batch has no {method_name!r}")
        results = getattr(self._envs, method_name)(*method_args, **method_kwargs)
        return [results[index] for index in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type, indices: _Indices = None
    ) -> list[bool]:
        """False for each: wrap the whole batch instead, as with `VecMonitor`."""
        return [False for _ in self._get_indices(indices)]


def _info_at(infos: dict[str, Any], index: int) -> dict[str, Any]:
    """One environment's info, out of Gymnasium's arrays."""
    return {
        key: values[index].item() if values.ndim == 1 else values[index]
        for key, values in infos.items()
        if not key.startswith(("_", "final_"))
    }
