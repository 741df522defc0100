"""Reading and writing files. Each function takes a path or a file object."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from demine import _native
from demine._errors import FormatError
from demine._native import Board, Position, Replay

Source: TypeAlias = str | os.PathLike[str] | IO[Any]
Target: TypeAlias = str | os.PathLike[str] | IO[bytes]


def read_boards(
    source: Source, format: str | None = None, *, legend: str = ""
) -> Iterator[Board]:
    """The boards of a file, read as they are asked for. The format is told from the content.

    `legend` says what a pasted grid's symbols mean, as in "_=0 #=. *=x".
    """
    with _opened(source) as file:
        yield from iter(_native.BoardReader(file, format, legend).read, None)


def read_positions(source: Source, *, legend: str = "") -> Iterator[Position]:
    """The position of a file in any format, or its many, one a line."""
    with _opened(source) as file:
        yield from iter(_native.PositionReader(file, legend).read, None)


def read_replay(source: Source) -> Replay:
    """The recorded game in an AVF, RMV, EVF, MVF or RAWVF file, told apart by its content."""
    with _opened(source) as file:
        return Replay(_native.replay_content(file))


def read_replays(source: Source) -> Iterator[Replay]:
    """Each game of a set of Metasweeper's, or the only one of any other replay file."""
    with _opened(source) as file:
        games, fault = _native.split_replays(_native.replay_content(file))
        yield from map(Replay, games)
        if fault:
            raise FormatError(fault)


def write_boards(
    target: Target, boards: Iterable[Board], format: str = "layout"
) -> None:
    """Writes boards in a format of `demine convert`, and warns of what that leaves out.

    A path is written whole or not at all, and may replace only another file of boards.
    """
    content = _native.encode_boards(boards, format)
    if isinstance(target, str | os.PathLike):
        _native.write_board_file(target, content)
    else:
        target.write(content)


@contextmanager
def _opened(source: Source) -> Iterator[IO[Any]]:
    """The file, whose path is added to any complaint about its content."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            given = type(source).__name__
            raise TypeError(f"expected a path or a file object, not {given}")
        yield source
        return
    try:
        with open(source, "rb") as file:
            yield file
    except FormatError as error:
        raise FormatError(f"{os.fspath(source)}: {error}") from None
