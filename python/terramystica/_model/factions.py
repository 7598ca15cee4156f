"""The factions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from terramystica._model.names import Name

if TYPE_CHECKING:
    from terramystica._model import faction_info


class Faction(Name):
    """The fourteen base factions, the six of Fire & Ice, then the twenty fan factions."""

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
    ARCHITECTS = "architects"
    ARCHIVISTS = "archivists"
    ATLANTEANS = "atlanteans"
    CHASH_DALLAH = "chashdallah"
    CHILDREN_OF_THE_WYRM = "childrenofthewyrm"
    CONSPIRATORS = "conspirators"
    DJINN = "djinn"
    DYNION_GEIFR = "dyniongeifr"
    ENLIGHTENED = "enlightened"
    GOBLINS = "goblins"
    PROSPECTORS = "prospectors"
    TIME_TRAVELLERS = "timetravellers"
    TREASURERS = "treasurers"
    WISPS = "wisps"
    CHANGELINGS = "changelings"
    FIREWALKERS = "firewalkers"
    GEOLOGISTS = "geologists"
    KINGDOM_OF_EMBER = "kingdomofember"
    SELKIES = "selkies"
    SNOW_SHAMANS = "snowshamans"
    CHAOSMAGICIANS = CHAOS_MAGICIANS
    ICEMAIDENS = ICE_MAIDENS
    DJINNI = DJINN
    THE_ENLIGHTENED = ENLIGHTENED
    GOLD_DIGGERS = PROSPECTORS
    TIME_TRAVELERS = TIME_TRAVELLERS

    @property
    def is_fan_faction(self) -> bool:
        """Whether it needs `Rules(fan_factions=True)`."""
        return self._number >= Faction.ARCHITECTS._number

    @property
    def info(self) -> faction_info.FactionInfo:
        """What is printed on the faction's board."""
        from terramystica._model import faction_info

        return faction_info.faction(self)
