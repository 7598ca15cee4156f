"""One way of filling in what a log leaves out, played as far as the log has been followed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from terramystica._core import ID, LIMIT, end_turn, run_commands
from terramystica.enums import Cult, Faction, RoundTile
from terramystica.errors import IllegalActionError, TerraMysticaError
from terramystica.records.bga.table import Table
from terramystica.records.events import STOCK

if TYPE_CHECKING:
    from terramystica._core import _Event as Event

# What gives up the open choice of a fan faction, by `Turn.grant`.
_LAPSES = {"spade": "-SPADE", "dwelling": "-FREE_D", "level": "stop"}


class MismatchError(TerraMysticaError):
    """The engine's game and the log's have parted, perhaps for one `seat`."""

    def __init__(self, message: str, seat: int | None = None) -> None:
        super().__init__(message)
        self.seat = seat


class Played(NamedTuple):
    line: int
    seat: int
    text: str
    first_step: int


class Reading:
    """A game under guessed tiles. A new guess deals it again and repeats its steps."""

    def __init__(self, table: Table) -> None:
        self.table, self.deal = table, table.first_deal()
        self.game = table.game(self.deal)
        self.played: list[Played] = []
        self.guesses: dict[str, tuple[Any, ...]] = {}  # what was taken, and what is as good
        self.notes: tuple[str, ...] = ()
        self.checks = 0
        self.vp = list(self.game.scores)  # as the log's lines add up
        # By seat, the hex behind each offer made to it, and whether that offer was void.
        self.sites: list[tuple[tuple[str, bool], ...]] = [()] * table.players
        self.later: Sequence[tuple[int, str]] = ()  # conversions below the action under way
        self.taken_early: frozenset[int] = frozenset()  # the lines of those that paid for it
        self.town_sites: Sequence[str] = ()  # that the lines below the action name

    def branch(self) -> Reading:
        other = object.__new__(Reading)
        vars(other).update(vars(self))
        other.game = self.game.copy(history=True)
        other.played, other.guesses = self.played.copy(), self.guesses.copy()
        other.vp, other.sites = self.vp.copy(), self.sites.copy()
        return other

    def redeal(self, **changes: Any) -> list[Event]:
        """Change the deal, and return what the last step sets off under it."""
        self.deal = self.deal._replace(**changes)
        steps, self.game = self.game._steps(), self.table.game(self.deal)
        events, apply = [], self.game._apply_step
        for seat, action, argument in steps:
            events = apply(seat, action, argument)
        return events

    def lay(self, round: int, tile: RoundTile) -> list[Event]:
        rounds = self.deal.rounds
        return self.redeal(rounds=(*rounds[: round - 1], tile, *rounds[round:]))

    def play(self, line: int, seat: int, commands: str, buys_spades: bool = False) -> list[Event]:
        events = []
        for command in commands.split(". "):
            try:
                events += self._run(line, seat, command, buys_spades)
            except IllegalActionError as refusal:
                for _ in self._raise_funds(line, seat):
                    with suppress(IllegalActionError):
                        events += self._run(line, seat, command, buys_spades)
                        break
                else:
                    raise refusal from None
        return events

    def _run(self, line: int, seat: int, command: str, buys_spades: bool = False) -> list[Event]:
        if command.startswith("+*"):
            command = self._most_steps(seat, Cult(command.removeprefix("+*")))
        first = self.game._step_count
        events = run_commands(self.game, seat, (command,), not buys_spades)
        self.played.append(Played(line, seat, command, first))
        if self.table.has_fans and self.game.decision == "town_site":
            events += self._place_town(line, seat)
        return events

    def _most_steps(self, seat: int, cult: Cult) -> str:
        """A log gives the steps that the marker moves, which near the top are fewer."""
        *more, fewest = (f"+{steps}{cult}" for steps in range(LIMIT.CULT_TOP, 1, -1))
        return next((it for it in more if self.climb(seat, it, cult) is not None), fewest)

    def _place_town(self, line: int, seat: int) -> list[Event]:
        """The rules ask for the tile's place at once, and the log names it after any favor tile."""
        sites = [action.hex for action in self.game.legal_actions() if action.kind == "choose"]
        named = [hex for hex in self.town_sites if hex in sites]
        if not named:
            self.notes += (f"line {line}: nothing says where the town tile lies; on {sites[0]}",)
        return self._run(line, seat, f"choose {(named or sites)[0]}")

    def _raise_funds(self, line: int, seat: int) -> Iterator[None]:
        """The site has no line for a kept priest, and may log a conversion after its use."""
        if self.game._raw_player(seat).owed.unlocks:
            self.keep_priests(line, seat)
            yield
        for number, commands in self.later if seat == self.game.turn_player else ():
            if number not in self.taken_early:
                self.taken_early |= {number}
                try:
                    for command in commands.split(". "):
                        self._run(line, seat, command)
                except IllegalActionError:
                    return
                yield

    def answer(self, line: int, index: int, action: int) -> list[Event]:
        """Answer the open offer with this index."""
        game = self.game
        offer = game._raw_offers()[index]
        verb = {ID.LEECH: "leech", ID.DECLINE: "decline"}.get(action, "coin")
        text = f"{verb} {offer.power} from {game._speaker(offer.source)}"
        self.played.append(Played(line, offer.target, text, game._step_count))
        return game._apply_step(offer.target, action, index)

    def keep_priests(self, line: int, seat: int) -> None:
        """Likewise the Treasurers keep their goods, and the Geologists their marks."""
        faction = self.game._speaker(seat)
        if faction is Faction.KINGDOM_OF_EMBER:
            return
        command = "unlock-terrain gain-priest" if faction is Faction.RIVERWALKERS else "stop"
        for _ in range(self.game._raw_player(seat).owed.unlocks):
            self._run(line, seat, command)

    def drop_spades(self, line: int, seat: int) -> None:
        if spades := self.game._raw_player(seat).owed.spades:
            self._run(line, seat, f"-{spades}SPADE")

    def waste_steps(self, line: int, seat: int) -> None:
        """A step that moves no marker has no line."""
        for _ in range(self.game._raw_player(seat).owed.cult_steps):
            for cult in Cult:
                if self.climb(seat, f"+{cult}", cult) == 0:
                    self._run(line, seat, f"+{cult}")
                    break

    def climb(self, seat: int, command: str, cult: Cult) -> int | None:
        """The steps that a command would move the marker; None if it is not allowed."""
        trial, place = self.game.copy(), STOCK.index(cult.lower())
        try:
            run_commands(trial, seat, (command,), as_ledger=True)
        except IllegalActionError:
            return None
        return trial._stock(seat)[place] - self.game._stock(seat)[place]

    def let_lapse(self, line: int) -> None:
        """Settle what the turn has left open and the log has no line for."""
        game = self.game
        if game._is_legal(ID.DONE):
            return
        seat, turn = game.turn_player, game.turn
        self.drop_spades(line, seat)
        self.waste_steps(line, seat)
        self.keep_priests(line, seat)
        if self.table.has_fans and turn.grant in _LAPSES:
            self._run(line, seat, _LAPSES[turn.grant])
        for command in ["-BRIDGE"] * turn.bridges + ["raven vp"] * turn.ravens:
            self._run(line, seat, command)
        while game.decision == "key":
            self._run(line, seat, f"use-key {(cult := game.turn.held_back[0])}")
            self.notes += (f"line {line}: nothing says which track takes the key; {cult} does",)
        if not turn.actions_left and game._raw_player(seat).ordination:
            self._run(line, seat, "-3CONVERT_W_TO_P")

    def end_turn(self, line: int) -> None:
        if self.game._raw_turn().started:
            self.let_lapse(line)
            end_turn(self.game)

    def check_vp(self) -> None:
        """Compare the scores with the sums of the log's lines."""
        if list(self.game.scores) != self.vp:
            for seat, vp in enumerate(self.game.scores):
                self.expect(seat, "VP", vp, self.vp[seat])
        self.checks += 1

    def expect(self, seat: int, what: str, ours: object, logged: object) -> None:
        if ours != logged:
            name = self.game._speaker(seat)
            raise MismatchError(f"the rules give {name} {ours} {what} and the log {logged}", seat)
