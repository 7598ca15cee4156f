"""Many games between bots: simulations and arenas, on one thread or on a cluster."""

from terramystica.simulation.output import RowTable
from terramystica.simulation.results import (
    ArenaResult,
    Comparison,
    Forfeit,
    Gain,
    Interval,
    Rating,
    SimulationResult,
    Standing,
)
from terramystica.simulation.run import arena, compare, simulate

__all__ = [
    "ArenaResult",
    "Comparison",
    "Forfeit",
    "Gain",
    "Interval",
    "Rating",
    "RowTable",
    "SimulationResult",
    "Standing",
    "arena",
    "compare",
    "simulate",
]
