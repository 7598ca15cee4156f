"""What the commands that play many games have in common."""

import argparse
import json
import logging
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from terramystica.cli._errors import report
from terramystica.cli._flags import add_game_flags, find_bots_here, game_options, positive
from terramystica.errors import BotError
from terramystica.simulation import ArenaResult, Comparison, SimulationResult
from terramystica.support import write_atomically

_Result = SimulationResult | ArenaResult | Comparison


def add_run_flags(parser: argparse.ArgumentParser, games: int, with_rows: bool = True) -> None:
    add = parser.add_argument
    add("--games", type=positive, default=games, metavar="N", help=f"default {games}")
    add("--seed", type=int, metavar="N", help="fixes every game; drawn if not given")
    add(
        "--pick",
        choices=("random", "bot"),
        default="random",
        help="who picks the factions and colours that are not given (default random)",
    )
    add("--threads", type=positive, metavar="N", help="default: the usable cores")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    if with_rows:
        add("--out", metavar="F", help="write a row per player per game to F.parquet or F.csv")
    add("--records", metavar="DIR", help="save a record of every game")
    add(
        "--move-ms", type=positive, metavar="N", help="the time limit of bots that are not built in"
    )
    add(
        "--on-error",
        choices=("raise", "forfeit"),
        default="raise",
        help="whether a bot's fault stops the run (the default), or loses it the game",
    )
    add("--json", action="store_true", help="print the result as one JSON object")
    add_game_flags(parser)


def run_games(play: Callable[..., _Result], args: argparse.Namespace, **more: Any) -> int:
    find_bots_here()
    names = ("games", "seed", "pick", "threads", "cluster", "out", "records", "move_ms", "on_error")
    options = {name: getattr(args, name) for name in names if name in args}
    options |= game_options(args) | more
    if args.cluster:
        logging.disable()  # Dask logs tracebacks for what is then reported in a line
    try:
        with redirect_stdout(sys.stderr):  # what a bot prints is no part of the result
            result = play(**options, progress=sys.stderr.isatty())
    except BotError as error:
        if error.record is None:
            raise
        if error.result is not None and error.result.games:
            _show(error.result, args.json)
        report(error)
        folder = Path(args.records or Path(options.get("out") or "").parent)
        path = _save_new(folder, f"failed-{error.seed}", error.record.dumps())
        report(f"the game up to that decision is recorded in {path}")
        return 1
    finally:
        logging.disable(logging.NOTSET)
    _show(result, args.json)
    return 0


def _show(result: _Result, as_json: bool) -> None:
    print(json.dumps(result.to_dict()) if as_json else result)


def _save_new(folder: Path, stem: str, text: str) -> Path:
    path, number = folder / f"{stem}.json", 1
    while path.exists() and path.read_bytes() != text.encode():
        number += 1
        path = folder / f"{stem}-{number}.json"
    write_atomically(path, text)
    return path
