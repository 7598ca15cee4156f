"""What is printed on the factions' boards."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from terramystica._model.goods import Goods
from terramystica._model.names import Building, Name, Terrain
from terramystica._model.printed import by_building, printed, tables
from terramystica._model.spaces import Space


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
        family: `"base"` with a home colour, or else `"ice"`, `"volcano"` or `"variable"`.
        abilities: Short names for its special rules, such as `"jumps"` or `"river_towns"`.
        start: The starting goods, with `power`, `cults`, `dwellings` and `shipping`.
        costs: By building. A trading house with no neighbour costs twice the coins, as does
            any building of the Children of the Wyrm.
        pieces: How many there are of each building.
        income: By building, the total income with 0, 1, 2, ... of them on the map.
        spade_cost: At digging level 0; each level saves a worker, or else a power.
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
    return printed(
        FactionInfo,
        tables().factions[name._number],
        home=Terrain._at,
        abilities=frozenset,
        costs=by_building,
        pieces=by_building,
        income=by_building,
        stronghold=lambda it: printed(StrongholdInfo, it, action=Space._at),
        landscape=lambda it: it or None,
        landscape_prerequisite=lambda it: (
            (Building._of(it.building), it.count) if it.count else None
        ),
    )
