"""Corners of the rules that are easy to get wrong. Hexes are on the original board."""

import pytest

import terramystica as tm
from scenarios import change, listed, player, refused, scenario, take

ACT6_READY = {"power": (0, 0, 12)}


def test_leeching_at_0_vp_gains_the_one_free_power():
    game = scenario(witches="A1", nomads=player("A2:TP", vp=0, power=(5, 7, 0)))
    game.play("upgrade A1 to TP")
    game.play("leech 2 from witches")
    assert (game.players[1].power, game.players[1].vp) == ((4, 8, 0), 0)


def test_leeching_is_paid_by_the_power_gained_and_not_by_the_offer():
    game = scenario(witches="A2", nomads=player("A1:TP A3:TP", power=(1, 0, 11)))
    game.play("upgrade A2 to TP")
    assert change(game, "leech 4 from witches") == {"vp": -(2 - 1)}
    assert game.players[1].power == (0, 0, 12)


def test_an_offer_has_no_ceiling():
    game = scenario(witches="A2", nomads="A1:SH A3:SA")
    game.play("upgrade A2 to TP")
    assert change(game, "leech 6 from witches") == {"vp": -5}
    assert game.players[1].power == (0, 11, 1)


@pytest.mark.parametrize("order", [("witches", "nomads"), ("nomads", "witches")])
def test_cultists_get_one_step_however_many_accept(order):
    game = scenario(cultists="A2", witches="A1", nomads="A3")
    game.play("upgrade A2 to TP")
    for faction in order:
        game.play(f"{faction}: leech 1 from cultists")
    assert game.players[0].owed.cult_steps == 1
    game.play("+AIR")
    assert game.players[0].cults == (1, 0, 1, 1)
    assert (game.current_player, game.decision) == (1, "action")


def test_cultists_gain_a_power_when_a_neighbour_with_room_declines():
    game = scenario(cultists="A2", witches="A1")
    game.play("upgrade A2 to TP")
    take(game, "decline")
    assert game.players[0].power == (4, 8, 0)


def test_cultists_gain_nothing_from_a_neighbour_without_room():
    game = scenario(cultists="A2", witches=player("A1", power=(0, 0, 12)))
    game.play("upgrade A2 to TP")
    assert (game.offers, game.decision) == ((), "action")
    assert game.players[0].power == (5, 7, 0)


def test_bon4_does_not_lengthen_the_reach_of_a_cult_bonus_spade():
    witches = player("F4", cults=(0, 0, 0, 4))
    game = scenario("SCORE8", position={"setup": {"bonus": ["BON4"]}}, witches=witches)
    game.play("pass BON4")
    refused(game, "transform H4 to green", "out of reach")
    game.play("-SPADE")
    assert game.phase == "actions"
    assert "H4" in game.reachable(0)


def test_a_turn_cannot_end_without_an_action():
    game = scenario(witches="F4")
    refused(game, "done", "they have yet to act or pass")
    take(game, "burn 1")
    assert "done" not in listed(game)


def test_act6_serves_two_hexes_with_a_spade_each():
    game = scenario(witches=player("F4 G3", **ACT6_READY))
    spent = change(game, "action ACT6. transform E7 to green. transform H4 to green. build E7")
    assert spent == {"workers": -1, "coins": -2}
    assert (game["H4"].terrain, game["E7"].building) == ("green", "D")


def test_act6_takes_a_bought_spade_on_one_hex_only():
    game = scenario(witches=player("F4 G3", **ACT6_READY), nomads="A1")
    refused(game, "action ACT6. dig 1. transform E7 to green. build G2", "all 3 must be used")
    refused(game, "action ACT6. transform E7 to green. dig 1", "no more spades")
    refused(game, "action ACT6. transform E7 to green. build G2", "none can be added")
    assert change(game, "action ACT6. dig 1. build F3") == {"workers": -3 - 1, "coins": -2}


def test_act6_leaves_at_most_one_hex_off_home_terrain():
    game = scenario(witches=player("F4 G3", **ACT6_READY))
    refused(game, "action ACT6. transform F3 to red. transform G2 to gray", "only one hex")
    game.play("action ACT6. transform F3 to red. transform E7 to green")
    assert (game["F3"].terrain, game["E7"].terrain) == ("red", "green")


def test_bought_spades_must_all_be_used():
    game = scenario("SCORE1", witches="F4")
    refused(game, "dig 2. build E7", "all 2 must be used")
    refused(game, "dig 2. -SPADE. build E7", "bought spades must all be used")


def test_a_path_never_passes_over_home_terrain():
    game = scenario(witches="G3")
    assert game["H4"].terrain == "blue"
    refused(game, "dig 2. transform H4 to gray", "needs 5 spades")
    assert change(game, "transform H4 to gray") == {"workers": -5 * 3}


def test_giants_must_add_a_spade_to_act5():
    game = scenario(giants=player("A6", workers=2, power=(0, 0, 12)))
    take(game, "action ACT5")
    assert listed(game, "transform") | listed(game, "build") == set()
    game = scenario(giants=player("A6", power=(0, 0, 12)))
    assert change(game, "action ACT5. dig 1. build B3") == {"workers": -3 - 1, "coins": -2}


def test_an_action_has_one_tunnel_which_is_paid_and_scored_once():
    game = scenario(dwarves=player("E7", **ACT6_READY))
    refused(game, "action ACT6. transform C3 to gray. transform G3 to gray", "one tunnel")
    spent = change(game, "action ACT6. transform C3 to gray. build C3")
    assert spent == {"vp": 4, "workers": -2 - 1, "coins": -2}


def test_aurens_two_steps_go_on_one_track():
    game = scenario(auren="A1:SH")
    refused(game, "action ACTA. +FIRE. +EARTH", "2 steps on one track")
    game.play("action ACTA. +2FIRE")
    assert game.players[0].cults == (2, 1, 0, 1)


def test_passing_first_forfeits_the_second_half_of_a_double_action():
    game = scenario(chaosmagicians="A1:SH", witches="F4")
    take(game, "action ACTC", "pass BON3")
    assert (game.current_player, game.decision) == (1, "action")


def test_the_key_of_a_town_that_fav5_founds_serves_the_same_tiles_steps():
    game = scenario(witches=player("A1 A2 A3:TP A4:TP", cults=(8, 0, 0, 0)))
    game.play("upgrade A4 to TE. +FAV5. +TW1")
    assert (game.players[0].cults[0], game.players[0].keys) == (10, 0)


def test_fav5_can_found_two_towns_at_once():
    game = scenario(witches="A1 A2 A3:TP A4:TP A10 A11 A12:TP A13:TP")
    game.play("upgrade A4 to TE. +FAV5")
    assert game.turn.towns == 2
    game.play("+2TW1")
    assert (game.players[0].towns, game.players[0].keys) == (("TW1", "TW1"), 2)


@pytest.mark.parametrize(("faction", "shipping", "skips"), [("fakirs", 0, 2), ("nomads", 3, 0)])
def test_tw7_gives_no_shipping_to_fakirs_or_at_the_top_level(faction, shipping, skips):
    game = scenario(**{faction: player("A1 A2 A3:TP A4:TP", shipping=shipping)})
    game.play("upgrade A2 to TP")
    assert change(game, "+TW7") == {"vp": 4}
    after = game.players[0]
    assert (after.shipping, after.range, after.keys) == (shipping, skips, 1)


def test_engineers_score_only_bridges_with_their_buildings_on_both_ends():
    engineers = player("F4:SH G3 E4", bridges=["F4:G3", "E4:G1"])
    game = scenario(engineers=engineers, witches="A3")
    assert change(game, "pass BON3") == {"vp": 3}


def test_the_bonus_tiles_left_after_set_up_get_a_coin_before_round_1():
    game = tm.Game(factions=["witches", "nomads"], seed=1)
    while game.round == 0:
        game.apply(game.legal_actions()[0])
    assert list(game.bonus_supply.values()) == [1, 1, 1]


def test_position_0_scores_nothing_and_round_6_pays_no_cult_bonus():
    empty = {"coins": 0, "workers": 0, "power": (12, 0, 0)}
    game = scenario(
        "SCORE4",
        position={"round": 6},
        witches=player(cults=(6, 0, 0, 0), **empty),
        nomads=player(cults=(2, 0, 0, 0), passed=True, **empty),
        giants=player(cults=(0, 0, 0, 0), passed=True, **empty),
    )
    game.play("pass")
    assert game.scores == (20 + 8, 20 + 4, 20)
    assert [it.coins + it.workers for it in game.players] == [0, 0, 0]


@pytest.mark.parametrize("building", ["SH", "SA"])
def test_the_yetis_great_buildings_offer_4_power(building):
    game = scenario(witches="A1", yetis=f"A2:{building}")
    game.play("upgrade A1 to TP")
    assert game.offers == ((0, 1, 4),)


def test_the_yetis_stronghold_counts_4_toward_a_town():
    game = scenario(yetis="A1 A2 A3 A4:TP")
    game.play("upgrade A4 to SH")
    assert game.turn.towns == 1  # 1 + 1 + 1 + 4


def test_riverwalkers_unlock_only_after_the_cult_bonus_spades():
    game = scenario(
        "SCORE8",
        riverwalkers=player("D2", color="blue"),
        witches=player("F4", cults=(0, 0, 0, 4)),
    )
    game.play("pass BON8")
    game.play("pass BON3")
    assert (game.current_player, game.decision) == (1, "spades")
    game.play("transform E7 to green")
    assert (game.current_player, game.decision) == (0, "unlock")


def test_dragonlords_score_a_spade_that_they_gain_but_not_a_volcano():
    game = scenario("SCORE1", dragonlords=player("A1", power=(0, 0, 8)))
    take(game, "action ACT5")
    assert (game.players[0].vp, game.players[0].power) == (20 + 2, (4 + 1, 0, 4))
    assert listed(game, "transform") | listed(game, "build") == set()
    game.play("done")
    assert change(game, "dig 1. build B1") == {"workers": -1, "coins": -2}


def test_the_edge_tile_counts_within_one_network():
    position = {"setup": {"final": "building-on-edge"}}
    game = scenario(position=position, witches="A1 A2 A3 A12 A13")
    assert game.players[0].final_tile_measure == 3
