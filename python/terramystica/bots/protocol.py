"""What a bot is, and how it is asked for an action."""

from __future__ import annotations

import operator
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Protocol, runtime_checkable

from terramystica.action import Action
from terramystica.errors import BotError
from terramystica.game import Game

Payment = Literal["exact", "auto"]

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


@runtime_checkable
class Bot(Protocol):
    """Any object with `choose(game)`.

    It may also have a method `reset(seat, seed)`, called before each game, and an attribute
    `payment`: `"auto"`, the default, or `"exact"` to make its own burns and conversions.
    """

    def choose(self, game: Game) -> int:
        """A legal action for `game.current_player`. The game is a copy, with sealed bids hidden."""


def payment_of(bot: object) -> Payment:
    payment = str(getattr(bot, "payment", "auto")).lower()
    if payment not in ("exact", "auto"):
        raise BotError(f"a bot's payment must be 'auto' or 'exact', not {payment!r:.60}")
    return "exact" if payment == "exact" else "auto"


def ask(bot: Bot, game: Game, name: str | None = None) -> Action:
    """The bot's action in `game`, which it neither sees whole nor changes.

    Raises:
        BotError: The bot raised, or its answer is not legal in `game`.
    """
    name = name or type(bot).__name__
    seat = game.current_player
    if game.is_over:
        raise BotError(f"bot {name} cannot choose: the game is over")
    copy = game.copy()
    copy._hide_bids(seat)
    with blaming(name):
        answer = bot.choose(copy)
    try:
        number = None if isinstance(answer, bool) else operator.index(answer)
    except TypeError:
        number = None
    if number is None:
        raise BotError(f"bot {name} returned {answer!r:.60}, which is not an action")
    if not game._is_legal(number):
        raise BotError(f"bot {name} returned an illegal action: {game._explain(seat, number)}")
    return game.board._action(number)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever a user's code raises into an error that names the bot and the place."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith((_PACKAGE, "<frozen")) and frame.line
        ]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise BotError(f"bot {name} raised {type(error).__name__}: {error}{place}") from error
