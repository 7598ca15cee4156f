"""Finding a bot by its name, below `Game`, whose playouts take one."""

from __future__ import annotations

import ast
import importlib
import re
from functools import reduce
from typing import TYPE_CHECKING, Any

from terramystica._engine.position import Position
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica._util.threads import resolve_threads
from terramystica.bots.builtin import OPTIONS, BuiltIn
from terramystica.bots.conduct import blaming, payment_of
from terramystica.errors import BotError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NAME = re.compile(r"([^()]*?)\s*(?:\((.*)\))?", re.DOTALL)
_TOKEN = re.compile(r"""(?<!\w)"[^"]*"|(?<!\w)'[^']*'|[][(){},]""")


def find(name: str, options: dict[str, Any]) -> Any:
    """See `bot`."""
    if not isinstance(name, str):
        raise TypeError(f"a bot's name must be text, not {type(name).__name__}")
    if is_command(name):
        from terramystica.bots.outside import Outside

        if options:
            raise BotError("an exec: bot takes no options: put them in its command")
        return Outside(name.partition(":")[2])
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
            "or name a class as in package.module:Class, or a program as in exec:COMMAND"
        )
    with blaming(match[1]):
        found: Any = reduce(getattr, attribute.split("."), importlib.import_module(module))
        is_maker = isinstance(found, type) or not hasattr(found, "choose")
        made = found(**options) if is_maker or options else found
    return checked(made, match[1])


def is_command(name: str) -> bool:
    return name.lstrip().lower().startswith("exec:")


def checked(candidate: Any, name: str) -> Any:
    if not callable(getattr(candidate, "choose", None)):
        raise BotError(f"{name} is not a bot: it has no method choose(game)")
    payment_of(candidate)
    return candidate


def built_in(name_or_bot: object, user: str) -> BuiltIn:
    found = find(name_or_bot, {}) if isinstance(name_or_bot, str) else name_or_bot
    if not isinstance(found, BuiltIn):
        raise BotError(f"{user} takes only a built-in bot: {', '.join(OPTIONS)}")
    return found


def split_names(text: str) -> list[str]:
    """The bots' names in a list, split at the commas that are outside brackets and quotes."""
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


def playouts(
    game: Position, n: int, seed: int | None, bot: object, threads: int | None
) -> NDArray[np.int32]:
    n = checks.integer(n, "the number of playouts", 0, 2**31 - 1)
    native = built_in(bot, "a playout")._native()
    return native.playouts(game._capsule(), n, resolve_seed(seed), resolve_threads(threads))
