"""A fast, rules-exact Terra Mystica engine."""

import importlib
from typing import TYPE_CHECKING

from terramystica._core import NUM_ACTIONS
from terramystica._version import __version__ as __version__
from terramystica.action import Action
from terramystica.auction import resolve_auction
from terramystica.board import Board
from terramystica.embedding import get_include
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
from terramystica.errors import (
    BoardError,
    BotError,
    IllegalActionError,
    RecordError,
    TerraMysticaError,
)
from terramystica.game import Game
from terramystica.player import Player
from terramystica.rules import PLAYER_COUNTS, Rules, Setup
from terramystica.snapshots import Evaluation, Goods, Hex, Lot, Offer, Owed, Preview, Turn

# Public names that are imported on first use, and their modules. Repeat each under TYPE_CHECKING.
_LAZY: dict[str, str] = {
    "Holdings": "_model.holdings",
    "Move": "records",
    "Record": "records",
    "dataset": "records",
    "load": "records",
    "loads": "records",
    "Batch": "batch",
    "Search": "search",
    "Bot": "bots",
    "analyze": "bots",
    "arena": "simulation",
    "bot": "bots",
    "compare": "simulation",
    "review": "bots",
    "simulate": "simulation",
}
_MODULES = (
    "batch",
    "bots",
    "envs",
    "observation",
    "records",
    "search",
    "simulation",
    "support",
    "tables",
    "training",
    "view",
    "web",
)

if TYPE_CHECKING:
    from terramystica._model.holdings import Holdings
    from terramystica.batch import Batch
    from terramystica.bots import Bot, analyze, bot, review
    from terramystica.records import Move, Record, dataset, load, loads
    from terramystica.search import Search
    from terramystica.simulation import arena, compare, simulate

__all__ = [
    "NUM_ACTIONS",
    "PLAYER_COUNTS",
    "Action",
    "ActionKind",
    "Batch",
    "Board",
    "BoardError",
    "BonusTile",
    "Bot",
    "BotError",
    "Building",
    "Cult",
    "Decision",
    "Evaluation",
    "Faction",
    "FavorTile",
    "FinalTile",
    "Game",
    "Goods",
    "Hex",
    "Holdings",
    "IllegalActionError",
    "Lot",
    "Move",
    "Offer",
    "Owed",
    "Phase",
    "Player",
    "Preview",
    "Record",
    "RecordError",
    "RoundTile",
    "Rules",
    "Search",
    "Setup",
    "Space",
    "TerraMysticaError",
    "Terrain",
    "TownTile",
    "Turn",
    "analyze",
    "arena",
    "bot",
    "compare",
    "dataset",
    "get_include",
    "load",
    "loads",
    "resolve_auction",
    "review",
    "simulate",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


if not TYPE_CHECKING:  # or type checkers would accept any misspelt name

    def __getattr__(name):
        if name in _MODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(
            importlib.import_module(f"{__name__}.{_LAZY[name]}"), name
        )
        return value
