"""Carrying out a plan: resume, play, write, count."""

from __future__ import annotations

import errno
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from terramystica._util.files import StrPath
from terramystica._util.threads import has_gil, resolve_threads
from terramystica.errors import BotError, TerraMysticaError
from terramystica.simulation import workers
from terramystica.simulation.outcomes import Scores
from terramystica.simulation.output import RecordFolder, RowFile
from terramystica.simulation.plan import Plan
from terramystica.simulation.results import Forfeit
from terramystica.simulation.shard import Failure
from terramystica.simulation.statistics import Scoreboard

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Execution:
    """How a run is carried out. None of it changes a game."""

    threads: int | None
    executor: Executor | None
    cluster: str | None
    out: StrPath | None
    records: StrPath | None
    progress: bool

    def run(
        self,
        plan: Plan,
        games: int,
        report: Callable[..., _Result],
        watch: Callable[[Scores], bool | None] = lambda _: None,
    ) -> _Result:
        """Play the games, and return `report(scoreboard, **what_every_result_has)`.

        `watch` sees all finished games, in any order. In a run without rows, it may end the run
        by returning True.
        """
        began = time.perf_counter()
        plan.opening(plan.seed)  # a set-up that cannot be played fails here, not in a worker
        hired = self._workers(plan)
        rows = None if self.out is None else RowFile(self.out, plan, games)
        board = Scoreboard(plan.players, len(plan.entrants), with_pairings=plan.lineup is None)
        failure = None
        with _explaining_a_full_disk(rows), ExitStack() as stack:
            finished = []
            if rows:
                stack.enter_context(rows.claimed())
                for scores in rows.finished():
                    board.add(scores)
                    watch(scores)
                    finished.append(scores.games)
            resumed = board.games
            records = None if self.records is None else RecordFolder(self.records, plan)
            if records:
                records.check(finished)

            if resumed < games:
                shards = stack.enter_context(hired).play(
                    plan, _gaps(finished, games), bool(records)
                )
                advance = stack.enter_context(_progress(self.progress, resumed, games))
                for shard in stack.enter_context(closing(shards)):
                    if shard.failure and (not failure or shard.failure.game < failure.game):
                        failure = shard.failure
                    if not shard.outcomes.games:
                        continue
                    # Records come first: a game counts as finished once its rows are written.
                    if records:
                        records.add(shard.outcomes.games, shard.records)
                    if rows:
                        rows.add(shard.outcomes)
                    board.add(shard.outcomes)
                    advance(len(shard.outcomes.games))
                    if watch(shard.outcomes):
                        failure = None
                        break
            if rows and not failure:
                rows.finish(played=resumed < games)

        result = report(
            board,
            games=board.games,
            turns=board.turns,
            decisions=board.decisions,
            seconds=time.perf_counter() - began,
            seed=plan.seed,
            resumed=resumed,
            forfeits=tuple(
                Forfeit(plan.entrants[n].name, game, _seed_of(plan, game), seat, reason)
                for (game, seat), (n, reason) in sorted(board.forfeits.items())
            ),
        )
        if failure:
            raise _bot_error(failure, result, rows) from failure.cause
        return result

    def _workers(self, plan: Plan) -> AbstractContextManager[workers.Workers]:
        threads = resolve_threads(self.threads)
        if self.cluster is not None:
            if self.executor is not None:
                raise TerraMysticaError("give a cluster or an executor, not both")
            if not isinstance(self.cluster, str) or not self.cluster.strip():
                raise TerraMysticaError(f"cluster must be an address, not {self.cluster!r:.60}")
            return workers.cluster(self.cluster)
        if self.executor is not None:
            if isinstance(self.executor, type) or not hasattr(self.executor, "submit"):
                raise TypeError(
                    "executor must be a concurrent.futures.Executor, "
                    f"not {self.executor!r:.60}; for a number of workers, use threads"
                )
            return nullcontext(workers.Workers(self.executor, lambda: threads))
        # Under the GIL, threads seldom speed up Python code. An object may not be safe in them,
        # and an outside bot may have plans of its own for the cores.
        shares_an_object = any(not (e.built_in or e.make) for e in plan.entrants)
        scales = plan.is_native or not (has_gil() or any(e.is_outside for e in plan.entrants))
        if shares_an_object or (self.threads is None and not scales):
            threads = 1
        return workers.local(threads)


def _seed_of(plan: Plan, game: int) -> int:
    return int(plan.schedule(range(game, game + 1))[0][0])


def _gaps(finished: list[range], games: int) -> list[range]:
    starts = [0, *(stretch.stop for stretch in finished)]
    stops = [*(stretch.start for stretch in finished), games]
    return [gap for gap in map(range, starts, stops) if gap]


@contextmanager
def _progress(shown: bool, done: int, games: int) -> Iterator[Callable[[int], object]]:
    if not shown:
        yield lambda _: None
        return
    from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

    with tqdm(total=games, initial=done, unit=" games", leave=False, smoothing=0) as bar:
        yield bar.update


@contextmanager
def _explaining_a_full_disk(rows: RowFile | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC)):
            raise
        advice = "The disk is full: make room"
        if rows:
            advice += ", then repeat the run, which resumes from the shards that were written"
        place = error.filename or (rows and str(rows.path))
        raise OSError(error.errno, f"{error.strerror}. {advice}", place) from None


def _bot_error(failure: Failure, result: Any, rows: RowFile | None) -> BotError:
    from terramystica.records import loads

    message = f"{failure.message}; in game {failure.game}, seat {failure.seat}, seed {failure.seed}"
    if rows and result.games:
        message += (
            f". The rows of {result.games:,} finished games are kept in {rows.folder}, "
            "and repeating the run resumes it"
        )
    error = BotError(message)
    error.bot, error.seed, error.result = failure.bot, failure.seed, result
    error.record = loads(failure.record)
    return error
