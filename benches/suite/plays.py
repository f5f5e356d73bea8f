"""Whole plays beside the floor."""

import re

from .timing import Programs, Table, figure, run

# The name, the board and the goal on N vertices, of which H is half.
GAMES = [
    ("Uniform random tree", "complete:N", "copy:random-tree:N"),
    ("Random tree of degree 3", "complete:N", "copy:random-tree:N,3"),
    ("Binary tree", "complete:N", "copy:binary-tree:N"),
    ("Path, as a tree", "complete:N", "copy:path:N"),
    ("Hamilton path", "complete:N", "hamilton-path"),
    ("The same with two fixed ends", "complete:N", "hamilton-path:0,1"),
    ("Hamilton cycle", "complete:N", "hamilton-cycle"),
    ("Perfect matching", "complete:N", "perfect-matching"),
    ("The same of K_{n/2,n/2}", "bipartite:H,H", "perfect-matching"),
]
USUAL, LARGE = 10**6, 10**7


def sized(word: str, n: int) -> str:
    return word.replace("N", str(n)).replace("H", str(n // 2))


def weak(programs: Programs) -> Table:
    yield [
        "Goal",
        "100 vertices, ms",
        "10^6: seconds",
        "Floors",
        "Worst opponent",
        "10^7: floors",
        "Bytes a vertex",
    ]
    opponents = re.findall(r"^(\S+) +opposes ", programs.posgame("list").output.read_text(), re.MULTILINE)
    floors = {n: min(programs.yardstick("floor", n).seconds for _ in range(2)) for n in (USUAL, LARGE)}
    for name, board, goal in GAMES:
        small = programs.yardstick("plays", {"board": sized(board, 100), "goal": sized(goal, 100)}).json()
        play = {n: f"play --board {sized(board, n)} --goal {sized(goal, n)} --json" for n in floors}
        usual, large = (programs.posgame(play[n]) for n in floors)
        assert small["wins"] and large.json()["winner"] == "maker"
        # One run picks the slowest opponent, who is then timed like the rest.
        words = [programs.command, *play[USUAL].split(), "--breaker"]
        slowest = max(opponents, key=lambda opponent: run(*words, opponent).seconds)
        worst = max(usual.seconds, programs.posgame(f"{play[USUAL]} --breaker {slowest}").seconds)
        ratios = usual.seconds / floors[USUAL], worst / floors[USUAL], large.seconds / floors[LARGE]
        yield [name, *map(figure, (1e3 * small["seconds"], usual.seconds, *ratios, large.peak_bytes / LARGE))]


def strong(programs: Programs) -> Table:
    yield ["Board", "Red", "Seconds", "Floors", "Bytes a vertex"]
    for n, p in [(USUAL, 0.9), (USUAL, 0.5), (USUAL, 0.1), (LARGE, 0.9)]:
        ended = programs.posgame(f"play --board gnp:{n},{p} --goal perfect-matching --rules strong --json")
        result = ended.json()
        assert result["winner"] == "red"
        red = f"`{result['strategy']}`{', promised' if result['bound'] else ''}"
        floor = programs.yardstick("floor", n // 2).seconds
        yield [
            f"`gnp:{n},{p}`",
            red,
            *map(figure, (ended.seconds, ended.seconds / floor, ended.peak_bytes / n)),
        ]
