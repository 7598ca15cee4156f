"""What is printed on the tiles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods
from terramystica._model.names import Building, Cult, Name
from terramystica._model.printed import by_building, printed, tables
from terramystica._model.spaces import Space


@dataclass(frozen=True, slots=True)
class BonusTileInfo:
    """A bonus tile. On passing it pays `pass_vp` a building and `shipping_vp` a level."""

    income: Goods
    pass_vp: Mapping[Building, int]
    shipping_vp: int
    shipping: int  # extra levels while it is held
    action: Space | None


@dataclass(frozen=True, slots=True)
class FavorTileInfo:
    """A favor tile. `pass_vp` is indexed by the number of trading houses."""

    copies: int
    cult: Cult
    steps: int
    income: Goods
    building_vp: Mapping[Building, int]
    pass_vp: tuple[int, ...]
    town_discount: int  # off the strength that a town needs
    action: Space | None


@dataclass(frozen=True, slots=True)
class TownTileInfo:
    """A town tile. Its `cult_steps` are on every track."""

    copies: int
    vp: int
    keys: int
    goods: Goods
    cult_steps: int
    shipping: bool


@dataclass(frozen=True, slots=True)
class RoundTileInfo:
    """A round tile. It ends its round with `goods` and `spades` for every `per` places on `cult`.

    Where `cult` is None, priests on the cult board are counted.
    """

    building_vp: Mapping[Building, int]
    spade_vp: int
    town_vp: int
    cult: Cult | None
    per: int
    goods: Goods
    spades: int


@cache
def bonus_tile(tile: Name) -> BonusTileInfo:
    row = tables().bonus_tiles[tile._number]
    return printed(BonusTileInfo, row, pass_vp=by_building, action=Space._at)


@cache
def favor_tile(tile: Name) -> FavorTileInfo:
    row = tables().favor_tiles[tile._number]
    return printed(FavorTileInfo, row, cult=Cult._of, building_vp=by_building, action=Space._at)


@cache
def town_tile(tile: Name) -> TownTileInfo:
    return printed(TownTileInfo, tables().town_tiles[tile._number])


@cache
def round_tile(tile: Name) -> RoundTileInfo:
    row = tables().round_tiles[tile._number]
    return printed(RoundTileInfo, row, building_vp=by_building, cult=Cult._at)
