"""terramystica engine: one of our bots, as an outside bot for any host."""

import argparse
import io
import sys

from terramystica.bots import serve
from terramystica.cli._flags import BOT_NAMES, find_bots_here


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", default="best", metavar="B", help=f"{BOT_NAMES} (default best)")


def run(args: argparse.Namespace) -> int:
    find_bots_here()
    if isinstance(sys.stdin, io.TextIOWrapper):  # whatever the locale; a bad byte costs one message
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    serve(args.bot)
    return 0
