"""The game's names, spelled as in ledgers. Members are in the order of the core's numbers."""

from __future__ import annotations

from enum import Enum
from functools import cache
from typing import TypeVar

from terramystica.errors import TerraMysticaError

_N = TypeVar("_N", bound="Name")


def _plain(text: str) -> str:
    return text.strip().lower().replace(" ", "").replace("_", "").replace("-", "")


class Name(str, Enum):
    """A string that is looked up by value or by name, in any letter case."""

    __str__ = str.__str__
    __format__ = str.__format__  # type: ignore[assignment]
    __hash__ = str.__hash__

    @classmethod
    def _missing_(cls, value: object) -> Name:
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
        members = enumerate(_members(cls))
        return tuple([member for number, member in members if bits >> number & 1])  # type: ignore[misc]

    @property
    def _number(self) -> int:
        return _members(type(self)).index(self)


@cache
def _members(names: type[Name]) -> tuple[Name, ...]:
    return tuple(names)


@cache
def _spellings(names: type[Name]) -> dict[str, Name]:
    return {
        _plain(spelling): member
        for name, member in names.__members__.items()
        for spelling in (name, member.value)
    }


class Terrain(Name):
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


class Building(Name):
    """What can stand on a hex."""

    DWELLING = "D"
    TRADING_POST = "TP"
    TEMPLE = "TE"
    STRONGHOLD = "SH"
    SANCTUARY = "SA"
    LANDSCAPE = "landscape"
    TRADING_HOUSE = TRADING_POST


class Cult(Name):
    """The cult tracks, in the order of `Player.cults`."""

    FIRE = "FIRE"
    WATER = "WATER"
    EARTH = "EARTH"
    AIR = "AIR"


class FinalTile(Name):
    """The extra final scoring tiles of Fire & Ice."""

    CONNECTED_DISTANCE = "connected-distance"
    CONNECTED_SA_SH_DISTANCE = "connected-sa-sh-distance"
    BUILDING_ON_EDGE = "building-on-edge"
    CONNECTED_CLUSTERS = "connected-clusters"


class Phase(Name):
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


class Decision(Name):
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
    SWAP = "swap"
    TREASURE = "treasure"
    MOVE_TOKENS = "move_tokens"
    DEPOSIT = "deposit"
    RETURN_FAVOR = "return_favor"
    LIFT_BRIDGE = "lift_bridge"
    TOWN_SITE = "town_site"
    RIVER_TOKEN = "river_token"
    LAVA = "lava"
    FLOW = "flow"
    MARK = "mark"
    LEVEL = "level"
    PIECE = "piece"


class ActionKind(Name):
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
    SWAP = "swap"
    TREASURE = "treasure"
    MOVE_TOKENS = "move_tokens"
    DEPOSIT = "deposit"
    RETURN_FAVOR = "return_favor"
    BUY_ACTION = "buy_action"
    STOP = "stop"
    PIECE = "piece"
    MARK = "mark"
    UNMARK = "unmark"
    CHOOSE = "choose"
