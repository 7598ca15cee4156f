"""The times and numbers that pages put around a line, and telling them from a player's name."""

from __future__ import annotations

import re
from collections.abc import Iterator

_GAP = r'[ ,;|"\u2013\u2014-]*'
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = rf"(?:\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}}|(?:{_MONTH} \d\d?|\d\d?\.? {_MONTH}),? \d{{4}})"
_CLOCK = r"\d\d?[:h]\d\d(?::\d\d)?(?:\.\d{1,6})?(?: ?(?:utc|gmt|ces?t)\b)?(?:[+]\d\d?(?::?\d\d)?)?"
# Alone, these could be names.
_DAY = (
    r"(?:today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
    rf"|{_MONTH} \d\d?|\d\d? {_MONTH}),?(?: at)? (?={_CLOCK}|{_DATE})"
)
_AGO = r"(?:\d\d?|an?) (?:sec|min|hour|day)[a-z]{0,4} ago"
_TIME = rf"(?:{_DAY})?(?:{_DATE}(?:[ ,t]*|,? at ))?{_CLOCK}(?: ?[ap](?:m|\.m\.))?|{_DATE}|{_AGO}"
_NUMBER = r"#?\d{1,13}"
_STAMP = re.compile(
    rf"(?:(?P<time>[\[(<](?:{_TIME})[\])>]:?|(?:{_DAY})?"
    rf"(?:{_DATE}(?:t(?=\d)|,? at\b)?|{_CLOCK}(?:z\b)?(?::(?= ))?)|{_AGO}|move {_NUMBER} ?:)"
    r"|(?P<half>[ap](?:m|\.m\.)(?::(?= ))?)"  # of the day, or the start of Amy
    rf"|(?P<number>[\[(]{_NUMBER}[\])]|[-*>\u2022](?= )|\d+[./]\d+(?= )"
    rf"|(?:move )?{_NUMBER}(?:[.)]| ?:)?(?![\w:])))"
    rf"{_GAP}",
    re.IGNORECASE,
)
TRAILING = rf"(?:{_GAP}[\[(]?(?:{_TIME}|(?<![\w.])(?:move )?{_NUMBER}(?!\d))[\])]?){{0,3}}"
_MOST = 5


def tidy(line: str) -> str:
    """Undo what browsers and spreadsheets add: quotes, empty cells and odd spaces."""
    text = " ".join(line.split()).strip(" ,;\u200b\u200e\ufeff")
    if text.endswith('"') or (text.startswith('"') and ('",' in text or '";' in text)):
        parts = [part.replace('"', " ") for part in text.split('""')]
        return " ".join('"'.join(parts).split()).strip(' ,;"')
    return text


def starts(text: str) -> Iterator[tuple[int, str]]:
    """Each place where the line proper may start, and the kind of stamp that follows it, if any."""
    place, before = 0, ""
    for _ in range(_MOST):
        stamp = _STAMP.match(text, place)
        if stamp is None or (stamp.lastgroup == "half" and before != "time"):
            break
        before = str(stamp.lastgroup)
        yield place, before
        place = stamp.end()
    yield place, ""
