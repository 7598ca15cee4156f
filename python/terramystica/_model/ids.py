"""Action ids from their parts, and the rates of conversions, as the core has them."""

from functools import cache
from typing import NamedTuple

from terramystica import _core
from terramystica._model.names import ActionKind
from terramystica._model.printed import tables

GOODS = ("C", "W", "P", "PW", "VP")  # in the order of the ids that adjust them by hand


class Conversion(NamedTuple):
    price: int
    source: str
    gain: int
    target: str
    coins: int = 0  # gained besides

    def __str__(self) -> str:
        besides = f"+{self.coins}C" if self.coins else ""
        return f"{self.price}{self.source} to {self.gain}{self.target}{besides}"


@cache
def conversions() -> list[Conversion]:
    """In the order of their ids."""

    def side(other: str, *amounts: int) -> tuple[int, str]:
        return max(zip(amounts, (*GOODS, other), strict=True))

    return [
        Conversion(
            *side("FLOOR", *vars(it.price).values(), -it.vp, it.floor),
            *side("TOKEN", *vars(it.gain).values(), it.vp, it.tokens),
            it.gain.coins if it.gain.workers else 0,
        )
        for it in tables().conversions
    ]


@cache
def _ids() -> dict[str, dict[tuple[int, ...], int]]:
    ids: list[dict[tuple[int, ...], int]] = [{} for _ in range(len(ActionKind) + 1)]
    for number in range(_core.NUM_ACTIONS):
        parts = _core.decode(number)
        ids[parts[0]][parts[1:]] = number
    return dict(zip(ActionKind, ids[1:], strict=True))


def id_of(kind: str, subject: int = 0, amount: int = 0, cell: int = 0) -> int | None:
    """The inverse of `_core.decode`; None if no action has these parts."""
    return _ids()[kind].get((subject, amount, cell))


@cache
def amounts(kind: str) -> list[int]:
    """The amounts that actions of a kind can have, ascending."""
    return sorted({amount for _, amount, _ in _ids()[kind]})
