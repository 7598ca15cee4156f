"""Running commands on a game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from terramystica._core import CODE, ID
from terramystica._engine.notation.read import Reading, name_of, readings, split
from terramystica.enums import Faction
from terramystica.errors import IllegalActionError

if TYPE_CHECKING:
    from terramystica._core import _Event as Event
    from terramystica._engine.position import Position

_AS_IN_A_LEDGER = 1  # see terra::Step::argument
_DIG = re.compile(r"dig ([1-9])", re.IGNORECASE | re.ASCII)
_NAMED_TARGET = re.compile(r"(build|landscape|transform \w+ to) \w+", re.IGNORECASE)
# The site lets players throw goods away and dig nothing; the rules have no such moves.
_NO_MOVE = re.compile(r"dig 0+|- ?\d* ?(c|w|pw?|vp|coins?|workers?|priests?|power)", re.IGNORECASE)
_SPEAKER = re.compile(r"(?!bridge|connect|swap)([a-z]+(?: [a-z]+){0,3} ?\d?) ?:", re.IGNORECASE)


def play(game: Position, text: str, strict: bool = False) -> None:
    """See `Game.play`."""
    if not isinstance(text, str):
        raise TypeError(f"commands are text, not {type(text).__name__}; for an action, use apply()")
    lines = [line for raw in text.splitlines() if (line := raw.partition("#")[0].strip())]
    if not lines:
        raise IllegalActionError("there is no command to play", code="unreadable")
    with game._atomic():
        for line in lines:
            if game.is_over:
                raise IllegalActionError(
                    f"{line!r:.60} comes too late: the game is over", code="game_over"
                )
            speaker = _SPEAKER.match(line)
            seat = seat_of(game, speaker[1]) if speaker else game.current_player
            commands = split(line[speaker.end() :] if speaker else line)
            if not commands:
                raise IllegalActionError(f"{line!r:.60} is not a command", code="unreadable")
            for command in filter(_NO_MOVE.fullmatch, commands):
                raise IllegalActionError(f"{command!r:.60} is no move: only a record may hold it")
            run(game, seat, commands, as_ledger=False, strict=strict)
            game._settle()
            is_open = game._raw_turn().digging.extras & CODE.OPTIONAL_STEPS
            if not (_leaves_a_choice(game) if strict else is_open):
                end_turn(game)
            game._settle()


def _leaves_a_choice(game: Position) -> bool:
    """Whether the turn has more to offer than conversions."""
    return any(it != ID.DONE for it in game.copy()._with_payment("auto").legal_actions())


def _check_is_asked(game: Position, seat: int, action: int, argument: int) -> None:
    """Refuse what a record allows only by passing over a decision."""
    if not game._raw_turn().started:
        game._settle()
    name = name_of(game, seat)
    if seat != game.current_player and not game.is_over:
        first = name_of(game, game.current_player)
        raise IllegalActionError(f"{name} must wait for {first}", code="not_waiting")
    if game.decision == "leech" and (argument or not game._is_legal(action)):
        offer = game.offers[0]
        raise IllegalActionError(
            f"{name} must first answer the offer of {offer.power} power from "
            f"{name_of(game, offer.source)}: leech or decline"
        )
    if action == ID.DONE and not game._is_legal(action):
        game.copy().apply(action)  # for its reason


def seat_of(game: Position, name: str) -> int:
    """The seat of a faction, or of `player2`."""
    seats = range(game._player_count)
    if name.lower() in (numbered := [f"player{seat + 1}" for seat in seats]):
        return numbered.index(name.lower())
    try:
        return [game._faction(seat) for seat in seats].index(Faction(name)._number)
    except ValueError:
        playing = ", ".join(name_of(game, seat) for seat in seats)
        raise IllegalActionError(
            f"{name!r:.60} is not in this game: it has {playing}", code="unreadable"
        ) from None


def end_turn(game: Position) -> list[Event]:
    """End the turn under way, if it has had its action and leaves nothing to choose."""
    return game._apply_step(game.turn_player, ID.DONE) if game._is_legal(ID.DONE) else []


def run(
    game: Position, seat: int, commands: Iterable[str], as_ledger: bool, strict: bool = False
) -> list[Event]:
    """Apply a seat's commands. On an error, those before it stay applied."""
    events: list[Event] = []
    for command, buys_spades in _joined(game, seat, iter(commands)):
        in_hand = not buys_spades and (as_ledger or game._raw_turn().digging.bought)
        order = _Order(game, seat, command, as_ledger, in_hand, strict)
        steps = game._step_count
        try:
            events += order.carry_out()
        except IllegalActionError as refusal:
            if strict or game._step_count > steps:
                raise
            events += order.carry_out_next_turn(refusal)
    return events


def _joined(game: Position, seat: int, commands: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """The commands, and whether each stands for a `dig` too: one that buys just what it needs."""
    for command in commands:
        dig = _DIG.fullmatch(command)
        following = next(commands, None) if dig and game.round else None
        if dig and following and _NAMED_TARGET.fullmatch(following):
            [[(action, _)]] = readings(game, seat, following)
            if game._price(seat, action).spades_bought == int(dig[1]):
                yield following, True
                continue
        yield command, False
        if following:
            yield following, False


class _Order(NamedTuple):
    """One command, and how to take it."""

    game: Position
    seat: int
    command: str
    as_ledger: bool
    spades_in_hand: bool
    strict: bool

    def carry_out(self) -> list[Event]:
        *others, last = readings(self.game, self.seat, self.command)
        for reading in others:
            steps = self.game._step_count
            try:
                return self._apply(reading)
            except IllegalActionError:
                if self.game._step_count > steps:
                    raise
        return self._apply(last)

    def carry_out_next_turn(self, refusal: IllegalActionError) -> list[Event]:
        """Ledgers do not say where a turn ends: a command that does not fit may open the next."""
        game = self.game
        steps, events = game._step_count, []
        for settles in (False, True):
            events += game._settle() if settles else []
            turn = game._raw_turn()
            if turn.started and not turn.actions_left:
                with suppress(IllegalActionError):
                    events += game._apply_step(game.turn_player, ID.DONE, self.as_ledger)
            if game._step_count > steps:
                steps = game._step_count
                try:
                    return events + self.carry_out()
                except IllegalActionError as later:
                    if game._step_count > steps:
                        raise
                    refusal = later if self.seat == game.turn_player else refusal
        raise refusal

    def _apply(self, reading: Reading) -> list[Event]:
        events: list[Event] = []
        for done, (action, argument) in enumerate(reading):
            if (self.spades_in_hand and ID.ON_HEX <= action < ID.DIG) or (
                self.as_ledger and ID.CULT_STEPS <= action < ID.USE_KEY
            ):
                argument = _AS_IN_A_LEDGER
            try:
                if self.strict:
                    _check_is_asked(self.game, self.seat, action, argument)
                if self.game.payment == "auto":
                    _raise_funds(self.game, self.seat, action)
                events += self.game._apply_step(self.seat, action, argument)
            except IllegalActionError as refusal:
                place = f" (after {done} of the {len(reading)} in {self.command!r})" if done else ""
                raise IllegalActionError(f"{refusal}{place}", code=refusal.code) from None
        return events


def _raise_funds(game: Position, seat: int, action: int) -> None:
    """Make the conversions that auto payment would make for `action`."""
    if seat == game.current_player and game._is_legal(action):
        trial = game.copy()
        trial.apply(action)
        for step in trial._steps():
            if step[1] == action:
                break
            game._apply_step(*step)
