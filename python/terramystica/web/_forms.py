"""What the page's forms may say, and the games that come of them. No text is taken for a path."""

from __future__ import annotations

import base64
import binascii
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from terramystica.board import Board
from terramystica.enums import BonusTile, Faction, FinalTile, RoundTile
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.records import Record, loads
from terramystica.rules import PLAYER_COUNTS, Rules, Setup
from terramystica.view import words

_T = TypeVar("_T")
_MAX_RECORD_BYTES = 8 * 2**20  # as for any file
MAX_REQUEST_BYTES = _MAX_RECORD_BYTES * 3 // 2  # in base64, with its form

_RULES = {
    "fire_and_ice": "Fire & Ice factions",
    "fan_factions": "Fan factions",
    "final_scoring": "An extra final scoring tile",
    "landscapes": "Special landscapes",
    "mini_expansions": "Mini-expansions",
    "variable_turn_order": "Turn order by passing",
    "auction": "Auction",
    "bga": "As on Board Game Arena",
}
_FINE_RULES = {
    "landscape_prerequisites": "Some landscapes need a building first",
    "starting_vp_2017": "Starting VP from the 2017 table",
    "variable_version": "Version of the Riverwalkers and Shapeshifters",
    "errata_cultist_power": "Power for Cultists or Shapeshifters if all decline",
    "strict_darkling_sh": "Darklings ordain with their stronghold or never",
    "strict_chaosmagician_sh": "Passing ends the double action",
    "strict_leech": "Offers are answered in order",
    "keyless_tw8": "TW8 gives no key",
    "spade_rewards_on_use": "Spades are rewarded when used",
    "any_bowl_tokens": "Removed tokens come from any bowl",
    "older_fan_boards": "Three fan factions as Board Game Arena first had them",
}
_PARTS = {
    "mini_expansions": ("town-tiles", "shipping-bonus", "temple-scoring-tile"),
    "fire_and_ice": ("ice", "volcano", "variable"),
}
_VALUES: dict[str, list[Any]] = {
    "auction": [None, "fast", "open"],
    "variable_version": list(range(1, Rules().variable_version + 1)),
}
_OPTIONS = [field.name for field in fields(Rules) if not field.name.startswith("_")]


def given(form: object, name: str, kind: type[_T], default: _T | None = None) -> _T:
    """A field of JSON data, which must be there unless it has a default."""
    value = form.get(name) if isinstance(form, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise TerraMysticaError(f"expected {kind.__name__} for {name!r}, not {value!r:.60}")
    return value


def options() -> dict[str, Any]:
    """All that the forms offer."""
    labels, usual = _RULES | _FINE_RULES, Rules()
    return {
        "max_bytes": _MAX_RECORD_BYTES,
        "players": list(PLAYER_COUNTS),
        "usual_players": len(Game().players),
        "boards": Board.built_in_names(),
        "factions": {str(it): words.title(it) for it in sorted(Faction)},
        "rounds": {str(it): f"{it}: {words.effect(it)}" for it in RoundTile},
        "round_count": len(Game().round_tiles),
        "bonus": {str(it): f"{it}: {words.effect(it)}" for it in BonusTile},
        "final": {str(it): words.effect(it) for it in FinalTile},
        "rules": [
            {
                "name": name,
                "label": labels.get(name, name.replace("_", " ")),
                "usual": getattr(usual, name),
                "is_fine": name not in _RULES,
                "parts": _PARTS.get(name),
                "values": _VALUES.get(name),
            }
            for name in labels | dict.fromkeys(_OPTIONS)
            if name in _OPTIONS
        ],
    }


def new_game(form: object, players: int) -> Game:
    rules = given(form, "rules", dict, {})
    for name in rules.keys() - _OPTIONS:
        raise TerraMysticaError(f"there is no rule {name!r:.60}")
    factions = [it for it in given(form, "factions", list, []) if it]
    if 0 < len(factions) < players:
        raise TerraMysticaError("name a faction for every seat, or leave them all to be picked")
    seed = given(form, "seed", str, "").strip()
    if seed and not (seed.isdecimal() and len(seed) <= 20):
        raise TerraMysticaError(f"the seed must be a whole number, not {seed!r:.60}")
    setup = _setup(form)
    implied = Game(factions=factions or None, setup=Setup(final=setup.final)).rules
    # Who names a faction or a final tile wants its expansion, whatever the boxes say.
    needed = {it: getattr(implied, it) for it in _OPTIONS if not getattr(Rules(), it)}
    rules |= {name: value for name, value in needed.items() if value and not rules.get(name)}
    return Game(
        players, factions or None, int(seed) if seed else None, _board(form), Rules(**rules), setup
    )


def _setup(form: object) -> Setup:
    rounds = [tile or None for tile in given(form, "rounds", list, [])]
    return Setup(
        rounds if any(rounds) else None,
        given(form, "bonus", list, []) or None,
        given(form, "final", str, "") or None,
        given(form, "starting_vp", list, []) or None,
    )


def _board(form: object) -> Board | None:
    if text := given(form, "board_text", str, "").strip():
        return Board.parse(text)
    return Board.named(name) if (name := given(form, "board", str, "")) else None


@dataclass(frozen=True)
class Source:
    """A record's file, and the form that gives what it does not say."""

    base64: str
    given: dict[str, Any]

    @classmethod
    def of(
        cls,
        data: bytes,
        setup: Setup | None,
        holds: Mapping[Any, Any] | None,
        board: Board | None,
        turn_order: str | None,
    ) -> Source:
        setup = setup or Setup()
        form = {
            "rounds": setup.rounds,
            "bonus": setup.bonus,
            "final": setup.final,
            "starting_vp": setup.starting_vp,
            "holds": holds,
            "turn_order": turn_order,
            "board": board and board.name,
            "board_text": "\n".join(map(",".join, board.rows)) if board and not board.name else "",
        }
        return cls(base64.b64encode(data).decode(), form)

    def read(self) -> Record:
        try:
            data = base64.b64decode(self.base64, validate=True)
        except (binascii.Error, ValueError):
            raise TerraMysticaError("the record is not in base64") from None
        holds = {who: tile for who, tile in given(self.given, "holds", dict, {}).items() if tile}
        turn_order = given(self.given, "turn_order", str, "") or None
        return loads(data, _setup(self.given), holds, _board(self.given), turn_order)
