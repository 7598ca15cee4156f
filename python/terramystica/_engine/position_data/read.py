"""A position from JSON data. This only translates: the core then judges whether it can occur."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, TypeVar

from terramystica import _core
from terramystica._engine.position import Position
from terramystica._engine.position_data import CHOICE_COUNTS, EXTRAS, FORMAT, OFFER_FLAGS, VERSION
from terramystica._engine.position_data.fields import Fields, bits, byte, items, one_of, padded
from terramystica._engine.position_data.read_player import SEATING, Table, read_player
from terramystica._engine.start import Start, implied_rules
from terramystica._model import codes
from terramystica._model.action import Map
from terramystica._model.layout import implies_2017_vp
from terramystica._util import checks
from terramystica.enums import BonusTile, Cult, Faction, Phase, Space, Terrain
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.rules import Rules, Setup

_G = TypeVar("_G", bound=Position)
_SET_UP = (*SEATING, Phase.DWELLINGS, Phase.BONUS)


def from_dict(cls: type[_G], data: Mapping[str, Any]) -> _G:
    try:
        return _read(cls, Fields(data))
    except (TerraMysticaError, OverflowError, RecursionError) as error:
        raise RecordError(str(error)) from None


def _read(cls: type[_G], given: Fields) -> _G:
    given.get("format", one_of([FORMAT]), 0)
    if (version := given.number("version", VERSION, 1, 2**31)) != VERSION:
        raise RecordError(f"a position of version {version} needs a newer release")
    entries = given.get("players", _entries, _entries(4))
    players = [
        Fields({"faction": it} if isinstance(it, str) else it, f"players[{seat}].")
        for seat, it in enumerate(entries)
    ]
    factions = [player.optional("faction", Faction, None) for player in players]
    held = [player.optional("bonus", BonusTile, None) for player in players]
    start = _read_start(cls._board_class, given, factions, held)
    seed, payment = given.number("seed", high=2**64 - 1), given.get("payment", str, "exact")

    # A new game before any faction is chosen supplies the tiles and the empty fields.
    game = _core.Game.__new__(cls)
    game._begin(start.board, start.native(), seed, payment, None)
    state = game._state()
    table = Table(start.board, start.rules, _read_phase(given, state, factions), int, state)
    table.seat = lambda value: _seat(value, factions)
    taken = [player.optional(key, Terrain, None) for player in players for key in ("color", "home")]
    taken += [faction.info.home for faction in factions if faction]
    table.free_colors = [color for color in Terrain if color not in taken] + list(Terrain)

    state.passed = 0
    for seat, (player, faction, bonus) in enumerate(zip(players, factions, held, strict=True)):
        read_player(table, seat, faction, player)
        if bonus is not None:
            state.players[seat].bonus = bonus._number
            state.bonus_supply &= ~(1 << bonus._number)
    _read_order(table, given)
    _read_supplies(table, given)
    _read_offers(table, given)
    _read_turn(table, given.inner("turn"))
    _read_map(table, given)
    given.finish()
    game._load(start.board, state, payment, seed)
    return game


def _entries(value: object) -> list[Any]:
    if isinstance(value, int):
        return [{}] * checks.integer(value, "their number", 2, 5)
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
        return Rules._from_data(implied._to_data() | dict(checks.mapping(data, "it")))

    board = given.optional("board", boards._from_data, None)
    rules = given.get("rules", read_rules, implied)
    return Start.of(boards, len(factions), None, board, rules, replace(setup, bonus=named))


def _read_phase(given: Fields, state: SimpleNamespace, factions: list[Faction | None]) -> Phase:
    is_playing = given.number("round", int(all(factions)), high=6) > 0
    phase = given.get("phase", Phase, Phase.ACTIONS if is_playing else Phase.FACTIONS)
    state.phase = phase._number
    state.round = given.number("round", 0 if phase in _SET_UP else 6 if phase is Phase.OVER else 1)
    state.setup_step = given.number("setup_step")
    return phase


def _read_order(table: Table, given: Fields) -> None:
    state, count = table.state, table.state.player_count

    def read_seats(value: object) -> list[int]:
        return items(value, table.seat, count, count)

    order = given.get("turn_order", read_seats, list(range(count)))
    acting = [seat for seat in order if not state.passed >> seat & 1]
    passers = [seat for seat in order if (state.passed & ~state.dropped) >> seat & 1]
    if table.phase is not Phase.ACTIONS:
        passers = []
    first = given.optional("first_to_pass", table.seat, passers[0] if passers else None)
    ring = order
    if table.rules.variable_turn_order:
        ring = sorted(order, key=lambda seat: (seat in passers, seat in passers and seat != first))
    state.order = padded(order, 5, 0)
    state.ring = padded(given.get("answer_order", read_seats, ring), 5, 0)
    state.first_to_pass = codes.NOBODY if first is None else first
    state.turn_player = given.get("turn_player", table.seat, (acting or order)[0])


def _read_supplies(table: Table, given: Fields) -> None:
    state = table.state
    for tile, coins in given.pairs("bonus_coins", BonusTile, byte).items():
        state.bonus_coins[tile._number] = coins
    power_action = one_of(tuple(Space)[: codes.FIRST_SPECIAL_SPACE])
    state.power_used = bits(given.each("power_actions_used", lambda it: power_action(Space(it))))

    def read_slots(value: object) -> list[int]:
        seats = items(value, lambda it: codes.NOBODY if it is None else table.seat(it), 0, 4)
        best, *rest = padded(seats, 4, codes.NOBODY)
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
        raw.flags = bits(offer.each("flags", one_of(OFFER_FLAGS), [0]))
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
    digging.extras = bits(given.each("extras", one_of(EXTRAS)))
    for name in ("jump", "off_home"):
        bit = given.optional(name, find, None)
        setattr(digging, name, codes.NO_HEX if bit is None else bit)
    digging.made_home = padded(sorted(given.each("transformed", find, most=3)), 3, codes.NO_HEX)
    turn.held_back = bits(cult._number for cult in given.each("held_back", Cult))
    is_open = any(vars(choices).values()) or digging.hexes_left > 0
    turn.actions_left = given.number("actions_left", 0 if is_open else 1)
    turn.started = given.flag("started", is_open or turn.actions_left == 0)
    given.finish()


def _read_map(table: Table, given: Fields) -> None:
    state, board = table.state, table.board

    def read_land(name: str) -> int:
        if board[name].terrain is Terrain.RIVER:
            raise TerraMysticaError(f"{name} is a river, which never changes")
        return board._hex(name)

    terrain: dict[int, int] = {}
    land = sum(state.terrain)
    for player in state.players[: state.player_count]:
        if player.home < Terrain.RIVER._number and not player.unlocked:
            built = codes.hexes(board, player.buildings & land)
            terrain |= dict.fromkeys(map(board._hex, built), player.home)
    land_terrain = one_of(tuple(Terrain)[:-1])
    terrain |= given.pairs("terrain", read_land, lambda name: land_terrain(Terrain(name)))
    state.terrain = [hexes & ~bits(terrain) for hexes in state.terrain]
    for bit, number in terrain.items():
        state.terrain[number] |= 1 << bit

    marks = [] if "town_marks" in given else _town_marks(table)
    state.town_marks = bits(given.each("town_marks", board._hex, marks))


def _town_marks(table: Table) -> list[int]:
    """Where the towns are, if the data does not say: a tile each on a player's largest groups."""
    state, board = table.state, table.board
    marks = []
    for seat, player in enumerate(state.players[: state.player_count]):
        tiles = len(codes.towns(player)) + state.turn.choices.towns * (seat == state.turn_player)
        bridges = [set(ends) for ends in codes.bridges(board, player)]
        groups: list[set[str]] = []
        for hex in codes.hexes(board, player.buildings & sum(state.terrain)):
            beside = set(board.neighbors(hex)).union(*(ends for ends in bridges if hex in ends))
            joined = {hex}.union(*(group for group in groups if group & beside))
            groups = [*(group for group in groups if not group & beside), joined]
        groups.sort(key=len, reverse=True)
        marks += [min(map(board._hex, group)) for group in groups[:tiles]]
    return marks
