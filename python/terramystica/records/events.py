"""What the rules report while they play: offers, rewards, income and final scoring."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from terramystica._core import _Event, _Stock
    from terramystica._engine.position import Position

# terra::EventKind
OFFER, ACCEPTED, ALL_DECLINED, CULT_BONUS, INCOME, FIRE = range(6)
NETWORK, FINAL_TILE, RESOURCES = range(9, 12)

STOCK = (
    *("vp", "coins", "workers", "priests", "bowl1", "bowl2", "bowl3"),
    *("fire", "water", "earth", "air"),
)


def stock_before_rewards(game: Position, seat: int, events: Iterable[_Event]) -> _Stock:
    """What a seat holds after its own step, but before the income or scoring that it set off."""
    for kind, receiver, _, before, _ in events:
        if receiver == seat and kind >= CULT_BONUS:
            return before
    return game._stock(seat)
