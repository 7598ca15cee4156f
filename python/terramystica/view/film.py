"""A record as the steps that the page's script shows, one after the other."""

from __future__ import annotations

import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import takewhile, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from terramystica._draw import art, explanations, words
from terramystica.enums import BonusTile, Cult, Faction, FavorTile, Phase, Space, TownTile
from terramystica.game import Game
from terramystica.records import Move, Record
from terramystica.view import _table
from terramystica.view._scenes import Scene, scenes
from terramystica.view.choices import targets

if TYPE_CHECKING:
    from terramystica.bots import GradedMove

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
_COLUMNS = ("VP", "C", "W", "P", "I", "II", "III", *(it.lower() for it in Cult), "projected")
_TAG = re.compile("<[^>]*>|[^<]+")
_BID = re.compile(r"bid \d+ on ([1-5])", re.IGNORECASE)
_FACTION = re.compile(rf"\b({'|'.join(Faction)})\b")
_ANSWERS = ("leech", "decline", "coin", "wait")


class _Step(NamedTuple):
    key: int  # of all that led here
    slots: dict[str, str]
    stocks: list[int]  # the columns, seat after seat
    caption: dict[str, Any]


class Film:
    """What the replay page and the analysis board show of a record.

    Its `data` is for the script of this release, and may change with it.

    Args:
        record: The game.
        like: Films of records that may begin as this one does. What they share is not drawn again.
    """

    def __init__(self, record: Record, like: Iterable[Film] = ()) -> None:
        if not isinstance(record, Record):
            kind = type(record).__name__
            raise TypeError(f"expected a Record, such as game.record(), not {kind}")
        self._record, self._game = record, record.start()
        game, moves = self._game, list(record._transcript.steps_by_move())
        # For the start and for each move: all that its steps depend on, and those steps.
        self._script = [(game.key, record.names), *((m.text, m.comment, it) for m, it in moves)]
        self._moves: list[list[_Step]] = []
        self._painter = _table.Painter(record.names)
        for film in like:
            if (shared := _shared(film._script, self._script)) > len(self._moves):
                self._moves, self._painter = film._moves[:shared], film._painter
        if not self._moves:
            caption = {"text": "Before the first move", "round": game.round, "place": 0}
            key = _chained(0, self._script[0])
            self._moves.append([self._step(key, Scene(game, game, "", {}), caption)])
        for place, (move, steps) in enumerate(moves, 1):
            if place < len(self._moves):
                for step in steps:
                    game._apply_step(*step)
                continue
            text, drawn = _worded(move.text, game), []
            for number, scene in enumerate(scenes(game, steps)):
                caption = _caption(scene, move, text) | {"move": place - 1}
                key = _chained(self._moves[-1][-1].key, (self._script[place], number))
                drawn.append(self._step(key, scene, caption))
            drawn[-1].caption["place"] = place
            self._moves.append(drawn)

    def place(self, key: int) -> int | None:
        """The index in `record.positions()` of the step with this key; None if it is not there."""
        return next((it for it, steps in enumerate(self._moves) if steps[-1].key == key), None)

    def data(
        self,
        known: Sequence[int] = (),
        grades: Iterable[GradedMove] = (),
        hidden: Collection[int] = (),
    ) -> dict[str, Any]:
        """The film as JSON data.

        Args:
            known: The keys of the steps that the script has. Those that still hold are left out.
            grades: The moves of a review.
            hidden: Seats whose sealed bids are not to be shown while the auction lasts.
        """
        game = self._game
        steps = [step for move in self._moves for step in move]
        if game.phase is Phase.AUCTION and game.rules.auction == "fast":
            steps = [_sealed(it) if it.caption.get("seat") in hidden else it for it in steps]
        kept = _shared(known, [step.key for step in steps])
        return {
            "parts": self._painter.parts(game, self._record.notes, is_filled=False),
            "seats": [_seat(game, seat) for seat in range(len(game.players))],
            "tiles": _glossary(),
            "sources": list(_SOURCES.values()),
            "columns": [*_COLUMNS, *_SOURCES.values()],
            "grades": [_grade(it) for it in grades],
            "kept": kept,
            **_packed(steps[kept:], steps[kept - 1] if kept else _Step(0, {}, [], {})),
        }

    def _step(self, key: int, scene: Scene, caption: dict[str, Any]) -> _Step:
        panels = self._painter.panels(scene.game, scene.shown).values()
        slots = {slot.name: slot.content for part in panels for p in part for slot in p.slots}
        stocks = []
        for it, projected in zip(scene.shown.players, scene.game.projected_scores(), strict=True):
            stocks += [it.vp, it.coins, it.workers, it.priests, *it.power, *it.cults, projected]
            stocks += map(it.vp_by_source.__getitem__, _SOURCES)
        return _Step(key, slots, stocks, caption)


def _chained(key: int, more: object) -> int:
    return zlib.crc32(ascii(more).encode(), key)


def _shared(one: Iterable[object], other: Iterable[object]) -> int:
    return len(list(takewhile(lambda it: it[0] == it[1], zip(one, other, strict=False))))


def _worded(text: str, before: Game) -> str:
    if (bid := _BID.fullmatch(text)) and int(bid[1]) <= len(before.lots):
        return text[:-1] + words.title(before.lots[int(bid[1]) - 1].faction)
    return _FACTION.sub(lambda name: words.title(Faction(name[0])), explanations.in_lands(text))


def _caption(scene: Scene, move: Move, text: str) -> dict[str, Any]:
    caption: dict[str, Any] = {"round": scene.shown.round, "text": scene.title or text}
    if changes := {seat: listed for seat, listed in scene.changes.items() if listed}:
        caption["changes"] = changes
    if scene.title:
        return caption
    caption |= {"seat": move.seat, "who": words.name_of(scene.game, scene.game.players[move.seat])}
    if all(command.strip().startswith(_ANSWERS) for command in text.lower().split(".")):
        caption["answer"] = 1
    return caption | ({"comment": move.comment} if move.comment else {})


def _sealed(step: _Step) -> _Step:
    text = re.sub(r"^bid \d+", "a sealed bid", step.caption["text"])
    # The key stays what `place` looks for, so the script asks for all steps when the seals break.
    return step._replace(caption=step.caption | {"text": text, "sealed": 1})


def _seat(game: Game, seat: int) -> dict[str, str]:
    player = game.players[seat]
    faction, terrain = words.faction_of(game, player), words.color_of(game, player)
    has_landscape = faction and game.rules.landscapes
    return {
        "faction": words.name_of(game, player),
        "short": words.initials(game, player),
        "terrain": terrain,
        "color": art.LOOKS[terrain].piece,
        "landscape": explanations.landscape(faction) if faction and has_landscape else "",
    }


@cache
def _glossary() -> dict[str, str]:
    things = (*Space, *BonusTile, *FavorTile, *TownTile)
    return {str(thing): explanations.gist(thing) for thing in things}


def _grade(move: GradedMove) -> dict[str, Any]:
    grade = {
        "before": move.before,
        "after": move.after,
        "seat": move.seat,
        "scores": [round(score, 1) for score in move.scores],
        "wins": [round(100 * chance) for chance in move.wins],
    }
    if not move.loss:
        return grade
    sequel = [str(it) for it in move.continuation if not str(it).startswith(_ANSWERS)]
    return grade | {
        "loss": round(move.loss, 1),
        "verdict": move.verdict,
        "played": explanations.in_lands(move.played),
        "best": explanations.in_lands(move.best),
        "actions": [int(action) for action in move.best_actions],
        "targets": [it for action in move.best_actions for it in targets(action, move.seat)],
        "sequel": explanations.in_lands(", ".join(sequel[:6])),
    }


def _packed(steps: Sequence[_Step], before: _Step) -> dict[str, Any]:
    """Each step with only the slots and stocks that it changed, and each piece of markup once."""
    names: dict[str, int] = {}
    fragments: dict[str, int] = {}
    tags: dict[str, int] = {}
    packed = []
    for step in steps:
        draw = []
        for name, content in (dict.fromkeys(before.slots, "") | step.slots).items():
            if content != before.slots.get(name, ""):
                draw += [
                    names.setdefault(name, len(names)),
                    fragments.setdefault(content, len(fragments)),
                ]
        stocks = [
            number
            for index, (old, new) in enumerate(zip_longest(before.stocks, step.stocks))
            if old != new
            for number in (index, new)
        ]
        packed.append({"key": step.key, "draw": draw, "stocks": stocks, **step.caption})
        before = step
    pieces = [[tags.setdefault(tag, len(tags)) for tag in _TAG.findall(it)] for it in fragments]
    return {"slots": list(names), "fragments": pieces, "tags": list(tags), "steps": packed}
