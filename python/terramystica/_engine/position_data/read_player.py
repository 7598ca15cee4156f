"""One player of a position. What is left out and follows from the rest, the core fills in."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from terramystica._core import CODE, LIMIT
from terramystica._engine.position_data.fields import Fields, bits, byte, items, one_of, padded
from terramystica._engine.position_data.read_holdings import read_holdings
from terramystica._model import codes
from terramystica._model.action import Map
from terramystica._util import checks
from terramystica.enums import Building, Faction, FavorTile, Space, Terrain, TownTile
from terramystica.errors import TerraMysticaError
from terramystica.snapshots import Owed

_LARGEST = 2**15 - 1
_SPECIAL_SPACES = tuple(Space)[LIMIT.POWER_ACTIONS : Space.ACTH1._number]
_DERIVED = "color home unlocked coins workers priests power cults shipping range keys favors"


class Table(NamedTuple):
    """What the players of a position have in common."""

    board: Map
    seat: Callable[[Any], int]
    state: SimpleNamespace


def read_player(table: Table, seat: int, faction: Faction | None, given: Fields) -> SimpleNamespace:
    """Write all but the bonus tile into `table.state`, and return a terra::GivenPlayer."""
    raw = table.state.players[seat]
    raw.faction = codes.NO_FACTION if faction is None else faction._number
    for name in ("home", "color"):
        terrain = given.optional(name, Terrain, None)
        setattr(raw, name, CODE.NO_TERRAIN if terrain is None else terrain._number)
    is_fan = faction is not None and faction.is_fan_faction  # these use some fields otherwise
    raw.unlocked = bits(
        it._number for it in given.each("unlocked", Terrain, most=0 if is_fan else 128)
    )
    raw.coins, raw.workers = (given.number(name, high=_LARGEST) for name in ("coins", "workers"))
    for name in ("priests", "shipping", "digging", "keys", "range", "price"):
        setattr(raw, name, given.number(name))
    raw.shifts = given.number("shifts", high=0 if is_fan else 255)
    raw.bowls = given.numbers("power", raw.bowls)
    raw.cults = given.numbers("cults", raw.cults)
    has_starting_vp = _read_vp(raw, given)
    _read_tiles(raw, faction, given)
    _read_pieces(table, raw, given)

    owed = given.inner("owed")
    for name in Owed._fields:
        is_barred = is_fan and name in ("tokens", "unlocks")
        setattr(raw.owed, name, owed.number(name, high=0 if is_barred else 255))
    owed.finish()
    holdings = read_holdings(table.board, table.state, seat, given)
    raw.ordination = given.flag("may_ordain")
    forfeited = given.flag("forfeited")
    table.state.forfeited |= forfeited << seat
    table.state.dropped |= (given.flag("dropped") or forfeited) << seat
    table.state.passed |= given.flag("passed") << seat

    positions = len(raw.maxima)
    hidden = [0] * given.number("hidden_maxima", high=positions)
    raw.maxima = padded(given.each("maxima", byte, hidden, positions), positions, CODE.NO_BID)
    raw.holder = given.get("holder", lambda it: seat_or_nobody(table, it), codes.NOBODY)
    given.finish()
    known = given.has(_DERIVED) | ({"unlocked": False} if is_fan else {})
    return SimpleNamespace(starting_vp=has_starting_vp, holdings=holdings, **known)


def seat_or_nobody(table: Table, value: object) -> int:
    return codes.NOBODY if value is None else table.seat(value)


def _read_vp(raw: SimpleNamespace, given: Fields) -> bool:
    """Returns whether the starting VP are part of what was read."""
    sources = given.pairs(
        "vp_by_source",
        one_of(codes.VP_SOURCES),
        lambda value: checks.integer(value, "each number", -_LARGEST, _LARGEST),
    )
    later = [sources.get(source, 0) for source in range(1, len(codes.VP_SOURCES))]
    raw.vp = given.number("vp", sources.get(0, raw.vp) + sum(later), -_LARGEST, _LARGEST)
    # The start takes up the difference, so that `vp` can be edited alone.
    raw.vp_by_source = [raw.vp - sum(later), *later]
    return "vp" in given or 0 in sources


def _read_tiles(raw: SimpleNamespace, faction: Faction | None, given: Fields) -> None:
    def read_towns(value: object) -> int:
        tiles = items(value, TownTile)
        for tile in tiles:
            if tiles.count(tile) > tile.info.copies:
                raise TerraMysticaError(f"the game has only {tile.info.copies} of {tile}")
        return sum(1 << 2 * tile._number for tile in tiles)

    def read_favors(value: object) -> int:
        tiles = items(value, FavorTile)
        if len(set(tiles)) < len(tiles):
            raise TerraMysticaError("a player holds at most one of each favor tile")
        return bits(tile._number for tile in tiles)

    raw.favors = given.get("favors", read_favors, 0)
    raw.towns = given.get("towns", read_towns, 0)
    spaces: tuple[Space | None, ...] = _SPECIAL_SPACES
    if faction is not None and faction.is_fan_faction:  # their own action takes the bit of ACTA
        spaces = (*spaces[: spaces.index(Space.ACTA)], faction.info.stronghold.action)
    special = one_of(spaces)
    raw.used = bits(given.each("used", lambda name: special(Space(name)))) << LIMIT.POWER_ACTIONS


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

    built = sorted(given.each("bridges", read_bridge, most=len(raw.bridges)))
    for bridge, ends in zip(raw.bridges, built, strict=False):
        bridge.upper, bridge.lower = ends
