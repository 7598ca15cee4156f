"""What the core reports of a step, and the previews that are read from it.

That every change is reported is an invariant of the random games.
"""

import pytest

import terramystica as tm
from scenarios import player, scenario, take
from terramystica._core import CODE
from terramystica._engine.trace import Trace


def find(game, text):
    return next(action for action in game.legal_actions() if str(action) == text)


def traced(game, text):
    seat = game.current_player
    game._apply_step(seat, find(game, text))
    return Trace(game, seat)


def assets(trace, kind):
    return {CODE.ASSETS[effect.what]: effect.amount for effect in trace.of(kind)}


def test_a_build_reports_what_was_paid_gained_and_scored():
    game = scenario("SCORE1", terrain={"A2": "black"}, halflings="A1")
    trace = traced(game, "build A2")
    assert assets(trace, "paid") == {"coins": 2, "workers": 4, "spades": 1}
    assert assets(trace, "gained") == {"spades": 1}
    scored = {CODE.VP_SOURCES[effect.what]: effect.amount for effect in trace.of("scored")}
    assert scored == {"round_tile": 2, "faction": 1}
    assert [len(trace.of(kind)) for kind in ("began", "transformed", "built")] == [1, 1, 1]


def test_choices_are_reported_as_opened_or_as_forfeited():
    held = [f"FAV{number}" for number in range(2, 13)]
    game = scenario(chaosmagicians=player("A1:TP", favors=held))
    trace = traced(game, "upgrade A1 to TE")
    assert (trace.opened(tm.Decision.FAVOR), trace.forfeited(tm.Decision.FAVOR)) == (1, 1)


def test_a_marker_without_a_key_reports_the_steps_that_it_could_not_take():
    game = scenario(witches=player("A1", priests=1, cults=(0, 8, 0, 0)))
    trace = traced(game, "send p to WATER for 3")
    assert (trace.held_back, trace.climbed) == ({"WATER": 2}, {"WATER"})


def test_the_income_that_the_last_pass_sets_off_is_not_its_effect():
    game = scenario(witches="A1")
    trace = traced(game, "pass BON3")
    assert game.round == 2
    assert [effect.kind for effect in trace] == ["began"]


def test_a_refused_step_leaves_no_trace():
    game = scenario(witches="A1")
    with pytest.raises(tm.IllegalActionError):
        game._apply_step(0, tm.Action(60, game.board))
    assert game._trace() == []


def test_a_preview_counts_only_the_power_that_fits():
    game = scenario(alchemists=player("A1:TP", power=(1, 2, 9)))
    assert game.preview(find(game, "upgrade A1 to SH")).gain == tm.Goods(power=4)


def test_a_new_token_is_previewed_as_a_token_and_not_as_power():
    game = scenario(
        rules={"fire_and_ice": True},
        shapeshifters=player("A1", color="green", owed={"tokens": 1}),
    )
    preview = game.preview(find(game, "gain P3 for VP"))
    assert (preview.gain, preview.tokens, preview.vp) == (tm.Goods(), 1, -1)


def test_the_preview_of_the_last_sealed_bid_does_not_give_the_auction_away():
    game = tm.Game(factions=["witches", "nomads"], rules=tm.Rules(auction="fast"))
    take(game, "bid 9 on 1", "bid 0 on 2", "bid 30 on 1")
    assert {game.preview(action).vp for action in game.legal_actions()} == {0}
