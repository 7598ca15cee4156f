"""Maps: the built-in ones by name, and custom ones from text."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from terramystica import _core
from terramystica._model.names import Building, Terrain
from terramystica._util import checks
from terramystica._util.files import StrPath, clean_text, read_text
from terramystica.errors import BoardError

if TYPE_CHECKING:
    from typing_extensions import Self

_Rows = tuple[tuple[str, ...], str]  # and the letter of the first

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


@dataclass(frozen=True, slots=True)
class Hex:
    """One hex of a board or a position.

    Attributes:
        name: As in ledgers: `"E6"`, or `"r20"` for a river.
        row: From 0 at the top.
        column: From 0, rivers included. Action ids and observations use `row * 13 + column`.
        x: The distance from the left in half hexes: short rows are indented by 1.
        on_edge: Whether it counts as the edge of the board.
        terrain: Its terrain.
        building: What stands on it.
        owner: The seat that owns the building.
        in_town: Whether it is part of a town, as a building or as the river that a town spans.
    """

    name: str
    row: int
    column: int
    x: int
    on_edge: bool
    terrain: Terrain
    building: Building | None = None
    owner: int | None = None
    in_town: bool = False


class Layout(_core.Board):
    """The hexes of a board and their names. `Board` adds its actions and its picture."""

    __slots__ = ()

    @staticmethod
    def built_in_names() -> tuple[str, ...]:
        """A name for each built-in board."""
        return tuple(_built_in_layouts())

    @classmethod
    def named(cls, name: str) -> Self:
        """A built-in board, such as `"original"`, `"fire-and-ice"` or `"loon-lakes"`."""
        if not isinstance(name, str):
            raise TypeError(f"the name of a board is text, not {type(name).__name__}")
        found = _built_in(name)
        if found is None:
            raise BoardError(f"no built-in board is named {name!r:.200}: {_choices()}")
        return cls._shared(*found)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a custom board from a text file."""
        return cls._from_text(read_text(path, BoardError), os.fspath(path))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a custom board: a line for each row, with letters between commas."""
        return cls._from_text(clean_text(text, "the board", BoardError), "the board")

    @classmethod
    def _from_text(cls, text: str, source: str) -> Self:
        from terramystica._model.board_text import parse_rows

        return cls._shared(parse_rows(text, source), "A")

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
            for span in range(len(_core.LIMIT.BRIDGE_SPANS))
            for upper in self._bridge_starts(span)
        ]
        return tuple(sorted(sites, key=lambda ends: [self._hex(end) for end in ends]))

    def __getitem__(self, hex: str) -> Hex:
        name, cell, x, on_edge = self._place(hex)
        row, column = divmod(cell, _core.LIMIT.COLUMNS)
        return Hex(name, row, column, x, on_edge, _TERRAINS[self.rows[row][column]])

    def __iter__(self) -> Iterator[str]:
        return iter(self.hexes)

    def __contains__(self, hex: object) -> bool:
        return isinstance(hex, str) and hex.strip().upper() in map(str.upper, self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        return (self.rows, self._first_row) == (other.rows, other._first_row)

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        if self.name:
            return f"Board.named({self.name!r})"
        return f"Board({list(self.rows)}, first_row={self._first_row!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._shared, (self.rows, self._first_row)

    @classmethod
    def _shared(cls, rows: tuple[str, ...], first_row: str) -> Self:
        """Equal boards are mostly one object, so they share their tables and their actions."""
        return _interned(cls, rows, first_row)  # type: ignore[arg-type, no-any-return]

    @classmethod
    def of(cls, board: Layout | StrPath | None) -> Self:
        """The board that `Game(board=...)` would take: a board, a built-in name or a path."""
        if isinstance(board, cls):
            return board
        if isinstance(board, Layout):
            return cls._shared(board.rows, board._first_row)
        if board is None:
            return cls._shared(*_built_in_layouts()["original"])
        if not isinstance(board, str | os.PathLike):
            raise TypeError(f"board must be a name, a path or a Board, not {type(board).__name__}")
        if isinstance(board, str) and (found := _built_in(board)):
            return cls._shared(*found)
        if not os.path.exists(board):  # noqa: PTH110 (Path.exists raises for an overlong name)
            shown = f"{os.fspath(board)!r:.200}"
            raise BoardError(f"{shown} is neither a file nor a built-in board: {_choices()}")
        return cls.load(board)

    def _to_data(self) -> str | dict[str, Any]:
        return self.name or {"rows": list(self.rows), "first_row": self._first_row}

    @classmethod
    def _from_data(cls, data: object) -> Self:
        """The inverse of `_to_data`. Stored data is never taken for a path."""
        if isinstance(data, Layout):
            return cls.of(data)
        if isinstance(data, str):
            return cls.named(data)
        given = checks.mapping(data, "board", ("rows", "first_row"))
        rows = checks.sequence(given.get("rows"), "board.rows")
        if not all(isinstance(row, str) for row in rows):
            raise BoardError("board.rows must hold a string of letters for each row")
        return cls._shared(rows, str(given.get("first_row", "A")))


@lru_cache(maxsize=64)
def _interned(cls: type[Layout], rows: tuple[str, ...], first_row: str) -> Any:
    return cls(rows, first_row)


@cache
def _built_in_layouts() -> dict[str, _Rows]:
    return {name: _core.built_in_layout(name) for name in _core.built_in_names()}


@cache
def _built_in_names() -> dict[_Rows, str]:
    return {rows: name for name, rows in _built_in_layouts().items()}


def _spelling(name: str) -> str:
    return "-".join(name.lower().replace("&", " and ").replace("_", " ").split())


def _built_in(name: str) -> _Rows | None:
    spelling = _spelling(name)
    return _built_in_layouts().get(_ALIASES.get(spelling, spelling))


def _choices() -> str:
    return f"choose from {', '.join(sorted([*_core.built_in_names(), *_ALIASES]))}"


def implies_2017_vp(board: object) -> bool:
    return isinstance(board, str) and _spelling(board) == _ORIGINAL_2017
