"""The text format of custom boards, read as people and spreadsheets save it."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from terramystica._core import LIMIT
from terramystica._model.names import Terrain
from terramystica.errors import BoardError

_LETTERS = frozenset("YUKBGSRINyukbgsrin")
_MAX_ROWS = LIMIT.ROWS
_MAX_CELLS = LIMIT.COLUMNS
_MAX_TITLE_LINES = 20
_MAX_TITLE_FIELDS = 4
_PADDING = re.compile(r"[^\S\t]+|[\"'\u2018\u2019\u201c\u201d\u200b\ufeff]+")
_RULE = re.compile(r"[-|:=+,; \t]*")  # a blank line, or one that is drawn in a table
_REMARK = re.compile(r"\s*(?:```|#(?![A-Z/0]+[?!][,;\t]|N/A))")  # but no spreadsheet's error
_ROW_ENDS = (r";", r"\\n|[/|]", r"(?<![,;\s])\s+(?![,;\s])")  # within a line; the first that cuts
_LABEL = re.compile(r"(?:row)?([0-9]{1,2}|[a-z])[:).]?", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    cells: list[str]


def parse_rows(text: str, source: str) -> tuple[str, ...]:
    """A string of letters for each row of a board. `text` has been through `clean_text`."""
    lines = (
        (number, line)
        for number, raw in enumerate(text.split("\n"), 1)
        if not _RULE.fullmatch(line := _PADDING.sub(" ", raw).strip(" "))
        and not _REMARK.match(line)
    )
    body = list(islice(lines, _MAX_TITLE_LINES + _MAX_ROWS + 1))
    width = len(_cells(body[-1][1])) if body else 0
    titles = 0
    while titles < min(len(body), _MAX_TITLE_LINES) and _is_title(body[titles][1], width):
        titles += 1
    del body[:titles]
    rows = [_Row(number, _cells(row)) for number, line in body for row in _cut(line, len(body))]
    try:
        return _check(_closed_up(_unlabelled([row for row in rows if any(row.cells)])))
    except BoardError as error:
        raise BoardError(f"{source}{error}") from None


def _cut(line: str, lines: int) -> list[str]:
    """The rows on a line: several if it is the only one, or too long for a row."""
    if lines == 1 or sum(map(bool, _cells(line))) > _MAX_CELLS + 1:
        for row_end in _ROW_ENDS:
            rows = [row.strip(" ") for row in re.split(row_end, line) if row.strip()]
            if len(rows) > 1 and all(len(row) > 1 for row in rows[:-1]):
                return [" ".join(row) if row.isalpha() else row.lstrip(",") for row in rows]
    return [line]


def _cells(line: str) -> list[str]:
    """The cells of a line, without the empty ones at its end."""
    line = re.sub(r"(?i)^row (?=\w)", "row", line).rstrip(",;.| \t")
    # Beside another separator a tab is only space. Alone it separates, so two enclose a cell.
    fields = re.split("[,;|]" if re.search("[,;|]", line) else "\t", line)
    return [cell for field in fields for cell in field.replace(".", " ").split() or [""]]


def _counts_up(words: list[str]) -> bool:
    """Whether these are the labels of rows or columns: 0, 1, 2 or A, B, C, or from the next on."""
    labels = [match[1].upper() for word in words if (match := _LABEL.fullmatch(word))]
    places = range(len(words))
    runs = [[str(first + place) for place in places] for first in range(_MAX_TITLE_LINES)]
    return labels in runs + [[chr(ord(first) + place) for place in places] for first in "AB"]


def _is_title(line: str, width: int) -> bool:
    """A first row with a slip in it must be refused, not skipped. `width` is another row's."""
    words = re.findall(r"[^\W_]+", line)
    if len(words) > 1 and (_counts_up(words) or (len(words) > 2 and _counts_up(words[1:]))):
        return True
    letters = sum(word in _LETTERS or word.upper() in Terrain.__members__ for word in words)
    if all(word.isdigit() for word in words):  # a date, unless it is a row in some code
        return len(cells := _cells(line)) == 1 or abs(len(cells) - width) > 1
    if len(words) > 1 and all(len(word) == 1 for word in words):
        return False
    # A row with a remark after it, or one with a word for each cell.
    fields = re.split("[,;|\t]", line.strip(",;| \t"))
    is_spelled = abs(len(fields) - width) <= 1 and all(it.strip().isalpha() for it in fields)
    if width > _MAX_TITLE_FIELDS and (is_spelled or _LETTERS.issuperset(words[: width - 1])):
        return False
    # Rows without separators. A word as people write one, such as Rising, is none.
    text = "".join(words)
    is_long = len(text) > 5 or abs(len(text) - width) <= 1
    is_terrain = 4 * sum(letter in _LETTERS for letter in text) > 3 * len(text)
    if is_long and is_terrain and (text.isupper() or (text.islower() and len(words) == 1)):
        return False
    if len(words) == 1:
        return len(text) > 1 or not letters
    has_separators = re.search(r"[,;\t]", line.strip(",; \t"))
    return 2 * letters < len(words) if has_separators else 2 * letters <= len(words)


def _unlabelled(rows: list[_Row]) -> list[_Row]:
    """Blank a first column of row letters or numbers."""
    firsts = [next(filter(None, row.cells)) for row in rows]
    if len(rows) > 1 and _counts_up(firsts):
        for row, label in zip(rows, firsts, strict=True):
            row.cells[row.cells.index(label)] = ""
    return [row for row in rows if any(row.cells)]


def _closed_up(rows: list[_Row]) -> list[_Row]:
    """Drop the gaps of a sheet that draws each hex two columns wide."""
    columns = [[i for i, cell in enumerate(row.cells) if cell] for row in rows]
    if any(after - before != 2 for row in columns for before, after in pairwise(row)):
        return rows
    return [_Row(line, [cell for cell in cells if cell]) for line, cells in rows]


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
