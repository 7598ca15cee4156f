"""The match that a new network must win to take the place of the best so far."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from terramystica.bots.builtin import BuiltIn
from terramystica.simulation import arena

# Equal shares of the match.
_TABLES: tuple[dict[str, Any], ...] = (
    {"players": 4},
    {"players": 4, "fire_and_ice": True},
    {"players": 4, "board": "fjords", "fire_and_ice": True, "fan_factions": True},
    {"players": 2, "board": "loon-lakes"},
)


@dataclass(frozen=True)
class Generation:
    """A network that has been trained and has played its match."""

    number: int
    hours: float
    """Of training so far, by the clock."""
    games: int
    """Of self-play so far."""
    mean_score: float | None
    """In its self-play with four players on the original map, exploring included."""
    value_error: float
    """The root of the mean squared distance to its targets, in VP."""
    policy_error: float
    """The mean distance to its targets, in nats."""
    lead: float | None
    """In VP over the best network before it, if there was one."""
    passed: bool


def lead_over(challenger: Path, holder: Path, games: int, seed: int, threads: int) -> float:
    """The challenger's mean score less the holder's, with each in every seat of every set-up."""
    # With no tree, a bot rests on both the policy and the value, and a match takes seconds.
    bots = [BuiltIn("best", {"iterations": 0, "weights": path}) for path in (challenger, holder)]
    pairs = max(games // (2 * len(_TABLES)), 1)
    lead = 0.0
    for table in _TABLES:
        standings = arena(bots, 2 * pairs, seed=seed, threads=threads, **table).bots
        lead += standings[bots[0].name].mean_score - standings[bots[1].name].mean_score
    return lead / len(_TABLES)
