"""Errors that name their place in a file."""

from terramystica.errors import RecordError


def at_line(line: int, message: object) -> RecordError:
    """An error about a line, counting from 1. `load` adds the name of the file."""
    return RecordError(f"line {line}: {message}")
