"""Making a record out of commands: what every importer of text builds on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from terramystica._core import ID, end_turn, run_commands, split_commands
from terramystica.enums import Faction
from terramystica.records.moves import Move, Step
from terramystica.records.transcript import Transcript

if TYPE_CHECKING:
    from terramystica._core import _Event as Event
    from terramystica._engine.position import Position


class Builder:
    """Plays commands on a new game with exact payment, and remembers them as moves."""

    def __init__(self, game: Position) -> None:
        self.game = game
        self._moves: list[Move] = []

    def copy(self) -> Builder:
        other = Builder(self.game.copy(history=True))
        other._moves = self._moves.copy()
        return other

    def play(
        self,
        seat: int,
        commands: str | Iterable[str],
        line: int,
        comment: str = "",
        text: str = "",
    ) -> list[Event]:
        """Play one move, all or nothing, ending the turn before it if it does not fit that one.

        Spades must be in hand, as in a ledger. `text` is shown in place of the commands.
        """
        game = self.game
        if isinstance(commands, str):
            commands = split_commands(commands)
            text = text or ". ".join(commands)
        first, round = game._step_count, game.round
        with game._atomic():
            events = run_commands(game, seat, commands, as_ledger=True)
        self._remember(seat, first, game._steps(first), round, line, comment, text)
        return events

    def retrace(self, seat: int, steps: Sequence[Step], line: int, text: str) -> None:
        """Play a move whose steps are known."""
        game = self.game
        first, round = game._step_count, game.round
        game._mark()
        for step in steps:
            game._apply_step(*step)
        self._remember(seat, first, steps, round, line, "", text)

    def _remember(
        self,
        seat: int,
        first: int,
        steps: Sequence[Step],
        round: int,
        line: int,
        comment: str,
        text: str,
    ) -> None:
        if len(steps) > 1 and steps[0][1] == ID.DONE and self._moves:
            first += 1  # the end of a turn belongs to the move before
        faction = Faction._at(self.game._faction(seat))
        self._moves.append(Move(seat, faction, round, text, line, comment, first))

    def end_turn(self) -> list[Event]:
        """End the turn under way, if it has had its action and leaves nothing to choose."""
        return end_turn(self.game)

    def finish(
        self,
        format: str,
        names: Iterable[str] = (),
        notes: Iterable[str] = (),
        rows_checked: int = 0,
    ) -> Transcript:
        self.end_turn()
        self.game._settle()
        return Transcript(self.game, self._moves, format, [*names], [*notes], rows_checked)
