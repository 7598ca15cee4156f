"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from terramystica import __version__
from terramystica.cli._errors import UsageError, report
from terramystica.support import printable

# Only the module of the command that was named is imported.
_COMMANDS = {
    "replay": "replay records and check every row",
    "simulate": "play many games between bots",
    "arena": "measure bots against each other",
    "compare": "find out whether one bot is better than another",
    "engine": "let a bot play for another program, over standard input and output",
    "analyze": "rank the actions in a position of a record",
    "review": "find where games were won and lost",
    "draft": "rank the factions for the tiles on the table, with bids",
    "board": "check a board and show it",
    "play": "play against bots in the terminal",
    "web": "play, analyse and review in the browser",
    "train": "train a network for the bots by self-play",
}


def _run(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="terramystica", description="A fast, rules-exact Terra Mystica engine."
    )
    parser.add_argument("--version", action="version", version=f"terramystica {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    if not words or words[0] not in _COMMANDS:
        parser.parse_args(words)
        parser.error("the command comes first")
    command = commands.choices[words[0]]
    module = importlib.import_module(f"{__name__}.{words[0]}")
    module.add_arguments(command)
    try:
        return int(module.run(command.parse_intermixed_args(words[1:])))
    except UsageError as error:
        command.error(printable(str(error)))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 when done, 1 for bad input or a failed check, 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except SystemExit as stop:
        if isinstance(stop.code, int):
            return stop.code
        raise
    except KeyboardInterrupt:
        report("interrupted")
        return 130
    except BrokenPipeError:
        # The reader has left. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if os.environ.get("TERRAMYSTICA_DEBUG"):
            raise
        expected = isinstance(error, ValueError | OSError | ImportError)
        report(error if expected else f"{type(error).__name__}: {error}")
        return 1
    return status
