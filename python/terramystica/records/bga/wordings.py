"""Everything that a log is known to say of a player. A line that fits no row is refused.

A row is a kind, a pattern for what follows the name, in lower case, and perhaps ledger commands,
filled in from the pattern's groups. A new wording of one of these kinds needs nothing but its row:

- `action`: the commands are a main action. `|` parts readings, of which the game must bear one out.
- `choice`: they settle what an action has left open.
- `power`: the Alchemists' from their stronghold.
- `trade`: what a faction gets in place of spades; the commands, if any, are a choice.
- `convert`: they burn or convert.
- `notice`: the rules do it by themselves, or it is no part of the game.

`+*{cult}` stands for as many steps at once as the rules give. The other kinds have a method in
script.py, fan_script.py or table.py. In any row, the groups `vp` and `paid_vp` go into the
player's score, which is checked.
"""

# ruff: noqa: E501 (a row is a line)

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from terramystica.records.bga.stamps import TRAILING

_PARTS = {
    "<n>": r"\d{1,3}",
    "<count>": r"(?P<count>\d{1,3})",
    "<vp>": r"(?P<vp>\d{1,3}) vp",
    "<paid>": r"(?P<paid_vp>\d{1,3}) vp",
    "<hex>": r"\[(?P<hex>[a-z]\d\d?)\]",
    "<river>": r"\[r~(?P<river>[a-z]\d\d?)\]",
    "<site>": r"(?: \[(?:r~)?(?P<hex>[a-z]\d\d?)\])?",  # older logs name none
    "<ends>": r"\[(?P<hex>[a-z]\d\d?)-(?P<other>[a-z]\d\d?)\]",
    "<cost>": r"(?P<cost>[^][]*?)",
    "<cult>": r"cult of (?P<cult>fire|water|earth|air)",
    "<climbs>": r"gains (?P<count>\d{1,2}) on the cult of (?P<cult>fire|water|earth|air) track",
    "<earns>": r"(?: and earns (?P<power>\d{1,2}) power)?",
    "<source>": r"(?: \((?P<source>[^()]*)\))?",
    "<more>": r"(?: and (?:gets|earns) (?P<vp>\d{1,2}) vp)?",
    "<spades>": r"spade(?:\(s\)|s)?",
    # The arrow does not survive every editor, so anything may stand in its place.
    "<change>": r"transforms a terrain space (?P<was>[a-z]+) (?:\S+ )?(?P<to>[a-z]+)",
    "<unlock>": r"to unlock 1 priests? from (?P<to>[a-z]+) terrain cycle \(riverwalkers ability\)",
    "<action>": r"(?: \(power action\))?",
    "<get>": r"spends \d+ power to (?:collect|get|gain)",
    "<buy>": r"spends \d+ coins to (?:collect|get|gain)",
}

_OPENING = (
    ("nominate", r"selected the faction (?P<faction>.+) on (?P<to>[a-z]+) to play in position #(?P<count>\d)"),
    ("bid", r"bids on the (?P<faction>.+) with <count> (?P<sealed>vp )?starting vps?"),
    ("notice", r"has not been outbid for faction .+ and is skipped"),
    ("seat", r"is playing the (?P<faction>[a-z ]+) faction(?: \(with <count> (?:vp )?(?:starting )?(?:vps?)?\)|\.)?"),
    ("prepare", r"<change> <hex>"),
    ("place", r"places a dwelling <hex>"),
)  # fmt: skip

_MAP = (
    ("build", r"builds a dwelling for <cost> <hex>"),
    ("stop", r"declines building a dwelling(?: for now)?"),
    ("transform", r"<change> for <cost> <hex>"),
    ("upgrade", r"upgrades an? [a-z ]+ to an? (?:faction )?(?P<to>[a-z ]+) for <cost> <hex>"),
    ("landscape", r"places \S+ special landscape<cost> (?:<hex>|<river>)"),
    ("action", r"spends <n> power to build a bridge<action> <ends>", "action ACT1. bridge {hex}:{other}"),
    ("action", r"spends <n> workers? to build a bridge(?: \(engineers ability\))? <ends>", "action ACTE. bridge {hex}:{other}"),
    ("choice", r"(?:build|builds) a bridge \(riverwalkers stronghold\) <ends>", "bridge {hex}:{other}"),
    ("town", r"founds a town(?: on a river space)?<source> (?:<hex>|<river>)"),
)  # fmt: skip

_ACTIONS = (
    ("priest", r"<get> 1 priests?<action>"),
    ("action", r"<get> <n> workers?<action>", "action ACT3"),
    ("action", r"<get> <n> coins?<action>", "action ACT4"),
    ("action", r"<get> 1 <spades><action>", "action ACT5"),
    ("action", r"<get> 2 <spades><action>", "action ACT6"),
    ("spade", r"gains 1 <spades> \(special action\)"),
    ("send", r"sends a priest to the order of the <cult>(?:\. forever!|(?P<back> then reclaims it into \S+ supply))"),
    ("advance", r"advances on the (?P<track>shipping|exchange) track(?: for <cost>)?<more><source>"),
    ("action", r"takes a double.turn<source>", "action ACTC"),
    ("action", r"changes \S+ home terrain to (?P<to>[a-z]+) for <cost> \(shapeshifters stronghold\)", "action ACTH5. pick-color {to}|action ACTH6. pick-color {to}"),
    ("pass", r"passes(?: and becomes the first player for the next round)?"),
    ("pick", r"chooses (?:1|a) bonus card(?: and gets <count> coins?)?"),
)  # fmt: skip

_CULTS = (
    ("climb", r"<climbs><earns>"),
    ("favor", r"<climbs> \(favor tile\)<earns>"),
    ("action", r"<climbs> \(bonus card action\)<earns>", "action BON2. +{cult}"),
    ("action", r"<climbs> \(favor tile action\)<earns>", "action FAV6. +{cult}"),
    ("action", r"<climbs> \(auren stronghold\)<earns>", "action ACTA. +*{cult}"),
    ("choice", r"<climbs> \(cultists ability\)<earns>", "+{cult}"),
    ("trade", r"<climbs> \(acolytes? ability\)<earns>", "+{count}{cult}"),
    ("choice", r"<climbs> \((?:special landscape|witches ability)\)<earns>", "+*{cult}"),
    ("power", r"gains <n> power \(alchemists stronghold\)"),
    ("choice", r"declines advancing on a cult track \(cultists ability\)", "-CULT"),
    ("temple", r"takes a favor tile"),
    ("notice", r"takes another favor tile \(chaos magicians ability\)"),
    ("notice", r"is founding a town this turn and can use the key immediately"),
)  # fmt: skip

_CHOICES = (
    ("leech", r"gets <count> power via structures<site>"),
    ("leech", r"pays <paid> and gets <count> power via structures<site>"),
    ("decline", r"declines getting power via structures<site>"),
    ("coin", r"earns 1 coins? instead of taking power \(special landscape\)<site>"),
    ("notice", r"power gain via structures is capped from <n> power to <n> power"),
    ("tile", r"gets <vp>(?: and (?:collects|gains) <n> [a-z]+)? \(town bonus\)"),
    ("tile", r"gets <vp>(?: victory points)? and moves <n> spaces? forward on each of the <n> cult tracks<source>"),
    ("choice", r"trades <count> workers? for <n> priests?(?: \(darklings stronghold\))?", "convert {count}W to {count}P"),
    ("choice", r"pays <paid> to gain 1 power in bowl 3 \(shapeshifters ability\)", "gain P3 for VP"),
    ("choice", r"declines gaining a new power in bowl 3 \(shapeshifters ability\)", "-GAIN_P3_FOR_VP"),
    ("action", r"spends <n> power \+ <n> coins? <unlock><action>", "action ACT2. unlock-terrain {to}"),
    ("choice", r"spends <n> coins? <unlock><source>", "unlock-terrain {to}"),
)  # fmt: skip

_CONVERSIONS = (
    ("convert", r"sacrificed <count> power in bowl 2 to get (?P=count) power from bowl 2 to bowl 3", "burn {count}"),
    ("convert", r"converts <paid> into <count> coins?<source>", "convert {paid_vp}VP to {count}C"),
    ("convert", r"converts <count> coins? into <vp><source>", "convert {count}C to {vp}VP"),
    ("convert", r"converts (?P<price><n> [a-z]+) into (?P<gain><n> [a-z]+)<source>", "convert {price} to {gain}"),
    ("exchange", r"(?:does|makes) some conversions \(spent: ?(?P<price>[\w ,+]*); ?(?:collects|gained): ?(?P<gain>[\w ,+]*)\)"),
    ("rest", r"declines (?:doing|performing) conversions"),
)  # fmt: skip

_CONSEQUENCES = (
    ("income", r"gets (?P<gain>(?:<n> (?:workers?|priests?|coins?|power) )+)\(income\)"),
    ("reward", r"gets <count> (?P<gain>priest|worker|coin|power|spade)(?:s|\(s\))? \(cult bonus\)"),
    ("score", r"(?:gets|earns|scores) <vp>(?: with <count> [^()]*)?<source>"),
    ("notice", r"(?:gains|gets) 1 power \((?:cultists|shapeshifters) ability\)"),
    ("notice", r"collects <n> workers? \(swarmlings ability\)"),
    ("notice", r"gets <n> <spades> to transform and build \(halflings stronghold\)"),
    ("trade", r"spends <n> <spades> to gain <n> power in bowl 1 \(dragonlords ability\)"),
    ("notice", r"cancels \S+ move"),
)  # fmt: skip

# Only the lines of the Dynion Geifr, Time Travellers and Wisps are known from a whole game.
_FAN_FACTIONS = (
    ("action", r"spends 1 priests? to build a bridge \(architects ability\) <ends>", "action ACTB. bridge {hex}:{other}"),
    ("action", r"moves a bridge and scores <vp> \(architects stronghold\) <ends> (?:\S+ )?\[(?P<to>[a-z]\d\d?)-(?P<far>[a-z]\d\d?)\]", "action ACTM. bridge {hex}:{other}. bridge {to}:{far}"),
    ("two_picks", r"chooses 2 bonus cards?(?: and gets <count> coins?)?"),
    ("place", r"places a faction stronghold <hex>"),
    ("action", r"spends <n> workers? to build a bridge \(atlanteans ability\) <ends>", "action ACTE. bridge {hex}:{other}"),
    ("action", r"advances on the income track for <cost> and earns <vp>", "action ACTI"),
    ("action", r"spends <n> coins to build a bridge<action> <ends>", "action ACT1 for coins. bridge {hex}:{other}"),
    ("action", r"<buy> 1 priests?<action>", "action ACT2 for coins"),
    ("action", r"<buy> <n> workers?<action>", "action ACT3 for coins"),
    ("action", r"<buy> <n> coins?<action>", "action ACT4 for coins"),
    ("action", r"<buy> 1 <spades><action>", "action ACT5 for coins"),
    ("action", r"<buy> 2 <spades><action>", "action ACT6 for coins"),
    ("tokens", r"sacrifices power to place <count> power on the game board \(children of the wyrm stronghold\)(?: <river>(?: \+ \[r~(?P<other>[a-z]\d\d?)\])?)?"),
    ("burn", r"sacrificed <count> power in bowl 2 to get (?!(?P=count) )<n> power from bowl 2 to bowl 3", "burn {count}"),
    ("notice", r"earns <n> coins? \(conspirators ability\)"),
    ("exchange_favor", r"gives back a favor tile and loses <count> cult points? \(conspirators stronghold\)"),
    ("action", r"spends markers to swap the <cult> and cult of (?P<other>[a-z]+) tracks \(djinni ability\)", "action ACTD. swap {cult}:{other}"),
    ("notice", r"gains <n> priests? \(dynion geifr stronghold\)"),
    ("action", r"gains <n> power \(stronghold action\)", "action ACTL"),
    ("action", r"spends markers to gain <n> power \(goblins ability\)", "action ACTO. treasure D"),
    ("action", r"spends markers to gain <n> coins? \(goblins ability\)", "action ACTO. treasure TP"),
    ("action", r"spends markers to gain <n> workers? \(goblins ability\)", "action ACTO. treasure TE"),
    ("treasure_steps", r"<climbs> \(goblins ability\)<earns>"),
    ("action", r"gains <n> coins? \(stronghold action\)", "action ACTP"),
    ("trade", r"spends <n> <spades> to gain <n> priests? \(prospectors ability\)"),
    ("action", r"moves <count> power from bowl i to bowl iii \(stronghold action\)", "action ACTT. move-tokens {count}"),
    ("deposit", r"places (?P<gain>(?:<n> (?:workers?|priests?|coins?) )+)into their safe<source>"),
    ("sequel", r"gains 1 <spades> to transform \(wisps ability\)"),
    ("sequel", r"scores <vp> \(wisps stronghold\)"),
    ("free_dwelling", r"places a dwelling \(wisps stronghold\) <hex>"),
    ("convert", r"moves their vp marker by <count> vp forward to gain <n> power \(firewalkers ability\)", "convert {count}FLOOR to {count}PW"),
    ("convert", r"moves their vp marker by <count> vp forward to convert to <n> power (?:\S+ )?(?P<gain><n>) coins? \(firewalkers ability\)", "convert {count}FLOOR to {gain}C"),
    ("marks", r"exchanges their <spades> to update their color wheel ?: ?(?P<changes>[^][()]*[a-z])"),
    ("choice", r"place a new volcano and gain 1 power \(kingdom of ember ability\) <hex>", "choose {hex}"),
    ("flow", r"takes a lava flow action \(kingdom of ember ability\) <hex> (?:\S+ )?\[(?P<other>[a-z]\d\d?)\]"),
    ("river_dwelling", r"builds a dwelling for <cost> \(selkies ability\) <river>"),
    ("level", r"advances on the (?P<track>shipping|exchange) track for free and earns 0 vp \(snow shamans ability\)"),
)  # fmt: skip

_ROWS = (
    *_OPENING,
    *_FAN_FACTIONS,
    *_MAP,
    *_ACTIONS,
    *_CULTS,
    *_CHOICES,
    *_CONVERSIONS,
    *_CONSEQUENCES,
)
_LONGEST = 300  # the longest real line has about 130 characters beside the name
_TELLING = 20  # characters; `passes` is a word of chat too


class Wording(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    commands: str = ""


def wording_of(text: str) -> tuple[Wording, dict[str, str]] | None:
    """The first row that fits all of `text`, and its groups."""
    if len(text) <= _LONGEST:
        verb = text.partition(" ")[0].rstrip("0123456789:/.,;[")
        for wording in _compiled(verb) if verb in _by_verb() else ():
            if match := wording.pattern.fullmatch(text):
                return wording, match.groupdict("")
    return None


def begins_with_a_move(text: str) -> bool:
    """Whether a wording opens `text` that is too long to be there by chance."""
    verb = text.partition(" ")[0]
    rows = _compiled(verb) if verb in _by_verb() else ()
    matches = (wording.pattern.match(text[:_LONGEST]) for wording in rows)
    return any(match.end() >= _TELLING for match in matches if match)


@cache
def _compiled(verb: str) -> list[Wording]:
    return [
        Wording(kind, re.compile(pattern + TRAILING, re.ASCII), *commands)
        for kind, pattern, *commands in _by_verb()[verb]
    ]


@cache
def _by_verb() -> dict[str, list[tuple[str, ...]]]:
    verbs: dict[str, list[tuple[str, ...]]] = {}
    for kind, short, *commands in _ROWS:
        pattern = re.sub(r"(?<!\?P)<[a-z]+>", lambda part: _PARTS[part[0]], short)
        # A pattern opens with its verb, or with a choice of them.
        opening = pattern[3 : pattern.index(")")] if pattern[0] == "(" else pattern
        for phrase in opening.split("|") if pattern[0] == "(" else [opening]:
            verbs.setdefault(re.split("[^a-z]", phrase)[0], []).append((kind, pattern, *commands))
    return verbs
