"""What is asked of any bot: a known payment mode, and errors that name it."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from terramystica.errors import BotError

Payment = Literal["exact", "auto"]

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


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
    except (Exception, SystemExit) as error:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith((_PACKAGE, "<frozen")) and frame.line
        ]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise BotError(f"bot {name} raised {type(error).__name__}: {error}{place}") from error
