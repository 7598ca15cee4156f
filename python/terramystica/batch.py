"""Thousands of games stepped in one call."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from terramystica import _sim
from terramystica._core import NUM_ACTIONS
from terramystica._engine.start import Start, resolve_seed
from terramystica._util import checks
from terramystica._util.threads import resolve_threads
from terramystica.board import Board, BoardLike
from terramystica.bots import Bot
from terramystica.bots.lookup import built_in
from terramystica.bots.weights import load_network, shipped_weights
from terramystica.enums import Faction
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.observation import Observation, Out, Target, version_for, version_in
from terramystica.rules import Rules, Setup


class StepResult(NamedTuple):
    """What `Batch.step` did. Row j belongs to `actions[j]`; the next step reuses the arrays."""

    ended: NDArray[np.bool_]
    """Whether the action ended its game."""
    scores: NDArray[np.int16]
    """VP by seat after the action: the final scores where the game ended."""
    rewards: NDArray[np.float32]
    """By seat."""


class Evaluations(NamedTuple):
    """What `Game.evaluate` gives, with a row for each game and a column for each seat."""

    scores: NDArray[np.float32]
    wins: NDArray[np.float32]


class LegalActions(NamedTuple):
    """The legal ids of many games: those of game j are `actions[offsets[j] : offsets[j + 1]]`."""

    actions: NDArray[np.int64]
    offsets: NDArray[np.int64]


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
        observation: The version of the observations. By default 1, or 2 if a fan faction may play.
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
        observation: int | None = None,
    ) -> None:
        n = checks.integer(n, "the number of games", 1, 2**31 - 1)
        self._start = start = Start.of(Board, players, factions, board, rules, setup)
        self._seed = resolve_seed(seed)
        self._observation = version_for(start.rules, start.factions, observation)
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
    def observation_version(self) -> int:
        """The version of its observations, for `observation.layout`."""
        return self._observation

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
        return Observation(*self._native.observations(self._observation))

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

    def evaluate(self, indices: ArrayLike | None = None) -> Evaluations:
        """What the network of `best` expects of every game, or of each game of `indices`."""
        network = load_network(shipped_weights("best"))
        return Evaluations(*self._native.evaluate(network, _selection(indices)))

    def legal_actions(self, indices: ArrayLike | None = None) -> LegalActions:
        """The legal ids of every game, or of each of `indices`, ascending, in one new array."""
        return LegalActions(*self._native.legal_actions(_selection(indices)))

    def sample(
        self, logits: ArrayLike, temperature: float = 1.0, indices: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        """A legal action for every game, or for each of `indices`, drawn by a softmax.

        The draws follow from the batch's seed.

        Args:
            logits: A row of `NUM_ACTIONS` for each game, of which only the legal ones are read;
                or a flat array with one for each entry of `legal_actions(indices).actions`.
            temperature: Divides the logits. At 0, the first of the largest is taken.

        Raises:
            TerraMysticaError: A legal action's logit is NaN or +inf, or all of a game's are -inf.
        """
        temperature = checks.from_zero(temperature, "the temperature")
        array = _floats(logits, "logits")
        if array.ndim == 0 or array.shape[1:] not in ((), (NUM_ACTIONS,)):
            raise TerraMysticaError(
                f"logits must have a row of {NUM_ACTIONS} for each game, or one entry for each "
                f"legal action, not the shape {array.shape}"
            )
        return self._native.sample(array, temperature, _selection(indices))

    def observe(
        self,
        seats: ArrayLike | None = None,
        indices: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        scaled: bool = False,
        compact: bool = False,
        out: Out | None = None,
    ) -> Observation:
        """Every game, or each of `indices`, as a network takes it.

        Args:
            seats: The viewer of each game. By default its player to move, or 0 once it is over.
            dtype: float16, float32 or float64 for both arrays. By default that of `out`, or
                float32 if they are scaled, or else uint8 and int16.
            scaled: Divide each count by a fixed power of two, to about the range of 0 to 1.
            compact: The form for small networks.
            out: Where to write, in place of new arrays: a pair for the planes and the vectors, of
                which either may be None to skip it, or one array of floats with a row for each
                game, which gets the vector and then the planes.
        """
        viewers = None if seats is None else _integers(seats, "seats")
        chosen = _selection(indices)
        rows = len(self if chosen is None else chosen)
        target = self._target(rows, dtype, scaled, compact, out)
        self._native.observe(viewers, chosen, target.native)
        return target.result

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
        return self._game(*self._native.get(self._slot(index)))

    def __setitem__(self, index: SupportsIndex, game: Game) -> None:
        """Put in a copy of a game that has the batch's board and number of players."""
        if not isinstance(game, Game):
            raise TypeError(f"a batch holds games, not {type(game).__name__}")
        version_in(game, self._observation)
        self._native.set(self._slot(index), game._capsule(), game.seed)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} games for {self.players} players>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled; its games, batch[i], can")

    def _game(self, state: bytes, seed: int) -> Game:
        return Game._from_native(self._start.board, state, self._payment, seed)

    def _target(
        self, rows: int, dtype: DTypeLike | None, scaled: bool, compact: bool, out: Out | None
    ) -> Target:
        return Target.of(rows, self.players, dtype, scaled, compact, out, self._observation)

    def _slot(self, index: SupportsIndex) -> int:
        slot = operator.index(index)
        if not -len(self) <= slot < len(self):
            raise IndexError(f"there is no game {slot} in a batch of {len(self)}")
        return slot % len(self)


def _selection(indices: ArrayLike | None) -> NDArray[np.int64] | None:
    return None if indices is None else _integers(indices, "indices")


def _floats(values: ArrayLike, name: str) -> NDArray[np.float32 | np.float64]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise TerraMysticaError(f"{name} must be one array, not rows of unequal length") from None
    if array.dtype.kind not in "fiu":
        raise TerraMysticaError(f"{name} must be numbers, not {array.dtype}")
    kind = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
    return np.require(array, kind, ["C", "A"])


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
