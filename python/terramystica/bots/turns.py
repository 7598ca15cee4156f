"""Whole turns: those of a record, and those that a search proposes in their place."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from terramystica._core import ID, is_forced, merge_commands
from terramystica.action import Action
from terramystica.game import Game
from terramystica.records import Move, Record
from terramystica.records.moves import ANSWERS, Step, moves_of


def whole_turn(game: Game, line: Iterable[Action]) -> tuple[Action, ...]:
    """The first action of a line of play under auto payment, and those that finish its turn."""
    after, seat, turn = game.copy(), game.current_player, []
    for action in line:
        phase = after._phase
        after.apply(action)
        turn.append(action)
        is_digging = after._phase == phase and after._raw_player(seat).owed.spades
        if after.current_player != seat or not (after._raw_turn().started or is_digging):
            break
    return tuple(turn)


def spelled(game: Game, turn: Iterable[Action], with_conversions: bool) -> str:
    """The commands for actions under auto payment."""
    after, commands = game.copy(), []
    for action in turn:
        if with_conversions:
            commands += merge_commands(map(str, after.preview(action).conversions))
        commands.append(after.notation(action))
        after.apply(action)
    return ". ".join(commands)


@dataclass(frozen=True)
class PlayedTurn:
    """A turn of a record, or an answer or a choice between turns, whatever rows it is spread on."""

    move: Move  # with the line of the source
    places: tuple[int, int]  # in `record.positions()`, before and after
    before: Game  # with whatever the others have left open
    steps: list[Step]
    after: Game  # with auto payment

    def question(self) -> Game | None:
        """The position as the player was asked it, with auto payment; None if no bot would be."""
        actions = {step[1] for step in self.steps} - {ID.DONE}
        by_hand = {it for it in actions if it > ID.DIG and it not in _WITHIN_PLAY}
        if ID.RESIGN in actions or by_hand == actions:
            return None
        game = self.before.copy()._with_payment("exact")
        for step in self.steps:
            # What follows a conversion or a spade bought apart is listed under auto payment alone.
            for payment in ("exact", "auto") if step[1] < ID.DIG else ():
                if asked := game._with_payment(payment)._as_decided(*step):
                    return asked._with_payment("auto")
        is_asked = game.current_player == self.move.seat
        return game._with_payment("auto") if is_asked else None

    def instead(self, question: Game, turn: Iterable[Action]) -> Game:
        """The game after another turn. As in `after`, the others' late answers are yet to come.

        Raises:
            IllegalActionError: The turn would have to wait for one of those.
        """
        game, trial = self.before.copy(), question.copy()
        for action in turn:
            first = trial._step_count
            trial.apply(action)
            for seat, number, argument in trial._steps(first):
                game._apply_step(seat, number, self.steps[0][2] if number in ANSWERS else argument)
                if number == action:
                    break
            game._settle()
        return game.copy(payment="auto")


_WITHIN_PLAY = (ID.DROP_SPADE, ID.MOVE_ON)


def _is_empty(step: Step) -> bool:
    return step[1] == ID.MOVE_ON or (step[1] >= ID.ADJUST and not step[2])


def turns_of(record: Record) -> Iterator[PlayedTurn]:
    steps, game = record.final()._steps(), record.start()
    starts = [move._first_step for move in record.moves]
    turns = list(moves_of(record.final()))
    ends = [*(turn._first_step for turn in turns[1:]), len(steps)]
    for turn, end in zip(turns, ends, strict=False):
        before, decided = None, {}
        for index in range(turn._first_step, end):
            step = steps[index]
            if step[0] == turn.seat and not _is_empty(step) and not is_forced(game, step):
                before = before or game.copy()
                decided[index] = step
            game._apply_step(*step)
        chosen = [index for index, step in decided.items() if step[1] != ID.DONE]
        if before is None or not chosen:
            continue
        first, last = (max(bisect_right(starts, it) - 1, 0) for it in (chosen[0], chosen[-1]))
        move = Move(turn.seat, turn.faction, turn.round, turn.text, record.moves[first].line)
        after = game.copy(payment="auto")
        yield PlayedTurn(move, (first, last + 1), before, [*decided.values()], after)
