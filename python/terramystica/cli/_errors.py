"""How commands refuse and report."""

import contextlib
import sys
from pathlib import Path

from terramystica.support import printable


class UsageError(Exception):
    """Flags that do not fit together: reported with the command's usage and exit status 2."""


def refuse_overwrite(flag: str, output: str | None, source: str | None) -> None:
    """Stop a command whose output would replace the file that it reads."""
    with contextlib.suppress(OSError):  # one of them does not exist
        if output and source and Path(output).samefile(source):
            raise UsageError(f"{flag} names {source} itself, which would be overwritten")


def report(message: object) -> None:
    """Print an error on standard error, with users' text made safe for a terminal."""
    if isinstance(message, OSError) and message.filename is not None:
        message = f"{message.filename}: {message.strerror}"
    print(f"terramystica: {printable(str(message))}", file=sys.stderr)
