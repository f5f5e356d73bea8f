"""Play, test and solve positional games.

>>> import posgame
>>> posgame.solve(board="complete:5", goal="clique:3", first="maker").moves
4

Keywords are the flags of the command line, with underscores for hyphens.
"""

import importlib

from ._core import VERSION, wilson
from .errors import Error, FileError, InputError, PlayerError, SweepWarning, TooLargeError

# The rest is imported on demand: the command needs none of it, and only `plot` needs matplotlib.
_MODULES = {
    "games": ("check", "play", "solve", "verify"),
    "pictures": ("Picture", "draw"),
    "results": ("CheckResult", "PlayResult", "Result", "SolveResult", "VerifyResult"),
    "strategy": ("View",),
    "sweeps": ("Rows", "sweep"),
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import plot as plot
    from .games import check, play, solve, verify
    from .pictures import Picture, draw
    from .results import CheckResult, PlayResult, Result, SolveResult, VerifyResult
    from .strategy import View
    from .sweeps import Rows, sweep
else:

    def __getattr__(name: str) -> object:
        if name == "plot":
            return importlib.import_module(".plot", __name__)
        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(
                    name, getattr(importlib.import_module(f".{module}", __name__), name)
                )
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = VERSION
__all__ = [
    "CheckResult",
    "Error",
    "FileError",
    "InputError",
    "Picture",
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
    "draw",
    "play",
    "solve",
    "sweep",
    "verify",
    "wilson",
]
