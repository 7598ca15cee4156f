"""Weights files, and the networks in them."""

from __future__ import annotations

import os
import threading
from functools import cache, lru_cache
from pathlib import Path

from terramystica import _sim
from terramystica.errors import BotError

_MAX_BYTES = 64 * 2**20


def read_weights(path: object) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise BotError(f"weights must be the path of a file, not {path!r:.60}")
    with Path(path).open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise BotError(f"{path}: larger than the limit of {_MAX_BYTES // 2**20} MiB")
    return data


@cache
def shipped_weights(bot: str) -> bytes:
    return read_weights(Path(__file__).with_name(f"{bot}.weights"))


@lru_cache(maxsize=8)
def load_network(data: bytes) -> _sim.Weights:
    return _sim.Weights(data)


class _Own(threading.local):
    forecaster: _sim.Forecaster | None = None


_own = _Own()


def forecaster() -> _sim.Forecaster:
    """The network of `best`, behind `evaluate`. Each thread has its own."""
    if _own.forecaster is None:
        _own.forecaster = _sim.Forecaster(load_network(shipped_weights("best")))
    return _own.forecaster
