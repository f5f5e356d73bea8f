#!/usr/bin/env python3
"""A player for either side: it claims a free edge where Maker (or Red) has the fewest edges, or the first free cell.

    posgame play --board complete:20 --goal hamilton-cycle --breaker "exec:python3 examples/player.py"

docs/formats/exec.md describes the protocol.
"""

import itertools
import json
import sys

game = json.loads(sys.stdin.readline())
on_edges = game["elements"] == "edges"
if on_edges:
    board = game.get("edges", itertools.combinations(range(game["vertices"]), 2))
    board = [tuple(edge) for edge in board]
else:
    board = set(range(game["vertices"])).difference(*game.get("stones", []))
i_am_maker = game["you"] in ("maker", "red")

free = set(board)
maker_degree = [0] * game["vertices"]


def ends(claim):
    return claim if on_edges else []


def take(claim, by_maker):
    free.remove(tuple(claim) if on_edges else claim)
    for vertex in ends(claim):
        maker_degree[vertex] += by_maker


def choose():
    claim = min(free, key=lambda claim: (sorted(maker_degree[vertex] for vertex in ends(claim)), claim))
    take(claim, i_am_maker)
    return claim


def owners():
    """For each ply in turn, whether it is Maker's."""
    maker, breaker = [True] * game["bias"][0], [False] * game["bias"][1]
    return itertools.cycle(maker + breaker if game["first"] in ("maker", "red") else breaker + maker)


for line in sys.stdin:
    message = json.loads(line)
    if "reset" in message:
        free, maker_degree = set(board), [0] * game["vertices"]
        for edge, by_maker in zip(message["reset"], owners()):
            take(edge, by_maker)
    elif "claim" in message:
        for edge in message["opponent"]:
            take(edge, not i_am_maker)
        claims = [choose() for _ in range(message["claim"])]
        # The choice depends only on who owns what, so `verify` may merge equal positions.
        print(json.dumps({"claims": claims, "positional": True}), flush=True)
