"""What a simulation and an arena report. `print` shows either as tables."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal, NamedTuple

from terramystica._util.columns import aligned
from terramystica._util.files import printable
from terramystica.enums import Faction

Verdict = Literal["better", "not better", "undecided"]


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
class Gain:
    """How much better a faction fared on a run's board than on the one compared with it."""

    games: int
    """The seeds for which it played on both."""
    mean_score: float
    mean_score_interval: Interval
    lead: float
    """In VP over the mean of the other players, which a board that is kind to all leaves at 0."""
    lead_interval: Interval
    win_rate: float
    win_rate_interval: Interval


@dataclass(frozen=True)
class Forfeit:
    """A game that a bot lost by a fault, under `on_error="forfeit"`."""

    bot: str
    game: int
    seed: int
    seat: int
    reason: str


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
    forfeits: tuple[Forfeit, ...] = field(default=(), kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON data, with None for an unbounded end of an interval."""
        return {name: value for name, value in _data(self).items() if value is not None}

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
    compared_with: str | None = None
    """The name of the board given as `compare`, or `"custom"`."""
    gains: Mapping[Faction, Gain] | None = None
    """Against that board, from the greatest gain in lead to the least."""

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
        parts = [f"{self._headline()}; mean score {self.mean_score:.1f}", aligned(rows)]
        if self.gains is not None:
            parts.append(f"Gain or loss against the board {self.compared_with}, on the same seeds:")
            parts.append(aligned(_gain_rows(self.gains)))
        if any(re.match(r"random($|[(#])", name) for name in self.by_bot):
            parts.append("With random bots, this shows nothing about balance: use --bots fast.")
        return "\n\n".join(parts) + _forfeit_lines(self.forfeits)


@dataclass(frozen=True)
class ArenaResult(_Run):
    """What `arena` found."""

    bots: Mapping[str, Rating]
    """From the highest rating to the lowest."""

    def __str__(self) -> str:
        header, *rows = _rows("bot", self.bots)
        for row, bot in zip(rows, self.bots.values(), strict=True):
            row += [f"{bot.rating:.0f}", "{:.0f} to {:.0f}".format(*bot.rating_interval)]
        table = aligned([[*header, "rating", "95% interval"], *rows])
        return f"{self._headline()}\n\n{table}{_forfeit_lines(self.forfeits)}"


@dataclass(frozen=True)
class Comparison:
    """What `compare` found."""

    bots: tuple[str, str]
    verdict: Verdict
    """Of the first bot: `"better"`, `"not better"`, or `"undecided"` if the games ran out."""
    difference: float
    """The first bot's mean VP less the second's."""
    interval: Interval
    games: int
    """Those that the verdict rests on."""
    sprt: tuple[float, float] | None
    error_rate: float
    seconds: float
    seed: int
    forfeits: tuple[Forfeit, ...]

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON data, with None for an unbounded end of an interval."""
        return dict(_data(self))

    def __str__(self) -> str:
        first, second = map(printable, self.bots)
        low, high = self.interval
        test = "no sequential test"
        if self.sprt is not None:
            test = "a lead of {:g} against {:g} VP".format(*self.sprt)
            test += f", with an error rate of {100 * self.error_rate:g}%"
        return (
            f"{self.games:,} games from seed {self.seed} in {self.seconds:.2f} s\n"
            f"{first} against {second}: {self.difference:+.2f} VP, "
            f"95% interval {low:+.2f} to {high:+.2f}\n"
            f"{self.verdict} ({test}){_forfeit_lines(self.forfeits)}"
        )


def _forfeit_lines(forfeits: tuple[Forfeit, ...]) -> str:
    counts = Counter(bot for bot, _ in {(it.bot, it.game): None for it in forfeits})
    firsts = {it.bot: it for it in reversed(forfeits)}
    return "\n" * bool(counts) + "".join(
        printable(
            f"\n{bot} forfeited in {count:,} game{'s' * (count != 1)}; first in game "
            f"{firsts[bot].game}, seed {firsts[bot].seed}: {firsts[bot].reason}"
        )
        for bot, count in counts.items()
    )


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


def _gain_rows(gains: Mapping[Faction, Gain]) -> list[list[str]]:
    def cells(value: float, interval: Interval, form: str) -> list[str]:
        is_known = math.isfinite(interval.low)
        return [format(value, form), f"{interval.low:{form}} to {interval.high:{form}}" * is_known]

    measures = ("mean score", "lead", "win rate")
    return [
        ["faction", "games", *(title for name in measures for title in (name, "95% interval"))],
        *(
            [
                str(faction),
                f"{gain.games:,}",
                *cells(gain.mean_score, gain.mean_score_interval, "+.1f"),
                *cells(gain.lead, gain.lead_interval, "+.1f"),
                *cells(gain.win_rate, gain.win_rate_interval, "+.1%"),
            ]
            for faction, gain in gains.items()
        ),
    ]


def _data(value: Any) -> Any:
    if is_dataclass(value):
        return {part.name: _data(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): _data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value
