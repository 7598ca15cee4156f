"""The bots that a worker has built for a run, kept from shard to shard and closed at its end."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.util import Finalize
from typing import TypeVar

from terramystica._util.threads import has_gil
from terramystica.bots.conduct import START_SECONDS, close
from terramystica.bots.outside import Outside
from terramystica.bots.protocol import Bot
from terramystica.bots.timekeeper import Overtime, Timekeeper
from terramystica.simulation.plan import Plan

_T = TypeVar("_T")
Place = tuple[int, int]  # an entrant, and which of its seats in a game

IDLE_SECONDS = 120  # after which a worker that was never dismissed takes the run to be over


class Bench:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._bots: dict[Place, Bot] = {}
        self._keeper = Timekeeper()
        # Threads that shared a board would fight over the reference counts of its actions.
        board = plan.board
        self.board = board if has_gil() else type(board)(board.rows, board._first_row)

    def bot(self, place: Place) -> Bot:
        if place not in self._bots:
            self._bots[place] = self._plan.entrants[place[0]].instance(place[1])
        return self._bots[place]

    def call(self, place: Place, work: Callable[[], _T], is_move: bool = True) -> _T:
        """Something that the bot at `place` does, within the run's time limit."""
        try:
            return self._timed(self._bots[place], place, work, is_move)
        except Overtime:
            if self._plan.entrants[place[0]].make:
                self._close(place)
            raise

    def end_game(self) -> None:
        # A bot with no reset() is made anew for each game. Otherwise what it remembers would make
        # the results depend on where shards begin.
        for place, bot in list(self._bots.items()):
            if self._plan.entrants[place[0]].make and not hasattr(bot, "reset"):
                self._close(place)

    def close(self) -> None:
        for place in list(self._bots):
            self._close(place)
        self._keeper.close()

    def _timed(self, bot: Bot, place: Place, work: Callable[[], _T], is_move: bool) -> _T:
        ms = self._plan.move_ms
        if ms is None or isinstance(bot, Outside):  # that one keeps its own time
            return work()
        ms = ms if is_move else max(ms, START_SECONDS * 1000)
        return self._keeper.call(self._plan.entrants[place[0]].name, ms, work)

    def _close(self, place: Place) -> None:
        bot, entrant = self._bots.pop(place), self._plan.entrants[place[0]]
        is_closed_later = any(bot is other for other in (*self._bots.values(), *entrant.unclosed))
        if hasattr(bot, "on_close") and not is_closed_later:
            with suppress(Overtime):
                self._timed(bot, place, lambda: close(bot, entrant.name), is_move=False)


_lock = threading.Lock()
_idle: dict[tuple[str, int], tuple[Bench, threading.Timer, Finalize]] = {}  # by run and thread
_MACHINE = os.urandom(8).hex()


def worker_id() -> str:
    return f"{_MACHINE}-{os.getpid()}"


@contextmanager
def bench_for(plan: Plan, is_stopped: Callable[[], bool]) -> Iterator[Bench]:
    """This thread's bench, for one shard."""
    key = plan.token, threading.get_ident()
    bench = _take(key) or Bench(plan)
    is_kept = False
    try:
        yield bench
        with _lock:
            if is_kept := not is_stopped():
                timer = threading.Timer(IDLE_SECONDS, _release, [key])
                timer.daemon = True
                _idle[key] = bench, timer, Finalize(None, _release, [key], exitpriority=1)
                timer.start()
    finally:
        if not is_kept:
            bench.close()


def dismiss(token: str, linger: float = 0) -> str:
    """Close a run's bots in this process. While it lingers, other workers get the other calls."""
    with _lock:
        keys = [key for key in _idle if key[0] == token]
    for key in keys:
        _release(key)
    time.sleep(linger)
    return worker_id()


def _release(key: tuple[str, int]) -> None:
    if bench := _take(key):
        bench.close()


def _take(key: tuple[str, int]) -> Bench | None:
    with _lock:
        if key not in _idle:
            return None
        bench, timer, finalizer = _idle.pop(key)
    timer.cancel()
    finalizer.cancel()
    return bench
