"""terramystica analyze: the best actions in a position of a record."""

import argparse
import json

from terramystica.bots import analyze
from terramystica.cli._flags import positive
from terramystica.cli._records import add_record_flags, read_record
from terramystica.support import aligned


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a ledger, a command list or a record")
    add("--line", type=int, metavar="N", help="after the file's first N lines (default: all)")
    add("--bot", default="best", metavar="B", help="a built-in bot, as in best(ms=2000)")
    add("--seed", type=int, default=0, metavar="N", help="for the search (default 0)")
    add("--top", type=positive, default=10, metavar="N", help="rows in the table (default 10)")
    add("--json", action="store_true", help="print all actions as one JSON object")
    add_record_flags(parser)


def run(args: argparse.Namespace) -> int:
    analysis = analyze(read_record(args.file, args), line=args.line, bot=args.bot, seed=args.seed)
    if args.json:
        print(json.dumps({"file": args.file, "line": args.line, **analysis.to_dict()}))
        return 0
    names = [str(faction or f"seat {seat}") for seat, faction in enumerate(analysis.factions)]
    when = f"Round {analysis.round}" if analysis.round else "Set-up"
    print(f"{when}: {names[analysis.seat]} to decide. Expected final scores:\n")
    # A bot expects nothing of a seat that has yet to pick its faction.
    seats = [seat for seat in range(len(names)) if any(it.scores[seat] for it in analysis)]
    rows = [
        [ranked.notation, *(f"{ranked.scores[seat]:.1f}" for seat in seats), f"{ranked.visits:,}"]
        for ranked in analysis[: args.top]
    ]
    print(aligned([["action", *(names[seat] for seat in seats), "visits"], *rows]))
    if len(analysis) > args.top:
        print(f"and {len(analysis) - args.top} more")
    return 0
