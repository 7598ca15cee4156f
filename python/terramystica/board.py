"""Maps: the built-in ones by name, and custom ones from text."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from terramystica import _checks, _core
from terramystica._board_text import parse_rows
from terramystica._files import StrPath, clean_text, read_text
from terramystica.action import Action
from terramystica.enums import Terrain
from terramystica.errors import BoardError
from terramystica.snapshots import Hex

_ORIGINAL_2017 = "original-2017"
_ALIASES = {
    "base": "original",
    _ORIGINAL_2017: "original",
    "fire-and-ice": "fire-and-ice-1",
    "revised": "fire-and-ice-2",
    "loon-lakes": "loon-lakes-1.6",
    "fjords": "fjords-2.1",
}
_TERRAINS = dict(zip("YUKBGSR", Terrain, strict=False), I=Terrain.RIVER)


class Board(_core.Board):
    """A map, which never changes. `board["E6"]` is a hex as printed; iteration gives the names.

    `Board(rows)` takes a string of letters for each row. Hexes are named as in ledgers: a row
    letter and a number among that row's land, or `r0`, `r1`, ... for rivers.
    """

    __slots__ = ()

    @classmethod
    def named(cls, name: str) -> Board:
        """A built-in board, such as `"original"`, `"fire-and-ice"` or `"loon-lakes"`."""
        board = _built_in(name)
        if board is None:
            raise BoardError(f"no built-in board is named {name!r:.200}: {_choices()}")
        return board

    @classmethod
    def load(cls, path: StrPath) -> Board:
        """Read a custom board from a text file."""
        return _shared(parse_rows(read_text(path, BoardError), os.fspath(path)), "A")

    @classmethod
    def parse(cls, text: str) -> Board:
        """Read a custom board: a line for each row, with letters between commas."""
        return _shared(parse_rows(clean_text(text, "the board", BoardError), "the board"), "A")

    @property
    def name(self) -> str | None:
        """The name of a built-in board; None for a custom one."""
        return _built_in_names().get((self.rows, self._first_row))

    @property
    def hexes(self) -> tuple[str, ...]:
        """The names of all hexes, land and river, in reading order."""
        return tuple(filter(None, self._names))

    @property
    def land(self) -> tuple[str, ...]:
        """The names of the land hexes."""
        return tuple(name for name in self if not name.startswith("r"))

    @property
    def river(self) -> tuple[str, ...]:
        """The names of the river hexes."""
        return tuple(name for name in self if name.startswith("r"))

    @property
    def bridge_sites(self) -> tuple[tuple[str, str], ...]:
        """The pairs of hexes that a bridge can join, upper end first."""
        sites = [
            (upper, str(self._name_at(self._cell(upper), span)))
            for span in range(3)
            for upper in self._bridge_starts(span)
        ]
        return tuple(sorted(sites, key=lambda ends: [self._hex(end) for end in ends]))

    def __getitem__(self, hex: str) -> Hex:
        name, cell, x, on_edge = self._place(hex)
        row, column = divmod(cell, 13)
        return Hex(name, row, column, x, on_edge, _TERRAINS[self.rows[row][column]])

    def __iter__(self) -> Iterator[str]:
        return iter(self.hexes)

    def __contains__(self, hex: object) -> bool:
        return isinstance(hex, str) and hex.strip().upper() in map(str.upper, self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.rows, self._first_row) == (other.rows, other._first_row)

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        if self.name:
            return f"Board.named({self.name!r})"
        return f"Board({list(self.rows)}, first_row={self._first_row!r})"

    def __str__(self) -> str:
        from terramystica import view

        return view.text(self)

    def _repr_svg_(self) -> str:
        from terramystica import view

        return view.svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.rows, self._first_row)

    def _make_action(self, number: int) -> Action:
        return Action._make(number, self)

    def _to_data(self) -> str | dict[str, Any]:
        return self.name or {"rows": list(self.rows), "first_row": self._first_row}

    @classmethod
    def _from_data(cls, data: object) -> Board:
        """The inverse of `_to_data`. Stored data is never taken for a path."""
        if isinstance(data, Board):
            return data
        if isinstance(data, str):
            return cls.named(data)
        given = _checks.mapping(data, "board", ("rows", "first_row"))
        rows = _checks.sequence(given.get("rows"), "board.rows")
        if not all(isinstance(row, str) for row in rows):
            raise BoardError("board.rows must hold a string of letters for each row")
        return _shared(rows, str(given.get("first_row", "A")))


BoardLike = Board | StrPath


@lru_cache(maxsize=64)
def _shared(rows: tuple[str, ...], first_row: str) -> Board:
    """Equal boards are mostly one object, so they share their tables and their actions.

    Pickles name this function, so it never moves.
    """
    return Board(rows, first_row)


@cache
def _named(name: str) -> Board:
    return _shared(*_core.built_in_layout(name))


@cache
def _built_in_names() -> dict[tuple[tuple[str, ...], str], str]:
    return {_core.built_in_layout(name): name for name in _core.built_in_names()}


def _spelling(name: str) -> str:
    return "-".join(name.lower().replace("&", " and ").replace("_", " ").split())


def _built_in(name: str) -> Board | None:
    spelling = _spelling(name)
    spelling = _ALIASES.get(spelling, spelling)
    return _named(spelling) if spelling in _core.built_in_names() else None


def _choices() -> str:
    return f"choose from {', '.join(sorted([*_core.built_in_names(), *_ALIASES]))}"


def implies_2017_vp(board: BoardLike | None) -> bool:
    return isinstance(board, str) and _spelling(board) == _ORIGINAL_2017


def resolve_board(board: BoardLike | None) -> Board:
    """A Board from a Board, a built-in name or a path."""
    if board is None:
        return _named("original")
    if isinstance(board, Board):
        return board
    if not isinstance(board, str | os.PathLike):
        raise TypeError(f"board must be a name, a path or a Board, not {type(board).__name__}")
    if isinstance(board, str) and (found := _built_in(board)):
        return found
    if not os.path.exists(board):  # noqa: PTH110 (Path.exists raises for an overlong name)
        shown = f"{os.fspath(board)!r:.200}"
        raise BoardError(f"{shown} is neither a file nor a built-in board: {_choices()}")
    return Board.load(board)
