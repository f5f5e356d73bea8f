#!/usr/bin/env python3
"""How dense must G(n, p) be for Maker to connect it? Draws her share of wins in threshold.svg.

These are plays between posgame's strongest players, on sampled boards, and not values under best play.

usage: find_threshold.py [BOARDS FOR EACH POINT]        (needs matplotlib)
"""

import sys

import posgame
from posgame import plot

boards = int(sys.argv[1]) if len(sys.argv) > 1 else 100
orders = [25, 50, 100]
rows = posgame.sweep(
    "play", board="gnp:N,P", goal="connected", n=orders, p="0.04..0.4:0.02", seed=range(boards)
)

for n in orders:
    wins = [tally for tally in rows.summary.tallies if tally["point"].startswith(f"n={n} ")]
    first = next(tally for tally in wins if tally["answer"] == "maker" and tally["share"] >= 0.5)
    low, high = first["interval"]
    print(
        f"{first['point']}: Maker first wins half, {first['share']:.0%} (95% interval {low:.0%} to {high:.0%})"
    )

plot.win_rate(rows, by="n").figure.savefig("threshold.svg")
