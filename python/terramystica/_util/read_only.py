"""A mapping that everyone shares."""

from typing import Any, NoReturn, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class ReadOnlyDict(dict[_K, _V]):
    """Unlike a mapping proxy, it can be pickled. Stored pickles name it by this path."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this table cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnlyDict, (dict(self),)
