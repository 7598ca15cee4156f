"""The thinking: opponents, advice and reviews. None of it holds a lock that a click needs."""

from __future__ import annotations

import contextlib
import os
import secrets
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from terramystica.bots import Bot, Review, analyze, bot, move, review
from terramystica.errors import BotError, TerraMysticaError
from terramystica.game import Game
from terramystica.records import Record
from terramystica.view import choice, words

_BUILT_IN = {
    "best": "strong",
    "best(ms=1000)": "strongest, a second a move",
    "fast": "medium",
    "mcts": "fair",
    "greedy": "weak",
    "random": "moves at random",
}
# Advice deepens in rounds. A search cannot be stopped from another thread, so each is short.
_ADVICE_MS = (40, 160, 500, 1500, 3000)
_ADVISED = 3
_NICENESS = 10


class Opponents:
    """The bots that a page may name. Only whoever starts the server can add to them."""

    def __init__(self, names: Iterable[str]) -> None:
        self.offered = dict.fromkeys(names, "yours") | _BUILT_IN
        self._lock = threading.Lock()
        self._seated: dict[tuple[str, int], Bot] = {}
        for name in self.offered.keys() - _BUILT_IN.keys():
            self._bot(name, 0)  # a wrong name is refused before the page opens

    def check(self, name: object) -> str:
        if not isinstance(name, str) or name not in self.offered:
            raise BotError(
                f"the bot {name!r:.80} is not on offer: choose another, "
                "or name it with --bots when you start the server"
            )
        return name

    def take_turn(self, name: str, game: Game) -> None:
        """Play on `game` until another player, or the same one's next turn, is asked."""
        seat = game.current_player
        with self._lock:
            player = self._bot(self.check(name), seat)
            while True:
                is_converting = move(player, game).kind in ("burn", "convert")
                if game.current_player != seat or (game.decision == "action" and not is_converting):
                    return

    def close(self) -> None:
        while self._seated:
            getattr(self._seated.popitem()[1], "on_close", lambda: None)()

    def _bot(self, name: str, seat: int) -> Bot:
        if (name, seat) not in self._seated:
            player = self._seated[name, seat] = bot(name)
            getattr(player, "reset", lambda *_: None)(seat, secrets.randbits(48))
        return self._seated[name, seat]


def _give_way() -> None:
    """Let clicks go before this thread and those that it starts. Only Linux can, by thread."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


def advice(game: Game, depth: int) -> dict[str, Any]:
    """The best turns after a round of search, and whether a deeper one is to be had."""
    asked, seat = game.copy(payment="auto"), game.current_player
    if game.is_over or asked != game:
        return {"lines": [], "deeper": False}
    if game.decision == "bid":
        asked = asked.for_seat(seat)  # without the others' sealed bids
    depth = min(max(depth, 0), len(_ADVICE_MS) - 1)
    with ThreadPoolExecutor(initializer=_give_way) as pool:
        search = pool.submit(analyze, asked, bot=f"best(ms={_ADVICE_MS[depth]})", top=_ADVISED)
    ranked = search.result()[:_ADVISED]
    lines = []
    for row in ranked:
        after = asked.copy()
        targets: list[str] = []
        for action in row.turn_actions:
            targets += choice(after, action).targets
            after.apply(action)
        text = words.in_lands(row.turn)
        if row.action.kind == "bid":  # its notation has a position's number for the faction
            lot = game.lots[row.action.position or 0]
            text = f"bid {row.action.amount} on {words.title(lot.faction)}"
        sequel = row.continuation[len(row.turn_actions) - 1 :]
        telling = [str(it) for it in sequel if it.kind not in ("leech", "decline")]
        lines.append(
            {
                "text": text,
                "actions": row.turn_actions,
                "targets": targets,
                "scores": row.scores,
                "wins": row.wins,
                "sequel": words.in_lands(", ".join(telling[:6])),
            }
        )
    return {"seat": seat, "lines": lines, "deeper": depth + 1 < len(_ADVICE_MS)}


class _Cancelled(Exception):
    pass


@dataclass
class _Job:
    subject: tuple[str, int]  # the game and its line
    done: int = 0
    total: int = 1
    error: str = ""
    is_running: bool = True


class Reviewer:
    """Reviews one line at a time, in the background, and leaves a core for the clicks."""

    def __init__(self, name: str) -> None:
        review(Game(), bot=name)  # refuses any but a built-in bot
        self._name = name
        self._job: _Job | None = None

    def start(
        self, subject: tuple[str, int], record: Record, keep: Callable[[Review], None]
    ) -> None:
        job = self._job = _Job(subject)

        def progress(done: int, total: int) -> None:
            if self._job is not job:
                raise _Cancelled
            job.done, job.total = done, total

        def run() -> None:
            _give_way()
            threads = max((os.cpu_count() or 1) - 1, 1)
            try:
                with contextlib.suppress(_Cancelled):
                    keep(review(record, bot=self._name, threads=threads, progress=progress))
            except (TerraMysticaError, OSError) as error:
                job.error = str(error)
            finally:
                job.is_running = False

        threading.Thread(target=run, name="review").start()

    def status(self, name: str) -> dict[str, Any] | None:
        """Of the latest review, if it is of this game."""
        job = self._job
        return vars(job).copy() if job and job.subject[0] == name else None

    def cancel(self) -> None:
        self._job = None
