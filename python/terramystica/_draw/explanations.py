"""Tiles, actions and factions in plain words: a heading, then a line for each thing to know.

Numbers that the core's tables have are taken from them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from terramystica._core import LIMIT
from terramystica._draw import art, lore, words
from terramystica._model.goods import goods as goods_of
from terramystica._model.printed import tables
from terramystica.enums import (
    BonusTile,
    Building,
    Faction,
    FavorTile,
    RoundTile,
    Space,
    Terrain,
    TownTile,
)
from terramystica.snapshots import Goods

BUILDINGS = {
    Building.DWELLING: "dwelling",
    Building.TRADING_POST: "trading house",
    Building.TEMPLE: "temple",
    Building.STRONGHOLD: "stronghold",
    Building.SANCTUARY: "sanctuary",
    Building.LANDSCAPE: "landscape",
}
_COLORS = re.compile(r"\b(yellow|brown|black|blue|green|gr[ae]y|red)\b", re.IGNORECASE)


def in_lands(text: str) -> str:
    """Commands with the terrains named as in the legend: `transform E6 to mountains`."""
    return _COLORS.sub(lambda color: art.LOOKS[Terrain(color[0])].land, text)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1 and thing not in ('power', 'VP'))}"


def listed(parts: Iterable[str]) -> str:
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def amounts(goods: Goods, *, spades: int = 0, bridges: int = 0, steps: int = 0) -> str:
    """As in `2 coins and 1 worker`; empty for nothing."""
    things = ("coin", "worker", "priest", "power", "spade", "bridge", "cult step")
    counts = zip((*goods, spades, bridges, steps), things, strict=True)
    return listed(counted(count, thing) for count, thing in counts if count)


def _lines(*lines: object) -> str:
    return "\n".join(str(line) for line in lines if line)


def _for_each(vp_for: Mapping[Building, int], *others: tuple[str, int]) -> str:
    """No tile pays two rates."""
    rates = [*((BUILDINGS[kind], vp) for kind, vp in vp_for.items()), *others]
    paid = {thing: vp for thing, vp in rates if vp}
    return f"{max(paid.values())} VP for each {' or '.join(paid)}" if paid else ""


@lru_cache(maxsize=None, typed=True)  # BON1 is both a tile and an action
def explain(thing: BonusTile | FavorTile | TownTile | Space) -> str:
    """What a tile, a power action or a special action does."""
    if isinstance(thing, BonusTile):
        bonus = thing.info
        passing = _for_each(bonus.pass_vp, ("level of shipping", bonus.shipping_vp))
        return _lines(
            f"{thing}: bonus tile",
            f"Income: {amounts(bonus.income)}",
            bonus.action and f"Action, once a round: {purpose(bonus.action)}",
            bonus.shipping and f"Ships go {counted(bonus.shipping, 'hex')} further",
            passing and f"On passing: {passing}",
        )
    if isinstance(thing, FavorTile):
        favor = thing.info
        by_count = ", ".join(map(str, favor.pass_vp[1:]))
        return _lines(
            f"{thing}: favor tile",
            f"At once: {counted(favor.steps, 'step')} on {favor.cult.lower()}",
            any(favor.income) and f"Income: {amounts(favor.income)}",
            any(favor.building_vp.values()) and f"{_for_each(favor.building_vp)} built from now on",
            any(favor.pass_vp)
            and f"On passing: {by_count} VP for 1 to {len(favor.pass_vp) - 1} trading houses",
            favor.town_discount and f"A town needs {favor.town_discount} less strength",
            favor.action and f"Action, once a round: {purpose(favor.action)}",
        )
    if isinstance(thing, TownTile):
        town = thing.info
        return _lines(
            f"{thing}: town tile",
            f"At once: {listed([f'{town.vp} VP', amounts(town.goods)])}",
            town.cult_steps and f"{counted(town.cult_steps, 'step')} on every cult",
            town.shipping and "A level of shipping",
            town.keys > 1 and f"{town.keys} keys, each for the top of a cult",
        )
    if thing in words.POWER_ACTIONS:
        price = f"Pay {thing.info.power} power for {purpose(thing)}"
        return _lines(f"{thing}: power action", price, "One player may take it each round")
    price = amounts(goods_of(tables().spaces[thing._number].price))
    gives = purpose(thing)
    return _lines(
        f"{thing}: special action", gives[:1].upper() + gives[1:], price and f"Costs {price}"
    )


def purpose(space: Space) -> str:
    row = tables().spaces[space._number]
    gain = amounts(
        goods_of(row.goods), spades=row.spades, bridges=row.bridges, steps=row.cult_steps
    )
    return lore.ACTIONS.get(space, gain)


def gist(thing: BonusTile | FavorTile | TownTile | Space) -> str:
    """`explain` on one line, without its heading."""
    lines = explain(thing).split("\n")[1:]
    if thing in words.POWER_ACTIONS:
        return lines[0]
    return "; ".join([lines[0], *(line[0].lower() + line[1:] for line in lines[1:])])


@cache
def round_tile(tile: RoundTile, round: int) -> str:
    info = tile.info
    scoring = _for_each(info.building_vp, ("spade", info.spade_vp), ("town", info.town_vp))
    measure = (
        f"every {counted(info.per, 'step')} on {info.cult.lower()}".replace(" 1 ", " ")
        if info.cult
        else "each priest on the cult board"
    )
    bonus = f"Cult bonus as it ends: {amounts(info.goods, spades=info.spades)} for {measure}"
    return _lines(
        f"Round {round}: {tile}",
        f"{scoring} in this round",
        bonus if round < LIMIT.ROUNDS else "The last round has no cult bonus",
    )


def landscape(faction: Faction) -> str:
    name = faction.info.landscape or ""
    return _lines(f"{name}: landscape of the {words.title(faction)}", lore.LANDSCAPES.get(name))


@cache
def faction(name: Faction) -> str:
    always, stronghold = (it.format(name.info) for it in lore.FACTIONS.get(name, ("", "")))
    home = art.LOOKS[name.info.home].land if name.info.home else "no one terrain"
    return _lines(
        f"{words.title(name)}: {home}", always, stronghold and f"Stronghold: {stronghold}"
    )
