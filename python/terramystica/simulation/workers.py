"""Where shards are played, and how a run is cut into them."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from terramystica._util.optional import require
from terramystica.simulation.bench import dismiss
from terramystica.simulation.plan import Plan
from terramystica.simulation.shard import Shard, Stop, play_shard

_MOST_GAMES = 4096  # in a shard, which bounds the memory of a run
CONNECT_SECONDS = 5
WORKER_SECONDS = 30
_DISMISS_SECONDS = 5


@dataclass(frozen=True)
class Workers:
    executor: futures.Executor | None  # None plays on the calling thread
    count: Callable[[], int]

    def play(
        self, plan: Plan, stretches: Iterable[range], with_records: bool
    ) -> Generator[Shard, None, None]:
        """Yield shards as they finish. After a bot's failure, no more are begun."""
        cutter = _Cutter(stretches)
        stop = Stop()
        running: set[futures.Future[Shard]] = set()
        used: set[str] = set()
        try:
            while cutter.left or running:
                count = self.count()
                if self.executor is None:
                    finished = [play_shard(plan, cutter.take(count), with_records, stop)]
                else:
                    while cutter.left and len(running) < 2 * count:
                        games = cutter.take(count)
                        running.add(
                            self.executor.submit(play_shard, plan, games, with_records, stop)
                        )
                    # Without a timeout, Windows would not hear Ctrl-C.
                    done, running = futures.wait(running, 0.2, futures.FIRST_COMPLETED)
                    finished = [future.result() for future in done]
                for shard in finished:
                    cutter.learn(shard)
                    used.add(shard.worker)
                    yield shard
        finally:
            stop.set()
            for future in running:
                future.cancel()
            used.discard(dismiss(plan.token))
            if self.executor is not None and used and not plan.is_native:
                with suppress(Exception):  # workers that are gone have no bots left to close
                    self._dismiss(self.executor, plan.token, used, running)

    def _dismiss(
        self,
        executor: futures.Executor,
        token: str,
        used: set[str],
        running: set[futures.Future[Shard]],
    ) -> None:
        """An executor cannot address a worker, so all are asked until each has answered."""
        deadline = time.monotonic() + _DISMISS_SECONDS
        futures.wait(running, _DISMISS_SECONDS)
        for linger in (0.02, 0.1, 0.5):
            calls = [executor.submit(dismiss, token, linger) for _ in range(2 * self.count())]
            done, _ = futures.wait(calls, max(deadline - time.monotonic(), 0))
            used -= {call.result() for call in done}
            if not used or time.monotonic() >= deadline:
                return


class _Cutter:
    """Sizes shards by how long games take: long enough to be cheap, short enough to lose little."""

    def __init__(self, stretches: Iterable[range]) -> None:
        self._stretches = deque(stretches)
        self.left = sum(map(len, self._stretches))
        self._size = 1
        self._began = time.monotonic()

    def take(self, workers: int) -> range:
        size = max(1, min(self._size, self.left // workers))
        stretch = self._stretches.popleft()
        if stretch[size:]:
            self._stretches.appendleft(stretch[size:])
        self.left -= len(stretch[:size])
        return stretch[:size]

    def learn(self, shard: Shard) -> None:
        if shard.failure:
            self.left = 0
        played = len(shard.outcomes.games)
        seconds = min(max(0.25, (time.monotonic() - self._began) / 100), 30)
        self._size = min(int(played * seconds / max(shard.seconds, 1e-6)), 16 * played, _MOST_GAMES)


@contextmanager
def local(threads: int) -> Iterator[Workers]:
    if threads == 1:
        yield Workers(None, lambda: 1)
        return
    with futures.ThreadPoolExecutor(threads, "terramystica") as executor:
        yield Workers(executor, lambda: threads)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of the Dask scheduler at `address`, which plays a lost worker's shards again."""
    distributed = require("distributed", extra="cluster")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    counted = (0.0, 1)

    def count() -> int:
        nonlocal counted
        if time.monotonic() >= counted[0]:  # workers come and go
            counted = (time.monotonic() + 5, max(1, sum(client.nthreads().values())))
        return counted[1]

    with closing(client):
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except (TimeoutError, distributed.TimeoutError):
            raise ConnectionError(
                f"the Dask scheduler at {address} had no worker within {WORKER_SECONDS} seconds"
            ) from None
        try:
            yield Workers(client.get_executor(pure=False), count)
        except distributed.KilledWorker:
            raise ConnectionError(f"a shard keeps killing the workers at {address}") from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, futures.CancelledError):
                raise
            raise ConnectionError(f"lost the Dask scheduler at {address}") from error
