"""What each faction gains or loses on one board against another, from games on the same seeds."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from terramystica.enums import Faction
from terramystica.simulation.outcomes import Integers, Scores
from terramystica.simulation.results import Gain, Interval
from terramystica.simulation.statistics import student

_Floats = NDArray[np.float64]


class Finishes:
    """The faction, score and rank of every seat of a run: four bytes each."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[Integers, Integers, Integers]] = {}

    def add(self, scores: Scores) -> None:
        self._parts[scores.games.start] = (
            scores.factions.astype(np.uint8),
            scores.vp.astype(np.int16),
            scores.ranks.astype(np.uint8),
        )

    def in_order(self) -> list[Integers]:
        parts = [self._parts[first] for first in sorted(self._parts)]
        return [np.concatenate(column) for column in zip(*parts, strict=True)]


def gains(here: Finishes, there: Finishes) -> dict[Faction, Gain]:
    """For the factions that played on both boards, from the greatest gain in lead to the least."""
    runs = here.in_order(), there.in_order()
    found = {}
    for number in np.intersect1d(runs[0][0], runs[1][0]).tolist():
        (games, ours), (others, theirs) = (_measures(number, *run) for run in runs)
        _, *paired = np.intersect1d(games, others, assume_unique=True, return_indices=True)
        score, lead, wins = (_difference(a, b, *paired) for a, b in zip(ours, theirs, strict=True))
        found[Faction._of(number)] = Gain(len(paired[0]), *score, *lead, *_as_rate(*wins))
    return dict(sorted(found.items(), key=lambda row: -row[1].lead))


def _as_rate(difference: float, interval: Interval) -> tuple[float, Interval]:
    """Two rates differ by at most 1. An endless interval stays, as the sign of too few games."""
    low, high = interval
    return difference, interval if math.isinf(high) else Interval(max(low, -1.0), min(high, 1.0))


def _measures(
    faction: int, factions: Integers, vp: Integers, ranks: Integers
) -> tuple[Integers, list[_Floats]]:
    """The faction's games, and its score, its lead over the others' mean and its win in each."""
    games, seats = np.nonzero(factions == faction)
    score = vp[games, seats].astype(np.float64)
    others = (vp[games].sum(axis=1, dtype=np.int64) - score) / (vp.shape[1] - 1)
    wins = (ranks[games, seats] == 1) / (ranks[games] == 1).sum(axis=1)
    return games, [score, score - others, wins]


def _difference(a: _Floats, b: _Floats, in_a: Integers, in_b: Integers) -> tuple[float, Interval]:
    """Student's paired interval, which also holds if bots pick and only some games are pairs."""
    difference = float(a.mean() - b.mean())
    fewest = min(len(a), len(b))
    if fewest < 2:
        return difference, Interval(-math.inf, math.inf)
    ours, theirs = (a - a.mean()) / len(a), (b - b.mean()) / len(b)
    variance = ours @ ours + theirs @ theirs - 2 * ours[in_a] @ theirs[in_b]
    reach = student(fewest - 1) * math.sqrt(max(variance, 0) * fewest / (fewest - 1))
    return difference, Interval(difference - reach, difference + reach)
