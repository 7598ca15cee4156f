"""What holds for every special landscape: placing it, and what it counts for."""

from functools import partial

import pytest

import scenarios
import terramystica as tm
from scenarios import change, listed, player, refused, take

scenario = partial(scenarios.scenario, rules={"landscapes": True})
POWERFUL = {"power": (0, 0, 12)}
BASE_FACTIONS = list(tm.Faction)[:14]


def test_landscapes_are_an_option():
    refused(scenarios.scenario(auren="A1"), "landscape A2", "no landscapes")


def test_each_base_faction_has_a_landscape_of_its_own():
    assert len({faction.info.landscape for faction in BASE_FACTIONS} - {None}) == 14


def test_it_is_placed_once_and_never_upgraded():
    game = scenario(auren="A1")
    game.play("landscape A2")
    assert (game["A2"].building, game["A2"].terrain) == ("landscape", "green")
    refused(game, "landscape B1", "lies on A2 already")
    assert listed(game, "upgrade") == {"upgrade A1 to TP"}


def test_it_costs_the_spades_alone_and_they_score_as_usual():
    game = scenario("SCORE1", auren="A1")
    assert change(game, "landscape B1") == {"workers": -3 * 3, "vp": 3 * 2}  # yellow to green


def test_it_needs_no_dwelling_piece():
    game = scenario(auren="A1 E1 E3 E5 E7 I1 I3 I5")
    assert listed(game, "build") == set()
    assert change(game, "landscape A2") == {"workers": -3}


def test_it_takes_no_dwelling_from_the_stock():
    game = scenario(auren="A1 E1 E3 E5 E7 I1 I3 A2:landscape")
    assert "build A3" in listed(game)


def test_its_hex_must_turn_home_in_the_same_action():
    game = scenario(auren="A2")
    refused(game, "landscape A3", "the same action turns green")
    game.play("transform A1 to green")
    refused(game, "landscape A1", "the same action turns green")


def test_it_cannot_follow_a_transformation_to_another_colour():
    game = scenario(auren="A1")
    take(game, "transform A2 to red")
    assert listed(game, "landscape") == set()


def test_a_cult_bonus_does_not_place_it():
    game = scenario("SCORE8", auren=player("A1", cults=(0, 0, 0, 8)))
    game.play("pass BON3")
    take(game, "transform A2 to green")
    assert game.phase == "cult_bonus"
    assert listed(game, "landscape") == set()


def test_it_cannot_be_placed_in_set_up():
    game = tm.Game(factions=["auren", "nomads"], seed=1, rules=tm.Rules(landscapes=True))
    refused(game, "landscape A3", "set-up")


@pytest.mark.parametrize(
    ("faction", "given", "commands", "expected"),
    [
        ("auren", player("A1", **POWERFUL), "action ACT5. landscape A2", {}),
        ("auren", player("A5", **POWERFUL), "action ACT6. landscape A6", {}),
        ("auren", player("A1", bonus="BON1"), "action BON1. landscape A2", {}),
        ("giants", player("A1:SH"), "action ACTG. landscape A2", {}),
        ("nomads", player("A1:SH"), "action ACTN. landscape A2", {}),
        (
            "halflings",
            player("A1:TP"),
            "upgrade A1 to SH. landscape A2",
            {"workers": -4, "coins": -8, "vp": 3},
        ),
        ("dwarves", player("A1"), "landscape A3", {"workers": -3 - 2, "vp": 4}),
        (
            "fakirs",
            player("A3", priests=1),
            "landscape A1",
            {"workers": -3, "priests": -1, "vp": 4},
        ),
    ],
)
def test_any_transformation_of_the_action_phase_will_do(faction, given, commands, expected):
    game = scenario(**{faction: given})
    assert change(game, commands) == expected
    assert game[commands.split()[-1]].building == "landscape"


def test_it_does_not_extend_the_reach_of_its_own_action():
    game = scenario(auren=player("A1", **POWERFUL), terrain={"A3": "blue"})
    take(game, "action ACT6", "transform A2 to green")
    assert "transform A3 to green" not in listed(game)
    take(game, "landscape A2")
    assert listed(game, "transform A3") == set()


def test_the_landscape_comes_before_the_dwelling():
    game = scenario(auren=player("A3", **POWERFUL), nomads="A1 A5")
    take(game, "action ACT6", "transform A2 to green", "transform A4 to green")
    dwelling_first = game.copy()
    take(dwelling_first, "build A4")
    assert listed(dwelling_first, "landscape") == set()

    take(game, "landscape A2")
    assert listed(game, "build") == {"build A4"}
    assert change(game, "build A4") == {"workers": -1, "coins": -2}
    assert game.offers == ((0, 1, 1), (0, 1, 1))


def test_the_dwelling_after_a_landscape_makes_its_own_town_check():
    game = scenario(auren=player("A3:SH B1:TP", **POWERFUL), terrain={"A4": "gray"})
    take(game, "action ACT6", "transform A2 to green", "transform A4 to green", "landscape A2")
    assert game.turn.towns == 0  # three buildings of strength 6
    take(game, "build A4")
    assert game.turn.towns == 1


@pytest.mark.parametrize(
    ("faction", "too_few", "enough"),
    [
        ("nomads", "E1:TE", "E1:TP"),
        ("giants", "E1:SA", "E1:TE"),
        ("witches", "E1:TE E3:SA", "E1:TE E3:TE"),
        ("alchemists", "E1:SA", "E1:SH"),
        ("darklings", "E1:SA", "E1:SH"),
        ("halflings", "E1:SA", "E1:SH"),
        ("swarmlings", "E1:SH", "E1:SA"),
    ],
)
def test_prerequisites_are_an_option_and_name_the_very_kind(faction, too_few, enough):
    def may_place(buildings, strict):
        rules = {"landscapes": True, "landscape_prerequisites": strict}
        game = scenario(rules=rules, **{faction: player(f"A1 {buildings}", priests=3)})
        return "landscape A2" in listed(game)

    assert may_place(too_few, strict=False)
    assert not may_place(too_few, strict=True)
    assert may_place(enough, strict=True)


@pytest.mark.parametrize(
    "faction", ["auren", "cultists", "dwarves", "engineers", "fakirs", "mermaids"]
)
def test_the_other_landscapes_have_no_prerequisite(faction):
    rules = {"landscapes": True, "landscape_prerequisites": True}
    assert listed(scenario(rules=rules, **{faction: "A4"}), "landscape")


@pytest.mark.parametrize(("buildings", "towns"), [("A3:TP A4:TP A5:TP", 1), ("A3 A4:TP A5:TP", 0)])
def test_it_is_one_building_of_strength_1_in_a_town(buildings, towns):
    game = scenario(auren=buildings)
    game.play("landscape A2")
    assert game.turn.towns == towns


@pytest.mark.parametrize("commands", ["build A3", "upgrade A1 to TP", "landscape A3"])
def test_its_owner_is_offered_1_power_for_it(commands):
    game = scenario(cultists="A1 A4", auren="A2:landscape")
    game.play(commands)
    assert game.offers == ((0, 1, 1),)


def test_placing_it_offers_power_to_the_neighbours():
    game = scenario(auren="A1", nomads="A3:TP", giants="B1:SH")
    game.play("landscape A2")
    assert game.offers == ((0, 1, 2), (0, 2, 3))


@pytest.mark.parametrize("tile", ["SCORE3", "SCORE5"])
def test_it_is_no_dwelling_for_tiles_or_income(tile):
    auren = player("A1", favors=["FAV11"], bonus="BON9")
    game = scenario(tile, auren=auren)
    income = game.players[0].income
    assert change(game, "landscape A2") == {"workers": -3}
    assert (game.players[0].income, game.players[0].pass_vp) == (income, 1)


def test_it_counts_for_the_network_and_the_final_tiles():
    game = scenario(position={"setup": {"final": "connected-distance"}}, auren="A1 A3 A4")
    assert (game.largest_network(0), game.players[0].final_tile_measure) == (2, 1)
    game.play("landscape A2")
    assert (game.largest_network(0), game.players[0].final_tile_measure) == (4, 3)


def test_it_gives_reach():
    assert set(scenario(auren="A2:landscape").reachable(0)) == {"A1", "A3", "B1"}


def test_it_can_be_the_end_of_a_bridge():
    game = scenario(auren=player("F4:landscape", **POWERFUL))
    take(game, "action ACT1")
    assert listed(game, "bridge") == {"bridge F4:G3"}


def test_it_gives_opponents_the_discount_on_a_trading_house():
    game = scenario(nomads="A1", auren="A2:landscape")
    assert change(game, "upgrade A1 to TP") == {"workers": -2, "coins": -3}


def test_the_cultists_are_rewarded_for_placing_theirs():
    game = scenario(cultists="A1", auren="A3")
    game.play("landscape A2")
    game.play("leech 1 from cultists")
    assert game.players[0].owed.cult_steps == 1


def test_the_engineers_stronghold_scores_a_bridge_that_ends_on_theirs():
    game = scenario(engineers=player("F4:landscape G3:SH", bridges=["F4:G3"]))
    assert game.players[0].pass_vp == 3


def test_its_hex_is_occupied():
    game = scenario(nomads="A1", auren="A2:landscape")
    refused(game, "transform A2 to gray", "auren have a landscape there")
    refused(game, "build A2", "auren have a landscape there")
