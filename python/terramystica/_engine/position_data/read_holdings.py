"""A fan faction's own fields of a player. The core fills in those that are left out."""

from __future__ import annotations

from functools import partial
from types import SimpleNamespace

from terramystica._core import CODE, LIMIT
from terramystica._engine.position import Position
from terramystica._engine.position_data.fields import Fields, bits, byte, items, one_of, padded
from terramystica._model import codes
from terramystica._model.action import Map
from terramystica._model.holdings import OWN_FIELDS, ROWS
from terramystica._util import checks
from terramystica.enums import BonusTile, Building, Faction, Terrain
from terramystica.errors import RecordError, TerraMysticaError

_COUNTS = ("lamps", "treasures", "income_level", "town_rewards")
_STORED = ("coins", "workers", "priests")
_read_color = one_of(tuple(Terrain)[: LIMIT.COLORS])


def read_holdings(board: Map, state: SimpleNamespace, seat: int, given: Fields) -> SimpleNamespace:
    """Write what is a plain field of `state`, and return the rest as a terra::Holdings."""
    raw, blank = state.players[seat], CODE.NOT_GIVEN
    own = SimpleNamespace(
        **{
            name: [blank] * len(value) if isinstance(value, list) else blank
            for name, value in vars(CODE.NO_HOLDINGS).items()
        }
    )
    for name in OWN_FIELDS.get(Faction._at(raw.faction), ()):
        match name:
            case "second_bonus":
                tile = given.optional(name, BonusTile, None)
                own.second_bonus = blank if tile is None else tile._number
                state.bonus_supply &= ~(0 if tile is None else 1 << tile._number)
            case "river_tokens":
                state.river_tokens = bits(given.each(name, board._hex))
            case "safe" | "depositable":
                goods = given.inner(name)
                setattr(own, name, [goods.number(kind) for kind in _STORED])
                goods.finish()
            case "marks":
                own.marks = given.get(name, lambda it: bits(items(it, _color)), blank)
            case "marks_due" | "lava_due":
                raw.owed.unlocks = given.number(name)
            case "free_lava_due":
                raw.owed.tokens = given.number(name)
            case "colors":
                most = len(own.colors)
                own.colors = padded(given.each(name, _color, most=most), most, blank)
            case "rows":
                given.get(name, lambda it: _read_rows(it, own), None)
            case "ninth":
                own.ninth = given.get(name, lambda it: _color(it) if it else CODE.NO_TERRAIN, blank)
            case "lava":
                read = partial(_read_lava, board, codes.hexes(board, raw.buildings))
                own.lava = padded(given.get(name, read, list[int]()), len(own.lava), 0)
            case "floor":
                own.floor = given.number(name, blank, high=2**15 - 1)
            case _ if name in _COUNTS:
                setattr(own, name, given.number(name, blank))
    return own


def check_kept(game: Position, seat: int, own: SimpleNamespace) -> None:
    """The core drops the lava for which it has no room, as it does in play."""
    given = sum(count for count in own.lava if count != CODE.NOT_GIVEN)
    if given and given > (kept := sum(game._holdings(seat).lava)):
        raise RecordError(f"players[{seat}].lava: there is room for {kept}, not {given}")


def _color(name: object) -> int:
    return _read_color(Terrain(name))


def _read_rows(data: object, own: SimpleNamespace) -> None:
    for kind, colors in checks.mapping(data, "it", ROWS).items():
        name = ROWS[Building(kind)]
        length = len(getattr(own, name))
        setattr(own, name, padded(items(colors, _color, 0, length), length, CODE.NO_TERRAIN))


def _read_lava(board: Map, hexes: list[str], data: object) -> list[int]:
    lava = dict.fromkeys(hexes, 0)
    for hex, count in checks.mapping(data, "it").items():
        if (name := board[hex].name) not in lava:
            raise TerraMysticaError(f"they have no building on {name}")
        lava[name] = byte(count)
    return list(lava.values())
