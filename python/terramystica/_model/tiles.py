"""The tiles and action spaces, and what is printed on them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods, goods
from terramystica._model.names import Building, Cult, Name
from terramystica._model.printed import by_building, tables


class BonusTile(Name):
    """The tiles taken on passing."""

    BON1 = "BON1"
    BON2 = "BON2"
    BON3 = "BON3"
    BON4 = "BON4"
    BON5 = "BON5"
    BON6 = "BON6"
    BON7 = "BON7"
    BON8 = "BON8"
    BON9 = "BON9"
    BON10 = "BON10"

    @property
    def info(self) -> BonusTileInfo:
        """What is printed on the tile."""
        return _bonus_tile(self)


class FavorTile(Name):
    """The tiles that temples and sanctuaries bring."""

    FAV1 = "FAV1"
    FAV2 = "FAV2"
    FAV3 = "FAV3"
    FAV4 = "FAV4"
    FAV5 = "FAV5"
    FAV6 = "FAV6"
    FAV7 = "FAV7"
    FAV8 = "FAV8"
    FAV9 = "FAV9"
    FAV10 = "FAV10"
    FAV11 = "FAV11"
    FAV12 = "FAV12"

    @property
    def info(self) -> FavorTileInfo:
        """What is printed on the tile."""
        return _favor_tile(self)


class TownTile(Name):
    """The tiles that towns bring."""

    TW1 = "TW1"
    TW2 = "TW2"
    TW3 = "TW3"
    TW4 = "TW4"
    TW5 = "TW5"
    TW6 = "TW6"
    TW7 = "TW7"
    TW8 = "TW8"

    @property
    def info(self) -> TownTileInfo:
        """What is printed on the tile."""
        return _town_tile(self)


class RoundTile(Name):
    """The scoring tiles of the six rounds."""

    SCORE1 = "SCORE1"
    SCORE2 = "SCORE2"
    SCORE3 = "SCORE3"
    SCORE4 = "SCORE4"
    SCORE5 = "SCORE5"
    SCORE6 = "SCORE6"
    SCORE7 = "SCORE7"
    SCORE8 = "SCORE8"
    SCORE9 = "SCORE9"

    @property
    def info(self) -> RoundTileInfo:
        """What is printed on the tile."""
        return _round_tile(self)


class Space(Name):
    """The six power actions, then the special actions of tiles and factions."""

    ACT1 = "ACT1"
    ACT2 = "ACT2"
    ACT3 = "ACT3"
    ACT4 = "ACT4"
    ACT5 = "ACT5"
    ACT6 = "ACT6"
    BON1 = "BON1"
    BON2 = "BON2"
    FAV6 = "FAV6"
    ACTA = "ACTA"
    ACTC = "ACTC"
    ACTE = "ACTE"
    ACTG = "ACTG"
    ACTN = "ACTN"
    ACTS = "ACTS"
    ACTW = "ACTW"
    ACTH1 = "ACTH1"
    ACTH2 = "ACTH2"
    ACTH3 = "ACTH3"
    ACTH4 = "ACTH4"
    ACTH5 = "ACTH5"
    ACTH6 = "ACTH6"

    @property
    def info(self) -> SpaceInfo:
        """What a power action costs and gives; all zero for a special action."""
        return _space(self)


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


@dataclass(frozen=True, slots=True)
class SpaceInfo:
    """A power action: its price in `power`, and what it gives."""

    power: int = 0
    goods: Goods = Goods()  # noqa: RUF009 (a tuple)
    spades: int = 0
    bridges: int = 0


def _action_of(tile: BonusTile | FavorTile) -> Space | None:
    return Space.__members__.get(tile)


@cache
def _bonus_tile(tile: BonusTile) -> BonusTileInfo:
    raw = tables().bonus_tiles[tile._number]
    return BonusTileInfo(
        income=goods(raw.income),
        pass_vp=by_building(raw.pass_vp),
        shipping_vp=raw.shipping_vp,
        shipping=tables().bonus_effects[tile._number].shipping,
        action=_action_of(tile),
    )


@cache
def _favor_tile(tile: FavorTile) -> FavorTileInfo:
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
def _town_tile(tile: TownTile) -> TownTileInfo:
    raw = tables().town_tiles[tile._number]
    return TownTileInfo(**vars(raw) | {"goods": goods(raw.goods), "shipping": bool(raw.shipping)})


@cache
def _round_tile(tile: RoundTile) -> RoundTileInfo:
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


@cache
def _space(space: Space) -> SpaceInfo:
    if space._number >= len(tables().power_actions):
        return SpaceInfo()
    raw = tables().power_actions[space._number]
    return SpaceInfo(raw.power, goods(raw.goods), raw.spades, raw.bridges)
