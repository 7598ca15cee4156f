"""Coins, workers, priests and power."""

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
