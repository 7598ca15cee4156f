"""Checks of the values that users pass in, with messages that name the argument."""

import math
import numbers
import operator
from collections.abc import Iterable, Mapping
from typing import Any

from terramystica.errors import TerraMysticaError


def integer(value: Any, name: str, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers count; floats and bools do not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number = operator.index(value)
        if low <= number <= high:
            return number
        shown = str(number) if number.bit_length() < 200 else "a number that large"
    else:
        shown = f"{value!r:.60}"
    raise TerraMysticaError(f"{name} must be a whole number from {low} to {high}, not {shown}")


def is_number(value: object) -> bool:
    """Whether it is real and finite."""
    return isinstance(value, numbers.Real) and abs(float(value)) < math.inf


def from_zero(value: Any, name: str) -> float:
    if not (is_number(value) and value >= 0):
        raise TerraMysticaError(f"{name} must be a number from 0 up, not {value!r:.60}")
    return float(value)


def flag(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise TerraMysticaError(f"{name} must be true or false, not {value!r:.60}")
    return bool(value)


def sequence(value: Any, name: str) -> tuple[Any, ...]:
    """`value` as a tuple. A string is a comma-separated list."""
    if isinstance(value, str):
        return tuple(word.strip() for word in value.split(",") if word.strip())
    if not isinstance(value, Iterable) or isinstance(value, Mapping | bytes):
        raise TerraMysticaError(f"{name} must be a list, not {value!r:.60}")
    return tuple(value)


def mapping(value: Any, name: str, known: Iterable[str] | None = None) -> Mapping[str, Any]:
    """`value`, if it is a mapping with no key outside `known`."""
    if not isinstance(value, Mapping):
        raise TerraMysticaError(f"{name} must be an object with named fields, not {value!r:.60}")
    if known is not None:
        fields = list(known)
        for key in value:
            if key not in fields:
                listed = ", ".join(fields)
                raise TerraMysticaError(f"{name} has no field {key!r:.60}: choose from {listed}")
    return value
