"""The Gymnasium environment, single and vectorised."""

import copy
import pickle
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import demine
from demine.gym import MinesweeperEnv, MinesweeperVectorEnv

NAME = "demine/Minesweeper-v0"
SETTINGS: list[dict[str, Any]] = [
    {"rows": 3, "cols": 4, "mines": 2},
    {"rows": 4, "cols": 5, "mines": 3, "rules": "noguess", "one_hot": True},
    {"rows": 3, "cols": 3, "mines": None, "rules": "kata", "reward": "win_loss"},
    {"rows": 4, "cols": 4, "mines": 2, "reward": "progress", "chances": True},
]


def safe_actions(env: MinesweeperEnv) -> list[int]:
    is_safe = ~env.game().board().layout.ravel()
    return list(map(int, np.flatnonzero(env.action_masks() & is_safe)))


@pytest.mark.parametrize("settings", SETTINGS)
def test_it_passes_check_env(settings: dict[str, Any]) -> None:
    check_env(gymnasium.make(NAME, **settings).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("settings", SETTINGS)
def test_the_vector_equals_single_environments_step_for_step(
    settings: dict[str, Any], mode: AutoresetMode
) -> None:
    native = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, **settings)
    sync = SyncVectorEnv([lambda: MinesweeperEnv(**settings)] * 5, autoreset_mode=mode)
    assert isinstance(native, MinesweeperVectorEnv)
    assert (native.observation_space, native.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    assert data_equivalence(native.reset(seed=7), sync.reset(seed=7), exact=True)
    native.action_space.seed(1)
    episodes, truncations = 0, 0
    for _ in range(150):
        actions = np.asarray(native.action_space.sample())
        actions[0] = 0  # Sooner or later that wastes a whole episode.
        ours, theirs = native.step(actions), sync.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        ended = ours[2] | ours[3]
        episodes, truncations = episodes + ended.sum(), truncations + ours[3].sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            resets = [
                envs.reset(options={"reset_mask": ended}) for envs in (native, sync)
            ]
            assert data_equivalence(resets[0], resets[1], exact=True)
    assert episodes > truncations > 0


@pytest.mark.parametrize("rules", ["kata", "classic", "modern", "noguess"])
@pytest.mark.parametrize(("rows", "cols", "mines"), [(3, 12, 8), (9, 3, 6), (7, 7, 10)])
def test_every_step_does_what_it_does_in_a_game(
    rows: int, cols: int, mines: int, rules: demine.Rules
) -> None:
    env, random = MinesweeperEnv(rows, cols, mines, rules), np.random.default_rng(1)
    ends = set()
    for seed in range(20):
        env.reset(seed=seed)
        game, action = demine.Game(rows, cols, mines, rules, seed), cols + 1
        while game.status == "playing":
            observation, _, terminated, _, info = env.step(action)
            status = game.step(action // cols + 1, action % cols + 1)
            assert (observation == game.position.tiles).all()
            assert (terminated, info["is_success"]) == (
                status != "playing",
                status == "won",
            )
            allowed = info["action_mask"] & (
                ~game.board().layout.ravel() | bool(seed % 2)
            )
            action = int((random.random(rows * cols) * allowed).argmax())
        ends.add(game.status)
    assert ends == {"won", "lost"}


def test_episodes_are_on_the_boards_of_the_seed() -> None:
    env = MinesweeperEnv(6, 8, 9, "modern")
    for number, board in enumerate(
        demine.generate(6, 8, 9, "modern", 5, count=3, start=(2, 3))
    ):
        env.reset(seed=5 if number == 0 else None)
        observation, _, _, _, info = env.step(1 * 8 + 2)
        assert env.game().board() == board
        np.testing.assert_array_equal(
            observation, demine.Game.load(board).position.tiles
        )
        np.testing.assert_array_equal(info["action_mask"], observation.ravel() == -1)


@pytest.mark.parametrize(
    ("reward", "of_win", "of_loss"),
    [("win", 1, 0), ("win_loss", 1, -1), ("progress", None, 0)],
)
def test_each_reward_pays_what_it_says(
    reward: Any, of_win: int | None, of_loss: int
) -> None:
    env = MinesweeperEnv(reward=reward)
    env.reset(seed=1)
    rewards = [env.step(0)[1]]
    mine = int(env.game().board().layout.argmax())
    _, paid, terminated, _, info = copy.deepcopy(env).step(mine)
    assert (paid, terminated, info["is_success"]) == (of_loss, True, False)
    while actions := safe_actions(env):
        _, paid, terminated, _, info = env.step(actions[0])
        rewards.append(paid)
    assert terminated and info["is_success"] and sum(rewards) == pytest.approx(1)
    assert rewards[-1] == of_win if of_win else min(rewards) > 0


def test_planes_and_chances_tell_of_the_same_position() -> None:
    env = MinesweeperEnv(one_hot=True, chances=True)
    env.reset(seed=1)
    planes, _, _, _, info = env.step(40)
    assert (planes.sum(axis=0) == 1).all() and info["chances_exact"]
    np.testing.assert_array_equal(planes.argmax(axis=0), env.game().position.tiles % 10)
    expected = np.nan_to_num(demine.analyze(env.game()).probability)
    np.testing.assert_allclose(info["chances"], expected, rtol=1e-6)


def test_an_episode_is_truncated_after_a_wasted_action_for_each_cell() -> None:
    env = MinesweeperEnv(3, 3, 5)
    env.reset(seed=1)
    assert [env.step(4)[3] for _ in range(10)] == [False] * 9 + [True]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(4)


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        ([0, 81], demine.OffBoardError),
        ([0, -1], demine.OffBoardError),
        ([0], ValueError),
        ([0, 1.5], TypeError),
    ],
)
def test_a_refused_step_changes_no_environment(
    actions: list[int], error: type[Exception]
) -> None:
    envs = MinesweeperVectorEnv(2)
    envs.reset()
    with pytest.raises(error):
        envs.step(actions)
    assert envs.action_masks().all()


def test_a_step_needs_a_reset_first() -> None:
    with pytest.raises(gymnasium.error.ResetNeeded):
        MinesweeperVectorEnv(2).step([0, 0])


def test_a_pickled_environment_goes_on_as_the_original_does() -> None:
    envs = MinesweeperVectorEnv(3, 4, 4, 5)
    envs.reset()
    envs.step([0, 1, 2])
    twin = pickle.loads(pickle.dumps(envs))
    for action in range(16):
        assert data_equivalence(envs.step([action] * 3), twin.step([action] * 3))


def test_it_renders_as_text_and_as_pixels(capsys: pytest.CaptureFixture[str]) -> None:
    frames = []
    for mode in "ansi", "rgb_array", "human":
        env = MinesweeperEnv(1, 2, 1, render_mode=mode)
        env.reset(seed=1)
        env.step(0)
        frames.append(env.render())
    text, image, nothing = frames
    assert (text, image.shape, nothing) == ("1.", (16, 32, 3), None)
    colours = [
        len(np.unique(cell.reshape(-1, 3), axis=0)) for cell in np.hsplit(image, 2)
    ]
    assert colours == [3, 2]
    assert capsys.readouterr().out == "..\n\n1.\n\n1.\n\n"


def play_through(env):
    """The layouts of the episode that has begun, and of the next."""
    layouts = []
    for _ in range(2):
        env.step(0)
        layouts.append(env.game().board())
        env.reset()
    return layouts


def test_the_seed_that_gymnasium_drew_gives_the_same_episodes_again():
    env = MinesweeperEnv()
    env.reset()
    seed, first = env.np_random_seed, play_through(env)
    env.reset(seed=seed)
    assert play_through(env) == first != first[::-1]

    envs = MinesweeperVectorEnv(3)
    envs.reset()
    first = envs.step(np.full(3, 40))[0]
    envs.reset(seed=envs.np_random_seed)
    assert (envs.step(np.full(3, 40))[0] == first).all()


def test_a_generator_that_is_set_decides_the_boards():
    def boards(seed):
        env = MinesweeperEnv()
        env.reset(seed=1)
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return play_through(env)

    assert boards(5) == boards(5) != boards(6)


def test_the_vector_truncates_as_make_does():
    made = [
        gymnasium.make_vec("demine/Minesweeper-v0", 3, mode, max_episode_steps=2)
        for mode in ("vector_entry_point", "sync")
    ]
    results = [[envs.reset(seed=4)] for envs in made]
    for envs, steps in zip(made, results, strict=True):
        steps += [envs.step(np.array([0, turn, 80 - turn])) for turn in range(9)]
    assert data_equivalence(results[0], results[1])
    assert results[0][2][3].all()


def test_reset_takes_a_board_and_no_unknown_option():
    env = MinesweeperEnv(2, 4, 3, chances=True)
    observation, info = env.reset(options={"board": "..x./.... start=1,1"})
    assert observation.tolist() == [[0, 1, -1, -1]] * 2
    assert info["chances"][0].tolist() == [0, 0, 0.5, 0]
    env = pickle.loads(pickle.dumps(env))
    assert [env.step(action)[1] for action in (3, 6, 7)] == [0, 0, 1]
    assert env.game().board() == demine.Board("..x./....", start=(1, 1))
    assert (env.reset()[0] == -1).all() and env.game().mines == 3

    with pytest.raises(ValueError, match="'bord' is not known"):
        env.reset(options={"bord": "..x./...."})
    with pytest.raises(demine.SettingsError, match="the board is 1 by 3"):
        MinesweeperVectorEnv(2).reset(options={"board": "..x"})


def test_a_refused_reset_leaves_the_generator_to_decide():
    boards = []
    for is_refused in (False, True):
        env = MinesweeperEnv()
        env.np_random = np.random.default_rng(3)
        if is_refused:
            with pytest.raises(demine.SettingsError):
                env.reset(options={"board": "..x"})
        env.reset()
        boards.append(env.step(40)[0].tolist() + [env.game().seed])
    assert boards[0] == boards[1]


@pytest.mark.parametrize("rules", ["forgiving", "strict"])
def test_where_forced_guesses_are_forgiven_the_player_wins_every_episode(rules) -> None:
    env, player = MinesweeperEnv(6, 6, 12, rules=rules), demine.Player("fast")
    for seed in range(20):
        env.reset(seed=seed)
        terminated = False
        while not terminated:
            row, col = player.steps(env.game())[0]
            _, _, terminated, _, info = env.step((row - 1) * 6 + col - 1)
        assert info["is_success"] and env.game().status == "won"
