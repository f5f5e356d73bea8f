"""What the jobs give back."""

import json
from collections.abc import Hashable
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from . import _core
from ._labels import Labels
from .errors import InputError

R = TypeVar("R", bound="Result")

# A notebook numbers the claims on a board of up to this many vertices or cells.
_NUMBERED = 25


class Result(dict[str, Any]):
    """The keys of the command line's JSON, which are attributes too. `print` gives its sentences.

    An edge is a pair of the board's labels, and a vertex or a cell is its label.
    """

    board: str
    goal: str
    vertices: int
    rules: str
    bias: list[int]
    first: str
    winner: str
    moves: int | None

    _text: str
    _snapshot: str | None = None

    def svg(self, ply: int | None = None, **options: Any) -> str:
        """A picture of the play, of the line of best play, or of the line that defeats a player.

        It shows the first `ply` claims, or all. Options: subject ("board", "target", "curves"), numbers, legend,
        labels, width (in points), untangle.
        """
        return self._draw(ply, options, tikz=False)

    def tikz(self, ply: int | None = None, **options: Any) -> str:
        """The same picture as `svg` gives, as a tikzpicture."""
        return self._draw(ply, options, tikz=True)

    def _draw(self, ply: int | None, options: dict[str, Any], *, tikz: bool) -> str:
        if self._snapshot is None:
            raise InputError("this result has no line of play from the empty board, or is too large to draw")
        return _core.draw(self._snapshot, json.dumps(options), ply, tikz)

    def _repr_svg_(self) -> str | None:
        return None if self._snapshot is None else self.svg(numbers=self.vertices <= _NUMBERED)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the result has no {name}; it has {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __str__(self) -> str:
        return self._text.rstrip()

    def __repr__(self) -> str:
        keys = ("valid", "holds", "winner", "moves", "threshold", "games", "board", "goal")
        return f"{type(self).__name__}({', '.join(f'{key}={self[key]!r}' for key in keys if key in self)})"


class SolveResult(Result):
    """The value of a game under best play."""

    at_least: int | None
    at_most: int | None
    breaker_moves: int | None
    best_move: Any
    line: list[dict[str, Any]] | None
    interrupted: bool


class PlayResult(Result):
    """What came of one play."""

    bound: int | None
    strategy: str
    forfeit: dict[str, Any] | None
    wasted: int | None

    _labels: tuple[Labels, Labels]
    _trace: list[bytes | None]

    @cached_property
    def claims(self) -> list[Any]:
        """Every claim, in the order of play."""
        return self._elements(self._trace[0]) or []

    @cached_property
    def witness(self) -> list[Any] | None:
        """The winning set, if one was completed."""
        return self._elements(self._trace[1])

    @cached_property
    def embedding(self) -> dict[Hashable, Hashable] | None:
        """Where each vertex of the target lies in the board, if a copy was completed."""
        (board, target), packed = self._labels, self._trace[2]
        if packed is None:
            return None
        return dict(zip(target.listed or count(), board.vertices(packed), strict=False))

    def __getstate__(self) -> dict[str, Any]:
        """The unpacked lists are much slower to pickle than their bytes."""
        return {name: value for name, value in vars(self).items() if name.startswith("_")}

    def _elements(self, packed: bytes | None) -> list[Any] | None:
        return None if packed is None else self._labels[0].elements(packed)


class VerifyResult(Result):
    """Whether a player gets its way against every opponent. If not, `fault["claims"]` defeats it."""

    holds: bool | None
    fault: dict[str, Any] | None
    mode: str


class CheckResult(Result):
    """Whether a record or a proof is true."""

    kind: str
    valid: bool | None
    fault: str | None


def read(kind: type[R], data: str, text: str, labels: Labels) -> R:
    """The result whose JSON is `data`, in the caller's labels."""
    result = kind((_NUMBERS if labels.listed is None else _decoder(labels)).raw_decode(data)[0])
    result._text = text
    return result


def _decoder(labels: Labels) -> json.JSONDecoder:
    def relabel(fields: dict[str, Any]) -> dict[str, Any]:
        for key, convert in _CONVERSIONS.items():
            if fields.get(key) is not None:
                fields[key] = convert(labels, fields[key])
        return fields

    return json.JSONDecoder(object_hook=relabel)


_CONVERSIONS: dict[str, Any] = {
    "claim": Labels.element,
    "best_move": Labels.element,
    "claims": lambda labels, claims: list(map(labels.element, claims)),
    "cut-off": Labels.vertex,
    "seed": lambda _, seed: int(seed),
    "graph_seed": lambda _, seed: int(seed),
}
# Making a decoder counts in the cost of a small game.
_NUMBERS = _decoder(Labels())
