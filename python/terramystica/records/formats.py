"""Telling a record's format by its content, and reading it."""

from __future__ import annotations

import os
from typing import Protocol

from terramystica._engine.position import Position
from terramystica._util.files import StrPath, clean_text, read_text
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.game import Game
from terramystica.records import bga, snellman, stored
from terramystica.records.record import Record
from terramystica.records.transcript import Transcript


class Format(Protocol):
    """A module that reads one kind of record."""

    def recognizes(self, lines: list[str]) -> bool: ...

    def read(self, lines: list[str], kind: type[Position]) -> Transcript: ...


MAX_LINES = 50_000
FORMATS: tuple[Format, ...] = (stored, bga, snellman)


def load(path: StrPath) -> Record:
    """Read and replay the record in a file, whose format is told by its content.

    Raises:
        RecordError: The file is no record, is damaged, or does not replay. It names the line.
        OSError: The file cannot be read.
    """
    return _read(read_text(path), os.fspath(path))


def loads(text: str | bytes) -> Record:
    """Read and replay a record from its text, as `load` does."""
    return _read(clean_text(text), "")


def _read(text: str, source: str) -> Record:
    try:
        if text.count("\n") > MAX_LINES:
            raise RecordError(f"longer than the limit of {MAX_LINES:,} lines")
        lines = text.split("\n")
        if not text.strip():
            raise RecordError("there is nothing to read: it is empty")
        reader = next((format for format in FORMATS if format.recognizes(lines)), None)
        if reader is None:
            raise RecordError(
                "not a record of a game: expected a ledger or command list of terra.snellman.net "
                "with its header, a log of Board Game Arena, or a record saved by terramystica"
            )
        game, *rest = reader.read(lines, Game)
        record = Record._of(game, *rest)  # type: ignore[arg-type]
    except TerraMysticaError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise RecordError(f"{source}{joint}{error}" if source else str(error)) from None
    record._source = source
    return record
