"""Finding and reading the records that a command is given."""

import argparse
import glob
from pathlib import Path
from typing import Any

from terramystica.board import Board
from terramystica.cli._errors import UsageError
from terramystica.cli._flags import add_tile_flags, setup_of
from terramystica.enums import BonusTile, Faction
from terramystica.records import Record, load


def add_record_flags(parser: argparse.ArgumentParser, has_game_flags: bool = False) -> None:
    """Add --holds and --turn-order, and --board and --setup unless `add_game_flags` has."""
    group = parser.add_argument_group("what a log does not say; it is checked against the log")
    if not has_game_flags:
        add_tile_flags(group)
    group.add_argument(
        "--holds",
        action="append",
        metavar="FACTION=TILE,...",
        help="the bonus tiles held where the record ends, as in giants=BON3",
    )
    group.add_argument("--turn-order", type=str.lower, choices=("variable", "fixed"))


def record_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `load`."""
    holds: dict[Faction, BonusTile] = {}
    for pair in filter(str.strip, ",".join(args.holds or ()).split(",")):
        name, sign, tile = pair.partition("=")
        if not sign:
            raise UsageError(f"--holds takes a faction and a tile, as in giants=BON3, not {pair!r}")
        if holds.setdefault(Faction(name), BonusTile(tile)) != BonusTile(tile):
            raise UsageError(f"--holds gives the {Faction(name)} two tiles")
    board = None if args.board is None else Board.of(one_file(args.board))
    setup = setup_of(args.setup)
    return {"setup": setup, "holds": holds, "board": board, "turn_order": args.turn_order}


def read_record(pattern: str, args: argparse.Namespace) -> Record:
    return load(one_file(pattern), **record_options(args))


def matching(pattern: str) -> list[str]:
    """The files of a pattern, which no shell of Windows expands. With none, the pattern itself."""
    try:
        is_name = Path(pattern).exists()
    except OSError:  # no name at all, on Windows
        is_name = False
    found = [] if is_name else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
    return found or [pattern]


def one_file(pattern: str) -> str:
    first, *others = matching(pattern)
    if others:
        raise UsageError(f"{pattern} names {len(others) + 1} files, and this command takes one")
    return first
