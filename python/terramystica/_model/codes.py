"""How to read the core's numbers, where no enum says it."""

from terramystica import _core
from terramystica._core import CODE

NO_HEX: int = CODE.NO_HEX
NOBODY: int = CODE.NOBODY
NO_FACTION: int = CODE.NO_FACTION
GRANTS: tuple[str | None, ...] = (None, *CODE.GRANTS[1:])
VP_SOURCES: tuple[str, ...] = tuple(CODE.VP_SOURCES)


def optional(number: int) -> int | None:
    """A seat or a bid."""
    return None if number in (NOBODY, CODE.NO_BID) else number


def hexes(board: _core.Board, bits: int) -> list[str]:
    """The names in a Bitboard, in reading order."""
    names = []
    while bits:
        names.append(board._names[(bits & -bits).bit_length() - 1])
        bits &= bits - 1
    return names
