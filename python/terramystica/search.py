"""Tree search in every game of a batch, guided by a network of your own."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from terramystica import _sim
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica.batch import Batch, StepResult, _floats, _integers, _selection
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.observation import Observation, Out

__all__ = ["Leaves", "Search", "Targets"]

MOST_SIMULATIONS = 1_000_000
MOST_LEAVES = 1024
MOST_NOISE = 1000


class Targets(NamedTuple):
    """What a search found. Game j has the entries `offsets[j] : offsets[j + 1]` of flat arrays."""

    actions: NDArray[np.int64]
    """The legal ids, as `batch.legal_actions()` gives them."""
    offsets: NDArray[np.int64]
    probabilities: NDArray[np.float32]
    """The improved policy, without noise: one for each of `actions`."""
    values: NDArray[np.float32]
    """A row for each game and a column for each seat, in the units of `submit`."""
    visits: NDArray[np.int32]
    """One for each of `actions`, those of a kept subtree included."""


class Leaves:
    """Positions for the network to value. Each has at least two legal actions."""

    actions: NDArray[np.int64]
    """The legal ids: those of leaf j, ascending, are `actions[offsets[j] : offsets[j + 1]]`."""
    offsets: NDArray[np.int64]
    indices: NDArray[np.int64]
    """The game of the batch that each leaf comes from."""
    current_players: NDArray[np.int64]
    """The seat that must decide in each leaf, from which it is observed."""

    def __init__(self, _batch: Batch, _native: _sim.Leaves) -> None:
        self._batch, self._native = _batch, _native
        self.actions, self.offsets, self.indices, self.current_players = _native.arrays()

    @cached_property
    def observations(self) -> Observation:
        """As `observe()` gives them. They cost nothing until first read."""
        return self.observe()

    def observe(
        self,
        *,
        dtype: DTypeLike | None = None,
        scaled: bool = False,
        compact: bool = False,
        out: Out | None = None,
    ) -> Observation:
        """Each leaf as its player to move sees it. The keywords are those of `Batch.observe`."""
        target = self._batch._target(len(self), dtype, scaled, compact, out)
        self._native.observe(self._batch._native, target.native)
        return target.result

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: SupportsIndex) -> Game:
        """A leaf as a game without history, in which the others' sealed bids read as 0."""
        row = operator.index(index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no leaf {row} among {len(self)}")
        return self._batch._game(*self._native.state(row % len(self)))

    def __repr__(self) -> str:
        return f"<{len(self):,} leaves with {len(self.actions):,} actions>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("leaves cannot be copied or pickled; their arrays can")


class Search:
    """A tree for each game of a batch. Iterating gives `Leaves`, which `submit` must answer.

    It runs on the batch's threads without the GIL, and results never depend on their number.
    A call that raises has changed no game and no tree.

    >>> import numpy as np
    >>> batch = tm.Batch(8, players=2, seed=1, payment="auto")
    >>> search = tm.Search(batch, simulations=20, seed=1)
    >>> for leaves in search:
    ...     search.submit(np.zeros(len(leaves.actions)), np.full((len(leaves), 2), 0.5))
    >>> search.policy().values[0].tolist()
    [0.5, 0.5]
    >>> ended, scores, rewards = search.advance(search.actions())

    Args:
        simulations: The most leaves that a game gives for one decision, its root included.
        leaves: The most that a game gives at a time. More fill the network's batches when the
            games are few, and make the search a little worse.
        noise: The scale of the Gumbel noise on the root's logits: 1 for self-play, 0 for a match.
        exploration: Above 1 the search keeps closer to the priors, and below it to the values.
    """

    def __init__(
        self,
        batch: Batch,
        simulations: int = 200,
        *,
        leaves: int = 1,
        noise: float = 1.0,
        exploration: float = 1.0,
        seed: int | None = None,
    ) -> None:
        if not isinstance(batch, Batch):
            raise TypeError(
                f"a search needs a Batch, not {type(batch).__name__}; for one game, make a batch "
                "of 1 and set batch[0] = game"
            )
        if checks.from_zero(noise, "noise") > MOST_NOISE:
            raise TerraMysticaError(f"noise must be at most {MOST_NOISE}, not {noise}")
        self._batch, self._seed = batch, resolve_seed(seed)
        self._native = _sim.Search(
            batch._native,
            checks.integer(simulations, "simulations", 1, MOST_SIMULATIONS),
            checks.integer(leaves, "leaves", 1, MOST_LEAVES),
            float(noise),
            checks.from_zero(exploration, "exploration"),
            self._seed,
        )

    @property
    def seed(self) -> int:
        """The seed of the noise and of the draws of `actions`."""
        return self._seed

    @property
    def nbytes(self) -> int:
        """The memory that the trees hold."""
        return self._native.bytes()

    def __iter__(self) -> Iterator[Leaves]:
        """Search the games as they are now, going on from where an earlier loop was left."""
        found = self._native.leaves(True)
        while found is not None:
            yield Leaves(self._batch, found)
            found = self._native.leaves(False)

    def submit(self, priors: ArrayLike, values: ArrayLike) -> None:
        """Answer the last leaves.

        Args:
            priors: A logit for each entry of `leaves.actions`, or a row of `NUM_ACTIONS` for each
                leaf, of which only the legal ones are read. At a root, -inf rules an action out.
            values: A row for each leaf and a column for each seat: the sum of the batch's rewards
                that the seat has still to come.

        Raises:
            TerraMysticaError: A shape is wrong, a number is NaN or too large, no leaves wait, or
                the batch has changed. Leaves that waited still do.
        """
        worths = _floats(values, "values").astype(np.float64, copy=False)
        self._native.submit(_floats(priors, "priors"), worths)

    def policy(self) -> Targets:
        """The improved policy and value of each game, to train on."""
        actions, offsets, probabilities, values, visits = self._native.policy()
        return Targets(
            actions, offsets, probabilities, values.reshape(len(self._batch), -1), visits
        )

    def actions(self, temperature: float = 0.0) -> NDArray[np.int64]:
        """An action for each game, and -1 for one that is over.

        Args:
            temperature: At 0, the action that came out best, noise included. Above, a draw from
                the improved policy, with its logits divided by the temperature.
        """
        return self._native.actions(checks.from_zero(temperature, "the temperature"))

    def advance(self, actions: ArrayLike, indices: ArrayLike | None = None) -> StepResult:
        """As `batch.step`, and keep what the trees know of the new positions.

        The actions need not be the search's own. A game that is over takes -1 and stays as it is.
        The arrays are new.
        """
        chosen = _integers(actions, "actions")
        ended, scores, rewards = self._native.advance(chosen, _selection(indices))
        shape = len(chosen), self._batch.players
        return StepResult(ended.view(np.bool_), scores.reshape(shape), rewards.reshape(shape))

    def __repr__(self) -> str:
        return f"<Search of {len(self._batch):,} games>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Search cannot be copied or pickled")
