"""The layout of `game.observation()` and `Batch.observations`.

>>> from terramystica import observation
>>> planes, vector = tm.Game(factions=["witches", "nomads"], seed=1).observation(1)
>>> vector[observation.FIELDS["player0.workers"]].tolist()  # the viewer's: the Nomads'
[2]
>>> int(planes[observation.PLANES["river"]].sum())
36
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica._core import LIMIT
from terramystica._engine.position import Position
from terramystica._util import checks

__all__ = ["FIELDS", "PLANES", "PLANES_SHAPE", "VECTOR_SIZE", "VERSION", "Observation"]

_planes, _fields = _sim.observation_layout()

VERSION: Final[int] = _sim.OBSERVATION_VERSION
"""Changes whenever the layout does. Store it with a trained network."""

PLANES: Final[Mapping[str, slice]] = MappingProxyType(_planes)
"""Where each named group of planes lies."""

FIELDS: Final[Mapping[str, slice]] = MappingProxyType(_fields)
"""Where each named field of the vector lies."""

_depth = max(part.stop for part in PLANES.values())
PLANES_SHAPE: Final[tuple[int, int, int]] = (_depth, LIMIT.ROWS, LIMIT.COLUMNS)
VECTOR_SIZE: Final[int] = max(part.stop for part in FIELDS.values())


class Observation(NamedTuple):
    """A position as one player sees it. In a batch, both arrays have a first axis of games."""

    planes: NDArray[np.uint8]
    """Zeros and ones, by plane, row and column."""
    vector: NDArray[np.int16]
    """All that is not on the map, as plain counts and flags."""


def observe(game: Position, seat: int) -> Observation:
    seat = checks.integer(seat, "the seat", 0, game._player_count - 1)
    return Observation(*_sim.observe(game._capsule(), seat))
