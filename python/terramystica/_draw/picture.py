"""A board or a position as one SVG picture."""

from __future__ import annotations

from collections.abc import Sequence

from terramystica._draw import art, cards, words
from terramystica._draw.hexmap import hex_map
from terramystica._draw.panel import FONT, label, literal, moved
from terramystica._engine.position import Position
from terramystica._model.action import Map
from terramystica.errors import TerraMysticaError

_MARGIN = 6
_WIDTH = 2 * cards.WIDTH + 2 * _MARGIN


def svg(shown: Position | Map, names: Sequence[str] = ()) -> str:
    """A position, or a board as printed, as the text of an SVG file.

    Args:
        shown: What to draw.
        names: The players' names by seat, to show beside their factions.
    """
    board = words.board_of(shown)
    parts: list[str] = []
    top = float(_MARGIN)
    heading = words.board_name(board)
    if isinstance(shown, Position):
        heading = words.stage(shown)
        parts.append(label(heading, _MARGIN + 4, 25, 18, bold=True))
        aside = words.final_tile(shown) or words.board_name(board)
        parts.append(label(aside, _WIDTH - _MARGIN - 4, 25, faint=True, anchor="end"))
        for index, card in enumerate(cards.round_cards(shown)):
            parts.append(moved(_MARGIN + index * card.width, 34, card.markup()))
        top = 36 + cards.ROUND_HEIGHT

    land = hex_map(shown)
    parts.append(moved((_WIDTH - land.width) / 2, top, land.markup()))
    top += land.height
    parts.append(_legend({shown[name].terrain for name in board}, top + 15))
    top += 32

    if isinstance(shown, Position):
        players = shown.players
        if isinstance(names, str) or len(names) not in (0, len(players)):
            raise TerraMysticaError(f"names must hold one name for each of {len(players)} players")
        panels = [cards.player_card(shown, p, str(names[p.seat]) if names else "") for p in players]
        panels += [cards.cult_card(shown), cards.supply_card(shown)]
        for first in range(0, len(panels), 2):
            row = panels[first : first + 2]
            for column, panel in enumerate(row):
                x = _WIDTH / 2 + (column - len(row) / 2) * cards.WIDTH
                parts.append(moved(x, top, panel.markup()))
            top += cards.HEIGHT

    height = top + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height:g}" '
        f'width="{_WIDTH}" style="max-width:100%;height:auto" role="img" font-family="{FONT}" '
        f'font-size="14" color="{art.INK}" fill="currentColor">'
        f"<title>{literal(f'Terra Mystica: {heading}')}</title>{art.definitions()}"
        f'<rect width="{_WIDTH}" height="{height:g}" rx="10" fill="{art.PAPER}"/>'
        f"{''.join(parts)}</svg>\n"
    )


def _legend(terrains: set[str], y: float) -> str:
    entries = cards.legend(terrains)
    size = 13 if len(entries) < 9 else 12
    # In ems, for a wide font: a picture cannot measure its own text.
    ems = [sum({"m": 1, "w": 0.85, "i": 0.3, "l": 0.3}.get(c, 0.6) for c in n) for _, n in entries]
    widths = [(40 if len(entries) < 8 else 32) + size * em for em in ems]
    x = (_WIDTH - sum(widths)) / 2 + 13
    drawn = []
    for (sign, name), width in zip(entries, widths, strict=True):
        drawn.append(moved(round(x), y, sign + label(name, 13, 4.5, size)))
        x += width
    return "".join(drawn)
