"""terramystica arena: bots measured against each other."""

import argparse

from terramystica.bots import split_names
from terramystica.cli._errors import UsageError
from terramystica.cli._flags import BOT_NAMES
from terramystica.cli._runs import add_run_flags, run_games
from terramystica.simulation import arena


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_NAMES}")
    add_run_flags(parser, games=120)


def run(args: argparse.Namespace) -> int:
    bots = [
        name
        for word in args.bots
        for name in ([word] if word.startswith("exec:") else split_names(word))
    ]
    if len(bots) < 2:
        raise UsageError("name at least two bots")
    return run_games(arena, args, bots=bots)
