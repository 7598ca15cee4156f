"""The pages, and the requests that their script makes.

A request names a position by its line and by the key of its step, so one that comes twice, or from
a window that is behind, cannot act on a position that its sender has not seen.
"""

from __future__ import annotations

import io
import re
from collections import defaultdict
from importlib import resources
from string import Template
from typing import Any

from flask import Flask, Response, abort, request, send_file

from terramystica.bots import Review
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.records import Record
from terramystica.view import html, words
from terramystica.web._engine import Opponents, Reviewer, advice
from terramystica.web._forms import Source, given, new_game, options
from terramystica.web._guard import guard
from terramystica.web._prompt import as_asked, played, prompt
from terramystica.web._shelf import Shelf
from terramystica.web._table import MAIN, PERSON, Line, Table, shared_grades

_Json = dict[str, Any]
_TYPES = {"js": "text/javascript", "css": "text/css"}
_MOST_ACTIONS = 30  # in a turn that one click plays


def application(shelf: Shelf, opponents: Opponents, reviewer: Reviewer) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)
    _add_pages(app)
    api = _Api(shelf, opponents, reviewer)
    app.add_url_rule("/api/options", view_func=api.options)
    app.add_url_rule("/api/games", view_func=api.games)
    app.add_url_rule("/api/games/<name>/download", view_func=api.download)
    for view in (api.new, api.read):
        app.add_url_rule(f"/api/{view.__name__}", view_func=view, methods=["POST"])
    for verb in (
        *("show", "ask", "play", "reply", "take_back", "remove_line", "arrange", "advise"),
        *("review", "progress", "give_tiles", "remove"),
    ):
        rule = f"/api/games/<name>/{verb}"
        app.add_url_rule(rule, view_func=getattr(api, verb), methods=["POST"])
    return app


def _add_pages(app: Flask) -> None:
    """All files are read here, once, so no request leads to the disk by a name."""
    files = {
        f"{part}/static/{file.name}": file.read_text(encoding="utf-8")
        for part in ("view", "web")
        for file in (resources.files(f"terramystica.{part}") / "static").iterdir()
    }
    parts = {part: files[f"web/static/table-{part}.html"] for part in ("head", "tail")}
    table = Template(files["view/static/page.html"]).substitute(defaultdict(str, parts))

    @app.get("/")
    def lobby() -> str:
        return files["web/static/lobby.html"]

    @app.get("/games/<name>")
    def game(name: str) -> str:
        return table

    @app.get("/<any(view, web):part>/static/<name>.<any(js, css):kind>")
    def asset(part: str, name: str, kind: str) -> Response:
        text = files.get(f"{part}/static/{name}.{kind}") or abort(404)
        return Response(text, mimetype=_TYPES[kind])


class _Api:
    def __init__(self, shelf: Shelf, opponents: Opponents, reviewer: Reviewer) -> None:
        self._shelf, self._opponents, self._reviewer = shelf, opponents, reviewer

    # The lobby

    def options(self) -> _Json:
        return options() | {"bots": self._opponents.offered}

    def games(self) -> _Json:
        return {"games": self._shelf.listing(), "folder": str(self._shelf.folder)}

    def new(self) -> _Json:
        seats = [it if it == PERSON else self._opponents.check(it) for it in _field("seats", list)]
        game = new_game(request.json, len(seats))
        return {"name": self._shelf.add(Table.of_game(game, seats, _field("payment", str, "auto")))}

    def read(self) -> _Json:
        source = Source(_field("base64", str), _field("given", dict, {}))
        table = Table.of_record(source.read(), _field("title", str, ""), source)
        return {"name": self._shelf.add(table)}

    def give_tiles(self, name: str) -> _Json:
        """Read a record again. The earlier reading stays if it has been worked on."""
        with self._shelf.reading(name) as table:
            if table.source is None:
                raise TerraMysticaError("this game was not read from a record")
            source = Source(table.source.base64, _field("given", dict))
        renewed = self._shelf.add(Table.of_record(source.read(), table.title, source))
        with self._shelf.reading(name) as table:
            if renewed != name and len(table.lines) == 1 and not table.lines[MAIN].grades:
                self._shelf.remove(name)
        return {"name": renewed}

    def remove(self, name: str) -> _Json:
        self._shelf.remove(name)
        return {}

    # A game

    def show(self, name: str) -> _Json:
        with self._shelf.reading(name) as table:
            number = _field("line", int, table.shown)
            table.shown = number if number in table.lines else table.shown
            return self._state(name, table)

    def ask(self, name: str) -> _Json:
        with self._shelf.reading(name) as table:
            return {"prompt": prompt(_asked(table), table.payment)}

    def play(self, name: str) -> _Json:
        """A person's click, or with `is_advice` a whole turn that the engine has named."""
        actions = _field("actions", list)
        if not 0 < len(actions) <= _MOST_ACTIONS:
            raise TerraMysticaError(f"a move has 1 to {_MOST_ACTIONS} actions")
        with self._shelf.changing(name) as table:
            number, place, before = _named(table)
            payment = "auto" if _field("is_advice", bool, False) else table.payment
            game = before.final()
            game = played(game, table.line(number).mover(place, game), actions, payment)
            return self._state(name, table, table.play(number, place, before, game))

    def reply(self, name: str) -> _Json:
        """One turn of the bot that is asked at the end of a line."""
        with self._shelf.reading(name) as table:
            number, place, before = _named(table)
            game = before.final()
            if game.is_over or table.seats[game.current_player] == PERSON:
                raise TerraMysticaError("no bot is to move")
            bot = table.seats[game.current_player]
        self._opponents.take_turn(bot, game)
        with self._shelf.changing(name) as table:
            if (
                table.line(number).record is not before
                or table.seats[before.final().current_player] != bot
            ):
                abort(409, "the game has moved on")
            return self._state(name, table, table.play(number, place, before, game))

    def take_back(self, name: str) -> _Json:
        with self._shelf.changing(name) as table:
            number = table.shown = _named(table)[0]
            return self._state(name, table, table.take_back(number))

    def remove_line(self, name: str) -> _Json:
        with self._shelf.changing(name) as table:
            return self._state(name, table, table.remove(_field("line", int)))

    def arrange(self, name: str) -> _Json:
        """Change who plays the seats, or how people pay."""
        with self._shelf.changing(name) as table:
            number, seats = _field("line", int), _field("seats", list, table.seats)
            game = table.line(number).record.final()
            if len(seats) != len(table.seats):
                raise TerraMysticaError(f"the game has {len(table.seats)} seats")
            for new, old in zip(seats, table.seats, strict=True):
                if new not in (PERSON, old):
                    self._opponents.check(new)
            table.payment = game.copy(_field("payment", str, table.payment)).payment
            table.seats, table.shown = seats, number
            return self._state(name, table)

    def advise(self, name: str) -> _Json:
        with self._shelf.reading(name) as table:
            game = _asked(table)
        return advice(game, _field("depth", int))

    def review(self, name: str) -> _Json:
        number = _field("line", int)
        with self._shelf.reading(name) as table:
            record = table.line(number).record

        def keep(result: Review) -> None:
            with self._shelf.changing(name) as table:
                line = table.line(number)
                line.grades = shared_grades(result.moves, record, line.record)

        self._reviewer.start((name, number), record, keep)
        return self.progress(name)

    def progress(self, name: str) -> _Json:
        if _field("cancel", bool, False) and self._reviewer.status(name):
            self._reviewer.cancel()
        return {"review": self._reviewer.status(name)}

    def download(self, name: str) -> Response:
        with self._shelf.reading(name) as table:
            line = table.line(request.args.get("line", MAIN, type=int))
        record, kind = line.record, request.args.get("as", "json")
        if kind == "html":
            text = html(record, Review(record, "", tuple(line.grades), (), 0.0))
        elif kind in ("json", "txt"):
            text = line.text if kind == "json" else record.to_commands()
        else:
            raise TerraMysticaError("a game can be had as json, txt or html")
        stem = re.sub(r"\W+", "-", table.title).strip("-") or "game"
        data = io.BytesIO(text.encode(errors="replace"))
        return send_file(data, "application/octet-stream", True, f"{stem}.{kind}")

    def _state(self, name: str, table: Table, place: int | None = None) -> _Json:
        """The line shown, for a page that has the steps `known`, and the place to go to."""
        line = table.line(table.shown)
        game = line.record.final()
        hidden = [seat for seat in range(len(table.seats)) if seat != game.current_player]
        return {
            "title": table.title,
            "seats": table.seats,
            "bots": self._opponents.offered,
            "payment": table.payment,
            "line": table.shown,
            "lines": [_about(number, it) for number, it in table.lines.items()],
            "is_open": table.is_open(table.shown),
            "may_take_back": table.last_own_move(table.shown) is not None,
            "given": table.source and table.source.given,
            "factions": [it.faction for it in game.players if it.faction],
            "guesses": [it.text for it in line.record.assumptions],
            "review": self._reviewer.status(name),
            "film": table.film(table.shown).data(_field("known", list, []), line.grades, hidden),
            "prompt": prompt(game, table.payment),
            "place": place,
        }


def _field(name: str, kind: type[Any], default: object = None) -> Any:
    return given(request.json, name, kind, default)


def _named(table: Table) -> tuple[int, int, Record]:
    """The line, the place in it and the record up to there, that the request names."""
    number = _field("line", int)
    place = table.place(number, _field("key", int))
    return number, place, table.line(number).record.until(place)


def _asked(table: Table) -> Game:
    number, place, before = _named(table)
    game = before.final()
    return as_asked(game, table.line(number).mover(place, game))


def _about(number: int, line: Line) -> _Json:
    first = line.record.moves[line.start : line.start + 1] if number != MAIN else ()
    return {
        "number": number,
        "origin": line.origin,
        "start": line.start,
        "text": "".join(f"Move {line.start + 1}: {words.in_lands(it.text)}" for it in first),
    }
