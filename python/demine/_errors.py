"""The exceptions, one for each cause. A refused call has changed nothing."""


class Error(Exception):
    """Whatever the engine refuses."""


class OffBoardError(Error, IndexError, ValueError):
    """A cell or an action is not on the board."""


class SettingsError(Error, ValueError):
    """The size or the number of mines is one that the rules do not allow."""


class FormatError(Error, ValueError):
    """Text, an array or a file is not the board, position, move, save or replay it should be."""


class ImpossibleError(Error, ValueError):
    """No layout fits the position."""


class GameOverError(Error):
    """The game has been won or lost."""


class NotDealtError(Error):
    """The layout depends on a first step that has not been made."""


class NoMoveError(Error):
    """There is no move to undo, or none to redo."""


class GaveUpError(Error):
    """A search found no such board or position within its budget."""
