"""What posgame raises."""


class Error(Exception):
    """The base of posgame's exceptions."""


class InputError(Error, ValueError):
    """A game, a player or an option makes no sense."""


class TooLargeError(InputError):
    """A graph or a game is past a stated limit."""


class FileError(Error, OSError):
    """A file is missing, broken, or cannot be written."""


class PlayerError(Error):
    """A player made an illegal claim, showed a false witness or broke down."""


class SweepWarning(UserWarning):
    """Some games of a sweep had an error, and left no row; or it had no games."""
