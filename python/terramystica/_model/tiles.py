"""The tiles that players hold, and those of the rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from terramystica._model.names import Name

if TYPE_CHECKING:
    from terramystica._model import tile_info


class BonusTile(Name):
    """The tiles taken on passing."""

    BON1 = "BON1"
    BON2 = "BON2"
    BON3 = "BON3"
    BON4 = "BON4"
    BON5 = "BON5"
    BON6 = "BON6"
    BON7 = "BON7"
    BON8 = "BON8"
    BON9 = "BON9"
    BON10 = "BON10"

    @property
    def info(self) -> tile_info.BonusTileInfo:
        """What is printed on the tile."""
        from terramystica._model import tile_info

        return tile_info.bonus_tile(self)


class FavorTile(Name):
    """The tiles that temples and sanctuaries bring."""

    FAV1 = "FAV1"
    FAV2 = "FAV2"
    FAV3 = "FAV3"
    FAV4 = "FAV4"
    FAV5 = "FAV5"
    FAV6 = "FAV6"
    FAV7 = "FAV7"
    FAV8 = "FAV8"
    FAV9 = "FAV9"
    FAV10 = "FAV10"
    FAV11 = "FAV11"
    FAV12 = "FAV12"

    @property
    def info(self) -> tile_info.FavorTileInfo:
        """What is printed on the tile."""
        from terramystica._model import tile_info

        return tile_info.favor_tile(self)


class TownTile(Name):
    """The tiles that towns bring."""

    TW1 = "TW1"
    TW2 = "TW2"
    TW3 = "TW3"
    TW4 = "TW4"
    TW5 = "TW5"
    TW6 = "TW6"
    TW7 = "TW7"
    TW8 = "TW8"

    @property
    def info(self) -> tile_info.TownTileInfo:
        """What is printed on the tile."""
        from terramystica._model import tile_info

        return tile_info.town_tile(self)


class RoundTile(Name):
    """The scoring tiles of the six rounds."""

    SCORE1 = "SCORE1"
    SCORE2 = "SCORE2"
    SCORE3 = "SCORE3"
    SCORE4 = "SCORE4"
    SCORE5 = "SCORE5"
    SCORE6 = "SCORE6"
    SCORE7 = "SCORE7"
    SCORE8 = "SCORE8"
    SCORE9 = "SCORE9"

    @property
    def info(self) -> tile_info.RoundTileInfo:
        """What is printed on the tile."""
        from terramystica._model import tile_info

        return tile_info.round_tile(self)
