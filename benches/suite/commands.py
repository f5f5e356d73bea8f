"""Commands that have no peer, on inputs of the usual size and of ten times that."""

import random
from pathlib import Path

from .timing import Programs, Table, figure

SOLVED = [
    "--board complete:11 --goal hamilton-cycle",
    "--board complete:12 --goal hamilton-cycle",
    "--board complete:20 --goal perfect-matching",
    "--board complete:16 --goal perfect-matching --rules strong",
    "--board complete:9 --goal hamilton-cycle --rules strong",
    "--board complete:10 --goal copy:g6:IsOGQ?@?O",
    "--board complete:8 --goal connected --bias 1:2",
    "--board cycle:20 --goal domination",
    "--board complete:9 --goal clique:4 --first maker",
    "mnk:7,7,5 --rules maker-breaker",
    "mnk:8,4,4",
    "hex:6",
    "cube:4,3 --winner-only",
]
# Each command, and the usual value of its N.
SIZED = [
    ("play --board complete:N --goal hamilton-cycle --record game-N.json", 10**5),
    ("check game-N.json", 10**5),
    ("draw game-N.json --output figure.svg", 10**5),
    ("play --board complete:N --goal hamilton-cycle --bias 1:3", 10**4),
    ("play --board complete:N --goal copy:random-tree:N --bias 1:2", 10**4),
    ("play --board complete:N --goal k-connected:3", 10**4),
    ("play --board gnp:N,0.01 --goal hamilton-cycle", 10**4),
    ("play --board complete:N --goal connected --rules waiter-client --bias 1:2", 10**4),
    ("play --board complete:N --goal connected --rules client-waiter", 10**4),
    ("play --board complete:N --goal connected --rules avoider-enforcer", 10**2),
    ("play --board complete:N --goal clique:3 --rules avoidance", 10**2),
    ("play --board random-tree:N --goal domination", 10**4),
    ("play --board torus-N.txt --goal connected --maker lehman", 10**4),
    ("play sets-N-20.sets --breaker erdos-selfridge", 10**4),
    ("play sets-N-20.sets --breaker beck --bias 2:3", 10**4),
    ("play sets-N-7.sets --breaker pairing", 10**4),
    ("play mnk:N,N,20", 30),
    ("verify --board complete:100 --goal hamilton-cycle --hunt --plays N --threads 1", 10**2),
    ("sweep play --board gnp:200,0.8 --goal perfect-matching --rules strong --seed 1..N --workers 1", 10**2),
]
VERIFIED = [
    "--board complete:20 --goal perfect-matching",
    "--board complete:12 --goal perfect-matching --rules strong",
    "--board complete:13 --goal hamilton-path",
]
FORMATS = ["edges", "dimacs", "sparse6", "graphml"]


def search(programs: Programs) -> Table:
    yield ["Command", "Moves", "Seconds", "With `--proof`", "`check`", "Proof, MB"]
    for line in [*(f"solve {game}" for game in SOLVED), *(f"verify {game}" for game in VERIFIED)]:
        plain = programs.posgame(f"{line} --threads 1 --json")
        moves = plain.json()["moves"]
        times = plain, programs.posgame(f"{line} --threads 1 --proof proof"), programs.posgame("check proof")
        size = Path("proof").stat().st_size / 1e6
        yield [f"`{line}`", str(moves or ""), *(figure(ended.seconds) for ended in times), figure(size)]


def write_inputs(n: int) -> None:
    """A torus with about n edges, and random sets on n cells."""
    side, chance = round((n / 2) ** 0.5), random.Random(0)
    squares = [(x, y) for x in range(side) for y in range(side)]
    edges = (f"v{x}_{y} v{(x + dx) % side}_{(y + 1 - dx) % side}\n" for x, y in squares for dx in (0, 1))
    Path(f"torus-{n}.txt").write_text("".join(edges))
    for size, count in [(20, n // 2), (7, 2 * n // 5)]:
        sets = (" ".join(f"c{cell}" for cell in chance.sample(range(n), size)) for _ in range(count))
        Path(f"sets-{n}-{size}.sets").write_text("\n".join(sets))


def others(programs: Programs) -> Table:
    yield ["Command", "N", "Seconds", "At 10 N"]
    for n in (10**4, 10**5):
        write_inputs(n)
    for line, n in SIZED:
        times = (programs.posgame(line.replace("N", str(size))).seconds for size in (n, 10 * n))
        yield [f"`{line}`", f"{n:,}", *map(figure, times)]


def files(programs: Programs) -> Table:
    yield ["Format", "10^6 edges: MB", "Writing", "Reading", "10^7: writing", "Reading"]
    for format in FORMATS:
        row = []
        for n in (10**5, 10**6):
            written = programs.posgame(f"graph gnp:{n},{20 / n:f} --format {format}", stdout="graph")
            read = programs.posgame("play --board graph --goal clique:2")
            row += [Path("graph").stat().st_size / 1e6] * (not row) + [written.seconds, read.seconds]
        yield [f"`{format}`", *map(figure, row)]
