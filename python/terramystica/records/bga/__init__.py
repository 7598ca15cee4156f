"""Logs of Board Game Arena.

A log names neither the bonus tiles nor the round tiles. Every reading of them is played through
the engine, in step with the log, and dropped at the first line that it cannot explain.
"""

from __future__ import annotations

from collections.abc import Iterable

from terramystica._engine.position import Position
from terramystica.enums import BonusTile
from terramystica.errors import TerraMysticaError
from terramystica.game import Game
from terramystica.records.bga import steps
from terramystica.records.bga.log import Log, parse, recognizes
from terramystica.records.bga.reading import Reading
from terramystica.records.bga.script import script
from terramystica.records.bga.table import possible_games, start_colors
from terramystica.records.builder import Builder
from terramystica.records.errors import at_line
from terramystica.records.transcript import Transcript
from terramystica.rules import Setup

__all__ = ["read", "recognizes"]

_MOST_READINGS = 3000


def read(lines: list[str], kind: type[Position]) -> Transcript:
    log = parse(lines)
    games = possible_games(log)
    readings = [
        Reading(_with_every_bonus_tile(game), start_colors(log, game.board)) for game in games
    ]
    for step in script(log.lines):
        readings = _follow(readings, step)
    scored = [line for line in log.lines if "(resource scoring)" in line.text]
    if len(scored) == len(log.seats):
        readings = _follow(readings, steps.NextAction(scored[-1].number, 0, begins=False))
    return _record(log, readings, kind)


def _with_every_bonus_tile(game: Game) -> Game:
    state = game._state()
    state.bonus_supply = (1 << len(BonusTile) - (not game.rules.mini_expansions)) - 1
    game._load(game.board, state, "exact", 0)
    return game


def _follow(readings: list[Reading], step: steps.Step) -> list[Reading]:
    fitting: list[Reading] = []
    faults: list[TerraMysticaError] = []
    for reading in readings:
        try:
            guesses = list(reading.options(step))
        except TerraMysticaError as fault:
            raise at_line(step.line, fault) from None
        for guess in guesses:
            branch = reading.branch() if len(guesses) > 1 else reading
            try:
                branch.follow(step, guess)
                fitting.append(branch)
            except TerraMysticaError as fault:
                faults.append(fault)
    if not fitting:
        raise at_line(step.line, faults[0] if faults else "this names no tile or hex of the game")
    fewest = min(reading.doubts for reading in fitting)
    fitting = [reading for reading in fitting if reading.doubts == fewest]
    if len(fitting) > _MOST_READINGS:
        raise at_line(
            step.line, "too many tiles would fit: the log lacks its lines on income or VP"
        )
    return fitting


def _record(log: Log, readings: list[Reading], kind: type[Position]) -> Transcript:
    """Play the first reading again, from the set-up that it implies."""
    chosen = readings[0]
    found = chosen.game
    setup = Setup(
        chosen.rounds, {tile for _, tile in chosen.picks}, found.final_tile, found.setup.starting_vp
    )
    factions = [seat.faction for seat in log.seats]
    builder = Builder(kind(None, factions, 0, found.board, found.rules, setup))
    for line, seat, commands in chosen.moves:
        builder.play(seat, commands, line)
    names = [seat.name for seat in log.seats]
    return builder.finish("bga", names, _notes(readings, builder.game), chosen.checks)


def _notes(readings: list[Reading], game: Position) -> list[str]:
    """Where several readings fit, and what the log never shows."""
    chosen = readings[0]
    notes = []

    def compare(subject: str, values: Iterable[object]) -> None:
        first, *others = dict.fromkeys(map(str, values))
        if others:
            notes.append(f"{subject} is taken to be {first}; {' or '.join(others)} would fit too")

    compare(
        "the turn order",
        ("variable" if it.game.rules.variable_turn_order else "fixed" for it in readings),
    )
    compare("the final scoring tile", (it.game.final_tile for it in readings))
    for round in range(len(chosen.rounds)):
        compare(f"the tile of round {round + 1}", (it.rounds[round] for it in readings))
    for index, (line, _) in enumerate(chosen.picks):
        compare(f"the bonus tile of line {line}", (it.picks[index][1] for it in readings))
    for index, (line, _) in enumerate(chosen.guesses):
        compare(f"the choice of line {line}", (it.guesses[index][1] for it in readings))
    if len(chosen.rounds) < 6:
        notes.append(f"the log does not show the tiles from round {len(chosen.rounds) + 1} on")
    taken = {tile for _, tile in chosen.picks}
    if untaken := [tile for tile in game.setup.bonus or () if tile not in taken]:
        notes.append(
            f"a bonus tile that nobody takes is not in the log; assumed: {', '.join(untaken)}"
        )
    return notes
