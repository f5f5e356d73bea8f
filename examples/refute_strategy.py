#!/usr/bin/env python3
"""Writes a strategy for Maker in the connectivity game, has it refuted, and repairs it.

usage: refute_strategy.py        (needs networkx)
"""

import networkx as nx

import posgame


def joins(view):
    """The free edges between two of Maker's components, each with the component at either end."""
    mine = nx.Graph(view.mine)
    mine.add_nodes_from(view.vertices)
    component = {v: frozenset(part) for part in nx.connected_components(mine) for v in part}
    return {(u, v): (component[u], component[v]) for u, v in view.free if component[u] != component[v]}


def any_join(view):
    """Never close a cycle."""
    return next(iter(joins(view)))


class Rescue:
    """Join the component that has the fewest ways out, to a neighbour with as few as possible."""

    positional = True  # It looks only at who owns what, so `verify` may merge equal positions.

    def claim(self, view):
        edges = joins(view)
        ends = [part for parts in edges.values() for part in parts]
        return min(edges, key=lambda edge: sorted(map(ends.count, edges[edge])))


game = {"board": nx.complete_graph("abcde"), "goal": "connected"}
print(posgame.verify(**game, maker=any_join), end="\n\n")
print(posgame.verify(**game, maker=Rescue, within=4))
