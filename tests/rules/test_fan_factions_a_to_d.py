"""The fourteen fan factions with a home colour, from Architects to Dynion Geifr."""

import pytest

from scenarios import change, listed, player, refused, scenario, take

LAST = {"round": 6}


def me(game):
    return game.players[0]


def at_the_end(**players):
    """The VP that the first player gets for goods."""
    game = scenario(position=LAST, **players)
    game.play("pass")
    return me(game).vp_by_source["resources"]


# Architects


def test_architects_build_a_bridge_for_a_priest_again_and_again():
    game = scenario(architects=player("C2", priests=4, power=[0, 0, 3]))
    assert change(game, "action ACTB. bridge C2:D3") == {"priests": -1}
    game.play("action ACT1. bridge C2:D4\naction ACTB. bridge C2:E5\naction ACTB")
    assert listed(game, "bridge") == set()  # ACT1 has used one of the three pieces


def test_architects_bridges_add_strength_with_one_end_but_no_building():
    game = scenario(architects=player("A1:TP A2:TP A3 A4", priests=1))
    game.play("action ACTB. bridge A3:C1")
    assert (game.decision, listed(game)) == ("town_site", {f"choose A{n}" for n in range(1, 5)})
    game.play("choose A4. +TW1")
    assert me(game).holdings.town_tiles == ("A4",)
    game = scenario(architects=player("A1:TP A2:TP A3:TP", priests=1))
    game.play("action ACTB. bridge A3:C1")
    assert game.turn.towns == 0


def test_architects_bridges_add_nothing_to_offers():
    game = scenario(
        witches="A5", architects=player("A3", bridges=["A3:C1"]), terrain={"A4": "green"}
    )
    game.play("build A4")
    assert [it.power for it in game.offers] == [1]


def test_architects_save_a_spade_for_each_bridge_if_they_build():
    def architects(**more):
        return scenario("SCORE1", architects=player("B1 B2", **more))

    # C1 is black, three spades from red.
    both = ["B1:C1", "B2:C1"]
    assert change(architects(bridges=both), "build C1") == {"workers": -4, "coins": -2, "vp": 2}
    assert change(architects(bridges=both[:1]), "build C1")["workers"] == -7
    assert change(architects(bridges=both), "transform C1 to red") == {"workers": -9, "vp": 6}
    game = architects(bridges=both, power=[0, 0, 4])
    assert change(game, "action ACT5. build C1") == {"workers": -1, "coins": -2, "vp": 2}


def test_architects_saving_goes_down_to_nothing():
    game = scenario("SCORE1", architects=player("D4", bridges=["C2:D4"]))
    assert change(game, "build C2") == {"workers": -1, "coins": -2}
    assert game["C2"].terrain == "red"


def test_architects_get_no_saving_on_a_cult_bonus():
    architects = player("D4", bridges=["C2:D4"], cults=[0, 0, 4, 0])
    game = scenario("SCORE2", terrain={"C2": "green"}, architects=architects)
    game.play("pass BON3")
    assert listed(game, "transform C2") == {"transform C2 to gray", "transform C2 to blue"}


def test_architects_move_a_bridge_once_a_round_for_3_vp():
    game = scenario(architects=player("C2:SH", bridges=["C2:D3"]))
    take(game, "action ACTM", "bridge C2:D3")
    assert listed(game, "bridge") == {"bridge C2:D4", "bridge C2:E5"}
    assert change(game, "bridge C2:E5") == {"vp": 3}
    assert me(game).bridges == (("C2", "E5"),)
    refused(game, "action ACTM", "used it this round")
    refused(scenario(architects="C2:SH"), "action ACTM", "no bridge on the map")


def test_architects_move_must_leave_each_town_tile_supported():
    architects = player("A2:SH A3:TP A4 C1", bridges=["A3:C1"], towns=["TW1"])
    game = scenario(architects=architects, position={"town_marks": ["A2"]})
    refused(game, "action ACTM", "town tiles supported")
    lenient = {"leniencies": ["loose-bridge-move"]}
    game = scenario(rules=lenient, architects=architects, position={"town_marks": ["A2"]})
    game.play("action ACTM. bridge A3:C1. bridge B1:C1")
    assert (game["A3"].in_town, game["C1"].in_town) == (True, False)


def test_architects_part_that_is_cut_off_founds_a_town():
    built = "E3:SH E4:TP E2 E1 G1:TP H3:TP I3:TP I4"
    architects = player(built, bridges=["E4:G1"], towns=["TW1"])
    game = scenario(architects=architects, position={"town_marks": ["E3"]})
    game.play("action ACTM. bridge E4:G1. bridge F3:G1")
    assert listed(game) == {"choose G1", "choose H3", "choose I3", "choose I4"}


# Archivists


@pytest.mark.parametrize("tile", ["SCORE2", "SCORE4", "SCORE9"])
def test_archivists_get_no_cult_bonus(tile):
    slots = {"cult_slots": {"FIRE": ["archivists"]}}
    game = scenario(tile, position=slots, archivists=player("A5", cults=[8, 8, 8, 8]))
    assert change(game, "pass BON8") == {"workers": 3, "priests": 1}  # the income alone
    assert game.round == 2


def test_archivists_gain_2_power_for_each_coin_on_a_tile():
    position = {"bonus_coins": {"BON3": 2}}
    game = scenario(position=position, archivists=player("A5", power=[12, 0, 0]), witches="A3")
    assert change(game, "pass BON3") == {"coins": 2}
    assert me(game).power == (8, 4, 0)


def test_archivists_take_two_tiles_before_they_return_theirs():
    archivists = player("A5:SH A6:TP", bonus="BON6", second_bonus="BON7")
    game = scenario(archivists=archivists, witches="A3")
    assert change(game, "pass BON3") == {"vp": 4 + 2}
    assert game.decision == "bonus"
    assert not {"pass BON6", "pass BON7", "done"} & listed(game)
    game.play("pass BON8")
    assert (me(game).bonus, me(game).holdings.second_bonus) == ("BON3", "BON8")
    assert me(game).income == (6 + 2, 2, 1, 2 + 1)
    assert {"BON6", "BON7"} <= set(game.bonus_supply) and game.current_player == 1


def test_archivists_second_tile_works_in_full():
    game = scenario(archivists=player("B3:SH", bonus="BON4", second_bonus="BON1"))
    assert "action BON1" in listed(game)
    game = scenario(archivists=player("B3:SH", bonus="BON1", second_bonus="BON4"))
    assert "C3" in game.reachable(0)


def test_archivists_stronghold_brings_no_tile_until_they_pass():
    game = scenario(archivists=player("A5:TP", bonus="BON6"))
    game.play("upgrade A5 to SH")
    assert (game.decision, me(game).holdings.second_bonus) == ("action", None)


def test_archivists_convert_after_passing_on_bga():
    archivists = player("A5", power=[0, 2, 0])
    position = {"bonus_coins": {"BON3": 1}}
    game = scenario(rules={"bga": True}, position=position, archivists=archivists, witches="A3")
    assert change(game, "pass BON3. convert 2PW to 2C") == {"coins": 3}


# Atlanteans


def test_atlanteans_build_bridges_for_two_workers():
    game = scenario(atlanteans=player("E4:SH", towns=["TW1"], bonus="BON6"))
    assert change(game, "action ACTE. bridge E4:G1") == {"workers": -2}
    assert me(game).pass_vp == 4


def test_atlanteans_get_shipping_at_7_and_no_second_town():
    game = scenario("SCORE2", atlanteans=player("A4:SH A3 A2 A1", towns=["TW1"], favors=["FAV5"]))
    assert me(game).holdings.town_rewards == 0  # FAV5 does not lower it to 6
    assert change(game, "upgrade A3 to TP")["vp"] == 2
    assert (me(game).shipping, me(game).keys, game.turn.towns) == (1, 1, 0)
    at_top = scenario(atlanteans=player("A4:SH A3 A2 A1", towns=["TW1"], shipping=3))
    assert "vp" not in change(at_top, "upgrade A3 to TP")


def test_atlanteans_get_several_rewards_at_once_when_towns_join():
    built = "A4:SH A3 A2 A6:SA A7:TP A8:TP A9:TP A10"  # 5, and a town of 10
    atlanteans = player(built, towns=["TW1", "TW2"], cults=[1, 1, 0, 0], power=[12, 0, 0])
    game = scenario(terrain={"A5": "blue"}, atlanteans=atlanteans)
    assert change(game, "build A5")["vp"] == 2 + 20
    assert (me(game).cults, me(game).power) == ((3, 3, 2, 2), (10, 2, 0))
    assert "vp" not in change(game, "upgrade A5 to TP")


def test_atlanteans_choose_where_a_short_key_goes():
    atlanteans = player("A4:SH A3:TP A2:TP A1 A5", towns=["TW1"], cults=[8, 8, 0, 0])
    game = scenario(atlanteans=atlanteans)
    game.play("upgrade A5 to TP")
    assert listed(game) == {"use-key FIRE", "use-key WATER"}


def test_atlanteans_found_other_towns_as_usual():
    game = scenario(atlanteans=player("E4:SH A1:TP A2:TP A3 A4", towns=["TW1"]))
    game.play("upgrade A3 to TP")
    assert game.turn.towns == 1


# Chash Dallah


def test_chash_dallah_climb_their_income_track():
    game = scenario(chashdallah="A3")
    assert me(game).income == (2, 2, 0, 0)
    for vp, (coins, workers) in enumerate([(2, 1), (4, 1), (4, 2), (6, 2)], 1):
        assert change(game, "action ACTI") == {"vp": vp, "coins": -2, "workers": -2}
        assert me(game).income == (coins, 2 + workers, 0, 0)
    refused(game, "action ACTI", "top of the income track")


def test_chash_dallah_pay_for_power_actions_in_coins_with_their_stronghold():
    refused(scenario(chashdallah="A3"), "action ACT4 for coins", "needs their stronghold")
    game = scenario(chashdallah=player("A3:SH", coins=4, power=[5, 4, 3]))
    refused(game, "action ACT6 for coins", "costs 6 coins")
    assert change(game, "action ACT4 for coins") == {"coins": 3}
    assert (me(game).power, game.power_actions_used) == ((5, 4, 3), ("ACT4",))
    refused(game, "action ACT4 for coins", "taken this round")


# Children of the Wyrm


@pytest.mark.parametrize(
    ("built", "command", "workers", "coins"),
    [
        ("A9", "build A8", 1, 1),
        ("A8", "upgrade A8 to TP", 2, 3),
        ("A8:TP", "upgrade A8 to TE", 2, 4),
        ("A8:TP", "upgrade A8 to SH", 4, 5),
        ("A8:TE", "upgrade A8 to SA", 4, 5),
    ],
)
def test_children_pay_half_the_coins_with_a_neighbour(built, command, workers, coins):
    for neighbor, due in (("A7", coins), ("A1", 2 * coins)):
        for held in (due, due - 1):
            game = scenario("SCORE1", childrenofthewyrm=player(built, coins=held), witches=neighbor)
            assert (command in listed(game)) == (held == due)
        game = scenario("SCORE1", childrenofthewyrm=built, witches=neighbor)
        assert change(game, command) == {"workers": -workers, "coins": -due}


@pytest.mark.parametrize(("vp", "power", "paid"), [(20, 5, 3), (1, 3, 1), (0, 2, 0)])
def test_children_take_two_power_for_nothing(vp, power, paid):
    children = player("A2:SH A4:TP", vp=vp, power=[12, 0, 0])
    game = scenario(witches="A3", childrenofthewyrm=children)
    game.play("upgrade A3 to TP\nleech")
    assert (game.players[1].power[1], game.players[1].vp) == (power, vp - paid)


@pytest.mark.parametrize(("held", "after"), [(7, (0, 4, 2)), (3, (0, 0, 2)), (2, (0, 0, 1))])
def test_children_move_two_tokens_with_a_burn(held, after):
    game = scenario(childrenofthewyrm=player("A8", power=[0, held, 0]))
    game.play("burn 1")
    assert me(game).power == after


def test_children_burn_better_in_auto_payment_and_final_scoring():
    game = scenario(position={"payment": "auto"}, childrenofthewyrm=player("A8", power=[6, 6, 0]))
    game.play("action ACT4")
    assert me(game).power == (10, 0, 0)
    assert at_the_end(childrenofthewyrm=player("A8", coins=1, workers=0, power=[0, 8, 0])) == 2


def test_children_get_their_burnt_tokens_back():
    game = scenario(childrenofthewyrm=player("A8:TP", power=[2, 3, 1]))
    game.play("upgrade A8 to SH")
    assert me(game).power == (8, 3, 1)


def test_children_put_tokens_on_the_river_from_the_lowest_bowl():
    game = scenario(childrenofthewyrm=player("A2:SH", power=[1, 5, 6]))
    take(game, "action ACTR")
    assert listed(game, "choose") == {"choose r0"} and "stop" in listed(game)
    game.play("choose r0. choose r1")
    assert (me(game).power, me(game).holdings.river_tokens) == ((0, 4, 6), ("r0", "r1"))
    assert {"A4", "B2", "C1"} <= set(game.reachable(0))
    refused(game, "action ACTR", "used it this round")


def test_childrens_chain_serves_towns_and_networks():
    game = scenario(childrenofthewyrm="A1:TP A2:SH B2 A5")
    game.play("action ACTR. choose r0. choose r1")
    assert (game.turn.towns, game.largest_network(0)) == (1, 4)


def test_childrens_chain_serves_them_alone():
    children = player("A2", river_tokens=["r0", "r1"])
    game = scenario("SCORE1", childrenofthewyrm=children, witches="B2")
    assert change(game, "upgrade A2 to TP")["coins"] == -3
    assert game.offers == ()
    assert change(game, "upgrade B2 to TP")["coins"] == -6
    assert [(it.target, it.power) for it in game.offers] == [(0, 2)]


def test_shipping_does_not_start_from_a_token():
    game = scenario(childrenofthewyrm=player("A2", shipping=1, river_tokens=["r0", "r1"]))
    assert "C2" not in game.reachable(0)


# Conspirators


def test_conspirators_get_2_coins_with_each_favor_tile():
    game = scenario("SCORE1", conspirators="A2:TP A3:TP")
    assert change(game, "upgrade A2 to TE. +FAV1")["coins"] == -5 + 2
    assert change(game, "upgrade A3 to SH. +FAV2")["coins"] == -6 + 2


def test_conspirators_exchange_a_tile_and_earn_the_power_again():
    conspirators = player("A2:SH", favors=["FAV5", "FAV11"], cults=[5, 0, 1, 0], power=[12, 0, 0])
    game = scenario(conspirators=conspirators)
    take(game, "action ACTF", "-FAV5")
    assert (me(game).cults[0], me(game).power) == (3, (12, 0, 0))
    assert not {"+FAV5", "+FAV11"} & listed(game)
    assert change(game, "+FAV1") == {"coins": 2}
    assert (me(game).favors, me(game).cults[0], me(game).power) == (
        ("FAV1", "FAV11"),
        6,
        (10, 2, 0),
    )
    assert game.favor_supply["FAV5"] == 3
    refused(game, "action ACTF", "used it this round")


def test_conspirators_get_the_key_back_for_leaving_10():
    game = scenario(conspirators=player("A2:SH", favors=["FAV1"], cults=[10, 0, 0, 0], keys=0))
    game.play("action ACTF. -FAV1. +FAV2")
    assert (me(game).cults, me(game).keys) == ((7, 3, 0, 0), 1)


def test_conspirators_towns_come_and_stay_with_fav5():
    game = scenario(conspirators=player("A1 A2:SH A3 A4", favors=["FAV9"], cults=[1, 0, 0, 0]))
    game.play("action ACTF. -FAV9. +FAV5. +TW1\npass BON3\ngiants: pass BON5")
    game.play("action ACTF. -FAV5. +FAV9")
    assert game["A1"].in_town and me(game).towns == ("TW1",)


def test_conspirators_use_fav6_once_a_round():
    game = scenario(conspirators=player("A2:SH A3:TP", favors=["FAV6"], cults=[0, 2, 0, 0]))
    game.play("action FAV6. +AIR\naction ACTF. -FAV6. +FAV1\nupgrade A3 to TE. +FAV6")
    refused(game, "action FAV6", "used it this round")


# Djinn


def test_djinn_swap_two_cults_for_a_lamp_and_no_power():
    game = scenario(djinn=player("A5", cults=[7, 2, 2, 0], power=[12, 0, 0], lamps=1, priests=1))
    take(game, "action ACTD")
    assert "swap WATER:EARTH" not in listed(game) and len(listed(game, "swap")) == 5
    game.play("swap FIRE:WATER")
    assert (me(game).cults, me(game).power) == ((2, 7, 2, 0), (12, 0, 0))
    refused(game, "action ACTD", "no lamp")
    game.play("send p to FIRE for 3")
    assert me(game).power == (9, 3, 0)


def test_djinn_move_a_10_only_to_a_free_10_and_keep_their_keys():
    djinn = player("A5", cults=[10, 0, 0, 0], keys=0)
    game = scenario(djinn=djinn, witches=player("A3", cults=[0, 10, 0, 0]))
    take(game, "action ACTD")
    assert listed(game, "swap") == {"swap FIRE:EARTH", "swap FIRE:AIR"}
    game.play("swap FIRE:AIR")
    assert (me(game).cults, me(game).keys) == ((0, 0, 0, 10), 0)


@pytest.mark.parametrize(("built", "vp"), [("A5", 0), ("A5:SH", 3)])
def test_djinn_score_their_priests_on_passing(built, vp):
    position = {"cult_slots": {"FIRE": [0, 0], "AIR": [1, 0]}, **LAST}
    game = scenario(position=position, djinn=built, witches="A3")
    assert change(game, "pass").get("vp", 0) == vp


# Dynion Geifr


@pytest.mark.parametrize(
    ("built", "towns"),
    [("A1", 0), ("A1 A3", 0), ("A1 A3 A4", 1), ("A1:SH A3", 1), ("A1:SA A3", 1), ("A1:SH", 0)],
)
def test_dynion_geifr_found_a_town_with_any_four(built, towns):
    game = scenario(dyniongeifr=built)
    assert me(game).favors == ("FAV5",)
    game.play("build A2")
    assert game.turn.towns == towns


def test_dynion_geifr_need_three_even_with_both_great_buildings():
    game = scenario(dyniongeifr="A1:SH A2:TE")
    game.play("upgrade A2 to SA")
    assert game.turn.towns == 0


def test_dynion_geifr_are_offered_2_for_any_building():
    game = scenario(witches="A3", dyniongeifr="A2 A4:SH")
    game.play("upgrade A3 to TP")
    assert game.offers[0].power == 4


def test_dynion_geifr_convert_a_priest_to_two_workers_and_two_coins():
    game = scenario(dyniongeifr=player("A2", priests=2))
    assert listed(game, "convert 1P ") == {"convert 1P to 2W+2C"}
    assert change(game, "convert 2P to 4W+4C") == {"priests": -2, "workers": 4, "coins": 4}
    assert at_the_end(dyniongeifr=player("A2", coins=0, workers=0, priests=3, power=[0, 0, 0])) == 4


@pytest.mark.parametrize("means", [{"priests": 1, "power": [9, 0, 0]}, {"power": [4, 0, 5]}])
def test_dynion_geifr_auto_payment_builds_from_one_priest(means):
    geifr = player("A1", coins=0, workers=0, **means)
    game = scenario(position={"payment": "auto"}, dyniongeifr=geifr)
    game.play("build A2")
    assert (me(game).coins, me(game).workers, me(game).priests, me(game).power[2]) == (0, 0, 0, 0)


@pytest.mark.parametrize(("held", "after"), [(0, 2), (6, 7)])
def test_dynion_geifr_stronghold_gives_two_priests(held, after):
    game = scenario(dyniongeifr=player("A2:TP", priests=held))
    game.play("upgrade A2 to SH")
    assert me(game).priests == after
