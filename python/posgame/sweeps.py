"""Many games, on this machine or on a cluster."""

import numbers
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from decimal import Decimal
from typing import Any, Literal

from . import _core, _jobs
from ._labels import Labels, is_graph
from ._revision import revision_of
from ._stream import Stream
from .errors import InputError, SweepWarning
from .results import Result, read

# The seconds of work in a batch, which must dwarf the cost of sending it.
_LOCAL_SLICE, _REMOTE_SLICE = 0.05, 1.0
_REMOTE_BATCHES = 64


class Rows(list[dict[str, Any]]):
    """A dictionary for each game, in order: `pandas.DataFrame(rows)` makes a table of them."""

    summary: Result
    """How often each answer came at each point of the grid, with confidence intervals."""
    failures: list[str]
    """What was wrong with each game that left no row."""


def sweep(
    command: Literal["play", "solve", "verify"],
    game: Any = None,
    *,
    board: Any = None,
    goal: Any = None,
    n: Any = None,
    p: Any = None,
    grid: Mapping[str, Any] | None = None,
    bias: Any = None,
    within: int | str | None = None,
    seed: Any = None,
    graph_seed: Any = None,
    shard: str | None = None,
    only: str | Iterable[str] = (),
    stop_at: str | Iterable[str] = (),
    output: Any = None,
    format: str | None = None,
    resume: bool = False,
    revision: str | None = None,
    overwrite: bool = False,
    summary: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Rows:
    """Runs `command` on many games. Other keywords are those of the command.

    `board` or `goal` may be a file of graph6 or sparse6 codes, or any iterable of NetworkX graphs, codes and
    words such as "complete:5". `n`, `p` and `grid` give values to letters, as in "gnp:N,P". They, `bias` and
    the seeds take one value, an iterable, or a range as text. `within` may be text such as "N-1".
    `summary=True` keeps no rows in memory.

    Rows are resumed only for the same `revision` of the strategies, by default a digest of their code and data.

    Batches of games go to `executor`, with `workers` of them in flight. By default they run on all cores here.
    """
    if resume and overwrite:
        raise InputError("choose one of resume and overwrite")
    lists = [value for value in (board, goal) if _is_list(value)]
    if len(lists) > 1:
        raise InputError("only one of board and goal can be an iterable; put the other in a graph6 file")
    words = {"board": "-" if _is_list(board) else board, "goal": "copy:-" if _is_list(goal) else goal}
    job = _jobs.build(command, {"game": game, **words, **options}, shared=True)
    strategies = [seat.strategy for seat in job.seats if seat]
    letters = {"n": n, "p": p, **(grid or {})}
    if workers is None:
        # Strategies in Python hold the interpreter lock, so threads would only take turns.
        workers = _REMOTE_BATCHES if executor else 1 if strategies else None
    data = {
        "job": job.data,
        "grid": [(letter, _values(values)) for letter, values in letters.items() if values is not None],
        "bias": _biases(bias),
        "seed": _values(seed),
        "graph_seed": _values(graph_seed),
        "within": None if within is None else str(within),
        "revision": revision or (revision_of(strategies) if strategies else None),
        "shard": shard or "1/1",
        "only": [only] if isinstance(only, str) else list(only),
        "stop_at": [stop_at] if isinstance(stop_at, str) else list(stop_at),
        "output": output,
        "format": format,
        "existing": "resume" if resume else "overwrite" if overwrite else "refuse",
        "workers": workers,
    }
    rows = Rows()
    rows.failures = []
    stream = Stream(of_boards=_is_list(board), has_ends=_is_path_goal(goal))
    blocks = stream.blocks(lists[0]) if lists else None
    opened = _core.Sweep(
        _jobs.dump(data), job.graphs, blocks, None if summary else rows, rows.failures, stream.labels
    )
    try:
        _drive(opened, job, stream, executor)
        rows.summary = read(Result, *opened.finish(), Labels())
    finally:
        opened.close()
    if rows.summary.errors:
        example = (
            f", such as {rows.failures[0]}; see .failures" if rows.failures else "; see the column `fault`"
        )
        warnings.warn(f"{rows.summary.errors} of the games had an error{example}", SweepWarning, stacklevel=2)
    elif not (rows.summary.games or rows.summary.uncounted):
        warnings.warn("no game was run, since the stream or the shard has none", SweepWarning, stacklevel=2)
    return rows


def _drive(opened: _core.Sweep, job: _jobs.Job, stream: Stream, executor: Any) -> None:
    """Keeps the executor busy until no game is left."""
    if executor is None:
        pool, limits = ThreadPoolExecutor(opened.workers), (_LOCAL_SLICE, opened.workers)
    else:
        # A Dask client's own futures are not those of the standard library.
        pool = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
        limits = (_REMOTE_SLICE, 0)
    plan = opened.plan()
    pending: set[Future[_core.Batch]] = set()
    try:
        while not opened.is_closed():
            while len(pending) < opened.workers and (batch := opened.take()) is not None:
                pending.add(pool.submit(_run_batch, plan, batch, stream.seats(job, batch), *limits))
            if not pending:
                break
            done, pending = wait(pending, return_when=FIRST_COMPLETED)
            for future in done:
                opened.give(future.result())
            stream.forget(before=opened.line())
    finally:
        for future in pending:
            future.cancel()
        if executor is None:
            pool.shutdown(wait=False)


def _run_batch(plan: _core.Plan, batch: _core.Batch, seats: Any, seconds: float, workers: int) -> _core.Batch:
    return plan.run(batch, seats, seconds, workers or None)


def _is_path_goal(value: Any) -> bool:
    return isinstance(value, tuple) and value[:1] == ("hamilton-path",)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not (
        _jobs.is_word(value) or is_graph(value) or _is_path_goal(value)
    )


def _values(values: Any) -> str | None:
    """Values as the command line writes them."""
    if values is None or isinstance(values, str):
        return values
    if isinstance(values, range) and values and values.step > 0:
        return f"{values.start}..{values[-1]}:{values.step}"
    listed = values if isinstance(values, Iterable) else [values]
    # Twelve digits hide the rounding in such values as 3 * 0.1.
    return ",".join(
        str(value) if isinstance(value, numbers.Integral) else f"{Decimal(f'{float(value):.12g}'):f}"
        for value in listed
    )


def _biases(biases: Any) -> str | None:
    if biases is None or isinstance(biases, str):
        return biases
    listed = list(biases)
    listed = [listed] if all(isinstance(claims, numbers.Integral) for claims in listed) else listed
    return ",".join(bias if isinstance(bias, str) else ":".join(map(str, bias)) for bias in listed)
