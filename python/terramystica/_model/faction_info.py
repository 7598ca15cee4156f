"""What is printed on the factions' boards."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods, goods
from terramystica._model.names import Building, Name, Terrain
from terramystica._model.printed import by_building, tables
from terramystica._model.spaces import Space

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


@cache
def faction(name: Name) -> FactionInfo:
    raw = tables().factions[name._number]
    stronghold = vars(raw.stronghold) | {
        "ordination": bool(raw.stronghold.ordination),
        "tokens": bool(raw.stronghold.tokens),
        "action": Space._at(raw.stronghold.action),
    }
    costs = [getattr(raw, f"{kind}_cost") for kind in ("dwelling", "post", "temple")]
    income = (
        tuple(Goods(workers=workers) for workers in raw.dwelling_workers),
        tuple(Goods(c, 0, 0, pw) for c, pw in zip(raw.post_coins, raw.post_power, strict=True)),
        tuple(
            Goods(0, 0, *pair) for pair in zip(raw.temple_priests, raw.temple_power, strict=True)
        ),
        (Goods(), goods(raw.stronghold_income)),
        (Goods(), goods(raw.sanctuary_income)),
    )
    abilities = frozenset(it for bit, it in enumerate(_ABILITIES) if raw.abilities >> bit & 1)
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
        costs=by_building(map(goods, [*costs, raw.stronghold_cost, raw.sanctuary_cost])),
        pieces=by_building(tables().pieces),
        income=by_building(income),
        top_shipping=raw.top_shipping,
        top_digging=raw.top_digging,
        shipping_cost=goods(tables().shipping_cost),
        digging_cost=goods(raw.digging_cost),
        digging_vp=tables().digging_vp,
        spade_cost=goods(raw.spade_cost),
        jump_cost=goods(raw.jump_cost),
        jump_vp=tables().jump_vp if "jumps" in abilities else 0,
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
