"""What a bot is, and how it is asked for an action."""

from __future__ import annotations

import operator
from typing import Protocol, runtime_checkable

from terramystica.action import Action
from terramystica.bots.conduct import blaming
from terramystica.errors import BotError
from terramystica.game import Game


@runtime_checkable
class Bot(Protocol):
    """Any object with `choose(game)`.

    It may have an attribute `payment`: `"auto"`, the default, or `"exact"` to make its own burns
    and conversions. `simulate`, `arena` and `compare` also call these methods where it has them:

    - `reset(seat, seed)` before each game;
    - `on_move(seat, action)` for each action that it did not choose itself;
    - `on_finish(scores)` with the final VP by seat;
    - `on_close()` once it is needed no more.
    """

    def choose(self, game: Game) -> int:
        """A legal action for `game.current_player`. The game is a copy, with sealed bids hidden."""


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
