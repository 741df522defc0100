"""The build backend: maturin's, which then adds the `demine` command to each wheel.

maturin builds either an extension module or a program. The command stays a program of its own, so
that it starts at once, and a bot or a script that calls it needs no interpreter.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# maturin would warn that it is not the backend.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"

Settings = Mapping[str, Any] | None


def build_wheel(
    wheel_directory: str,
    config_settings: Settings = None,
    metadata_directory: str | None = None,
) -> str:
    return _build(maturin.build_wheel, wheel_directory, config_settings)


def build_editable(
    wheel_directory: str,
    config_settings: Settings = None,
    metadata_directory: str | None = None,
) -> str:
    return _build(maturin.build_editable, wheel_directory, config_settings)


def _build(
    build_module: Callable[[str, Settings], str], destination: str, settings: Settings
) -> str:
    if shutil.which("cargo") is None:
        sys.exit("building demine needs Rust; install it from https://rustup.rs")
    with tempfile.TemporaryDirectory() as scratch:
        name = build_module(scratch, settings)
        command = _build_command(maturin.get_maturin_pep517_args(settings))
        _run_wheel("unpack", str(Path(scratch, name)), "--dest", scratch)
        [contents] = (path for path in Path(scratch).iterdir() if path.is_dir())
        scripts = contents / f"{contents.name}.data" / "scripts"
        scripts.mkdir(parents=True)
        shutil.copy(command, scripts)
        Path(scratch, name).unlink()
        _run_wheel("pack", str(contents), "--dest-dir", scratch)
        [packed] = Path(scratch).glob("*.whl")
        shutil.copy(packed, destination)
        return packed.name


def _run_wheel(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "wheel", *arguments], check=True)


def _build_command(maturin_arguments: list[str]) -> str:
    """Builds the program, and gives its path."""
    # With the module's package named too, the features are those of its build, so the two share
    # one build of the engine.
    packages = ["--package", "demine", "--package", "demine-python"]
    build = ["cargo", "build", "--locked", "--bin", "demine"]
    messages = subprocess.run(
        [
            *build,
            *packages,
            *_cargo_options(maturin_arguments),
            "--message-format=json-render-diagnostics",
        ],
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    built = (json.loads(line).get("executable") for line in messages.splitlines())
    return str(next(path for path in built if path))


def _cargo_options(maturin_arguments: list[str]) -> list[str]:
    """Those of maturin's options that say how Cargo builds."""
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    for option in ["--profile", "--target", "--target-dir", "--config", "--features"]:
        parser.add_argument(option, dest=option, action="append", default=[])
    given = vars(parser.parse_known_args(maturin_arguments)[0])
    given["--profile"] = given["--profile"] or ["release"]
    return [f"{option}={value}" for option in given for value in given[option]]
