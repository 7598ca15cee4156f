"""The text of a Board Game Arena log: who speaks in each line, and what it says."""

from __future__ import annotations

import re
from typing import NamedTuple

from terramystica._core import LIMIT
from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.bga.stamps import TRAILING, starts, tidy
from terramystica.records.bga.wordings import begins_with_a_move, wording_of
from terramystica.records.errors import at_line

IN_ENGLISH = "switch the site to English and copy the log again"

# The lines that no player speaks.
_TABLE = re.compile(
    r"(?P<setting>(?P<name>game board|mini-expansions|landscapes expansion|fan factions"
    r"|fire and ice - (?:final scoring tiles|factions)) ?: ?(?P<value>.+))"
    rf"|(?P<phase>~? ?(?P<of>income|action|cleanup|final) (?:phase|scoring) ?~?{TRAILING})"
    r"|(?P<assign>assigning faction .+ position #(?P<count>\d).*)"
    r"|(?P<end>the end of the game ?:.*|end of game\W*[\d:]*)"
    rf"|(?P<notice>~+[^~]*~+{TRAILING}|not enough priests in the supply ?:.*)"
)
_INTRODUCTION = re.compile(r"(.+) ((?:is playing the|selected the faction) .+)", re.IGNORECASE)
_SIGN = re.compile(
    r"^(?!#\s).*?(?:\[[a-z]\d\d?\]|\sis\splaying\sthe\s|\sposition\s#|game\sboard\s?:|~\s.*\s~)",
    re.IGNORECASE,
)
_OF_THE_GAME = re.compile(r"\[(?:r~)?[a-z]\d\d?(?:-\w+)?\]|starting vps|position #\d")
_CHAT = re.compile(r".{1,60}? ?:(?: |$)")
_AFTER_AN_AUTHOR = re.compile(r" ?(?:\([^()]*\)|\[[^][]*\]|says|\d\d?:\d\d)? ?[:\uff1a](?!\d)")
_GLUED = re.compile(r"['\u2019]s |[\u2e80-\ud7ff]")  # the scripts that put no space after a name
_BESIDE_A_NAME = re.compile(r"[\W\d]*\d[\W\d]*(?:vp|points)?|")  # in the page's panel of players
_LONGEST_LINE = 400
_STAGES = {"nominate": 0, "bid": 10, "seat": 11, "place": 12, "phase": 13}


class Line(NamedTuple):
    """One event. Those of the table have no speaker."""

    number: int
    speaker: str  # in lower case
    kind: str
    parts: dict[str, str]
    commands: str = ""

    def part(self, name: str) -> str:
        return self.parts.get(name, "")

    def amount(self, name: str = "count") -> int:
        return int(self.parts.get(name) or 0)


class Log(NamedTuple):
    names: dict[str, str]  # as written, by speaker
    factions: dict[str, Faction]  # by their spelling in a line
    lines: list[Line]  # oldest first


def recognizes(lines: list[str]) -> int:
    """How many lines look like a log's, in any language."""
    return sum(1 for line in lines if _SIGN.match(line[:_LONGEST_LINE]))


def parse(lines: list[str]) -> Log:
    """Account for every line. Chat and the text of the page fall away."""
    texts = [_Text.of(number, it) for number, it in enumerate(map(tidy, lines), 1) if it]
    names, factions = _introduced(texts)
    # One name may start with another, so the longest goes first.
    speakers = sorted(names, key=len, reverse=True)
    events, strays = [], []
    for text in texts:
        if line := _spoken(text, speakers) or text.table:
            events.append(line)
        elif not _is_chat(text, speakers):
            strays.append(text.number)
    if not any(line.kind in ("seat", "nominate") for line in events):
        raise RecordError(
            "this log of Board Game Arena has no line that says who plays which faction: "
            f"copy it from its start, and if it is in another language, {IN_ENGLISH}"
        )
    if _is_newest_first(events):
        events.reverse()
        strays = [number for number in strays if number < events[-1].number]
    else:
        strays = [number for number in strays if number > events[-1].number]
    if strays and all(line.kind in ("seat", "notice") or not line.speaker for line in events):
        raise at_line(strays[0], f"no move follows the seats: if these are moves, {IN_ENGLISH}")
    return Log(names, factions, events)


class _Text(NamedTuple):
    number: int
    written: str
    lower: str
    starts: list[tuple[int, str]]
    table: Line | None

    @classmethod
    def of(cls, number: int, written: str) -> _Text:
        written = written[:_LONGEST_LINE]
        lower = written.lower()
        places = [*starts(lower)]
        table = None
        if match := _TABLE.fullmatch(lower, places[-1][0]):
            parts = match.groupdict("")
            parts["value"] = written[match.start("value") :]
            table = Line(number, "", str(match.lastgroup), parts)
        return cls(number, written, lower, places, table)


def _introduced(texts: list[_Text]) -> tuple[dict[str, str], dict[str, Faction]]:
    """The names of the players and the factions, from the lines that seat or nominate."""
    heads = []
    for text in texts:
        split = _INTRODUCTION.fullmatch(text.written)
        if split and (found := wording_of(split[2].lower())):
            heads.append((text, split[1], Line(text.number, "", found[0].kind, found[1])))
            if len(heads) > 20 * LIMIT.MAX_PLAYERS:
                raise at_line(text.number, "so many players are seated: a file holds one game")

    stamps = {kind for text in texts if text.table for _, kind in text.starts}
    if not stamps and len(heads) > 1 and all(it.starts[0][1] == "number" for it, *_ in heads):
        stamps = {"number"}
    names, entries = {}, []
    for text, head, line in heads:
        name = _unstamped(head, text, stamps, texts)
        # Chat has a colon after its author. Few names have one.
        if not _CHAT.match(name) or (line.part("count") and not _is_quote(name, heads)):
            names[name.lower()] = name
            entries.append(line)
    return names, _factions(sorted(entries, key=lambda line: line.kind != "seat"))


def _factions(lines: list[Line]) -> dict[str, Faction]:
    factions, unknown = {}, dict[str, int]()
    for line in lines:
        name = line.part("faction")
        try:
            factions[name] = Faction(name)
        except TerraMysticaError:
            unknown.setdefault(name.title(), line.number)
    if unknown:
        names = ", ".join(map(repr, unknown))[:200]
        raise at_line(next(iter(unknown.values())), f"this game has an unknown faction: {names}")
    return factions


def _unstamped(head: str, line: _Text, stamps: set[str], texts: list[_Text]) -> str:
    """The name at the end of `head`. The table's own lines show which `stamps` the log has."""
    *places, (last, _) = [*starts(head)]
    if last == len(head) and places:
        last = places.pop()[0]  # the name itself looks like a stamp
    for place, kind in places:
        if kind == "half":
            is_glued = head[place + 2 : place + 3].isalpha() and head[place + 1] != "M"
            if is_glued or ("time" in stamps and "half" not in stamps):
                return head[place:]
        if kind == "number" and "number" not in stamps:
            # A number that only some lines have is no part of the name.
            whole, bare = (f"{head[start:].lower()} " for start in (place, last))
            others = [it for it in texts if it is not line and bare in it.lower]
            if not others or any(whole in it.lower for it in others):
                return head[place:]
    return head[last:]


def _is_quote(name: str, heads: list[tuple[_Text, str, Line]]) -> bool:
    """Whether a name with a colon in it begins or ends with that of a player."""
    author, _, quoted = (part.strip() for part in name.rpartition(":"))
    others = [head for _, head, _ in heads if not head.endswith(name)]
    return any(f" {head}".endswith((f" {author}", f" {quoted}")) for head in others)


def _spoken(text: _Text, speakers: list[str]) -> Line | None:
    for place, _ in text.starts:
        for speaker in speakers:
            end = place + len(speaker)
            is_named = text.lower.startswith(speaker, place) and text.lower[end : end + 1] == " "
            if is_named and (found := wording_of(text.lower[end + 1 :])):
                return Line(text.number, speaker, found[0].kind, found[1], found[0].commands)
    return None


def _is_chat(text: _Text, speakers: list[str]) -> bool:
    """Tell chat from the page's text. Raises if the line is neither."""
    shown = repr(text.written[:150])
    for place, _ in reversed(text.starts):
        for speaker in speakers:
            if not text.lower.startswith(speaker, place):
                continue
            rest = text.lower[place + len(speaker) :]
            if rest.lstrip().startswith(":") or _AFTER_AN_AUTHOR.match(rest):
                return True
            if _GLUED.match(rest) or wording_of(rest.lstrip("-,;.")):
                raise at_line(text.number, _why_unread(rest, shown))
            if rest[:1] == " " and not _BESIDE_A_NAME.fullmatch(rest):
                raise at_line(text.number, _why_unread(rest[1:], shown))
    said = text.lower[text.starts[-1][0] :]
    author = _CHAT.match(said)
    if author and "(" not in author[0]:
        return True
    words = said.split(" ")
    has_move = any(wording_of(" ".join(words[index:])) for index in range(len(words)))
    has_move |= any(  # in quotes, a table's row or markup
        begins_with_a_move(said.partition(speaker)[2].partition(" ")[2]) for speaker in speakers
    )
    has_move |= said.startswith("~") and any(f"~ {it} " in said for it in speakers)
    if speakers and (has_move or _OF_THE_GAME.search(said)):
        raise at_line(text.number, f"this is no line of a player who is seated: {shown}")
    return False


def _why_unread(said: str, shown: str) -> str:
    if wording_of(f"{said} [a1]") or wording_of(f"{said} [a1-a2]"):
        return f"this older log names no hexes, so it cannot be replayed: {shown}"
    return f"cannot read this move: {shown}; if the log is in another language, {IN_ENGLISH}"


def _is_newest_first(events: list[Line]) -> bool:
    """The panel beside a live table lists the log backwards."""
    stages = [
        _STAGES[line.kind] + (line.amount() if line.kind == "nominate" else 0)
        for line in events
        if line.kind in _STAGES
    ]
    if stages[0] != stages[-1]:
        return stages[0] > stages[-1]
    return events[-1].kind in ("setting", "assign")
