"""One game in which the core asks and tells the bots that are not built in."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from terramystica import _sim
from terramystica.bots.conduct import tell
from terramystica.bots.outside import Outside
from terramystica.bots.protocol import Bot, ask
from terramystica.errors import BotError
from terramystica.game import Game
from terramystica.simulation.bench import Bench
from terramystica.simulation.plan import Plan

_RESET_STREAM = 0x7265736574


class Fault(Exception):
    """A bot's error that ends the run."""

    def __init__(self, seat: int, error: BotError) -> None:
        self.seat, self.error = seat, error


class Table:
    def __init__(
        self,
        plan: Plan,
        series: _sim.Series,
        bench: Bench,
        stop: _sim.Stop,
        seed: int,
        lineup: list[int],
    ) -> None:
        self._plan, self._series, self._bench, self._stop = plan, series, bench, stop
        self._seed = seed
        self._entrants = [plan.entrants[number] for number in lineup]
        self._places = [(n, lineup[:seat].count(n)) for seat, n in enumerate(lineup)]
        self._bots: dict[int, Bot] = {}  # by seat, while they are in the game
        self._told = 0
        self._chosen_here: set[int] = set()  # places in the series of actions
        self.forfeits: dict[int, str] = {}

    def play(self) -> None:
        """To the end of the game, or until the run is stopped."""
        series = self._series
        series.start()
        for seat, entrant in enumerate(self._entrants):
            if not entrant.built_in:
                with self._answerable(seat):
                    self._seat(seat)
        while not self._stop.is_set():
            seat = series.advance(self._stop)
            if not self._tell_moves():
                continue  # a forfeit has changed whose turn it is
            if seat < 0:
                break
            with self._answerable(seat):
                entrant = self._entrants[seat]
                game = self._game(entrant.payment)
                work = partial(ask, self._bots[seat], game, entrant.name)
                action = self._bench.call(self._places[seat], work)
                self._chosen_here.add(series.played())
                series.apply(action)

    def tell_result(self) -> None:
        if hearing := self._hearing("on_finish"):
            scores = self._game("exact").scores
            for seat in hearing:
                with self._answerable(seat):
                    self._tell(seat, "on_finish", scores)

    def _seat(self, seat: int) -> None:
        self._bots[seat] = bot = self._bench.bot(self._places[seat])
        if isinstance(bot, Outside):
            bot.limit(self._plan.move_ms, self._stop.is_set)
        # 31 bits suit every library's generator.
        self._tell(seat, "reset", seat, _sim.derive_seed(self._seed, _RESET_STREAM + seat) >> 33)

    def _tell_moves(self) -> bool:
        """Returns whether all who listen are still in the game."""
        hearing, before = self._hearing("on_move"), len(self.forfeits)
        for mover, number in self._series.disclosed(self._told) if hearing else ():
            chooser = self._bots.get(mover) if self._told in self._chosen_here else None
            self._told += 1
            for seat in hearing:
                if seat in self._bots and self._bots[seat] is not chooser:
                    with self._answerable(seat):
                        self._tell(seat, "on_move", mover, self._bench.board._action(number))
        return len(self.forfeits) == before

    def _hearing(self, method: str) -> list[int]:
        """A seat for each bot that has the method, since one object may fill several."""
        seats = {id(bot): seat for seat, bot in self._bots.items() if hasattr(bot, method)}
        return list(seats.values())

    def _tell(self, seat: int, method: str, *arguments: object) -> None:
        if hasattr(self._bots[seat], method):
            work = partial(tell, self._bots[seat], self._entrants[seat].name, method, *arguments)
            self._bench.call(self._places[seat], work, is_move=method == "on_move")

    def _game(self, payment: str) -> Game:
        return Game._from_native(self._bench.board, self._series.state(), payment, self._seed)

    @contextmanager
    def _answerable(self, seat: int) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            self._bots.pop(seat, None)
            if self._stop.is_set():
                return
            if self._plan.on_error == "raise":
                raise Fault(seat, error) from None
            if self._series.forfeit(seat):
                self.forfeits[seat] = str(error)
            else:
                warnings.warn(f"{error}; its game was over, and counts", stacklevel=1)
