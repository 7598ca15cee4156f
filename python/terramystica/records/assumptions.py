"""What a reader had to guess, and how the caller can give it.

Records store their notes as text, so the guesses are told from that, in a saved record too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from terramystica._engine.position import Position
from terramystica.records.transcript import Transcript

_ROUNDS = "give the round tiles in order with --setup, as in --setup {}"
_BONUS = "give the bonus tiles in play with --setup, as in --setup {}"
# Notes on what the reader saw for certain.
_NO_GUESS = re.compile(r"the log has another price|the site reports:|not replayed$")


@dataclass(frozen=True)
class Assumption:
    """A guess that a record's positions rest on. Advice may be wrong or illegal if it is false.

    Attributes:
        about: `"round_tile"`, `"bonus_tile"`, `"final_tile"`, `"turn_order"`, `"board"` or
            `"other"`.
        text: What was guessed, and what else would fit.
        remedy: How to give it on the command line, whose flags are keywords of `load` too. Empty
            where there is no way.
    """

    about: str
    text: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.text}: {self.remedy}" if self.remedy else self.text


def assumptions_of(record: Transcript) -> Iterator[Assumption]:
    for note in record.notes:
        if not _NO_GUESS.search(note):
            yield _explained(note, record)


def _explained(note: str, record: Transcript) -> Assumption:
    game = record.game
    rounds = _ROUNDS.format(",".join(game.round_tiles))
    if unseen := re.fullmatch(r"the log does not show the tiles from round (\d) on", note):
        drawn = ", ".join(game.round_tiles[int(unseen[1]) - 1 :])
        return Assumption("round_tile", f"{note}, so they are taken to be {drawn}", rounds)
    if note.startswith(("the tile of round", "the log leaves too much open")):
        return Assumption("round_tile", note, rounds)
    if taken := re.match(r"the bonus tile of line (\d{1,9}) is taken to be (\w+)", note):
        holds = _holding(record, int(taken[1]), taken[2])
        return Assumption("bonus_tile", note, holds or _in_play(game))
    if note.startswith("a bonus tile that nobody takes"):
        return Assumption("bonus_tile", note, _in_play(game))
    if note.startswith("the final scoring tile"):
        return Assumption("final_tile", note, f"give it as in --setup {game.final_tile}")
    if note.startswith("the turn order"):
        return Assumption("turn_order", note, "give --turn-order variable or --turn-order fixed")
    if note.startswith(("the board is taken", "the log names no board")):
        return Assumption("board", note, "give it with --board")
    return Assumption("other", note)


def _in_play(game: Position) -> str:
    return _BONUS.format(",".join(game.setup.bonus or ()))


def _holding(record: Transcript, line: int, tile: str) -> str:
    """The flag for a tile that was taken at `line`, if it has not been returned since."""
    for player in record.game.players:
        own = [move for move in record.moves if move.seat == player.seat]
        passes = [move.line for move in own if re.search(r"\bpass\b", move.text)]
        if passes[-1:] == [line]:
            return (
                f"give the tile that they hold with --holds, as in --holds {player.faction}={tile}"
            )
    return ""
