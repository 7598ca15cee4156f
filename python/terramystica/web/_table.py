"""A game on the board: its own line of play, the other lines tried, and who sits where."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from terramystica.bots import GradedMove
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.records import Record
from terramystica.view import Film, words
from terramystica.web._forms import Source

MAIN = 0
MAX_LINES = 50
PERSON = ""


class Stale(TerraMysticaError):
    """The page speaks of a game, a line or a position that is no longer there."""


@dataclass(eq=False)
class Line:
    """A whole game from its start, which left the line `origin` after `start` moves."""

    record: Record
    origin: int = MAIN
    start: int = 0
    grades: Sequence[GradedMove] = ()
    film: Film | None = None

    @cached_property
    def text(self) -> str:
        return self.record.dumps()

    def mover(self, place: int, game: Game) -> int:
        """Who is asked in `game`, after `place` moves. A ledger may answer an offer late."""
        moves = self.record.moves[place : place + 1]
        return next((it.seat for it in moves if it.seat in game.waiting_for), game.current_player)


def shared_grades(grades: Iterable[GradedMove], old: Record, new: Record) -> list[GradedMove]:
    """Those of the grades of `old` that are for moves of `new` too."""
    pairs = zip(old.moves, new.moves, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return [grade for grade in grades if grade.after <= shared]


@dataclass
class Table:
    """The main line of a record that was read never changes: all play goes into other lines."""

    title: str
    seats: list[str]  # a bot's name, or PERSON
    lines: dict[int, Line]
    source: Source | None = None
    payment: str = "auto"
    shown: int = MAIN
    _films: list[Film] = field(default_factory=list)  # the latest, to draw new ones from

    @classmethod
    def of_game(cls, game: Game, seats: list[str], payment: str) -> Table:
        people = seats.count(PERSON)
        names = [
            bot or ("you" if people == 1 else f"player {seat + 1}")
            for seat, bot in enumerate(seats)
        ]
        bots = ", ".join(dict.fromkeys(filter(None, seats)))
        title = f"You against {bots}" if people == 1 else " · ".join(names)
        lines = {MAIN: Line(game.record(names))}
        return cls(title, seats, lines, payment=game.copy(payment).payment)

    @classmethod
    def of_record(cls, record: Record, title: str, source: Source) -> Table:
        title = title.strip()[:100] or " · ".join(filter(None, record.names))[:100] or "A record"
        return cls(title, [PERSON] * len(record.names), {MAIN: Line(record)}, source)

    def line(self, number: int) -> Line:
        if number not in self.lines:
            raise Stale("that line has been removed")
        return self.lines[number]

    def film(self, number: int) -> Film:
        line = self.line(number)
        if line.film is None:
            line.film = Film(line.record, self._films)
        self._films = [line.film, *(it for it in self._films if it is not line.film)][:3]
        return line.film

    def place(self, number: int, key: int) -> int:
        """How many moves lead to the step that the page has by this key."""
        place = self.film(number).place(key)
        if place is None:
            raise Stale("the game has changed in another window")
        return place

    def is_open(self, number: int) -> bool:
        """Whether moves may be added to the line, and taken back."""
        return number != MAIN or self.source is None

    def play(self, number: int, place: int, before: Record, game: Game) -> int:
        """Go on with `game` from `before`, the first `place` moves of a line.

        Returns the new place. The line shown becomes the one that holds it.
        """
        line, record = self.line(number), before.extended(game)
        moves = len(record.moves)
        is_end = place == len(line.record.moves) and self.is_open(number)
        # A move that repeats the line that it was tried in needs no line of its own.
        known = line.origin if is_end else number
        is_first = not is_end or (number != MAIN and moves == line.start + 1)
        if is_first and self._reaches(known, moves, game):
            if is_end:
                self.remove(number)
            self.shown = known
            return moves
        grades = shared_grades(line.grades, line.record, record)
        if is_end:
            self.lines[number] = Line(record, line.origin, line.start, grades)
        elif len(self.lines) >= MAX_LINES:
            raise TerraMysticaError(f"a game may have {MAX_LINES} lines: remove one first")
        else:
            origin, number = number, max(self.lines) + 1
            self.lines[number] = Line(record, origin, min(place, moves - 1), grades)
        self.shown = number
        return moves

    def _reaches(self, number: int, moves: int, game: Game) -> bool:
        record = self.lines[number].record
        return moves <= len(record.moves) and record.until(moves).final() == game

    def last_own_move(self, number: int) -> int | None:
        """The place before the last move that a person may take back."""
        line = self.line(number)
        places = range(line.start, len(line.record.moves)) if self.is_open(number) else range(0)
        own = [it for it in places if self.seats[line.record.moves[it].seat] == PERSON]
        return own[-1] if own else line.start if number != MAIN else None

    def take_back(self, number: int) -> int:
        """Take back a person's last move, and the bots' since. Returns the new place."""
        line, place = self.line(number), self.last_own_move(number)
        if place is None:
            raise TerraMysticaError("there is no move of yours to take back")
        if number != MAIN and place == line.start:
            return self.remove(number)
        record = line.record.until(place)
        grades = shared_grades(line.grades, line.record, record)
        self.lines[number] = Line(record, line.origin, line.start, grades)
        return place

    def remove(self, number: int) -> int:
        """Remove a line and show the one that it left. Returns the place where it did."""
        line = self.line(number)
        if number == MAIN:
            raise TerraMysticaError("the game itself is no line to remove")
        del self.lines[number]
        for other in self.lines.values():
            if other.origin == number:
                other.origin, other.start = line.origin, min(other.start, line.start)
        self.shown = line.origin
        return min(line.start, len(self.lines[line.origin].record.moves))

    def summary(self) -> str:
        game = self.lines[MAIN].record.final()
        stage = "Finished" if game.is_over else f"Round {game.round}" if game.round else "Set-up"
        scores = (f"{words.name_of(game, it)} {it.vp}" for it in game.players if it.faction)
        return " · ".join([stage, *scores])
