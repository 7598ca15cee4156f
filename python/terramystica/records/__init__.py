"""Records of games: ledgers and command lists, Board Game Arena's logs, and our own JSON."""

from terramystica.records.arrays import Dataset, dataset
from terramystica.records.assumptions import Assumption
from terramystica.records.decisions import Decisions, Skipped
from terramystica.records.formats import load, loads
from terramystica.records.moves import Move
from terramystica.records.record import Record

__all__ = [
    "Assumption",
    "Dataset",
    "Decisions",
    "Move",
    "Record",
    "Skipped",
    "dataset",
    "load",
    "loads",
]
