"""Coins, workers, priests and power."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import NamedTuple


class Goods(NamedTuple):
    """A price, a gain or an income."""

    coins: int = 0
    workers: int = 0
    priests: int = 0
    power: int = 0


def goods(raw: SimpleNamespace) -> Goods:
    return Goods(raw.coins, raw.workers, raw.priests, raw.power)


def charge(bowls: Sequence[int]) -> int:
    """How far the tokens lie from the first bowl in all, which is how logs count power."""
    return sum(distance * tokens for distance, tokens in enumerate(bowls))
