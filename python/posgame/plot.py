"""Figures from a sweep's rows: a list of them, a pandas table, or the path of a CSV or JSON Lines file.

It needs matplotlib: `pip install "posgame[plot]"`.
"""

import csv
import json
import os
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from matplotlib import pyplot
from matplotlib.axes import Axes

from ._core import wilson
from .errors import InputError

Row = dict[str, Any]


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
    for row in _load(rows):
        if missing := {x, y, by or x} - row.keys():
            raise InputError(f"the rows have no column {missing.pop()}; they have {', '.join(row)}")
        if row[y] not in (None, "") and row[y] == row[y]:
            curves[f"{by} = {row[by]}" if by else ""][row[x]].append(row[y])
    if not curves:
        raise InputError(f"no row has a value for {y}")
    try:
        return {
            label: dict(sorted((float(x), ys) for x, ys in points.items()))
            for label, points in curves.items()
        }
    except ValueError:
        return curves


def _load(rows: Any) -> list[Row]:
    if isinstance(rows, str | os.PathLike):
        with open(rows, encoding="utf-8-sig", newline="") as file:
            lines = [line for line in file if line.strip()]
        return list(map(json.loads, lines) if lines and lines[0].startswith("{") else csv.DictReader(lines))
    return list(rows.to_dict("records") if hasattr(rows, "to_dict") else rows)
