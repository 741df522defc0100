#!/usr/bin/env python3
"""A UMI bot that asks a command, such as a language model's, for each move.

Usage: text-agent.py COMMAND [ARGUMENT...]

The command is run once for each move. It reads a prompt, and prints any text that names a move.
"""

import re
import shutil
import subprocess
import sys

# Finds "step 3 4", "**Flag** (3, 4)" and "step on row 3, column 4", but not "Step 1: 2 mines".
CELL = r"(?:row\W{0,2})?(\d+)[ ,*]+(?:and )?(?:col(?:umn)?\W{0,2})?(\d+)"
FILLER = r"(?:[ *_`:(\[]|on |at |cell ){0,12}"
MOVE = re.compile(rf"\b(step|flag|unflag|chord){FILLER}{CELL}", re.ASCII)
BARE_CELL = re.compile(rf"^{FILLER}{CELL}[ *_`.)\]]*$", re.ASCII | re.MULTILINE)

# The arena keeps no more than this of an info line.
INFO_LENGTH = 4096


def prompt(rows: list[str], mines: str, error: str) -> str:
    columns = "".join(f"{col:4}" for col in range(1, len(rows[0]) + 1))
    board = [
        f"{number:4}" + "".join(f"{tile:>4}" for tile in row)
        for number, row in enumerate(rows, 1)
    ]
    lines = [
        f"You are playing Minesweeper. The board hides {mines} mines.",
        "A dot is a hidden cell, F is a flag, and a digit counts the mines around it.",
        "Row numbers are on the left, and column numbers on top.",
        "",
        f"    {columns}",
        *board,
        "",
        *([f"Your last answer was refused: {error}"] if error else []),
        "Think if you like. Then end with one move: step ROW COLUMN opens a hidden",
        "cell, and flag ROW COLUMN marks a mine.",
    ]
    return "\n".join(lines) + "\n"


def ask(command: list[str], question: str) -> str:
    """What the command prints. Its complaints go to standard error, and so into the trace."""
    run = subprocess.run(
        command, input=question.encode(), stdout=subprocess.PIPE, check=False
    )
    if run.returncode != 0:
        sys.exit(f"{command[0]} failed with status {run.returncode}")
    return run.stdout.decode(errors="replace")


def find_move(answer: str) -> str:
    """The last move in the answer. The arena judges it, and also says so if there is none."""
    if moves := MOVE.findall(answer.lower()):
        return " ".join(moves[-1])
    if cells := BARE_CELL.findall(answer.lower()):
        return "step " + " ".join(cells[-1])
    return "nothing"


def say(line: str) -> None:
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def main(command: list[str]) -> None:
    if not command:
        sys.exit(__doc__)
    if not shutil.which(command[0]):
        sys.exit(f"there is no command {command[0]}")
    rows, mines, error = [""], "", ""
    for line in sys.stdin.buffer:
        match line.decode(errors="replace").split():
            case ["umi", *_]:
                say("id name text-agent\numiok")
            case ["newgame", _, _, count, *_]:
                mines = count
            case ["position", position, *_]:
                rows = position.split("/")
            case ["error", *words]:
                error = " ".join(words)
                say(f"info refused: {error}")
            case ["go", *_]:
                answer = ask(command, prompt(rows, mines, error)).splitlines()
                for thought in filter(str.strip, answer):
                    say(f"info {thought[:INFO_LENGTH]}")
                say(find_move("\n".join(answer)))
                error = ""
            case ["quit", *_]:
                break


if __name__ == "__main__":
    main(sys.argv[1:])
