"""The game that a log's opening describes, but for the tiles."""

from __future__ import annotations

import re
from dataclasses import replace

from terramystica.board import Board
from terramystica.enums import Faction, FinalTile, Terrain
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.game import Game
from terramystica.records.bga.log import Log
from terramystica.records.errors import at_line
from terramystica.rules import Rules, Setup

# By a word of the site's name; the first that occurs holds.
_BOARDS = {
    "revised": "revised",
    "base": "original",
    "fire": "fire-and-ice",
    "lakes": "loon-lakes",
    "fjord": "fjords",
}
_SITE_RULES = Rules(
    spade_rewards_on_use=True,
    strict_leech=False,
    _leniencies=("loose-ordination", "loose-cultist-ordering"),
)


def possible_games(log: Log) -> list[Game]:
    """A new game for each rule of turn order, final tile and lettering that the log allows."""
    factions, boards = _factions(log), _boards(log)
    rules = replace(
        _SITE_RULES,
        mini_expansions=_is_on(log, "mini-expansions", True),
        landscapes=_is_on(
            log, "landscapes expansion", any(it.kind == "landscape" for it in log.lines)
        ),
        final_scoring=_is_on(log, "fire and ice - final scoring tiles", False),
        fire_and_ice=any(faction.info.family != "base" for faction in factions),
    )
    given = [seat.vp for seat in log.seats if seat.vp is not None]
    starting_vp = given if len(given) == len(factions) else None
    finals = tuple(FinalTile) if rules.final_scoring else (None,)
    # With two players both rules give the same order.
    orders = (True, False) if len(factions) > 2 else (True,)
    try:
        return [
            Game(
                factions=factions,
                seed=0,
                board=board,
                rules=replace(rules, variable_turn_order=variable),
                setup=Setup(final=final, starting_vp=starting_vp),
            )
            for board in boards
            for variable in orders
            for final in finals
        ]
    except TerraMysticaError as error:
        raise at_line(log.seats[0].line, error) from None


def start_colors(log: Log, board: Board) -> dict[int, Terrain]:
    """The colour under each seat's first dwelling."""
    placed = [it for it in reversed(log.lines) if it.kind == "place" and it["hex"] in board]
    return {line.seat: board[line["hex"]].terrain for line in placed}


def _factions(log: Log) -> list[Faction]:
    if not log.seats:
        raise RecordError(
            "this log of Board Game Arena has no line that says who plays which faction"
        )
    factions, unknown = [], []
    for seat in log.seats:
        try:
            factions.append(Faction(seat.faction))
        except TerraMysticaError:
            unknown.append(seat)
    if unknown:
        names = ", ".join(repr(seat.faction) for seat in unknown)
        raise at_line(unknown[0].line, f"fan factions are not supported, and this game has {names}")
    return factions


def _boards(log: Log) -> list[Board]:
    """The named map; if ledgers letter it from B, also lettered from A."""
    line, name = log.settings.get("game board", (0, "base"))
    for word, board in _BOARDS.items():
        if word in name.lower():
            named = Board.named(board)
            return list(dict.fromkeys([named, Board(named.rows)]))
    raise at_line(line, f"the board {name!r} is not supported: a log does not hold its layout")


def _is_on(log: Log, setting: str, default: bool) -> bool:
    if setting not in log.settings:
        return default
    return re.match(r"off|no\b|disabled", log.settings[setting][1], re.I) is None
