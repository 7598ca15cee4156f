"""Telling a record's format by its content, and reading it."""

from __future__ import annotations

import os
import re

from terramystica._util.files import StrPath, clean_text, parse_json, read_text
from terramystica.board import BoardLike
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.game import Game
from terramystica.records import stored
from terramystica.records.bga import log
from terramystica.records.bga import replay as bga
from terramystica.records.given import Given, Holds
from terramystica.records.record import Record
from terramystica.records.snellman import game_json, script
from terramystica.records.snellman import replay as snellman
from terramystica.records.transcript import Transcript
from terramystica.rules import Setup

MAX_LINES = 50_000
_JSON_START = re.compile(r'\s*(?:```\w*\s*)?(?://.*\n\s*)*[\[{][ \t]*(?:[\n"\[\]{}]|$)')
_REPLAY_DATA = re.compile(r'"(?:gamedatas|move_id|packet_id)"\s*:')


def load(
    path: StrPath,
    setup: Setup | None = None,
    holds: Holds | None = None,
    board: BoardLike | None = None,
    turn_order: str | None = None,
) -> Record:
    """Read and replay the record in a file, whose format is told by its content.

    The other arguments give what a log of Board Game Arena does not say. Whatever the record does
    show must agree with them.

    Args:
        path: The file.
        setup: Some or all of the tiles.
        holds: The bonus tile that a faction holds where the record ends: `{"giants": "BON3"}`.
        board: A built-in name, a path or a `Board`.
        turn_order: `"variable"` or `"fixed"`.

    Raises:
        RecordError: The file is no record, is damaged, or does not replay. It names the line.
        OSError: The file cannot be read.
    """
    return _read(read_text(path), os.fspath(path), Given.of(Game, setup, holds, board, turn_order))


def loads(
    text: str | bytes,
    setup: Setup | None = None,
    holds: Holds | None = None,
    board: BoardLike | None = None,
    turn_order: str | None = None,
) -> Record:
    """Read and replay a record from its text, as `load` does."""
    return _read(clean_text(text), "", Given.of(Game, setup, holds, board, turn_order))


def _read(text: str, source: str, given: Given) -> Record:
    try:
        if text.count("\n") > MAX_LINES:
            raise RecordError(f"longer than the limit of {MAX_LINES:,} lines")
        if not text.strip():
            raise RecordError("there is nothing to read: it is empty")
        lines = text.split("\n")
        game, *rest = (_from_json if _is_json(text) else _from_text)(lines, given)
        given.check(game)
        record = Record._of(game, *rest)  # type: ignore[arg-type]
    except TerraMysticaError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise RecordError(f"{source}{joint}{error}" if source else str(error)) from None
    record._source = source
    return record


def _is_json(text: str) -> bool:
    """Any JSON, so that other JSON is refused for what it is."""
    return f'"{stored.FORMAT}"' in text or _JSON_START.match(text) is not None


def _from_json(lines: list[str], given: Given) -> Transcript:
    # A record copied from a chat or a page may still have its code fence.
    text = "\n".join("" if line.lstrip().startswith(("```", "//")) else line for line in lines)
    try:
        data = parse_json(text, "")
    except RecordError as error:
        raise RecordError(str(error).lstrip(",: ")) from None
    if game_json.is_game(data):
        return snellman.read_json(data, given)
    if _REPLAY_DATA.search(text):
        raise RecordError(
            "this is Board Game Arena's replay data, which cannot be read: "
            "copy the text log from the table's page instead"
        )
    return stored.read(data, lines, given.kind)


def _from_text(lines: list[str], given: Given) -> Transcript:
    """A comment or a line of chat may look like the other site's, so the majority tells."""
    of_bga, of_snellman = log.recognizes(lines), script.recognizes(lines)
    if not (of_bga or of_snellman):
        raise RecordError(
            "not a record of a game: expected a ledger or command list of terra.snellman.net with "
            'its header (click "Load full log"), a record saved by terramystica, or a log of '
            "Board Game Arena (switch that site to English)"
        )
    return bga.read(lines, given) if of_bga > of_snellman else snellman.read(lines, given)
