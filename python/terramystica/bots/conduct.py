"""What is asked of any bot: a known payment mode, optional methods, and errors that name it."""

from __future__ import annotations

import os
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from terramystica.errors import BotError

Payment = Literal["exact", "auto"]

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"

START_SECONDS = 30  # for a bot to get ready, and for whatever else is no move


class Misconduct(BotError):
    """Its message already names the bot and the fault."""


def payment_of(bot: object) -> Payment:
    payment = str(getattr(bot, "payment", "auto")).lower()
    if payment not in ("exact", "auto"):
        raise BotError(f"a bot's payment must be 'auto' or 'exact', not {payment!r:.60}")
    return "exact" if payment == "exact" else "auto"


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever a user's code raises into an error that names the bot and the place."""
    try:
        yield
    except Misconduct:
        raise
    except BaseException as error:
        if not _is_fault(error):
            raise
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith((_PACKAGE, "<frozen")) and frame.line
        ]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise BotError(f"bot {name} raised {type(error).__name__}: {error}{place}") from error


def _is_fault(error: BaseException) -> bool:
    """Ctrl-C and its like are meant for the caller."""
    if isinstance(error, Exception | SystemExit):
        return True
    from asyncio import CancelledError  # slow to import

    return isinstance(error, CancelledError)


def tell(bot: object, name: str, method: str, *arguments: object) -> None:
    """Call one of a bot's optional methods, if it has it."""
    if hasattr(bot, method):
        with blaming(name):
            getattr(bot, method)(*arguments)


def close(bot: object, name: str) -> None:
    """A bot that fails to close costs no result."""
    try:
        tell(bot, name, "on_close")
    except BotError as error:
        warnings.warn(str(error), stacklevel=1)
