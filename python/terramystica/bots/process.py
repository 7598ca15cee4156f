"""Another program, spoken to in lines. Whatever it does, no call here waits past its deadline."""

from __future__ import annotations

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

MOST_LINE_BYTES = 2**16
EXIT_SECONDS = 2
_POLL_SECONDS = 0.1
_GUARD = 'read -r line; sleep "$1"; kill -s KILL -- "-$2"'


class Process:
    """Raises OSError or ValueError if the command cannot be started."""

    def __init__(self, command: str) -> None:
        # In a session of its own, it can be ended together with all that it has started.
        self._child = subprocess.Popen(
            command if sys.platform == "win32" else shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._guard = _guard(self._child.pid)
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unread: queue.Queue[bytes] = queue.Queue(1)  # so that a flood waits in its pipe
        self._is_wanted = True
        self._reader = threading.Thread(target=self._read, args=[self._child.stdout], daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, args=[self._child.stdin], daemon=True).start()

    def send(self, line: str) -> None:
        self._unsent.put(f"{line}\n".encode())

    def receive(self, seconds: float, is_stopped: Callable[[], bool]) -> bytes | None:
        """The next line, cut off after the limit; empty at the end, and None if none comes."""
        deadline = time.monotonic() + seconds
        while True:
            left = max(deadline - time.monotonic(), 0)
            with suppress(queue.Empty):
                return self._unread.get(timeout=min(left, _POLL_SECONDS))
            if left <= _POLL_SECONDS or is_stopped():
                return None

    def end(self, seconds: float = 0) -> int:
        """Close its input, give it time to exit, kill what is left, and return its status."""
        self._is_wanted = False
        self._unsent.put(b"")
        with suppress(queue.Empty):
            self._unread.get_nowait()
        try:
            self._reader.join(seconds)
        finally:
            if sys.platform == "win32":
                self._child.kill()
            elif self._child.returncode is None:  # not yet waited for, so the id is still its own
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            if self._guard is not None:
                with self._guard:
                    self._guard.kill()
        return self._child.wait()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while True:
                line = pipe.readline(MOST_LINE_BYTES + 1)
                if self._is_wanted:
                    self._unread.put(line)
                if not line:
                    return

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if it has gone, the reader tells
            for line in iter(self._unsent.get, b""):
                pipe.write(line)
                pipe.flush()


def _guard(group: int) -> subprocess.Popen[bytes] | None:
    """Kills the group if this process dies first, in any way: that ends the guard's input."""
    if sys.platform != "win32":
        with suppress(OSError):  # a container may have no shell
            return subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, "terramystica-guard", str(EXIT_SECONDS), str(group)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
    return None
