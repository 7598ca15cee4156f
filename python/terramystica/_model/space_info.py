"""What is printed on the power actions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods, goods
from terramystica._model.names import Name
from terramystica._model.printed import tables


@dataclass(frozen=True, slots=True)
class SpaceInfo:
    """A power action: its price in `power`, and what it gives."""

    power: int = 0
    goods: Goods = Goods()  # noqa: RUF009 (a tuple)
    spades: int = 0
    bridges: int = 0


@cache
def space(name: Name) -> SpaceInfo:
    if name._number >= len(tables().power_actions):
        return SpaceInfo()
    raw = tables().power_actions[name._number]
    return SpaceInfo(raw.power, goods(raw.goods), raw.spades, raw.bridges)
