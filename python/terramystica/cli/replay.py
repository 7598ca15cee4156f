"""`terramystica replay`: replay records, check them, and convert one."""

from __future__ import annotations

import argparse
import json
import sys
from typing import Any

from terramystica.cli._errors import UsageError, refuse_overwrite, report
from terramystica.cli._records import add_record_flags, matching, record_options
from terramystica.errors import RecordError
from terramystica.records import Record, load
from terramystica.support import printable, refuse_other_kind, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a ledger, a command list, a Board Game Arena log or a saved record",
    )
    parser.add_argument("--html", metavar="F", help="write a page that steps through the game")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--to", choices=("commands", "json"), help="print the game in this format")
    output.add_argument("--json", action="store_true", help="print a JSON object for each file")
    add_record_flags(parser)


def run(args: argparse.Namespace) -> int:
    files = [file for pattern in args.files for file in matching(pattern)]
    if (args.html or args.to) and len(files) > 1:
        raise UsageError(f"--{'html' if args.html else 'to'} takes one FILE")
    refuse_overwrite("--html", args.html, files[0])
    if args.html:
        refuse_other_kind(args.html, "html")
    options = record_options(args)
    failed = sum(not _replay(file, args, options) for file in files)
    if len(files) > 1 and not args.json:
        print(f"{len(files) - failed} of {len(files)} records replay", file=sys.stderr)
    return 1 if failed else 0


def _replay(file: str, args: argparse.Namespace, options: dict[str, Any]) -> bool:
    try:
        record = load(file, **options)
    except (RecordError, OSError) as error:
        message = f"{file}: {error.strerror}" if isinstance(error, OSError) else str(error)
        report(message)
        if args.json:
            print(json.dumps(_result(file, None, message)), flush=True)
        return False
    if args.html:
        from terramystica import view

        write_atomically(args.html, view.html(record))
    if args.json:
        print(json.dumps(_result(file, record, None)), flush=True)
    elif args.to:
        sys.stdout.write(record.to_commands() if args.to == "commands" else record.dumps())
    else:
        print(printable(_summary(file, record)), flush=True)
    return True


def _result(file: str, record: Record | None, error: str | None) -> dict[str, Any]:
    return {
        "file": file,
        "ok": record is not None,
        "rows_checked": record.rows_checked if record else 0,
        "scores": record.scores if record else {},
        "error": error,
        "finished": record.is_finished if record else False,
        "round": record.final().round if record else None,
        "notes": record.notes if record else [],
    }


def _summary(file: str, record: Record) -> str:
    ranked = sorted(record.scores.items(), key=lambda item: -item[1])
    text = f"{file}: " + ", ".join(f"{faction} {vp}" for faction, vp in ranked)
    if not record.is_finished:
        round = record.final().round
        text += f"; unfinished, in {f'round {round}' if round else 'set-up'}"
    if record.rows_checked:
        text += f" ({record.rows_checked} rows checked)"
    return "\n  note: ".join([text, *(note.replace("\n", " ") for note in record.notes)])
