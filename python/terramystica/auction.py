"""The fast auction, apart from any game."""

from collections.abc import Iterable

from terramystica import _core
from terramystica._util import checks
from terramystica.errors import TerraMysticaError

_SEATS = _core.LIMIT.MAX_PLAYERS


def resolve_auction(maxima: Iterable[Iterable[int]]) -> list[tuple[int, int]]:
    """Settle a fast auction, and return a `(player, price)` pair for each position.

    `maxima[p][i]` is the most VP that player `p` would give up for the faction in position `i`,
    which player `i` nominated. Players and positions count from 0, in bidding order.

    >>> tm.resolve_auction([[5, 0], [5, 0]])
    [(1, 5), (0, 0)]
    """
    rows = checks.sequence(maxima, "maxima")
    if not 1 <= len(rows) <= _SEATS:
        raise TerraMysticaError(f"an auction has 1 to {_SEATS} players, not {len(rows)}")
    table = [[0] * _SEATS for _ in range(_SEATS)]
    for player, given in enumerate(rows):
        row = checks.sequence(given, f"maxima[{player}]")
        if len(row) != len(rows):
            raise TerraMysticaError(
                f"maxima[{player}] needs a maximum for each of {len(rows)} factions, not {len(row)}"
            )
        for position, maximum in enumerate(row):
            name = f"maxima[{player}][{position}]"
            table[player][position] = checks.integer(maximum, name, 0, _core.LIMIT.PRICE)
    return _core.resolve_auction(table, len(rows))
