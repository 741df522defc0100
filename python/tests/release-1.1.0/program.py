"""Written against release 1.1.0, and never edited. It prints nothing that may change."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import demine
import demine.gym

FIELDS = {
    "Game": "rows cols mines flags rules seed status exploded history position",
    "Position": "rows cols mines rules tiles",
    "Board": "rows cols mines start layout solution bbbv openings islands",
    "Player": "level",
    "Analysis": "position exact layouts_log10 probability safe certain_mines wrong_flags "
    "best win_estimate candidates_exact",
    "Best": "row col cell safety win_chance",
    "Candidate": "row col cell safety win_estimate",
    "Move": "verb row col cell",
    "Hint": "move unflags_first guess proof",
    "Deduction": "clues total safe mines",
    "Stats": "bbbv bbbv_solved openings clicks undos",
    "Review": "luck",
    "ReviewedStep": "move risk exact verdict cost_exact fatal",
    "FewestClicks": "clicks exact",
    "Replay": "player format status moves times",
    "ReplayReview": "mistakes avoidable_loss",
    "ReplayStats": "time_ms bbbv bbbv_solved openings islands left right chord clicks "
    "effective_clicks path bbbv_per_second ioe correctness throughput qg stnb rqp",
    "OffBoardError": "args",
}


def describe(value: Any) -> str:
    kind = type(value).__name__
    if kind in FIELDS:
        fields = (
            f"{name}={describe(getattr(value, name))}" for name in FIELDS[kind].split()
        )
        return f"{kind}({' '.join(fields)})"
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{describe(value.tolist())}"
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(describe, value))}]"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def objects() -> list[object]:
    dealt = demine.Game(rows=4, cols=6, mines=5, rules="modern", seed=7)
    dealt.step(row=2, col=2)
    dealt.flag(4, 6)
    dealt.unflag(4, 6)
    dealt.undo()
    loaded = demine.Game.load(board=".x..x.", rules="classic")
    loaded.play(moves=[(1, 1)])
    loaded.play("step 1 3")
    hint = loaded.hint(level="fast")
    loaded.chord(1, 1)
    loaded.step(1, 2)
    review = loaded.review(budget=1)
    analysis = demine.analyze(
        position="1F1F.1...",
        mines=3,
        best=True,
        candidates=1,
        level="strong",
        rules="kata",
        trust_flags=False,
        budget=1,
        endgame=100,
    )
    [board] = demine.generate(4, 6, 5, rules="classic", seed=7, count=1, start=(1, 1))
    replay = demine.read_replay(source=Path(__file__).with_name("game.rawvf"))
    return [
        *(dealt, dealt.stats(), demine.Game.restore(saved=dealt.save())),
        *(loaded, hint, review, review.steps[-1], demine.Player(level="max")),
        *(analysis, analysis.candidates, demine.Position(source=[[1, -2]], mines=1)),
        *(board, board.fewest_clicks(budget=1)),
        *(
            replay,
            replay.board(),
            replay.position_after(1),
            replay.stats(),
            replay.review(),
        ),
        demine.OffBoardError("row 0"),
    ]


def main() -> None:
    for item in objects():
        print(describe(item))
    board = demine.Board(source="x.../..../...x/....", start=(3, 1))
    print(board.zini(), board.human_zini(), board.eight_way_zini(), board.difficulty())
    print(board.to_text(format="mbf-hex"), demine.Position("F1./11.", 1).to_text())
    print(
        demine.HIDDEN,
        demine.FLAG,
        demine.MINE,
        demine.Player().steps("1.1...", mines=2),
    )

    batch = next(
        demine.positions(
            9,
            9,
            10,
            "classic",
            1,
            games=9,
            batch_size=2,
            level="fast",
            guesses_only=False,
        )
    )
    for name in "tiles", "mines", "probability", "exact", "best", "guess", "game":
        print(name, getattr(batch, name).dtype, getattr(batch, name).shape)

    settings: dict[str, Any] = {"rows": 2, "cols": 4, "mines": 2, "rules": "classic"}
    env = gymnasium.make(
        "demine/Minesweeper-v0", **settings, reward="progress", chances=True
    )
    env.reset(seed=7)
    *transition, info = env.step(1)
    keys = "action_mask", "is_success", "chances", "chances_exact"
    print(describe([transition, [info[key] for key in keys]]))
    envs = gymnasium.make_vec(
        "demine/Minesweeper-v0", 2, **settings, reward="win_loss", one_hot=True
    )
    envs.reset(seed=7)
    for action in range(8):
        planes, *outcome, _ = envs.step(np.array([action, action]))
        print(describe([planes.argmax(axis=1).tolist(), outcome]))


if __name__ == "__main__":
    main()
