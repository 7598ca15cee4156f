"""What is printed on the power actions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods
from terramystica._model.names import Name
from terramystica._model.printed import printed, tables


@dataclass(frozen=True, slots=True)
class SpaceInfo:
    """A power action: its price in `power`, and what it gives."""

    power: int = 0
    goods: Goods = Goods()  # noqa: RUF009 (a tuple)
    spades: int = 0
    bridges: int = 0


@cache
def space(name: Name) -> SpaceInfo:
    rows = tables().power_actions
    return printed(SpaceInfo, rows[name._number]) if name._number < len(rows) else SpaceInfo()
