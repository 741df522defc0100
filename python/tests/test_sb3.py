"""Stable-Baselines3. These run only where sb3-contrib is installed, which CI leaves out."""

import pytest

pytest.importorskip("sb3_contrib")

import gymnasium
import numpy as np
import torch
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from demine.gym import MinesweeperEnv
from demine.sb3 import MinesweeperVecEnv

torch.set_num_threads(1)


def test_the_batch_equals_a_dummy_vec_env() -> None:
    ours = MinesweeperVecEnv(4, 3, 4, 2)
    dummy = DummyVecEnv([lambda: MinesweeperEnv(3, 4, 2)] * 4)
    assert ours.seed(3) == dummy.seed(3)
    assert data_equivalence(ours.reset(), dummy.reset())
    for actions in np.random.default_rng(1).integers([1, 12, 12, 12], size=(100, 4)):
        assert data_equivalence(ours.step(actions), dummy.step(actions))
        assert data_equivalence(
            ours.env_method("action_masks"), dummy.env_method("action_masks")
        )


def test_maskable_ppo_takes_the_single_environment() -> None:
    env = gymnasium.make("demine/Minesweeper-v0")
    assert MaskablePPO("MlpPolicy", env, n_steps=64).learn(64).num_timesteps == 64


def test_maskable_ppo_learns_on_the_batch() -> None:
    envs = VecMonitor(MinesweeperVecEnv(64, 4, 4, 2, one_hot=True))
    model = MaskablePPO(
        "MlpPolicy", envs, 2e-3, n_steps=32, batch_size=512, n_epochs=4, seed=1
    )
    before, _ = evaluate_policy(model, envs, 2000, deterministic=False)
    after, _ = evaluate_policy(model.learn(100_000), envs, 2000)
    print(f"it won {before:.1%} before, and {after:.1%} after")
    assert np.asarray(after) > np.asarray(before) + 0.2


def test_attributes_and_options_are_those_of_one_environment():
    envs = MinesweeperVecEnv(2, 2, 4, 1)
    assert envs.get_attr("action_space") == [MinesweeperEnv(2, 4, 1).action_space] * 2
    envs.set_attr("note", 1, indices=0)
    envs.set_attr("note", 2, indices=1)
    assert envs.get_attr("note") == [1, 2]
    envs.set_options([{}, {"board": "..x./.... start=1,1"}])
    assert envs.reset()[:, 0, 0].tolist() == [-1, 0]
