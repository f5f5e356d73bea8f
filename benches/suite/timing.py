"""What a process costs."""

import json
import os
import resource
import shlex
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]

# A header, and then the rows.
Table = Iterator[list[str]]


@dataclass
class Run:
    """A process that has ended. `status` is None if it ran out of time."""

    seconds: float
    peak_bytes: int
    status: int | None
    output: Path

    def json(self) -> Any:
        return json.loads(self.output.read_text())


def run(*words: str, stdin: str = os.devnull, stdout: str = "out", limit: int = 600) -> Run:
    """Runs a program for at most `limit` seconds of CPU time."""
    with open(stdin) as source, open(stdout, "w") as sink, open("errors", "w") as errors:
        process = subprocess.Popen(words, stdin=source, stdout=sink, stderr=errors)
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    status = None if process.returncode == -signal.SIGKILL else process.returncode
    return Run(usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss, status, Path(stdout))


def best(*words: str, **options: Any) -> Run:
    """The quickest of three runs, or one that takes over two seconds."""
    runs = [run(*words, **options)]
    while len(runs) < 3 and runs[0].seconds < 2:
        runs.append(run(*words, **options))
    return min(runs, key=lambda ended: ended.seconds)


def succeeded(ended: Run, *allowed: int) -> Run:
    if ended.status not in (0, None, *allowed):
        raise RuntimeError(f"exit status {ended.status}: {Path('errors').read_text()}")
    return ended


@dataclass
class Programs:
    """The paths of the release builds."""

    command: str
    yardsticks: str

    def posgame(self, line: str, **options: Any) -> Run:
        # A hunt that finds nothing ends with the status of a limit.
        return succeeded(best(self.command, *shlex.split(line), **options), *[3] * ("--hunt" in line))

    def yardstick(self, task: str, argument: object, **options: Any) -> Run:
        return succeeded(best(self.yardsticks, task, json.dumps(argument), **options))


def figure(number: float) -> str:
    """Two significant digits."""
    return f"{float(f'{number:.2g}'):,.{max(0, 1 - int(f'{number:.1e}'.split('e')[1]))}f}"


def flags(game: dict[str, str]) -> str:
    """A `GameSpec` as the command line has it."""
    return " ".join(value if name == "game" else f"--{name} {value}" for name, value in game.items())
