"""Immutable descriptions of the parts of a position."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from terramystica._model.action import Action
from terramystica._model.factions import Faction
from terramystica._model.goods import Goods
from terramystica._model.names import Cult, Decision

_NOTHING = Goods()


class Owed(NamedTuple):
    """What a player has yet to use or decide, perhaps outside their turn."""

    spades: int = 0
    cult_steps: int = 0
    tokens: int = 0  # the Shapeshifters' chances to buy a token
    unlocks: int = 0  # priests that the Riverwalkers may turn into a colour


class Offer(NamedTuple):
    """Power that the seat `target` may take because the seat `source` built next to them."""

    source: int
    target: int
    power: int


class Evaluation(NamedTuple):
    """What a network expects, by seat: the final VP, and the chance of first place."""

    scores: tuple[float, ...]
    wins: tuple[float, ...]


class Lot(NamedTuple):
    """A faction at auction, the seat that holds the highest bid, and that bid."""

    faction: Faction
    holder: int | None
    price: int


@dataclass(frozen=True, slots=True)
class Turn:
    """What the turn under way has left open.

    Attributes:
        actions_left: Main actions that the player may still take.
        favors: Favor tiles to choose.
        towns: Town tiles to choose.
        bridges: Bridges to place.
        ravens: Towns for which the Witches' landscape still owes VP or cult steps.
        cult_due: Cult steps that the Acolytes must pay.
        tokens_due: Power tokens to remove.
        grant: What a special action gave: `"dwelling"`, `"trading_post"`, `"sandstorm"`,
            `"two_steps"` or `"color"`; or a fan faction's open choice, such as `"swap"`.
        hexes_left: Hexes that this action may still transform.
        transformed: Hexes that this action made fit to build on.
        held_back: Cult tracks that stopped on 9 for want of a key.
    """

    actions_left: int
    favors: int
    towns: int
    bridges: int
    ravens: int
    cult_due: int
    tokens_due: int
    grant: str | None
    hexes_left: int
    transformed: tuple[str, ...]
    held_back: tuple[Cult, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """What an action would do for the player who takes it.

    Attributes:
        cost: The goods that it costs, once any conversions are made.
        gain: The goods that it brings at once. Choices that it opens, and income, are left out.
        vp: The VP that it brings or, if negative, costs.
        cults: The change on each cult track.
        spades: The spades that it uses.
        tokens: The change in the number of power tokens.
        conversions: The burns and conversions that auto payment would make first.
        offers: The power that it would offer to neighbours.
        income: The change in the player's income, before any tile that it lets them choose.
        choices: What it leaves the player to decide, with an entry for each tile, spade, cult
            step, bridge, token or further action. `dwelling` is one that may follow a
            transformation, or a free one.
    """

    cost: Goods
    gain: Goods
    vp: int
    cults: tuple[int, ...]
    spades: int
    tokens: int
    conversions: tuple[Action, ...]
    offers: tuple[Offer, ...]
    income: Goods = _NOTHING
    choices: tuple[Decision, ...] = ()


def _restore_preview(preview: Preview, fields: list[Any]) -> None:
    """Pickles of 0.1.0 lack the last two fields."""
    Preview.__init__(preview, *fields)


# Not in the class, where Python 3.10's dataclass would replace it.
Preview.__setstate__ = _restore_preview  # type: ignore[attr-defined]
