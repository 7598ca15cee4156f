"""Bots by name: `greedy`, `mcts(ms=100)`, `package.module:Class(depth=2)`."""

from typing import Any, cast

from terramystica.bots.lookup import find
from terramystica.bots.protocol import Bot


def bot(name: str, /, **options: Any) -> Bot:
    """The bot with this name: `random`, `greedy`, `mcts`, `fast`, `best` or `package.module:Class`.

    Options follow the name in brackets, or come as keywords; a class of your own is called with
    them. `mcts` and `best` take a budget of `iterations`, which is reproducible, or of `ms`, an
    `objective`, `win` or `score`, and a number of `threads`. `fast` and `best` take the path of
    other `weights`. All built-in bots take a `seed`.

    >>> game = tm.Game(players=2, seed=1)
    >>> tm.bot("mcts(iterations=20)").choose(game) in game.legal_actions()
    True

    Raises:
        BotError: There is no such bot or option, or the class cannot be loaded.
    """
    return cast(Bot, find(name, options))
