"""A fan faction's own stock and markers, in words and on the map."""

from __future__ import annotations

from collections.abc import Iterator

from terramystica._draw import art, words
from terramystica._draw.panel import label
from terramystica._engine.position import Position
from terramystica.enums import Terrain
from terramystica.player import Player

_COUNTS = ("lamps", "treasures", "income_level", "town_rewards", "floor")


def notes(player: Player) -> list[str]:
    """As in `lamps 2`. What lies on the map is left to `on_map`."""
    own = player.holdings
    counts = {name.replace("_", " "): getattr(own, name) for name in _COUNTS}
    found = [f"{name} {count}" for name, count in counts.items() if count is not None]
    if own.safe is not None:
        found.append(f"safe {words.goods(own.safe) or 'empty'}")
    if own.marks is not None:
        found.append(f"marks {_letters(own.marks)}")
    found += [f"next {kind} {_letters(row)}" for kind, row in (own.rows or {}).items()]
    return [*found, f"ninth D {_letters((own.ninth,))}"] if own.ninth else found


def _letters(terrains: tuple[Terrain, ...]) -> str:
    return "".join(art.LOOKS[terrain].letter for terrain in terrains) or "none"


def terrains(game: Position, player: Player) -> tuple[Terrain, ...]:
    """Those on which the Changelings or the Geologists could build next."""
    is_theirs = player.faction is not None and player.faction.is_fan_faction
    return Terrain._in(game._dwelling_colors(player.seat)) if is_theirs else ()


def on_map(player: Player) -> list[str]:
    """As in `lava E6:2`."""
    own = player.holdings
    lava = [f"{hex}:{count}" for hex, count in (own.lava or {}).items()]
    parts = {"lava": lava, "river tokens": own.river_tokens, "town tiles": own.town_tiles}
    return [f"{name} {' '.join(hexes)}" for name, hexes in parts.items() if hexes]


def markers(game: Position) -> Iterator[tuple[str, str]]:
    """Each hex with something of theirs on it, and that drawn around the origin."""
    for player in game.players:
        own = player.holdings
        for hex in own.river_tokens or ():
            yield hex, _disc(-13, 11, art.LOOKS["variable"].piece)
        for hex in own.town_tiles or ():
            yield hex, _disc(-18, -10, art.TOWN)
        for hex, count in (own.lava or {}).items():
            number = label(count, 18, -6, 11, bold=True, anchor="middle", fill="#fff")
            yield hex, _disc(18, -10, art.LOOKS["red"].piece) + number
    ring = f'<circle r="23" fill="none" stroke="{art.INK}" stroke-width="2" stroke-dasharray="4"/>'
    for bit in game._errand_hexes():
        if hex_name := game.board._names[bit]:
            yield hex_name, ring


def _disc(x: int, y: int, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="7.5" fill="{color}" stroke="#fff" stroke-width="1.5"/>'
