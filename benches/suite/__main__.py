"""Runs the benchmarks, and prints the tables of docs/performance.md."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from . import commands, interfaces, plays, solvers
from .timing import Programs

TABLES = {
    "plays": plays.weak,
    "strong": plays.strong,
    "solvers": solvers.peers,
    "rules": solvers.other_rules,
    "domination": solvers.domination,
    "search": commands.search,
    "commands": commands.others,
    "files": commands.files,
    "interfaces": interfaces.sweeps,
    "page": interfaces.page,
}

parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("built", type=Path, help=argparse.SUPPRESS)
parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)}; by default all")
arguments = parser.parse_args()
if unknown := set(arguments.tables) - set(TABLES):
    parser.error(f"there is no table {', '.join(unknown)}")

artefacts = [json.loads(line) for line in arguments.built.read_text().splitlines()]
built = {item["target"]["name"]: item["executable"] for item in artefacts if item.get("executable")}
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for name in arguments.tables or TABLES:
        rows = TABLES[name](Programs(built["posgame"], built["yardsticks"]))
        header = next(rows)
        print(f"\n{name}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)
