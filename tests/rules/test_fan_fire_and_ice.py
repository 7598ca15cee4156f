"""The six fan factions for Fire & Ice."""

import pytest

from scenarios import change, listed, player, refused, scenario, take


def me(game):
    return game.players[0]


# Selkies


def test_selkies_build_on_a_river_between_two_of_their_buildings():
    selkies = player("A2 C1 A4:TP", favors=["FAV11"])
    game = scenario("SCORE3", selkies=selkies, witches="A3")
    assert listed(game, "build r") == {"build r0", "build r1"}
    assert change(game, "build r0") == {"workers": -2, "coins": -2, "vp": 2 + 2 + 2}
    assert (game["r0"].terrain, game.largest_network(0), me(game).income.workers) == ("river", 3, 4)
    assert [it.target for it in game.offers] == [1]


def test_selkies_need_two_on_land_that_do_not_touch():
    assert not listed(scenario(selkies="A2 A3"), "build r")
    assert "build r1" not in listed(scenario(selkies="r0 B2"))
    assert "build r0" in listed(scenario(selkies=player("A3 C1", bridges=["A3:C1"])))


def test_selkies_river_dwelling_counts_for_a_town_and_is_never_upgraded():
    game = scenario(selkies="A2:SH C1:TP D2")
    game.play("build r0. +TW1")
    refused(game, "upgrade r0 to TP", "never upgraded")
    assert "A3" in game.reachable(0)


def test_shipping_passes_through_a_river_dwelling_and_no_town_spans_it():
    game = scenario(mermaids="A1:TP A2:SH C1 D2", selkies="r0")
    assert "connect r0" not in listed(game) and game.largest_network(0) == 4
    mermaids = player("A1:TP A2:SH C1 D2", towns=["TW1"])
    game = scenario(position={"town_marks": ["r0"]}, selkies="B1 A3", mermaids=mermaids)
    refused(game, "build r0", "a town spans")


def test_selkies_stronghold_digs_one_river_further():
    selkies = player("A2:SH", color="black", bonus="BON4")
    game = scenario("SCORE1", selkies=selkies)
    assert "B2" not in game.reachable(0)
    take(game, "action ACTK")
    assert not listed(game, "build r")
    assert change(game, "build B2") == {"workers": -1, "coins": -2}
    assert me(game).vp == 22 and "build E5" not in listed(game)


def test_selkies_may_buy_more_spades_for_that_action():
    game = scenario(selkies=player("A2:SH", color="black"))
    assert change(game, "action ACTK. transform A3 to ice") == {"workers": -3}


# Snow Shamans


def test_snow_shamans_take_a_free_level_that_bon10_counts():
    game = scenario(snowshamans=player("A1", bonus="BON10", shipping=1), witches="A3")
    take(game, "pass BON3")
    assert {"advance ship", "advance dig", "stop"} <= listed(game)
    game.play("advance ship")
    assert (me(game).shipping, me(game).vp, me(game).coins, game.current_player) == (2, 26, 30, 1)


@pytest.mark.parametrize(("choice", "digging"), [("advance dig", 1), ("stop", 0)])
def test_snow_shamans_level_is_optional_and_comes_in_round_6_too(choice, digging):
    game = scenario(position={"round": 6}, snowshamans="A1", witches="A3")
    assert change(game, f"pass. {choice}") == {}
    assert me(game).digging == digging


def test_snow_shamans_get_no_vp_for_a_towns_level():
    game = scenario(snowshamans="A1:TP A2:TP A3 A4")
    assert change(game, "upgrade A3 to TP. +TW7")["vp"] == 4
    assert me(game).shipping == 1


def test_snow_shamans_stronghold_builds_once_in_each_ice_field():
    terrain = dict.fromkeys(("A1", "A2", "C1", "I1", "I2"), "ice")
    shamans = player("A3:TP", bridges=["A3:C1"])
    game = scenario("SCORE3", terrain=terrain, snowshamans=shamans)
    take(game, "upgrade A3 to SH", "build A1", "build I2")
    assert listed(game, "build") == {"build C1"}  # a bridge joins no fields
    assert change(game, "build C1") == {"vp": 2}
    assert (me(game).vp, me(game).workers, game.decision) == (26, 16, "action")


# Firewalkers


def test_firewalkers_pay_vp_down_to_their_floor():
    game = scenario(firewalkers=player("A3", vp=20, floor=15), engineers=player("I3", passed=True))
    refused(game, "build A2", "costs 6 VP and they stand 5 above their floor")
    assert change(game, "build A4") == {"vp": -4, "workers": -1, "coins": -2}
    assert game["A4"].terrain == "volcano"
    game = scenario(firewalkers=player("A3", vp=20, floor=14))
    assert change(game, "transform A2 to volcano") == {"vp": -6}


def test_firewalkers_raise_their_floor_for_power():
    game = scenario(firewalkers="A3")
    assert change(game, "convert 4FLOOR to 4PW") == {}
    assert (me(game).holdings.floor, me(game).power) == (20, (1, 11, 0))
    refused(game, "convert 1FLOOR to 1PW", "cannot rise above their VP")


def test_firewalkers_floor_becomes_a_coin_only_in_a_replay():
    refused(scenario(firewalkers="A3"), "convert 2FLOOR to 1C", "BGA's logs")
    game = scenario(rules={"leniencies": ["loose-floor-coin"]}, firewalkers="A3")
    assert change(game, "convert 2FLOOR to 1C") == {"coins": 1}
    assert (me(game).holdings.floor, me(game).power) == (18, (5, 7, 0))


@pytest.mark.parametrize(("floor", "after"), [(16, 8), (5, 0)])
def test_firewalkers_spades_lower_the_floor(floor, after):
    game = scenario("SCORE1", firewalkers=player("A3", floor=floor, power=[0, 0, 6]))
    assert change(game, "action ACT6") == {"vp": 4}
    assert me(game).holdings.floor == after


def test_firewalkers_take_only_the_power_that_their_floor_allows():
    game = scenario(witches="A3", firewalkers=player("A2:SH A4:TP", vp=20, floor=19))
    game.play("upgrade A3 to TP\nleech")
    assert (game.players[1].vp, game.players[1].power) == (19, (3, 9, 0))


def test_firewalkers_score_groups_on_passing_and_their_second_temple_as_income():
    game = scenario(firewalkers=player("A2:SH A3 C1 A6:TE I1:TE", bridges=["A3:C1"]))
    assert me(game).pass_vp == 3
    assert change(game, "pass BON3")["vp"] == 3 + 2


def test_firewalkers_floor_never_counts_at_the_end():
    firewalkers = player("A3", floor=0, coins=0, workers=0, power=[12, 0, 0])
    game = scenario(position={"round": 6}, firewalkers=firewalkers)
    game.play("pass")
    assert me(game).vp_by_source["resources"] == 0


# Kingdom of Ember


def ember(buildings, position=None, terrain=None, **fields):
    return scenario(position=position, terrain=terrain, kingdomofember=player(buildings, **fields))


def test_ember_never_transform_but_build_on_a_volcano():
    game = ember("A3", terrain={"A4": "volcano"}, bonus="BON4")
    assert listed(game, "build") | listed(game, "transform") == {"build A4"}
    assert "C1" not in game.reachable(0)


def test_embers_upgrade_gives_power_and_lava_under_a_dwelling():
    game = ember("A1 A3 A5:TP", power=[12, 0, 0])
    take(game, "upgrade A1 to TP")
    assert listed(game, "choose") == {"choose A3"} and "done" not in listed(game)
    game.play("choose A3")
    assert (me(game).holdings.lava, me(game).power) == ({"A3": 1}, (11, 1, 0))
    refused(game, "upgrade A3 to TP", "dwelling with lava")


def test_embers_lava_is_lost_without_a_dwelling():
    game = ember("A1", power=[12, 0, 0])
    game.play("upgrade A1 to TP")
    assert (me(game).holdings.lava, me(game).power, game.decision) == ({}, (11, 1, 0), "action")


def test_embers_stronghold_gives_two_more_for_any_building_which_keeps_it():
    game = ember("A1:TP A3 A5:TP")
    game.play("upgrade A1 to SH. choose A1. choose A5")
    assert listed(game, "choose") == {"choose A3"}
    game.play("choose A3\nupgrade A5 to TE. choose A3. +FAV1")
    assert me(game).holdings.lava == {"A1": 1, "A3": 2, "A5": 1}


def test_embers_spades_become_lava():
    game = scenario("SCORE1", kingdomofember=player("A3", power=[0, 0, 6]))
    assert change(game, "action ACT6. choose A3. choose A3") == {"vp": 4}
    game = scenario("SCORE2", kingdomofember=player("A3", cults=[0, 0, 4, 0]))
    game.play("pass BON3")
    assert (game.phase, listed(game)) == ("cult_bonus", {"choose A3"})


def test_embers_flow_moves_a_building_with_its_lava():
    game = scenario("SCORE3", kingdomofember=player("A4", lava={"A4": 4}), engineers="B1")
    assert change(game, "action ACTV. choose A4. choose A3. choose A2. stop") == {}
    assert (me(game).buildings, me(game).holdings.lava) == ({"A2": "D"}, {"A2": 1})  # gray takes 2
    assert [game[hex].terrain for hex in ("A4", "A3", "A2")] == ["volcano"] * 3
    assert game.offers == ()


def test_embers_flow_enters_no_volcano_ice_or_building_and_ends_on_land():
    game = ember("A4 B2", terrain={"A3": "ice", "A5": "volcano"}, lava={"A4": 2})
    take(game, "action ACTV", "choose A4")
    assert listed(game, "choose") == {"choose r1"} and "stop" not in listed(game)
    take(game, "choose r1")
    assert listed(game, "choose") == {"choose C1"} and "stop" not in listed(game)
    game = ember("A4 B2", terrain={"A3": "ice", "A5": "volcano"}, lava={"A4": 1})
    refused(game, "action ACTV", "lava enough")


def test_embers_flow_over_a_river_may_leave_a_bridge():
    game = ember("A4", lava={"A4": 2})
    take(game, "action ACTV", "choose A4", "choose r1", "choose C1", "stop")
    assert listed(game, "bridge") == {"bridge A3:C1", "bridge B2:C1"} and "-BRIDGE" in listed(game)
    assert change(game, "bridge A3:C1") == {}
    assert game["r1"].terrain == "river" and me(game).bridges == (("A3", "C1"),)


def test_embers_town_tile_lies_under_a_strongest_building_which_stays():
    game = ember("A1:TP A2:TP A3:TP A6", lava={"A1": 1, "A6": 2})
    game.play("action ACTV. choose A6. choose A5. choose A4. stop")
    assert listed(game) == {"choose A1", "choose A2", "choose A3"}
    game.play("choose A1. +TW1")
    refused(game, "action ACTV", "town tile")


def test_embers_town_stays_one_and_what_flows_away_is_free():
    built = "A1:SH A2 A3:TP A4:TP A5:TP A6"
    game = ember(built, {"town_marks": ["A1"]}, lava={"A2": 1}, towns=["TW1"])
    game.play("action ACTV. choose A2. choose B1. stop")
    assert listed(game) == {"choose A3", "choose A4", "choose A5"}
    assert game["A1"].in_town


# Geologists


def geologists(marks, **fields):
    return player("A4", color="blue", marks=marks, **fields)


def test_geologists_build_on_an_open_colour_and_mark_it():
    game = scenario(geologists=geologists(["blue"]))
    assert listed(game, "build") | listed(game, "transform") == {"build A3"}
    game.play("build A3")
    assert (game["A3"].terrain, me(game).holdings.marks) == ("green", ("blue", "green"))
    assert listed(game, "build") == {"build A2"}
    refused(game, "build A5", "the open colours are black and gray")


def test_geologists_without_marks_build_on_their_start_colour_alone():
    terrain = {"A5": "blue"}
    assert listed(scenario(terrain=terrain, geologists=geologists([])), "build") == {"build A5"}
    assert not listed(scenario(terrain=terrain, geologists=geologists(["red"])), "build A5")


def test_geologists_seventh_mark_takes_all_off():
    game = scenario(geologists=geologists(["gray", "red", "yellow", "brown", "black", "blue"]))
    game.play("build A3")
    assert me(game).holdings.marks == ()


def test_geologists_spades_change_an_end_of_the_arc():
    game = scenario("SCORE1", geologists=geologists(["red", "yellow", "brown"], power=[0, 0, 6]))
    take(game, "action ACT6")
    assert listed(game, "mark") == {"mark gray", "mark black"}
    assert listed(game, "unmark") == {"unmark red", "unmark brown"}
    game.play("unmark red. stop")
    assert (me(game).holdings.marks, me(game).vp) == (("yellow", "brown"), 24)


def test_geologists_stronghold_changes_a_mark_without_score():
    game = scenario("SCORE1", geologists=player("A4:SH", color="blue"))
    assert change(game, "action ACTJ. unmark blue") == {}
    assert me(game).holdings.marks == ()


def test_only_the_changelings_first_colour_is_dear_to_a_volcano():
    others = {"changelings": {"colors": ["gray", "blue", "red"]}, "geologists": {"color": "gray"}}
    for (faction, fields), gray in zip(others.items(), (6, 4), strict=True):
        for hex, vp in (("A2", gray), ("A4", 4)):
            game = scenario(firewalkers=player("A3", floor=0), **{faction: fields})
            assert change(game, f"transform {hex} to volcano") == {"vp": -vp}


# Changelings

A, B, C = "blue", "green", "yellow"


def changelings(buildings, tile="SCORE9", terrain=None, **fields):
    return scenario(
        tile, terrain=terrain, changelings=player(buildings, colors=[A, B, C], **fields)
    )


def rows(game):
    letters = {A: "A", B: "B", C: "C"}
    return ["".join(map(letters.get, row)) for row in me(game).holdings.rows.values()]


def test_changelings_rows_at_the_start():
    game = changelings("")
    assert (rows(game), me(game).holdings.ninth) == (["ABCABCAB", "ACBA", "CAB"], C)


def test_changelings_build_the_first_of_the_row_on_its_colour():
    game = changelings("A4 A3")
    assert change(game, "build A5") == {"workers": -1, "coins": -2}
    assert change(game, "build A2") == {"workers": -7, "coins": -2}  # gray to blue
    assert (game["A2"].terrain, rows(game)[0]) == (A, "BCAB")


def test_changelings_upgrade_by_colour_and_pieces_return_to_the_front():
    game = changelings("A4 A3 A5")
    assert listed(game, "upgrade") == {"upgrade A4 to TP"}
    game.play("upgrade A4 to TP\nupgrade A5 to TP")
    assert rows(game) == ["CAABCAB", "BA", "CAB"]
    assert listed(game, "upgrade") == {"upgrade A3 to TP", "upgrade A5 to TE"}
    game.play("upgrade A5 to TE. +FAV1")
    assert rows(game) == ["CAABCAB", "CBA", "AB"]
    assert listed(changelings("A4:TP A3:TP"), "upgrade A3 to SH")
    assert listed(changelings("A4:TE A3:TE"), "upgrade") == {"upgrade A4 to SA"}


def test_changelings_dig_the_short_way_over_any_colour():
    game = changelings("A4")
    assert change(game, "transform A3 to black") == {"workers": -6}  # over blue


def test_any_of_the_changelings_colours_counts_as_home_for_two_spades():
    game = changelings("A4", terrain={"A5": "red", "B2": "red"}, power=[0, 0, 6])
    take(game, "action ACT6", "transform A3 to gray")
    assert listed(game, "transform A5") == {"transform A5 to yellow"}


def test_changelings_ninth_dwelling_needs_the_stronghold_and_gives_two_workers():
    assert changelings("A4").preview(changelings("A4").parse("build A5")).spades == 3  # to green
    game = changelings("A4 A3:SH")
    assert me(game).income.workers == 2
    assert change(game, "build A5") == {"workers": -1, "coins": -2}
    assert (me(game).holdings.ninth, rows(game)[0], me(game).income.workers) == (None, "BCABCAB", 4)


@pytest.mark.parametrize(
    ("place", "row", "ninth"), [("row", "ABCAB", C), ("ninth", "CABCAB", None)]
)
def test_changelings_choose_the_piece_if_both_fit(place, row, ninth):
    game = changelings("A4 A10 A3:SH")
    game.play(f"build A5. piece {place}")
    assert (rows(game)[0], me(game).holdings.ninth) == (row, ninth)


@pytest.mark.parametrize(
    ("place", "row", "ninth"), [("row", "ABCABCAB", None), ("ninth", "BCABCAB", A)]
)
def test_changelings_choose_where_a_dwelling_returns(place, row, ninth):
    game = changelings("A4 A3:SH")
    game.play(f"build A5\nupgrade A4 to TP. piece {place}")
    assert (rows(game)[0], me(game).holdings.ninth) == (row, ninth)


def test_changelings_dwelling_returns_to_the_ninth_space_if_the_row_is_full():
    game = changelings("A4 A3:SH", ninth=None)
    game.play("upgrade A4 to TP")
    assert (game.decision, me(game).holdings.ninth) == ("action", A)
