"""The core's conversions, in the terms of commands."""

from functools import cache
from typing import NamedTuple

from terramystica._core import CODE
from terramystica._model.printed import tables

GOODS: tuple[str, ...] = tuple(CODE.GOODS)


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
    return [Conversion(**vars(rate)) for rate in tables().rates]
