"""What is printed on the tiles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods, goods
from terramystica._model.names import Building, Cult, Name
from terramystica._model.printed import by_building, tables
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


def _action_of(tile: Name) -> Space | None:
    return Space.__members__.get(tile)


@cache
def bonus_tile(tile: Name) -> BonusTileInfo:
    raw = tables().bonus_tiles[tile._number]
    return BonusTileInfo(
        income=goods(raw.income),
        pass_vp=by_building(raw.pass_vp),
        shipping_vp=raw.shipping_vp,
        shipping=tables().bonus_effects[tile._number].shipping,
        action=_action_of(tile),
    )


@cache
def favor_tile(tile: Name) -> FavorTileInfo:
    raw = tables().favor_tiles[tile._number]
    effects = tables().favor_effects[tile._number]
    return FavorTileInfo(
        copies=raw.copies,
        cult=Cult._of(raw.cult),
        steps=raw.steps,
        income=goods(raw.income),
        building_vp=by_building(effects.building_vp),
        pass_vp=tuple(effects.pass_vp),
        town_discount=effects.town_discount,
        action=_action_of(tile),
    )


@cache
def town_tile(tile: Name) -> TownTileInfo:
    raw = tables().town_tiles[tile._number]
    return TownTileInfo(**vars(raw) | {"goods": goods(raw.goods), "shipping": bool(raw.shipping)})


@cache
def round_tile(tile: Name) -> RoundTileInfo:
    raw = tables().round_tiles[tile._number]
    return RoundTileInfo(
        building_vp=by_building(raw.building_vp),
        spade_vp=raw.spade_vp,
        town_vp=raw.town_vp,
        cult=Cult._at(raw.cult),
        per=raw.per,
        goods=goods(raw.goods),
        spades=raw.spades,
    )
