"""The record of one game."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from terramystica._core import end_turn, spell_step
from terramystica._engine.stored import replay
from terramystica._util import checks
from terramystica._util.files import StrPath, write_atomically
from terramystica.enums import Faction
from terramystica.errors import RecordError
from terramystica.records.assumptions import Assumption, assumptions_of
from terramystica.records.decisions import Decisions, decisions
from terramystica.records.events import STOCK, stock_before_rewards
from terramystica.records.moves import Move, actions_of, continued, moves_of, replayed
from terramystica.records.transcript import Transcript

if TYPE_CHECKING:
    from terramystica.action import Action
    from terramystica.game import Game


class Record:
    """A game from its start, as `load`, `loads` and `Game.record` give it. It never changes.

    Iteration gives the `Game` before each of `actions`. Every game that a record gives out is
    your own to play on, with exact payment unless it comes from `resume`.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> game.play("build F4")
    >>> record = tm.loads(game.record().dumps())
    >>> [move.text for move in record.moves], record.final() == game
    (['build F4'], True)
    """

    _game: Game
    _given_moves: tuple[Move, ...] | None
    _format: str
    _names: tuple[str, ...]
    _notes: tuple[str, ...]
    _rows_checked: int
    _source = ""
    _payment = "exact"
    _undo: Sequence[int] | None = None

    def __init__(self) -> None:
        raise TypeError("a Record comes from load(), loads() or Game.record()")

    @classmethod
    def _of(
        cls,
        game: Game,
        moves: Iterable[Move] | None = None,
        format: str = "game",
        names: Iterable[str] = (),
        notes: Iterable[str] = (),
        rows_checked: int = 0,
        payment: str = "exact",
        undo: Sequence[int] | None = None,
    ) -> Record:
        record = object.__new__(cls)
        record._game = game.copy(history=True)._with_payment("exact")
        record._payment, record._undo = payment, undo
        record._given_moves = None if moves is None else tuple(moves)
        record._format, record._notes, record._rows_checked = format, tuple(notes), rows_checked
        record._names = (*names, *[""] * game._player_count)[: game._player_count]
        return record

    @property
    def source(self) -> str:
        """The file that it was read from; empty if there was none."""
        return self._source

    @property
    def format(self) -> str:
        """What it was read from: `"ledger"`, `"commands"`, `"bga"`, `"json"`; else `"game"`."""
        return self._format

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat; empty where the source has none."""
        return self._names

    @property
    def notes(self) -> tuple[str, ...]:
        """What had to be inferred or assumed to read the source."""
        return self._notes

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """The guesses among the `notes`, each with the way to give what was guessed."""
        return tuple(assumptions_of(self._transcript)) if self._notes else ()

    @property
    def rows_checked(self) -> int:
        """The rows of the source whose figures were compared with the replay's."""
        return self._rows_checked

    @property
    def is_finished(self) -> bool:
        """Whether the game was played to its end."""
        return self._game.is_over

    @property
    def scores(self) -> dict[str, int]:
        """VP by faction at the end of the record, in seat order."""
        scores = enumerate(self._game.scores)
        return {str(self._game._speaker(seat)): vp for seat, vp in scores}

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves in order. Income and scoring are no moves: they follow from the one before."""
        return tuple(moves_of(self._game)) if self._given_moves is None else self._given_moves

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The exact actions in order, without the steps that are nobody's decision."""
        steps, board = self._game._steps(), self._game.board
        return tuple(board._action(steps[index][1]) for index, _, _ in actions_of(self._game))

    def __iter__(self) -> Iterator[Game]:
        return (game for _, game, _ in actions_of(self._game))

    def __len__(self) -> int:
        return len(self.actions)

    def __eq__(self, other: object) -> bool:
        from terramystica.records import stored

        if not isinstance(other, Record):
            return NotImplemented
        return stored.dumps(self._transcript) == stored.dumps(other._transcript)

    def __hash__(self) -> int:
        return self._game.key

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        scores = ", ".join(f"{faction} {vp}" for faction, vp in self.scores.items())
        return f"<Record{'' if self.is_finished else ', unfinished'}: {scores}>"

    def start(self) -> Game:
        """The game before the first move."""
        return replayed(self._game)

    def final(self) -> Game:
        """The game at the end of the record, with its history."""
        return self._game.copy(history=True)

    def resume(self) -> Game:
        """The game as it was saved: `final()`, with its payment mode and its steps for `undo`."""
        game = self.final()
        if self._undo is not None:
            game = self.start()
            replay(game, self._game._steps(), self._undo)
        return game._with_payment(self._payment)

    def position(self, line: int) -> Game:
        """The game after the first `line` lines of the source. A complete turn is ended."""
        line = checks.integer(line, "line", 0, 2**31)
        later = (place for place, move in enumerate(self.moves) if move.line > line)
        return self._after(next(later, len(self.moves)))

    def _after(self, moves: int) -> Game:
        game = self.start()
        for _, steps in islice(self._transcript.steps_by_move(), moves):
            game._mark()
            for step in steps:
                game._apply_step(*step)
        end_turn(game)
        game._settle()
        return game

    def until(self, moves: int) -> Record:
        """The record of the first `moves` moves, to go on from. A complete turn is ended."""
        moves = checks.integer(moves, "moves", 0, len(self.moves))
        if moves == len(self.moves):
            return self
        return self._with(self._after(moves), self.moves[:moves])

    def extended(self, game: Game) -> Record:
        """This record, with its names, notes and comments, and what `game` has played since.

        >>> record = tm.Game(factions=["witches", "nomads"], seed=1).record(["Ann", "Bo"])
        >>> game = record.final()
        >>> game.play("build F4")
        >>> record.extended(game).until(0) == record
        True

        Raises:
            RecordError: `game` does not come from `final()` or `resume()` of this record.
        """
        if not isinstance(game, type(self._game)):
            raise TypeError(f"expected a Game, not {type(game).__name__}")
        steps = self._game._steps()
        if game._steps()[: len(steps)] != steps or game._origin() != self._game._origin():
            raise RecordError("the game does not go on from the end of this record")
        return self._with(game, continued(self.moves, len(steps), game))

    def _with(self, game: Game, moves: Iterable[Move]) -> Record:
        return Record._of(game, moves, self._format, self._names, self._notes)

    def positions(self) -> Iterator[Game]:
        """The game before each of `moves`, and then at the end."""
        game = self.start()
        for _, steps in self._transcript.steps_by_move():
            yield game.copy()
            for step in steps:
                game._apply_step(*step)
        yield game.copy()

    def decisions(self, payment: str = "exact") -> Decisions[Game]:
        """`(game, action)` pairs in which `game.current_player` acts and the action is listed.

        The games have the given payment mode. The list's `skipped` has the steps that gave no pair.
        """
        return decisions(self._transcript, payment, self.source)

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each of `actions`, as `pandas.DataFrame` takes them."""
        steps, final = self._game._steps(), self._game
        starts = [move._first_step for move in self.moves]
        rows = []
        for index, decided, game in actions_of(final):
            seat, number, argument = steps[index]
            action, after = final.board._action(number), game.copy()
            stock = stock_before_rewards(after, seat, after._apply_step(seat, number, argument))
            rows.append(
                {
                    "source": self.source,
                    "line": self.moves[max(bisect_right(starts, index) - 1, 0)].line,
                    "round": game.round,
                    "phase": game.phase.value,
                    "seat": seat,
                    "player": self.names[seat],
                    "faction": _text(Faction._at(final._faction(seat))),
                    "action": number,
                    "kind": action.kind.value,
                    "notation": ". ".join(spell_step(decided, seat, number, argument)),
                    **{part: _text(getattr(action, part)) for part in _PARTS},
                    "vp_gained": stock[0] - decided.scores[seat] if game.round else 0,
                    **dict(zip(STOCK, stock, strict=True)),
                    "final_vp": final.scores[seat] if self.is_finished else None,
                }
            )
        return rows

    def dumps(self) -> str:
        """The record as versioned JSON, which `loads` reads."""
        from terramystica.records import stored

        undo = self._undo
        if self._given_moves is None:
            undo = self._game._marks()
        return stored.dumps(self._transcript._replace(payment=self._payment, undo=undo))

    def save(self, path: StrPath) -> None:
        """Write `dumps()` to a file, whole or not at all."""
        write_atomically(path, self.dumps())

    def to_commands(self) -> str:
        """The game as a command list, which terra.snellman.net's engine takes if it has the rules.

        Raises:
            RecordError: The record starts from a position, which no command list can set up.
        """
        from terramystica.records.snellman.export import to_commands

        return to_commands(self._transcript)

    @property
    def _transcript(self) -> Transcript:
        return Transcript(
            self._game, self.moves, self._format, self._names, self._notes, self._rows_checked
        )


_PARTS = ("hex", "building", "tile", "space", "cult")


def _text(name: str | None) -> str | None:
    return None if name is None else str(name)
