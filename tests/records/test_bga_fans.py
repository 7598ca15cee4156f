"""Logs of Board Game Arena with fan factions, written from our own games."""

from dataclasses import replace

import pytest

import terramystica as tm
from bga_fan_logs import FACTIONS, FanWriter, logged_fan_game
from bga_logs import logged_game
from bga_sweeps import outcome, read


@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.parametrize("seed", [1, 2])
def test_self_play_reads_back(faction, seed):
    game, lines = logged_fan_game(seed, faction)
    record = read(lines)
    assert record.is_finished and record.final().scores == game.scores
    if not any(it.startswith("the choice of line") for it in record.notes):
        assert outcome(record.final()) == outcome(game)


def test_the_older_boards_are_tried_when_the_present_ones_do_not_fit():
    rules = tm.Rules(bga=True, spade_rewards_on_use=True, fan_factions=True)
    for is_older in (False, True):
        chosen = replace(rules, older_fan_boards=is_older)
        start = tm.Game(factions=["chashdallah", "giants"], seed=1, rules=chosen)
        game, lines = logged_game(1, game=start, writer=FanWriter)
        record = read(lines)
        assert (record.final().rules.older_fan_boards, record.final().scores) == (
            is_older,
            game.scores,
        )
        assert any("older ones" in note for note in record.notes) == is_older


def test_what_cannot_be_read_is_named():
    seats = ["a is playing the Giants Faction", "b is playing the {} Faction"]
    for faction, message in (("Changelings", "Changelings' moves"), ("Beavers", "'Beavers'")):
        with pytest.raises(tm.RecordError, match=f"line 2: .*{message}"):
            read([seats[0], seats[1].format(faction)])
    move = "a spends Markers to gain 2 coins (Goblins ability)"
    with pytest.raises(tm.RecordError, match="line 3: "):
        read([seats[0], seats[1].format("Witches"), move])
