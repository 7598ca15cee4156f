"""Logs of Board Game Arena in which fan factions meet each other, or that stop early."""

import pytest

import terramystica as tm
from bga_fan_logs import FanWriter
from bga_logs import logged_game
from bga_sweeps import read


@pytest.mark.parametrize(
    ("factions", "auction"),
    [
        ("djinn dyniongeifr childrenofthewyrm selkies", "fast"),
        ("archivists atlanteans treasurers", "open"),
    ],
)
def test_an_auction_of_fan_factions_reads_back_whole_or_cut(factions, auction):
    rules = tm.Rules(
        bga=True, spade_rewards_on_use=True, fan_factions=True, fire_and_ice=True, auction=auction
    )
    start = tm.Game(factions=factions.split(), rules=rules, seed=1)
    game, lines = logged_game(1, game=start, writer=FanWriter)
    found, expected = (
        {player.faction: player.vp for player in it.players} for it in (read(lines).final(), game)
    )
    assert found == expected
    seated = max(number for number, line in enumerate(lines, 1) if "is playing" in line)
    for length in range(seated, seated + 40, 3):
        assert not read(lines[:length]).is_finished
