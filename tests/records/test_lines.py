"""Cutting a record short, and going on from it."""

import pytest

import showcase
import terramystica as tm


@pytest.mark.parametrize("name", ["two", "fire-and-ice"])
def test_a_record_extended_action_by_action_is_the_game_s_own(name):
    whole = showcase.finished(name).record()
    record = whole.until(0)
    for action in whole.actions:
        game = record.final()
        game.apply(action)
        record = record.extended(game)
    assert (record.moves, record.final()) == (whole.moves, whole.final())


def test_a_ledger_cut_anywhere_keeps_its_rows_and_can_be_played_on(ledger):
    whole = tm.load(ledger)
    for place in range(1, len(whole.moves), 13):
        start = whole.until(place)
        assert (start.moves, start.names) == (whole.moves[:place], whole.names)
        game = start.final()
        game.apply(game.legal_actions()[0])
        line = tm.loads(start.extended(game).dumps())
        assert (line.moves[: place - 1], line.final()) == (whole.moves[: place - 1], game)


def test_another_game_is_refused():
    record = showcase.finished("two").record()
    with pytest.raises(tm.RecordError, match="does not go on"):
        record.extended(record.until(5).final())
    with pytest.raises(tm.TerraMysticaError, match="moves"):
        record.until(len(record.moves) + 1)
