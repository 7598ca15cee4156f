"""Fitting the step from expected scores to chances of winning."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica.training._weights import SHAPE

_TRIED = np.geomspace(0.2, 3, 80)


def usual_halvings() -> NDArray[np.float32]:
    return np.full((1, SHAPE.max_players + 1), 0.7, np.float32)


def fit_halvings(weights: _sim.Weights, seed: int, games: int, threads: int) -> NDArray[np.float32]:
    """For each number of players, the deficit in spreads that halves the odds of winning.

    It plays games of its own. Those that train explore, and would make every lead look less safe.
    """
    players, spreads, scores, finals = _sim.outcomes(weights, seed, games, threads)
    halvings = usual_halvings()
    for count in np.unique(players):
        rows = players == count
        leads = scores[rows, :count] / spreads[rows, None]
        leads -= leads.max(1, keepdims=True)
        winners = leads[np.arange(len(leads)), finals[rows, :count].argmax(1)]
        surprise = [
            (np.log2(np.exp2(leads / halving).sum(1)) - winners / halving).mean()
            for halving in _TRIED
        ]
        halvings[0, count] = _TRIED[np.argmin(surprise)]
    return halvings
