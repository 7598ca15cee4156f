"""Three rules of the landscapes that 0.1.0 had wrong, and the games that it stored under them."""

import base64
import gzip
import json
import pickle
from functools import partial
from pathlib import Path

import pytest

import scenarios
import terramystica as tm
from scenarios import change, listed, player, refused, take

scenario = partial(scenarios.scenario, rules={"landscapes": True})
POWERFUL = {"power": (0, 0, 12)}
SAMPLES = Path(__file__).parents[1] / "samples"
FROZEN = json.loads(gzip.decompress((SAMPLES / "landscapes-v1.json.gz").read_bytes()))


def targets(game):
    return {action.hex for action in game.legal_actions() if action.kind == "transform"}


class TestTheSecondSpade:
    def test_it_may_follow_the_landscape_and_bring_a_dwelling(self):
        game = scenario("SCORE1", auren=player("A3", **POWERFUL))
        gained = change(game, "action ACT6. landscape A2. build A4")
        assert gained == {"vp": 2 * 2, "workers": -1, "coins": -2}
        assert (game["A2"].building, game["A4"].building) == ("landscape", "D")

    def test_it_may_be_given_up(self):
        game = scenario(auren=player("A3", **POWERFUL))
        take(game, "action ACT6", "landscape A2", "-SPADE")
        assert targets(game) == set()

    def test_it_does_not_reach_from_the_landscape(self):
        game = scenario(auren=player("A1", **POWERFUL), terrain={"A3": "blue"})
        take(game, "action ACT6", "landscape A2")
        assert targets(game) == {"B1"}
        refused(game, "transform A3 to green", "only through the landscape")
        take(game, "-SPADE", "done")
        assert "A3" in targets(game)

    def test_it_does_not_reach_by_the_workshops_shipping(self):
        game = scenario(alchemists=player("A5", **POWERFUL))
        take(game, "action ACT6", "landscape A4")
        before = targets(game)
        take(game, "advance ship")
        assert targets(game) == before == {"A6", "B2", "B3"}

    def test_the_driller_saves_a_spade_at_once(self):
        # Yellow to brown is one place, and blue to brown two.
        game = scenario(halflings=player("A1", **POWERFUL), terrain={"A2": "blue"})
        take(game, "action ACT6", "landscape B1", "transform A2 to brown")
        assert game.players[0].workers == 20

    def test_the_flight_school_pays_at_once(self):
        fakirs = player("A1 A7", priests=1, **POWERFUL)
        game = scenario(fakirs=fakirs, terrain={"A2": "brown", "A5": "brown"})
        game.play("action ACT6. landscape A2")
        assert change(game, "transform A5 to yellow") == {"vp": 4, "coins": 2, "priests": -1}

    def test_a_hex_that_only_the_landscape_touches_still_takes_a_tunnel(self):
        game = scenario(dwarves=player("A1", **POWERFUL), terrain={"A2": "red", "A3": "red"})
        game.play("action ACT6. landscape A2")
        assert "A4" not in targets(game)
        assert change(game, "transform A3 to gray") == {"vp": 4, "workers": -2}


class TestTheReefsTown:
    def test_groups_that_the_reef_joins_found_their_town_on_its_hex(self):
        game = scenario(mermaids="A3:TP A4:TP C1:TP D2 r1:landscape")
        assert listed(game, "connect") == {"connect r1"}
        refused(game, "connect r0", "must span r1")

    def test_a_reef_elsewhere_bars_nothing(self):
        game = scenario(mermaids="A3:TP A4:TP C1:TP D2 G1 r27:landscape")
        assert listed(game, "connect") == {"connect r0", "connect r1"}


class TestBridgesOnTheEdge:
    def test_a_land_bridge_needs_a_hex_on_both_sides(self):
        game = scenario(engineers="I12:landscape")
        refused(game, "action ACTE. bridge G7:I12", "on both sides")
        with pytest.raises(tm.RecordError, match="not on a bridge site"):
            scenario(engineers=player("I12:landscape", bridges=["G7:I12"]))

    def test_a_river_bridge_may_run_along_the_edge(self):
        game = scenario(engineers="C1:landscape", position={"board": "archipelago"})
        assert change(game, "action ACTE. bridge C1:E1") == {"workers": -2}


def opened(stored):
    yield tm.loads(stored["record"]).final()
    yield pickle.loads(base64.b64decode(stored["pickle"]))
    yield tm.Game.from_bytes(base64.b64decode(stored["bytes"]))
    yield tm.Game.from_dict(stored["position"])


def stored_again(game):
    yield tm.loads(game.record().dumps()).final()
    yield pickle.loads(pickle.dumps(game))
    yield tm.Game.from_bytes(game.to_bytes())
    yield tm.Game.from_dict(json.loads(json.dumps(game.to_dict())))


@pytest.mark.parametrize("case", FROZEN)
def test_a_game_that_the_first_release_stored_keeps_its_rules(case):
    stored = FROZEN[case]
    for game in opened(stored):
        assert (list(game.scores), game.legal_actions()) == (stored["scores"], stored["legal"])
        assert game.to_dict()["rules"] == stored["position"]["rules"]
        assert all(again == game for again in stored_again(game))


@pytest.mark.parametrize("case", [case for case in FROZEN if "commands" in FROZEN[case]])
def test_its_command_lists_replay_too(case):
    record = tm.loads(FROZEN[case]["commands"])
    assert list(record.final().scores) == FROZEN[case]["scores"]
    assert tm.loads(record.to_commands()).final() == record.final()


def test_a_new_game_keeps_the_corrected_rules_in_every_stored_form():
    game = scenario(auren=player("A3", **POWERFUL))
    take(game, "action ACT6", "landscape A2")
    for again in stored_again(game):
        assert again == game
        assert "build A4" in listed(again)


def test_a_frozen_game_under_the_corrected_and_bgas_rules_opens():
    stored = json.loads((SAMPLES / "landscape-rules-2.json").read_text())
    for game in opened(stored):
        assert game.rules == tm.Rules(landscapes=True, bga=True)
        assert "build A4" in listed(game)
