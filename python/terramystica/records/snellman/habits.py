"""What the site lets players type beyond the rules' own commands, and what it comes to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from terramystica._core import CODE, ID, LIMIT
from terramystica._engine.trace import Trace
from terramystica.enums import Cult, Decision, Phase
from terramystica.records.snellman.script import Row, Script

if TYPE_CHECKING:
    from terramystica._engine.position import Position

# The site lets an old game do what it has forbidden since, and the ledger need not say so.
# Newest first. An option by itself shows that the game is too young for all that follows it.
_ERAS = (
    ("loose-done", "loose-cultist-ordering", "loose-lose-cult"),
    "temple-scoring-tile",
    ("loose-bridge-adjacency", "loose-cult-loss", "loose-convert-phase"),
    "variable-turn-order",
    ("loose-multi-spade",),
    ("loose-dig",),
    ("loose-adjust-resource",),
    ("manual-fav5",),
)
_TOWN = re.compile(r"\+\d?TW\d")
_IDLE = re.compile(r"INCOME|START|FINISH|START_PLANNING|DIG 0|-\d?GAIN_(FAVOR|TW)")


def older_rules(script: Script) -> Iterator[list[str]]:
    """Ever more leniencies, as far back as the game can have been played."""
    options = script.header.options
    leniencies: list[str] = []
    if "landscapes" in options:  # the site has none: the list may be one that 0.1.0 wrote
        yield ["first-landscape-rules"]
    for era in _ERAS if script.is_ledger or "strict-leech" not in options else ():
        if era in options:
            return
        if isinstance(era, tuple):
            leniencies += era
            yield leniencies


def plain_commands(
    game: Position, seat: int, row: Row, commands: list[str], is_ledger: bool, notes: list[str]
) -> Iterator[str]:
    """The commands that change something. Each is judged once those before it are played."""
    for index, command in enumerate(commands):
        word = command.upper()
        if word == "DONE":
            # A ledger's row is one turn, whatever follows a `done` in it.
            if _ends_turn(game, seat, may_be_complete=index == len(commands) - 1 or not is_ledger):
                yield command
        elif word == "DECLINE":
            yield from [command for offer in game._raw_offers() if offer.target == seat]
        elif word == "DELETE SPADE":
            yield "-SPADE"
        elif word.startswith("PASS BON") and game.round == LIMIT.ROUNDS:
            yield "pass"
        elif not _is_idle(game, seat, word):
            yield command
            if _TOWN.fullmatch(word) and Trace(game, seat).held_back:
                yield from _keys_left_to_chance(game, row, commands[index + 1 :], notes)


def _ends_turn(game: Position, seat: int, may_be_complete: bool) -> bool:
    if game.phase is not Phase.ACTIONS or seat != game.turn_player:
        return False
    if game._raw_turn().actions_left:
        # It is an error, unless the row before has ended a lone player's turn already.
        return game._steps(max(game._step_count - 1, 0)) != [(seat, ID.DONE, 0)]
    return may_be_complete and game._is_legal(ID.DONE)


def _is_idle(game: Position, seat: int, word: str) -> bool:
    if word[0] == "+" and word[1:] in Cult.__members__:
        player = game.players[seat]
        return player.cults[Cult(word[1:])._number] == LIMIT.CULT_TOP and not player.owed.cult_steps
    if word.endswith("CONVERT_W_TO_P") and word[0] == "-":
        return not game._raw_player(seat).ordination or word[1:] not in CODE.BENEFITS
    return bool(_IDLE.fullmatch(word))


def _keys_left_to_chance(
    game: Position, row: Row, later: list[str], notes: list[str]
) -> Iterator[str]:
    """With too few keys and no command that chooses, the site tops a track at random."""
    chosen = {command.upper() for command in later}
    while game.decision is Decision.KEY:
        tracks = game.turn.held_back
        if any(f"+{track}" in chosen for track in tracks):
            return
        notes.append(
            f"line {row.line}: no command says which track takes the key; {tracks[0]} does"
        )
        yield f"use-key {tracks[0]}"
