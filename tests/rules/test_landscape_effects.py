"""The effect of each of the base factions' fourteen landscapes."""

from functools import partial

import pytest

import scenarios
from scenarios import change, listed, player, refused, take

scenario = partial(scenarios.scenario, rules={"landscapes": True})
POWERFUL = {"power": (0, 0, 12)}


def terraforming(game):
    return listed(game, "transform") | listed(game, "build")


class TestGloomyWorkshop:
    @pytest.mark.parametrize("order", [("ship", "dig"), ("dig", "ship")])
    def test_both_tracks_advance_without_a_priest(self, order):
        game = scenario(alchemists="A5")
        game.play("landscape A4")
        gained = change(game, "advance {}. convert 1W to 1C. advance {}".format(*order))
        assert gained == {"vp": 2 + 6, "coins": -4 - 5 + 1, "workers": -2 - 1}
        assert (game.players[0].shipping, game.players[0].digging) == (1, 1)

    def test_each_track_advances_one_level(self):
        game = scenario(alchemists=player("A5", priests=1))
        take(game, "landscape A4", "advance ship")
        assert listed(game, "advance") == {"advance dig"}

    def test_the_offer_ends_with_the_turn(self):
        game = scenario(alchemists=player("A5", priests=1))
        take(game, "landscape A4", "done")
        assert change(game, "advance ship") == {"vp": 2, "coins": -4, "priests": -1}

    def test_a_finished_track_gains_nothing(self):
        game = scenario(alchemists=player("A5", shipping=3))
        take(game, "landscape A4")
        assert listed(game, "advance") == {"advance dig"}


class TestTreeOfSerenity:
    def test_each_arrival_on_10_scores_4_vp(self):
        auren = player("A1:landscape", cults=(9, 9, 0, 0), keys=2, priests=3)
        game = scenario(auren=auren)
        assert change(game, "send p to FIRE for 1") == {"vp": 4, "priests": -1}
        assert change(game, "send p to WATER for 1") == {"vp": 4, "priests": -1}
        assert change(game, "send p to WATER for 1") == {"priests": -1}

    def test_it_is_not_retroactive(self):
        game = scenario(auren=player("A1", cults=(10, 0, 0, 0)))
        assert change(game, "landscape A2") == {"workers": -3}

    @pytest.mark.parametrize(("tile", "vp"), [("TW5", 8), ("TW6", 2)])
    def test_a_town_that_it_founds_earns_the_vp_already(self, tile, vp):
        game = scenario(auren=player("A3:TP A4:TP A5:TP", cults=(9, 0, 0, 0)))
        game.play("landscape A2")
        assert change(game, f"+{tile}") == {"vp": vp + 4}

    def test_a_held_back_track_earns_them_too(self):
        game = scenario(auren=player("A1:landscape A2 A3:TP A4:TP", cults=(8, 0, 0, 0)))
        game.play("upgrade A4 to TE. +FAV5")
        assert change(game, "+TW8") == {"vp": 11 + 4}


class TestChaosPortal:
    def test_it_comes_free_with_the_stronghold_on_any_empty_red_hex(self):
        game = scenario(chaosmagicians="A6:TP")
        game.play("upgrade A6 to SH")
        red = {hex for hex in game.board.land if game[hex].terrain == "red"} - {"A6"}
        assert listed(game, "landscape") == {f"landscape {hex}" for hex in red}
        assert change(game, "landscape I12") == {}

    def test_a_transformation_cannot_place_it(self):
        refused(scenario(chaosmagicians="A6"), "landscape A5", "only as the stronghold is built")

    def test_once_declined_it_is_gone(self):
        game = scenario(chaosmagicians="A6:TP")
        take(game, "upgrade A6 to SH", "done")
        assert listed(game, "landscape") == set()

    def test_without_an_empty_red_hex_it_is_gone(self):
        board = scenario(chaosmagicians="").board
        terrain = {hex: "blue" for hex in board.land if board[hex].terrain == "red"}
        game = scenario(chaosmagicians="A1:TP", terrain=terrain)
        take(game, "upgrade A1 to SH")
        assert listed(game, "landscape") == set()
        take(game, "done", "transform A2 to red")
        assert listed(game, "landscape") == set()

    def test_it_makes_its_own_offers_after_the_strongholds(self):
        game = scenario(chaosmagicians="A1:TP", witches="A2 I11:TP")
        game.play("upgrade A1 to SH. landscape I12")
        assert game.offers == ((0, 1, 1), (0, 1, 2))

    def test_it_makes_its_own_town_check(self):
        game = scenario(chaosmagicians="A1:TP A7:TP A8:TP A10:TP")
        game.play("upgrade A1 to SH. landscape A9")
        assert game.turn.towns == 1


class TestCultPalace:
    @staticmethod
    def cult_vp(palace, cultists, witches):
        game = scenario(
            position={"round": 6},
            cultists=player(palace, cults=cultists),
            witches=player(cults=witches, passed=True),
        )
        game.play("pass")
        return [it.vp_by_source["cults"] for it in game.players]

    def test_it_wins_ties_on_every_track(self):
        assert self.cult_vp("", (5, 3, 2, 1), (5, 3, 2, 1)) == [4 * 6, 4 * 6]
        assert self.cult_vp("A1:landscape", (5, 3, 2, 1), (5, 3, 2, 1)) == [4 * 8, 4 * 4]

    def test_it_is_worth_only_half_a_step(self):
        assert self.cult_vp("A1:landscape", (5, 0, 0, 0), (6, 0, 0, 0)) == [4, 8]

    def test_position_0_still_scores_nothing(self):
        assert self.cult_vp("A1:landscape", (0, 0, 0, 0), (0, 0, 0, 0)) == [0, 0]

    def test_it_plays_no_part_in_cult_bonuses(self):
        game = scenario("SCORE4", cultists=player("A1:landscape", cults=(3, 0, 0, 0)))
        assert change(game, "pass BON3")["workers"] == 3 // 2 + 1  # and the base income

    def test_it_does_not_open_a_taken_position_10(self):
        game = scenario(
            cultists=player("A1:landscape", cults=(9, 0, 0, 0), keys=1, priests=1),
            witches=player(cults=(10, 0, 0, 0)),
        )
        game.play("send p to FIRE")
        assert game.players[0].cults[0] == 9


class TestCamp:
    @pytest.mark.parametrize("tile", ["SCORE3", "SCORE5"])
    def test_it_scores_as_a_dwelling_and_costs_only_the_spade(self, tile):
        game = scenario(tile, darklings=player("A5", priests=1, favors=["FAV11"]))
        income = game.players[0].income
        assert change(game, "landscape A4") == {"priests": -1, "vp": 2 + 2 + 2}
        assert game.players[0].income == income
        assert listed(game, "upgrade A4") == set()

    def test_bon9_counts_it_beyond_the_eight_dwellings(self):
        darklings = player("A1 A3 A5 A7 A9 A11 A13 E1 E3:landscape", bonus="BON9")
        assert scenario(darklings=darklings).players[0].pass_vp == 9


class TestGreatTunnel:
    def test_only_a_tunnel_from_it_skips_two_hexes(self):
        game = scenario(dwarves="A1:landscape A13")
        assert {"A4", "A11"} <= set(game.reachable(0))
        assert not {"A5", "A10"} & set(game.reachable(0))
        assert change(game, "transform A4 to green") == {"workers": -3 - 2, "vp": 4}

    @pytest.mark.parametrize(
        ("buildings", "size"),
        [("A1:landscape A4", 2), ("A1 A4:landscape", 2), ("A1 A4 I1:landscape", 1)],
    )
    def test_it_links_for_final_scoring(self, buildings, size):
        assert scenario(dwarves=buildings).largest_network(0) == size

    @pytest.mark.parametrize(("hex", "color"), [("A4", "green"), ("A11", "green")])
    def test_cult_bonus_spades_go_through_one_free_tunnel(self, hex, color):
        game = scenario("SCORE2", dwarves=player("A1:landscape A13", cults=(0, 0, 8, 0)))
        game.play("pass BON3")
        refused(game, "transform A10 to gray", "out of reach")
        assert change(game, f"transform {hex} to {color}") == {"vp": 4}
        refused(game, "transform A3 to gray", "one tunnel")
        assert "transform A12 to gray" in listed(game)

    def test_without_it_cult_bonus_spades_take_no_tunnel(self):
        game = scenario("SCORE2", dwarves=player("A1", cults=(0, 0, 4, 0)))
        game.play("pass BON3")
        refused(game, "transform A3 to gray", "no tunnel")


class TestBridgeTower:
    @pytest.mark.parametrize("space", ["ACT1", "ACTE"])
    def test_bridges_leave_its_six_corners_over_any_flanks(self, space):
        game = scenario(engineers=player("E5:landscape", **POWERFUL), witches="E6 D4")
        take(game, f"action {space}")
        # Of the six far ends, two are river hexes.
        far_ends = ("C2:E5", "D3:E5", "D4:E5", "E5:F4")
        assert listed(game, "bridge") == {f"bridge {ends}" for ends in far_ends}

    def test_other_buildings_get_no_land_bridges(self):
        game = scenario(engineers="E5 A1:landscape")
        refused(game, "action ACTE. bridge E5:F4", "river on both sides")

    def test_a_land_bridge_is_a_bridge_for_all_purposes(self):
        game = scenario(engineers="E5:landscape F4:SH G2:TP E7")
        game.play("action ACTE. bridge E5:F4")
        assert (game.turn.towns, game.players[0].pass_vp) == (1, 3)
        game.play("+TW1")
        refused(game, "action ACTE. bridge E5:F4", "a bridge already")

    def test_it_takes_a_bridge_piece(self):
        engineers = player("E5:landscape", bridges=["E5:F4", "C2:E5", "D3:E5"])
        refused(scenario(engineers=engineers), "action ACTE. bridge E5:D4", "all 3")

    def test_the_flanks_stay_adjacent(self):
        engineers = player("E5:landscape", bridges=["E5:F4"])
        game = scenario(witches="E6", nomads="F3", engineers=engineers)
        game.play("upgrade E6 to TP")
        assert (0, 1, 1) in game.offers


class TestFlightSchool:
    def test_its_coins_serve_a_player_who_can_pay_for_nothing_else(self):
        fakirs = player("A1:landscape", coins=0, workers=1, priests=1)
        game = scenario(fakirs=fakirs, terrain={"A3": "yellow"})
        assert change(game, "build A3") == {"vp": 4, "workers": -1, "priests": -1}

    def test_each_flight_earns_2_coins(self):
        game = scenario(fakirs=player("A3:landscape", priests=1))
        gained = change(game, "transform A1 to yellow")
        assert gained == {"vp": 4, "coins": 2, "priests": -1, "workers": -3}

    def test_the_coins_may_pay_for_the_dwelling(self):
        game = scenario(fakirs=player("A3:landscape", priests=1, coins=0))
        take(game, "build A5")
        assert (game.players[0].coins, game.players[0].vp) == (0, 20 + 4)

    def test_the_flight_that_places_it_earns_none(self):
        game = scenario(fakirs=player("A3", priests=1))
        assert "coins" not in change(game, "landscape A1")

    def test_a_hex_next_door_is_no_flight(self):
        game = scenario(fakirs="A4:landscape")
        assert change(game, "build A5") == {"workers": -1, "coins": -2}


class TestCaveOfWisdom:
    def test_one_digging_level_is_free(self):
        game = scenario(giants=player("A1", priests=1))
        take(game, "landscape A2")
        assert listed(game, "advance") == {"advance dig"}
        assert change(game, "advance dig") == {"vp": 6}
        assert change(game, "advance dig") == {"vp": 6, "workers": -2, "coins": -5, "priests": -1}

    def test_the_offer_ends_with_the_turn(self):
        game = scenario(giants="A1")
        take(game, "landscape A2", "done")
        assert listed(game, "advance") == set()

    def test_a_finished_track_gains_nothing(self):
        game = scenario(giants=player("A1", digging=2))
        take(game, "landscape A2")
        assert listed(game, "advance") == set()


class TestDriller:
    @pytest.mark.parametrize(("color", "spades"), [("yellow", 1), ("red", 1), ("gray", 2)])
    def test_a_hex_beside_it_takes_a_spade_fewer_but_at_least_one(self, color, spades):
        game = scenario("SCORE1", halflings="A1:landscape", terrain={"A2": color})
        assert game.spades_needed(0, "A2") == spades
        gained = change(game, "transform A2 to brown")
        assert gained == {"workers": -3 * spades, "vp": (1 + 2) * spades}

    def test_other_hexes_cost_as_usual(self):
        assert scenario(halflings="A1 I1:landscape").spades_needed(0, "A2") == 3

    def test_it_serves_free_spades_and_cult_bonuses(self):
        halflings = player("A5:landscape", cults=(0, 0, 4, 0), **POWERFUL)
        game = scenario("SCORE2", halflings=halflings)
        assert change(game, "action ACT5. transform A6 to brown") == {"vp": 1}  # from red
        game.play("pass BON3")
        take(game, "transform A4 to brown")  # from blue

    def test_a_bridge_from_it_counts(self):
        halflings = player("F4:landscape", bridges=["F4:G3"])
        assert scenario(halflings=halflings).spades_needed(0, "G3") == 3 - 1

    def test_its_own_hex_has_no_discount(self):
        game = scenario(halflings="A1")
        assert change(game, "landscape A2") == {"workers": -3 * 3, "vp": 3}


class TestCoralReef:
    # The river hex r20 touches E3, E4, F2, G1, r21 and r27.
    def test_it_takes_one_spade_and_a_river_hex_beside_a_building(self):
        game = scenario("SCORE1", mermaids=player("F2", **POWERFUL))
        rivers = [hex for hex in game.board.neighbors("F2") if hex in game.board.river]
        assert listed(game, "landscape") == {f"landscape {hex}" for hex in rivers}
        assert change(game.copy(), "landscape r20") == {"workers": -3, "vp": 2}
        assert change(game, "action ACT5. landscape r20") == {"vp": 2}
        assert (game["r20"].terrain, game["r20"].building) == ("river", "landscape")

    def test_a_river_towns_hex_cannot_take_it(self):
        game = scenario(mermaids="F2:TP F1:TP G1:TP E1")
        game.play("connect r20. +TW1")
        refused(game, "landscape r20", "a town spans")

    def test_others_ship_and_bridge_past_it(self):
        witches = player("F2", shipping=1, **POWERFUL)
        game = scenario(witches=witches, mermaids="r20:landscape")
        assert {"E4", "G1"} <= set(game.reachable(0))
        take(game, "action ACT1", "bridge F2:G1")

    def test_it_reaches_its_neighbours_and_ships_like_a_building(self):
        game = scenario(mermaids="r20:landscape")
        around = game.board.neighbors
        ends = {*around("r20"), *around("r21"), *around("r27")}
        assert set(game.reachable(0)) == ends & set(game.board.land)

    def test_it_is_adjacent_for_offers_and_discounts(self):
        game = scenario(mermaids="F2", witches="G1")
        game.play("landscape r20")
        game.play("leech 1 from mermaids")
        assert change(game, "upgrade G1 to TP") == {"workers": -2, "coins": -3}
        assert game.offers == ((1, 0, 1),)

    def test_it_joins_networks_and_clusters(self):
        position = {"setup": {"final": "connected-clusters"}}
        game = scenario(position=position, mermaids="F2 G1")
        assert (game.largest_network(0), game.players[0].final_tile_measure) == (2, 2)
        game.play("landscape r20")
        assert (game.largest_network(0), game.players[0].final_tile_measure) == (3, 1)

    @pytest.mark.parametrize("buildings", ["F2:TP F1:TP G1:TP", "F2:TP F1:TP E1:TP"])
    def test_it_counts_toward_a_town_only_when_connect_names_its_hex(self, buildings):
        game = scenario(mermaids=buildings)
        take(game, "landscape r20")
        assert game.turn.towns == 0
        assert listed(game, "connect") == {"connect r20"}
        game.play("connect r20. +TW1")
        assert game["r20"].in_town
        assert game["F1"].in_town

    def test_beside_a_town_it_joins_nothing_to_it(self):
        mermaids = player("F2:TP F1:TP E1:TP D1 G1", towns=["TW1"])
        game = scenario(position={"town_marks": ["D1"]}, mermaids=mermaids)
        game.play("landscape r20")
        assert game["F2"].in_town
        assert not game["G1"].in_town
        assert listed(game, "connect") == set()


class TestTradingCamp:
    @pytest.mark.parametrize("commands", ["build A3", "upgrade A1 to TP", "landscape A3"])
    def test_a_coin_can_replace_the_whole_offer(self, commands):
        game = scenario(auren="A1 A4", nomads="A2:landscape B1:SH", terrain={"A3": "blue"})
        game.play(commands)
        assert listed(game) == {"leech", "decline", "coin"}
        assert change(game, "coin from auren") == {"coins": 1}
        assert (game.players[1].power, game.offers) == ((5, 7, 0), ())

    def test_it_must_be_directly_adjacent(self):
        game = scenario(auren="A1", nomads="A2 A3:landscape")
        game.play("upgrade A1 to TP")
        assert listed(game) == {"leech", "decline"}

    def test_the_coin_is_on_offer_without_room_for_power(self):
        game = scenario(auren="A1", nomads=player("A2:landscape", **POWERFUL))
        game.play("upgrade A1 to TP")
        assert change(game, "coin from auren") == {"coins": 1}

    @pytest.mark.parametrize(
        ("faction", "power"), [("cultists", (4, 8, 0)), ("shapeshifters", (3, 5, 0))]
    )
    def test_taking_the_coin_is_declining(self, faction, power):
        game = scenario(**{faction: "A1"}, nomads="A2:landscape")
        game.play("upgrade A1 to TP")
        take(game, "coin")
        assert (game.players[0].power, any(game.players[0].owed)) == (power, False)


class TestBreedingGround:
    # With A1 to A13 in a row, upgrading the dwelling on A2 adds 1 to the strength.
    @pytest.mark.parametrize(
        ("others", "favors", "held", "due"),
        [
            ("A3:SH A4:SA A5:TE A6:TE", [], 1, 0),  # 13
            ("A3:SH A4:SA A5:TE A6:TE A7", [], 1, 1),  # 14
            ("A3:SH A4:SA A5:TE", ["FAV5"], 1, 0),  # 11
            ("A3:SH A4:SA A5:TE A6", ["FAV5"], 1, 1),  # 12
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9:TP A10", [], 2, 0),  # 20
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9:TP A10:TP", [], 2, 1),  # 21
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9", ["FAV5"], 2, 1),  # 18
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9:TP A10:TP A11 A12 A13", ["FAV5"], 3, 1),  # 24
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9:TP A10:TP A11 A12 A13 B1 B2 B3", [], 3, 0),
            ("A3:SH A4:SA A5:TE A6:TE A7:TE A8:TP A9:TP A10:TP A11 A12 A13 B1 B2 B3 B4", [], 3, 1),
        ],
    )
    def test_each_stage_earns_a_tile(self, others, favors, held, due):
        towns = ["TW1", "TW2", "TW3"][:held]
        swarmlings = player(f"A1:landscape A2 {others}", favors=favors, towns=towns)
        marks = {"town_marks": ["A1", "A2", "A3"][:held]}
        game = scenario(position=marks, swarmlings=swarmlings)
        game.play("upgrade A2 to TP")
        assert game.turn.towns == due

    def test_a_stage_is_a_town_founded(self):
        swarmlings = player("A1:landscape A2 A3:SH A4:SA A5:TE A6:TE A7", towns=["TW1"])
        game = scenario("SCORE2", swarmlings=swarmlings)
        game.play("upgrade A2 to TP")
        assert change(game, "+TW8") == {"vp": 11 + 5, "workers": 3}
        assert game.players[0].keys == 2

    def test_only_its_own_group_grows(self):
        swarmlings = player("I1:landscape A1 A2 A3:SH A4:SA A5:TE A6:TE A7", towns=["TW1"])
        game = scenario(swarmlings=swarmlings)
        game.play("upgrade A2 to TP")
        assert game.turn.towns == 0

    def test_towns_that_grow_together_count_their_tiles(self):
        swarmlings = player("A1 A2 A3:SH A4:TP A6:TP A7:SA A8 A9", towns=["TW1", "TW2"])
        game = scenario(swarmlings=swarmlings)
        game.play("landscape A5")  # strength 15: a City, which has its two tiles
        assert game.turn.towns == 0

    def test_placing_it_and_taking_fav5_both_check_the_stage(self):
        game = scenario(swarmlings=player("A2 A3:SH A4:SA A5:TE A6:TE A7:TP", towns=["TW1"]))
        game.play("landscape A1")
        assert game.turn.towns == 1
        game = scenario(swarmlings=player("A1:landscape A2:TP A3:SH A4:SA A5:TE A6", towns=["TW1"]))
        game.play("upgrade A2 to TE. +FAV5")
        assert game.turn.towns == 1

    def test_no_stage_is_reached_without_a_tile(self):
        game = scenario(
            rules={"landscapes": True, "mini_expansions": False},
            tile="SCORE2",
            swarmlings=player("A1:landscape A2 A3:SH A4:SA A5:TE A6:TE A7", towns=["TW1"]),
            nomads=player(towns=["TW1", *2 * ["TW2", "TW3", "TW4", "TW5"]]),
        )
        assert change(game, "upgrade A2 to TP") == {"workers": -3, "coins": -8}
        assert game.current_player == 1


class TestRavensBlunder:
    @staticmethod
    def founded(**fields):
        game = scenario(witches=player("A3:TP A4:TP A5:TP", **fields))
        take(game, "landscape A2")
        return game

    def test_a_town_that_it_founds_brings_the_choice_after_the_tile(self):
        game = self.founded()
        assert listed(game, "raven") | listed(game, "+3") == set()
        take(game, "+TW8")
        assert game.players[0].vp == 20 + 11
        assert listed(game, "+3") == {"+3FIRE", "+3WATER", "+3EARTH", "+3AIR"}
        assert "done" not in listed(game)
        assert change(game, "raven vp") == {"vp": 5}

    def test_the_steps_replace_the_vp_and_may_use_the_tiles_key(self):
        game = self.founded(cults=(7, 0, 0, 0))
        assert change(game, "+TW8. +3FIRE") == {"vp": 11}
        assert (game.players[0].cults[0], game.players[0].keys) == (10, 0)

    def test_a_record_that_names_no_steps_means_the_vp(self):
        assert change(self.founded(), "+TW8. done") == {"vp": 11 + 5}
