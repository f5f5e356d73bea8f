"""From keywords to the engine's jobs. Keywords that are not named here pass through as they are."""

import json
import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._labels import Labels, is_graph, number_graph, number_sets
from ._seats import Seating, name_of
from .errors import InputError

_BOARD, _TARGET = "the given board", "the given target"
_CONVENTIONS = ("rules", "bias", "first")
_SIDES = {"maker": ("red", "avoider", "client"), "breaker": ("blue", "enforcer", "waiter")}


@dataclass
class Job:
    """A job as the engine reads it, and what stays on this side."""

    data: dict[str, Any] = field(default_factory=dict)
    board: Labels = field(default_factory=Labels)
    target: Labels = field(default_factory=Labels)
    graphs: list[_core.Graph] = field(default_factory=list)
    seats: list[Seating | None] = field(default_factory=lambda: [None, None])


def build(command: str, keywords: dict[str, Any], *, shared: bool = False) -> Job:
    """`shared` says that the job serves many games, each of which needs its own copy of a strategy."""
    job, options = Job(), {key: value for key, value in keywords.items() if value is not None}
    options["start"] = start(job, options)
    if command == "solve":
        options.pop("seed", None)
        command = "threshold" if options.pop("threshold", False) else command
    else:
        _seat(job, options, shared)
    if command == "verify":
        sides = [side for side in _SIDES if side in options] or ["maker"]
        if len(sides) > 1:
            raise InputError("verify takes one player, as maker or as breaker")
        options.update(side=sides[0], player=options.pop(sides[0], "auto"))
        if options.pop("hunt", False):
            options["mode"] = "sampled"
    for key, value in options.items():
        if key.endswith("time_limit"):
            options[key] = _duration(key, value)
        elif key == "memory":
            options[key] = _core.size(value) if isinstance(value, str) else int(value)
    job.data = {command: options}
    return job


class _NotPlain(Exception):
    """It holds a value that JSON has no place for."""


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "__index__"):
        return value.__index__()
    raise _NotPlain(value)


_ENCODER = json.JSONEncoder(default=_plain, check_circular=False)


def dump(data: Any) -> str:
    try:
        return _ENCODER.encode(data)
    except _NotPlain as error:
        (value,) = error.args
        advice = "; a strategy goes in maker= or breaker=" if callable(value) else ""
        advice = "; posgame.sweep runs through many" if isinstance(value, Iterable) else advice
        raise InputError(f"{_keyword(data, value) or 'an option'} cannot be {value!r}{advice}") from None


def _keyword(data: Any, value: Any) -> str | None:
    """The key that has `value`, at any depth of `data`."""
    items = data.items() if isinstance(data, dict) else ()
    return next(filter(None, (key if item is value else _keyword(item, value) for key, item in items)), None)


def is_word(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def start(job: Job, options: dict[str, Any]) -> dict[str, Any]:
    spec = {key: options.pop(key) for key in ("game", "board", "goal", *_CONVENTIONS) if key in options}
    if "from_" in options:
        if spec:
            raise InputError(f"from_ takes the whole game from the record, so leave out {', '.join(spec)}")
        path = os.fspath(options.pop("from_"))
        file, _, ply = path.rpartition(":")
        return {"record": {"path": file, "ply": int(ply)} if file and ply.isdecimal() else {"path": path}}
    if is_graph(spec.get("game")) and "board" not in spec:
        spec["board"] = spec.pop("game")
    if "game" in spec and "goal" in spec:
        raise InputError("the first argument is a whole game; with a goal, name the graph by board=")
    if not ("game" in spec or {"board", "goal"} <= spec.keys()):
        raise InputError("name a game, or both a board and a goal")
    spec["graph_seed"] = options.pop("graph_seed", options.get("seed", 0))
    if isinstance(spec.get("bias"), str):
        spec["bias"] = [
            int(claims) if claims.strip().isdecimal() else claims for claims in spec["bias"].split(":")
        ]
    if "game" in spec and not is_word(spec["game"]):
        job.board, cells, sets = number_sets(spec.pop("game"))
        spec["sets"] = {"file": "a hypergraph", "cells": cells, "labels": job.board.names(), "sets": sets}
    names, has_ends = None, isinstance(spec.get("goal"), tuple)
    if "board" in spec and not is_word(spec["board"]):
        if not is_graph(board := spec["board"]):
            raise InputError(
                f"the board is a NetworkX graph or a word such as 'complete:5', not {type(board).__name__}"
                + ("; posgame.sweep runs through many" if isinstance(board, Iterable) else "")
            )
        job.board, names, graph = number_graph(board, _BOARD, has_ends=has_ends)
        job.graphs, spec["board"] = [graph], _BOARD
    if is_graph(spec.get("goal")):
        job.target, _, graph = number_graph(spec["goal"], _TARGET, has_ends=False)
        job.graphs, spec["goal"] = [*job.graphs, graph], f"copy:{_TARGET}"
    elif has_ends:
        spec["goal"] = _path_goal(job.board, names, *spec["goal"])
    return {"game": spec}


def _path_goal(labels: Labels, names: list[str] | None, goal: str, *ends: Any) -> str:
    """The text of ("hamilton-path", u, v), whose ends may be any labels."""
    if names is None:
        return f"{goal}:{','.join(Labels(ends).names(of_ends=True) or ())}"
    known = [names[labels.number(end)] if end in labels.numbers else repr(end) for end in ends]
    return f"{goal}:{','.join(known)}"


def _seat(job: Job, options: dict[str, Any], shared: bool) -> None:
    for place, (side, aliases) in enumerate(_SIDES.items()):
        for alias in aliases:
            if alias in options and side not in options:
                options[side] = options.pop(alias)
        if not isinstance(options.get(side, ""), str):
            job.seats[place] = Seating(options[side], job.board, job.target, shared)
            options[side] = name_of(options[side])


def _duration(key: str, seconds: float) -> dict[str, int]:
    if not 0 <= seconds <= math.inf:
        raise InputError(f"{key} is a number of seconds, not {seconds}")
    whole, nanos = divmod(round(min(seconds, 1e15) * 10**9), 10**9)
    return {"secs": whole, "nanos": nanos}
