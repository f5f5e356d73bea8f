"""The `posgame` command."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = [sys.executable, *sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]]
    sys.exit(_core.main(program, ["posgame", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
