"""The layouts of `game.observation()`, `Batch.observations` and `Batch.observe`.

>>> from terramystica import observation
>>> planes, vector = tm.Game(factions=["witches", "nomads"], seed=1).observation(1)
>>> vector[observation.FIELDS["player0.workers"]].tolist()  # the viewer's: the Nomads'
[2]
>>> int(planes[observation.PLANES["river"]].sum())
36
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from terramystica import _sim
from terramystica._core import LIMIT
from terramystica._engine.position import Position
from terramystica._engine.start import player_count
from terramystica._util import checks
from terramystica._util.read_only import ReadOnlyDict
from terramystica.enums import Faction
from terramystica.errors import TerraMysticaError
from terramystica.rules import Rules

__all__ = [
    "FIELDS",
    "PLANES",
    "PLANES_SHAPE",
    "VECTOR_SIZE",
    "VERSION",
    "Layout",
    "Observation",
    "layout",
    "version_for",
]

_LATEST = 2


class Layout(NamedTuple):
    """Where everything lies in one form of observation."""

    version: int
    """Changes whenever this form's layout or scales do. Store it with a trained network."""
    planes: Mapping[str, slice]
    fields: Mapping[str, slice]
    planes_shape: tuple[int, int, int]
    vector_size: int
    scales: NDArray[np.float32]
    """What `scaled=True` multiplies each number of the vector by."""

    @property
    def size(self) -> int:
        """The numbers of the vector and the planes together."""
        return self.vector_size + math.prod(self.planes_shape)


def layout(players: int = LIMIT.MAX_PLAYERS, *, compact: bool = False, version: int = 1) -> Layout:
    """The layout of the full observation, or of the compact one, which depends on `players`.

    Version 2 adds what the fan factions need.
    """
    version = checks.integer(version, "the observation version", 1, _LATEST)
    return _layout(player_count(players, "players"), checks.flag(compact, "compact"), version)


def version_for(
    rules: Rules, factions: Iterable[Faction | str | None] = (), version: int | None = None
) -> int:
    """`version` if it can describe such a game, or by default the first that can.

    Without `factions`, or with None among them, the players have yet to pick.
    """
    may_have_fans = rules.fan_factions and any(
        it is None or Faction(it).is_fan_faction for it in list(factions) or [None]
    )
    if version is None:
        return _LATEST if may_have_fans else 1
    if checks.integer(version, "the observation version", 1, _LATEST) == 1 and may_have_fans:
        raise TerraMysticaError(
            "observations of version 1 cannot describe the fan factions: ask for version 2, "
            "or play without them"
        )
    return int(version)


@cache
def _layout(players: int, compact: bool, version: int) -> Layout:
    version, planes, fields, factors = _sim.observation_layout(compact, players, version)
    shape = (max(part.stop for part in planes.values()), LIMIT.ROWS, LIMIT.COLUMNS)
    scales = np.array(factors, np.float32)
    scales.flags.writeable = False
    named = ReadOnlyDict(planes), ReadOnlyDict(fields)
    return Layout(version, *named, shape, len(scales), scales)


VERSION: Final[int] = layout().version
"""That of the constants below, and of any game without fan factions by default."""

PLANES: Final[Mapping[str, slice]] = layout().planes
"""Where each named group of planes lies."""

FIELDS: Final[Mapping[str, slice]] = layout().fields
"""Where each named field of the vector lies."""

PLANES_SHAPE: Final[tuple[int, int, int]] = layout().planes_shape
VECTOR_SIZE: Final[int] = layout().vector_size


class Observation(NamedTuple):
    """A position as one player sees it. In a batch, both arrays have a first axis of games."""

    planes: NDArray[Any]
    """Zeros and ones, by plane, row and column; uint8 unless another type was asked for."""
    vector: NDArray[Any]
    """All that is not on the map, as plain counts and flags; int16 unless another was asked for."""


Out = NDArray[Any] | tuple[NDArray[Any] | None, NDArray[Any] | None]
_PLAIN = np.dtype(np.uint8), np.dtype(np.int16)
_FLOATS = np.dtype(np.float16), np.dtype(np.float32), np.dtype(np.float64)


class Target(NamedTuple):
    """Arrays for the core to write observations into, and what the caller then gets."""

    result: Observation
    native: _sim._Target

    @classmethod
    def of(
        cls,
        rows: int,
        players: int,
        dtype: DTypeLike | None = None,
        scaled: bool = False,
        compact: bool = False,
        out: Out | None = None,
        version: int = 1,
    ) -> Target:
        """See `Batch.observe`."""
        compact, scaled = checks.flag(compact, "compact"), checks.flag(scaled, "scaled")
        form = _layout(players, compact, version)
        shapes = (rows, *form.planes_shape), (rows, form.vector_size)
        given = (None, None) if out is None else _parts(out, rows, form)
        if dtype is None:
            floats = [it.dtype for it in given if it is not None and it.dtype.kind == "f"]
            dtype = floats[0] if floats else np.float32 if scaled else None
        if dtype is not None and np.dtype(dtype) not in _FLOATS:
            raise TerraMysticaError(
                f"dtype must be float16, float32, float64 or None, not {np.dtype(dtype)}"
            )
        types = _PLAIN if dtype is None else (np.dtype(dtype),) * 2
        if out is None:
            planes, vectors = map(np.empty, shapes, types)
            return cls(Observation(planes, vectors), (planes, vectors, compact, scaled, version))

        for name, array, shape, kind in zip(Observation._fields, given, shapes, types, strict=True):
            if array is not None:
                _check_room(f"the {name} in out", array, shape, kind)
        shown = (
            np.empty((rows, 0), kind) if array is None else array
            for array, kind in zip(given, types, strict=True)
        )
        return cls(Observation(*shown), (*given, compact, scaled, version))


def _parts(out: Out, rows: int, form: Layout) -> tuple[NDArray[Any] | None, NDArray[Any] | None]:
    if isinstance(out, np.ndarray):
        if out.dtype not in _FLOATS:
            raise TerraMysticaError(f"as one array, out must hold floats, not {out.dtype}")
        _check_room("out", out, (rows, form.size), out.dtype)
        planes = out[:, form.vector_size :].reshape(rows, *form.planes_shape)
        return planes, out[:, : form.vector_size]
    is_pair = isinstance(out, tuple | list) and len(out) == len(Observation._fields)
    if not (is_pair and all(part is None or isinstance(part, np.ndarray) for part in out)):
        raise TypeError(
            "out must be a NumPy array, or a pair of them for the planes and the vector, "
            f"not {out!r:.60}; a tensor on the CPU gives one with .numpy()"
        )
    return out[0], out[1]


def _check_room(name: str, array: NDArray[Any], shape: tuple[int, ...], kind: object) -> None:
    if array.shape != shape or array.dtype != kind:
        raise TerraMysticaError(
            f"{name} must have the shape {shape} and hold {kind}, "
            f"not {array.shape} and {array.dtype}"
        )
    if not array.flags.writeable:
        raise TerraMysticaError(f"{name} must not be read-only")
    if not (array.flags.aligned and array[:1].flags.c_contiguous):
        raise TerraMysticaError(f"each row of {name} must be contiguous and aligned")


def version_in(game: Position, version: int | None) -> int:
    factions = (Faction._at(game._faction(seat)) for seat in range(game._player_count))
    return version_for(game.rules, factions, version)


def observe(
    game: Position, seat: int, compact: bool = False, version: int | None = None
) -> Observation:
    seat = checks.integer(seat, "the seat", 0, game._player_count - 1)
    compact = checks.flag(compact, "compact")
    version = version_in(game, version)
    form = _layout(game._player_count, compact, version)
    planes, vector = np.empty(form.planes_shape, np.uint8), np.empty(form.vector_size, np.int16)
    _sim.observe(game._capsule(), seat, (planes[None], vector[None], compact, False, version))
    return Observation(planes, vector)
