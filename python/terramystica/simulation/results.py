"""What a simulation and an arena report. `print` shows either as tables."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, NamedTuple

from terramystica._util.columns import aligned
from terramystica.enums import Faction


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    """How a faction, a seat or a bot fared in the games that it was in."""

    games: int
    mean_score: float
    mean_score_interval: Interval
    """Unbounded after one game."""
    win_rate: float
    """The share of its games that it won, from any of its seats. A tie shares the win."""
    win_rate_interval: Interval


@dataclass(frozen=True)
class Rating(Standing):
    """A bot's standing in an arena."""

    rating: float
    """On the Elo scale, averaging 0: 400 points more is 10 to 1 on finishing ahead."""
    rating_interval: Interval


@dataclass(frozen=True)
class _Run:
    games: int
    turns: int
    """Main actions and passes."""
    decisions: int
    """Choices between two or more actions."""
    seconds: float
    seed: int
    resumed: int
    """The games that were already in `out`. They count in everything but `seconds`."""

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON data, with None for an unbounded end of an interval."""
        return {field.name: _data(getattr(self, field.name)) for field in fields(self)}

    def _headline(self) -> str:
        games = max(self.games, 1)
        if self.resumed:
            pace = f"{self.resumed:,} of them played earlier"
        else:
            seconds = max(self.seconds, 1e-9)
            rate = self.games / seconds
            pace = (
                f"{rate:,.{0 if rate >= 100 else 2}f} games and "
                f"{self.decisions / seconds:,.0f} decisions a second"
            )
        return (
            f"{self.games:,} game{'s' * (self.games != 1)} from seed {self.seed} "
            f"in {self.seconds:.2f} s: {pace}\n"
            f"{self.turns / games:.1f} turns and {self.decisions / games:.1f} decisions a game"
        )


@dataclass(frozen=True)
class SimulationResult(_Run):
    """What `simulate` found."""

    mean_score: float
    by_faction: Mapping[Faction, Standing]
    """From the highest mean score to the lowest."""
    by_seat: tuple[Standing, ...]
    by_bot: Mapping[str, Standing]

    def __str__(self) -> str:
        factions = _rows("faction", self.by_faction)
        if len(self.by_faction) == len(self.by_seat) > 0:
            # The same factions in every game: the lead over the weakest is what an auction prices.
            scores = [standing.mean_score for standing in self.by_faction.values()]
            leads = ["lead", *(f"{score - min(scores):.1f}" for score in scores)]
            factions = [[*row, lead] for row, lead in zip(factions, leads, strict=True)]
        rows = [*factions, [], *_rows("seat", dict(enumerate(self.by_seat)))]
        if len(self.by_bot) > 1:
            rows += [[], *_rows("bot", self.by_bot)]
        return f"{self._headline()}; mean score {self.mean_score:.1f}\n\n{aligned(rows)}"


@dataclass(frozen=True)
class ArenaResult(_Run):
    """What `arena` found."""

    bots: Mapping[str, Rating]
    """From the highest rating to the lowest."""

    def __str__(self) -> str:
        header, *rows = _rows("bot", self.bots)
        for row, bot in zip(rows, self.bots.values(), strict=True):
            row += [f"{bot.rating:.0f}", "{:.0f} to {:.0f}".format(*bot.rating_interval)]
        return f"{self._headline()}\n\n{aligned([[*header, 'rating', '95% interval'], *rows])}"


def _rows(title: str, standings: Mapping[Any, Standing]) -> list[list[str]]:
    return [
        [title, "games", "mean score", "95% interval", "win rate", "95% interval"],
        *(
            [
                str(name),
                f"{standing.games:,}",
                f"{standing.mean_score:.1f}",
                "{:.1f} to {:.1f}".format(*standing.mean_score_interval) * (standing.games > 1),
                f"{standing.win_rate:.1%}",
                "{:.1%} to {:.1%}".format(*standing.win_rate_interval),
            ]
            for name, standing in standings.items()
        ),
    ]


def _data(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _data(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): _data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value
