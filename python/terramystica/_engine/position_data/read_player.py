"""One player of a position. What is left out is as on the faction's board at the start."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from terramystica import _core
from terramystica._engine.position_data.fields import Fields, bits, byte, items, one_of, padded
from terramystica._model import codes
from terramystica._model.action import Map
from terramystica._util import checks
from terramystica.enums import (
    Building,
    Faction,
    FavorTile,
    Phase,
    Space,
    Terrain,
    TownTile,
)
from terramystica.errors import TerraMysticaError
from terramystica.rules import Rules
from terramystica.snapshots import Goods, Owed

_LARGEST = 2**15 - 1
_TABLES = _core.tables()
_SPECIAL_SPACES = tuple(Space)[codes.FIRST_SPECIAL_SPACE : Space.ACTH1._number]
SEATING = (Phase.FACTIONS, Phase.AUCTION, Phase.COLORS)


@dataclass
class Table:
    """What the players of a position have in common."""

    board: Map
    rules: Rules
    phase: Phase
    seat: Callable[[Any], int]
    state: SimpleNamespace
    free_colors: list[Terrain] = field(default_factory=list)


def read_player(table: Table, seat: int, faction: Faction | None, given: Fields) -> None:
    """Fill in `table.state`, but for the terrain and the bonus tile."""
    raw = table.state.players[seat]
    raw.faction = codes.NO_FACTION if faction is None else faction._number
    # A nomination brings no stock.
    is_auction = table.rules.auction and table.phase in (Phase.FACTIONS, Phase.AUCTION)
    _read_colors(table, raw, faction, given)
    _read_stock(table, raw, None if is_auction else faction, given)
    _read_tiles(table, raw, None if is_auction else faction, given)
    _read_pieces(table, raw, given)

    owed = given.inner("owed")
    raw.owed = SimpleNamespace(**{name: owed.number(name) for name in Owed._fields})
    owed.finish()
    raw.shifts = given.number("shifts")
    raw.ordination = given.flag("may_ordain")
    dropped = given.flag("dropped")
    table.state.dropped |= dropped << seat
    passed = given.flag("passed") or dropped or table.phase is not Phase.ACTIONS
    table.state.passed |= passed << seat

    hidden = [0] * given.number("hidden_maxima", high=5)
    raw.maxima = padded(given.each("maxima", byte, hidden, most=5), 5, codes.NO_BID)
    holder = given.optional("holder", table.seat, None)
    raw.holder = codes.NOBODY if holder is None else holder
    raw.price = given.number("price")
    given.finish()


def _read_colors(
    table: Table, raw: SimpleNamespace, faction: Faction | None, given: Fields
) -> None:
    family = faction and faction.info.family
    home = given.optional("home", Terrain, faction and faction.info.home)
    color = given.optional("color", Terrain, home if family in ("base", "variable") else None)
    if color is None and "color" not in given and faction and table.phase not in SEATING:
        color = table.free_colors.pop(0)
    if family == "variable" and "home" not in given:
        home = color
    raw.home, raw.color = (codes.NO_TERRAIN if it is None else it._number for it in (home, color))
    unlocked = [color] if color and faction is Faction.RIVERWALKERS else []
    raw.unlocked = bits(it._number for it in given.each("unlocked", Terrain, unlocked))


def _read_stock(table: Table, raw: SimpleNamespace, faction: Faction | None, given: Fields) -> None:
    info = None if faction is None else faction.info
    start = info.start if info else Goods()
    raw.coins = given.number("coins", start.coins, high=_LARGEST)
    raw.workers = given.number("workers", start.workers, high=_LARGEST)
    raw.priests = given.number("priests", start.priests)
    bowls, cults = (list(info.power), list(info.cults)) if info else (raw.bowls, raw.cults)
    raw.bowls = given.get("power", lambda value: items(value, byte, 3, 3), bowls)
    raw.cults = given.get("cults", lambda value: items(value, byte, 4, 4), cults)
    raw.shipping = given.number("shipping", info.shipping if info else 0)
    raw.digging = given.number("digging")

    if info and not table.state.fixed_vp:
        raw.vp = info.vp_2017 if table.rules.starting_vp_2017 else _TABLES.starting_vp
    sources = given.pairs(
        "vp_by_source",
        one_of(codes.VP_SOURCES),
        lambda value: checks.integer(value, "each number", -_LARGEST, _LARGEST),
    )
    later = [sources.get(source, 0) for source in range(1, len(codes.VP_SOURCES))]
    raw.vp = given.number("vp", sources.get(0, raw.vp) + sum(later), -_LARGEST, _LARGEST)
    # The start takes up the difference, so that `vp` can be edited alone.
    raw.vp_by_source = [raw.vp - sum(later), *later]


def _read_tiles(table: Table, raw: SimpleNamespace, faction: Faction | None, given: Fields) -> None:
    def read_towns(value: object) -> list[TownTile]:
        tiles = items(value, TownTile, 0, 16)
        for tile in tiles:
            if tiles.count(tile) > tile.info.copies:
                raise TerraMysticaError(f"the game has only {tile.info.copies} of {tile}")
        return tiles

    def read_favors(value: object) -> list[FavorTile]:
        tiles = items(value, FavorTile, 0, len(FavorTile))
        if len(set(tiles)) < len(tiles):
            raise TerraMysticaError("a player holds at most one of each favor tile")
        return tiles

    favors: list[FavorTile] = given.get("favors", read_favors, [])
    raw.favors = bits(tile._number for tile in favors)
    towns: list[TownTile] = given.get("towns", read_towns, [])
    raw.towns = sum(1 << 2 * tile._number for tile in towns)
    keys = sum(tile.info.keys for tile in towns) - raw.cults.count(_TABLES.cult_top)
    keys -= table.rules.keyless_tw8 and TownTile.TW8 in towns
    raw.keys = given.number("keys", max(keys, 0))
    special = one_of(_SPECIAL_SPACES)
    used = bits(given.each("used", lambda name: special(Space(name))))
    raw.used = used << codes.FIRST_SPECIAL_SPACE

    reach = 0
    if faction and "jumps" in faction.info.abilities:
        built = given.pairs("buildings", table.board._hex, Building).values()
        reach = 1 + faction.info.stronghold.range * (Building.STRONGHOLD in built)
        reach += towns.count(TownTile.TW7) * ("range_from_towns" in faction.info.abilities)
    raw.range = given.number("range", reach)


def _read_pieces(table: Table, raw: SimpleNamespace, given: Fields) -> None:
    board, state = table.board, table.state
    for bit, building in given.pairs("buildings", board._hex, Building).items():
        raw.buildings |= 1 << bit
        if building is Building.LANDSCAPE:
            raw.landscape = bit
        else:
            state.buildings[building._number] |= 1 << bit

    def read_bridge(value: object) -> list[int]:
        return sorted(
            items(value.split(":") if isinstance(value, str) else value, board._hex, 2, 2)
        )

    ends = padded(sorted(given.each("bridges", read_bridge, most=3)), 3, [codes.NO_HEX] * 2)
    raw.bridges = [SimpleNamespace(upper=upper, lower=lower) for upper, lower in ends]
