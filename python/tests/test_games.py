"""One game at a time: labels, keywords, results and errors."""

import itertools
import json
import pickle
import subprocess
import sys
import threading
import time

import networkx as nx
import numpy
import pandas
import pytest

import posgame

LABELS = [(0, 1), "a,b", frozenset({2}), 7, "7", " x\n", 2.5, -1]


def labelled(graph, labels=LABELS):
    return nx.relabel_nodes(graph, dict(zip(graph, labels, strict=False)))


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "posgame", *words], capture_output=True, text=True, check=False
    )


def test_keywords_give_what_the_flags_give():
    flags = [
        "--board",
        "gnp:9,0.8",
        "--goal",
        "connected",
        "--bias",
        "2:1",
        "--first",
        "maker",
        "--seed",
        "5",
    ]
    expected = json.loads(command("play", *flags, "--breaker", "random", "--json").stdout)
    for bias in "2:1", (2, 1), numpy.array([2, 1]):
        result = posgame.play(
            board="gnp:9,0.8", goal="connected", bias=bias, first="maker", seed=5, blue="random"
        )
        assert result == {**expected, "seed": 5, "graph_seed": 5}
    assert str(result) == command("play", *flags, "--breaker", "random").stdout.rstrip()
    assert command("solve", "no-such-game").returncode == 2


def test_classics_and_thresholds():
    assert posgame.solve("tic-tac-toe").winner == "draw"
    assert posgame.solve("tic-tac-toe", rules="maker-breaker", first="maker", memory="50MB").winner == "maker"
    assert posgame.solve(board="complete:5", goal="clique:3", first="maker", threshold=True).threshold == 2


def dominator_wins(graph, mine=frozenset(), free=None, to_move=True):
    free = frozenset(graph) if free is None else free
    if nx.is_dominating_set(graph, mine) or not free:
        return nx.is_dominating_set(graph, mine)
    lines = (dominator_wins(graph, mine | {v} if to_move else mine, free - {v}, not to_move) for v in free)
    return any(lines) if to_move else all(lines)


def test_breaker_on_closed_neighbourhoods_wins_as_dominator_does():
    for graph in map(labelled, nx.graph_atlas_g()[1:53]):
        result = posgame.solve([{v, *graph[v]} for v in graph])
        assert (result.winner == "breaker") == dominator_wins(graph)


def test_a_claimed_vertex_is_its_label():
    graph = labelled(nx.cycle_graph(8))
    result = posgame.play(board=graph, goal="domination", first="maker", bias="3:1")
    assert nx.is_dominating_set(graph, result.witness) and set(result.witness) <= set(result.claims)


@pytest.mark.parametrize("labels", [LABELS, [3, 1, 0, 2, 7, 6, 5, 4], range(8, 0, -1)])
def test_labels_come_back_out(labels, tmp_path):
    board, target = labelled(nx.complete_graph(8), labels), nx.Graph(["rs", "rt", "tu"])
    result = posgame.play(board=board, goal=target, record=tmp_path / "game.json")
    assert all(board.has_edge(*edge) for edge in result.claims)
    copy = {frozenset((result.embedding[u], result.embedding[v])) for u, v in target.edges}
    assert copy == set(map(frozenset, result.witness)) <= set(map(frozenset, result.claims[1::2]))
    assert posgame.check(tmp_path / "game.json").moves == result.moves
    assert posgame.play(from_=f"{tmp_path / 'game.json'}:2").from_ply == 2

    path = posgame.play(board=board, goal=("hamilton-path", *labels[:2]), bias="3:1").witness
    assert {v for v, degree in nx.Graph(path).degree if degree == 1} == set(labels[:2])


def test_a_vertex_without_edges_counts():
    graph = nx.complete_graph("abcde")
    assert posgame.solve(board=graph, goal="connected").winner == "maker"
    graph.add_node("z")
    assert posgame.solve(board=graph, goal="connected").winner == "breaker"


def test_sets_are_a_hypergraph(tmp_path):
    fork = [{"hub", (1, 2)}, {"hub", "b"}, ["c", "d", "e"]]
    result = posgame.solve(fork, first="maker", proof=tmp_path / "fork.proof")
    assert (result.winner, result.moves, result.best_move) == ("maker", 2, "hub")
    assert posgame.check(tmp_path / "fork.proof").valid
    assert posgame.solve(fork).winner == "breaker"
    assert posgame.solve(dict(zip("xyz", fork, strict=True)), first="maker").best_move == "hub"
    triangles = [list(itertools.combinations(trio, 2)) for trio in itertools.combinations(range(5), 3)]
    assert posgame.solve(triangles).moves == posgame.solve(board="complete:5", goal="clique:3").moves


def test_results_pickle_and_make_a_table():
    results = [posgame.play(board=labelled(nx.complete_graph(n)), goal="connected") for n in (6, 8)]
    copies = pickle.loads(pickle.dumps(results))
    assert [(r, str(r), r.witness) for r in copies] == [(r, str(r), r.witness) for r in results]
    assert list(pandas.DataFrame(results).moves) == [5, 7]


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"goal": "conected"}, posgame.InputError, "is not a goal"),
        ({"goal": None}, posgame.InputError, "both a board and a goal"),
        ({"board": "lost.g6"}, posgame.FileError, "lost.g6"),
        ({"board": "complete:1000", "goal": "hamilton-cycle"}, posgame.TooLargeError, "play"),
        ({"board": nx.DiGraph([(0, 1)])}, posgame.InputError, "directed"),
        ({"board": nx.MultiGraph([(0, 1), (1, 0)])}, posgame.InputError, "parallel"),
        ({"board": nx.Graph(["aa"])}, posgame.InputError, "'a' is joined to itself"),
        ({"board": nx.Graph()}, posgame.InputError, "no vertices"),
        ({"board": 5}, posgame.InputError, "NetworkX"),
        ({"first": "me"}, posgame.InputError, "first: unknown variant"),
        ({"within": -1}, posgame.InputError, "within: "),
        ({"time_limit": -1}, posgame.InputError, "seconds"),
        ({"strategy": min}, posgame.InputError, "strategy cannot be .* goes in maker="),
        ({"goal": nx.nonisomorphic_trees(4)}, posgame.InputError, "goal cannot be .*sweep"),
        ({"game": "complete:4", "board": None}, posgame.InputError, "board="),
        ({"goal": "conected"}, posgame.InputError, "mean connected"),
        ({"witin": 3}, TypeError, "witin"),
    ],
)
def test_errors_are_named(keywords, error, message):
    with pytest.raises(error, match=message):
        posgame.solve(**{"board": "complete:4", "goal": "connected", **keywords})


def test_other_threads_run_during_a_search():
    hard = {"board": "complete:18", "goal": "clique:5", "time_limit": 0.5, "threads": 1, "memory": "100MB"}
    search, ticks = threading.Thread(target=posgame.solve, kwargs=hard), 0
    search.start()
    while search.is_alive():
        ticks += 1
        time.sleep(0.001)
    assert ticks > 10


@pytest.mark.parametrize(
    "call",
    [
        "solve(board='complete:18', goal='clique:5', memory='100MB')",
        "play(board='complete:30000', goal='clique:60', maker='random', breaker='random', max_moves=10**8)",
        "verify(board='complete:20', goal='hamilton-cycle', mode='every-move', memory='2GB')",
        "verify(board='complete:9', goal='clique:6', breaker=lambda view: view.free[0], within=14)",
        "sweep('solve', board='complete:N', goal='clique:5', n='18..20', memory='100MB')",
    ],
)
def test_ctrl_c_ends_a_long_call_and_its_work(call):
    script = f"""
import os, posgame, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    posgame.{call}
except KeyboardInterrupt:
    for _ in range(50):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.005:
            raise SystemExit(42)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60, check=False).returncode == 42


@pytest.mark.parametrize(
    ("rules", "winner"),
    [
        ("avoidance", "draw"),
        ("avoider-enforcer", "avoider"),
        ("monotone-avoider-enforcer", "enforcer"),
        ("waiter-client", "client"),
        ("client-waiter", "waiter"),
    ],
)
def test_every_rule_passes_through(rules, winner):
    sets = [{(0, 1), "b"}, {"c", 7}]
    result = posgame.solve(sets, rules=rules, move_values=True)
    assert result.winner == winner and {value["claim"] for value in result.move_values} <= sets[0] | sets[1]
    for command in "solve", "play":
        (row,) = posgame.sweep(command, sets, rules=rules, only=f"winner={winner}")
        assert row["rules"] == rules
    assert winner in (row["promise"], row["opponent_promise"])


def test_domination_agrees_with_a_plain_search():
    assert posgame.solve(board=nx.petersen_graph(), goal="domination").winner == "maker"
    assert dominator_wins(nx.petersen_graph(), to_move=False)
    graphs = list(map(labelled, nx.graph_atlas_g()[1:53]))
    rows = posgame.sweep("solve", board=graphs, goal="domination", first="maker", winner_only=True)
    assert [row["winner"] == "maker" for row in rows] == list(map(dominator_wins, graphs))
    star = labelled(nx.star_graph(4))
    assert posgame.solve(board=star, goal="domination", first="maker").best_move == LABELS[0]
