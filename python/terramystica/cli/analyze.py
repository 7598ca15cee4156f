"""terramystica analyze: the best actions in a position of a record."""

import argparse
import json

from terramystica import NUM_ACTIONS
from terramystica.bots import analyze
from terramystica.cli._flags import positive
from terramystica.cli._records import add_record_flags, read_record

_TOP = 5
_ROWS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a ledger, a command list or a record")
    add("--line", type=int, metavar="N", help="after the file's first N lines (default: all)")
    add("--bot", default="best", metavar="B", help="a built-in bot, as in best(ms=2000)")
    add("--seed", type=int, default=0, metavar="N", help="for the search (default 0)")
    add(
        "--top",
        type=positive,
        metavar="N",
        help=f"search and show the N best actions (default: search {_TOP} and show {_ROWS})",
    )
    add(
        "--move",
        action="append",
        default=[],
        metavar="TEXT",
        help="search this action too, as in 'upgrade F4 to TP'; may be repeated",
    )
    add("--json", action="store_true", help="print all actions as one JSON object")
    add_record_flags(parser)


def run(args: argparse.Namespace) -> int:
    analysis = analyze(
        read_record(args.file, args),
        line=args.line,
        bot=args.bot,
        seed=args.seed,
        top=min(args.top or _TOP, NUM_ACTIONS),
        moves=args.move,
    )
    if args.json:
        print(json.dumps({"file": args.file, "line": args.line, **analysis.to_dict()}))
        return 0
    print(analysis.table(args.top or _ROWS))
    return 0
