"""terramystica engine: one of our bots, as an outside bot for any host."""

import argparse

from terramystica.bots import serve
from terramystica.cli._flags import BOT_NAMES, find_bots_here


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", default="best", metavar="B", help=f"{BOT_NAMES} (default best)")


def run(args: argparse.Namespace) -> int:
    find_bots_here()
    serve(args.bot)
    return 0
