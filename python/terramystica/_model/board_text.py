"""The text format of custom boards, read as people and spreadsheets save it."""

import re
from typing import NamedTuple

from terramystica.errors import BoardError

_LETTERS = frozenset("YUKBGSRINyukbgsrin")
_MAX_ROWS = 9
_MAX_CELLS = 13
_MAX_TITLE_LINES = 20
_PADDING = re.compile(r"[^\S\t]+|[\"'\u2018\u2019\u201c\u201d\u200b\ufeff]+")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def parse_rows(text: str, source: str) -> tuple[str, ...]:
    """A string of letters for each row of a board. `text` has been through `clean_text`."""
    rows: list[_Row] = []
    titles = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(",; \t") or line.lstrip().startswith(("#", "```")):
            continue
        cells = _split(line)
        if not cells:
            continue
        if not rows and titles < _MAX_TITLE_LINES and _is_title(line, cells):
            titles += 1
            continue
        rows.append(_Row(number, cells))
        if len(rows) > _MAX_ROWS:
            break
    try:
        return _check(rows)
    except BoardError as error:
        raise BoardError(f"{source}{error}") from None


def _split(line: str) -> list[str]:
    """The cells of a line, without the empty ones at its end."""
    line = _PADDING.sub(" ", line).lstrip().rstrip(",; \t")
    if not line:
        return []
    # Beside commas or semicolons a tab is only space. Alone it separates, so two enclose a cell.
    fields = re.split("[,;]", line) if re.search("[,;]", line) else line.split("\t")
    return [cell for field in fields for cell in field.split() or [""]]


def _is_title(line: str, cells: list[str]) -> bool:
    """A first row with a slip in it must be refused, not skipped: only prose is a title."""
    words = [cell for cell in cells if cell]
    if all(word.isdigit() for word in words):
        return True
    if len(words) == 1:  # perhaps a row without separators, or of one cell
        word = words[0]
        looks_like_a_row = len(word) == 1 or (len(word) > 5 and not word.istitle())
        return not (looks_like_a_row and _LETTERS.issuperset(word))
    if all(len(word) == 1 for word in words):
        return False
    letters = sum(word in _LETTERS for word in words)
    if re.search(r"[,;\t]", line.strip(",; \t")):
        return 2 * letters < len(words)
    return 2 * letters <= len(words)


def _check(rows: list[_Row]) -> tuple[str, ...]:
    """Each message goes on from the name of the source."""
    # A spreadsheet's table need not start in its first column, and may indent every other row.
    indents = [next(i for i, cell in enumerate(row.cells) if cell) for row in rows]
    margins = [min(indents[first::2], default=0) for first in (0, 1)]
    for index, (line, cells) in enumerate(rows):
        margin = margins[index % 2]
        for column, cell in enumerate(cells[margin:], margin + 1):
            place = f", line {line}, column {column}"
            if cell not in _LETTERS:
                fault = f"{cell!r:.20} is not a terrain" if cell else "the cell is empty"
                raise BoardError(f"{place}: {fault}; use Y U K B G S R, I for river or N for none")
            if column - margin > _MAX_CELLS:
                raise BoardError(f"{place}: a row has at most {_MAX_CELLS} cells")
        if index == _MAX_ROWS:
            raise BoardError(f", line {line}, column 1: a board has at most {_MAX_ROWS} rows")
    if len(rows) < 2:
        raise BoardError(
            f": a board needs 2 to {_MAX_ROWS} rows such as 'Y,U,I,K', and this has {len(rows)}"
        )
    letters = _unpadded(["".join(row.cells).upper() for row in rows])
    lengths = _likeliest_lengths([len(row) for row in letters])
    for index, row in enumerate(letters):
        if len(row) != (wanted := lengths[index % 2]):
            column = margins[index % 2] + min(len(row), wanted) + 1
            raise BoardError(
                f", line {rows[index].line}, column {column}: "
                f"the row has {len(row)} cells and needs {wanted}, "
                "because long and short rows alternate and differ by one cell"
            )
    return tuple(letters)


def _unpadded(rows: list[str]) -> list[str]:
    """Drop the final N with which every short row was filled up, if that is what it is."""
    padded = [first for first in (0, 1) if all(row.endswith("N") for row in rows[first::2])]
    lengths = [len(row) for row in rows]
    mostly_equal = 3 * max(map(lengths.count, lengths)) > 2 * len(rows)
    if len(padded) != 1 or not mostly_equal:
        return rows
    return [row[:-1] if index % 2 == padded[0] else row for index, row in enumerate(rows)]


def _likeliest_lengths(lengths: list[int]) -> tuple[int, int]:
    """The lengths of even and odd rows that most rows have, so that the odd one out is blamed."""
    shapes = [(n - short, n - 1 + short) for n in range(2, _MAX_CELLS + 1) for short in (0, 1)]

    def fit(shape: tuple[int, int]) -> tuple[int, list[bool]]:
        matches = [length == shape[index % 2] for index, length in enumerate(lengths)]
        return sum(matches), matches

    return max(shapes, key=fit)
