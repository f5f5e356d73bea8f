"""Strategies written in Python."""

import json
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any, Protocol, TypeAlias

from . import _core
from ._labels import Edges, Labels, Pair
from .errors import InputError

News: TypeAlias = list[tuple[Pair, bool]]


class View:
    """What a strategy sees. An element is an edge `(u, v)`, or a vertex or a cell, in the board's labels.

    A strategy is a function from a view to a free element, and keeps nothing between calls. Or it is a class,
    or an instance of one, with such a method `claim`, and may remember what it likes in its attributes. It is
    asked once for each claim of its turn. It must not change the view's lists, in which `in` takes an edge's
    ends in either order.
    """

    side: str
    """What the rules call this player: "maker", "blue", ..."""
    goal: str
    rules: str
    bias: list[int]
    first: str
    seed: int
    left: int
    """The claims left in this turn, this one included."""
    claims: list[Any]
    """Both sides' claims, in the order of play."""
    mine: list[Any]
    theirs: list[Any]

    def __init__(self, board: _core.Board, labels: Labels, target: Labels) -> None:
        self._board, self._labels, self._target = board, labels.otherwise(board.names()), target
        self.side, role, self.seed, conventions, self.goal, self._opening = json.loads(board.facts)
        vars(self).update(conventions)
        self._place, self._on_cells = ["maker", "breaker"].index(role), board.is_on_cells()
        self._order = board.vertices()
        self._list = list if self._on_cells else Edges
        self.claims, self.mine, self.theirs = self._list(), self._list(), self._list()
        self._line: News = []
        self._taken: set[Pair] = set()
        self._free: dict[Pair, Any] | None = None
        self._degrees: tuple[dict[Any, int], dict[Any, int]] = ({}, {})
        self._random: Random | None = None
        self._digest = 0

    @cached_property
    def vertices(self) -> list[Any]:
        """The board's vertices or cells."""
        return list(map(self._labels.vertex, range(self._order)))

    @property
    def free(self) -> list[Any]:
        """The unclaimed elements, in a fixed order. On a large board, `is_free` is much cheaper."""
        if self._free is None:
            self._free = self._elements.copy()
            for pair in self._taken:
                del self._free[pair]
        return self._list(self._free.values())

    @property
    def random(self) -> Random:
        """A source of chance that depends on the seed and the claims alone, so that `verify` can repeat it."""
        if self._random is None:
            self._random = Random(f"{self.seed} {self._digest}")
        return self._random

    @cached_property
    def target(self) -> list[Any] | None:
        """The edges of the graph to copy, in its labels."""
        target = self._board.target()
        return None if target is None else Edges(map(self._target.otherwise(target[1]).element, target[0]))

    @cached_property
    def sets(self) -> list[set[Any]] | None:
        """The winning sets, in a game that lists them."""
        sets = self._listing.get("sets")
        return None if sets is None else [set(map(self._labels.vertex, cells)) for cells in sets]

    @cached_property
    def stones(self) -> tuple[list[Any], list[Any]]:
        """The cells that this player and the opponent own from the start."""
        stones = [list(map(self._labels.vertex, cells)) for cells in self._listing.get("stones", ([], []))]
        return stones[self._place], stones[1 - self._place]

    def is_free(self, element: Any) -> bool:
        """Whether `element` is on the board and unclaimed. An edge's ends may come in either order."""
        return self._free_pair(element) is not None

    def neighbours(self, vertex: Any) -> list[Any]:
        """The neighbours of `vertex` in the board, whoever owns the edges."""
        if (pair := self._numbers(vertex, vertex)) is None:
            raise InputError(f"{vertex!r} is not a vertex of the board")
        return list(map(self._labels.vertex, self._board.neighbours(pair[0])))

    def my_degree(self, vertex: Any) -> int:
        """The number of this player's edges at `vertex`."""
        return self._degrees[True].get(vertex, 0)

    def their_degree(self, vertex: Any) -> int:
        """The number of the opponent's edges at `vertex`."""
        return self._degrees[False].get(vertex, 0)

    @cached_property
    def _elements(self) -> dict[Pair, Any]:
        return {pair: self._labels.element(pair) for pair in self._board.elements()}

    @cached_property
    def _listing(self) -> dict[str, Any]:
        return json.loads(self._board.listing()) or {}

    def _numbers(self, u: Any, v: Any) -> Pair | None:
        try:
            u, v = self._labels.number(u), self._labels.number(v)
        except (AttributeError, KeyError, TypeError):
            return None
        low, high = (u, v) if u < v else (v, u)
        return (low, high) if low >= 0 and high < self._order else None

    def _pair(self, element: Any) -> Pair | None:
        if self._on_cells:
            return self._numbers(element, element)
        try:
            u, v = element
        except (TypeError, ValueError):
            return None
        return self._numbers(u, v)

    def _free_pair(self, element: Any) -> Pair | None:
        pair = self._pair(element)
        return pair if pair is not None and pair not in self._taken and self._board.has(pair) else None

    def _rewind(self, plies: int) -> None:
        """Takes back all but the first so many claims."""
        while len(self._line) > plies:
            (pair, mine), element = self._line.pop(), self.claims.pop()
            (self.mine if mine else self.theirs).pop()
            self._taken.remove(pair)
            for vertex in () if self._on_cells else element:
                self._degrees[mine][vertex] -= 1
            self._free, self._random, self._digest = None, None, self._digest ^ hash((*pair, mine))

    def _add(self, pair: Pair, mine: bool) -> None:
        element, degrees = self._labels.element(pair), self._degrees[mine]
        self._line.append((pair, mine))
        self.claims.append(element)
        (self.mine if mine else self.theirs).append(element)
        self._taken.add(pair)
        if self._free is not None:
            del self._free[pair]
        for vertex in () if self._on_cells else element:
            degrees[vertex] = degrees.get(vertex, 0) + 1
        # It ignores the order of the claims, so that chance keeps a strategy positional.
        self._random, self._digest = None, self._digest ^ hash((*pair, mine))


class Strategy(Protocol):
    def claim(self, view: View, /) -> Any: ...


Player: TypeAlias = str | Callable[[View], Any] | Strategy | type[Strategy]
