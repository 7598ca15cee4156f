"""From a log's lines to its game."""

from __future__ import annotations

from itertools import groupby

from terramystica.enums import Faction
from terramystica.errors import RecordError, TerraMysticaError
from terramystica.records.bga.fan_script import FanWriter
from terramystica.records.bga.log import Log, parse
from terramystica.records.bga.reading import Reading
from terramystica.records.bga.script import Writer
from terramystica.records.bga.search import Search
from terramystica.records.bga.table import Table
from terramystica.records.builder import Builder
from terramystica.records.errors import at_line
from terramystica.records.given import Given
from terramystica.records.transcript import Transcript

_CHANGED_BOARDS = {Faction.CHASH_DALLAH, Faction.ENLIGHTENED, Faction.GOBLINS}


def read(lines: list[str], given: Given) -> Transcript:
    log = parse(lines)
    try:
        return _read(log, Table(log, given))
    except RecordError as error:
        if _CHANGED_BOARDS.isdisjoint(log.factions.values()):
            raise
        try:
            table = Table(log, given, older_fan_boards=True)
            table.notes.append("the fan factions' present boards do not fit; the older ones do")
            return _read(log, table)
        except RecordError:
            raise error from None


def _read(log: Log, table: Table) -> Transcript:
    try:
        start = Reading(table)
    except TerraMysticaError as error:
        raise at_line(table.entries[0].number, error) from None
    writer = (FanWriter if table.has_fans else Writer)(table, log.lines)
    reading, doubts = Search(writer.script()).run(start)
    notes = [*table.notes, *doubts, *_unseen(reading), *reading.notes]
    return _retraced(reading).finish("bga", table.names, notes, reading.checks)


def _retraced(reading: Reading) -> Builder:
    """The game once more, with a move for each line."""
    builder, steps = Builder(reading.table.game(reading.deal)), reading.game._steps()
    moves = [[*it] for _, it in groupby(reading.played, lambda it: (it.line, it.seat))]
    ends = [*(move[0].first_step for move in moves[1:]), len(steps)]
    for move, end in zip(moves, ends, strict=False):
        line, seat, _, first = move[0]
        builder.retrace(seat, steps[first:end], line, ". ".join([it.text for it in move]))
    return builder


def _unseen(reading: Reading) -> list[str]:
    """What neither the log nor the caller has told."""
    notes, deal = [], reading.deal
    if None in deal.rounds:
        notes.append(f"the log does not show the tiles from round {deal.rounds.index(None) + 1} on")
    if untaken := [tile for tile in reading.game.bonus_supply if tile not in deal.bonus]:
        notes.append(
            f"a bonus tile that nobody takes is not in the log; assumed: {', '.join(untaken)}"
        )
    return notes
