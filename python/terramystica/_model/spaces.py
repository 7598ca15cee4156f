"""The spaces of power actions and special actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from terramystica._model.names import Name

if TYPE_CHECKING:
    from terramystica._model import space_info


class Space(Name):
    """The six power actions, then the special actions of tiles and factions."""

    ACT1 = "ACT1"
    ACT2 = "ACT2"
    ACT3 = "ACT3"
    ACT4 = "ACT4"
    ACT5 = "ACT5"
    ACT6 = "ACT6"
    BON1 = "BON1"
    BON2 = "BON2"
    FAV6 = "FAV6"
    ACTA = "ACTA"
    ACTC = "ACTC"
    ACTE = "ACTE"
    ACTG = "ACTG"
    ACTN = "ACTN"
    ACTS = "ACTS"
    ACTW = "ACTW"
    ACTH1 = "ACTH1"
    ACTH2 = "ACTH2"
    ACTH3 = "ACTH3"
    ACTH4 = "ACTH4"
    ACTH5 = "ACTH5"
    ACTH6 = "ACTH6"
    ACTB = "ACTB"
    ACTD = "ACTD"
    ACTF = "ACTF"
    ACTI = "ACTI"
    ACTJ = "ACTJ"
    ACTK = "ACTK"
    ACTL = "ACTL"
    ACTM = "ACTM"
    ACTO = "ACTO"
    ACTP = "ACTP"
    ACTR = "ACTR"
    ACTT = "ACTT"
    ACTV = "ACTV"

    @property
    def info(self) -> space_info.SpaceInfo:
        """What a power action costs and gives; all zero for a special action."""
        from terramystica._model import space_info

        return space_info.space(self)
