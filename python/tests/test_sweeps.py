"""Sweeps here and on a cluster, their plots, and the examples."""

import json
import os
import pickle
import runpy
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy
import pandas
import pytest
from distributed import Client, LocalCluster

import posgame
from posgame import plot

ATLAS = nx.graph_atlas_g()[1:209]
GAME = {"goal": "min-degree:1", "first": "maker"}
GRID = {
    "board": "gnp:N,P",
    "goal": "connected",
    "n": [10, 20],
    "p": numpy.arange(0.1, 1, 0.2),
    "seed": range(8),
}


def test_rows_are_those_of_single_games_and_of_the_command():
    rows = posgame.sweep("solve", board=iter(ATLAS), **GAME)
    assert [row["moves"] for row in rows] == [posgame.solve(board=graph, **GAME).moves for graph in ATLAS]
    words = [sys.executable, "-m", "posgame", "sweep", "solve", "--board", "-", "--goal", "min-degree:1"]
    codes = b"".join(nx.to_graph6_bytes(graph) for graph in ATLAS)
    lines = subprocess.run(
        [*words, "--first", "maker", "--json"], input=codes, capture_output=True, check=True
    )
    assert rows == list(map(json.loads, lines.stdout.splitlines()))
    copy = pickle.loads(pickle.dumps(rows))
    assert (copy, copy.summary.games, str(copy.summary)) == (rows, len(ATLAS), str(rows.summary))


def test_a_file_holds_the_same_table(tmp_path):
    table = pandas.DataFrame(
        posgame.sweep("play", **GRID, bias=[(1, 1), "2:1"], output=tmp_path / "rows.csv")
    )
    assert (len(table), sorted(set(table.p))) == (160, [0.1, 0.3, 0.5, 0.7, 0.9])
    columns = ["n", "p", "board", "bias", "seed", "winner", "moves", "promise_broken"]
    assert pandas.read_csv(tmp_path / "rows.csv")[columns].equals(table[columns])


def test_a_bad_graph_warns_and_the_rest_goes_on():
    with pytest.warns(posgame.SweepWarning, match="line 2"):
        rows = posgame.sweep("solve", board="complete:5", goal=["path:3", "D?", nx.Graph(), nx.star_graph(2)])
    assert ([row["number"] for row in rows], len(rows.failures)) == ([1, 4], 2)


def test_an_iterator_that_is_used_up_warns():
    with pytest.warns(posgame.SweepWarning, match="no game was run"):
        posgame.sweep("solve", board=iter([]), **GAME)


def test_a_sweep_that_broke_off_resumes(tmp_path):
    def breaking():
        yield from ATLAS[:100]
        raise RuntimeError("out of graphs")

    sweep = {"output": tmp_path / "rows.csv", "resume": True, **GAME}
    with pytest.raises(RuntimeError, match="out of graphs"):
        posgame.sweep("solve", board=breaking(), **sweep)
    assert len(pandas.read_csv(sweep["output"])) == 100
    with pytest.raises(posgame.InputError, match="other graphs"):
        posgame.sweep("solve", board=ATLAS[1:], **sweep)
    assert posgame.sweep("solve", board=ATLAS, **sweep) == posgame.sweep("solve", board=ATLAS, **GAME)


def test_a_long_stream_ends_at_a_counterexample():
    stars = (nx.star_graph(n % 9 + 1) for n in range(10**7))
    rows = posgame.sweep("solve", board=stars, **GAME, stop_at="winner=breaker")
    assert ([row["winner"] for row in rows], rows.summary.stopped_at) == (["maker", "breaker"], 2)


def least_tuple(view):
    assert all(isinstance(v, tuple) for v in view.vertices)
    return min(view.free)


def test_streamed_graphs_keep_their_labels(tmp_path):
    grids = [nx.complement(nx.grid_2d_graph(2, n)) for n in (3, 4, 5)]
    game = {"goal": ("hamilton-path", (0, 0), (1, 2)), "bias": "4:1", "breaker": least_tuple}
    sweep = {"board": ["# grids", *grids], "output": tmp_path / "rows.csv", "resume": True, **game}
    with ProcessPoolExecutor(1) as pool:
        rows = posgame.sweep("play", **sweep, record=tmp_path, executor=pool)
    assert rows == posgame.sweep("play", **sweep, record=tmp_path)
    for graph, row in zip(grids, rows, strict=True):
        coded = nx.from_graph6_bytes(row["board"][3:].encode())
        assert nx.utils.edges_equal(
            nx.relabel_nodes(coded, dict(enumerate(row["labels"]))).edges, graph.edges
        )
        alone = posgame.play(board=graph, **game)
        assert (row["goal"], row["winner"], row["moves"]) == (alone.goal, alone.winner, alone.moves)

    # These have one code, and the label 1 is the centre of only one.
    paths = [nx.path_graph([1, 2, 3]), nx.path_graph([2, 1, 3])]
    rows = posgame.sweep("solve", board=paths, goal="hamilton-path:1", bias="2:1", first="maker")
    assert [row["winner"] for row in rows] == ["maker", "breaker"]


def test_resumed_rows_keep_their_values(tmp_path):
    (tmp_path / "=k3.txt").write_text("0 1\n1 2\n0 2\n")
    for name, game in ("p", {"board": "gnp:5,P", "p": 1e-7}), ("file", {"board": tmp_path / "=k3.txt"}):
        sweep = {"goal": "connected", "output": tmp_path / f"{name}.csv", "resume": True, **game}
        assert posgame.sweep("play", **sweep) == posgame.sweep("play", **sweep)


def test_a_game_that_was_called_off_leaves_no_row(tmp_path):
    started = threading.Event()

    class Failing:
        def claim(self, view):
            if view.seed == 1 and started.wait(30):
                raise RuntimeError("a bug")
            started.set()
            time.sleep(0.05)
            return view.free[0]

    class Late(ThreadPoolExecutor):
        """It is slow to report an exception."""

        def submit(self, work, *arguments):
            def run():
                try:
                    return work(*arguments)
                except RuntimeError:
                    time.sleep(0.5)
                    raise

            return super().submit(run)

    sweep = {"board": "complete:40", "goal": "clique:9", "maker": Failing, "seed": [0, 1], "workers": 2}
    with Late(2) as pool, pytest.raises(RuntimeError, match="a bug"):
        posgame.sweep("play", **sweep, executor=pool, output=tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text() == ""


class Counter:
    def __init__(self):
        self.calls = 0

    def claim(self, view):
        assert self.calls == len(view.mine)
        self.calls += 1
        return view.random.choice(view.free)


def test_each_game_has_its_own_strategy_in_any_process():
    sweep = {
        "board": nx.complete_graph("abcdefg"),
        "goal": "connected",
        "maker": Counter(),
        "seed": range(40),
    }
    with ProcessPoolExecutor(2) as pool:
        rows = posgame.sweep("play", **sweep, breaker="random", executor=pool)
    assert rows == posgame.sweep("play", **sweep, breaker="random")
    assert len({row["moves"] for row in rows}) > 1


def test_a_dask_worker_may_die_midway(tmp_path):
    class Doomed:
        """It kills the first worker that starts the game with seed 150."""

        def __init__(self, client):
            self.client = client

        def claim(self, view):
            if view.seed == 150 and os.getpid() != self.client and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return view.random.choice(view.free)

    sweep = {"board": "complete:8", "goal": "connected", "maker": Doomed(os.getpid()), "seed": range(300)}
    nowhere_else = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(
            2, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **nowhere_else
        ) as cluster,
        Client(cluster) as client,
    ):
        rows = posgame.sweep("play", **sweep, executor=client.get_executor(), workers=8)
        solved = posgame.sweep("solve", board=ATLAS, **GAME, executor=client)
    assert (tmp_path / "killed").exists() and (len(rows), len(solved)) == (300, len(ATLAS))
    assert rows == posgame.sweep("play", **sweep)
    assert solved == posgame.sweep("solve", board=ATLAS, **GAME)


def test_plots_show_the_figures_of_the_rows(tmp_path):
    rows = posgame.sweep("play", **GRID, output=tmp_path / "rows.csv")
    table = pandas.DataFrame(rows)
    wins = (table.winner == "maker").groupby([table.n, table.p]).sum()[20]
    wasted = table.dropna(subset="wasted").groupby("vertices").wasted.mean()
    for source in rows, table, tmp_path / "rows.csv":
        ax = plot.win_rate(source, by="n")
        assert ax.lines[1].get_xydata().tolist() == [[p, hits / 8] for p, hits in wins.items()]
        band = {tuple(corner) for corner in ax.collections[1].get_paths()[0].vertices}
        assert band == {(p, end) for p, hits in wins.items() for end in posgame.wilson(hits, 8)}
        assert list(plot.wasted_moves(source).lines[0].get_ydata()) == pytest.approx(list(wasted))


@pytest.mark.parametrize(
    ("example", "argument", "expected"),
    [
        ("classify_trees", "6", "6 trees"),
        ("find_threshold", "5", "half"),
        ("refute_strategy", "", "It holds"),
    ],
)
def test_the_examples_run(example, argument, expected, tmp_path):
    script = Path(__file__).parents[2] / "examples" / f"{example}.py"
    words = [sys.executable, script, *argument.split()]
    assert (
        expected in subprocess.run(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True).stdout
    )


STRATEGY = """
WEIGHTS = [1, 2]
def weigh(cell): return WEIGHTS[0] * len(cell)
class Mine:
    depth = 1
    def __init__(self, pick=min): self.pick = pick
    def claim(self, view): return self.pick(view.free, key=lambda cell: weigh(cell) + 0)
player = Mine()
player.friends = {player, "a", "b"}
"""


@pytest.mark.parametrize(
    "edit",
    [
        ("[1, 2]", "[1, 3]"),
        ("* len", "- len"),
        ("depth = 1", "depth = 2"),
        ("+ 0", "+ 1"),
        ("Mine()", "Mine(max)"),
    ],
)
def test_an_edited_strategy_is_not_resumed(edit, tmp_path):
    def sweep(source):
        (tmp_path / "mine.py").write_text(source)
        module = runpy.run_path(tmp_path / "mine.py")
        return posgame.sweep(
            "play", "hex:2", maker=module["player"], output=tmp_path / "rows.csv", resume=True
        )

    assert sweep(STRATEGY) == sweep("# A comment moves every line.\n" + STRATEGY)
    with pytest.raises(posgame.InputError, match="another version of a player"):
        sweep(STRATEGY.replace(*edit))


def test_the_bound_on_the_moves_may_have_a_letter():
    sweep = {"board": "complete:N", "goal": "connected", "n": [4, 5]}
    assert [row["within"] for row in posgame.sweep("solve", **sweep, within="N-1")] == [3, 4]
    assert [row["winner"] for row in posgame.sweep("solve", **sweep, within=3)] == ["maker", "not-within"]
