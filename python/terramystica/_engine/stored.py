"""State bytes, and the history that a pickle adds to them."""

from __future__ import annotations

import binascii
import struct
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from terramystica import _core
from terramystica._engine.position import Position
from terramystica._engine.start import Start
from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.rules import Rules, Setup

_G = TypeVar("_G", bound=Position)

_MAGIC = b"TMST"
_BYTES_VERSIONS = (1, 2)  # the second adds forfeits and fan factions, and is written only for them
_FIRST_SIZE = 851  # of the state in version 1
_PICKLE_VERSION = 1
# Magic, version, auto payment, seed, the first row's letter, and the length of the layout.
# The layout, the state and a CRC-32 of all that follow.
_HEADER = struct.Struct("<4sH?QcB")
_CHECKSUM = struct.Struct("<I")
_STEP = struct.Struct("<BHb")


def _version_of(state: bytes) -> int:
    return _BYTES_VERSIONS[len(state) > _FIRST_SIZE]


def to_bytes(game: Position) -> bytes:
    layout = " ".join(game.board.rows).encode()
    letter = game.board._first_row.encode()
    auto = game.payment == "auto"
    state = game._state_bytes()
    data = _HEADER.pack(_MAGIC, _version_of(state), auto, game.seed, letter, len(layout))
    data += layout + state
    return data + _CHECKSUM.pack(binascii.crc32(data))


def from_bytes(
    cls: type[_G], data: bytes | bytearray | memoryview, start: Start | None = None
) -> _G:
    data = memoryview(data).tobytes()
    if not data.startswith(_MAGIC) or len(data) < _HEADER.size + _CHECKSUM.size:
        raise RecordError("these are not the bytes of a position, as Game.to_bytes writes them")
    _, version, auto, seed, letter, length = _HEADER.unpack_from(data)
    if version not in _BYTES_VERSIONS:
        raise RecordError(f"state bytes of version {version} are damaged, or need a newer release")
    data, checksum = data[: -_CHECKSUM.size], data[-_CHECKSUM.size :]
    if checksum != _CHECKSUM.pack(binascii.crc32(data)):
        raise RecordError("the state bytes are damaged or cut short: their checksum is wrong")
    layout, state = data[_HEADER.size :][:length], data[_HEADER.size + length :]
    game = _core.Game.__new__(cls)
    try:
        rows = layout.decode("latin-1").split(" ")
        board = cls._board_class._from_data({"rows": rows, "first_row": letter.decode("latin-1")})
        game._load(board, state, "auto" if auto else "exact", seed, start)
    except TerraMysticaError as error:
        raise RecordError(f"the state bytes are damaged: {error}") from None
    if version != _version_of(game._state_bytes()):
        raise RecordError(f"the state bytes are damaged: they are not those of version {version}")
    return game


def reduce(game: Position) -> tuple[Any, ...]:
    """A game as where its history begins and the steps since, in plain data."""
    attributes = getattr(game, "__dict__", None)
    game = game.copy(history=True)
    start = game._start
    data = {
        "version": _PICKLE_VERSION,
        # With exact payment, so that loading it settles nothing that the steps will.
        "origin": to_bytes(game._origin()._with_payment("exact")),
        "payment": game.payment,
        "steps": b"".join(_STEP.pack(*step) for step in game._steps()),
        "marks": game._marks(),
        "start": start
        and {
            "players": start.players,
            "factions": [str(faction) for faction in start.factions],
            "board": start.board._to_data(),
            "rules": start.rules._to_data(),
            "setup": start.setup._to_data(),
        },
    }
    return restore, (type(game), data), attributes or None


def restore(cls: type[_G], data: dict[str, Any]) -> _G:
    """The inverse of `reduce`. Pickles name this function."""
    if data["version"] != _PICKLE_VERSION:
        raise RecordError(f"a pickled game of version {data['version']} needs a newer release")
    start = data["start"] and Start(
        data["start"]["players"],
        tuple(map(Faction, data["start"]["factions"])),
        cls._board_class._from_data(data["start"]["board"]),
        Rules._from_data(data["start"]["rules"]),
        Setup._from_data(data["start"]["setup"]),
    )
    game = from_bytes(cls, data["origin"], start)
    replay(game, _STEP.iter_unpack(data["steps"]), data["marks"])
    return game._with_payment(data["payment"])


def replay(game: Position, steps: Iterable[tuple[int, ...]], marks: Sequence[int]) -> None:
    """Apply exact steps, so that `undo` goes back to before each one whose index is in `marks`."""
    left = list(reversed(marks))
    for index, step in enumerate([*steps, None]):
        while left and left[-1] == index:
            left.pop()
            game._mark()
        if step is not None:
            game._apply_step(*step)
