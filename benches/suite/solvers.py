"""The solver beside its peers and the tests' reference. All must agree on the winner."""

import csv
import os
import re
import shutil
import sys
from pathlib import Path

import networkx

from . import qbf
from .timing import Programs, Run, Table, best, figure, flags, succeeded

# The CPU seconds after which a peer is stopped. It may take two of them to start.
LIMIT, START = 12, 2
ABSENT = "Not installed"
# The reference tabulates all subsets of the elements.
TABULATED = 21

# Each game as a `GameSpec`, and as OpenSpiel names it.
GAMES = [
    ({"game": "tic-tac-toe"}, "tic_tac_toe"),
    ({"game": "mnk:4,3,3"}, "mnk(m=4,n=3,k=3)"),
    ({"game": "mnk:4,4,4"}, "mnk(m=4,n=4,k=4)"),
    ({"game": "mnk:6,5,4"}, "mnk(m=6,n=5,k=4)"),
    ({"game": "hex:3"}, "hex(board_size=3)"),
    ({"game": "hex:4"}, "hex(board_size=4)"),
    ({"game": "hex:5"}, "hex(board_size=5)"),
    ({"game": "polyomino:tippy,4"}, None),
    ({"board": "complete:6", "goal": "clique:4"}, None),
    ({"board": "complete:6", "goal": "perfect-matching"}, None),
    ({"board": "complete:6", "goal": "hamilton-cycle"}, None),
    ({"board": "complete:8", "goal": "hamilton-cycle"}, None),
    ({"board": "cycle:15", "goal": "domination"}, None),
]
RULES = ["avoidance", "avoider-enforcer", "monotone-avoider-enforcer", "waiter-client", "client-waiter"]


def searched(ended: Run, wins: bool) -> float | None:
    """The time that a program reports for its search, unless it was stopped."""
    if succeeded(ended).status is None:
        return None
    assert ended.json()["wins"] == wins
    return float(ended.json()["seconds"])


def ratio(seconds: float | None, ours: float) -> str:
    return f"Over {figure((LIMIT - START) / ours)}" if seconds is None else figure(seconds / ours)


def depqbf(programs: Programs, game: dict[str, str], result: dict[str, str]) -> float | None:
    listed = programs.yardstick("sets", game).json()
    terms = {"she_starts": result["first"] in ("maker", "red"), "strong": result["rules"] == "strong"}
    Path("game.qdimacs").write_text(qbf.encode(listed["elements"], listed["sets"], **terms))
    ended = best("depqbf", "game.qdimacs", limit=LIMIT - START)
    assert ended.status in (None, 10 if result["winner"] in ("maker", "red") else 20)
    return None if ended.status is None else ended.seconds


def open_spiel(name: str, wins: bool) -> float | None:
    script = str(Path(__file__).with_name("spiel.py"))
    times = [
        searched(best(sys.executable, script, way, name, limit=LIMIT), wins) for way in ("mcts", "alpha-beta")
    ]
    return min(filter(None, times), default=None)


def peers(programs: Programs) -> Table:
    yield ["Game", "Winner", "Library, ms", "Command, ms", "DepQBF", "OpenSpiel", "Reference"]
    for game, name in GAMES:
        command = programs.posgame(f"solve {flags(game)} --winner-only --threads 1 --json")
        result, library = command.json(), programs.yardstick("solve", game).json()
        wins, ours = library["wins"], library["seconds"]
        row = [
            f"`{' '.join(game.values())}`",
            result["winner"].title(),
            figure(1e3 * ours),
            figure(1e3 * command.seconds),
        ]
        row.append(
            ratio(depqbf(programs, game, result), command.seconds) if shutil.which("depqbf") else ABSENT
        )
        row.append(ratio(open_spiel(name, wins), ours) if name else "")
        fits = programs.yardstick("sets", game).json()["elements"] <= TABULATED
        row.append(
            ratio(searched(programs.yardstick("minimax", game, limit=LIMIT), wins), ours) if fits else ""
        )
        yield row


def other_rules(programs: Programs) -> Table:
    yield ["Board", "Rules", "Library, ms", "Plain minimax", "Pruning minimax"]
    for n in (6, 7):
        for rules in RULES:
            game = {"board": f"complete:{n}", "goal": "clique:3", "rules": rules}
            ours = programs.yardstick("solve", game).json()
            times = (
                searched(programs.yardstick(way, game, limit=LIMIT), ours["wins"])
                for way in ("minimax", "pruning")
            )
            yield [
                f"K_{n}",
                f"`{rules}`",
                figure(1e3 * ours["seconds"]),
                *(ratio(t, ours["seconds"]) for t in times),
            ]


def domination(programs: Programs) -> Table:
    yield ["Graphs", "Starter", "Seconds", "MBD-Checker"]
    succeeded(best("nauty-geng", "-cq", "9", stdout="connected.g6"))
    cubic = (networkx.random_regular_graph(3, 22, seed) for seed in range(20))
    Path("cubic.g6").write_bytes(b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in cubic))
    for name, graphs in [
        ("All 261,080 connected ones on 9 vertices", "connected.g6"),
        ("20 cubic ones on 22", "cubic.g6"),
    ]:
        for first, starter in [("maker", "Dominator"), ("breaker", "Staller")]:
            sweep = f"sweep solve --board - --goal domination --first {first} --winner-only --workers 1"
            ours = programs.posgame(f"{sweep} --only winner=breaker", stdin=graphs)
            lost, peer = len(list(csv.DictReader(ours.output.read_text().splitlines()))), ABSENT
            if checker := os.environ.get("MBD_CHECKER"):
                peer = figure(succeeded(best(checker, starter[0], stdin=graphs)).seconds / ours.seconds)
                assert len(re.findall("Staller wins", Path("errors").read_text())) == lost
            yield [name, starter, figure(ours.seconds), peer]
