"""The bot's end of the protocol in docs/outside-bots.md."""

from __future__ import annotations

import base64
import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

from terramystica._core import LIMIT, NUM_ACTIONS
from terramystica._util import checks
from terramystica._util.files import MAX_LINE_LENGTH, clean_text, parse_json
from terramystica.bots.conduct import close, payment_of, tell
from terramystica.bots.entrants import BotLike, Entrant
from terramystica.bots.outside import PROTOCOL
from terramystica.bots.protocol import ask
from terramystica.errors import TerraMysticaError
from terramystica.game import Game


def serve(bot: BotLike) -> None:
    """Play for a host over standard input and output, until it says `close` or hangs up.

    A message that cannot be followed is answered with an error. What the bot prints goes to
    standard error.
    """
    output = sys.stdout
    with redirect_stdout(sys.stderr):
        guest = _Guest(Entrant.of(bot))
        try:
            lines = iter(lambda: sys.stdin.readline(MAX_LINE_LENGTH + 1), "")
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                try:
                    source = f"message {number}"
                    message = checks.mapping(parse_json(clean_text(line, source), source), source)
                    if message.get("type") == "close":
                        return
                    answer = guest.hear(message)
                except (ValueError, TypeError) as error:
                    answer = {"error": str(error)}
                if answer is not None:
                    print(json.dumps(answer), file=output, flush=True)
        finally:
            guest.leave()


class _Guest:
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._bot = entrant.instance(0)
        self._has_played = False
        self._game: Game | None = None
        self._untold: list[tuple[int, int]] = []  # an id means little until a position has come

    def hear(self, message: Mapping[str, Any]) -> dict[str, Any] | None:
        entrant = self._entrant
        match message.get("type"):
            case "hello":
                if message.get("protocol") != PROTOCOL:
                    raise TerraMysticaError(f"this engine speaks protocol {PROTOCOL} only")
                return {"protocol": PROTOCOL, "payment": entrant.payment, "position": "bytes"}
            case "reset":
                seed = checks.integer(message.get("seed"), "seed", 0, 2**64 - 1)
                self._reset(_seat(message), seed)
            case "move":
                action = checks.integer(message.get("action"), "action", 0, NUM_ACTIONS - 1)
                self._untold.append((_seat(message), action))
                self._tell_moves()
            case "choose":
                self._game = game = _position(message).copy(payment=payment_of(self._bot))
                self._has_played = True
                self._tell_moves()
                chosen = ask(self._bot, game, entrant.name)
                return {"action": int(chosen), "text": game.notation(chosen)}
            case "finish":
                scores = checks.sequence(message.get("scores"), "scores")
                tell(self._bot, entrant.name, "on_finish", scores)
            case None:
                raise TerraMysticaError('a message needs a "type"')
        return None

    def leave(self) -> None:
        close(self._bot, self._entrant.name)

    def _reset(self, seat: int, seed: int) -> None:
        if self._has_played and self._entrant.make and not hasattr(self._bot, "reset"):
            used, self._bot = self._bot, self._entrant.instance(0)
            close(used, self._entrant.name)
        self._game, self._untold, self._has_played = None, [], False
        tell(self._bot, self._entrant.name, "reset", seat, seed)

    def _tell_moves(self) -> None:
        while self._game is not None and self._untold:
            seat, action = self._untold.pop(0)
            tell(self._bot, self._entrant.name, "on_move", seat, self._game.board._action(action))


def _seat(message: Mapping[str, Any]) -> int:
    return checks.integer(message.get("seat"), "seat", 0, LIMIT.MAX_PLAYERS - 1)


def _position(message: Mapping[str, Any]) -> Game:
    if "bytes" in message:
        return Game.from_bytes(base64.b64decode(message["bytes"], validate=True))
    if "position" not in message:
        raise TerraMysticaError('choose needs a "position" or its "bytes"')
    return Game.from_dict(message["position"])
