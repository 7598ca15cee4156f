"""Corners of the fourteen fan factions with a home colour, and where they meet other factions."""

import pytest

import terramystica as tm
from scenarios import change, listed, player, refused, scenario, take

AUTO = {"payment": "auto"}
SIX_ON_THE_CULTS = {"cult_slots": {"FIRE": [0, 0, 0], "AIR": [0, 0, 0]}}


def me(game):
    return game.players[0]


@pytest.mark.parametrize("faction", [*list(tm.Faction)[20:34], "firewalkers", "selkies"])
def test_shipping_has_the_standard_price_and_three_levels(faction):
    game = scenario(**{faction: player("A1:SH", priests=4)})
    for vp in (2, 3, 4):
        assert change(game, "advance ship") == {"vp": vp, "coins": -4, "priests": -1}
    assert "advance ship" not in listed(game)


@pytest.mark.parametrize(
    ("faction", "digging", "workers"),
    [("chashdallah", 0, 3), ("timetravellers", 0, 3)]
    + [("snowshamans", level, 3 - level) for level in range(3)],
)
def test_the_price_of_a_spade(faction, digging, workers):
    game = scenario(**{faction: player("A3", digging=digging)})
    assert change(game, "transform A2 to red") == {"workers": -workers}


# Architects


def test_architects_spend_one_of_two_free_spades_elsewhere_and_still_save():
    architects = player("B1 B2", bridges=["B1:C1", "B2:C1"], power=[0, 0, 6])
    game = scenario("SCORE1", architects=architects)
    commands = "action ACT6. transform A5 to red. build C1"
    assert change(game, commands) == {"vp": 4, "workers": -1, "coins": -2}
    assert game["A5"].terrain == game["C1"].terrain == "red"


def test_architects_save_with_bon1_but_not_by_an_opponents_bridge():
    game = scenario(architects=player("B2", bridges=["B2:C1"], bonus="BON1"))
    assert change(game, "action BON1. build C1") == {"workers": -4, "coins": -2}
    game = scenario(architects="D3", witches=player("A3", bridges=["A3:C1"]))
    assert change(game, "build C1") == {"workers": -10, "coins": -2}


def test_architects_count_a_bridge_within_the_group_once():
    game = scenario(architects=player("A2 A3 A4 C1", bridges=["A3:C1"]))
    game.play("upgrade A2 to TP")
    assert game.turn.towns == 0
    game.play("upgrade A3 to TP")
    assert game.turn.towns == 1


@pytest.mark.parametrize(("favors", "may_leave"), [([], False), (["FAV5"], True)])
def test_architects_town_needs_only_6_with_fav5_after_a_move(favors, may_leave):
    architects = player("A1:SH A2 A3 A4 C2", bridges=["A3:C1"], towns=["TW1"], favors=favors)
    game = scenario(architects=architects, position={"town_marks": ["A1"]})
    assert ("action ACTM" in listed(game)) == may_leave  # every other site is away from the town


def test_architects_move_tests_no_group_away_from_both_sites():
    architects = player("I1 C2:SH", bridges=["C2:D3"], towns=["TW1"])
    game = scenario(architects=architects, position={"town_marks": ["I1"]})
    assert change(game, "action ACTM. bridge C2:D3. bridge C2:E5") == {"vp": 3}
    assert game["I1"].in_town


def test_a_moved_bridge_takes_the_neighbours_discount_with_it():
    game = scenario(architects=player("C2:SH", bridges=["C2:D3"]), witches="D3")
    game.play("action ACTM. bridge C2:D3. bridge C2:E5")
    assert change(game, "upgrade D3 to TP")["coins"] == -6


# Archivists


def test_archivists_get_power_for_both_tiles_and_take_none_in_round_6():
    archivists = player("A5:SH", power=[12, 0, 0])
    position = {"bonus_coins": {"BON3": 1, "BON8": 2}}
    game = scenario(position=position, archivists=archivists, witches="A3")
    assert change(game, "pass BON3. pass BON8") == {"coins": 3}
    assert me(game).power == (6, 6, 0)
    archivists = player("A5:SH A6", bonus="BON9", second_bonus="BON6")
    game = scenario(position={"round": 6}, archivists=archivists, witches="A3")
    assert change(game, "pass") == {"vp": 1 + 4}
    assert game.current_player == 1


@pytest.mark.parametrize("auction", ["open", "fast"])
def test_the_archivists_tile_comes_in_an_auction_too(auction):
    rules = tm.Rules(fan_factions=True, auction=auction)
    game = tm.Game(factions=["archivists", "dyniongeifr"], rules=rules, seed=1)
    while game.phase == "auction":
        game.apply(game.legal_actions()[0])
    assert len(game.bonus_supply) == 2 + 4 and not any(game.bonus_supply.values())
    assert [it.favors for it in game.players if it.faction == "dyniongeifr"] == [("FAV5",)]


# Atlanteans


def test_atlanteans_get_a_reward_by_a_bridge():
    game = scenario(atlanteans=player("A3:SH A4:TP C1:TP", towns=["TW1"]))
    assert change(game, "action ACTE. bridge A3:C1") == {"workers": -2, "vp": 2}
    assert (me(game).shipping, game.turn.towns) == (1, 0)


@pytest.mark.parametrize(("built", "vp"), [("A7", 0), ("A7:TP", 20)])
def test_atlanteans_last_reward_comes_at_16(built, vp):
    atlanteans = player(f"A1:TE A2:TE A3:TP A4:SH A5:SA A6 {built}", towns=["TW1"])
    game = scenario(atlanteans=atlanteans)
    assert change(game, "upgrade A6 to TP").get("vp", 0) == vp


def test_the_chaos_magicians_place_first_if_they_sit_before_the_atlanteans():
    game = tm.Game(factions=["chaosmagicians", "atlanteans"], seed=1)
    game.play("chaosmagicians: build A6")
    assert change(game, "upgrade A4 to SH. +TW7") == {"vp": 4 + 2}
    assert game.players[1].shipping == 1


# Chash Dallah


def test_chash_dallah_buy_spades_for_coins_and_never_mix_in_power():
    game = scenario("SCORE1", chashdallah=player("A3:SH", coins=6, power=[12, 0, 0]))
    assert change(game, "action ACT5 for coins. build A4") == {"vp": 2, "coins": -6, "workers": -1}
    game = scenario(chashdallah=player("A3:SH", coins=2, power=[0, 0, 2]))
    assert listed(game, "action ACT") == {"action ACTI"}


# Children of the Wyrm


@pytest.mark.parametrize("held", range(13))
def test_childrens_second_bowl_yields_two_thirds_at_the_end(held):
    children = player("A8", coins=0, workers=0, power=[0, held, 0])
    game = scenario(position={"round": 6}, childrenofthewyrm=children)
    game.play("pass")
    assert 3 * me(game).vp_by_source["resources"] + me(game).coins == 2 * held // 3


def test_children_need_two_tokens_to_burn():
    assert not listed(scenario(childrenofthewyrm=player("A8", power=[0, 1, 0])), "burn")


def test_childrens_chain_makes_one_cluster_and_a_cheaper_dwelling():
    position = {"setup": {"final": "connected-clusters"}}
    for tokens, clusters, coins in (([], 2, 2), (["r0", "r1"], 1, 1)):
        children = player("A2 C1", shipping=1, river_tokens=tokens)
        game = scenario(position=position, childrenofthewyrm=children, witches="B2")
        assert me(game).final_tile_measure == clusters
        assert change(game, "build B1")["coins"] == -coins


def test_childrens_tokens_that_do_not_touch_are_two_chains():
    game = scenario(childrenofthewyrm=player("A2", river_tokens=["r0", "r8"]))
    assert "C1" in game.reachable(0) and "C2" not in game.reachable(0)


def test_childrens_tokens_hinder_no_shipping_and_no_bridge():
    children = player("A1", river_tokens=["r0", "r1"])
    game = scenario(witches=player("A3", shipping=1, power=[0, 0, 3]), childrenofthewyrm=children)
    assert "C1" in game.reachable(0)
    game.play("action ACT1. bridge A3:C1")
    assert me(game).bridges == (("A3", "C1"),)


def test_children_may_place_no_token():
    game = scenario(childrenofthewyrm="A2:SH")
    game.play("action ACTR. stop")
    assert (me(game).power, me(game).used) == ((5, 7, 0), ("ACTR",))


# Conspirators


def test_conspirators_get_2_coins_with_the_sanctuarys_tile():
    game = scenario("SCORE1", conspirators="A2:TE")
    assert change(game, "upgrade A2 to SA. +FAV1")["coins"] == -6 + 2


def test_conspirators_lose_the_old_tiles_effect_and_free_the_10():
    conspirators = player("A2:SH", favors=["FAV11"], cults=[0, 0, 10, 0], keys=0)
    witches = player("I1", cults=[0, 0, 9, 0], keys=1, towns=["TW1"], priests=1)
    game = scenario(conspirators=conspirators, witches=witches, position={"town_marks": ["I1"]})
    game.play("action ACTF. -FAV11. +FAV1\nwitches: send p to EARTH for 1")
    assert [it.cults[2] for it in game.players] == [9, 10]
    assert "vp" not in change(game, "build A3")


# Dynion Geifr


@pytest.mark.parametrize(
    "means",
    [
        {"coins": 4, "priests": 0, "power": [0, 0, 10]},
        {"coins": 3, "priests": 1, "power": [0, 0, 5]},
    ],
)
def test_dynion_geifr_auto_payment_uses_their_last_priest_twice(means):
    geifr = player("A2", workers=0, **means)
    game = scenario(position={**AUTO, **SIX_ON_THE_CULTS}, dyniongeifr=geifr)
    game.play("advance dig")
    assert (me(game).digging, me(game).workers, me(game).priests) == (1, 0, 0)
    assert (me(game).coins, me(game).power[2]) == (means["coins"] + 2 - 5, 0)


# Enlightened


def test_enlightened_workers_buy_no_spade():
    assert not listed(scenario(enlightened=player("A3", power=[12, 0, 0])), "transform")


def test_enlightened_bought_spades_score_the_round_tile():
    game = scenario("SCORE1", enlightened=player("A3", power=[0, 0, 6]))
    assert change(game, "transform A4 to brown") == {"vp": 4}


# Goblins


@pytest.mark.parametrize(("built", "steps"), [("A8:SH", 1), ("A8:SA", 2)])
def test_goblins_get_one_step_for_the_stronghold_and_two_for_the_sanctuary(built, steps):
    game = scenario(goblins=built)
    game.play(f"action ACTO. treasure SH{'. +FIRE' * steps}")
    assert (me(game).cults[0], game.decision) == (steps, "action")


# Prospectors


def test_prospectors_bon1_gives_a_priest():
    game = scenario("SCORE1", prospectors=player("A7", bonus="BON1"))
    assert change(game, "action BON1") == {"priests": 1, "vp": 2}


# Time Travellers


def test_time_travellers_move_no_more_than_four_and_in_the_round_of_the_stronghold():
    game = scenario(timetravellers=player("A1:TP", power=[12, 0, 0]))
    game.play("upgrade A1 to SH")
    take(game, "action ACTT")
    assert listed(game, "move") == {f"move-tokens {n}" for n in range(1, 5)}


# Treasurers


def test_treasurers_cannot_spend_what_is_in_the_safe():
    treasurers = player("A6", coins=0, workers=0, power=[12, 0, 0], safe={"coins": 9, "workers": 9})
    game = scenario(position=AUTO, treasurers=treasurers)
    assert listed(game) == listed(game, "pass")


def test_treasurers_priests_in_the_safe_count_against_the_limit():
    game = scenario(treasurers=player("A6", priests=4, safe={"priests": 3}, power=[0, 0, 3]))
    assert change(game, "action ACT2") == {}


def test_treasurers_deposit_their_first_income():
    game = tm.Game(factions=["treasurers", "witches"], setup=tm.Setup(bonus=["BON3", "BON5"]))
    game.play("build A6\nbuild A3\nbuild A10\nbuild A9\npass BON5\npass BON3")
    assert me(game).holdings.depositable == (6, 2, 0, 0)


def test_treasurers_gain_of_an_earlier_turn_stays_out():
    game = scenario(treasurers=player("A6:SH", power=[0, 0, 4]), witches="A1")
    game.play("action ACT4\nwitches: pass BON3")
    refused(game, "deposit 1C", "just gained")


def test_treasurers_deposit_a_conversion_after_passing_on_bga():
    game = scenario(rules={"bga": True}, treasurers="A6:SH", witches="A1")
    game.play("pass BON3. convert 1W to 1C. deposit 1C")
    assert me(game).holdings.safe == (1, 0, 0, 0)


def test_treasurers_deposit_the_last_cult_bonus():
    treasurers = player("A6:SH", cults=[4, 0, 0, 0])
    game = scenario("SCORE4", position={"round": 5}, treasurers=treasurers)
    game.play("pass BON3")
    assert change(game, "deposit 2W") == {"workers": 2, "coins": 6}


# Wisps


def test_wisps_spade_cannot_be_added_to_and_spares_ice():
    game = scenario(terrain={"A5": "ice", "B2": "volcano"}, wisps="A4")
    take(game, "upgrade A4 to TP")
    assert listed(game, "transform") == {"transform A3 to blue", "transform A3 to gray"}


def test_wisps_free_dwelling_can_found_a_town():
    game = scenario(wisps="I1:TP A1:TP A2:TP A3:TP")
    game.play("upgrade I1 to SH. build A4")
    assert game.turn.towns == 1


# What a refusal tells


@pytest.mark.parametrize(
    ("faction", "command", "reason"),
    [
        ("dyniongeifr", "convert 1P to 1W", "1 priest to 2 workers and 2 coins"),
        ("dyniongeifr", "convert 1P to 1C", "1 priest to 2 workers and 2 coins"),
        ("dyniongeifr", "convert 1P to 2W", r"1P to 2W\+2C"),
        ("enlightened", "convert 3PW to 1W", "3 power to 2 workers"),
        ("childrenofthewyrm", "burn 3", "a burn needs 2 tokens in bowl II, which has 1 left"),
    ],
)
def test_a_refusal_names_their_own_rate(faction, command, reason):
    refused(scenario(**{faction: player("A8:SH", priests=1, power=[0, 7, 3])}), command, reason)


def test_the_yield_of_a_priest_may_be_typed_in_either_order():
    game = scenario(dyniongeifr=player("A2", priests=1))
    assert change(game, "convert 1P to 2C+2W") == {"priests": -1, "workers": 2, "coins": 2}


def test_a_fan_faction_among_landscapes_is_told_both_changes():
    rules, both = tm.Rules(landscapes=True), "turn on fan_factions, and turn off landscapes"
    with pytest.raises(tm.TerraMysticaError, match=both):
        tm.Game(factions=["wisps", "witches"], rules=rules)
    refused(tm.Game(rules=rules), "setup wisps", both)
