"""The same games through each interface."""

import os
import subprocess
import sys
from pathlib import Path

import networkx

from .timing import ROOT, Programs, Table, best, figure, succeeded

# The goal, and the vertices, density and number of its random boards.
STREAMS = [("domination", 9, 0.5, 50_000), ("hamilton-path", 8, 0.75, 300)]
PRELUDE = "import posgame, sys; codes = sys.stdin.read().split(); game = dict(goal=sys.argv[1], first='maker', winner_only=True)"
CALLS = {
    "`posgame.sweep`": "posgame.sweep('solve', board=codes, workers=1, **game)",
    "A call of `posgame.solve` for each": "[posgame.solve(board='g6:' + code, threads=1, **game) for code in codes]",
}


def sweeps(programs: Programs) -> Table:
    yield ["Through", *(f"`{goal}` on G({n}, {p}), µs" for goal, n, p, _ in STREAMS)]
    columns = []
    for goal, n, p, count in STREAMS:
        graphs = (networkx.gnp_random_graph(n, p, seed) for seed in range(count))
        Path("stream.g6").write_bytes(
            b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in graphs)
        )
        pipe = f"sweep solve --board - --goal {goal} --first maker --winner-only --workers 1"

        def python(call: str, goal: str = goal) -> float:
            return succeeded(
                best(sys.executable, "-c", f"{PRELUDE}; {call}", goal, stdin="stream.g6")
            ).seconds

        library = programs.yardstick("each", {"goal": goal, "first": "maker"}, stdin="stream.g6").seconds
        times = [library, programs.posgame(pipe, stdin="stream.g6").seconds]
        times += [python(call) - python("pass") for call in CALLS.values()]
        columns.append([figure(1e6 * seconds / count) for seconds in times])
    yield from map(list, zip(["A loop over the Rust library", "`posgame sweep`", *CALLS], *columns))


def page(programs: Programs) -> Table:
    yield ["Replies", "Median, ms", "Slowest, ms"]
    folder, environment = ROOT / "tests/page", {**os.environ, "POSGAME": programs.command}
    subprocess.run(["npm", "ci", "--silent"], cwd=folder, check=True)
    times = sorted(
        map(float, subprocess.check_output(["node", "bench.js"], cwd=folder, env=environment).split())
    )
    yield [str(len(times)), figure(times[len(times) // 2]), figure(times[-1])]
