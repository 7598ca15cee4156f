"""The public board."""

from __future__ import annotations

from typing import Any

from terramystica._model.action import Map
from terramystica._model.layout import _interned
from terramystica._util.files import StrPath


class Board(Map):
    """A map, which never changes. `board["E6"]` is a hex as printed; iteration gives the names.

    `Board(rows)` takes a string of letters for each row. Hexes are named as in ledgers: a row
    letter and a number among that row's land, or `r0`, `r1`, ... for rivers.
    """

    __slots__ = ()

    def __str__(self) -> str:
        from terramystica._draw.terminal import text

        return text(self)

    def _repr_svg_(self) -> str:
        from terramystica._draw.picture import svg

        return svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.rows, self._first_row)

    @classmethod
    def _shared(cls, rows: tuple[str, ...], first_row: str) -> Any:
        return _shared(rows, first_row)


BoardLike = Board | StrPath


def _shared(rows: tuple[str, ...], first_row: str) -> Board:
    """Pickles name this function, so it never moves."""
    return _interned(Board, rows, first_row)  # type: ignore[no-any-return]
