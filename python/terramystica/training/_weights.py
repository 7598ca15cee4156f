"""Weights files as tables of numbers. search/net/weights.hpp describes the network and the file."""

from __future__ import annotations

import json
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica._util.files import StrPath, parse_json
from terramystica.bots.weights import read_weights, shipped_weights
from terramystica.errors import TerraMysticaError

SHAPE = SimpleNamespace(**_sim.network_shape())

Tables = Mapping[str, NDArray[np.float32]]


def provenance(weights: StrPath | None = None) -> dict[str, Any]:
    """How a weights file was trained; by default, that of `best`."""
    return decode(shipped_weights("best"))[1] if weights is None else read(weights)[2]


def read(path: StrPath) -> tuple[bytes, Tables, dict[str, Any]]:
    data = read_weights(path)
    try:
        return data, *decode(data)
    except ValueError as error:
        raise TerraMysticaError(f"{path}: {error}") from None


def encode(tables: Tables, origin: Mapping[str, Any]) -> bytes:
    limit = np.iinfo(np.int16).max
    fixed = {}
    for name, table in tables.items():
        if not np.isfinite(table).all():
            raise TerraMysticaError("the training has diverged: run it again with a lower rate")
        fixed[name] = np.rint(table * _scale(name, table)).clip(-limit, limit).astype(np.int16)
    return _sim.write_weights(json.dumps(origin), fixed)


def decode(data: bytes) -> tuple[Tables, dict[str, Any]]:
    _sim.Weights(data)  # checks the shapes
    text, fixed = _sim.read_weights(data)
    origin = parse_json(text.decode(errors="replace"), "the weights' provenance", TerraMysticaError)
    if not isinstance(origin, dict):
        raise TerraMysticaError("the weights' provenance is not a JSON object")
    tables = {name: it.astype(np.float32) / _scale(name, it) for name, it in fixed.items()}
    return tables, origin


def _scale(name: str, table: NDArray[Any]) -> NDArray[np.float32]:
    """By column. A layer's last one is its bias."""
    scale = np.full(table.shape[1], 2**SHAPE.unit_bits, np.float32)
    if name.startswith("layer."):
        scale[:-1] = 2**SHAPE.weight_bits
    return scale
