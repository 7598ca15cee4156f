"""The ledgers and command lists of terra.snellman.net, whose engine is jsnell/terra-mystica."""

from terramystica.records.snellman.game_json import is_game
from terramystica.records.snellman.replay import read, read_json
from terramystica.records.snellman.script import recognizes

__all__ = ["is_game", "read", "read_json", "recognizes"]
