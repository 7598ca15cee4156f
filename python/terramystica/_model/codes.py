"""How to read the core's numbers, where no enum says it."""

from types import SimpleNamespace

from terramystica import _core
from terramystica._core import CODE
from terramystica._model.names import Building
from terramystica._model.tiles import TownTile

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


def buildings(game: _core.Game, player: SimpleNamespace) -> dict[str, Building]:
    names = hexes(game.board, player.buildings)
    return {name: Building._of(game._contents(name)[1]) for name in names}


def bridges(board: _core.Board, player: SimpleNamespace) -> list[tuple[str, str]]:
    names = board._names
    return [(names[it.upper], names[it.lower]) for it in player.bridges if it.upper != NO_HEX]


def towns(player: SimpleNamespace) -> list[TownTile]:
    return [tile for i, tile in enumerate(TownTile) for _ in range(player.towns >> 2 * i & 3)]
