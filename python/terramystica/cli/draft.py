"""`terramystica draft`: which faction to take with the tiles on the table, and at what price."""

import argparse
import json

from terramystica.bots import draft
from terramystica.cli._flags import add_game_flags, game_options, positive
from terramystica.cli._progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--bot", default="best", metavar="B", help="a built-in bot, as in best(iterations=6400)")
    add("--seed", type=int, default=0, metavar="N", help="draws the tiles not given (default 0)")
    add("--threads", type=positive, metavar="N", help="default: the usable cores")
    add("--json", action="store_true", help="print the result as one JSON object")
    add_game_flags(parser)


def run(args: argparse.Namespace) -> int:
    options = game_options(args) | {"seed": args.seed, "bot": args.bot, "threads": args.threads}
    with progress_bar("playing", "games") as progress:
        result = draft(**options, progress=progress)
    print(json.dumps(result.to_dict()) if args.json else result)
    return 0
