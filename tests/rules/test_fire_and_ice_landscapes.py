"""The six landscapes of the Fire & Ice factions."""

import pytest

import scenarios
import terramystica as tm
from scenarios import change, listed, player, refused, take

POWERFUL = {"power": (0, 0, 12)}


def scenario(tile="SCORE9", rules=(), **given):
    rules = {"landscapes": True, "fire_and_ice": True, **dict(rules)}
    return scenarios.scenario(tile, rules, **given)


class TestAltarOfSacrifice:
    def test_it_costs_3_steps_on_any_colour_and_those_give_no_power(self):
        acolytes = player("A1", cults=(3, 0, 0, 0), power=(12, 0, 0))
        game = scenario(acolytes=acolytes, engineers="I1")  # A2 is gray, the Engineers' colour
        assert listed(game, "transform A2") == set()
        game.play("landscape A2. -3FIRE")
        assert (game["A2"].terrain, game["A2"].building) == ("volcano", "landscape")
        assert (game.players[0].cults[0], game.players[0].power) == (0, (12, 0, 0))

    @pytest.mark.parametrize(("start", "power"), [(5, 3), (8, 2), (10, 3), (3, 1)])
    def test_later_payments_give_the_power_of_the_marks_left_behind(self, start, power):
        game = scenario(acolytes=player("A2:landscape", cults=(start, 0, 0, 0), power=(12, 0, 0)))
        game.play("transform A1. -3FIRE")
        assert game.players[0].power == (12 - power, power, 0)

    def test_without_it_a_payment_gives_nothing(self):
        game = scenario(acolytes=player("A2", cults=(5, 0, 0, 0), power=(12, 0, 0)))
        game.play("transform A1. -3FIRE")
        assert game.players[0].power == (12, 0, 0)


class TestLavaPond:
    @pytest.mark.parametrize(("hex", "tokens"), [("B1", 1), ("A2", 2)])
    def test_it_costs_a_volcanos_tokens_and_gives_none_at_once(self, hex, tokens):
        game = scenario(dragonlords="A1", engineers="I1")
        game.play(f"landscape {hex}")
        assert game.players[0].power == (4 - tokens, 4, 0)

    def test_a_token_comes_to_bowl_three_with_each_round(self):
        game = scenario(dragonlords="A1:landscape")
        game.play("pass BON3")
        assert (game.round, game.players[0].power) == (2, (4, 4, 1))

    def test_its_prerequisite_is_the_sanctuary(self):
        rules = {"landscape_prerequisites": True}
        refused(scenario(rules=rules, dragonlords="A1"), "landscape B1", "1 sanctuary")
        assert "landscape B1" in listed(scenario(rules=rules, dragonlords="A1:SA"))


class TestWinterfall:
    def test_a_temple_brings_a_spade_that_works_like_a_power_actions(self):
        # A2 is gray, two places from blue, so one more spade is bought.
        game = scenario("SCORE1", icemaidens=player("A1:TP I1:landscape", color="blue"))
        assert change(game, "upgrade A1 to TE") == {"vp": 2, "workers": -2, "coins": -5}
        assert change(game, "build A2") == {"vp": 2, "workers": -3 - 1, "coins": -2}

    def test_the_sanctuary_brings_none(self):
        game = scenario(icemaidens=player("A1:TE I1:landscape", color="blue"))
        game.play("upgrade A1 to SA")
        assert game.players[0].owed.spades == 0

    def test_it_is_placed_for_the_spades_and_an_earlier_temple_brings_none(self):
        game = scenario(icemaidens=player("A1:TE", color="blue"))
        assert change(game, "landscape A2") == {"workers": -2 * 3}
        assert (game["A2"].terrain, game.players[0].owed.spades) == ("ice", 0)


class TestFloatingPalace:
    # The river hex r20 touches E3, E4, F2, G1, r21 and r27.
    def riverwalkers(self, buildings, **fields):
        return player(buildings, color="green", **fields)

    def test_it_is_an_action_and_costs_a_priest(self):
        refused(scenario(riverwalkers=self.riverwalkers("F2")), "landscape r20", "1 priest")
        game = scenario(riverwalkers=self.riverwalkers("F2", priests=1), nomads="E4")
        refused(game, "landscape r0", "no building of theirs touches it")
        assert change(game, "landscape r20") == {"priests": -1}
        assert (game["r20"].terrain, game.offers, game.turn_player) == ("river", ((0, 1, 1),), 1)

    def test_the_land_that_touches_it_is_in_reach(self):
        game = scenario(riverwalkers=self.riverwalkers("r20:landscape"))
        assert {"E3", "E4", "F2", "G1"} <= set(game.reachable(0))

    def test_it_joins_the_groups_around_it_into_a_town(self):
        game = scenario(riverwalkers=self.riverwalkers("E4:TP F2:TP G1:TP", priests=1))
        game.play("landscape r20")
        assert game.turn.towns == 1
        game.play("+TW1")
        assert all(game[hex].in_town for hex in ("E4", "F2", "G1", "r20"))

    def test_it_links_the_network_by_shipping(self):
        # E3 and F3 are two river hexes apart.
        assert scenario(riverwalkers=self.riverwalkers("E3 F3")).largest_network(0) == 1
        linked = scenario(riverwalkers=self.riverwalkers("E3 F3 r20:landscape"))
        assert linked.largest_network(0) == 3

    def test_it_shares_no_hex_with_the_mermaids(self):
        palace = self.riverwalkers("r20:landscape")
        game = scenario(mermaids="F2:TP F1:TP G1:TP E1", riverwalkers=palace)
        refused(game, "connect r20", "have a landscape there")
        refused(game, "landscape r20", "have a landscape there")
        walkers = self.riverwalkers("E4", priests=1)
        game = scenario(mermaids="F2:TP F1:TP G1:TP E1", riverwalkers=walkers)
        game.play("connect r20. +TW1. pass BON3")
        refused(game, "landscape r20", "a town spans")


class TestSpectralPolestar:
    def shapeshifters(self):
        return scenario(shapeshifters=player("A3", color="green", **POWERFUL), nomads="I1")

    def test_it_offers_a_free_change_of_colour_without_a_stronghold(self):
        game = self.shapeshifters()
        game.play("landscape A2")
        colors = {text.split()[1] for text in listed(game, "pick-color")}
        assert colors == {"brown", "black", "blue", "gray", "red"}
        assert change(game, "pick-color red") == {}
        player = game.players[0]
        assert (game["A2"].terrain, player.home, player.power) == ("green", "red", (0, 0, 12))
        assert listed(game, "pick-color") == set()

    def test_the_change_may_be_refused(self):
        game = self.shapeshifters()
        take(game, "landscape A2", "done")
        assert (game.players[0].home, game.turn_player) == ("green", 1)

    def test_it_comes_at_once_or_never(self):
        game = self.shapeshifters()
        take(game, "action ACT6", "landscape A2")
        shifted = game.copy()
        take(game, "transform A4 to green")
        assert listed(game, "pick-color") == set()
        take(shifted, "pick-color black", "build A4")
        assert shifted["A4"].terrain == "black"


def test_the_frozen_peak_gives_two_tokens_in_bowl_three():
    game = scenario(yetis=player("A3", color="green"))
    assert change(game, "landscape A2") == {"workers": -3}
    assert game.players[0].power == (0, 12, 2)


def test_every_faction_has_a_landscape_of_its_own():
    assert len({faction.info.landscape for faction in tm.Faction} - {None}) == 20
