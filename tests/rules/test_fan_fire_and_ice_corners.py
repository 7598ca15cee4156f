"""Corners of the six fan factions for Fire & Ice, and where they meet other factions."""

import pytest

import terramystica as tm
from scenarios import change, listed, player, refused, scenario, take

ALL = tm.Rules(fan_factions=True, fire_and_ice=True)
A, B, C = "blue", "green", "yellow"


def me(game):
    return game.players[0]


# Selkies


def test_selkies_ship_from_a_river_dwelling():
    game = scenario(selkies=player("r0", shipping=1))
    assert "B2" in game.reachable(0) and "C2" not in game.reachable(0)


def test_selkies_river_dwelling_is_a_neighbour_and_gets_offers():
    game = scenario(witches="A3", selkies="r0")
    assert change(game, "upgrade A3 to TP")["coins"] == -3
    assert [(it.target, it.power) for it in game.offers] == [(1, 1)]


def test_selkies_river_dwelling_counts_on_the_edge_and_for_bon9():
    position = {"setup": {"final": "building-on-edge"}}
    game = scenario(position=position, selkies=player("B1 D1", bonus="BON9"))
    game.play("build r6")
    assert (me(game).final_tile_measure, me(game).pass_vp) == (3, 3)


def test_a_river_dwelling_and_a_token_share_a_hex():
    game = scenario(selkies="A2 C1", childrenofthewyrm=player("A3 B1", river_tokens=["r0"]))
    game.play("build r0")
    assert (game.largest_network(0), game.largest_network(1)) == (3, 2)
    game = scenario(childrenofthewyrm="A3:SH", selkies="r0")
    game.play("action ACTR. choose r0. stop")
    assert me(game).holdings.river_tokens == ("r0",)


def test_selkies_extra_shipping_ends_with_their_action():
    game = scenario(selkies=player("A2:SH", color="black", bonus="BON1"))
    take(game, "action ACTK")
    assert "build C1" in listed(game)
    game.play("-SPADE")
    take(game, "action BON1")
    assert "build C1" not in listed(game)


# Snow Shamans


def test_snow_shamans_last_level_links_their_network():
    game = scenario(
        position={"round": 6}, snowshamans="A3 C1", witches=player("I1 I2", passed=True)
    )
    game.play("pass. advance ship")
    assert me(game).vp_by_source["network"] == (18 + 12) // 2


def test_snow_shamans_are_asked_only_about_a_track_that_has_room():
    game = scenario(snowshamans=player("A1", shipping=3), witches="A3")
    take(game, "pass BON3")
    assert listed(game, "advance") == {"advance dig"}
    game = scenario(snowshamans=player("A1", shipping=3, digging=2), witches="A3")
    take(game, "pass BON3")
    assert game.current_player == 1


def test_snow_shamans_free_dwellings_last_as_long_as_the_pieces():
    terrain = dict.fromkeys(("A1", "A13"), "ice")
    game = scenario(terrain=terrain, snowshamans="E6:TP I1 I2 I3 I5 I6 I7 I9")
    game.play("upgrade E6 to SH. build A1")
    assert game.decision == "action" and game["A13"].building is None


def test_snow_shamans_free_dwelling_makes_offers_and_founds_a_town():
    game = scenario(terrain={"A4": "ice"}, snowshamans="I1:TP A1:TP A2:TP A3:TP", witches="A5")
    take(game, "upgrade I1 to SH", "build A4")
    assert (game.turn.towns, [it.target for it in game.offers]) == (1, [1])


# Firewalkers


@pytest.mark.parametrize(("vp", "floor"), [(30, 26), (3, 0)])
def test_firewalkers_floor_starts_4_below_whatever_vp_they_are_given(vp, floor):
    game = tm.Game(factions=["firewalkers", "witches"], setup=tm.Setup(starting_vp=[vp, 20]))
    assert (me(game).vp, me(game).holdings.floor) == (vp, floor)


def test_firewalkers_cult_spade_lowers_the_floor_and_scores_nothing():
    game = scenario("SCORE2", firewalkers=player("A3", floor=10, cults=[0, 0, 4, 0]))
    assert "vp" not in change(game, "pass BON3")
    assert me(game).holdings.floor == 6


def test_firewalkers_volcano_scores_no_spade():
    game = scenario("SCORE1", firewalkers="A3")
    assert change(game, "transform A4 to volcano") == {"vp": -4}


def test_firewalkers_get_no_vp_for_groups_without_their_stronghold():
    assert me(scenario(firewalkers="A1 A3")).pass_vp == 0


# Kingdom of Ember


def test_ember_get_no_shipping_from_a_town_and_no_vp_from_bon10():
    game = scenario(kingdomofember=player("A1:TP A2:TP A3 A4", bonus="BON10"))
    assert change(game, "upgrade A3 to TP. choose A1. choose A4. +TW7")["vp"] == 4
    assert (me(game).shipping, me(game).pass_vp) == (0, 0)


def test_embers_free_spade_scores_even_if_its_lava_is_lost():
    game = scenario("SCORE1", kingdomofember=player("A3:TP", power=[0, 0, 4]))
    assert change(game, "action ACT5") == {"vp": 2}
    assert me(game).holdings.lava == {}


def test_embers_stronghold_lava_may_lie_together_and_is_its_towns_site():
    game = scenario(kingdomofember="A1:TP A2:TP A3 A4")
    take(game, "upgrade A1 to SH")
    assert listed(game) == {"choose A1"}
    game.play("choose A1. choose A2. choose A2. choose A4. +TW1")
    assert me(game).holdings.lava == {"A2": 2, "A4": 1}


def test_ember_build_on_the_volcano_that_a_flow_left():
    game = scenario(kingdomofember=player("A4", lava={"A4": 1}))
    game.play("action ACTV. choose A4. choose A5. stop")
    assert change(game, "build A4") == {"workers": -1, "coins": -2}


def test_embers_flow_enters_no_river_of_a_town_and_visits_no_hex_twice():
    ember = player("A3", lava={"A3": 5})
    mermaids = player("A1:TP A2:SH C1 D2", towns=["TW1"])
    game = scenario(position={"town_marks": ["r0"]}, kingdomofember=ember, mermaids=mermaids)
    take(game, "action ACTV", "choose A3")
    assert listed(game, "choose") == {"choose A4", "choose r1"}
    take(game, "choose r1", "choose r8")
    refused(game, "choose r1", "no hex twice")


def test_embers_flow_leaves_no_fourth_bridge():
    ember = player("A4 C2", lava={"A4": 2}, bridges=["C2:D3", "C2:D4", "C2:E5"])
    game = scenario(kingdomofember=ember)
    take(game, "action ACTV", "choose A4", "choose r1", "choose C1", "stop")
    assert not listed(game, "bridge")


def test_embers_flow_takes_the_neighbours_discount_with_it():
    game = scenario(kingdomofember=player("A4", lava={"A4": 1}), witches="A3")
    game.play("action ACTV. choose A4. choose A5. stop")
    assert change(game, "upgrade A3 to TP")["coins"] == -6


# Geologists


def test_geologists_cult_spade_changes_a_mark():
    game = scenario("SCORE2", geologists=player("A4", color="blue", cults=[0, 0, 4, 0]))
    game.play("pass BON3")
    assert listed(game) == {"mark green", "mark black", "unmark blue", "stop"}


def test_geologists_seventh_mark_by_a_spade_takes_all_off():
    marks = ["gray", "red", "yellow", "brown", "black", "blue"]
    game = scenario(geologists=player("A4:SH", color="blue", marks=marks))
    game.play("action ACTJ. mark green")
    assert me(game).holdings.marks == ()


def test_geologists_upgrade_on_any_colour_and_mark_nothing():
    game = scenario(geologists=player("A6", color="blue", marks=["blue"]))
    game.play("upgrade A6 to TP")
    assert (game["A6"].terrain, me(game).holdings.marks) == ("red", ("blue",))


# Changelings


def test_the_changelings_colours_are_closed_to_ice_and_volcano():
    game = tm.Game(players=3, rules=ALL)
    game.play("setup changelings\npick-color red\npick-color yellow\npick-color blue")
    game.play("setup selkies")
    assert listed(game) == {f"pick-color {it}" for it in ("green", "gray", "brown", "black")}
    game.play("pick-color gray\nsetup firewalkers")
    assert listed(game) == {f"pick-color {it}" for it in ("green", "brown", "black")}


def test_the_changelings_leave_the_colour_of_a_faction_that_is_yet_to_be_seated():
    game = tm.Game(factions=["changelings", "witches", "wisps"])
    for _ in range(3):
        assert not {"pick-color green", "pick-color blue"} & listed(game)
        game.apply(game.legal_actions()[0])


def test_only_the_changelings_first_colour_takes_two_lava():
    for hex, left in (("A3", {}), ("A5", {"A5": 1})):
        ember = player("A4", lava={"A4": 2})
        game = scenario(kingdomofember=ember, changelings={"colors": [B, C, A]})
        game.play(f"action ACTV. choose A4. choose {hex}. stop")
        assert me(game).holdings.lava == left


def test_changelings_stronghold_and_sanctuary_send_their_old_piece_to_the_front():
    game = scenario(changelings=player("A3:TP A4:TE", colors=[A, B, C]))
    game.play("upgrade A3 to SH\nupgrade A4 to SA. +FAV1")
    rows = me(game).holdings.rows
    assert (rows["TP"][0], len(rows["TP"]), rows["TE"][0], len(rows["TE"])) == (B, 4, A, 3)


def test_changelings_have_nine_dwellings_with_their_stronghold():
    built = "A3:SH A4 A11 D2 A10 C3 C4 B1 B4"
    game = scenario(changelings=player(built, colors=[A, B, C], bonus="BON9"))
    assert me(game).income.workers == 7
    game.play("build A5")
    assert (me(game).income.workers, me(game).pass_vp) == (7 + 2, 9)
    assert not listed(game, "build")
