"""What a ledger's commands mean where the site leaves something unsaid."""

import pytest

from scenarios import player, scenario
from terramystica.records.builder import Builder
from terramystica.records.snellman.columns import Columns
from terramystica.records.snellman.habits import plain_commands
from terramystica.records.snellman.script import Row


@pytest.mark.parametrize(
    ("choice", "cults", "noted"), [([], (10, 9, 1, 1), 1), (["+WATER"], (9, 10, 1, 1), 0)]
)
def test_the_commands_place_a_scarce_key_and_the_columns_never_do(choice, cults, noted):
    game = scenario(witches=player("A1:TP A2:TP A3 A4", cults=[9, 9, 0, 0]))
    commands = ["upgrade A3 to TP", "+TW5", *choice]
    row = Row(1, "witches", commands, Columns(("",) * 6, (*[""] * 5, "9/10/1/1"), ""))
    notes = []
    Builder(game).play(0, plain_commands(game, 0, row, commands, True, notes), 1, "", "")
    assert tuple(game.players[0].cults) == cults
    assert len(notes) == noted
