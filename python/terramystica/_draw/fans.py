"""A fan faction's own stock and markers, in words and on the map."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from terramystica._draw import art, explanations, words
from terramystica._draw.panel import label
from terramystica._engine.position import Position
from terramystica.enums import Terrain
from terramystica.player import Player

_COUNTS = {
    "lamps": "Each swaps their places on two cults",
    "treasures": "Each buys a reward by their buildings of one kind",
    "income_level": "Their place on the income track",
    "town_rewards": "How many they have had for the growth of the stronghold's town",
    "floor": "Their VP may not fall below it, and raising it gives power",
}


class Marker(NamedTuple):
    hex: str
    drawn: str  # around the origin
    meaning: str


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


def markers(game: Position) -> tuple[Marker, ...]:
    return tuple(_markers(game)) if game.rules.fan_factions else ()


def _markers(game: Position) -> Iterator[Marker]:
    for player in game.players:
        own, color = player.holdings, art.LOOKS[words.color_of(game, player)].piece
        for hex in own.river_tokens or ():
            yield Marker(hex, _disc(-13, 11, color), "A token of the Children of the Wyrm")
        for hex in own.town_tiles or ():
            yield Marker(hex, _disc(-18, -10, art.TOWN), "The town tile lies here")
        for hex, count in (own.lava or {}).items():
            number = label(count, 18, -6, 11, bold=True, anchor="middle", fill="#fff")
            yield Marker(hex, _disc(18, -10, art.LOOKS["red"].piece) + number, f"{count} lava")
    ring = f'<circle r="23" fill="none" stroke="{art.INK}" stroke-width="2" stroke-dasharray="4"/>'
    for bit in game._errand_hexes():
        if hex_name := game.board._names[bit]:
            yield Marker(hex_name, ring, "Part of the action under way")


def stock(player: Player) -> Iterator[tuple[str, str]]:
    """What `notes` has, for a card: a few letters, and what they mean."""
    own = player.holdings
    for name, meaning in _COUNTS.items():
        if (count := getattr(own, name)) is not None:
            text = f"{name.replace('_', ' ')} {count}"
            yield text, f"{text.capitalize()}\n{meaning}"
    if own.safe is not None:
        held = explanations.amounts(own.safe) or "nothing"
        short = words.goods(own.safe).replace(" ", "").replace(",", " ") or "empty"
        yield f"safe {short}", f"In the safe: {held}\nIt comes back doubled before the next income"
    if own.marks is not None:
        meaning = "They build on the unmarked terrains next to these on the wheel"
        yield f"marks {len(own.marks)}", f"Marked: {_lands(own.marks)}\n{meaning}"
    if own.rows:
        rows = [f"{explanations.BUILDINGS[it]}s: {_lands(row)}" for it, row in own.rows.items()]
        rows += [f"ninth dwelling: {_lands((own.ninth,))}"] if own.ninth else []
        yield "pieces", "\n".join(["Waiting pieces, the next first", *map(str.capitalize, rows)])


def _lands(terrains: tuple[Terrain, ...]) -> str:
    return ", ".join(art.LOOKS[terrain].land for terrain in terrains) or "none"


def _disc(x: int, y: int, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="7.5" fill="{color}" stroke="#fff" stroke-width="1.5"/>'
