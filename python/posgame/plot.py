"""Figures from a sweep's rows: a list of them, a pandas table, or the path of a CSV or JSON Lines file.

It needs matplotlib: `pip install "posgame[plot]"`.
"""

import csv
import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from statistics import fmean
from typing import Any

from matplotlib import pyplot
from matplotlib.axes import Axes

from ._core import wilson
from .errors import InputError


def win_rate(
    rows: Any, x: str = "p", by: str | None = None, winner: str | None = None, ax: Axes | None = None
) -> Axes:
    """The share of games that `winner` won, Maker or Red by default, against the column `x`.

    There is a curve for each value of the column `by`. Its band is the 95% Wilson interval, widened to allow
    either result in each game that a limit ended.
    """
    ax, winners = ax or pyplot.subplots(layout="constrained")[1], {winner} if winner else {"maker", "red"}
    for label, points in _curves(rows, x, by, "winner").items():
        shares, lows, highs = [], [], []
        for results in points.values():
            wins = sum(result in winners for result in results)
            undecided = sum(result in {"unknown", "unfinished"} - winners for result in results)
            shares.append(wins / len(results))
            lows.append(wilson(wins, len(results))[0])
            highs.append(wilson(wins + undecided, len(results))[1])
        _draw(ax, label, list(points), shares, lows, highs)
    ax.set(xlabel=x, ylabel=f"share won by {winner or 'Maker'}", ylim=(-0.02, 1.02))
    return ax


def wasted_moves(rows: Any, x: str = "vertices", by: str | None = None, ax: Axes | None = None) -> Axes:
    """The mean of the moves wasted in the plays that ended in a winning set, against the column `x`.

    There is a curve for each value of the column `by`. Its band runs from the least to the most.
    """
    ax = ax or pyplot.subplots(layout="constrained")[1]
    for label, points in _curves(rows, x, by, "wasted").items():
        wasted = [list(map(float, values)) for values in points.values()]
        _draw(ax, label, list(points), *([of(values) for values in wasted] for of in (fmean, min, max)))
    ax.set(xlabel=x, ylabel="wasted moves")
    return ax


def _draw(ax: Axes, label: str, xs: Sequence[Any], *heights: Sequence[float]) -> None:
    (line,) = ax.plot(xs, heights[0], marker="o", markersize=3, label=label)
    ax.fill_between(xs, heights[1], heights[2], color=line.get_color(), alpha=0.2, linewidth=0)
    if label:
        ax.legend()


def _curves(rows: Any, x: str, by: str | None, y: str) -> dict[str, dict[Any, list[Any]]]:
    """For each curve and each value of `x`, in order, the values of `y` that are not empty."""
    curves: dict[str, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for at, curve, value in _columns(rows, [x, by or x, y]):
        if value not in (None, "") and value == value:  # noqa: PLR0124, since pandas has NaN for nothing
            curves[f"{by} = {curve}" if by else ""][at].append(value)
    if not curves:
        raise InputError(f"no row has a value for {y}")
    try:
        return {
            label: dict(sorted((float(x), ys) for x, ys in points.items()))
            for label, points in curves.items()
        }
    except ValueError:
        return curves


def _columns(rows: Any, names: list[str]) -> Iterator[tuple[Any, ...]]:
    """These cells of each row. The others are not kept, and of a table not even read."""
    try:
        if isinstance(rows, str | os.PathLike):
            yield from _read(rows, names)
        elif hasattr(rows, "columns"):
            yield from zip(*(rows[name].tolist() for name in names), strict=True)
        else:
            yield from map(itemgetter(*names), rows)
    except KeyError as missing:
        raise InputError(f"the rows have no column {missing.args[0]}") from None


def _read(path: str | os.PathLike[str], names: list[str]) -> Iterator[tuple[Any, ...]]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        lines = filter(str.strip, file)
        first = next(lines, "")
        if first.startswith("{"):
            yield from map(itemgetter(*names), map(json.loads, chain([first], lines)))
        elif first:
            places = {name: place for place, name in enumerate(next(csv.reader([first])))}
            yield from map(itemgetter(*(places[name] for name in names)), csv.reader(lines))
