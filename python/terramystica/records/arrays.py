"""The decisions of many records as arrays, to train a network on."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from terramystica._core import NUM_ACTIONS
from terramystica._util.files import StrPath
from terramystica.errors import TerraMysticaError
from terramystica.records.decisions import Skipped
from terramystica.records.formats import load
from terramystica.records.record import Record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from terramystica.observation import Observation


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Arrays with a row for each decision, record after record. `len` counts the rows."""

    observations: Observation
    """The position as the deciding seat sees it."""
    masks: NDArray[np.bool_]
    """The legal actions."""
    actions: NDArray[np.int64]
    """The one that was played."""
    seats: NDArray[np.int64]
    """Who played it."""
    scores: NDArray[np.int16]
    """VP by seat where the record ends. The largest table sets the columns; spare ones hold 0."""
    winners: NDArray[np.bool_]
    """By seat, likewise. All false in a game that is not finished."""
    finished: NDArray[np.bool_]
    """Whether the game was played to its end, so that `scores` are final."""
    players: NDArray[np.int64]
    """The number of seats in the game."""
    games: NDArray[np.int64]
    """The record's place among those given. Split by it, to keep a game out of its own test."""
    skipped: tuple[Skipped, ...]
    """The recorded steps that have no row."""

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self):,} decisions; {len(self.skipped):,} steps skipped>"


def dataset(
    paths_or_records: Iterable[StrPath | Record] | StrPath | Record,
    payment: str = "exact",
    *,
    compact: bool = False,
    version: int | None = None,
) -> Dataset:
    """The `Record.decisions` of files or records, as arrays.

    With `compact`, the observations are those for small networks, and the games must all have the
    same number of players. Their `version` is by default 1, or 2 if a game has `fan_factions`.

    >>> game = tm.Game(factions=["witches", "nomads"], seed=1)
    >>> game.play("build F4")
    >>> data = tm.dataset([game.record()])
    >>> data.masks.shape, data.seats.tolist()
    ((1, 3008), [0])

    Raises:
        RecordError: A file is no record, or does not replay.
        OSError: A file cannot be read.
    """
    import numpy as np

    from terramystica import observation

    given = paths_or_records
    sources = [given] if isinstance(given, str | os.PathLike | Record) else list(given)
    if not sources:
        raise TerraMysticaError("there is no record to make a dataset of")
    records = [_record(source) for source in sources]
    ends = [record.final() for record in records]
    players = np.array([len(end.scores) for end in ends], np.int64)
    version = max(observation.version_for(end.rules, (), version) for end in ends)
    form = observation.layout(int(players[0]), compact=compact, version=version)
    if compact and len(counts := np.unique(players)) > 1:
        raise TerraMysticaError(
            f"compact observations need one number of players; these games have {counts.tolist()}"
        )
    # Each step gives a row at most. Pages past the last row are never touched, so cost nothing.
    most = sum(record._game._step_count for record in records)
    planes = np.zeros((most, *form.planes_shape), np.uint8)
    vectors = np.zeros((most, form.vector_size), np.int16)
    masks = np.zeros((most, NUM_ACTIONS), np.bool_)
    actions, seats, games = np.zeros((3, most), np.int64)
    skipped: list[Skipped] = []
    rows = 0
    for number, record in enumerate(records):
        decisions = record.decisions(payment)
        skipped += decisions.skipped
        for game, action in decisions:
            planes[rows], vectors[rows] = game.observation(compact=compact, version=version)
            masks[rows] = game.legal_mask()
            actions[rows], seats[rows], games[rows] = action, game.current_player, number
            rows += 1

    scores = np.zeros((len(ends), players.max()), np.int16)
    winners = np.zeros(scores.shape, np.bool_)
    for number, end in enumerate(ends):
        scores[number, : players[number]] = end.scores
        winners[number, list(end.winners)] = True
    games = games[:rows]
    return Dataset(
        observations=observation.Observation(planes[:rows], vectors[:rows]),
        masks=masks[:rows],
        actions=actions[:rows],
        seats=seats[:rows],
        scores=scores[games],
        winners=winners[games],
        finished=np.array([end.is_over for end in ends])[games],
        players=players[games],
        games=games,
        skipped=tuple(skipped),
    )


def _record(source: Any) -> Record:
    if isinstance(source, Record):
        return source
    if isinstance(source, str | os.PathLike):
        return load(source)
    hint = "; give its record()" if hasattr(source, "record") else ""
    raise TypeError(f"a dataset is made of paths and records, not {type(source).__name__}{hint}")
