"""Between the caller's labels and the engine's vertex numbers."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .errors import InputError

Pair = tuple[int, int]


@dataclass
class Labels:
    """The label of each vertex, or None where vertices are known by their numbers."""

    listed: Sequence[Hashable] | None = None

    @classmethod
    def of(cls, vertices: Collection[Hashable]) -> "Labels":
        """Numbers stay what they are where they can, and other labels keep their order."""
        plain = all(type(v) is int and 0 <= v < len(vertices) for v in vertices)
        return cls(None if plain else list(vertices))

    def otherwise(self, names: list[str] | None) -> "Labels":
        """These labels if there are any, or else the names that the engine has from a file or a classic."""
        return self if self.listed is not None else Labels(names)

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {label: v for v, label in enumerate(self.listed or ())}

    def number(self, label: Any) -> int:
        return int(label.__index__()) if self.listed is None else self._numbers[label]

    def vertex(self, v: int) -> Any:
        return v if self.listed is None else self.listed[v]

    def element(self, element: int | Sequence[int]) -> Any:
        """An edge as a pair of labels, and a cell as its label."""
        u, v = (element, element) if isinstance(element, int) else element
        return self.vertex(u) if u == v else (self.vertex(u), self.vertex(v))

    def names(self) -> list[str] | None:
        """Distinct, printable names for the engine's sentences and records."""
        if self.listed is None:
            return None
        names = [str(label) for label in self.listed]
        if len(set(names)) < len(names) or not all(_is_fit(name) for name in names):
            names = [f"{ascii(label).strip()}#{v}" for v, label in enumerate(self.listed)]
        return [name if _is_fit(name) else f"#{v}" for v, name in enumerate(names)]


def _is_fit(name: str) -> bool:
    return name != "" and name == name.strip() and name.isprintable() and "\ufffd" not in name


def is_graph(value: object) -> bool:
    return hasattr(value, "is_directed") and hasattr(value, "edges")


def number_graph(graph: Any) -> tuple[Labels, int, list[Pair]]:
    """The labels, the order and the edges of a NetworkX graph, or of any with its interface."""
    if graph.is_directed():
        raise InputError("the graph is directed; use graph.to_undirected()")
    labels = Labels.of(list(graph))
    edges: list[Any] = list(graph.edges())
    if labels.listed is not None:
        edges = [(labels.number(edge[0]), labels.number(edge[1])) for edge in edges]
    edges = [(edge[0], edge[1]) for edge in edges]
    for u, v in edges:
        if u == v:
            raise InputError(
                f"vertex {labels.vertex(u)!r} is joined to itself, and a graph may have no loops"
            )
    if getattr(graph, "is_multigraph", bool)() and len({frozenset(edge) for edge in edges}) < len(edges):
        raise InputError("the graph has parallel edges; use networkx.Graph(graph) to merge them")
    return labels, len(graph), edges


def number_sets(sets: Iterable[Iterable[Hashable]]) -> tuple[Labels, int, list[list[int]]]:
    """The labels, the number of cells and the winning sets of a hypergraph."""
    listed = [_ordered(cells) for cells in _ordered(sets.values() if isinstance(sets, Mapping) else sets)]
    cells = dict.fromkeys(cell for winning in listed for cell in winning)
    labels = Labels.of(cells)
    return labels, len(cells), [sorted({labels.number(cell) for cell in winning}) for winning in listed]


def _ordered(items: Iterable[Any]) -> list[Any]:
    """The order of a set of strings changes from run to run, and with it would the moves."""

    def key(item: Any) -> str:
        return repr(_ordered(item) if isinstance(item, frozenset) else item)

    return sorted(items, key=key) if isinstance(items, set | frozenset) else list(items)
