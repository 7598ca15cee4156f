"""The core's printed tables, as plain values."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import SimpleNamespace
from typing import Any, TypeVar

from terramystica import _core
from terramystica._model.goods import goods
from terramystica._model.names import Building
from terramystica._util.read_only import ReadOnlyDict

_T = TypeVar("_T")

tables = cache(_core.tables)


def printed(info: Callable[..., _T], row: SimpleNamespace, **read: Callable[[Any], object]) -> _T:
    """A row of a table, whose fields are those of `info`. `read` converts the less plain ones."""
    read = dict.fromkeys(vars(row), _plain) | read
    return info(**{name: read[name](value) for name, value in vars(row).items()})


def by_building(values: Iterable[object]) -> Mapping[Building, Any]:
    return ReadOnlyDict(zip(Building, map(_plain, values), strict=False))


def _plain(value: object) -> Any:
    if isinstance(value, list):
        return tuple(map(_plain, value))
    return goods(value) if isinstance(value, SimpleNamespace) else value
