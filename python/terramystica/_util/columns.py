"""Plain-text tables."""

from collections.abc import Sequence
from itertools import zip_longest

from terramystica._util.files import printable


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows as lines, with the first column flush left and the others flush right."""
    cells = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    return "\n".join(
        "  ".join(
            cell.rjust(widths[column]) if column else cell.ljust(widths[0])
            for column, cell in enumerate(row)
        ).rstrip()
        for row in cells
    )
