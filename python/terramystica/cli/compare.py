"""terramystica compare: whether one bot is better than another."""

import argparse

from terramystica.cli._flags import BOT_NAMES
from terramystica.cli._runs import add_run_flags, run_games
from terramystica.simulation import compare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=f"the bot to test: {BOT_NAMES}")
    add("b", metavar="B", help="the bot to beat")
    add(
        "--sprt",
        type=_bounds,
        default=(0, 2),
        metavar="LOW,HIGH",
        help="stop once it is known whether A leads by LOW or by HIGH VP (default 0,2); "
        "none plays all the games",
    )
    add("--error-rate", type=float, default=0.05, metavar="P", help="of either kind (default 0.05)")
    add_run_flags(parser, games=10_000, with_rows=False)


def run(args: argparse.Namespace) -> int:
    return run_games(compare, args, a=args.a, b=args.b, sprt=args.sprt, error_rate=args.error_rate)


def _bounds(text: str) -> tuple[float, float] | None:
    if text.strip().lower() == "none":
        return None
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected LOW,HIGH or none, not {text!r}") from None
    return low, high
