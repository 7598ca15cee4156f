"""What is printed on the faction boards and tiles. Reach it through `.info` on their names.

>>> tm.Faction.WITCHES.info.costs[tm.Building.TEMPLE]
Goods(coins=5, workers=2, priests=0, power=0)
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import TypeVar

from terramystica import _core
from terramystica._raw import goods
from terramystica.enums import (
    BonusTile,
    Building,
    Cult,
    Faction,
    FavorTile,
    RoundTile,
    Space,
    Terrain,
    TownTile,
)
from terramystica.snapshots import Goods

__all__ = [
    "BonusTileInfo",
    "FactionInfo",
    "FavorTileInfo",
    "RoundTileInfo",
    "SpaceInfo",
    "StrongholdInfo",
    "TownTileInfo",
]

_T = TypeVar("_T")
_TABLES = _core.tables()
_FAMILIES = ("base", "ice", "volcano", "variable")
# In the order of terra::Ability and terra::Landscape.
_ABILITIES = (
    *("trades_vp", "step_on_leech", "token_on_leech", "jumps", "builds_bridges", "two_spades"),
    *("river_towns", "pays_cult_steps", "pays_tokens", "unlocks_terrain", "shifts_shape"),
    *("masters_power", "starts_with_favor", "range_from_towns"),
)
_LANDSCAPES = (
    *(None, "Gloomy Workshop", "Tree of Serenity", "Chaos Portal", "Cult Palace", "Camp"),
    *("Great Tunnel", "Bridge Tower", "Flight School", "Cave of Wisdom", "Driller", "Coral Reef"),
    *("Trading Camp", "Breeding Ground", "Raven's Blunder"),
)


@dataclass(frozen=True, slots=True)
class StrongholdInfo:
    """What a stronghold gives: the first nine at once, the rest from then on."""

    vp: int
    power: int
    favors: int
    spades: int
    bridges: int
    shipping: int
    range: int
    ordination: bool
    tokens: bool  # one for each player in the game
    action: Space | None
    spade_power: int  # for each spade
    priest_steps: int  # more for each priest sent
    temple_pass_vp: int
    jump_discount: int  # in workers


@dataclass(frozen=True, slots=True)
class FactionInfo:
    """A faction board.

    Attributes:
        home: None for those who choose it.
        family: `"base"`, or the Fire & Ice pair: `"ice"`, `"volcano"` or `"variable"`.
        abilities: Short names for its special rules, such as `"jumps"` or `"river_towns"`.
        start: The starting goods, with `power`, `cults`, `dwellings` and `shipping`.
        costs: By building. A trading house with no neighbour costs twice the coins.
        pieces: How many there are of each building.
        income: By building, the total income with 0, 1, 2, ... of them on the map.
        spade_cost: At digging level 0; each level saves a worker.
        jump_cost: For a tunnel or a carpet flight.
        great_strength: The strength of the stronghold and of the sanctuary.
        coins_per_vp: In final scoring.
        landscape_prerequisite: The building, and how many, if prerequisites are in play.
    """

    home: Terrain | None
    family: str
    abilities: frozenset[str]
    start: Goods
    power: tuple[int, ...]
    cults: tuple[int, ...]
    dwellings: int
    shipping: int
    vp_2017: int
    costs: Mapping[Building, Goods]
    pieces: Mapping[Building, int]
    income: Mapping[Building, tuple[Goods, ...]]
    top_shipping: int
    top_digging: int
    shipping_cost: Goods
    digging_cost: Goods
    digging_vp: int
    spade_cost: Goods
    jump_cost: Goods
    jump_vp: int
    bought_spade_vp: int
    spade_vp: int
    town_vp: int
    town_workers: int
    favors_per_temple: int
    great_strength: int
    coins_per_vp: int
    stronghold: StrongholdInfo
    landscape: str | None
    landscape_prerequisite: tuple[Building, int] | None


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


def _by_building(values: Iterable[_T]) -> Mapping[Building, _T]:
    return MappingProxyType(dict(zip(Building, values, strict=False)))


@cache
def _faction(faction: Faction) -> FactionInfo:
    raw = _TABLES.factions[faction._number]
    stronghold = vars(raw.stronghold) | {
        "ordination": bool(raw.stronghold.ordination),
        "tokens": bool(raw.stronghold.tokens),
        "action": Space._at(raw.stronghold.action),
    }
    costs = [getattr(raw, f"{name}_cost") for name in ("dwelling", "post", "temple")]
    income = (
        tuple(Goods(workers=workers) for workers in raw.dwelling_workers),
        tuple(Goods(c, 0, 0, pw) for c, pw in zip(raw.post_coins, raw.post_power, strict=True)),
        tuple(
            Goods(0, 0, *pair) for pair in zip(raw.temple_priests, raw.temple_power, strict=True)
        ),
        (Goods(), goods(raw.stronghold_income)),
        (Goods(), goods(raw.sanctuary_income)),
    )
    abilities = frozenset(name for bit, name in enumerate(_ABILITIES) if raw.abilities >> bit & 1)
    needed = raw.prerequisite
    return FactionInfo(
        home=Terrain._at(raw.home),
        family=_FAMILIES[raw.family],
        abilities=abilities,
        start=goods(raw.start),
        power=tuple(raw.bowls),
        cults=tuple(raw.cults),
        dwellings=raw.dwellings,
        shipping=raw.shipping,
        vp_2017=raw.vp_2017,
        costs=_by_building(map(goods, [*costs, raw.stronghold_cost, raw.sanctuary_cost])),
        pieces=_by_building(_TABLES.pieces),
        income=_by_building(income),
        top_shipping=raw.top_shipping,
        top_digging=raw.top_digging,
        shipping_cost=goods(_TABLES.shipping_cost),
        digging_cost=goods(raw.digging_cost),
        digging_vp=_TABLES.digging_vp,
        spade_cost=goods(raw.spade_cost),
        jump_cost=goods(raw.jump_cost),
        jump_vp=_TABLES.jump_vp if "jumps" in abilities else 0,
        bought_spade_vp=raw.bought_spade_vp,
        spade_vp=raw.spade_vp,
        town_vp=raw.town_vp,
        town_workers=raw.town_workers,
        favors_per_temple=raw.favors_per_temple,
        great_strength=raw.great_strength,
        coins_per_vp=raw.coins_per_vp,
        stronghold=StrongholdInfo(**stronghold),
        landscape=_LANDSCAPES[raw.landscape],
        landscape_prerequisite=(Building._of(needed.building), needed.count)
        if needed.count
        else None,
    )


def _action_of(tile: BonusTile | FavorTile) -> Space | None:
    return Space.__members__.get(tile)


@cache
def _bonus_tile(tile: BonusTile) -> BonusTileInfo:
    raw = _TABLES.bonus_tiles[tile._number]
    return BonusTileInfo(
        income=goods(raw.income),
        pass_vp=_by_building(raw.pass_vp),
        shipping_vp=raw.shipping_vp,
        shipping=int(tile is BonusTile.BON4),
        action=_action_of(tile),
    )


@cache
def _favor_tile(tile: FavorTile) -> FavorTileInfo:
    raw = _TABLES.favor_tiles[tile._number]
    dwelling_vp = _TABLES.fav11_vp * (tile is FavorTile.FAV11)
    post_vp = _TABLES.fav10_vp * (tile is FavorTile.FAV10)
    return FavorTileInfo(
        copies=raw.copies,
        cult=Cult._of(raw.cult),
        steps=raw.steps,
        income=goods(raw.income),
        building_vp=_by_building([dwelling_vp, post_vp, 0, 0, 0]),
        pass_vp=tuple(vp * (tile is FavorTile.FAV12) for vp in _TABLES.fav12_vp),
        town_discount=int(tile is FavorTile.FAV5),
        action=_action_of(tile),
    )


@cache
def _town_tile(tile: TownTile) -> TownTileInfo:
    raw = _TABLES.town_tiles[tile._number]
    return TownTileInfo(**vars(raw) | {"goods": goods(raw.goods), "shipping": bool(raw.shipping)})


@cache
def _round_tile(tile: RoundTile) -> RoundTileInfo:
    raw = _TABLES.round_tiles[tile._number]
    return RoundTileInfo(
        building_vp=_by_building(raw.building_vp),
        spade_vp=raw.spade_vp,
        town_vp=raw.town_vp,
        cult=Cult._at(raw.cult),
        per=raw.per,
        goods=goods(raw.goods),
        spades=raw.spades,
    )


@cache
def _space(space: Space) -> SpaceInfo:
    if space._number >= len(_TABLES.power_actions):
        return SpaceInfo()
    raw = _TABLES.power_actions[space._number]
    return SpaceInfo(raw.power, goods(raw.goods), raw.spades, raw.bridges)
