"""The results of consecutive games, as arrays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Scores:
    """What statistics need: all of it can be read back from the rows of a file."""

    games: range
    turns: Integers
    decisions: Integers
    # By game and seat:
    entrants: Integers
    factions: Integers
    ranks: Integers
    vp: Integers
    forfeits: Mapping[tuple[int, int], str]  # the reason, by the game's index and the seat

    @property
    def forfeited(self) -> NDArray[np.bool_]:
        """By game and seat."""
        marks = np.zeros(self.vp.shape, np.bool_)
        for game, seat in self.forfeits:
            marks[game - self.games.start, seat] = True
        return marks


@dataclass(frozen=True)
class Outcomes(Scores):
    seeds: NDArray[np.uint64]
    round_tiles: Integers
    bonus_tiles: Integers  # a bit for each
    final_tile: Integers  # 0 for none
    vp_by_source: Integers

    @classmethod
    def of(
        cls,
        first: int,
        seeds: NDArray[np.uint64],
        lineups: Integers,
        games: Integers,
        seats: Integers,
        forfeits: Mapping[tuple[int, int], str],
    ) -> Outcomes:
        """Name the columns of `Series.outcomes()`, which may end before the schedule does."""
        count = len(games)
        return cls(
            games=range(first, first + count),
            forfeits=forfeits,
            seeds=seeds[:count],
            entrants=lineups[:count],
            turns=games[:, 0],
            decisions=games[:, 1],
            bonus_tiles=games[:, 2],
            final_tile=games[:, 3],
            round_tiles=games[:, 4:],
            factions=seats[:, :, 0],
            ranks=seats[:, :, 1],
            vp=seats[:, :, 2],
            vp_by_source=seats[:, :, 3:],
        )
