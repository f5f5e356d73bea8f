"""Pictures of records and positions."""

import json
from collections.abc import Iterable
from typing import Any

from . import _core, _jobs


class Picture:
    """A picture, which a notebook shows."""

    def __init__(self, svg: str, tikz: str) -> None:
        self._svg, self._tikz = svg, tikz

    def svg(self) -> str:
        """An SVG document."""
        return self._svg

    def tikz(self) -> str:
        """A tikzpicture."""
        return self._tikz

    _repr_svg_ = svg


def draw(
    game: Any = None,
    *,
    board: Any = None,
    goal: Any = None,
    claims: Iterable[Any] = (),
    subject: str | None = None,
    numbers: bool = True,
    legend: bool = True,
    labels: bool = True,
    width: int | None = None,
    untangle: bool = False,
    explain: bool = False,
    **options: Any,
) -> Picture:
    """Draws a game, or the record `from_`, after some further `claims` in the board's labels.

    `subject` is "board", "target" or "curves", and `width` is in points. Options: rules, bias, first, graph_seed, from_.
    """
    job, options = _jobs.Job(), {"game": game, "board": board, "goal": goal, **options}
    options = {key: value for key, value in options.items() if value is not None}
    start = _jobs.start(job, options)
    if unknown := options.keys() - {"seed"}:
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    names = dict(zip(job.board.listed or (), job.board.names() or (), strict=True))

    def typed(claim: Any) -> str:
        is_edge = isinstance(claim, list) or isinstance(claim, tuple) and claim not in names
        return "\t".join(names.get(end, str(end)) for end in (claim if is_edge else [claim]))

    finish = {"legend": legend, "labels": labels, "width": width}
    drawing = json.dumps(
        {**finish, "subject": subject, "numbers": numbers, "untangle": untangle, "explain": explain}
    )
    return Picture(*_core.draw_start(_jobs.dump(start), job.graphs, list(map(typed, claims)), drawing))
