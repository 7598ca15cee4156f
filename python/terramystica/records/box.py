"""Which tiles a game can have, found by asking the core to deal them."""

from functools import cache

from terramystica._engine.position import Position
from terramystica.enums import BonusTile, RoundTile
from terramystica.errors import TerraMysticaError
from terramystica.rules import Rules, Setup

Minis = bool | tuple[str, ...]  # as `Rules.mini_expansions`


def can_be_dealt(minis: Minis, setup: Setup) -> bool:
    try:
        Position(seed=0, rules=Rules(mini_expansions=minis), setup=setup)
    except TerraMysticaError:
        return False
    return True


@cache
def bonus_tiles(minis: Minis) -> tuple[BonusTile, ...]:
    return tuple(tile for tile in BonusTile if can_be_dealt(minis, Setup(bonus=[tile])))


@cache
def round_tiles(minis: Minis, round: int) -> tuple[RoundTile, ...]:
    before = [None] * (round - 1)
    return tuple(tile for tile in RoundTile if can_be_dealt(minis, Setup([*before, tile])))


@cache
def tiles_in_play(players: int) -> int:
    """The number of bonus tiles."""
    return len(Position(players, seed=0).bonus_supply)
