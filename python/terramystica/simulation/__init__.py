"""Many games between bots: simulations and arenas, on one thread or on a cluster."""

from terramystica.simulation.results import (
    ArenaResult,
    Gain,
    Interval,
    Rating,
    SimulationResult,
    Standing,
)
from terramystica.simulation.run import arena, simulate

__all__ = [
    "ArenaResult",
    "Gain",
    "Interval",
    "Rating",
    "SimulationResult",
    "Standing",
    "arena",
    "simulate",
]
