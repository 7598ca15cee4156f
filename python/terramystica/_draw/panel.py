"""A part of a picture, in which whatever play can change stands in a named slot.

A still picture lays panels out on one sheet. The replay page lays them out to fit the screen, and
from then on sends only the slots that change.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import NamedTuple

from terramystica._util.files import printable

FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"


class Slot(NamedTuple):
    name: str
    x: float
    y: float
    content: str  # drawn around the origin, so that slots can share their contents
    quiet: bool  # a change here is not pointed out


@dataclass
class Panel:
    width: float
    height: float
    parts: list[str | Slot] = field(default_factory=list)

    def draw(self, *markup: str) -> None:
        self.parts += markup

    def slot(self, name: str, x: float, y: float, content: str, *, quiet: bool = False) -> None:
        self.parts.append(Slot(name, x, y, content, quiet))

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    def markup(self, *, with_slots: bool = False, is_filled: bool = True) -> str:
        def group(slot: Slot) -> str:
            if not with_slots:
                return slot.content and moved(slot.x, slot.y, slot.content)
            marks = f' data-slot="{slot.name}"{" data-quiet" * slot.quiet}'
            return moved(slot.x, slot.y, slot.content * is_filled, marks)

        return "".join(group(part) if isinstance(part, Slot) else part for part in self.parts)


def moved(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<g transform="translate({x:g} {y:g})"{attributes}>{content}</g>'


def literal(words: object) -> str:
    """`words` as markup that shows them as they are."""
    return escape(printable(str(words)))


@lru_cache(maxsize=4096, typed=True)
def label(
    words: object,
    x: float = 0,
    y: float = 0,
    size: float | None = None,
    *,
    bold: bool = False,
    faint: bool = False,
    anchor: str | None = None,
    fill: str | None = None,
) -> str:
    attributes = {
        "x": x and f"{x:g}",
        "y": y and f"{y:g}",
        "font-size": size,
        "font-weight": bold and 700,
        "opacity": faint and 0.7,
        "text-anchor": anchor,
        "fill": fill,
    }
    listed = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
    return f"<text{listed}>{literal(words)}</text>"


def box(width: float, height: float, *, outline: str | None = None) -> str:
    """A background that suits light and dark pages alike."""
    stroke = f'stroke="{outline}" stroke-width="2.5"' if outline else 'stroke="none"'
    return (
        f'<rect x="1.5" y="1.5" width="{width - 3:g}" height="{height - 3:g}" rx="8" '
        f'fill-opacity=".06" {stroke}/>'
    )


@lru_cache(maxsize=4096)
def explained(content: str, explanation: str, target: str = "") -> str:
    """`content` with a tooltip. A page offers the moves that name `target` on it."""
    marks = f' data-target="{target}"' if target else ""
    return f"<g{marks}><title>{literal(explanation)}</title>{content}</g>"
