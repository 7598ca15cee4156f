"""Wald's sequential test of the paired difference between two bots."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from terramystica._util import checks
from terramystica.errors import TerraMysticaError
from terramystica.simulation.outcomes import Scores
from terramystica.simulation.results import Interval, Verdict
from terramystica.simulation.statistics import student

FEWEST_PAIRS = 8
_CAUTION = 10  # the variance counts as 1 + 10/n times its estimate, which early on may be too low


class SequentialTest:
    """Takes the games of an arena of two in any order, and judges them in their own."""

    def __init__(self, bounds: tuple[float, float] | None, error_rate: float) -> None:
        if not (checks.is_number(error_rate) and 0 < error_rate < 0.5):
            raise TerraMysticaError(
                f"the error rate must lie between 0 and 0.5, not {error_rate!r:.60}"
            )
        self.bounds = None if bounds is None else _checked(bounds)
        self._threshold = math.log((1 - error_rate) / error_rate)
        self._waiting: dict[int, float] = {}  # the first bot's lead, by game
        self.pairs = 0
        self.difference = 0.0
        self._squares = 0.0
        self._verdict: Verdict = "undecided"

    def add_games(self, scores: Scores) -> bool:
        """Returns whether there is a verdict."""
        first, second = (
            np.mean(scores.vp, axis=1, where=scores.entrants == number) for number in (0, 1)
        )
        self._waiting.update(zip(scores.games, (first - second).tolist(), strict=True))
        while self._verdict == "undecided":
            pair = 2 * self.pairs, 2 * self.pairs + 1
            if not all(game in self._waiting for game in pair):
                return False
            self.add_pair(sum(map(self._waiting.pop, pair)) / 2)
        return True

    def add_pair(self, difference: float) -> None:
        self.pairs += 1
        step = difference - self.difference
        self.difference += step / self.pairs
        self._squares += step * (difference - self.difference)
        if self.bounds is None or self.pairs < FEWEST_PAIRS:
            return
        low, high = self.bounds
        # The log-likelihood ratio of two normal means is this over the variance, which may be 0.
        evidence = self.pairs * (high - low) * (self.difference - (low + high) / 2)
        if abs(evidence) > self._threshold * self._variance * (1 + _CAUTION / self.pairs):
            self._verdict = "better" if evidence > 0 else "not better"

    @property
    def verdict(self) -> Verdict:
        if self.bounds is not None:
            return self._verdict
        low, high = self.interval
        return "better" if low > 0 else "not better" if high <= 0 else "undecided"

    @property
    def interval(self) -> Interval:
        if self.pairs < 2:
            return Interval(-math.inf, math.inf)
        reach = student(self.pairs - 1) * math.sqrt(self._variance / self.pairs)
        return Interval(self.difference - reach, self.difference + reach)

    @property
    def _variance(self) -> float:
        return self._squares / (self.pairs - 1)


def _checked(bounds: Any) -> tuple[float, float]:
    match bounds:
        case [low, high] if checks.is_number(low) and checks.is_number(high) and low < high:
            return float(low), float(high)
    raise TerraMysticaError(f"sprt must be two leads in VP, the lower first, not {bounds!r:.60}")
