"""What the tests share. They run against the installed wheel, and its `demine` command."""

import os
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import pytest

PROJECT = Path(__file__).resolve().parents[2]

Command: TypeAlias = Callable[..., str]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each test runs in an empty folder, with the wheel's programs first on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def command() -> Command:
    """Runs the wheel's `demine` with some words and further arguments, and gives its output."""
    program = Path(sysconfig.get_path("scripts"), "demine")

    def run(words: str, *more: str, stdin: str = "") -> str:
        arguments = [str(program), *words.split(), *more]
        return subprocess.check_output(arguments, input=stdin, text=True)

    return run
