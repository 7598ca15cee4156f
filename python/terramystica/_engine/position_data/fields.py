"""Reading one JSON object field by field, so that each error names its field."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from terramystica._util import checks
from terramystica.errors import RecordError, TerraMysticaError

_T = TypeVar("_T")


class Fields:
    """An object at `place`, such as `players[1].`. Every field of it must be asked for."""

    def __init__(self, data: object, place: str = "") -> None:
        self._data = checks.mapping(data, place.rstrip(".") or "a position")
        self._asked: dict[str, None] = {}
        self._place = place

    def __contains__(self, name: str) -> bool:
        return name in self._data

    def has(self, names: str) -> dict[str, bool]:
        return {name: name in self._data for name in names.split()}

    def get(self, name: str, read: Callable[[Any], _T], default: _T) -> _T:
        self._asked[name] = None
        if name not in self._data:
            return default
        try:
            return read(self._data[name])
        except (TerraMysticaError, TypeError) as error:
            raise RecordError(f"{self._place}{name}: {error}") from None

    def optional(self, name: str, read: Callable[[Any], _T], default: _T | None) -> _T | None:
        return self.get(name, lambda value: None if value is None else read(value), default)

    def number(self, name: str, default: int = 0, low: int = 0, high: int = 255) -> int:
        return self.get(name, lambda value: checks.integer(value, "it", low, high), default)

    def flag(self, name: str, default: bool = False) -> bool:
        return self.get(name, lambda value: checks.flag(value, "it"), default)

    def each(
        self, name: str, read: Callable[[Any], _T], default: Iterable[_T] = (), most: int = 128
    ) -> list[_T]:
        return self.get(name, lambda value: items(value, read, 0, most), list(default))

    def numbers(self, name: str, default: list[int]) -> list[int]:
        """As many bytes as `default` has."""
        return self.get(name, lambda it: items(it, byte, len(default), len(default)), default)

    def pairs(
        self, name: str, key: Callable[[Any], _T], value: Callable[[Any], Any]
    ) -> dict[_T, Any]:
        def read(data: object) -> dict[_T, Any]:
            given = checks.mapping(data, "it")
            result = {key(k): value(v) for k, v in given.items()}
            if len(result) < len(given):
                raise TerraMysticaError("a name occurs twice")
            return result

        return self.get(name, read, {})

    def inner(self, name: str) -> "Fields":
        return Fields(self.get(name, lambda value: value, {}), f"{self._place}{name}.")

    def finish(self) -> None:
        checks.mapping(self._data, self._place.rstrip(".") or "a position", self._asked)


def items(value: object, read: Callable[[Any], _T], least: int = 0, most: int = 128) -> list[_T]:
    given = checks.sequence(value, "it")
    if not least <= len(given) <= most:
        wanted = most if least == most else f"at most {most}"
        raise TerraMysticaError(f"it must have {wanted} entries, not {len(given)}")
    return [read(item) for item in given]


def byte(value: object) -> int:
    return checks.integer(value, "each number", 0, 255)


def one_of(names: Sequence[str | None]) -> Callable[[Any], int]:
    """A reader that gives a name's index."""

    def read(value: object) -> int:
        if value not in names:
            raise TerraMysticaError(f"{value!r:.60} is none of {', '.join(filter(None, names))}")
        return [name == value for name in names].index(True)

    return read


def bits(numbers: Iterable[int]) -> int:
    return sum({1 << number for number in numbers})


def padded(values: Iterable[_T], length: int, filler: _T) -> list[_T]:
    return [*values, *[filler] * length][:length]
