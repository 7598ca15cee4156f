"""What a log's lines amount to, in the order that the engine takes them."""

from __future__ import annotations

from dataclasses import dataclass, field

Amounts = dict[str, int]  # by "coins", "workers", "priests", "power" or "spades"; no zeros


@dataclass
class Step:
    line: int
    seat: int


@dataclass
class NextAction(Step):
    """The player moves on, so the action before is over and its VP are all told."""

    begins: bool  # whether an action starts here, and not just a conversion


@dataclass
class Commands(Step):
    """Ledger commands. Where the log is vague there are several, and the first legal one holds."""

    choices: list[str]


@dataclass
class Building(Commands):
    """Commands that offer power."""

    answered_by: set[int] = field(default_factory=set)


@dataclass
class Answer(Step):
    builder: int
    power: int | None  # None if declined


@dataclass
class FavorTile(Step):
    cult: str
    steps: int


@dataclass
class TownTile(Step):
    vp: int
    power: dict[str, int]  # by cult: the power that its steps earned


@dataclass
class RiverHex(Step):
    """A command, such as "connect", on a river hex that the log names after the land beside it."""

    command: str
    label: str


@dataclass
class BonusTile(Step):
    coins: int
    income: Amounts | None = None  # the player's next, if the log gets so far
    scores: bool = False  # whether the log gives VP for it, even 0, when it is returned


@dataclass
class Score(Step):
    vp: int
    source: str  # "round_tile", "bonus_tile", "witches" or ""


@dataclass
class Heading(Step):
    name: str  # "income", "action", "cleanup" or "final"
    rewards: dict[int, Amounts] = field(default_factory=dict)  # the cult bonus, by seat
    is_complete: bool = False  # whether the log goes on to the next heading
