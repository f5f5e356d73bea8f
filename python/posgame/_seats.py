"""Between the engine and a strategy written in Python."""

import copy
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from operator import eq
from typing import Any

from . import _core
from ._labels import Labels, Pair
from .errors import InputError, PlayerError
from .strategy import News, View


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
        """Goes to another line of play, on which a strategy that remembers must play again, as a new copy."""
        if self.positional or inspect.isfunction(self.original):
            # Lines come in the order of a search, so the last one began as this one does.
            shared = sum(takewhile(bool, map(eq, claims, self.view._line)))
            self.view._rewind(shared)
            for pair, mine in claims[shared:]:
                self.view._add(pair, mine)
            return True
        if "waiter" in self.view.rules or "monotone" in self.view.rules:
            raise InputError(
                "the claims do not tell such a game's turns, so verify a function or a positional class"
            )
        self.view._rewind(0)
        self.player = self.fresh()
        for mine, turn in groupby(claims, key=lambda claim: claim[1]):
            for ply, (pair, _) in enumerate(turn):
                if mine and len(self.view.claims) >= self.view._opening:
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
