#!/usr/bin/env python3
"""How fast can Maker build each spanning tree of K_n? Sorts the trees by the moves that she must waste.

usage: classify_trees.py [N]        (needs networkx)
"""

import sys
from collections import defaultdict

import networkx as nx

import posgame

n = int(sys.argv[1]) if len(sys.argv) > 1 else 8
trees = list(nx.nonisomorphic_trees(n))
rows = posgame.sweep("solve", board=f"complete:{n}", goal=trees, within=n + 1, time_limit=60)

classes = defaultdict(list)
for tree, row in zip(trees, rows, strict=True):
    verdict = f"wins in {row['moves']} moves" if row["moves"] else row["winner"]
    classes[verdict].append("".join(sorted((str(degree) for _, degree in tree.degree), reverse=True)))

print(f"{len(trees)} trees on {n} vertices, by their degrees; Breaker starts, and Maker has {n + 1} moves.")
for verdict, degrees in sorted(classes.items()):
    print(f"{verdict}: {len(degrees)}:", *sorted(degrees))
