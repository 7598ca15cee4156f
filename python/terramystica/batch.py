"""Thousands of games stepped in one call."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from terramystica import _sim
from terramystica._engine.start import Start, resolve_seed
from terramystica._util import checks
from terramystica._util.threads import resolve_threads
from terramystica.board import Board, BoardLike
from terramystica.bots import Bot
from terramystica.bots.lookup import built_in
from terramystica.enums import Faction
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.observation import Observation
from terramystica.rules import Rules, Setup


class StepResult(NamedTuple):
    """What `Batch.step` did. Row j belongs to `actions[j]`; the next step reuses the arrays."""

    ended: NDArray[np.bool_]
    """Whether the action ended its game."""
    scores: NDArray[np.int16]
    """VP by seat after the action: the final scores where the game ended."""
    rewards: NDArray[np.float32]
    """By seat."""


class Batch:
    """`n` games on one board, stepped together without the GIL.

    The games start as `Game` starts them, each from a seed of its own that follows from `seed`.
    A call that raises has changed no game. The arrays are read-only, and stay current in place.

    >>> batch = tm.Batch(64, players=2, seed=1)
    >>> ended, scores, rewards = batch.step(batch.masks.argmax(axis=1))
    >>> scores.shape, batch[0].current_player
    ((64, 2), 1)

    Args:
        reward: At the end of a game, `"win"` shares 1 among the winners, `"rank"` runs from 1 for
            the first to -1 for the last, and `"score"` is the final VP. `"vp"` is the VP gained
            in each step.
        auto_reset: Whether a game that ends is at once replaced by a new one.
        threads: By default, the usable cores. Results never depend on it.
    """

    def __init__(
        self,
        n: int,
        *,
        players: int | None = None,
        factions: Iterable[Faction | str] | None = None,
        seed: int | None = None,
        board: BoardLike | None = None,
        rules: Rules | None = None,
        setup: Setup | None = None,
        payment: str = "exact",
        reward: str = "win",
        auto_reset: bool = True,
        threads: int | None = None,
    ) -> None:
        n = checks.integer(n, "the number of games", 1, 2**31 - 1)
        self._start = start = Start.of(Board, players, factions, board, rules, setup)
        self._seed = resolve_seed(seed)
        # The first game is started here, to refuse a set-up with the same error as `Game` does.
        self._payment = Game(
            start.players,
            start.factions,
            self._seed,
            start.board,
            start.rules,
            start.setup,
            payment,
        ).payment
        try:
            self._native = _sim.Batch(
                start.board._capsule(),
                start.native(),
                self._seed,
                n,
                self._payment == "auto",
                str(reward).lower(),
                checks.flag(auto_reset, "auto_reset"),
                resolve_threads(threads),
            )
        except MemoryError:
            raise MemoryError(f"no room for {n:,} games of about 1 KiB each") from None
        self._current_players, ended, scores, rewards = self._native.results()
        self._result = StepResult(ended, scores, rewards)

    @property
    def players(self) -> int:
        """The number of seats in every game."""
        return self._start.players

    @property
    def seed(self) -> int:
        """The seed that the batch was made with."""
        return self._seed

    @property
    def current_players(self) -> NDArray[np.int8]:
        """The seat that must decide in each game, or -1 once it is over."""
        return self._current_players

    @cached_property
    def masks(self) -> NDArray[np.bool_]:
        """The legal actions, in shape `(n, NUM_ACTIONS)`. They cost nothing until first read."""
        return self._native.masks()

    @cached_property
    def observations(self) -> Observation:
        """Each game as its player to move sees it. They cost nothing until first read.

        A finished game is seen from seat 0.
        """
        return Observation(*self._native.observations())

    def reset(self, indices: ArrayLike | None = None, *, seed: int | None = None) -> None:
        """Start new games in all slots, or in `indices`.

        With a `seed`, the slots get the games that a new batch with that seed would have.
        """
        self._native.reset(_selection(indices), None if seed is None else resolve_seed(seed))

    def step(self, actions: ArrayLike, indices: ArrayLike | None = None) -> StepResult:
        """Play an action in every game, or in each game of `indices`.

        Raises:
            IllegalActionError: An action is not legal in its game, which the message names.
        """
        chosen = _integers(actions, "actions")
        self._native.step(chosen, _selection(indices))
        if indices is None:
            return self._result
        ended, scores, rewards = self._result
        return StepResult(ended[: len(chosen)], scores[: len(chosen)], rewards[: len(chosen)])

    def choose(
        self, bot: str | Bot = "random", indices: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        """What a built-in bot would play in every game, or in each game of `indices`."""
        return self._native.choose(built_in(bot, "a batch")._native(), _selection(indices))

    def observe(self, seats: ArrayLike, indices: ArrayLike | None = None) -> Observation:
        """New arrays that show every game, or each of `indices`, from the given seat."""
        return Observation(*self._native.observe(_integers(seats, "seats"), _selection(indices)))

    def copy_slots(self, src: ArrayLike, dst: ArrayLike) -> None:
        """Copy each game of `src` over its counterpart in `dst`, or one game over all of `dst`.

        As in NumPy's `a[dst] = a[src]`, all are read before any is written.
        """
        targets = _integers(np.atleast_1d(dst), "dst")
        sources = np.full(len(targets), src) if np.ndim(src) == 0 else src
        self._native.copy_slots(_integers(sources, "src"), targets)

    def __len__(self) -> int:
        return len(self._current_players)

    def __getitem__(self, index: SupportsIndex) -> Game:
        """A copy of a game, without its history."""
        state, seed = self._native.get(self._slot(index))
        return Game._from_native(self._start.board, state, self._payment, seed)

    def __setitem__(self, index: SupportsIndex, game: Game) -> None:
        """Put in a copy of a game that has the batch's board and number of players."""
        if not isinstance(game, Game):
            raise TypeError(f"a batch holds games, not {type(game).__name__}")
        self._native.set(self._slot(index), game._capsule(), game.seed)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games for {self.players} players>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled; its games, batch[i], can")

    def _slot(self, index: SupportsIndex) -> int:
        slot = operator.index(index)
        if not -len(self) <= slot < len(self):
            raise IndexError(f"there is no game {slot} in a batch of {len(self)}")
        return slot % len(self)


def _selection(indices: ArrayLike | None) -> NDArray[np.int64] | None:
    return None if indices is None else _integers(indices, "indices")


def _integers(values: ArrayLike, name: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.ndim != 1:
        raise TerraMysticaError(f"{name} must have one entry a game, not the shape {array.shape}")
    if array.dtype.kind not in "iu" and array.size:
        entries = values if isinstance(values, list | tuple) else array
        row = next((i for i, entry in enumerate(entries) if not _fits(entry)), None)
        if row is not None:
            hint = " (np.flatnonzero turns a mask into indices)" if array.dtype == bool else ""
            raise TerraMysticaError(
                f"{name} must be whole numbers, but {name}[{row}] is {entries[row]!r:.60}{hint}"
            )
    return np.ascontiguousarray(array, dtype=np.int64)


def _fits(entry: object) -> bool:
    is_integer = isinstance(entry, int | np.integer) and not isinstance(entry, bool)
    return is_integer and abs(int(entry)) < 2**63  # type: ignore[call-overload]
