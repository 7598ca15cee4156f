"""The games on disk, a JSON file each. docs/web.md describes the format."""

from __future__ import annotations

import copy
import hashlib
import json
import math
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from terramystica.action import Action
from terramystica.bots import GradedMove
from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records import Record, loads
from terramystica.support import integer, write_atomically
from terramystica.web._forms import Source, given
from terramystica.web._table import MAIN, Line, Stale, Table

FORMAT = "terramystica-board"
VERSION = 1
_NAME = re.compile(r"[\w-]{1,60}", re.ASCII)
_IN_MEMORY = 6


class Shelf:
    """Each change is on disk before it is answered, and another server's is noticed."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self._lock = threading.RLock()
        self._open: dict[str, tuple[Table, tuple[int, ...]]] = {}

    def add(self, table: Table) -> str:
        """Keep a game, and return its name. A record that is here already keeps its lines."""
        text = table.lines[MAIN].text
        name = (
            hashlib.sha256(text.encode()).hexdigest()[:16] if table.source else secrets.token_hex(8)
        )
        with self._lock:
            # A damaged file is left as it is, and must not keep its record from being opened.
            names = chain([name], (f"{name}-{number}" for number in count(2)))
            name = next(it for it in names if not self._is_damaged(it))
            if not self._path(name).exists():
                self._save(name, table)
        return name

    def _is_damaged(self, name: str) -> bool:
        try:
            with self.reading(name):
                return False
        except TerraMysticaError:
            return self._path(name).exists()

    @contextmanager
    def reading(self, name: str) -> Iterator[Table]:
        with self._lock:
            table, stamp = self._open.get(name, (None, ()))
            if not self._path(name).is_file():
                raise Stale("there is no such game")
            if table is None or stamp != self._stamp(name):
                stamp = self._stamp(name)
                table = _table(self._data(name), self._path(name))
            self._keep(name, table, stamp)
            yield table

    @contextmanager
    def changing(self, name: str) -> Iterator[Table]:
        """A copy of the game, which takes its place once the block has ended and it is saved."""
        with self.reading(name) as table:
            lines = {number: copy.copy(line) for number, line in table.lines.items()}
            changed = replace(table, lines=lines)
            yield changed
            self._save(name, changed)

    def remove(self, name: str) -> None:
        with self._lock:
            self._open.pop(name, None)
            self._path(name).unlink(missing_ok=True)

    def listing(self) -> list[dict[str, Any]]:
        """The latest first."""
        games: list[dict[str, Any]] = []
        with self._lock:
            for path in self.folder.glob("*.json"):
                if not _NAME.fullmatch(path.stem):
                    continue
                try:
                    data = self._data(path.stem)
                    about = {it: str(data.get(it)) for it in ("title", "summary")}
                except (TerraMysticaError, OSError) as error:
                    about = {"title": path.name, "summary": str(error), "damaged": "yes"}
                games.append({"name": path.stem, "changed": path.lstat().st_mtime, **about})
        return sorted(games, key=lambda game: -game["changed"])

    def _path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise Stale("there is no such game")
        return self.folder / f"{name}.json"

    def _stamp(self, name: str) -> tuple[int, ...]:
        status = self._path(name).stat()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _keep(self, name: str, table: Table, stamp: tuple[int, ...]) -> None:
        others = [item for item in self._open.items() if item[0] != name]
        self._open = dict(others[1 - _IN_MEMORY :]) | {name: (table, stamp)}

    def _save(self, name: str, table: Table) -> None:
        write_atomically(self._path(name), json.dumps(_stored(table)))
        self._keep(name, table, self._stamp(name))

    def _data(self, name: str) -> dict[str, Any]:
        path = self._path(name)
        try:
            data = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise RecordError(f"{path} is damaged: {error}") from None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise RecordError(f"{path} is no game of the analysis board")
        if data.get("version") != VERSION:
            version = f"{data.get('version')!r:.20}"
            raise RecordError(f"{path} has version {version}, and this release reads {VERSION}")
        return data


def _stored(table: Table) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": table.title,
        "summary": table.summary(),
        "seats": table.seats,
        "payment": table.payment,
        "shown": table.shown,
        "source": table.source and asdict(table.source),
        "lines": [
            {
                "number": number,
                "origin": line.origin,
                "start": line.start,
                "record": line.text,
                "grades": [vars(grade) for grade in line.grades],
            }
            for number, line in table.lines.items()
        ],
    }


def _table(data: dict[str, Any], path: Path) -> Table:
    try:
        lines = {given(it, "number", int): _line(it) for it in given(data, "lines", list)}
        seats, source = given(data, "seats", list), given(data, "source", dict, {})
        table = Table(
            given(data, "title", str),
            [str(seat) for seat in seats],
            lines,
            Source(given(source, "base64", str), given(source, "given", dict)) if source else None,
            lines[MAIN].record.final().copy(given(data, "payment", str)).payment,
            given(data, "shown", int),
        )
        if {table.shown, *(it.origin for it in lines.values())} - lines.keys():
            raise RecordError("it names a line that it does not have")
        if any(it.origin >= number != MAIN for number, it in lines.items()):
            raise RecordError("a line leaves one that came after it")
        if any(len(it.record.names) != len(seats) for it in lines.values()):
            raise RecordError("its seats are not those of its record")
    except (TerraMysticaError, TypeError, KeyError, OverflowError) as error:
        raise RecordError(f"{path} is damaged: {error}") from None
    return table


def _line(data: object) -> Line:
    record = loads(given(data, "record", str))
    grades = [_grade(it, record) for it in given(data, "grades", list)]
    start = integer(given(data, "start", int), "a line's start", 0, len(record.moves))
    return Line(record, given(data, "origin", int), start, grades)


def _grade(data: dict[str, Any], record: Record) -> GradedMove:
    board, seats = record.final().board, len(record.names)
    integer(data["seat"], "a grade's seat", 0, seats - 1)
    for name in ("before", "after"):
        integer(data[name], "a grade's place", 0, len(record.moves))
    for name in ("played", "best"):
        given(data, name, str)
    figures = [data["loss"], *data["scores"], *data["wins"]]
    if len(figures) != 1 + 2 * seats or not all(map(math.isfinite, figures)):
        raise RecordError("a grade lacks a figure")
    typed: dict[str, Any] = {
        "faction": data["faction"] and Faction(data["faction"]),
        **{name: tuple(data[name]) for name in ("scores", "wins")},
        **{
            name: tuple(Action(number, board) for number in data[name])
            for name in ("best_actions", "continuation")
        },
    }
    return GradedMove(**data | typed)
