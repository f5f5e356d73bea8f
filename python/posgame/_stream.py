"""The caller's graphs on their way through a sweep."""

import time
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from . import _core
from ._jobs import Job
from ._labels import Labels, is_graph, number_graph
from ._seats import Seating
from .errors import InputError

# A block of codes is handed over at this size, or after so many seconds.
_BLOCK, _PATIENCE = 4096, 0.05

Line = tuple[str, list[str] | None]


class Stream:
    """Turns graphs into codes, and keeps the labels of those whose games are not done."""

    def __init__(self, of_boards: bool, has_ends: bool) -> None:
        self.of_boards, self.has_ends = of_boards, has_ends
        self.labels: dict[int, Sequence[Hashable]] = {}
        self._lines: deque[int] = deque()

    def blocks(self, graphs: Iterable[Any]) -> Iterator[list[Line]]:
        block: list[Line] = []
        due = time.monotonic() + _PATIENCE
        try:
            for line, graph in enumerate(graphs, 1):
                block.append(self._encode(line, graph))
                if len(block) == _BLOCK or time.monotonic() > due:
                    yield block
                    block, due = [], time.monotonic() + _PATIENCE
        except Exception:
            # The games before a fault are worth keeping.
            yield block
            raise
        yield block

    def seats(self, job: Job, batch: _core.Batch) -> list[Seating | None]:
        """The job's strategies, with the labels that the games of `batch` need."""
        if not (self.labels and any(job.seats)):
            return job.seats
        own = {line: Labels(self.labels[line]) for line in batch.lines() if line in self.labels}
        both = {line: (it, job.target) if self.of_boards else (job.board, it) for line, it in own.items()}
        return [seat and replace(seat, streamed=both) for seat in job.seats]

    def forget(self, before: int) -> None:
        while self._lines and self._lines[0] < before:
            del self.labels[self._lines.popleft()]

    def _encode(self, line: int, graph: Any) -> Line:
        if isinstance(graph, str | bytes):
            return graph if isinstance(graph, str) else graph.decode(errors="replace"), None
        if not is_graph(graph):
            raise InputError(f"a sweep runs through graphs, codes and words, and not {graph!r}")
        # NetworkX's atlas begins with the graph on no vertices, which is to fail alone.
        if len(graph) == 0:
            return "?", None
        labels, names, numbered = number_graph(graph, "", has_ends=self.has_ends)
        if labels.listed is not None:
            self.labels[line] = labels.listed
            self._lines.append(line)
        return numbered.code(), names
