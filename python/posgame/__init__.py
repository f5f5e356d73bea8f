"""Play, test and solve positional games.

>>> import posgame
>>> posgame.solve(board="complete:5", goal="clique:3", first="maker").moves
4

Keywords are the flags of the command line, with underscores for hyphens.
"""

from ._core import VERSION, wilson
from .errors import Error, FileError, InputError, PlayerError, SweepWarning, TooLargeError
from .games import check, play, solve, verify
from .results import CheckResult, PlayResult, Result, SolveResult, VerifyResult
from .strategy import View
from .sweeps import Rows, sweep

__version__ = VERSION
__all__ = [
    "CheckResult",
    "Error",
    "FileError",
    "InputError",
    "PlayResult",
    "PlayerError",
    "Result",
    "Rows",
    "SolveResult",
    "SweepWarning",
    "TooLargeError",
    "VerifyResult",
    "View",
    "check",
    "play",
    "solve",
    "sweep",
    "verify",
    "wilson",
]
