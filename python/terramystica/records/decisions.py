"""A record as pairs of a position and what was chosen there, for learning to play like people."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from terramystica._core import ID, is_forced, spell_step
from terramystica._engine.position import Position
from terramystica._model.action import Action
from terramystica.records.moves import Step
from terramystica.records.transcript import Transcript

_P = TypeVar("_P", bound=Position)


class Skipped(NamedTuple):
    """A recorded step that gave no pair."""

    source: str
    """The record's file, if it had one."""
    line: int
    seat: int
    text: str
    """The step as a command."""
    reason: str
    """`automatic`, `no_action` or `not_listed`: the manual's page on records explains them."""


class Decisions(list[tuple[_P, Action]], Generic[_P]):
    """A list of `(game, action)` pairs."""

    skipped: tuple[Skipped, ...] = ()
    """The steps of the record that are not among them."""


def decisions(record: Transcript, payment: str, source: str) -> Decisions[Any]:
    """See `Record.decisions`."""
    game = record.start()
    payment = game.copy(payment).payment
    starts = [move._first_step for move in record.moves]
    pairs: Decisions[Position] = Decisions()
    skipped = []
    for index, step, places in _steps(game, record.game._steps(), payment == "auto"):
        seat, action, argument = step
        found = _position(places, step, payment)
        if isinstance(found, str):
            line = record.moves[max(bisect_right(starts, index) - 1, 0)].line
            text = ". ".join(spell_step(game, seat, action, argument))
            skipped.append(Skipped(source, line, seat, text, found))
        else:
            pairs.append((found, game.board._action(action)))
    pairs.skipped = tuple(skipped)
    return pairs


def _steps(
    game: Position, steps: Iterable[Step], is_auto: bool
) -> Iterator[tuple[int, Step, list[Position]]]:
    """Plays `game` on, and yields each step that was decided, with where it may have been.

    Spades that were bought apart, and with auto payment conversions too, are part of the action
    that follows them. It was decided before them, and such a conversion was decided nowhere.
    """
    before: dict[int, Position] = {}  # of the one seat that is preparing an action
    for index, step in enumerate(steps):
        seat, action, _ = step
        earlier = before.get(seat)
        pays = is_auto and _converts(game, action, earlier is not None)
        before = {seat: earlier or game.copy()} if pays or action == ID.DIG else {}
        if action not in (ID.DIG, ID.MOVE_ON) and not is_forced(game, step):
            looks_back = is_auto or action >= ID.ON_HEX
            places = [earlier, game] if earlier and looks_back else [game]
            yield index, step, [] if pays else places
        game._apply_step(*step)


def _converts(game: Position, action: int, has_begun: bool) -> bool:
    """The Riverwalkers finish a conversion by taking the priest that it bought."""
    if action >= ID.DIG:
        return False
    known = game.board._action(action)
    takes_priest = known.kind == "unlock" and known.terrain is None
    return known.kind in ("burn", "convert") or (has_begun and takes_priest)


def _position(places: list[Position], step: Step, payment: str) -> Position | str:
    """The first of `places` that lists the step, as its seat is asked; else the reason why not."""
    if step[1] >= ID.DIG:
        return "no_action"
    if not places:
        return "automatic"
    for place in places:
        asked = place.copy()._with_payment(payment)._as_decided(*step)
        if asked is None:
            continue
        return "automatic" if payment == "auto" and _moves_by_itself(asked) else asked
    return "not_listed"


def _moves_by_itself(game: Position) -> bool:
    trial = game.copy()
    trial._settle()
    return trial._step_count > 0
