"""The arguments that start a game, checked once for `Game`, batches and simulations alike."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from terramystica._core import CODE, LIMIT
from terramystica._model.action import Map
from terramystica._model.layout import Layout, implies_2017_vp
from terramystica._util import checks
from terramystica._util.files import StrPath
from terramystica.enums import BonusTile, Faction, FinalTile, RoundTile
from terramystica.errors import TerraMysticaError
from terramystica.rules import Rules, Setup

_LEAGUE = Rules()
_OPEN_SETUP = Setup()


def resolve_seed(seed: int | None) -> int:
    """Check a seed, or draw one of at most 15 digits, which JSON tools and spreadsheets keep."""
    if seed is None:
        return int.from_bytes(os.urandom(6), "little")
    return checks.integer(seed, "seed", 0, 2**64 - 1)


def player_count(value: object, name: str) -> int:
    return checks.integer(value, name, LIMIT.MIN_PLAYERS, LIMIT.MAX_PLAYERS)


def implied_rules(factions: Iterable[Faction], setup: Setup) -> Rules:
    """The league's rules, with whatever the named factions and final tile need."""
    factions = tuple(factions)
    expanded = any(CODE.NEEDS_FIRE_AND_ICE[faction._number] for faction in factions)
    has_fans = any(faction.is_fan_faction for faction in factions)
    if not expanded and not has_fans and setup.final is None:
        return _LEAGUE
    return Rules(
        fire_and_ice=expanded, final_scoring=setup.final is not None, fan_factions=has_fans
    )


@dataclass(frozen=True)
class Start:
    """How a game begins, but for its seed and payment mode."""

    players: int
    factions: tuple[Faction, ...]  # empty if the players choose
    board: Map
    rules: Rules
    setup: Setup

    @classmethod
    def of(
        cls,
        board_class: type[Map],
        players: int | None = None,
        factions: Iterable[Faction | str] | None = None,
        board: Layout | StrPath | None = None,
        rules: Rules | None = None,
        setup: Setup | None = None,
    ) -> Start:
        named = () if factions is None else checks.sequence(factions, "factions")
        chosen = tuple(map(Faction, named))
        setup = _OPEN_SETUP if setup is None else setup
        if not isinstance(setup, Setup):
            raise TypeError(f"setup must be a Setup, not {type(setup).__name__}")
        rules = implied_rules(chosen, setup) if rules is None else rules
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
        if implies_2017_vp(board):
            rules = replace(rules, starting_vp_2017=True)
        if players is None:
            by_vp = len(setup.starting_vp or ()) or LIMIT.USUAL_PLAYERS
            players = by_vp if factions is None else len(chosen)
        players = player_count(players, "the number of players")
        if chosen and len(chosen) != players:
            raise TerraMysticaError(f"{players} players need {players} factions, not {len(chosen)}")
        return cls(players, chosen, board_class.of(board), rules, setup)

    def native(self) -> dict[str, Any]:
        """The fields of terra::Setup as plain numbers, without the seed."""
        options, auction, variable_version = self.rules._to_native()
        rounds = [-1 if t is None else RoundTile(t)._number for t in self.setup.rounds or ()]
        final = self.setup.final
        return {
            "players": self.players,
            "options": options,
            "auction": auction,
            "variable_version": variable_version,
            "factions": [faction._number for faction in self.factions],
            "round_tiles": rounds + [-1] * (LIMIT.ROUNDS - len(rounds)) if rounds else [],
            "bonus_tiles": [BonusTile(tile)._number for tile in self.setup.bonus or ()],
            "final_tile": 0 if final is None else FinalTile(final)._number + 1,
            "starting_vp": list(self.setup.starting_vp or ()),
        }
