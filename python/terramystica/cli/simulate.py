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
    add(
        "--compare",
        metavar="BOARD",
        help="play the same seeds on this board too, and print what each faction gains against it",
    )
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
    if args.from_ is None and (args.holds or args.turn_order):
        raise UsageError(f"--{'holds' if args.holds else 'turn-order'} needs --from")
    if args.from_ is not None and args.compare is not None:
        raise UsageError("--compare needs whole games, so it does not go with --from")
    start: dict[str, Any] = {"compare": args.compare}
    if args.from_ is not None:
        if describes_a_game(args):
            raise UsageError("with --from, the record gives the players and the rules")
        start = {"from_": read_record(args.from_, args), "board": None, "setup": None}
    return run_games(
        simulate, args, bots=args.bots, rotate=args.rotate, line=args.line, plot=args.plot, **start
    )
