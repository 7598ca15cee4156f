"""The row of small tiles on a player's card: what they hold, and their special actions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from terramystica._draw import art, explanations, fans, words
from terramystica._draw.panel import explained, label, moved
from terramystica._engine.position import Position
from terramystica.enums import BonusTile, Building, FavorTile, Space
from terramystica.player import Player

_HEIGHT, _GAP = 22, 3


class Chip(NamedTuple):
    text: str
    color: str
    explanation: str
    target: str = ""
    is_spent: bool = False

    @property
    def width(self) -> float:
        return 9 + 7.2 * len(self.text)


def chips(game: Position, player: Player) -> Iterator[Chip]:
    faction = words.faction_of(game, player)
    if faction is None:
        return
    for text, meaning in fans.stock(player):
        yield Chip(text, art.OWN, meaning)
    tiles = words.tiles(player)
    # A long row drops the letters, and the colours still tell the kinds apart.
    is_long = len(tiles) > 6
    for tile in tiles:
        text, explanation = str(tile), explanations.explain(tile)
        if isinstance(tile, BonusTile):
            yield _with_action(Chip(text, art.BONUS, explanation), tile.info.action, player)
        elif isinstance(tile, FavorTile):
            chip = Chip(f"F{tile[3:]}" if is_long else text, art.CULTS[tile.info.cult], explanation)
            yield _with_action(chip, tile.info.action, player)
        else:
            yield Chip(f"T{tile[2:]}" if is_long else text, art.TOWN, explanation)
    standing = player.buildings.values()
    action = faction.info.stronghold.action
    if action and Building.STRONGHOLD in standing:
        yield _with_action(Chip(action, art.ACTION, explanations.explain(action)), action, player)
    if game.rules.landscapes and faction.info.landscape:
        is_placed = Building.LANDSCAPE in standing
        note = "It is on the map" if is_placed else "Not yet placed"
        explanation = f"{explanations.landscape(faction)}\n{note}"
        yield Chip("\N{BLACK DIAMOND}", art.LANDSCAPE, explanation, is_spent=is_placed)


def _with_action(chip: Chip, action: Space | None, player: Player) -> Chip:
    if action in player.used:
        return chip._replace(explanation=f"{chip.explanation}\nUsed this round", is_spent=True)
    return chip._replace(target=f"{action}-{player.seat}") if action else chip


def row(shown: list[Chip], width: float) -> str:
    """The chips side by side from the origin, shrunk if they need more than `width`."""
    x, drawn = 0.0, []
    for chip in shown:
        look = 'fill-opacity=".08" stroke-dasharray="3"' if chip.is_spent else 'fill-opacity=".3"'
        content = (
            f'<rect width="{chip.width:g}" height="{_HEIGHT}" rx="5" fill="{chip.color}" '
            f'stroke="{chip.color}" {look}/>'
            + label(chip.text, chip.width / 2, 15, 11.5, faint=chip.is_spent, anchor="middle")
        )
        drawn.append(moved(x, 0, explained(content, chip.explanation, chip.target)))
        x += chip.width + _GAP
    markup = "".join(drawn)
    return f'<g transform="scale({width / x:.2f})">{markup}</g>' if x > width else markup
