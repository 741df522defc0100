"""The package as a whole: its stubs, its docstrings, its manual, and what it has promised to keep."""

import doctest
import inspect
import json
import pickle
import re
import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import demine
from conftest import PROJECT, Command

RELEASE = PROJECT / "python/tests/release-1.1.0"


def blocks(page: str, language: str) -> list[str]:
    text = (PROJECT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_wheel_its_module_and_its_command_have_one_version(
    command: Command,
) -> None:
    assert (
        command("--version").split()[1]
        == demine.__version__
        == metadata.version("demine")
    )


def test_importing_it_needs_no_gymnasium() -> None:
    program = "import sys; sys.modules['gymnasium'] = None; import demine; demine.analyze('.')"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_every_public_class_method_and_function_has_a_docstring() -> None:
    exported = (getattr(demine, name) for name in demine.__all__)
    public = [item for item in exported if getattr(item, "__module__", "") != "typing"]
    members = [
        member
        for owner in filter(inspect.isclass, public)
        for name, member in vars(owner).items()
        if not name.startswith("_") and name not in inspect.get_annotations(owner)
    ]
    assert [item for item in public + members if not item.__doc__] == []


def test_the_manuals_sessions_print_what_they_show() -> None:
    session = "\n".join(blocks("docs/python.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, tried > 0) == (0, True)


def test_the_readmes_bot_wins_most_beginner_games(command: Command) -> None:
    [bot] = blocks("README.md", "python")
    Path("bot.py").write_text(bot)
    match = (
        "arena --preset beginner --seed 1 --games 10 --jobs 1 --movetime 60000 --json"
    )
    [results] = json.loads(command(match, "--bot", "python bot.py"))["bots"]
    assert (results["name"], results["results"]["won"] > 5) == ("mine", True)


def test_a_program_of_release_1_1_prints_what_it_did(
    capsys: pytest.CaptureFixture[str],
) -> None:
    runpy.run_path(str(RELEASE / "program.py"), run_name="__main__")
    assert capsys.readouterr().out == (RELEASE / "output.txt").read_text()


def test_pickles_of_release_1_1_and_of_today_load_whole() -> None:
    program = runpy.run_path(str(RELEASE / "program.py"))
    stored = (RELEASE / "objects.pickle").read_bytes()
    fresh = pickle.dumps(program["objects"]())
    for pickled in stored, fresh:
        assert b"demine._" not in pickled
        lines = map(program["describe"], pickle.loads(pickled))
        assert (RELEASE / "output.txt").read_text().startswith("\n".join(lines))
