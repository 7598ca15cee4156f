"""The resource columns of a ledger: finding them in a line, and comparing them with a replay."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from terramystica._model.goods import charge

# A browser or a spreadsheet may have changed the separators, the quotes and the signs.
_SEPARATORS = str.maketrans('\t,;|"\u2212\u2013', "     --")
_TEXT_MARKS = re.compile(r"(?<!\S)['=]+")
_UNITS = (" VP", " C", " W", " P", " PW", "")
_NAMES = ("VP", "coins", "workers", "priests", "power", "cults")
_NUMBER = r"[-+]?\d{1,4}(?:\.0)?"
_FIGURES = (*[_NUMBER] * 4, r"\d+/\d+/\d+", r"\d+/\d+/\d+/\d+")
_FULL_ROW = re.compile(
    r"([^\d+-]{1,20}?):?"
    + "".join(
        rf"(?: ({_NUMBER}))? ({figure}{unit.replace(' ', ' ?')})"
        for figure, unit in zip(_FIGURES, _UNITS, strict=True)
    )
    + rf"((?: {_NUMBER}){{0,9}})(?: (.*))?",
    re.ASCII | re.IGNORECASE,
)
_TABS = 14


class Columns(NamedTuple):
    """The cells of a row, as text. Any of them may have been blanked."""

    changes: tuple[str, ...]
    values: tuple[str, ...]
    offers: str


def flatten(line: str) -> str:
    """A line with single spaces for whatever separates or quotes its cells."""
    text = " ".join(_TEXT_MARKS.sub("", line.translate(_SEPARATORS)).split())
    return text[:-12].rstrip() if text[-12:].lower() == "show history" else text


def split_row(line: str, flat: str) -> tuple[str, Columns, str] | None:
    """The faction, the columns and the commands of a line that has the shape of a row."""
    if line.count("\t") > _TABS and (cells := line.split("\t", _TABS + 1))[12].count("/") == 3:
        line = "\t".join(cells[: _TABS + 1])  # what follows the commands is somebody's note
        flat = flatten(line)
    if match := _FULL_ROW.fullmatch(flat):
        cells = list(match.groups(""))
    elif line.count("\t") >= _TABS:
        cells = [flatten(cell) for cell in line.split("\t", _TABS)]
    else:
        return None
    return cells[0], Columns(tuple(cells[1:13:2]), tuple(cells[2:13:2]), cells[13]), cells[14]


def difference(
    columns: Columns,
    before: Sequence[int],
    after: Sequence[int],
    offers: Sequence[int] | None,
    has_changes: bool,
) -> str | None:
    """Describe the first cell that the replay contradicts.

    `before` and `after` are stocks and then the cult steps yet to be placed, which a change counts.
    An empty change means 0 only if the ledger `has_changes`.
    """
    values = [*map(str, after[:4]), "/".join(map(str, after[4:7])), "/".join(map(str, after[7:11]))]
    changes = [new - old for old, new in zip(_sums(before), _sums(after), strict=True)]
    for name, unit, value, cell in zip(_NAMES, _UNITS, values, columns.values, strict=True):
        if cell != value + unit and _figure(cell, unit) not in ("", value):
            return f"{name}: the ledger has {cell!r:.40} and the replay gives '{value}{unit}'"
    for name, change, cell in zip(_NAMES, changes, columns.changes, strict=True):
        if (cell or (change and has_changes)) and (_figure(cell) or "0") != str(change):
            return (
                f"the change of {name}: the ledger has {cell or '0'!r:.40} "
                f"and the replay gives '{change:+}'"
            )
    if offers is not None:
        made = sorted(map(str, offers))
        if sorted(map(_figure, columns.offers.split())) != made:
            return (
                f"the power offered: the ledger has {columns.offers.strip()!r:.40} "
                f"and the replay gives {' '.join(made)!r}"
            )
    return None


def has_figures(columns: Columns) -> bool:
    return any(map(_figure, columns.values, _UNITS)) or any(columns.changes)


def _sums(stock: Sequence[int]) -> tuple[int, ...]:
    return (*stock[:4], charge(stock[4:7]), sum(stock[7:]))


def _figure(cell: str, unit: str = "") -> str:
    return cell.upper().removesuffix(unit.strip()).strip().removeprefix("+").removesuffix(".0")
