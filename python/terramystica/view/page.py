"""A whole game as one web page that needs no other file."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from terramystica._draw import art, cards, words
from terramystica._draw.hexmap import hex_map
from terramystica._draw.panel import Panel, literal
from terramystica.enums import BonusTile, Cult, FavorTile, TownTile
from terramystica.game import Game

if TYPE_CHECKING:
    from terramystica.records import Move, Record

_GOODS = ("VP", "C", "W", "P", "PW", "tokens", *(cult.lower() for cult in Cult))
_SOURCES = {
    "start": "Start",
    "round_tile": "Round tiles",
    "bonus_tile": "Bonus tiles",
    "favor_tile": "Favor tiles",
    "town": "Towns",
    "advance": "Shipping, digging",
    "faction": "Faction",
    "leech": "Leeching",
    "cults": "Cults",
    "network": "Network",
    "final_tile": "Final tile",
    "resources": "Resources",
}
_TAG = re.compile("<[^>]*>|[^<]+")
_ANSWERS = ("leech", "decline", "coin", "wait")


def html(record: Record) -> str:
    """The text of a page that steps through the game and charts its scores."""
    from terramystica.records import Record

    if not isinstance(record, Record):
        raise TypeError(f"expected a Record, such as game.record(), not {type(record).__name__}")
    positions = list(record.positions())
    final = positions[-1]
    panels = _panels(final, record)
    script = _asset("replay.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # Written as an escape, a "<" cannot end the script element that holds the data.
    data = json.dumps(_data(record, positions), separators=(",", ":")).replace("<", "\\u003c")
    terrains = {game[name].terrain for game in (positions[0], final) for name in game.board}
    legend = "".join(
        f'<span><svg viewBox="-12 -12 24 24" aria-hidden="true">{sign}</svg>{name}</span>'
        for sign, name in cards.legend(set(terrains))
    )
    notes = [words.board_name(final.board), *record.notes]
    return Template(_asset("replay.html")).substitute(
        {part: "".join(_element(panel, part) for panel in panels[part]) for part in panels},
        # Should a name ever slip through as markup, the browser still runs and fetches nothing.
        policy=(
            f"default-src 'none'; script-src 'sha256-{digest}'; "
            "style-src 'unsafe-inline'; img-src data:"
        ),
        title=literal(Path(record.source).stem if record.source else "Terra Mystica"),
        result=_result(final),
        final_tile=words.final_tile(final),
        notes="".join(f"<p>{literal(note)}</p>" for note in notes),
        definitions=art.definitions(),
        legend=legend,
        style=_asset("replay.css"),
        game=data,
        script=script,
    )


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _panels(game: Game, record: Record) -> dict[str, list[Panel]]:
    return {
        "rounds": cards.round_cards(game),
        "board": [hex_map(game)],
        "shared": [cards.cult_card(game), cards.supply_card(game)],
        "cards": [cards.player_card(game, p, record.names[p.seat]) for p in game.players],
    }


def _element(panel: Panel, part: str) -> str:
    name = ' id="board"' if part == "board" else ""
    return (
        f'<svg{name} viewBox="0 0 {panel.width:g} {panel.height:g}" font-size="14" '
        f'fill="currentColor">{panel.markup(with_slots=True)}</svg>'
    )


def _result(game: Game) -> str:
    ranked = sorted(game.players, key=lambda player: -player.vp)
    scores = " · ".join(f"<span>{words.name_of(game, p)} {p.vp}</span>" for p in ranked)
    return scores if game.is_over else f"Unfinished: {scores}"


def _data(record: Record, positions: list[Game]) -> dict[str, Any]:
    """What replay.js reads. A step holds only the slots and the stocks that its move changed."""
    fragments: dict[str, int] = {}
    tags: dict[str, int] = {}  # fragments repeat most of their tags
    drawn: dict[str, str] = {}
    stocks: dict[int, list[int]] = {}
    steps = []
    for game, move in zip(positions, (None, *record.moves), strict=True):
        panels = _panels(game, record).values()
        slots = {slot.name: slot.content for part in panels for p in part for slot in p.slots}
        changes = []
        for index, (name, content) in enumerate(slots.items()):
            if drawn.get(name) != content:
                changes += [index, fragments.setdefault(content, len(fragments))]
        before, stocks, drawn = stocks, _stocks(game), slots
        changed = {seat: stock for seat, stock in stocks.items() if stock != before.get(seat)}
        step = {"round": game.round, "draw": changes, "stocks": changed}
        steps.append(step | _caption(game, move, record))
    final = positions[-1]
    return {
        "seats": [
            {
                "faction": words.name_of(final, player),
                "short": words.initials(final, player),
                "terrain": words.color_of(final, player),
                "color": art.LOOKS[words.color_of(final, player)].piece,
            }
            for player in final.players
        ],
        "tiles": {
            tile: words.effect(tile)
            for tile in (*words.POWER_ACTIONS, *BonusTile, *FavorTile, *TownTile)
        },
        "goods": _GOODS,
        "sources": list(_SOURCES.values()),
        "columns": [*_GOODS, "I", "II", "III", "projected", *_SOURCES.values()],
        "ending": "Final scoring" if final.is_over else "The record ends here",
        "slots": list(drawn),
        "fragments": [
            [tags.setdefault(tag, len(tags)) for tag in _TAG.findall(fragment)]
            for fragment in fragments
        ],
        "tags": list(tags),
        "steps": steps,
    }


def _stocks(game: Game) -> dict[int, list[int]]:
    stocks = {}
    for player, projected in zip(game.players, game.projected_scores(), strict=True):
        power = player.power[1] + 2 * player.power[2]  # as ledgers count a change of power
        goods = [player.vp, player.coins, player.workers, player.priests, power, sum(player.power)]
        sources = [player.vp_by_source[source] for source in _SOURCES]
        stocks[player.seat] = [*goods, *player.cults, *player.power, projected, *sources]
    return stocks


def _caption(game: Game, move: Move | None, record: Record) -> dict[str, Any]:
    if move is None:
        return {"text": "Before the first move. Step with ← and →."}
    commands = move.text.lower().split(".")
    caption = {
        "seat": move.seat,
        "who": words.name_of(game, game.players[move.seat]),
        "text": move.text,
    }
    if all(command.strip().startswith(_ANSWERS) for command in commands):
        caption["answer"] = 1
    return caption | ({"comment": move.comment} if move.comment else {})
