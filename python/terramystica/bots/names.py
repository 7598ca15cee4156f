"""Bots by name: `greedy`, `mcts(ms=100)`, `package.module:Class(depth=2)`."""

from __future__ import annotations

import ast
import importlib
import re
from functools import reduce
from typing import Any

from terramystica.bots.builtin import OPTIONS, BuiltIn
from terramystica.bots.protocol import Bot, blaming, payment_of
from terramystica.errors import BotError

_NAME = re.compile(r"([^()]*?)\s*(?:\((.*)\))?", re.DOTALL)
_TOKEN = re.compile(r"""(?<!\w)"[^"]*"|(?<!\w)'[^']*'|[][(){},]""")


def bot(name: str, /, **options: Any) -> Bot:
    """The bot with this name: `random`, `greedy`, `mcts`, `best` or `package.module:Class`.

    Options follow the name in brackets, or come as keywords; a class of your own is called with
    them. `mcts` and `best` take a budget of `iterations`, which is reproducible, or of `ms`, and
    `best` the path of other `weights`. All built-in bots take a `seed`.

    >>> game = tm.Game(players=2, seed=1)
    >>> tm.bot("mcts(iterations=20)").choose(game) in game.legal_actions()
    True

    Raises:
        BotError: There is no such bot or option, or the class cannot be loaded.
    """
    if not isinstance(name, str):
        raise TypeError(f"a bot's name must be text, not {type(name).__name__}")
    match = _NAME.fullmatch(name.strip())
    if match is None:
        raise BotError(f"cannot read the bot {name!r:.80}: write it as in mcts(ms=100)")
    options = _options(match[2] or "", name) | options
    if match[1].lower() in OPTIONS:
        return BuiltIn(match[1].lower(), options)
    module, _, attribute = match[1].partition(":")
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise BotError(
            f"unknown bot {name!r:.80}: choose from {', '.join(OPTIONS)}, "
            "or name a class as in package.module:Class"
        )
    with blaming(match[1]):
        found: Any = reduce(getattr, attribute.split("."), importlib.import_module(module))
        is_maker = isinstance(found, type) or not hasattr(found, "choose")
        made = found(**options) if is_maker or options else found
    return checked(made, match[1])


def checked(candidate: Any, name: str) -> Bot:
    if not callable(getattr(candidate, "choose", None)):
        raise BotError(f"{name} is not a bot: it has no method choose(game)")
    payment_of(candidate)
    return candidate  # type: ignore[no-any-return]


def built_in(name_or_bot: str | Bot, user: str) -> BuiltIn:
    found = bot(name_or_bot) if isinstance(name_or_bot, str) else name_or_bot
    if not isinstance(found, BuiltIn):
        raise BotError(f"{user} takes only a built-in bot: {', '.join(OPTIONS)}")
    return found


def split_names(text: str) -> list[str]:
    """Split at the commas that are outside brackets and quotes."""
    parts = []
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "," and depth == 0:
            parts.append(text[start : token.start()])
            start = token.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _options(text: str, name: str) -> dict[str, Any]:
    options = {}
    for part in split_names(text):
        option, equals, value = (word.strip() for word in part.partition("="))
        if not (option.isidentifier() and equals and value):
            raise BotError(f"in the bot {name!r:.80}, write {part!r:.60} as option=value")
        try:
            # A path is safer without quotes than with Python's backslash escapes.
            options[option] = value.strip("'\"") if "\\" in value else ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            options[option] = value
    return options
