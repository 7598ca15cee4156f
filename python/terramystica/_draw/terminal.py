"""A board or a position as text: plain ASCII, 80 columns wide, with or without colour."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Iterator, Sequence

from terramystica._core import LIMIT
from terramystica._draw import art, fans, words
from terramystica._engine.position import Position
from terramystica._model.action import Map
from terramystica.enums import Building, Terrain
from terramystica.player import Player
from terramystica.snapshots import Hex

_COLUMNS = 80
_CELL = 6
# From the 256 colours that terminals share: the ground, a piece, and the lettering on the piece.
_SHADES = {
    "yellow": (229, 220, 16),
    "brown": (180, 94, 231),
    "black": (240, 16, 231),
    "blue": (111, 26, 231),
    "green": (114, 28, 231),
    "gray": (251, 243, 231),
    "red": (210, 160, 231),
    "ice": (231, 87, 16),
    "volcano": (215, 202, 231),
    "river": (195, 195, 16),
    "variable": (231, 128, 231),
    "none": (231, 250, 16),
}


def wants_color() -> bool:
    """Whether standard output is a terminal that shows colour, and NO_COLOR is not set."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if os.name == "nt" and not ("WT_SESSION" in os.environ or "TERM" in os.environ):
        return False  # the old console prints the codes as they are
    try:
        return sys.stdout.isatty()
    except (AttributeError, ValueError):  # there is none, or it is closed
        return False


def text(shown: Position | Map, *, color: bool | None = None) -> str:
    """A position, or a board as printed, as `print` shows it.

    Args:
        shown: What to draw.
        color: By default, only if standard output is a terminal and `NO_COLOR` is not set.
    """
    board = words.board_of(shown)
    color = wants_color() if color is None else color
    lines = list(_map(shown, board, color))
    if isinstance(shown, Position):
        lines = [_heading(shown), "", *lines, "", *_players(shown, color), "", *_table(shown)]
    return "\n".join(line.rstrip() for line in lines)


def _paint(content: str, ground: int, ink: int, color: bool, *, bold: bool = False) -> str:
    return f"\x1b[{'1;' * bold}38;5;{ink};48;5;{ground}m{content}\x1b[0m" if color else content


def _in_colors_of(game: Position, player: Player, content: str, color: bool) -> str:
    _, piece, lettering = _SHADES[words.color_of(game, player)]
    return _paint(content, piece, lettering, color, bold=True)


def _on_ground(terrain: str, content: str, color: bool) -> str:
    ink = {"black": 231, "river": 67}.get(terrain, 16)
    return _paint(content, _SHADES[terrain][0], ink, color)


def _heading(game: Position) -> str:
    if game.is_over:
        return words.stage(game)
    mover = words.name_of(game, game.players[game.current_player])
    return f"{words.stage(game)}: {mover} to {words.question(game)}"


def _map(shown: Position | Map, board: Map, color: bool) -> Iterator[str]:
    hexes = [shown[name] for name in board]
    for row in range(len(board.rows)):
        upper = lower = ""
        end = 0
        for hex in (hex for hex in hexes if hex.row == row):
            gap = " " * (hex.x * _CELL // 2 - end)
            end = hex.x * _CELL // 2 + _CELL
            first, second = _cell(shown, hex, color)
            upper, lower = upper + gap + first, lower + gap + second
        yield from (upper, lower)
    present = {hex.terrain for hex in hexes} - {Terrain.RIVER}
    keys = [(t, f"{art.LOOKS[t].letter} {t}") for t in Terrain if t in present]
    yield "  ".join(_on_ground(terrain, key, color) for terrain, key in keys)


def _cell(shown: Position | Map, hex: Hex, color: bool) -> tuple[str, str]:
    """Two lines: the name and the terrain's letter, then the owner and the building."""
    if hex.terrain is Terrain.RIVER:
        upper, lower = "~~~~~ ", f"{hex.name:~^5}{'#' if hex.in_town else ' '}"
    else:
        upper, lower = f"{hex.name:<4}{art.LOOKS[hex.terrain].letter} ", " " * _CELL
    upper = _on_ground(hex.terrain, upper, color)
    if not isinstance(shown, Position) or hex.owner is None:
        return upper, _on_ground(hex.terrain, lower, color)
    owner = shown.players[hex.owner]
    kind = "L" if hex.building is Building.LANDSCAPE else hex.building
    piece = f"{words.initials(shown, owner)}{'#' if hex.in_town else ':'}{kind:<2}"
    return upper, _in_colors_of(shown, owner, piece, color) + _on_ground(hex.terrain, " ", color)


def _players(game: Position, color: bool) -> Iterator[str]:
    width = max(16, *(len(words.name_of(game, player)) for player in game.players))
    yield f"{'':<{width + 3}}{'VP':>4}{'C':>4}{'W':>4}{'P':>3}{'power':>10}  {'F  W  E  A':>11}"
    for player in game.players:
        initials = _in_colors_of(game, player, words.initials(game, player), color)
        yield (
            f"{initials} {words.name_of(game, player):<{width}}{player.vp:>4}{player.coins:>4}"
            f"{player.workers:>4}{player.priests:>3}{'/'.join(map(str, player.power)):>10} "
            f"{''.join(f'{steps:>3}' for steps in player.cults)}  {words.status(game, player)}"
        )
        if not words.faction_of(game, player):
            yield from _wrapped("", [words.auction_note(game, player)])
            continue
        has_own_color = words.color_of(game, player) == "variable" and not player.unlocked
        own_colors = fans.terrains(game, player)
        notes = [
            " ".join(words.tiles(player)),
            words.levels(player),
            f"income {words.goods(player.income) or 'none'}",
            _listed("bridges", [":".join(ends) for ends in player.bridges]),
            _listed("used", player.used),
            _listed("unlocked", player.unlocked),
            _listed("home", [player.home] if has_own_color and not own_colors else []),
            _listed("builds on", own_colors if has_own_color else []),
            *fans.notes(player),
            *fans.on_map(player),
        ]
        yield from _wrapped("", notes)


def _listed(heading: str, things: Sequence[str | None]) -> str:
    listed = " ".join(filter(None, things))
    return listed and f"{heading} {listed}"


def _table(game: Position) -> Iterator[str]:
    if game.is_over:
        return
    rounds = []
    for number, tile in enumerate(game.round_tiles, 1):
        scoring, bonus = words.round_tile(tile)
        if number >= game.round:
            rounds.append(f"R{number} {scoring}" + (f" ({bonus})" if number < LIMIT.ROUNDS else ""))
    yield from _wrapped("Rounds", [*rounds, words.final_tile(game)])
    free = [space for space in words.POWER_ACTIONS if space not in game.power_actions_used]
    yield from _wrapped("Power", [f"{s} {s.info.power} PW: {words.effect(s)}" for s in free])
    supply = game.bonus_supply.items()
    yield from _wrapped("Bonus", [f"{t} +{coins} C" if coins else t for t, coins in supply])
    slots = [
        f"{cult.lower()} "
        + "".join(str(LIMIT.SLOT_STEPS[i]) if s is None else "x" for i, s in enumerate(seats))
        for cult, seats in game.cult_slots.items()
    ]
    yield from _wrapped("Priests", slots)
    names = [words.name_of(game, player) for player in game.players]
    offers = [f"{o.power} PW to {names[o.target]} from {names[o.source]}" for o in game.offers]
    yield from _wrapped("Offers", offers)


def _wrapped(heading: str, items: Sequence[str]) -> list[str]:
    """`items` after `heading`, with lines broken between them."""
    unbroken = " | ".join(item.replace(" ", "\0") for item in items if item).replace(" |", "\0|")
    indent = 8 if heading else 3
    lines = textwrap.wrap(
        unbroken,
        _COLUMNS,
        initial_indent=heading.ljust(indent),
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ").removesuffix(" |") for line in lines]
