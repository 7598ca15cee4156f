"""A position as JSON data, with every field spelled out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from terramystica._core import CODE
from terramystica._engine.position_data import CHOICE_COUNTS, FORMAT, VERSION
from terramystica._model import codes
from terramystica._util import checks
from terramystica.enums import Cult, Phase
from terramystica.player import Player

if TYPE_CHECKING:
    from terramystica._engine.position import Position


def to_dict(game: Position, viewer: int | None) -> dict[str, Any]:
    state, board, count = game._state(), game.board, game._player_count
    if viewer is not None:
        viewer = checks.integer(viewer, "viewer", 0, count - 1)
    players = [_player(player) for player in game.players]
    if game.phase is Phase.AUCTION:
        for seat, player in enumerate(players):
            player.update(_bids(state.players[seat], count, viewer in (None, seat)))
    return {
        "format": FORMAT,
        "version": VERSION,
        "board": board._to_data(),
        "rules": game.rules._to_data(),
        "setup": game.setup._to_data(),
        "seed": game.seed,
        "payment": game.payment,
        "round": game.round,
        "phase": str(game.phase),
        "setup_step": state.setup_step,
        "turn_player": state.turn_player,
        "turn_order": state.order[:count],
        "answer_order": state.ring[:count],
        "first_to_pass": codes.optional(state.first_to_pass),
        "players": players,
        "terrain": {
            hex.name: str(hex.terrain)
            for hex in map(game.__getitem__, board.land)
            if hex.building or hex.terrain is not board[hex.name].terrain
        },
        "town_marks": codes.hexes(board, state.town_marks),
        "bonus_coins": {str(tile): coins for tile, coins in game.bonus_supply.items()},
        "power_actions_used": _strings(game.power_actions_used),
        "cult_slots": {str(cult): list(seats) for cult, seats in game.cult_slots.items()},
        "offers": [
            vars(it) | {"flags": _flags(it.flags, CODE.OFFER_FLAGS)} for it in game._raw_offers()
        ],
        "turn": _turn(state.turn, board._names),
    }


def _strings(names: Iterable[str]) -> list[str]:
    return [str(name) for name in names]


def _string(name: str | None) -> str | None:
    return name and str(name)


def _flags(bits: int, names: Sequence[str]) -> list[str]:
    return [name for bit, name in enumerate(names) if bits >> bit & 1]


def _player(player: Player) -> dict[str, Any]:
    return {
        "faction": _string(player.faction),
        "color": _string(player.color),
        "home": _string(player.home),
        "vp": player.vp,
        "vp_by_source": player.vp_by_source,
        "coins": player.coins,
        "workers": player.workers,
        "priests": player.priests,
        "power": list(player.power),
        "cults": list(player.cults),
        "keys": player.keys,
        "shipping": player.shipping,
        "digging": player.digging,
        "range": player.range,
        "buildings": {hex: str(building) for hex, building in player.buildings.items()},
        "bridges": [list(ends) for ends in player.bridges],
        "bonus": _string(player.bonus),
        "favors": _strings(player.favors),
        "towns": _strings(player.towns),
        "used": _strings(player.used),
        "unlocked": _strings(player.unlocked),
        "shifts": player.shifts,
        "may_ordain": player.may_ordain,
        "owed": player.owed._asdict(),
        "passed": player.passed,
        "dropped": player.dropped,
    }


def _bids(raw: SimpleNamespace, count: int, is_seen: bool) -> dict[str, Any]:
    maxima = [bid for bid in raw.maxima[:count] if bid != CODE.NO_BID]
    sealed = {"maxima": maxima} if is_seen else {"hidden_maxima": len(maxima)}
    return {"holder": codes.optional(raw.holder), "price": raw.price, **sealed}


def _turn(turn: SimpleNamespace, names: Sequence[str | None]) -> dict[str, Any]:
    choices, digging = turn.choices, turn.digging
    return {
        "started": bool(turn.started),
        "actions_left": turn.actions_left,
        "held_back": _strings(Cult._in(turn.held_back)),
        **{name: getattr(choices, name) for name in CHOICE_COUNTS},
        "grant": codes.GRANTS[choices.grant],
        "volcano": bool(choices.volcano),
        "hexes_left": digging.hexes_left,
        "may_buy": bool(digging.may_buy),
        "bought": bool(digging.bought),
        "extras": _flags(digging.extras, CODE.EXTRAS),
        "jump": names[digging.jump],
        "off_home": names[digging.off_home],
        "transformed": [names[bit] for bit in digging.made_home if names[bit]],
    }
