"""The map: terrain, buildings, bridges and the outlines of towns."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache

from terramystica._draw import art, explanations, fans, words
from terramystica._draw.panel import Panel, explained, label
from terramystica._engine.position import Position
from terramystica._model.action import Map
from terramystica.enums import Building, Faction, Terrain
from terramystica.snapshots import Hex

_Point = tuple[int, int]
_Owner = tuple[Faction | None, str]  # and the colour of their pieces
_MARGIN = 4
_TOWN_COLOR = "#ffd84a"


def hex_map(shown: Position | Map) -> Panel:
    game = shown if isinstance(shown, Position) else None
    hexes = [shown[name] for name in words.board_of(shown)]
    owners = [(p.faction, words.color_of(game, p)) for p in game.players] if game else []
    markers = fans.markers(game) if game else ()
    centers = {hex.name: _center(hex) for hex in hexes}
    panel = Panel(
        max((x for x, _ in centers.values()), default=0) + art.HEX_WIDTH // 2 + _MARGIN,
        max((y for _, y in centers.values()), default=0) - art.CORNERS[0][1] + _MARGIN,
    )
    panel.draw('<g class="names" font-size="12" text-anchor="middle">')
    # Rivers go first, so that the land's borders lie on top of them.
    for hex in sorted(hexes, key=lambda hex: hex.terrain is not Terrain.RIVER):
        owner = None if hex.owner is None else owners[hex.owner]
        on_it = tuple(it for it in markers if it.hex == hex.name) if markers else ()
        drawn = _hex(hex.name, hex.terrain, hex.building, owner, hex.in_town, on_it)
        panel.slot(f"hex-{hex.name}", *centers[hex.name], drawn)
    panel.draw("</g>")
    if game:
        towns = [
            _outline(tuple(centers[it.name] for it in hexes if it.in_town and it.owner == seat))
            for seat in (None, *range(len(owners)))
        ]
        panel.slot("towns", 0, 0, "".join(towns), quiet=True)
        for player, (_, color) in zip(game.players, owners, strict=True):
            spans = [_bridge(centers[a], centers[b], color) for a, b in player.bridges]
            panel.slot(f"bridges-{player.seat}", 0, 0, "".join(spans))
    return panel


def _center(hex: Hex) -> _Point:
    x = _MARGIN + (hex.x + 1) * art.HEX_WIDTH // 2
    return x, _MARGIN - art.CORNERS[0][1] + hex.row * art.ROW_HEIGHT


@lru_cache(maxsize=4096)
def _hex(
    name: str,
    terrain: Terrain,
    building: Building | None,
    owner: _Owner | None,
    in_town: bool,
    markers: tuple[fans.Marker, ...],
) -> str:
    look = art.LOOKS[terrain]
    lines = [f"{name}: {look.land}"]
    drawn = art.ground(terrain, built=building is not None)
    if building and owner and (faction := owner[0]):
        drawn += art.piece(building, owner[1])
        if building is Building.LANDSCAPE:
            lines.append(explanations.landscape(faction))
        else:
            kind = explanations.BUILDINGS[building].capitalize()
            lines.append(f"{kind} of the {words.title(faction)}")
    if in_town:
        lines.append("Part of a town")
    if terrain is not Terrain.RIVER:
        drawn += label(name, y=21.5, fill=look.marks)
    for marker in markers:
        drawn += marker.drawn
        lines.append(marker.meaning)
    return explained(drawn, "\n".join(lines), name)


@lru_cache(maxsize=256)
def _outline(hexes: tuple[_Point, ...]) -> str:
    """A line just inside every side that only one of `hexes` has, so that two towns stay two."""
    sides: set[frozenset[_Point]] = set()
    inward: dict[_Point, complex] = defaultdict(complex)
    for x, y in hexes:
        corners = [(x + dx, y + dy) for dx, dy in art.CORNERS]
        sides ^= {frozenset((corners[i - 1], corners[i])) for i in range(6)}
        for corner, offset in zip(corners, art.CORNERS, strict=True):
            inward[corner] -= complex(*offset)

    def inset(corner: _Point) -> str:
        point = complex(*corner) + 2 * inward[corner] / abs(inward[corner])
        return f"{point.real:.0f} {point.imag:.0f}"

    path = "".join(f"M{inset(start)} {inset(end)}" for start, end in sorted(map(sorted, sides)))
    return path and (
        f'<g stroke-linecap="round" fill="none"><path d="{path}" stroke="{art.INK}" '
        f'stroke-width="3.8"/><path d="{path}" stroke="{_TOWN_COLOR}" stroke-width="2"/></g>'
    )


def _bridge(start: _Point, end: _Point, color: str) -> str:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return (
        f'<use href="#tm-bridge" transform="translate({x:g} {y:g}) rotate({angle:.0f})" '
        f'fill="{art.LOOKS[color].piece}"/>'
    )
