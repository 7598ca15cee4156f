"""Making a record out of commands: what every importer of text builds on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from terramystica._core import ID
from terramystica._engine.notation import play, read
from terramystica.enums import Faction
from terramystica.records.moves import Move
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
            commands = read.split(commands)
            text = text or ". ".join(commands)
        first, round = game._step_count, game.round
        with game._atomic():
            events = play.run(game, seat, commands, as_ledger=True)
        steps = game._steps(first)
        if len(steps) > 1 and steps[0][1] == ID.DONE and self._moves:
            first += 1  # the end of a turn belongs to the move before
        faction = Faction._at(game._faction(seat))
        self._moves.append(Move(seat, faction, round, text, line, comment, first))
        return events

    def end_turn(self) -> list[Event]:
        """End the turn under way, if it has had its action and leaves nothing to choose."""
        return play.end_turn(self.game)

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
