"""A position from JSON data. This only translates: the core completes it and judges it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from types import SimpleNamespace
from typing import Any, TypeVar

from terramystica import _core
from terramystica._core import CODE, LIMIT
from terramystica._engine.position import Position
from terramystica._engine.position_data import CHOICE_COUNTS, FORMAT, VERSION
from terramystica._engine.position_data.fields import Fields, bits, byte, items, one_of, padded
from terramystica._engine.position_data.read_holdings import check_kept
from terramystica._engine.position_data.read_player import Table, read_player, seat_or_nobody
from terramystica._engine.start import Start, implied_rules, player_count
from terramystica._model import codes
from terramystica._model.action import Map
from terramystica._model.layout import implies_2017_vp
from terramystica._util import checks
from terramystica.enums import BonusTile, Cult, Faction, Phase, Space, Terrain
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.rules import Rules, Setup

_G = TypeVar("_G", bound=Position)


def from_dict(cls: type[_G], data: Mapping[str, Any]) -> _G:
    try:
        return _read(cls, Fields(data))
    except (TerraMysticaError, OverflowError, RecursionError) as error:
        raise RecordError(str(error)) from None


def _read(cls: type[_G], given: Fields) -> _G:
    given.get("format", one_of([FORMAT]), 0)
    if (version := given.number("version", VERSION, 1, 2**31)) > VERSION:
        raise RecordError(f"a position of version {version} needs a newer release")
    entries = given.get("players", _entries, _entries(LIMIT.USUAL_PLAYERS))
    players = [
        Fields({"faction": it} if isinstance(it, str) else it, f"players[{seat}].")
        for seat, it in enumerate(entries)
    ]
    factions = [player.optional("faction", Faction, None) for player in players]
    held = [player.optional("bonus", BonusTile, None) for player in players]
    seconds = [
        player.optional("second_bonus", BonusTile, None)
        for player, faction in zip(players, factions, strict=True)
        if faction is Faction.ARCHIVISTS
    ]
    start = _read_start(cls._board_class, given, factions, held + seconds)
    seed, payment = given.number("seed", high=2**64 - 1), given.get("payment", str, "exact")

    # A new game before any faction is chosen supplies the tiles and the empty fields.
    game = _core.Game.__new__(cls)
    game._begin(start.board, start.native(), seed, payment, None)
    state = game._state()
    table = Table(start.board, lambda value: _seat(value, factions), state)
    state.passed = 0
    seats = [read_player(table, *it) for it in zip(count(), factions, players, strict=False)]
    for raw, bonus in zip(state.players, held, strict=False):
        if bonus is not None:
            raw.bonus = bonus._number
            state.bonus_supply &= ~(1 << bonus._number)
    _read_course(table, given)
    _read_supplies(table, given)
    _read_offers(table, given)
    _read_turn(table, turn := given.inner("turn"))
    known = SimpleNamespace(
        players=padded(seats, len(state.players), seats[0]),
        terrain=_read_map(table, given),
        **given.has("round phase answer_order first_to_pass turn_player town_marks"),
        **turn.has("actions_left started"),
    )
    given.finish()
    game._complete(start.board, state, known, payment, seed)
    for seat, player in enumerate(seats):
        check_kept(game, seat, player.holdings)
    return game


def _entries(value: object) -> list[Any]:
    if isinstance(value, int):
        return [{}] * player_count(value, "their number")
    return list(checks.sequence(value, "it"))


def _seat(value: object, factions: list[Faction | None]) -> int:
    """A seat is given as its index or by its faction."""
    if not isinstance(value, str):
        return checks.integer(value, "a seat", 0, len(factions) - 1)
    if Faction(value) not in factions:
        raise TerraMysticaError(f"{Faction(value)} are not in this game")
    return factions.index(Faction(value))


def _read_start(
    boards: type[Map], given: Fields, factions: list[Faction | None], held: list[BonusTile | None]
) -> Start:
    setup = given.get("setup", Setup._from_data, Setup())
    named = {*(setup.bonus or ()), *filter(None, held)}
    named |= given.pairs("bonus_coins", BonusTile, byte).keys()
    implied = implied_rules(filter(None, factions), setup)
    if given.get("board", implies_2017_vp, False):
        implied = replace(implied, starting_vp_2017=True)

    def read_rules(data: object) -> Rules:
        if isinstance(data, Rules):
            return data
        named = implied._to_data() | dict(checks.mapping(data, "it"))
        return Rules._from_data(named, is_stored="version" in given)

    board = given.optional("board", boards._from_data, None)
    rules = given.get("rules", read_rules, implied)
    return Start.of(boards, len(factions), None, board, rules, replace(setup, bonus=named))


def _read_course(table: Table, given: Fields) -> None:
    state, players = table.state, table.state.player_count

    def read_seats(value: object) -> list[int]:
        return padded(items(value, table.seat, players, players), len(state.order), 0)

    state.round = given.number("round", high=LIMIT.ROUNDS)
    state.phase = given.get("phase", lambda name: Phase(name)._number, 0)
    state.setup_step = given.number("setup_step")
    state.order = given.get("turn_order", read_seats, state.order)
    state.ring = given.get("answer_order", read_seats, state.ring)
    state.first_to_pass = given.get("first_to_pass", partial(seat_or_nobody, table), codes.NOBODY)
    state.turn_player = given.get("turn_player", table.seat, 0)


def _read_supplies(table: Table, given: Fields) -> None:
    state = table.state
    for tile, coins in given.pairs("bonus_coins", BonusTile, byte).items():
        state.bonus_coins[tile._number] = coins
    power_action = one_of(tuple(Space)[: LIMIT.POWER_ACTIONS])
    state.power_used = bits(given.each("power_actions_used", lambda it: power_action(Space(it))))

    def read_slots(value: object) -> list[int]:
        slots = len(LIMIT.SLOT_STEPS)
        seats = items(value, partial(seat_or_nobody, table), 0, slots)
        best, *rest = padded(seats, slots, codes.NOBODY)
        return [best, *sorted(rest)]

    for cult, seats in given.pairs("cult_slots", Cult, read_slots).items():
        state.slots[cult._number] = seats


def _read_offers(table: Table, given: Fields) -> None:
    offers = given.each("offers", lambda it: it, most=len(table.state.offers))
    table.state.offer_count = len(offers)
    for index, (data, raw) in enumerate(zip(offers, table.state.offers, strict=False)):
        offer = Fields(data, f"offers[{index}].")
        raw.source = offer.get("source", table.seat, codes.NOBODY)
        raw.target = offer.get("target", table.seat, codes.NOBODY)
        raw.power = offer.number("power", 1)
        raw.flags = bits(offer.each("flags", one_of(CODE.OFFER_FLAGS), [0]))
        offer.finish()


def _read_turn(table: Table, given: Fields) -> None:
    turn, find = table.state.turn, table.board._hex
    choices, digging = turn.choices, turn.digging
    for name in CHOICE_COUNTS:
        setattr(choices, name, given.number(name))
    choices.grant = given.get("grant", one_of(codes.GRANTS), 0)
    choices.volcano = given.flag("volcano")
    digging.hexes_left = given.number("hexes_left")
    digging.may_buy = given.flag("may_buy")
    digging.bought = given.flag("bought")
    digging.extras = bits(given.each("extras", one_of(CODE.EXTRAS)))
    for name in ("jump", "off_home"):
        bit = given.optional(name, find, None)
        setattr(digging, name, codes.NO_HEX if bit is None else bit)
    most = len(digging.made_home)
    digging.made_home = padded(
        sorted(given.each("transformed", find, most=most)), most, codes.NO_HEX
    )
    turn.held_back = bits(cult._number for cult in given.each("held_back", Cult))
    turn.actions_left = given.number("actions_left")
    turn.started = given.flag("started")
    errand, raw = given.inner("errand"), table.state.errand
    raw.town_sites, raw.memo = errand.number("town_sites"), errand.number("memo", high=2**32 - 1)
    raw.hex = errand.optional("hex", find, None) or 0
    errand.finish()
    given.finish()


def _read_map(table: Table, given: Fields) -> int:
    """Returns the hexes whose terrain is given."""
    state, board = table.state, table.board

    def read_land(name: str) -> int:
        if board[name].terrain is Terrain.RIVER:
            raise TerraMysticaError(f"{name} is a river, which never changes")
        return board._hex(name)

    land_terrain = one_of(tuple(Terrain)[:-1])
    terrain = given.pairs("terrain", read_land, lambda name: land_terrain(Terrain(name)))
    state.terrain = [hexes & ~bits(terrain) for hexes in state.terrain]
    for bit, number in terrain.items():
        state.terrain[number] |= 1 << bit
    state.town_marks = bits(given.each("town_marks", board._hex))
    return bits(terrain)
