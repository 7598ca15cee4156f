"""Each option, on and off, and the five versions of the variable factions."""

import pytest

import terramystica as tm
from scenarios import change, listed, player, refused, scenario, take

POWERFUL = {"power": (0, 0, 12)}
ALMOST_A_TOWN = "A1 A2 A3:TP A4:TP"


@pytest.mark.parametrize(("keyless", "keys"), [(False, 1), (True, 0)])
def test_keyless_tw8(keyless, keys):
    game = scenario(rules={"keyless_tw8": keyless}, nomads=ALMOST_A_TOWN)
    game.play("upgrade A2 to TP")
    assert change(game, "+TW8") == {"vp": 11}
    assert game.players[0].keys == keys


@pytest.mark.parametrize(("on_use", "rewarded"), [(False, 2), (True, 1)])
def test_spade_rewards_on_use(on_use, rewarded):
    rules = {"spade_rewards_on_use": on_use}
    game = scenario("SCORE1", rules, halflings=player("A1", **POWERFUL))
    assert change(game, "action ACT6. transform B1 to brown. -SPADE") == {"vp": rewarded * (2 + 1)}
    game = scenario("SCORE1", rules, alchemists=player("A5:SH", **POWERFUL))
    game.play("action ACT6. transform A4 to black. -SPADE")
    assert game.players[0].power == (6 - 2 * rewarded, 2 * rewarded, 6)


def test_a_volcano_factions_spades_count_as_used_when_exchanged():
    game = scenario("SCORE1", {"spade_rewards_on_use": True}, acolytes=player("A1", **POWERFUL))
    assert change(game, "action ACT6. +FIRE. +AIR") == {"vp": 2 * 2}


def test_tokens_leave_the_lowest_bowls_first():
    game = scenario(shapeshifters=player("A1:SH", color="red", power=(2, 2, 4)))
    game.play("action ACTH6. pick-color blue")
    assert game.players[0].power == (0, 0, 3)


def test_any_bowl_tokens():
    dragonlords = player("A1", power=(0, 2, 4))
    game = scenario(rules={"any_bowl_tokens": True}, dragonlords=dragonlords)
    take(game, "build A2")  # gray is an opponent's colour: 2 tokens
    assert listed(game) == {"remove-token 2", "remove-token 3"}
    take(game, "remove-token 3", "remove-token 2")
    assert game.players[0].power == (0, 1, 3)


@pytest.mark.parametrize(("erratum", "power"), [(True, (4, 8, 0)), (False, (5, 7, 0))])
def test_errata_cultist_power(erratum, power):
    game = scenario(rules={"errata_cultist_power": erratum}, cultists="A1", witches="A2")
    game.play("upgrade A1 to TP")
    game.play("decline")
    assert game.players[0].power == power


@pytest.mark.parametrize("strict", [True, False])
def test_strict_darkling_sh(strict):
    game = scenario(rules={"strict_darkling_sh": strict}, darklings="A1:TP")
    game.play("upgrade A1 to SH. done")
    assert ("convert 3W to 3P" in listed(game)) is not strict


@pytest.mark.parametrize("strict", [True, False])
def test_strict_chaosmagician_sh(strict):
    rules = {"strict_chaosmagician_sh": strict}
    game = scenario(rules=rules, chaosmagicians="A1:SH", witches="F4")
    take(game, "action ACTC", "pass BON3")
    assert game.current_player == (1 if strict else 0)


def test_strict_leech():
    def converted(strict):
        game = scenario(rules={"strict_leech": strict}, witches="A1", nomads="A2")
        game.play("upgrade A1 to TP")
        return game

    refused(converted(True), "convert 1W to 1C. leech 1 from witches", "have converted")
    game = converted(False)
    game.play("convert 1W to 1C. leech 1 from witches")
    assert game.players[1].power == (4, 8, 0)


@pytest.mark.parametrize(("variable", "order"), [(True, (1, 0, 2)), (False, (1, 2, 0))])
def test_variable_turn_order(variable, order):
    game = scenario(rules={"variable_turn_order": variable}, witches="A1", nomads="E1", giants="I1")
    game.play("upgrade A1 to TP\npass BON3\nupgrade I1 to TP\npass BON5\npass BON8")
    assert game.turn_order == order


@pytest.mark.parametrize(
    ("part", "tile"),
    [("town-tiles", "TW6"), ("shipping-bonus", "BON10"), ("temple-scoring-tile", "SCORE9")],
)
def test_each_mini_expansion_adds_its_own_tiles(part, tile):
    seen = set()
    for seed in range(20):
        game = tm.Game(seed=seed, rules=tm.Rules(mini_expansions=[part]))
        towns = [town for town, copies in game.town_supply.items() if copies]
        seen |= {*game.round_tiles, *game.bonus_supply, *towns}
        assert "SCORE1" not in game.round_tiles[4:]
    assert seen & {"TW6", "BON10", "SCORE9"} == {tile}


def test_starting_vp_come_from_the_2017_table_or_the_set_up():
    factions = ["fakirs", "darklings", "yetis"]
    rules = tm.Rules(fire_and_ice=True, starting_vp_2017=True)
    assert tm.Game(factions=factions).scores == (20, 20, 20)
    assert tm.Game(factions=factions, rules=rules).scores == (33, 15, 22)
    assert tm.Game(
        factions=factions, rules=rules, setup=tm.Setup(starting_vp=[0, 7, 40])
    ).scores == (0, 7, 40)


def test_each_fire_and_ice_pair_is_an_option_and_plays_one_faction():
    game = tm.Game(players=3, rules=tm.Rules(fire_and_ice=["volcano"]))
    assert len(listed(game)) == 14 + 2
    take(game, "setup acolytes")
    refused(game, "setup dragonlords", "only one faction of each")


@pytest.mark.parametrize(
    ("version", "spaces", "price", "vp", "changes"),
    [
        (1, (1, 2), 3, 2, 4),
        (2, (1, 2), 3, 2, 2),  # as many as there are players
        (3, (1, 2), 3, 2, 1),
        (4, (3, 4), 4, 0, 4),
        (5, (5, 6), 5, 0, 4),
    ],
)
def test_the_shapeshifters_change_of_colour_by_version(version, spaces, price, vp, changes):
    shapeshifters = player("A1:SH", color="red", power=(0, 0, 20))
    game = scenario(rules={"variable_version": version}, shapeshifters=shapeshifters)
    by_power, by_tokens = (f"action ACTH{number}" for number in spaces)
    assert listed(game, "action ACTH") == {by_power, by_tokens}
    other = game.copy()
    other.play(f"{by_tokens}. pick-color blue")
    assert other.players[0].power == (0, 0, 20 - price)

    for color in ["blue", "red", "blue", "red"]:
        if by_power in listed(game):
            game.play(f"{by_power}. pick-color {color}")
    assert game.players[0].power == (price * changes, 0, 20 - price * changes)
    assert game.players[0].vp == 20 + vp * changes


@pytest.mark.parametrize(("version", "vp"), [(1, 20), (2, 19), (3, 19), (4, 19), (5, 19)])
def test_the_shapeshifters_token_is_free_only_in_version_1(version, vp):
    game = scenario(rules={"variable_version": version}, shapeshifters="A1", witches="A2")
    game.play("upgrade A1 to TP")
    game.play("leech 1 from shapeshifters")
    if version > 1:
        assert listed(game) == {"gain P3 for VP", "-GAIN_P3_FOR_VP"}
        take(game, "gain P3 for VP")
    assert (game.players[0].power, game.players[0].vp) == ((4, 4, 1), vp)


@pytest.mark.parametrize(
    ("version", "plain", "home"), [(1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 2, 3), (5, 1, 2)]
)
def test_the_riverwalkers_price_of_unlocking_by_version(version, plain, home):
    riverwalkers = player("D2", color="blue", **POWERFUL)
    game = scenario(rules={"variable_version": version}, riverwalkers=riverwalkers)
    game.play("convert 5PW to 1P. unlock-terrain red")
    assert game.players[0].coins == 30 - plain
    game.play("convert 5PW to 1P. unlock-terrain gray")  # the opponent's colour
    assert (game.players[0].coins, game.players[0].priests) == (30 - plain - home, 0)
    assert game.players[0].priest_limit == 3


def test_the_long_way_round_is_not_listed_but_played_with_dig():
    game = scenario("SCORE1", witches="A1")
    assert game.preview(game.parse("build A2")).spades == 1  # gray to green
    assert change(game, "dig 6. build A2") == {"workers": -6 * 3 - 1, "coins": -2, "vp": 6 * 2}


def test_a_special_action_is_used_once_a_round():
    game = scenario(witches=player("A1", bonus="BON2", favors=["FAV6"], used=["FAV6"]))
    assert listed(game, "action") == {"action BON2"}
    game.play("action BON2. +AIR")
    assert (game.players[0].used, listed(game, "action")) == (("BON2", "FAV6"), set())
