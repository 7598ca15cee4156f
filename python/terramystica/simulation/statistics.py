"""Means, win rates and ratings with 95% intervals, in memory that does not grow with the games.

Totals are kept as integers, so the order in which shards finish cannot change a digit.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from terramystica.enums import Faction
from terramystica.simulation.outcomes import Integers, Scores
from terramystica.simulation.results import Interval, Standing

_Z = 1.959964
_PARTS = 60  # of a win or a VP: it divides among any number of seats
_ELO = 400 / math.log(10)


class Totals:
    """Scores and wins by faction, seat or entrant."""

    def __init__(self, groups: int) -> None:
        self._sums = np.zeros((4, groups), dtype=object)

    def add(self, groups: Integers, vp: Integers, wins: Integers) -> None:
        """By game and seat, where no group has two seats in a game."""
        self._add(groups.ravel(), vp.ravel() * float(_PARTS), wins.ravel())

    def add_pooled(self, groups: Integers, vp: Integers, wins: Integers) -> None:
        """By game and seat. A group's seats in one game count once, with their mean score."""
        size = self._sums.shape[1]
        cells = (np.arange(len(groups))[:, None] * size + groups).ravel()
        seats = np.bincount(cells)
        (taken,) = seats.nonzero()
        mean = np.bincount(cells, vp.ravel())[taken] * _PARTS / seats[taken]
        self._add(taken % size, mean, np.bincount(cells, wins.ravel())[taken])

    def _add(self, groups: Integers, parts: NDArray[Any], wins: NDArray[Any]) -> None:
        # A shard's sums are whole numbers, far too small for a float to round.
        size = self._sums.shape[1]
        sums = [np.bincount(groups, each, size) for each in (None, parts, parts * parts, wins)]
        self._sums += np.array(sums).astype(np.int64).astype(object)

    def standings(self) -> dict[int, Standing]:
        """Of the groups that played."""
        return {
            group: Standing(
                games,
                total / _PARTS / games,
                _mean_interval(games, total, squares),
                wins / _PARTS / games,
                _wilson_interval(games, wins / _PARTS / games),
            )
            for group, (games, total, squares, wins) in enumerate(self._sums.T.tolist())
            if games
        }


class Pairings:
    """How often each entrant of an arena finished ahead of each other, in half points."""

    _LOTS = 256  # set-ups are pooled into this many, which are resampled whole

    def __init__(self, entrants: int) -> None:
        self._points = np.zeros((self._LOTS, entrants, entrants), np.int64)
        self._games = np.zeros(self._LOTS, np.int64)

    def add(self, scores: Scores) -> None:
        setups = np.arange(scores.games.start, scores.games.stop) // self._points.shape[1]
        lots, who, ranks = setups % self._LOTS, scores.entrants, scores.ranks
        points = np.sign(ranks[:, None, :] - ranks[:, :, None]).astype(np.int64) + 1
        np.add.at(self._points, (lots[:, None, None], who[:, :, None], who[:, None, :]), points)
        self._games += np.bincount(lots, minlength=self._LOTS)

    def ratings(self) -> list[tuple[float, Interval]]:
        """Bradley-Terry ratings on the Elo scale, with intervals from a Bayesian bootstrap.

        Every pair starts with one win each way, which keeps an unbeaten bot's rating finite.
        """
        size = self._points.shape[1]
        played = self._games > 0
        wins = self._points[played] / 2
        setups = np.ceil(self._games[played] / size)
        random = np.random.default_rng(0)
        weights = random.gamma(setups, size=(2000, len(setups))) / setups
        priors = random.exponential(size=(len(weights), size, size))
        best = _bradley_terry(wins.sum(axis=0, keepdims=True) + 1)[0]
        resampled = _bradley_terry(np.tensordot(weights, wins, 1) + priors)
        low, high = np.quantile(resampled, [0.025, 0.975], axis=0)
        # A bootstrap over a few set-ups is too sure of itself: widen it to Student's interval.
        freedom = max(len(setups) - 1, 1)
        widening = student(freedom) / _Z * math.sqrt(1 + 2 / freedom)
        low, high = (best + widening * (end - best) for end in (low, high))
        rows = np.round([best, np.minimum(low, best), np.maximum(high, best)], 1) + 0.0
        return [(rating, Interval(*ends)) for rating, *ends in rows.T.tolist()]


class Scoreboard:
    """All that a run reports."""

    def __init__(self, players: int, entrants: int, with_pairings: bool) -> None:
        self.games = self.turns = self.decisions = self.vp = 0
        self.by_faction = Totals(len(Faction))
        self.forfeits: dict[tuple[int, int], tuple[int, str]] = {}  # the entrant and the reason
        self.by_seat = Totals(players)
        self.by_entrant = Totals(entrants)
        self.pairings = Pairings(entrants) if with_pairings else None

    def add(self, scores: Scores) -> None:
        self.games += len(scores.games)
        self.turns += int(scores.turns.sum(dtype=np.int64))
        self.decisions += int(scores.decisions.sum(dtype=np.int64))
        self.vp += int(scores.vp.sum(dtype=np.int64))
        won = (scores.ranks == 1) & ~scores.forfeited
        wins = won * (_PARTS // np.maximum(won.sum(axis=1, keepdims=True), 1))
        for (game, seat), reason in scores.forfeits.items():
            self.forfeits[game, seat] = (
                int(scores.entrants[game - scores.games.start, seat]),
                reason,
            )
        seats = np.broadcast_to(np.arange(won.shape[1]), won.shape)
        self.by_faction.add(scores.factions, scores.vp, wins)
        self.by_seat.add(seats, scores.vp, wins)
        self.by_entrant.add_pooled(scores.entrants, scores.vp, wins)
        if self.pairings:
            self.pairings.add(scores)


def _mean_interval(games: int, total: int, squares: int) -> Interval:
    if games < 2:
        return Interval(-math.inf, math.inf)
    variance = (games * squares - total * total) / (games * (games - 1))
    reach = student(games - 1) * math.sqrt(variance / games) / _PARTS
    return Interval(total / _PARTS / games - reach, total / _PARTS / games + reach)


def student(freedom: int) -> float:
    """The 97.5% point of Student's t: a table, then the Cornish-Fisher series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555849 / freedom**3


def _wilson_interval(games: int, rate: float) -> Interval:
    weight = _Z * _Z / games
    middle = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    return Interval(max(0.0, min(middle - reach, rate)), min(1.0, max(middle + reach, rate)))


def _bradley_terry(wins: NDArray[Any]) -> NDArray[Any]:
    """For each matrix of wins, the ratings that average 0 and make it likeliest, by Newton."""
    size = wins.shape[1]
    wins = wins * (1 - np.eye(size))
    meetings = wins + wins.transpose(0, 2, 1)
    strength = np.zeros(wins.shape[:2])
    for _ in range(100):
        chance = 1 / (1 + np.exp(strength[:, None, :] - strength[:, :, None]))
        surplus = (wins - meetings * chance).sum(axis=2)
        weight = meetings * chance * (1 - chance)
        # Adding 1 everywhere pins the mean, which the games leave free.
        curvature = np.eye(size) * weight.sum(axis=2, keepdims=True) - weight + 1
        step = np.linalg.solve(curvature, surplus[:, :, None])[:, :, 0]
        longest = np.abs(step).max(axis=1, keepdims=True)
        strength += step / np.maximum(longest, 1)
        if longest.max() < 1e-7:
            break
    return strength * _ELO
