"""Playing a stretch of a run's games: all that a worker does."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import Any

from terramystica import _sim
from terramystica._version import __version__
from terramystica.bots.conduct import blaming
from terramystica.bots.protocol import Bot, ask
from terramystica.errors import BotError, TerraMysticaError
from terramystica.game import Game
from terramystica.simulation.outcomes import Outcomes
from terramystica.simulation.plan import Plan
from terramystica.simulation.recording import Recorder

_RESET_STREAM = 0x7265736574


class Stop(_sim.Stop):
    """Ends the shards in this process early. Another process gets one of its own."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Stop, ()


@dataclass
class Failure:
    """A bot's fault, with the game as far as it got."""

    message: str
    bot: str
    game: int
    seat: int
    seed: int
    record: str
    cause: BaseException | None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "cause": None}  # a user's exception may not survive pickling


@dataclass
class Shard:
    outcomes: Outcomes
    seconds: float
    records: list[str] = field(default_factory=list)
    failure: Failure | None = None


def play_shard(plan: Plan, games: range, with_records: bool, stop: Stop) -> Shard:
    """Play `games` in order, until one fails or `stop` is set."""
    if plan.version != __version__:
        raise TerraMysticaError(
            f"a worker has terramystica {__version__}, and the run began with {plan.version}"
        )
    began = time.perf_counter()
    seeds, lineups = plan.schedule(games)
    one_by_one = with_records or not plan.is_native
    series = _sim.Series(
        plan.board._capsule(),
        [start.native() for start in plan.starts],
        plan.origin._capsule() if isinstance(plan.origin, Game) else None,
        plan.random_picks,
        [
            (e.built_in._native() if e.built_in else None, e.payment == "auto")
            for e in plan.entrants
        ],
        seeds,
        lineups,
        one_by_one,
    )
    records = []
    failure = None
    if one_by_one:
        table, recorder = _Table(plan, series, stop), Recorder(plan)
        for index, seed, lineup in zip(games, seeds.tolist(), lineups.tolist(), strict=True):
            failure = table.play(index, seed, lineup)
            if failure or stop.is_set():
                break
            series.finish()
            if with_records:
                records.append(recorder.dumps(seed, series.steps(), series.state()))
    else:
        series.play_all(stop)
    outcomes = Outcomes.of(games.start, seeds, lineups, *series.outcomes())
    return Shard(outcomes, time.perf_counter() - began, records, failure)


class _Table:
    """Seats the bots that are written in Python, and asks them when the core needs an answer."""

    def __init__(self, plan: Plan, series: _sim.Series, stop: Stop) -> None:
        self._plan = plan
        self._series = series
        self._stop = stop
        self._reusable: dict[tuple[int, int], Bot] = {}

    def play(self, index: int, seed: int, lineup: list[int]) -> Failure | None:
        plan, series = self._plan, self._series
        series.start()
        bots = {}
        try:
            for seat, number in enumerate(lineup):
                if not plan.entrants[number].built_in:
                    bots[seat] = self._seated(lineup, seat, seed)
            while (seat := series.advance(self._stop)) >= 0:
                entrant = plan.entrants[lineup[seat]]
                game = Game._from_native(plan.board, series.state(), entrant.payment, seed)
                series.apply(ask(bots[seat], game, entrant.name))
        except BotError as error:
            name = plan.entrants[lineup[seat]].name
            return Failure(str(error), name, index, seat, seed, self.record(seed), error.__cause__)
        return None

    def record(self, seed: int) -> str:
        game = self._plan.opening(seed)
        game._replay(self._series.steps())
        return game.record().dumps()

    def _seated(self, lineup: list[int], seat: int, seed: int) -> Bot:
        # A bot with no reset() is made anew for each game. Otherwise what it remembers would make
        # the results depend on where shards begin.
        entrant = self._plan.entrants[lineup[seat]]
        key = (lineup[seat], lineup[:seat].count(lineup[seat]))
        bot = self._reusable[key] if key in self._reusable else entrant.instance(key[1])
        if hasattr(bot, "reset"):
            self._reusable[key] = bot
            with blaming(entrant.name):
                # 31 bits suit every library's generator.
                bot.reset(seat, _sim.derive_seed(seed, _RESET_STREAM + seat) >> 33)
        return bot
