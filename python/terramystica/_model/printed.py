"""The core's printed tables, and the mappings in which they are handed out."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import SimpleNamespace
from typing import Any, NoReturn, TypeVar

from terramystica import _core
from terramystica._model.goods import goods
from terramystica._model.names import Building

_T = TypeVar("_T")

tables = cache(_core.tables)


class ByBuilding(dict[Building, _T]):
    """Read-only, since all games share it. Unlike a mapping proxy, it can be pickled."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("a printed table cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return ByBuilding, (dict(self),)


def printed(info: Callable[..., _T], row: SimpleNamespace, **read: Callable[[Any], object]) -> _T:
    """A row of a table, whose fields are those of `info`. `read` converts the less plain ones."""
    read = dict.fromkeys(vars(row), _plain) | read
    return info(**{name: read[name](value) for name, value in vars(row).items()})


def by_building(values: Iterable[object]) -> Mapping[Building, Any]:
    return ByBuilding(zip(Building, map(_plain, values), strict=False))


def _plain(value: object) -> Any:
    if isinstance(value, list):
        return tuple(map(_plain, value))
    return goods(value) if isinstance(value, SimpleNamespace) else value
