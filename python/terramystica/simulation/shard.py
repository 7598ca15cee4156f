"""Playing a stretch of a run's games: all that a worker does."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import Any

from terramystica import _sim
from terramystica._version import __version__
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.simulation.bench import bench_for, worker_id
from terramystica.simulation.outcomes import Outcomes
from terramystica.simulation.plan import Plan
from terramystica.simulation.recording import Recorder
from terramystica.simulation.table import Fault, Table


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
    worker: str = field(default_factory=worker_id)


def play_shard(plan: Plan, games: range, with_records: bool, stop: Stop) -> Shard:
    """Play `games` in order, until one fails or `stop` is set."""
    if plan.version != __version__:
        raise TerraMysticaError(
            f"a worker has terramystica {__version__}, and the run began with {plan.version}"
        )
    began = time.perf_counter()
    seeds, lineups = plan.schedule(games)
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
        with_records or not plan.is_native,
    )
    records: list[str] = []
    forfeits: dict[tuple[int, int], str] = {}
    failure = None
    if with_records or not plan.is_native:
        recorder = Recorder(plan)
        with bench_for(plan, stop.is_set) as bench:
            for index, seed, lineup in zip(games, seeds.tolist(), lineups.tolist(), strict=True):
                table = Table(plan, series, bench, stop, seed, lineup)
                try:
                    table.play()
                    if stop.is_set():
                        break
                    series.finish()
                    forfeits |= {(index, seat): why for seat, why in table.forfeits.items()}
                    if with_records:
                        records.append(recorder.dumps(seed, series.steps(), series.state()))
                    table.tell_result()
                except Fault as fault:
                    seat, error = fault.seat, fault.error
                    name, record = plan.entrants[lineup[seat]].name, _so_far(plan, series, seed)
                    failure = Failure(str(error), name, index, seat, seed, record, error.__cause__)
                    break
                bench.end_game()
    else:
        series.play_all(stop)
    outcomes = Outcomes.of(games.start, seeds, lineups, *series.outcomes(), forfeits)
    return Shard(outcomes, time.perf_counter() - began, records, failure)


def _so_far(plan: Plan, series: _sim.Series, seed: int) -> str:
    game = plan.opening(seed)
    game._replay(series.steps())
    return game.record().dumps()
