"""Listening on this machine, and nowhere else."""

from __future__ import annotations

import contextlib
import os
import socket
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from terramystica.board import Board
from terramystica.records import load
from terramystica.rules import Setup
from terramystica.support import integer, require
from terramystica.web._engine import Opponents, Reviewer
from terramystica.web._forms import MAX_REQUEST_BYTES, Source
from terramystica.web._shelf import Shelf
from terramystica.web._table import Table

_HOST = "127.0.0.1"
_USUAL_PORT = 8642
_THREADS = 12  # a search that the page no longer waits for keeps one until it ends


class Server:
    """The analysis board. It listens from the start, and answers while `run` runs.

    Args:
        port: On the loopback address. With 0, any free one; by default 8642 if that is free.
        folder: Where the games are kept; by default in the user's data folder.
        bots: Names of bots to offer beside the built-in ones. A page can choose only among these.
        reviewer: The built-in bot that reviews games.

    Raises:
        OSError: The port is taken, or the folder cannot be made.
    """

    def __init__(
        self,
        port: int | None = None,
        folder: str | os.PathLike[str] | None = None,
        bots: Iterable[str] = (),
        reviewer: str = "best",
    ) -> None:
        waitress, dirs, _ = (require(it, "web") for it in ("waitress", "platformdirs", "flask"))
        from terramystica.web._app import application

        kept = folder or dirs.user_data_path("terramystica", appauthor=False) / "games"
        self._shelf, self._reviewer = Shelf(Path(kept)), Reviewer(reviewer)
        self._socket = _listening(port)
        try:
            self._opponents = Opponents(bots)
        except BaseException:
            self._socket.close()
            raise
        self._channels: dict[int, Any] = {}
        self._running = threading.Lock()
        self._server = waitress.create_server(
            application(self._shelf, self._opponents, self._reviewer),
            map=self._channels,
            sockets=[self._socket],
            threads=_THREADS,
            max_request_body_size=MAX_REQUEST_BYTES,
            ident="terramystica",
        )

    @property
    def url(self) -> str:
        """The address of the first page."""
        return f"http://{_HOST}:{self._socket.getsockname()[1]}/"

    @property
    def folder(self) -> Path:
        """Where the games are kept."""
        return self._shelf.folder

    def open(
        self,
        path: str | os.PathLike[str],
        setup: Setup | None = None,
        holds: Mapping[Any, Any] | None = None,
        board: Board | None = None,
        turn_order: str | None = None,
    ) -> str:
        """Read a record as `load` does, put it among the games, and return its address."""
        record = load(path, setup, holds, board, turn_order)
        source = Source.of(Path(path).read_bytes(), setup, holds, board, turn_order)
        name = self._shelf.add(Table.of_record(record, Path(path).stem, source))
        return f"{self.url}games/{name}"

    def run(self) -> None:
        """Answer requests until Ctrl-C, or until another thread calls `close`."""
        try:
            with self._running:
                self._server.run()
        finally:
            self.close()

    def close(self) -> None:
        """Stop listening, and let the bots go. Every game is already saved."""
        self._reviewer.cancel()
        if self._running.locked():
            self._server.trigger.pull_trigger(self._hang_up)  # in the thread that uses the sockets
        with self._running:
            self._hang_up()
            self._server.task_dispatcher.shutdown()
            self._opponents.close()

    def _hang_up(self) -> None:
        for channel in list(self._channels.values()):
            channel.close()


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with contextlib.suppress(OSError):
            return _listening(_USUAL_PORT)
    port = integer(port or 0, "the port", 0, 65535)
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise OSError(f"cannot listen on port {port} ({reason}): choose another") from None
