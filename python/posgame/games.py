"""Jobs on one game.

The game is `game`, a classic, a file or a list of winning sets; or else `board` and `goal`. A board is a
NetworkX graph or a word such as "complete:8". A goal is a word such as "hamilton-cycle", a NetworkX graph to
make a copy of, or ("hamilton-path", u, v). Other keywords are the flags of the command line.
"""

import os
from typing import Any

from . import _core, _jobs
from ._labels import Labels
from .errors import PlayerError
from .results import CheckResult, PlayResult, R, SolveResult, VerifyResult, read
from .strategy import Player


def play(
    game: Any = None,
    *,
    board: Any = None,
    goal: Any = None,
    maker: Player | None = None,
    breaker: Player | None = None,
    **options: Any,
) -> PlayResult:
    """Plays one game. A player is a name, "auto" by default, or a strategy as `View` describes it.

    Options: rules, bias, first, seed, graph_seed, from_, max_moves, time_limit, record, explain.
    """
    result = _run(
        PlayResult, "play", game=game, board=board, goal=goal, maker=maker, breaker=breaker, **options
    )
    if result.fault is not None:
        raise PlayerError(result.fault)
    return result


def solve(game: Any = None, *, board: Any = None, goal: Any = None, **options: Any) -> SolveResult:
    """Finds the winner under best play, and the fewest moves.

    Options: rules, bias, first, graph_seed, from_, within, winner_only, move_values, threshold, proof, record,
    time_limit, memory, threads.
    """
    return _run(SolveResult, "solve", game=game, board=board, goal=goal, **options)


def verify(
    game: Any = None,
    *,
    board: Any = None,
    goal: Any = None,
    maker: Player | None = None,
    breaker: Player | None = None,
    **options: Any,
) -> VerifyResult:
    """Plays one player, `maker` or `breaker`, against every opponent.

    Options: rules, bias, first, seed, graph_seed, from_, within, mode, hunt, plays, record, proof,
    time_limit, memory, threads.
    """
    return _run(
        VerifyResult, "verify", game=game, board=board, goal=goal, maker=maker, breaker=breaker, **options
    )


def check(path: str | os.PathLike[str]) -> CheckResult:
    """Confirms everything that a record or a proof states."""
    data, text, names, _ = _core.check(path)
    return read(CheckResult, data, text, Labels(names))


def _run(kind: type[R], command: str, /, **keywords: Any) -> R:
    job = _jobs.build(command, keywords)
    (data, text, names, target_names), trace, snapshot = _core.run(
        _jobs.dump(job.data), job.graphs, job.seats
    )
    labels = job.board.otherwise(names)
    result = read(kind, data, text, labels)
    result._snapshot = snapshot
    if isinstance(result, PlayResult) and trace is not None:
        result._labels, result._trace = (labels, job.target.otherwise(target_names)), trace
    return result
