"""The game's names, spelled as in ledgers."""

from terramystica._model.factions import Faction
from terramystica._model.names import (
    ActionKind,
    Building,
    Cult,
    Decision,
    FinalTile,
    Phase,
    Terrain,
)
from terramystica._model.spaces import Space
from terramystica._model.tiles import BonusTile, FavorTile, RoundTile, TownTile

__all__ = [
    "ActionKind",
    "BonusTile",
    "Building",
    "Cult",
    "Decision",
    "Faction",
    "FavorTile",
    "FinalTile",
    "Phase",
    "RoundTile",
    "Space",
    "Terrain",
    "TownTile",
]
