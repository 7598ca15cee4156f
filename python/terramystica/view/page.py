"""A whole game as one web page that needs no other file."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from terramystica._draw.panel import literal
from terramystica.errors import TerraMysticaError
from terramystica.view._table import Painter
from terramystica.view.film import Film

if TYPE_CHECKING:
    from terramystica.bots import Review
    from terramystica.records import Record

_SPARE = re.compile(r"^ *//.*\n|^ +", re.MULTILINE)  # lines of comment, and indents
_IMPORT = re.compile(r'^import [^;]*"\./(\w+\.js)";\n', re.MULTILINE)


def html(record: Record, review: Review | None = None) -> str:
    """The text of a page that steps through the game and charts its scores.

    With a `review` of the record, it charts the chances too, and marks and explains each mistake.
    """
    film = Film(record)
    if review is not None and review.record != record:
        raise TerraMysticaError("the review is of another record")
    script = _SPARE.sub("", _bundled("offline.js", set()))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    data = film.data(grades=review.moves if review else ())
    data["parts"] = {}  # they are in the page
    for step in data["steps"]:
        del step["key"]  # only a server is asked by it
    # So escaped, no text can end the script element that holds the data, or open a comment in it.
    game = json.dumps(data, separators=(",", ":")).replace("</", "<\\/").replace("<!", "\\u003c!")
    # Should a name ever slip through as markup, the browser still runs and fetches nothing.
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'"
    policy += "; img-src data:"
    return Template(_asset("page.html")).substitute(
        Painter(record.names).parts(record.final(), record.notes, is_filled=True),
        title=literal(Path(record.source).stem if record.source else "Terra Mystica"),
        head=(
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            f"<style>{_asset('theme.css')}{_asset('page.css')}</style>"
        ),
        tail=(
            f'<script id="game" type="application/json">{game}</script>\n'
            f'<script type="module">{script}</script>'
        ),
    )


def _asset(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")


def _bundled(name: str, included: set[str]) -> str:
    """A module with those that it imports in place of the imports. No two share a name."""
    if name in included:
        return ""
    included.add(name)
    return _IMPORT.sub(lambda found: _bundled(found[1], included), _asset(name))
