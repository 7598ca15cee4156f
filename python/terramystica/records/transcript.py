"""What readers give and writers take. `Record` is the public face of one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from terramystica._engine.position import Position
from terramystica.records.moves import Move, Step, replayed


class Transcript(NamedTuple):
    """A game with its history, and what its source adds."""

    game: Position
    moves: Sequence[Move] = ()
    format: str = "game"
    names: Sequence[str] = ()
    notes: Sequence[str] = ()
    rows_checked: int = 0
    payment: str = "exact"  # that the game was played with
    undo: Sequence[int] | None = None  # the steps that undo() goes back to, if not the game's own

    def start(self) -> Position:
        return replayed(self.game)

    def steps_by_move(self) -> Iterator[tuple[Move, list[Step]]]:
        steps, first = self.game._steps(), 0
        ends = [*(move._first_step for move in self.moves[1:]), len(steps)]
        for move, end in zip(self.moves, ends, strict=False):
            yield move, steps[first:end]
            first = end
