"""A run's games as a function of their index, so that any worker can play any of them."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica._engine.start import Start
from terramystica._model.action import Map
from terramystica._version import __version__
from terramystica.bots.entrants import Entrant
from terramystica.game import Game

_T = TypeVar("_T")
_ORDER_STREAM = 0x6F72646572


@dataclass(frozen=True)
class Plan:
    origin: Start | Game
    seed: int
    entrants: tuple[Entrant, ...]
    lineup: tuple[int, ...] | None  # the entrant in each seat; None in an arena
    rotate: bool
    random_picks: bool
    move_ms: int | None = None
    on_error: str = "raise"
    version: str = __version__
    token: str = field(default_factory=lambda: os.urandom(8).hex())  # of this start of the run

    @property
    def board(self) -> Map:
        return self.origin.board

    @property
    def players(self) -> int:
        return self.origin.players if isinstance(self.origin, Start) else len(self.origin.players)

    @property
    def is_native(self) -> bool:
        return all(entrant.built_in for entrant in self.entrants)

    @cached_property
    def starts(self) -> tuple[Start, ...]:
        """A game takes the one at its seed modulo their number. Empty from a position."""
        start = self.origin
        if not isinstance(start, Start):
            return ()
        starting_vp = tuple(start.setup.starting_vp or ())
        return tuple(
            replace(
                start,
                factions=_rotated(start.factions, places),
                setup=replace(start.setup, starting_vp=_rotated(starting_vp, places) or None),
            )
            for places in range(start.players if self.rotate else 1)
        )

    @cached_property
    def run_id(self) -> str:
        """Differs between runs whose games differ. The number of games plays no part."""
        origin = self.origin
        described = [
            self.version,
            self.board._to_data(),
            origin.native() if isinstance(origin, Start) else origin.to_bytes().hex(),
            self.seed,
            [(e.built_in._identity() if e.built_in else e.name, e.payment) for e in self.entrants],
            self.lineup,
            self.rotate,
            self.random_picks,
            *([self.move_ms] if self.on_error == "forfeit" else ()),
        ]
        # The letter keeps a spreadsheet from reading it as a number.
        return "r" + hashlib.sha256(json.dumps(described).encode()).hexdigest()[:12]

    def schedule(self, games: range) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
        """The seed of each game, and the entrant in each of its seats."""
        indices = np.arange(games.start, games.stop, dtype=np.int64)
        seats = np.arange(self.players)
        if self.lineup is not None:
            seeds = _sim.game_seeds(self.seed, indices)
            ways = self.players if self.rotate else 1
            lineups = np.array([_rotated(self.lineup, places) for places in range(ways)], np.uint8)
            return seeds, lineups[seeds % np.uint64(ways)]

        # An arena plays each set-up once for each entrant, moving them on by a seat every time.
        # Their order is drawn anew for each set-up, so that nobody always follows the same rival.
        count = len(self.entrants)
        setups, turns = np.divmod(indices, count)
        lots = (setups[:, None] * count + np.arange(1, count + 1)).ravel()
        drawn = _sim.game_seeds(_sim.derive_seed(self.seed, _ORDER_STREAM), lots)
        orders = drawn.reshape(-1, count).argsort(axis=1, kind="stable").astype(np.uint8)
        lineups = np.take_along_axis(orders, (seats + turns[:, None]) % count, axis=1)
        return _sim.game_seeds(self.seed, setups), lineups

    def opening(self, seed: int) -> Game:
        """The game with this seed before the bots' first action, under exact payment."""
        if isinstance(self.origin, Game):
            return self.origin.copy(history=True)
        start = self.starts[seed % len(self.starts)]
        return Game(start.players, start.factions, seed, start.board, start.rules, start.setup)


def _rotated(by_seat: tuple[_T, ...], places: int) -> tuple[_T, ...]:
    return by_seat[-places:] + by_seat[:-places]
