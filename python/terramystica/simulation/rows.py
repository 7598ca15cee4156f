"""A row for each player of each game, in Parquet or CSV. docs/simulation.md lists the columns."""

from __future__ import annotations

import csv
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from terramystica._core import LIMIT
from terramystica._model.codes import VP_SOURCES
from terramystica._util.optional import require
from terramystica.enums import BonusTile, Faction, FinalTile, RoundTile
from terramystica.errors import TerraMysticaError
from terramystica.simulation.outcomes import Outcomes, Scores
from terramystica.simulation.plan import Plan

FORMAT_VERSION = 1

Columns = dict[str, NDArray[Any]]

_FORMULA = tuple("=+-@\t\r")
_READ_BACK = ("format", "run", "game", "turns", "decisions", "bot", "faction", "rank", "vp")


class FileFormat(Protocol):
    def write(self, path: Path, columns: Columns) -> None: ...
    def read(self, path: Path, names: Sequence[str], rows: int) -> Iterator[Columns]:
        """The named columns, `rows` rows at a time."""

    def join(self, parts: Sequence[Path], path: Path) -> None: ...


def format_of(path: Path) -> FileFormat:
    if path.suffix.lower() == ".csv":
        return _Csv()
    if path.suffix.lower() == ".parquet":
        return _Parquet()
    raise TerraMysticaError(f"{path}: the name of the output must end in .parquet or .csv")


def columns_of(plan: Plan, outcomes: Outcomes) -> Columns:
    games, players = outcomes.vp.shape
    tile_sets, tile_set = np.unique(outcomes.bonus_tiles, return_inverse=True)
    by_game = {
        "game": np.arange(outcomes.games.start, outcomes.games.stop, dtype=np.int64),
        "seed": outcomes.seeds,
        "board": _labels([plan.board.name or "custom"])[np.zeros(games, int)],
        "rules": _labels([repr(plan.origin.rules)])[np.zeros(games, int)],
        "players": np.full(games, players, np.int16),
        **{
            f"round_{n + 1}": _labels(RoundTile)[outcomes.round_tiles[:, n]]
            for n in range(LIMIT.ROUNDS)
        },
        "bonus_tiles": _labels(map(_bonus_tiles, tile_sets.tolist()))[tile_set],
        "final_tile": _labels(["none", *FinalTile])[outcomes.final_tile],
        "turns": outcomes.turns,
        "decisions": outcomes.decisions,
    }
    by_seat = {
        "seat": np.tile(np.arange(players, dtype=np.int16), games),
        "faction": _labels(Faction)[outcomes.factions],
        "bot": _labels(entrant.name for entrant in plan.entrants)[outcomes.entrants],
        "rank": outcomes.ranks,
        "vp": outcomes.vp,
        **{f"vp_{name}": outcomes.vp_by_source[:, :, n] for n, name in enumerate(VP_SOURCES)},
    }
    if plan.on_error == "forfeit":
        by_seat["forfeit"] = reasons = np.full((games, players), "", object)
        reasons[outcomes.forfeited] = _labels(why for _, why in sorted(outcomes.forfeits.items()))
    return {
        **{name: np.repeat(values, players) for name, values in by_game.items()},
        **{name: values.ravel() for name, values in by_seat.items()},
        "run": _labels([plan.run_id]).repeat(games * players),
        "format": np.full(games * players, FORMAT_VERSION, np.int16),
    }


def columns_from(rows: Sequence[Mapping[str, Any]]) -> Columns:
    cells = {name: [row[name] for row in rows] for name in rows[0]}
    return {
        name: _labels(values) if isinstance(values[0], str) else np.array(values)
        for name, values in cells.items()
    }


def read_scores(plan: Plan, path: Path, games: range) -> Iterator[Scores]:
    """Raises ValueError unless the file holds just these games of this run."""
    players = plan.players
    first = games.start
    names = _READ_BACK + ("forfeit",) * (plan.on_error == "forfeit")
    for columns in format_of(path).read(path, names, 2048 * players):
        if set(map(str, columns["format"])) != {str(FORMAT_VERSION)}:
            raise ValueError("it is in another version of the format")
        if set(columns["run"]) != {plan.run_id}:
            raise ValueError("it holds another run")
        columns["faction"] = _numbers(columns["faction"], Faction)
        columns["bot"] = _numbers(columns["bot"], (entrant.name for entrant in plan.entrants))
        game, turns, decisions, *by_seat = (
            _by_game(columns[name], name, players) for name in _READ_BACK[2:]
        )
        held = range(first, first + len(game))
        if (game[:, 0] != np.arange(held.start, held.stop)).any():
            raise ValueError("its rows are out of order")
        forfeits = {
            (first + row // players, row % players): reason
            for row, reason in enumerate(columns.get("forfeit", ()))
            if reason
        }
        entrants, factions, rank, vp = by_seat
        scores = Scores(held, turns[:, 0], decisions[:, 0], entrants, factions, rank, vp, forfeits)
        vp = np.where(scores.forfeited, -1, vp)
        if (rank != 1 + (vp[:, None, :] > vp[:, :, None]).sum(axis=2)).any():
            raise ValueError("its ranks do not follow from its VP")
        yield scores
        first = held.stop
    if first != games.stop:
        raise ValueError(f"it holds {first - games.start:,} games, not {len(games):,}")


def _by_game(column: NDArray[Any], name: str, players: int) -> NDArray[np.int64]:
    if len(column) % players:
        raise ValueError("a game lacks a row")
    try:
        with np.errstate(invalid="raise"):
            numbers = column.astype(np.int64)
    except (ArithmeticError, TypeError, ValueError):
        raise ValueError(f"its column {name!r} holds something that is no whole number") from None
    if name != "game" and (np.abs(numbers) > np.iinfo(np.int16).max).any():
        raise ValueError(f"its column {name!r} holds a number that no game reaches")
    return numbers.reshape(-1, players)


def _bonus_tiles(bits: int) -> str:
    return " ".join(BonusTile._in(bits))


def _labels(names: Iterable[object]) -> NDArray[np.object_]:
    """Text for a column. A spreadsheet must not take a name for a formula."""
    texts = (str(name).encode(errors="replace").decode() for name in names)
    return np.array([f"'{text}" if text.startswith(_FORMULA) else text for text in texts], object)


def _numbers(column: NDArray[Any], names: Iterable[object]) -> NDArray[np.int64]:
    numbers = {label: number for number, label in enumerate(_labels(names))}
    try:
        return np.array([numbers[label] for label in column], np.int64)
    except KeyError as error:
        raise ValueError(f"it names {error}, which is not of this run") from None


class _Csv:
    def write(self, path: Path, columns: Columns) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(columns)
            writer.writerows(zip(*(values.tolist() for values in columns.values()), strict=True))

    def read(self, path: Path, names: Sequence[str], rows: int) -> Iterator[Columns]:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(iter(lambda: file.readline(2**16), ""))  # it may be any file
            try:
                header = next(reader, [])
                places = {name: header.index(name) for name in names}
                while lines := list(islice(reader, rows)):
                    yield {
                        name: np.array([line[place] for line in lines], object)
                        for name, place in places.items()
                    }
            except (csv.Error, IndexError, ValueError):
                raise ValueError("it is not a table of results") from None

    def join(self, parts: Sequence[Path], path: Path) -> None:
        with path.open("wb") as whole:
            for number, part in enumerate(parts):
                with part.open("rb") as file:
                    if number:
                        file.readline()
                    shutil.copyfileobj(file, whole)


class _Parquet:
    _GROUP_ROWS = 2**16  # fixed, so that the file does not show where shards began

    def __init__(self) -> None:
        self._arrow = require("pyarrow", extra="parquet")
        self._parquet = require("pyarrow.parquet", extra="parquet")

    # Files are opened here, since pyarrow would take some names for addresses, and its errors
    # have no errno.
    def write(self, path: Path, columns: Columns) -> None:
        with path.open("wb") as file:
            self._parquet.write_table(self._arrow.table(columns), file)

    def read(self, path: Path, names: Sequence[str], rows: int) -> Iterator[Columns]:
        with path.open("rb") as file:
            try:
                batches = self._parquet.ParquetFile(file).iter_batches(rows, columns=names)
                for table in self._regrouped(map(self._arrow.table, batches), rows):
                    yield {name: table[name].to_numpy() for name in names}
            except (self._arrow.ArrowException, KeyError, OSError):
                raise ValueError("it is not a table of results") from None

    def join(self, parts: Sequence[Path], path: Path) -> None:
        schema = self._load(parts[0]).schema
        with path.open("wb") as file, self._parquet.ParquetWriter(file, schema) as writer:
            for table in self._regrouped(map(self._load, parts), self._GROUP_ROWS):
                writer.write_table(table.combine_chunks())

    def _load(self, path: Path) -> Any:
        with path.open("rb") as file:
            return self._parquet.ParquetFile(file).read(use_threads=False)

    def _regrouped(self, tables: Iterable[Any], rows: int) -> Iterator[Any]:
        held = None
        for table in tables:
            held = table if held is None else self._arrow.concat_tables([held, table])
            while len(held) >= rows:
                yield held.slice(0, rows)
                held = held.slice(rows)
        if held:
            yield held
