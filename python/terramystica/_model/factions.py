"""The factions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from terramystica._model.names import Name

if TYPE_CHECKING:
    from terramystica._model import faction_info


class Faction(Name):
    """The fourteen base factions, then the six of Fire & Ice."""

    ALCHEMISTS = "alchemists"
    AUREN = "auren"
    CHAOS_MAGICIANS = "chaosmagicians"
    CULTISTS = "cultists"
    DARKLINGS = "darklings"
    DWARVES = "dwarves"
    ENGINEERS = "engineers"
    FAKIRS = "fakirs"
    GIANTS = "giants"
    HALFLINGS = "halflings"
    MERMAIDS = "mermaids"
    NOMADS = "nomads"
    SWARMLINGS = "swarmlings"
    WITCHES = "witches"
    ACOLYTES = "acolytes"
    DRAGONLORDS = "dragonlords"
    ICE_MAIDENS = "icemaidens"
    RIVERWALKERS = "riverwalkers"
    SHAPESHIFTERS = "shapeshifters"
    YETIS = "yetis"
    CHAOSMAGICIANS = CHAOS_MAGICIANS
    ICEMAIDENS = ICE_MAIDENS

    @property
    def info(self) -> faction_info.FactionInfo:
        """What is printed on the faction's board."""
        from terramystica._model import faction_info

        return faction_info.faction(self)
