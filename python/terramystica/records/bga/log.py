"""The text of a Board Game Arena log: its header, its players and what each line says."""

from __future__ import annotations

import re
from dataclasses import dataclass

from terramystica.records.errors import at_line

_SEATING = re.compile(
    r"(?P<name>.+?) is playing the (?P<faction>.+?) faction\b(?: \(with (?P<vp>\d{1,3}) )?", re.I
)
_SETTING = re.compile(
    r"(game board|mini-expansions|landscapes expansion|fire and ice - final scoring tiles)"
    r" ?: ?(.+)",
    re.I,
)
_MARKS = re.compile(r"is\splaying\sthe|game\sboard", re.I)
_PHASE = re.compile(r"~? ?(income|action|cleanup|final) (?:phase|scoring) ?~?$", re.I)
# The review page puts a move number and a time before some lines, and a time after others.
_TIME = r"(?:\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_STAMPS = re.compile(rf"^(?:move \d+ ?: ?)?(?:{_TIME} ?)?|(?<![\d:]) ?{_TIME}$", re.I)

_N = r"\d{1,3}"
_HEX = r"\[(?P<hex>(?:r~)?[a-j]\d\d?)\]"
_SOURCE = r"(?: \((?P<source>[^)]*)\))?"
_GOODS = rf"(?P<workers>{_N}) workers? (?P<priests>{_N}) priests? (?P<coins>{_N}) coins?"
# What follows the player's name, in lower case. The first pattern that fits names the line.
_PATTERNS = {
    "place": rf"places a dwelling {_HEX}",
    "build": rf"builds a dwelling for (?P<cost>.*?) ?{_HEX}",
    "landscape": rf"places \w+ special landscape.*? {_HEX}",
    # The arrow does not survive every editor, so anything may stand in its place.
    "transform": rf"transforms a terrain space [a-z]+ \S+ (?P<to>[a-z]+) for (?P<cost>.*) {_HEX}",
    "stop": r"declines building",
    "upgrade": rf"upgrades an? .+? to an? (?P<to>.+?) for (?P<cost>.*) {_HEX}",
    "bridge": r"spends \d+ (?P<paid>\w+) to build a bridge.*\[(?P<ends>[a-j]\d\d?-[a-j]\d\d?)\]",
    "power": rf"spends \d+ power to \w+ (?P<count>{_N}) (?P<what>priest|worker|coin|spade)",
    "send": r"sends a priest to the order of the cult of (?P<cult>[a-z]+)(?P<back> then)?",
    "advance": r"advances on the (?P<track>shipping|exchange) track(?P<cost>.*)",
    "cult": rf"gains (?P<steps>{_N}) on the cult of (?P<cult>[a-z]+) track{_SOURCE}"
    rf"(?: and earns (?P<power>{_N}) power)?",
    "town": rf"founds a town.*? {_HEX}",
    "tile": rf"gets (?P<vp>{_N}) vp.*(?:\(town bonus\)|cult tracks)",
    "double": r"takes a double.turn",
    "ordain": rf"trades (?P<count>{_N}) workers? for",
    "burn": rf"sacrificed (?P<count>{_N}) power",
    "exchange": rf"does some conversions \(spent: (?P<power>{_N}) power (?P<priests>{_N}) priests?"
    rf" (?P<workers>{_N}) workers?\W+collects: (?P<new_priests>{_N}) priests?"
    rf" (?P<new_workers>{_N}) workers? (?P<coins>{_N}) coins?",
    "convert": rf"converts (?P<paid>{_N} [a-z]+) into (?P<gained>{_N} [a-z]+)",
    "leech": rf"(?:pays {_N} vp and )?gets (?P<power>{_N}) power via structures {_HEX}",
    "decline": rf"declines getting power via structures {_HEX}",
    "pass": r"passes\b",
    "pick": rf"chooses \w+ bonus card(?: and gets (?P<coins>{_N}) coins?)?",
    "income": rf"gets {_GOODS} (?P<power>{_N}) power \(income\)",
    "reward": rf"gets (?P<count>{_N}) (?P<what>priest|worker|coin|power|spade)\S* \(cult bonus\)",
}
_SAYINGS = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
_VP = re.compile(rf"\b(?:(?:gets|earns|scores|into) ({_N})|(?:pays|converts) ({_N})) vp\b")
_LONGEST_LINE = 400  # the longest real line has about 130 characters beside the name


@dataclass(frozen=True)
class Line:
    """One event. A heading has the kind "phase" and no seat."""

    number: int
    seat: int
    kind: str
    text: str
    parts: dict[str, str]

    def __getitem__(self, part: str) -> str:
        return self.parts.get(part, "")

    def count(self, part: str) -> int:
        return int(self[part] or 0)

    @property
    def vp(self) -> int:
        """What the line adds to its player's score."""
        return sum(int(gain or 0) - int(paid or 0) for gain, paid in _VP.findall(self.text))


@dataclass(frozen=True)
class Seat:
    line: int
    name: str
    faction: str
    vp: int | None


@dataclass(frozen=True)
class Log:
    settings: dict[str, tuple[int, str]]  # by lower-case name: the line and the value
    seats: list[Seat]
    lines: list[Line]


def recognizes(lines: list[str]) -> bool:
    """Whether some line seats a player, or names the board, as Board Game Arena does."""
    marked = (_tidy(line) for line in lines if _MARKS.search(line))
    return any(_SEATING.match(text) or _SETTING.match(text) for text in marked)


def parse(lines: list[str]) -> Log:
    """Keep the lines that tell the game; chat and page text fall away."""
    texts = [(number, _tidy(line)) for number, line in enumerate(lines, start=1)]
    if _is_newest_first(texts):
        texts.reverse()
    settings = {
        match[1].lower(): (number, match[2])
        for number, text in reversed(texts)
        if (match := _SETTING.match(text))
    }
    seats = _seats(texts)
    # One name may start with another, so the longest goes first.
    names = sorted(((s.name.lower() + " ", i) for i, s in enumerate(seats)), reverse=True)
    events = []
    for number, text in texts:
        lowered = text.lower()
        if heading := _PHASE.match(lowered):
            events.append(Line(number, -1, "phase", lowered, {"name": heading[1]}))
            continue
        for name, seat in names:
            if lowered.startswith(name):
                events.append(_event(number, seat, lowered[len(name) :]))
                break
    return Log(settings, seats, events)


def _tidy(line: str) -> str:
    """Undo what browsers and spreadsheets add: stamps, quotes, empty cells and odd spaces."""
    if len(line) > _LONGEST_LINE:
        return ""
    text = " ".join(line.replace('"', " ").split()).strip(" ,;")
    return _STAMPS.sub("", text)


def _is_newest_first(texts: list[tuple[int, str]]) -> bool:
    """The panel beside a live table lists the log backwards."""
    for _, text in texts:
        if _SEATING.match(text):
            return False
        if _PHASE.match(text) or " places a dwelling [" in text.lower():
            return True
    return False


def _seats(texts: list[tuple[int, str]]) -> list[Seat]:
    seats: list[Seat] = []
    for number, text in texts:
        if not (match := _SEATING.match(text)):
            continue
        if any(seat.name.lower() == match["name"].lower() for seat in seats):
            raise at_line(number, f"{match['name']!r} is seated twice: a file holds one game")
        vp = int(match["vp"]) if match["vp"] else None
        seats.append(Seat(number, match["name"], match["faction"], vp))
    return seats


def _event(number: int, seat: int, text: str) -> Line:
    for kind, pattern in _SAYINGS.items():
        if match := pattern.match(text):
            parts = {
                name: part.upper() if name in ("hex", "ends", "cult") else part
                for name, part in match.groupdict("").items()
            }
            return Line(number, seat, kind, text, parts)
    return Line(number, seat, "other", text, {})
