"""Our own format: JSON with a game's start and its exact steps."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from terramystica._engine import position_data
from terramystica._engine.position import Position
from terramystica._engine.position_data.read import from_dict
from terramystica._engine.position_data.write import to_dict
from terramystica._util import checks
from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.errors import at_line
from terramystica.records.moves import Move
from terramystica.records.transcript import Transcript
from terramystica.rules import Rules, Setup

FORMAT = "terramystica-record"
VERSION = 2  # adds the fan factions, and is written only where the rules name them
_START = ("players", "factions", "board", "rules", "setup", "seed")
_FIELDS = ("format", "version", *_START, "position", "names", "notes", "moves", "scores")
_TO_RESUME = ("payment", "undo")


def dumps(record: Transcript) -> str:
    moves = [
        {"line": move.line, "seat": move.seat, "text": move.text, "steps": steps}
        | ({"comment": move.comment} if move.comment else {})
        for move, steps in record.steps_by_move()
    ]
    body = ",".join(f"\n  {json.dumps(move)}" for move in moves)
    return joined(lines_of(head_of(record)), body)


def head_of(record: Transcript) -> dict[str, Any]:
    """All fields but the moves."""
    game, start = record.start(), record.game._start
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION if game.rules._names_fans else 1}
    if start is None:
        data["position"] = to_dict(game, None)
    else:
        data |= {
            "players": start.players,
            "factions": start.factions,
            "board": start.board._to_data(),
            "rules": start.rules._to_data(),
            **draw_of(game),
        }
    data |= {"names": record.names, "notes": record.notes, "scores": record.game.scores}
    if record.payment != "exact":
        data["payment"] = record.payment
    if record.undo not in (None, [move._first_step for move in record.moves]):
        data["undo"] = record.undo
    return data


def draw_of(game: Position) -> dict[str, Any]:
    # The seed is text, since many JSON tools round a 64-bit number.
    return {"setup": game.setup._to_data(), "seed": str(game.seed)}


def lines_of(fields: dict[str, Any]) -> dict[str, str]:
    return {key: f' "{key}": {json.dumps(value)},\n' for key, value in fields.items()}


def joined(lines: dict[str, str], body: str) -> str:
    head = "".join(lines.values())
    return f'{{\n{head} "moves": [{body}\n ]\n}}\n'


def read(data: Any, lines: list[str], kind: type[Position]) -> Transcript:
    """`lines` are those that `data` was parsed from."""
    if _is_position(data):
        game = from_dict(kind, _whole(data))
        return Transcript(game, format="json", payment=game.payment)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RecordError(f'this JSON is not a record of a game: it lacks "format": "{FORMAT}"')
    if data.get("version") not in (1, VERSION):
        raise RecordError(
            f"the record has version {data.get('version')!r:.20}, "
            f"and this release reads versions up to {VERSION}"
        )
    try:
        return _record(
            checks.mapping(_whole(data), "the record", _FIELDS + _TO_RESUME), lines, kind
        )
    except TypeError as error:
        raise RecordError(str(error)) from None


def _is_position(data: Any) -> bool:
    """Whether this is from `Game.to_dict`, or made up by hand with no "format" to say so."""
    if not isinstance(data, dict):
        return False
    if "format" in data:
        return bool(data["format"] == position_data.FORMAT)
    return "players" in data and "moves" not in data


def _whole(value: Any) -> Any:
    """JSON data with 12 for 12.0, which some tools write for it."""
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _record(data: Any, lines: list[str], kind: type[Position]) -> Transcript:
    start = ("position",) if "position" in data else _START
    for name in (*start, "moves", "scores"):
        if name not in data:
            raise RecordError(f'the record lacks "{name}"')
    game = _start(data, kind)
    moves = []
    for index, entry in enumerate(checks.sequence(data["moves"], "moves")):
        try:
            moves.append(_move(game, entry, index))
        except (TerraMysticaError, TypeError) as error:
            raise at_line(_line_of_move(lines, index), f"move {index + 1}: {error}") from None
    if checks.sequence(data["scores"], "scores") != game.scores:
        raise RecordError(f"the moves lead to the scores {list(game.scores)}, not to those stored")
    names, notes = (_texts(data.get(name, ()), name) for name in ("names", "notes"))
    payment = game.copy(data.get("payment", "exact")).payment
    return Transcript(game, moves, "json", names, notes, 0, payment, _undo(data, game._step_count))


def _undo(data: Any, steps: int) -> list[int] | None:
    if "undo" not in data:
        return None
    given = checks.sequence(data["undo"], "undo")
    marks = [checks.integer(mark, "each step of undo", 0, steps) for mark in given]
    if marks != sorted(marks):
        raise RecordError("the steps of undo must be in ascending order")
    return marks


def _start(data: Any, kind: type[Position]) -> Position:
    if "position" in data:
        return from_dict(kind, data["position"])._with_payment("exact")
    seed = data["seed"]
    if isinstance(seed, str) and seed.isdecimal() and len(seed) <= 20:
        seed = int(seed)
    return kind(
        players=data["players"],
        factions=data["factions"],
        seed=checks.integer(seed, "seed", 0, 2**64 - 1),
        board=kind._board_class._from_data(data["board"]),
        rules=Rules._from_data(data["rules"]),
        setup=Setup._from_data(data["setup"]),
    )


def _move(game: Position, entry: object, index: int) -> Move:
    given = checks.mapping(entry, "a move", ("line", "seat", "text", "steps", "comment"))
    last_seat = game._player_count - 1
    seat = checks.integer(given.get("seat"), "seat", 0, last_seat)
    line = checks.integer(given.get("line", index + 1), "line", 0, 2**31)
    text, comment = _texts([given.get("text", ""), given.get("comment", "")], "text and comment")
    move = Move(seat, None, game.round, text, line, comment, game._step_count)
    game._mark()
    for step in checks.sequence(given.get("steps"), "steps"):
        parts = checks.sequence(step, "a step")
        if len(parts) != 3:
            raise RecordError("a step is a seat, an action and an argument")
        game._apply_step(
            checks.integer(parts[0], "a step's seat", 0, last_seat),
            checks.integer(parts[1], "a step's action", 0, 2**16 - 1),
            checks.integer(parts[2], "a step's argument", -128, 127),
        )
    return replace(move, faction=Faction._at(game._faction(seat)))


def _texts(values: object, name: str) -> tuple[str, ...]:
    texts = checks.sequence(values, name)
    if not all(isinstance(text, str) for text in texts):
        raise RecordError(f"{name} must be text")
    return texts


def _line_of_move(lines: list[str], index: int) -> int:
    """The line with the steps of a move, however the JSON is laid out."""
    seen = 0
    for number, line in enumerate(lines, 1):
        seen += line.count('"steps"')
        if seen > index:
            return number
    return len(lines)
