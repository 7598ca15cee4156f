"""Time limits for bots that run in this process."""

from __future__ import annotations

import ctypes
import queue
import threading
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

from terramystica.bots.conduct import Misconduct

_T = TypeVar("_T")
_Job = tuple[Callable[[], Any], "futures.Future[Any]"]


class Overtime(Misconduct):
    """The call may still be running, so the bot's state cannot be trusted."""


class _Abandoned(BaseException):
    """Raised within a call that has run out of time."""


class Timekeeper:
    """Makes calls on a thread of its own, which it leaves behind if one takes too long."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[_Job | None] | None = None

    def call(self, name: str, ms: int, work: Callable[[], _T]) -> _T:
        if self._jobs is None:
            self._jobs = queue.SimpleQueue()
            self._thread = threading.Thread(target=_work, args=[self._jobs], daemon=True)
            self._thread.start()
        done: futures.Future[_T] = futures.Future()
        self._jobs.put((work, done))
        try:
            futures.wait([done], ms / 1000)
        finally:
            if is_late := not done.done():
                # This ends a loop in Python; a call that blocks is ended when it returns.
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Abandoned))
                self.close()
        if is_late:
            raise Overtime(f"bot {name} took longer than {ms:,} ms")
        return done.result()

    def close(self) -> None:
        if self._jobs is not None:
            self._jobs.put(None)
            self._jobs = None


def _work(jobs: queue.SimpleQueue[_Job | None]) -> None:
    with suppress(_Abandoned):
        for work, done in iter(jobs.get, None):
            try:
                done.set_result(work())
            except _Abandoned:
                return
            except BaseException as error:
                done.set_exception(error)
