"""Strategies written in Python."""

import copy
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from random import Random
from typing import Any, Protocol, TypeAlias

from . import _core
from ._labels import Labels, Pair
from .errors import InputError, PlayerError


class View:
    """What a strategy sees. An element is an edge `(u, v)`, or a vertex or a cell, in the board's labels.

    A strategy is a function from a view to a free element, and keeps nothing between calls. Or it is a class,
    or an instance of one, with such a method `claim`, and may remember what it likes in its attributes. It is
    asked once for each claim of its turn. It must not change the view's lists.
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

    _random: Random | None
    _digest: int

    def __init__(self, board: _core.Board, labels: Labels, target: Labels) -> None:
        self._board, self._labels, self._target = board, labels.otherwise(board.names()), target
        self.side, role, self.seed, conventions, self.goal, self._opening = json.loads(board.facts)
        vars(self).update(conventions)
        self._place, self._on_cells = ["maker", "breaker"].index(role), board.is_on_cells()
        self._clear()

    @cached_property
    def vertices(self) -> list[Any]:
        """The board's vertices or cells."""
        return list(map(self._labels.vertex, range(self._board.vertices())))

    @property
    def free(self) -> list[Any]:
        """The unclaimed elements, in a fixed order. On a large board, `is_free` is much cheaper."""
        if self._free is None:
            self._free = self._elements.copy()
            for pair in self._taken:
                del self._free[pair]
        return list(self._free.values())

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
        return None if target is None else list(map(self._target.otherwise(target[1]).element, target[0]))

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
            low, high = sorted((self._labels.number(u), self._labels.number(v)))
        except (AttributeError, KeyError, TypeError):
            return None
        return (low, high) if low >= 0 and high < self._board.vertices() else None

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

    def _clear(self) -> None:
        self.claims, self.mine, self.theirs = [], [], []
        self._taken: set[Pair] = set()
        self._free: dict[Pair, Any] | None = None
        self._degrees: tuple[dict[Any, int], dict[Any, int]] = ({}, {})
        self._random, self._digest = None, 0

    def _add(self, pair: Pair, mine: bool) -> None:
        element, degrees = self._labels.element(pair), self._degrees[mine]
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
News: TypeAlias = list[tuple[Pair, bool]]


def name_of(strategy: Any) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))


@dataclass
class Seating:
    """Seats a strategy at a board. It pickles if the strategy does."""

    strategy: Any
    board: Labels
    target: Labels
    copies: bool
    streamed: Mapping[int, tuple[Labels, Labels]] = field(default_factory=dict)
    """The labels of the board and the target, for lines of a sweep's stream that have their own."""

    def __post_init__(self) -> None:
        if not (
            callable(self.strategy)
            or any(hasattr(self.strategy, name) for name in ("claim", "offer", "pick"))
        ):
            raise InputError(f"a player is a name, a function or has a method `claim`; not {self.strategy!r}")

    def __call__(self, board: _core.Board, line: int) -> "Seat":
        return Seat(self, View(board, *self.streamed.get(line, (self.board, self.target))))


class Seat:
    """A strategy in one game, as the engine calls it."""

    def __init__(self, seating: Seating, view: View) -> None:
        self.original, self.view = seating.strategy, view
        self.player = self.fresh() if seating.copies or inspect.isclass(self.original) else self.original
        self.positional = getattr(self.player, "positional", False)

    def fresh(self) -> Any:
        return self.original() if inspect.isclass(self.original) else copy.deepcopy(self.original)

    def claim(self, news: News, left: int) -> Pair:
        return self.legal(self.ask("claim", news, left))

    def extend(self, news: News, left: int) -> list[Pair]:
        """The claim with which it prolongs a turn of a monotone game, if any."""
        element = self.ask("extend", news, left, optional=True)
        return [] if element is None else [self.legal(element)]

    def offer(self, news: News, left: int) -> list[Pair]:
        return list(map(self.legal, self.ask("offer", news, left)))

    def pick(self, news: News, offer: list[Pair]) -> Pair:
        return self.legal(self.ask("pick", news, 1, list(map(self.view._labels.element, offer))))

    def ask(self, method: str, news: News, left: int, *details: Any, optional: bool = False) -> Any:
        """Shows the news to the strategy, and calls its method. A function stands for the one that it needs."""
        for pair, mine in news:
            self.view._add(pair, mine)
        self.view.left = left
        call = getattr(self.player, method, None if optional else self.player)
        if call is None:
            return None
        if not callable(call):
            raise InputError(f"{name_of(self.original)} needs a method `{method}` to play this side")
        try:
            return call(self.view, *details)
        except Exception as error:
            note = f"The last claims were {self.view.claims[-40:]}."
            vars(error).setdefault("__notes__", []).append(note)
            raise

    def legal(self, element: Any) -> Pair:
        if (pair := self.view._free_pair(element)) is None:
            kind = "cell" if self.view._on_cells else "edge"
            raise PlayerError(f"{name_of(self.original)} chose {element!r}, which is not a free {kind}")
        return pair

    def reset(self, claims: News, _: int) -> bool:
        """Goes to another line of play, with a new copy of the strategy that has played just that line."""
        self.view._clear()
        remembers = not (self.positional or inspect.isfunction(self.original))
        if remembers and ("waiter" in self.view.rules or "monotone" in self.view.rules):
            raise InputError(
                "the claims do not tell such a game's turns, so verify a function or a positional class"
            )
        self.player = self.fresh() if remembers else self.player
        for mine, turn in groupby(claims, key=lambda claim: claim[1]):
            for ply, (pair, _) in enumerate(turn):
                if mine and remembers and len(self.view.claims) >= self.view._opening:
                    self.replay(pair, self.view.bias[self.view._place] - ply)
                self.view._add(pair, mine)
        return True

    def replay(self, pair: Pair, left: int) -> None:
        try:
            same = self.claim([], min(left, len(self.view._elements) - len(self.view.claims))) == pair
        except PlayerError:
            same = False
        if not same:
            raise InputError(
                f"{name_of(self.original)} chose differently when {self.view.claims} came again; "
                "take chance from view.random, and keep memory in the instance's attributes"
            )

    def witness(self, news: News, _: int) -> tuple[list[Pair] | None, list[int] | None]:
        """The winning set that the strategy shows, or the embedding."""
        view, shown = self.view, self.ask("witness", news, 0, optional=True)
        if isinstance(shown, Mapping) and (target := view._board.target()):
            order = sorted(shown, key=view._target.otherwise(target[1]).number)
            return None, [view._labels.number(shown[vertex]) for vertex in order]
        pairs = [pair for pair in map(view._pair, shown or ()) if pair is not None]
        return None if shown is None else pairs, None
