"""terramystica simulate: many games between bots."""

import argparse
from typing import Any

from terramystica.cli._errors import UsageError
from terramystica.cli._flags import BOT_NAMES, describes_a_game
from terramystica.cli._records import add_record_flags, read_record
from terramystica.cli._runs import add_run_flags, run_games
from terramystica.simulation import simulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--bots",
        default="random",
        metavar="B,B,...",
        help=f"one for all seats or one for each (default random): {BOT_NAMES}",
    )
    add_run_flags(parser, games=1000)
    add("--rotate", action="store_true", help="move factions and bots on by a seat each game")
    add("--from", dest="from_", metavar="FILE", help="start every game where this record ends")
    add("--line", type=int, metavar="N", help="with --from: after the file's first N lines")
    add(
        "--plot",
        nargs="?",
        const="simulation.png",
        metavar="F",
        help="draw the result in F.png, F.svg or F.pdf (default simulation.png)",
    )
    add_record_flags(parser, has_game_flags=True)


def run(args: argparse.Namespace) -> int:
    if args.from_ is None and args.line is not None:
        raise UsageError("--line needs --from")
    if args.from_ is None and args.holds:
        raise UsageError("--holds needs --from")
    start: dict[str, Any] = {}
    if args.from_ is not None:
        if describes_a_game(args):
            raise UsageError("with --from, the record gives the players and the rules")
        start = {"from_": read_record(args.from_, args), "board": None, "setup": None}
    return run_games(simulate, args, rotate=args.rotate, line=args.line, plot=args.plot, **start)
