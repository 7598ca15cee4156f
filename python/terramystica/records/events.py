"""What the rules report while they play: offers, rewards, income and final scoring."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from terramystica._core import CODE
from terramystica._model.goods import charge

if TYPE_CHECKING:
    from terramystica._core import _Event, _Stock
    from terramystica._engine.position import Position

_KINDS: list[str] = list(CODE.EVENTS)
OFFER, ACCEPTED, ALL_DECLINED = map(_KINDS.index, ("offer", "accepted", "all_declined"))
CULT_BONUS, INCOME, FIRE = map(_KINDS.index, ("cult_bonus", "income", "fire"))
NETWORK, FINAL_TILE, RESOURCES = map(_KINDS.index, ("network", "final_tile", "resources"))

STOCK = (
    *("vp", "coins", "workers", "priests", "bowl1", "bowl2", "bowl3"),
    *("fire", "water", "earth", "air"),
)
BOWLS = slice(STOCK.index("bowl1"), STOCK.index("fire"))


def power_between(before: Sequence[int], after: Sequence[int]) -> int:
    """The power gained from one stock to the other."""
    return charge(after[BOWLS]) - charge(before[BOWLS])


def stock_before_rewards(game: Position, seat: int, events: Iterable[_Event]) -> _Stock:
    """What a seat holds after its own step, but before the income or scoring that it set off."""
    for kind, receiver, _, before, _ in events:
        if receiver == seat and kind >= CULT_BONUS:
            return before
    return game._stock(seat)
