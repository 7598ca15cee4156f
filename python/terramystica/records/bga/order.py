"""Moving up what the site logs later than the rules take it. No move changes the outcome."""

from __future__ import annotations

import re

from terramystica.records.bga.log import Line

# Words in the cost of a transformation that start a special action.
SPADE_ACTIONS = {
    "bonus card": "BON1",
    "giants stronghold": "ACTG",
    "nomads stronghold": "ACTN",
    "selkies stronghold": "ACTK",
}
CONVERSIONS = ("convert", "exchange")
_HELD = re.compile(r"\d+ spade")
_ENDS_ACTION = (
    "phase",
    "action",
    "priest",
    "upgrade",
    "send",
    "pass",
    "transform",
    "spade",
    "sequel",
    "flow",
    "tokens",
)


def in_engine_order(lines: list[Line]) -> list[Line]:
    ordered: list[Line] = []
    anchor: Line | None = None  # the line that the next may have to go before
    is_cleanup = False
    for line in lines:
        if anchor is not None and _belongs_before(line, anchor, ordered[-1]):
            place = next(i for i in reversed(range(len(ordered))) if ordered[i] is anchor)
            ordered.insert(place, line)
            continue
        is_late = line.kind == "landscape" and ordered and _is_granted(ordered[-1], line)
        ordered.insert(len(ordered) - bool(is_late), line)
        if line.kind == "phase":
            is_cleanup = line.part("of") == "cleanup"
        if line.kind in ("build", "landscape") or (is_cleanup and line.kind == "transform"):
            anchor = line
        elif line.kind in _ENDS_ACTION or (
            anchor and line.kind in CONVERSIONS and _is_other(line, anchor)
        ):
            anchor = None
    return ordered


def _is_granted(advance: Line, landscape: Line) -> bool:
    """Whether a landscape's free level has been logged just above it."""
    return (
        not _is_other(advance, landscape)
        and is_choice_of_level(advance)
        and not pays_priest(advance)
    )


def is_choice_of_level(line: Line) -> bool:
    """The levels of a town or a stronghold come by themselves."""
    told = line.part("source") + line.part("cost")
    return line.kind == "advance" and "town bonus" not in told and "stronghold" not in told


def pays_priest(line: Line) -> bool:
    return re.search(r"[1-9] priest", line.part("cost")) is not None


def _is_other(line: Line, anchor: Line) -> bool:
    return line.speaker != anchor.speaker


def _belongs_before(line: Line, anchor: Line, last: Line) -> bool:
    if anchor.kind == "transform":  # the cleanup ends with its last spade
        return line.kind in CONVERSIONS
    if _is_other(line, anchor):
        return False
    if line.kind == "spade":  # the one for the Reef
        return bool(anchor.part("river")) and last.kind != "rest"
    return anchor.kind == "build" and uses_held_spades(line)


def uses_held_spades(line: Line) -> bool:
    cost = line.part("cost")
    return (
        line.kind == "transform"
        and _HELD.match(cost) is not None
        and not any(words in cost for words in SPADE_ACTIONS)
    )
