"""The steps before the first dwelling: seats, start colours and the auction."""

from __future__ import annotations

from terramystica._core import LIMIT
from terramystica.enums import Faction, Terrain
from terramystica.errors import TerraMysticaError
from terramystica.records.bga import guesses, steps
from terramystica.records.bga.log import Line
from terramystica.records.bga.table import Table, price_of
from terramystica.records.errors import at_line

Colors = dict[Faction, Terrain | str | None]


def start_colors(table: Table, lines: list[Line]) -> Colors:
    """For each faction that picks its colour: that, the hex of its first dwelling, or None."""
    colors: Colors = {it: None for it in table.factions.values() if it.info.family != "base"}
    owners = {line.speaker: table.faction(line) for line in table.seatings}
    for line in reversed(lines) if colors else ():
        if line.kind == "place" and owners.get(line.speaker) in colors:
            colors[owners[line.speaker]] = line.part("hex").upper()
    for line in table.nominations:
        if table.faction(line) in colors:
            try:
                terrain = Terrain(line.part("to"))
            except TerraMysticaError as error:
                raise at_line(line.number, error) from None
            if terrain._number < LIMIT.COLORS:
                colors[table.faction(line)] = terrain
    return colors


def opening(table: Table, colors: Colors) -> list[steps.Step]:
    first = table.entries[0].number
    script: list[steps.Step] = [guesses.Lettering(first, -1)]
    for seat, line in enumerate(() if table.is_seated else table.entries):
        faction = table.faction(line)
        script.append(steps.Commands(line.number, seat, f"setup {faction}"))
        script.append(guesses.StartColor(line.number, seat, colors))
        if faction is Faction.ICE_MAIDENS and not table.auction:
            break  # the next seat waits for their favor tile, which the log has not reached
    if table.auction:
        for line in (*table.bids, *table.seatings):
            if line.speaker not in table.seats:
                raise at_line(line.number, "this player has nominated no faction")
        script += _bids(table)
        script += [
            steps.Seated(it.number, table.seats[it.speaker], place, table.faction(it), it.amount())
            for place, it in enumerate(table.seatings)
        ]
    return script


def _bids(table: Table) -> list[steps.Step]:
    """The log lists sealed bids by faction, and the rules take them by bidder."""
    bids = [(table.seats[line.speaker], table.position(line), line) for line in table.bids]
    is_sealed = table.auction == "fast"
    if is_sealed:
        bids.sort(key=lambda bid: bid[:2])
    script: list[steps.Step] = []
    for index, (seat, position, line) in enumerate(bids):
        if is_sealed and (seat, position) > divmod(index, table.players):
            if not table.seatings:
                table.notes.append("the log lacks some sealed bids; those after them are left out")
            break
        if price_of(line) < 0:
            raise at_line(line.number, f"nobody starts with more than {LIMIT.PRICE} VP")
        # A bid that had to wait for a later line stands on that line.
        number = max(line.number, script[-1].line) if script else line.number
        script.append(steps.Commands(number, seat, f"bid {price_of(line)} on {position + 1}"))
    return script
