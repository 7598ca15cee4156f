"""The game's names, spelled as in ledgers. Members are in the order of the core's numbers."""

from __future__ import annotations

from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from terramystica.errors import TerraMysticaError

if TYPE_CHECKING:
    from terramystica import tables

_N = TypeVar("_N", bound="_Name")


def _plain(text: str) -> str:
    return text.strip().lower().replace(" ", "").replace("_", "").replace("-", "")


class _Name(str, Enum):
    """A string that is looked up by value or by name, in any letter case."""

    __str__ = str.__str__
    __format__ = str.__format__  # type: ignore[assignment]
    __hash__ = str.__hash__

    @classmethod
    def _missing_(cls, value: object) -> _Name:
        if isinstance(value, str) and (member := _spellings(cls).get(_plain(value))):
            return member
        noun = "".join(f" {c.lower()}" if c.isupper() else c for c in cls.__name__).strip()
        raise TerraMysticaError(f"unknown {noun} {value!r:.60}: choose from {', '.join(cls)}")

    @classmethod
    def _at(cls: type[_N], number: int) -> _N | None:
        """The member with the core's `number`; None for the core's "no such thing"."""
        members = _members(cls)
        return members[number] if 0 <= number < len(members) else None  # type: ignore[return-value]

    @classmethod
    def _of(cls: type[_N], number: int) -> _N:
        return _members(cls)[number]  # type: ignore[return-value]

    @classmethod
    def _in(cls: type[_N], bits: int) -> tuple[_N, ...]:
        return tuple(member for number, member in enumerate(cls) if bits >> number & 1)

    @property
    def _number(self) -> int:
        return _members(type(self)).index(self)


@cache
def _members(names: type[_Name]) -> tuple[_Name, ...]:
    return tuple(names)


@cache
def _spellings(names: type[_Name]) -> dict[str, _Name]:
    return {
        _plain(spelling): member
        for name, member in names.__members__.items()
        for spelling in (name, member.value)
    }


class Faction(_Name):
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
    def info(self) -> tables.FactionInfo:
        """What is printed on the faction's board."""
        from terramystica import tables

        return tables._faction(self)


class Terrain(_Name):
    """The seven colours in the order of the wheel, and the rest. `FOREST` is `GREEN`, and so on."""

    YELLOW = "yellow"
    BROWN = "brown"
    BLACK = "black"
    BLUE = "blue"
    GREEN = "green"
    GRAY = "gray"
    RED = "red"
    ICE = "ice"
    VOLCANO = "volcano"
    RIVER = "river"
    DESERT = YELLOW
    PLAINS = BROWN
    SWAMP = BLACK
    LAKES = BLUE
    FOREST = GREEN
    MOUNTAINS = GRAY
    GREY = GRAY
    WASTELAND = RED


class Building(_Name):
    """What can stand on a hex."""

    DWELLING = "D"
    TRADING_POST = "TP"
    TEMPLE = "TE"
    STRONGHOLD = "SH"
    SANCTUARY = "SA"
    LANDSCAPE = "landscape"
    TRADING_HOUSE = TRADING_POST


class Cult(_Name):
    """The cult tracks, in the order of `Player.cults`."""

    FIRE = "FIRE"
    WATER = "WATER"
    EARTH = "EARTH"
    AIR = "AIR"


class BonusTile(_Name):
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
    def info(self) -> tables.BonusTileInfo:
        """What is printed on the tile."""
        from terramystica import tables

        return tables._bonus_tile(self)


class FavorTile(_Name):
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
    def info(self) -> tables.FavorTileInfo:
        """What is printed on the tile."""
        from terramystica import tables

        return tables._favor_tile(self)


class TownTile(_Name):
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
    def info(self) -> tables.TownTileInfo:
        """What is printed on the tile."""
        from terramystica import tables

        return tables._town_tile(self)


class RoundTile(_Name):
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
    def info(self) -> tables.RoundTileInfo:
        """What is printed on the tile."""
        from terramystica import tables

        return tables._round_tile(self)


class FinalTile(_Name):
    """The extra final scoring tiles of Fire & Ice."""

    CONNECTED_DISTANCE = "connected-distance"
    CONNECTED_SA_SH_DISTANCE = "connected-sa-sh-distance"
    BUILDING_ON_EDGE = "building-on-edge"
    CONNECTED_CLUSTERS = "connected-clusters"


class Space(_Name):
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

    @property
    def info(self) -> tables.SpaceInfo:
        """What a power action costs and gives; all zero for a special action."""
        from terramystica import tables

        return tables._space(self)


class Phase(_Name):
    """The parts of a game: five of set-up, three of each round, and the end."""

    FACTIONS = "factions"
    AUCTION = "auction"
    COLORS = "colors"
    DWELLINGS = "dwellings"
    BONUS = "bonus"
    INCOME = "income"
    ACTIONS = "actions"
    CULT_BONUS = "cult_bonus"
    OVER = "over"


class Decision(_Name):
    """What the current player is asked. Where several choices are open, the first of them."""

    FACTION = "faction"
    COLOR = "color"
    BID = "bid"
    DWELLING = "dwelling"
    BONUS = "bonus"
    ACTION = "action"
    LEECH = "leech"
    SPADES = "spades"
    FAVOR = "favor"
    TOWN = "town"
    CULT = "cult"
    KEY = "key"
    BRIDGE = "bridge"
    UPGRADE = "upgrade"
    PAY_CULT = "pay_cult"
    REMOVE_TOKEN = "remove_token"
    TOKEN = "token"
    UNLOCK = "unlock"
    ORDINATION = "ordination"
    END_TURN = "end_turn"


class ActionKind(_Name):
    """What an action does."""

    PASS = "pass"
    ACTION = "action"
    SEND = "send"
    ADVANCE = "advance"
    BURN = "burn"
    CONVERT = "convert"
    ORDAIN = "ordain"
    DONE = "done"
    LEECH = "leech"
    DECLINE = "decline"
    CAMP_COIN = "camp_coin"
    RAVEN_VP = "raven_vp"
    FAVOR = "favor"
    TOWN = "town"
    CULT = "cult"
    USE_KEY = "use_key"
    PAY_CULT = "pay_cult"
    PICK_COLOR = "pick_color"
    UNLOCK = "unlock"
    GIVE_UP = "give_up"
    GAIN_TOKEN = "gain_token"
    REMOVE_TOKEN = "remove_token"
    FACTION = "faction"
    BID = "bid"
    BUILD = "build"
    UPGRADE = "upgrade"
    LANDSCAPE = "landscape"
    TRANSFORM = "transform"
    BRIDGE = "bridge"
    CONNECT = "connect"
