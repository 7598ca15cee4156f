"""A position as JSON data, with every field spelled out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from terramystica._core import CODE
from terramystica._engine.position import Position
from terramystica._engine.position_data import CHOICE_COUNTS, FORMAT, VERSION
from terramystica._model import codes
from terramystica._model.holdings import OWN_FIELDS
from terramystica._util import checks
from terramystica.enums import Cult, Phase
from terramystica.snapshots import Goods, Owed

_PLAYER = (
    *("faction", "color", "home", "vp", "vp_by_source", "coins", "workers", "priests", "power"),
    *("cults", "keys", "shipping", "digging", "range", "buildings", "bridges", "bonus", "favors"),
    *("towns", "used", "unlocked", "shifts", "may_ordain", "owed", "passed", "dropped"),
)


def to_dict(game: Position, viewer: int | None) -> dict[str, Any]:
    state, board, count = game._state(), game.board, game._player_count
    rules = game.rules
    if viewer is not None:
        viewer = checks.integer(viewer, "viewer", 0, count - 1)
    players = [{name: _plain(getattr(it, name)) for name in _PLAYER} for it in game.players]
    for seat, player in enumerate(players):
        if state.forfeited >> seat & 1:
            player["forfeited"] = True
    for player, it in zip(players, game.players, strict=True):
        names = [name for name in OWN_FIELDS.get(it.faction, ()) if name != "town_tiles"]
        holdings = it.holdings
        player.update({name: _plain(getattr(holdings, name)) for name in names})
    if game.phase is Phase.AUCTION:
        for seat, player in enumerate(players):
            player.update(_bids(state.players[seat], count, viewer in (None, seat)))
    return {
        "format": FORMAT,
        "version": VERSION if rules._names_fans else 1,
        "board": board._to_data(),
        "rules": rules._to_data(),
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
        "bonus_coins": _plain(game.bonus_supply),
        "power_actions_used": _plain(game.power_actions_used),
        "cult_slots": _plain(game.cult_slots),
        "offers": [
            vars(it) | {"flags": _flags(it.flags, CODE.OFFER_FLAGS)} for it in game._raw_offers()
        ],
        "turn": _turn(state.turn, board._names) | _errand(state.errand, board._names),
    }


def _plain(value: object) -> Any:
    """Names as strings, and tuples as lists or, if their fields have names, as dicts."""
    if isinstance(value, Owed):
        return value._asdict()
    if isinstance(value, Goods):
        return {"coins": value.coins, "workers": value.workers, "priests": value.priests}
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def _flags(bits: int, names: Sequence[str]) -> list[str]:
    return [name for bit, name in enumerate(names) if bits >> bit & 1]


def _bids(raw: SimpleNamespace, count: int, is_seen: bool) -> dict[str, Any]:
    maxima = [bid for bid in raw.maxima[:count] if bid != CODE.NO_BID]
    sealed = {"maxima": maxima} if is_seen else {"hidden_maxima": len(maxima)}
    return {"holder": codes.optional(raw.holder), "price": raw.price, **sealed}


def _errand(errand: SimpleNamespace, names: Sequence[str | None]) -> dict[str, Any]:
    data = vars(errand) | {"hex": names[errand.hex] if errand.hex else None}
    return {"errand": data} if any(vars(errand).values()) else {}


def _turn(turn: SimpleNamespace, names: Sequence[str | None]) -> dict[str, Any]:
    choices, digging = turn.choices, turn.digging
    return {
        "started": bool(turn.started),
        "actions_left": turn.actions_left,
        "held_back": _plain(Cult._in(turn.held_back)),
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
