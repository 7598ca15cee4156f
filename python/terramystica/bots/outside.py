"""A bot in another process: the host's end of the protocol in docs/outside-bots.md."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Sequence
from multiprocessing.util import Finalize
from typing import Any, NoReturn

from terramystica._core import spell_action
from terramystica._engine import stored
from terramystica._engine.position import Position
from terramystica._engine.position_data.write import to_dict
from terramystica._util.files import printable
from terramystica.action import Action
from terramystica.bots.conduct import START_SECONDS, Misconduct
from terramystica.bots.process import EXIT_SECONDS, MOST_LINE_BYTES, Process
from terramystica.errors import BotError

PROTOCOL = 1
USUAL_MS = 60_000
_CHOICES = {"payment": ("auto", "exact"), "position": ("json", "bytes", "none")}


class Outside:
    """Starts its command when first needed, and again after a fault or `on_close`."""

    def __init__(self, command: str) -> None:
        if not command.strip():
            raise BotError("exec: needs a command, as in exec:node bot.js")
        self.command = command.strip()
        self.name = f"exec:{self.command}"
        self._ms = USUAL_MS
        self._is_stopped: Callable[[], bool] = bool
        self._process: Process | None = None
        self._wishes: dict[str, str] = {}

    @property
    def payment(self) -> str:
        if not self._wishes:
            self._started()
        return self._wishes["payment"]

    def limit(self, ms: int | None, is_stopped: Callable[[], bool]) -> None:
        """Wait this long for each answer, or until the run is stopped."""
        self._ms, self._is_stopped = ms or USUAL_MS, is_stopped

    def reset(self, seat: int, seed: int) -> None:
        self._send("reset", seat=int(seat), seed=int(seed))

    def on_move(self, seat: int, action: Action) -> None:
        self._send("move", seat=seat, action=int(action), text=str(action))

    def choose(self, game: Position) -> Action:
        process = self._started()
        if unasked := process.receive(0, self._is_stopped):
            self._fail(f"wrote {_shown(unasked)} without being asked")
        if unasked is not None:
            self._report_end()
        seat, actions = game.current_player, game.legal_actions()
        seen = game.copy()
        seen._hide_bids(seat)
        shown: dict[str, Any] = {}
        if self._wishes["position"] == "json":
            shown["position"] = to_dict(seen, None)
        elif self._wishes["position"] == "bytes":
            shown["bytes"] = base64.b64encode(stored.to_bytes(seen)).decode()
        listed = [
            {"id": int(it), "kind": it.kind, "text": spell_action(game, it)} for it in actions
        ]
        self._send("choose", seat=seat, ms=self._ms, actions=listed, **shown)
        answer = self._answer(self._ms / 1000, f"within {self._ms:,} ms")
        number = answer.get("action")
        if type(number) is not int:
            self._fail(f'answered {json.dumps(answer):.80}, which has no id as its "action"')
        if not game._is_legal(number):
            self._fail(f"returned an illegal action: {game._explain(seat, number)}")
        return game.board._action(number)

    def on_finish(self, scores: Sequence[int]) -> None:
        self._send("finish", scores=list(scores))

    def on_close(self) -> None:
        self._is_stopped = bool
        if self._process is not None:
            self._send("close")
            self._end(EXIT_SECONDS)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Outside, (self.command,)  # a copy gets a process of its own

    def _started(self) -> Process:
        if self._process is not None:
            return self._process
        try:
            self._process = process = Process(self.command)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Misconduct(f"bot {self.name} cannot be started: {reason}") from None
        # Unlike atexit, this also runs when a pool's worker ends, and never in a forked child.
        self._finalizer = Finalize(self, process.end, exitpriority=0)
        self._send("hello", protocol=PROTOCOL)
        hello = self._answer(START_SECONDS, f"to hello within {START_SECONDS} seconds")
        if hello.get("protocol") != PROTOCOL:
            self._fail(f'answered hello with {json.dumps(hello):.80}, not "protocol": {PROTOCOL}')
        wishes = {name: hello.get(name, choices[0]) for name, choices in _CHOICES.items()}
        for name, choices in _CHOICES.items():
            if wishes[name] not in choices:
                self._fail(f"asked for the {name} {wishes[name]!r:.40}, not {' or '.join(choices)}")
        self._wishes = wishes
        return process

    def _send(self, kind: str, **fields: object) -> None:
        self._started().send(json.dumps({"type": kind, **fields}))

    def _answer(self, seconds: float, when: str) -> dict[str, Any]:
        try:
            line = self._started().receive(seconds, self._is_stopped)
        except KeyboardInterrupt:
            self._end()  # its late answer would be taken for the next
            raise
        if line is None:
            self._fail(f"gave no answer {when}; does it end the line and flush its output?")
        if not line:
            self._report_end()
        if len(line) > MOST_LINE_BYTES:
            self._fail(f"wrote a line longer than the limit of {MOST_LINE_BYTES:,} bytes")
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            self._fail(f"wrote {_shown(line)}, which is no JSON object; log to standard error")
        if "error" in answer:
            self._fail(f"reported an error: {printable(str(answer['error'])):.400}")
        return answer

    def _report_end(self) -> NoReturn:
        status = self._end(EXIT_SECONDS)
        how = f"by signal {-status}" if status < 0 else f"with status {status}"
        self._fail(f"closed its output and ended {how}")

    def _fail(self, fault: str) -> NoReturn:
        self._end()
        raise Misconduct(f"bot {self.name} {fault}")

    def _end(self, seconds: float = 0) -> int:
        process, self._process = self._process, None
        if process is None:
            return 0
        self._finalizer.cancel()
        return process.end(seconds)


def _shown(line: bytes) -> str:
    return f"{line.decode(errors='replace').strip()!r:.80}"
