"""What is printed on the faction boards and tiles. Reach it through `.info` on their names.

>>> tm.Faction.WITCHES.info.costs[tm.Building.TEMPLE]
Goods(coins=5, workers=2, priests=0, power=0)
"""

from terramystica._model.faction_info import FactionInfo, StrongholdInfo
from terramystica._model.space_info import SpaceInfo
from terramystica._model.tile_info import BonusTileInfo, FavorTileInfo, RoundTileInfo, TownTileInfo

__all__ = [
    "BonusTileInfo",
    "FactionInfo",
    "FavorTileInfo",
    "RoundTileInfo",
    "SpaceInfo",
    "StrongholdInfo",
    "TownTileInfo",
]
