"""A game's steps, grouped as people see them: into moves, and into actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from terramystica._core import ID, is_forced, played_moves
from terramystica._engine.position import Position
from terramystica.enums import Faction

_P = TypeVar("_P", bound=Position)
Step = tuple[int, int, int]  # the seat, the action and its argument
ANSWERS = (ID.LEECH, ID.DECLINE, ID.CAMP_COIN)


@dataclass(frozen=True)
class Move:
    """A row of a ledger or a line of commands; in a played game, a turn or an answer.

    Attributes:
        seat: Who moved.
        faction: Their faction after the move; None while they have none.
        round: 1 to 6, or 0 during set-up.
        text: The commands.
        line: Where the move stands in its source, from 1. A played game numbers its moves.
        comment: The comments that stand above it or beside it.
    """

    seat: int
    faction: Faction | None
    round: int
    text: str
    line: int
    comment: str = ""
    _first_step: int = field(default=0, repr=False)


def replayed(game: _P) -> _P:
    """The position where the history of `game` begins, with exact payment."""
    return game._origin()._with_payment("exact")


def moves_of(played: Position) -> Iterator[Move]:
    """The moves of a game that was played, not read."""
    for number, (seat, faction, round, text, first) in enumerate(played_moves(played), 1):
        yield Move(seat, Faction._at(faction), round, text, number, "", first)


def continued(moves: Sequence[Move], known: int, played: Position) -> list[Move]:
    """The `moves` of the first `known` steps, and those played since. The last one may grow."""
    first = moves[-1]._first_step if moves else 0
    steps, game = played._steps(), replayed(played)
    for step in steps[:first]:
        game._apply_step(*step)
    tail = game.copy()
    for step in steps[first:known]:
        tail._apply_step(*step)
    before = [move.text for move in moves_of(tail)]
    for step in steps[known:]:
        tail._apply_step(*step)
    result = list(moves)
    for index, move in enumerate(moves_of(tail)):
        if index >= len(before):
            line = result[-1].line + 1 if result else 1
            result.append(replace(move, line=line, _first_step=first + move._first_step))
        elif move.text != before[index]:
            text = ". ".join([*before[:index], move.text])
            result[-1] = replace(result[-1], text=text, faction=move.faction)
    return result


def actions_of(played: _P) -> Iterator[tuple[int, _P, _P]]:
    """For each step that is an `Action` and was decided: its index, and two games.

    The first is the position of the decision, before any spades that were bought apart for it.
    The second is the walk's own, just before the step.
    """
    game = replayed(played)
    before_digging = None
    for index, step in enumerate(played._steps()):
        if step[1] == ID.DIG:
            before_digging = before_digging or game.copy()
        else:
            if step[1] < ID.DIG and not is_forced(game, step):
                spent = before_digging if step[1] >= ID.ON_HEX else None
                yield index, spent or game.copy(), game
            before_digging = None
        game._apply_step(*step)
