"""`terramystica review`: where games were won and lost."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from terramystica.bots import Review, review
from terramystica.cli._errors import UsageError, refuse_overwrite, report
from terramystica.cli._flags import positive
from terramystica.cli._progress import progress_bar
from terramystica.cli._records import add_record_flags, matching, record_options
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records import Record, load
from terramystica.simulation import RowTable
from terramystica.support import aligned, refuse_other_kind, write_atomically
from terramystica.view import html

_WORST = 3
_COLUMNS = ("faction", "player", "rank", "vp", "moves", "mistakes", "blunders", "loss")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a record of any format, finished or not")
    add("--bot", default="best", metavar="B", help="a built-in bot, as in best(iterations=400)")
    add("--seed", type=int, default=0, metavar="N", help="for the searches (default 0)")
    add("--threads", type=positive, metavar="N", help="default: the usable cores")
    add(
        "--worst",
        type=positive,
        default=_WORST,
        metavar="N",
        help=f"show up to N moves of each player (default {_WORST})",
    )
    add("--json", action="store_true", help="print a JSON object for each file, with every move")
    add("--html", metavar="F", help="write a page that steps through the game with its grades")
    add("--out", metavar="F", help="write a row per player per game to F.parquet or F.csv")
    add_record_flags(parser)


def run(args: argparse.Namespace) -> int:
    files = [file for pattern in args.files for file in matching(pattern)]
    if args.html:
        if len(files) > 1:
            raise UsageError("--html takes one FILE")
        refuse_overwrite("--html", args.html, files[0])
        refuse_other_kind(args.html, "html")
        if not Path(args.html).parent.is_dir():  # before the work, which would be lost
            raise TerraMysticaError(f"cannot write {args.html}: there is no such folder")
    options = record_options(args)
    table = RowTable(args.out) if args.out else None
    rows: list[dict[str, Any]] = []
    failed = 0
    try:
        for number, file in enumerate(files):
            try:
                record = load(file, **options)
            except (RecordError, OSError) as error:
                failed += 1
                _refuse(file, error, args.json)
                continue
            label = f"{number + 1} of {len(files)}" if len(files) > 1 else "reviewing"
            result = _review(record, args, label)
            rows += [{"game": number, **row} for row in result.rows()]
            if args.html:
                write_atomically(args.html, html(record, result))
            if args.json:
                print(json.dumps({"file": file, "error": None, **result.to_dict()}), flush=True)
            elif len(files) == 1:
                print(result.report(args.worst))
            elif guesses := len(result.assumptions):
                report(f"{file}: {guesses} guessed; a review of this file alone says what")
    finally:  # an interrupted run keeps its finished games
        if table and rows:
            table.write(rows)
    if len(files) > 1 and not args.json:
        print(aligned([["file", *_COLUMNS], *map(_cells, rows)]))
        print(f"{len(files) - failed} of {len(files)} records reviewed", file=sys.stderr)
    return 1 if failed else 0


def _review(record: Record, args: argparse.Namespace, label: str) -> Review:
    with progress_bar(label, "moves") as show:
        return review(record, bot=args.bot, seed=args.seed, threads=args.threads, progress=show)


def _refuse(file: str, error: Exception, as_json: bool) -> None:
    message = f"{file}: {error.strerror}" if isinstance(error, OSError) else str(error)
    report(message)
    if as_json:
        print(json.dumps({"file": file, "error": message}), flush=True)


def _cells(row: dict[str, Any]) -> list[str]:
    shown = row | {"loss": f"{row['loss']:.1f}", "player": row["player"][:20]}
    return [row["source"], *(str(shown[name]) for name in _COLUMNS)]
