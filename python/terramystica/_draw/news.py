"""What the last move did and set off, in words."""

from __future__ import annotations

from collections.abc import Iterator

from terramystica._core import CODE, ID, merge_commands, spell_step
from terramystica._draw.words import goods, name_of
from terramystica._engine.position import Position
from terramystica._model.goods import charge
from terramystica.enums import Cult, Phase
from terramystica.snapshots import Goods

_ROUND_PAYS = {"cult_bonus": "Cult bonus", "income": "Income"}
_FINAL_SCORING = {
    **{cult.lower(): f"the {cult.lower()} cult" for cult in Cult},
    "network": "networks",
    "final_tile": "the final tile",
    "resources": "goods",
}


def last_move(game: Position) -> str:
    """The commands of the last `apply` or `play`, with all that was converted or given up.

    Raises:
        IllegalActionError: The game has no move to take back.
    """
    replay, steps = _rewound(game)
    commands: list[str] = []
    for seat, action, argument in steps:
        if seat == steps[0][0] and (action != ID.DONE or not commands):
            commands += spell_step(replay, seat, action, argument)
        replay._apply_step(seat, action, argument)
    return ". ".join(merge_commands(commands))


def news(game: Position) -> list[str]:
    """What the last `apply` or `play` set off: an auction's result, bonuses, income and scoring.

    Raises:
        IllegalActionError: The game has no move to take back.
    """
    replay, steps = _rewound(game)
    was_auction = replay.phase is Phase.AUCTION
    told: dict[str, list[str]] = {}
    for step in steps:
        for number, seat, amount, before, after in replay._apply_step(*step):
            kind, player = CODE.EVENTS[number], replay.players[seat]
            if kind in _FINAL_SCORING:
                heading, gain = f"VP for {_FINAL_SCORING[kind]}", str(after[0] - before[0])
            elif kind in _ROUND_PAYS:
                heading = _ROUND_PAYS[kind] + f" for round {replay.round}" * (kind == "income")
                gain = _gain(before, after, player.owed.spades, amount)
            else:
                continue
            if gain:
                told.setdefault(heading, []).append(f"{name_of(replay, player)}: {gain}")
    if was_auction and game.phase is not Phase.AUCTION:
        told = {"The auction is over. In the order of play": list(_winners(game))} | told
    return ["\n  ".join([f"{heading}:", *gains]) for heading, gains in told.items()]


def _rewound(game: Position) -> tuple[Position, list[tuple[int, int, int]]]:
    earlier = game.copy(history=True)
    earlier.undo()
    return earlier.copy()._with_payment("exact"), game._steps(earlier._step_count)


def _winners(game: Position) -> Iterator[str]:
    for seat in game.turn_order:
        player = game.players[seat]
        yield f"{name_of(game, player)} (seat {seat}), starting on {player.vp} VP"


def _gain(before: tuple[int, ...], after: tuple[int, ...], spades: int, steps: int) -> str:
    vp, coins, workers, priests, *bowls = (b - a for a, b in zip(before[:7], after, strict=False))
    gained = Goods(coins, workers, priests, charge(bowls))
    others = {"VP": vp, "tokens": sum(bowls), "cult steps": steps}
    parts = [goods(gained, spades=spades), *(f"{n} {unit}" for unit, n in others.items() if n)]
    return ", ".join(filter(None, parts))
