"""Logs of Board Game Arena.

A log names neither the bonus tiles nor the round tiles. Its lines (log.py, wordings.py) become
steps (script.py), some of which are guesses. These are played through the engine, and taken back
at the first line that they cannot explain (search.py).
"""

from terramystica.records.bga.log import recognizes
from terramystica.records.record import Record

__all__ = ["read", "recognizes"]


def read(lines: list[str]) -> Record:
    """As `loads`, for callers of 0.1.0."""
    from terramystica.records.formats import loads

    return loads("\n".join(lines))
