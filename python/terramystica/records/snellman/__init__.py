"""The ledgers and command lists of terra.snellman.net, whose engine is jsnell/terra-mystica."""

from terramystica.records.snellman.replay import read
from terramystica.records.snellman.script import recognizes

__all__ = ["read", "recognizes"]
