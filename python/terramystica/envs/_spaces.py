"""Observations and masks in Gymnasium's terms, which PettingZoo uses too."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from terramystica import NUM_ACTIONS, observation
from terramystica.game import Game

Arrays = dict[str, NDArray[Any]]


def observation_space(version: int) -> spaces.Space[Any]:
    form = observation.layout(version=version)
    limits = np.iinfo(np.int16)
    return spaces.Dict(
        planes=spaces.Box(0, 1, form.planes_shape, np.uint8),
        vector=spaces.Box(limits.min, limits.max, (form.vector_size,), np.int16),
    )


def arrays(seen: observation.Observation) -> Arrays:
    return {"planes": seen.planes, "vector": seen.vector}


def action_mask(game: Game, seat: int) -> NDArray[np.int8]:
    """All zero unless `seat` must decide. `Discrete.sample` takes no other type."""
    if game.current_player != seat:
        return np.zeros(NUM_ACTIONS, np.int8)
    return game.legal_mask().view(np.int8)


def next_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))
