"""The core's printed tables, and the mappings in which they are handed out."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NoReturn, TypeVar

from terramystica import _core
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


def by_building(values: Iterable[_T]) -> Mapping[Building, _T]:
    return ByBuilding(zip(Building, values, strict=False))
