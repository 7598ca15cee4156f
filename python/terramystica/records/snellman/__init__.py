"""The ledgers and command lists of terra.snellman.net, whose engine is jsnell/terra-mystica."""

from terramystica.records.record import Record
from terramystica.records.snellman.script import recognizes

__all__ = ["read", "recognizes"]


def read(lines: list[str]) -> Record:
    """As `loads`, for callers of 0.1.0."""
    from terramystica.records.formats import loads

    return loads("\n".join(lines))
