"""Between the caller's labels and the engine's vertex numbers."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from . import _core
from .errors import InputError

Pair = tuple[int, int]


class Edges(list[Any]):
    """A list of edges, in which `in` finds an edge by its ends in either order."""

    def __contains__(self, edge: object) -> bool:
        if not isinstance(edge, tuple | list):
            return False
        return super().__contains__(tuple(edge)) or super().__contains__(tuple(reversed(edge)))


@dataclass
class Labels:
    """The label of each vertex, or None where vertices are known by their numbers."""

    listed: Sequence[Hashable] | None = None

    @classmethod
    def of(cls, vertices: Collection[Any]) -> "Labels":
        """Numbers stay what they are where they can, and other labels keep their order."""
        plain = set(map(type, vertices)) == {int} and min(vertices) == 0 and max(vertices) < len(vertices)
        return cls(None if plain or not vertices else list(vertices))

    def otherwise(self, names: list[str] | None) -> "Labels":
        """These labels if there are any, or else the names that the engine has from a file or a classic."""
        return self if self.listed is not None else Labels(names)

    @cached_property
    def numbers(self) -> dict[Hashable, int]:
        return dict(zip(self.listed or (), count()))

    def number(self, label: Any) -> int:
        return int(label.__index__()) if self.listed is None else self.numbers[label]

    def vertex(self, v: int) -> Any:
        return v if self.listed is None else self.listed[v]

    def element(self, element: int | Sequence[int]) -> Any:
        """An edge as a pair of labels, and a cell as its label."""
        u, v = (element, element) if isinstance(element, int) else element
        return self.vertex(u) if u == v else (self.vertex(u), self.vertex(v))

    def vertices(self, packed: bytes) -> list[Any]:
        """The vertices whose numbers are packed in 32 bits each."""
        numbers = memoryview(packed).cast("I")
        return list(numbers if self.listed is None else map(self.listed.__getitem__, numbers))

    def elements(self, packed: bytes) -> list[Any]:
        """The same for edges, or for cells, which come twice."""
        ends = self.vertices(packed)
        return ends[::2] if packed[:4] == packed[4:8] else Edges(zip(ends[::2], ends[1::2], strict=True))

    def names(self, *, of_ends: bool = False) -> list[str] | None:
        """Distinct, printable names for the engine's sentences and records. It splits a path's ends at a comma."""
        if self.listed is None:
            return None
        names = list(map(str, self.listed))
        if len(set(names)) < len(names) or not _are_fit(names):
            names = [f"{ascii(label).strip()}#{v}" for v, label in enumerate(self.listed)]
            names = [name if _are_fit([name]) else f"#{v}" for v, name in enumerate(names)]
        return Labels([name.replace(",", ";") for name in names]).names() if of_ends else names


def _are_fit(names: list[str]) -> bool:
    joined = "".join(names)
    return (
        all(names)
        and list(map(str.strip, names)) == names
        and joined.isprintable()
        and "\ufffd" not in joined
    )


def is_graph(value: object) -> bool:
    return hasattr(value, "is_directed") and hasattr(value, "adjacency")


def number_graph(graph: Any, name: str, *, has_ends: bool) -> tuple[Labels, list[str] | None, _core.Graph]:
    """The labels of a NetworkX graph, their names, and the graph as the engine keeps it."""
    if graph.is_directed():
        raise InputError("the graph is directed; use graph.to_undirected()")
    if graph.is_multigraph() and any(len(keys) > 1 for _, row in graph.adjacency() for keys in row.values()):
        raise InputError("the graph has parallel edges; use networkx.Graph(graph) to merge them")
    labels = Labels.of(list(graph))
    names = labels.names(of_ends=has_ends)
    return labels, names, _core.Graph(name, graph.adjacency(), labels.numbers or None, names)


def number_sets(sets: Iterable[Iterable[Hashable]]) -> tuple[Labels, int, list[list[int]]]:
    """The labels, the number of cells and the winning sets of a hypergraph."""
    listed = [_ordered(cells) for cells in _ordered(sets.values() if isinstance(sets, Mapping) else sets)]
    cells = dict.fromkeys(cell for winning in listed for cell in winning)
    labels = Labels.of(cells)
    return labels, len(cells), [sorted(set(map(labels.number, winning))) for winning in listed]


def _ordered(items: Iterable[Any]) -> list[Any]:
    """The order of a set of strings changes from run to run, and with it would the moves."""
    if not isinstance(items, set | frozenset):
        return list(items)
    return sorted(items, key=lambda item: repr(_ordered(item) if isinstance(item, frozenset) else item))
