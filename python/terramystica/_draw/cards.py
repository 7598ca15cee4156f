"""What lies around the map: the players, the cults, the round tiles and the supply."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from terramystica._core import LIMIT
from terramystica._draw import art, chips, explanations, fans, words
from terramystica._draw.panel import Panel, box, explained, label, moved
from terramystica._engine.position import Position
from terramystica.enums import BonusTile, Cult, FavorTile, TownTile
from terramystica.player import Player

WIDTH, HEIGHT = 354, 150
ROUND_WIDTH, ROUND_HEIGHT = 118, 62
TILES_WIDTH = 244
_LONGEST_NAME = 22
# Tells a black piece from a dark page, and a white one from a light page.
_EDGE = 'stroke="currentColor" stroke-opacity=".55"'


def player_card(game: Position, player: Player, name: str = "") -> Panel:
    color = words.color_of(game, player)
    look = art.LOOKS[color]
    card = Panel(WIDTH, HEIGHT)

    def slot(part: str, x: float, y: float, content: str, *, quiet: bool = False) -> None:
        card.slot(f"{part}-{player.seat}", x, y, content, quiet=quiet)

    to_move = not game.is_over and game.current_player == player.seat
    frame = box(WIDTH, HEIGHT, outline="currentColor" if to_move else None)
    slot("frame", 0, 0, explained(frame, _sheet(game, player)), quiet=True)
    badge = f'<circle r="17" fill="{look.piece}" {_EDGE}/>'
    slot("badge", 29, 28, badge + art.emblem(color, 0, 0, 1.05, look.lettering), quiet=True)
    slot("faction", 54, 26, label(words.name_of(game, player), size=18, bold=True))
    shortened = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    note = " · ".join(filter(None, [shortened, words.status(game, player)]))
    slot("status", 54, 43, label(note, size=13, faint=True), quiet=True)
    # The terrains of a variable faction change, so they are shown.
    terrains = (
        (player.unlocked or fans.terrains(game, player) or [player.home])
        if color == "variable"
        else ()
    )
    signs = [moved(-13 * i, 0, _sign(t)) for i, t in enumerate(reversed(terrains)) if t]
    slot("terrains", WIDTH - 90, 20, "".join(signs))
    slot("vp", WIDTH - 32, 34, label(player.vp, size=26, bold=True, anchor="end"))
    card.draw(label("VP", WIDTH - 29, 34, 13, faint=True))

    stock = (player.coins, player.workers, player.priests, "/".join(map(str, player.power)))
    columns = zip((13, 88, 178, 260), ("coins", "workers", "priests", "power"), strict=True)
    for (x, good), amount, income in zip(columns, stock, player.income, strict=True):
        slot(good, x, 71, label(amount, size=18, bold=True))
        caption = label(f"{good} +{income}" if income else good, size=13, faint=True)
        slot(f"income-{good}", x, 88, caption, quiet=True)

    for index, (kind, count) in enumerate(words.built(player).items()):
        slot(kind, (13, 49, 93, 137, 183)[index], 113, label(f"{count} {kind}", faint=not count))
    slot("levels", WIDTH - 12, 113, label(words.levels(player), size=13, anchor="end"))
    tiles = chips.row(list(chips.chips(game, player)), WIDTH - 20)
    slot("tiles", 12, 121, tiles or label(words.auction_note(game, player), y=15, size=13))
    return card


def _sheet(game: Position, player: Player) -> str:
    """The faction's abilities, for a tap anywhere on its card."""
    faction = words.faction_of(game, player)
    if faction is None:
        return f"{words.name_of(game, player)}\nNo faction yet"
    lines = [explanations.faction(faction), *fans.on_map(player)]
    if player.unlocked:
        lands = (art.LOOKS[terrain].land for terrain in player.unlocked)
        lines.append(f"Unlocked: {explanations.listed(lands)}")
    return "\n".join(lines)


def cult_card(game: Position) -> Panel:
    """A bar for each player on each track, and under them the priests' slots."""
    card = Panel(WIDTH, HEIGHT)
    card.draw(box(WIDTH, HEIGHT))
    players = game.players
    looks = [art.LOOKS[words.color_of(game, player)] for player in players]
    track, floor, rise = (WIDTH - 10) / 4, 111, 7.2
    pitch = min(22, (track - 6) / len(players))
    for index, (cult, priests) in enumerate(game.cult_slots.items()):
        middle = 5 + track * (index + 0.5)
        ground = (
            f'<rect x="{middle - track / 2 + 2:g}" y="7" width="{track - 4:g}" '
            f'height="{HEIGHT - 14}" rx="5" fill="{art.CULTS[cult]}" fill-opacity=".17"/>'
        ) + label(Cult(cult).title(), middle, 22, 13, bold=True, anchor="middle")
        card.slot(cult, 0, 0, explained(ground, _cult(cult, priests), cult), quiet=True)
        for player, look in zip(players, looks, strict=True):
            steps = player.cults[index]
            height = max(steps * rise, 1)
            bar = (
                f'<rect x="{-pitch / 2 + 2:g}" y="{-height:g}" width="{pitch - 4:g}" '
                f'height="{height:g}" rx="2" fill="{look.piece}" {_EDGE}/>'
                + label(steps, 0, -height - 3, 12.5, bold=True, anchor="middle")
                + label(words.initials(game, player), 0, 12, min(11, pitch * 0.62), anchor="middle")
            )
            x = middle + pitch * (player.seat - (len(players) - 1) / 2)
            card.slot(f"{cult}-{player.seat}", x, floor, bar)
        for place, seat in enumerate(priests):
            fill = "none" if seat is None else looks[seat].piece
            worth = (
                label(LIMIT.SLOT_STEPS[place], 0, 3.5, 10, anchor="middle") if seat is None else ""
            )
            circle = f'<circle r="6.5" fill="{fill}" {_EDGE}/>{worth}'
            card.slot(f"priest-{cult}-{place}", middle + 17 * (place - 1.5), 134, circle)
    return card


def supply_card(game: Position) -> Panel:
    """The power actions, and where each bonus tile is."""
    card = Panel(WIDTH, HEIGHT)
    card.draw(box(WIDTH, HEIGHT))
    for index, space in enumerate(words.POWER_ACTIONS):
        gain = words.effect(space)
        is_used = space in game.power_actions_used
        chip = label(f"{space.info.power} PW", 0, 17, 12, faint=True, anchor="middle") + label(
            gain.removeprefix("1 ") if len(gain) > 4 else gain, 0, 33, 11.5, anchor="middle"
        )
        tooltip = explanations.explain(space) + "\nIt is taken" * is_used
        drawn = explained(_chip(55, 40, chip, is_used, art.ACTION), tooltip, space)
        card.slot(space, 34.5 + 57 * index, 7, drawn)

    holders = {tile: player for player in game.players for tile in words.tiles(player)}
    supply = game.bonus_supply
    in_play = [tile for tile in BonusTile if tile in supply or tile in holders]
    columns = max(4, -(-len(in_play) // 2))
    pitch = (WIDTH - 12) / columns
    for index, tile in enumerate(in_play):
        holder = holders.get(tile)
        coins = f" +{supply[tile]}C" if supply.get(tile) else ""
        gives = words.bonus_in_brief(tile)
        chip = label(f"{tile}{coins}", 0, 14, 12, bold=True, anchor="middle") + "".join(
            label(line, 0, 27 + 12 * row, 11.5, anchor="middle") for row, line in enumerate(gives)
        )
        if columns > 4:
            chip = f'<g transform="scale({4 / columns:.2f} 1)">{chip}</g>'
        drawn = _chip(pitch - 3, 44, chip, holder is not None, art.BONUS)
        tooltip = explanations.explain(tile)
        if coins:
            tooltip += f"\nWith it: {explanations.counted(supply[tile], 'coin')}"
        if holder:
            fill = art.LOOKS[words.color_of(game, holder)].piece
            drawn += moved(pitch / 2 - 10, 9, f'<circle r="5.5" fill="{fill}" {_EDGE}/>')
            tooltip += f"\nHeld by the {words.name_of(game, holder)}"
        row, column = divmod(index, columns)
        x, y = 6 + pitch * (column + 0.5), 52 + 47 * row
        card.slot(tile, x, y, explained(drawn, tooltip, tile), quiet=holder is None)
    return card


def tiles_card(game: Position) -> Panel:
    """The favor tiles, with a column for each cult, and the town tiles."""
    card = Panel(TILES_WIDTH, HEIGHT)
    card.draw(box(TILES_WIDTH, HEIGHT))
    supply: list[tuple[FavorTile | TownTile, int]] = [
        *game.favor_supply.items(),
        *game.town_supply.items(),
    ]
    for index, (tile, left) in enumerate(supply):
        row, column = divmod(index, len(Cult))
        card.slot(tile, 35 + 58 * column, 7 + 27.6 * row, _stack(tile, left))
    return card


@cache
def _stack(tile: FavorTile | TownTile, left: int) -> str:
    color = art.CULTS[tile.info.cult] if isinstance(tile, FavorTile) else art.TOWN
    pips = [f'<circle cx="{6 * i - 3 * (left - 1)}" cy="20" r="1.8"/>' for i in range(left)]
    chip = _chip(
        55, 25.4, label(tile, 0, 14.5, 12, anchor="middle") + "".join(pips), not left, color
    )
    return explained(chip, f"{explanations.explain(tile)}\n{left or 'None'} left", tile)


def _cult(cult: Cult, priests: Sequence[int | None]) -> str:
    free = [str(LIMIT.SLOT_STEPS[place]) for place, seat in enumerate(priests) if seat is None]
    slots = f"Free slots for a priest: {', '.join(free)} steps" if free else "No slot is free"
    return f"{cult.title()} cult\n{slots}"


def _chip(width: float, height: float, content: str, is_gone: bool, color: str) -> str:
    outline = f'<rect x="{-width / 2:g}" width="{width:g}" height="{height}" rx="5" {_EDGE} '
    if is_gone:
        return f'<g opacity=".55">{outline}fill-opacity="0" stroke-dasharray="3"/>{content}</g>'
    return f'{outline}fill="{color}" fill-opacity=".2"/>{content}'


def round_cards(game: Position) -> list[Panel]:
    cards = []
    for number, tile in enumerate(game.round_tiles, 1):
        scoring, bonus = words.round_tile(tile)
        is_now = number == game.round and not game.is_over
        middle = ROUND_WIDTH / 2
        content = (
            box(ROUND_WIDTH, ROUND_HEIGHT, outline="currentColor" if is_now else None)
            + label(f"Round {number}", middle, 18, 12, faint=True, anchor="middle")
            + label(scoring, middle, 36, 14.5, bold=True, anchor="middle")
            + (label(bonus, middle, 52, 12.5, anchor="middle") if number < LIMIT.ROUNDS else "")
        )
        if number < game.round:
            content = f'<g opacity=".55">{content}</g>'
        card = Panel(ROUND_WIDTH, ROUND_HEIGHT)
        drawn = explained(content, explanations.round_tile(tile, number), f"round-{number}")
        card.slot(f"round-{number}", 0, 0, drawn, quiet=True)
        cards.append(card)
    return cards


def _sign(terrain: str) -> str:
    look = art.LOOKS[terrain]
    hexagon = f'<use href="#tm-hex" transform="scale(.24)" fill="{look.ground}" {_EDGE}/>'
    return hexagon + art.emblem(terrain, 0, 0, 0.44, look.marks)


def legend(shown: set[str]) -> list[tuple[str, str]]:
    """A sign around the origin and a name for each of the terrains in `shown`."""
    return [
        (f'<g transform="scale(1.54)">{_sign(terrain)}</g>', look.land)
        for terrain, look in art.LOOKS.items()
        if terrain in shown and terrain != "river"
    ]
