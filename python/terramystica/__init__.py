"""A fast, rules-exact Terra Mystica engine."""

import importlib
from typing import TYPE_CHECKING

from terramystica.enums import (
    ActionKind,
    BonusTile,
    Building,
    Cult,
    Decision,
    Faction,
    FavorTile,
    FinalTile,
    Phase,
    RoundTile,
    Space,
    Terrain,
    TownTile,
)
from terramystica.errors import BoardError, IllegalActionError, RecordError, TerraMysticaError
from terramystica.rules import Rules, Setup

__version__ = "0.1.0"

# Public names that are imported on first use, and their modules. Repeat each under TYPE_CHECKING.
_LAZY: dict[str, str] = {}

__all__ = [
    "ActionKind",
    "BoardError",
    "BonusTile",
    "Building",
    "Cult",
    "Decision",
    "Faction",
    "FavorTile",
    "FinalTile",
    "IllegalActionError",
    "Phase",
    "RecordError",
    "RoundTile",
    "Rules",
    "Setup",
    "Space",
    "TerraMysticaError",
    "Terrain",
    "TownTile",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(
            importlib.import_module(f"{__name__}.{_LAZY[name]}"), name
        )
        return value
