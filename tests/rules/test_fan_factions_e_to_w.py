"""The fourteen fan factions with a home colour, from Enlightened to Wisps."""

import pytest

from scenarios import change, listed, player, refused, scenario, take

AUTO = {"payment": "auto"}


def me(game):
    return game.players[0]


# Enlightened


@pytest.mark.parametrize(("level", "power"), [(0, 3), (1, 2), (2, 1)])
def test_enlightened_pay_for_spades_in_power(level, power):
    game = scenario(enlightened=player("A3", digging=level, power=[0, 0, power]))
    assert change(game, "build A4") == {"workers": -1, "coins": -2}
    assert me(game).power == (power, 0, 0)
    refused(game, "build A2", "power")


def test_enlightened_pay_priests_for_their_buildings():
    game = scenario("SCORE1", enlightened=player("A3:TP", priests=1))
    assert change(game, "upgrade A3 to TE. +FAV1") == {"priests": -1, "coins": -5}
    assert me(game).priest_limit == 7


def test_enlightened_buy_tokens_without_limit():
    game = scenario(enlightened="A3")
    assert change(game, "convert 20C to 20TOKEN") == {"coins": -20}
    assert me(game).power == (25, 7, 0)
    assert "convert 1C to 1TOKEN" in listed(scenario(position=AUTO, enlightened="A3"))


def test_enlightened_stronghold_doubles_conversions_but_no_power_action():
    game = scenario(enlightened=player("A3:SH", power=[0, 0, 13], priests=1))
    commands = "convert 1PW to 2C. convert 3PW to 2W. convert 5PW to 2P. convert 1P to 1W"
    assert change(game, commands) == {"coins": 2, "workers": 3, "priests": 1}
    refused(game, "convert 1PW to 1C", "better conversion")
    assert change(game, "action ACT4") == {"coins": 7}
    game.play("action ACTL")
    assert me(game).power == (9, 4, 0)
    refused(scenario(enlightened=player("A3", power=[0, 0, 1])), "convert 1PW to 2C", "stronghold")


def test_enlightened_auto_payment_passes_on_what_is_left_over():
    # 3 PW for the spade; 3 PW for 2 W, of which one becomes a coin; 1 PW for the other coin.
    for power, is_legal in ((7, True), (6, False)):
        enlightened = player("A3:SH", coins=0, workers=0, power=[0, 0, power])
        assert ("build A4" in listed(scenario(position=AUTO, enlightened=enlightened))) == is_legal
    enlightened = player("A3:SH", coins=1, workers=0, power=[0, 0, 6])
    assert "build A4" in listed(scenario(position=AUTO, enlightened=enlightened))


@pytest.mark.parametrize(("built", "vp"), [("A3", 2), ("A3:SH", 4)])
def test_enlightened_power_counts_double_at_the_end(built, vp):
    enlightened = player(built, coins=0, workers=0, power=[0, 4, 4])
    game = scenario(position={"round": 6}, enlightened=enlightened)
    game.play("pass")
    assert me(game).vp_by_source["resources"] == vp


# Goblins


def test_goblins_get_a_treasure_for_each_temple_and_the_sanctuary():
    game = scenario(goblins="A8:TP")
    game.play("upgrade A8 to TE. +FAV1\nupgrade A8 to SA. +FAV2\npass BON3")
    assert (game.round, me(game).holdings.treasures) == (2, 3)


@pytest.mark.parametrize(
    ("command", "treasures"), [("upgrade A3 to TP", 1), ("upgrade A1 to SH", 2)]
)
def test_goblins_get_one_for_a_town_with_their_stronghold(command, treasures):
    game = scenario(goblins="A1:TP A2:TP A3 A4")
    game.play(f"{command}. +TW1")
    assert me(game).holdings.treasures == treasures


def test_goblins_rewards():
    built = "A1 A3 A5 A7:TP A9:TP A11:TE A13:SH I1:SA"
    game = scenario(goblins=player(built, treasures=4, power=[12, 0, 0], cults=[0, 0, 0, 0]))
    assert change(game, "action ACTO. treasure TP") == {"coins": 4}
    assert change(game, "action ACTO. treasure TE") == {"workers": 1}
    game.play("action ACTO. treasure D\naction ACTO. treasure SH. +2FIRE. +AIR")
    assert (me(game).power, me(game).cults) == ((9, 3, 0), (2, 0, 0, 1))
    refused(game, "action ACTO", "no treasure")


def test_goblins_cannot_choose_an_empty_column():
    game = scenario(goblins="A8 A9:TE")
    take(game, "action ACTO")
    assert listed(game, "treasure") == {"treasure D", "treasure TE"}


# Prospectors


@pytest.mark.parametrize("on_use", [False, True])
@pytest.mark.parametrize(("built", "coins"), [("A7", 8), ("A7:SH", 6)])
def test_prospectors_buy_spades_with_coins_for_vp_and_power(on_use, built, coins):
    rules = {"spade_rewards_on_use": on_use}
    game = scenario("SCORE1", rules, prospectors=player(built, power=[12, 0, 0]))
    assert change(game, "transform A6 to brown") == {"coins": -coins, "vp": 2}
    assert me(game).power == (10, 2, 0)


@pytest.mark.parametrize(("held", "gained"), [(0, 2), (6, 1)])
def test_prospectors_free_spades_become_priests_and_score(held, gained):
    game = scenario("SCORE1", prospectors=player("A7", priests=held, power=[0, 0, 6]))
    take(game, "action ACT6")
    assert (me(game).priests, me(game).vp) == (held + gained, 24)
    assert not listed(game, "transform") and not listed(game, "build")


def test_prospectors_cult_spades_become_priests():
    game = scenario("SCORE2", prospectors=player("A7", cults=[0, 0, 8, 0]))
    assert change(game, "pass BON3") == {"priests": 2, "coins": 6, "workers": 2}


def test_prospectors_take_a_coin_for_each_trading_house_of_an_opponent():
    game = scenario(prospectors="A7:SH A8:TP", witches="A1:TP A2:TP A3:TE", giants="I1:TP")
    assert change(game, "action ACTP") == {"coins": 3}


def test_a_strongholds_action_takes_a_turn_of_its_own():
    game = scenario(prospectors="A7:TP", witches="A1:TP")
    take(game, "upgrade A7 to SH")
    assert "action ACTP" not in listed(game)


# Time Travellers


@pytest.mark.parametrize(("round", "vp"), [(1, 2), (2, 0), (3, 0), (4, 0), (5, 2), (6, 0)])
def test_time_travellers_score_the_tiles_on_either_side(round, vp):
    rounds = ["SCORE6", "SCORE2", "SCORE8", "SCORE4", "SCORE7", "SCORE3"]
    position = {"round": round, "setup": {"rounds": rounds}}
    game = scenario(position=position, terrain={"A2": "brown"}, timetravellers="A1")
    assert change(game, "build A2").get("vp", 0) == vp
    assert change(game, "upgrade A1 to TP").get("vp", 0) == {2: 6, 4: 3, 6: 3}.get(round, 0)


def test_time_travellers_score_spades_and_towns_ahead_but_keep_the_rounds_cult_bonus():
    position = {"round": 2, "setup": {"rounds": ["SCORE1", "SCORE8", "SCORE2"]}}
    travellers = player("A1:TP A2:TP A3:TP", cults=[0, 0, 0, 4])
    game = scenario(position=position, terrain={"A4": "black"}, timetravellers=travellers)
    assert change(game, "build A4. +TW1") == {"vp": 2 + 5 + 5, "coins": 4, "workers": -4}
    game.play("pass BON3")
    assert "vp" not in change(game, "transform A5 to brown")


def test_time_travellers_move_up_to_four_tokens():
    game = scenario(timetravellers=player("A1:SH", power=[3, 9, 0]))
    take(game, "action ACTT")
    assert listed(game, "move") == {f"move-tokens {n}" for n in (1, 2, 3)}
    game.play("move-tokens 2")
    assert (me(game).power, me(game).used) == ((1, 9, 2), ("ACTT",))
    refused(scenario(timetravellers=player("A1:SH", power=[0, 9, 0])), "action ACTT", "bowl I")


def test_time_travellers_are_asked_about_a_free_power():
    game = scenario(position=AUTO, witches="A3", timetravellers="A2")
    game.play("upgrade A3 to TP")
    assert listed(game) == {"leech", "decline"}


# Treasurers


def test_treasurers_deposit_their_income_and_get_it_back_twice():
    game = scenario("SCORE1", treasurers=player("A6 A9", safe={"coins": 3}))
    assert change(game, "pass BON8") == {"coins": 6, "workers": 2, "priests": 1}
    assert (game.decision, listed(game)) == ("deposit", {"deposit 1W", "deposit 1P", "stop"})
    game.play("deposit 2W")
    refused(game, "deposit 1W", "only what their income has just brought")
    game.play("deposit 1P")
    assert (game.phase, me(game).holdings.safe) == ("actions", (0, 2, 1, 0))
    assert (me(game).workers, me(game).priests, me(game).priest_limit) == (20, 0, 6)
    game.play("engineers: pass BON5\npass BON3")
    assert (me(game).workers, me(game).priests) == (20 + 4 + 2, 2)


def test_treasurers_priests_come_back_up_to_the_limit():
    game = scenario(treasurers=player("A6", priests=4, safe={"priests": 2}))
    game.play("pass BON3")
    assert me(game).priests == 7


def test_treasurers_deposit_nothing_else_without_their_stronghold():
    game = scenario(treasurers=player("A6", power=[0, 0, 4]))
    take(game, "action ACT4")
    assert not listed(game, "deposit")


def test_treasurers_with_their_stronghold_deposit_any_gain_at_once():
    position = {"bonus_coins": {"BON3": 2}}
    treasurers = player("A1:SH A2 A3 A4", power=[0, 0, 4])
    game = scenario(position=position, treasurers=treasurers)
    game.play("action ACT4. deposit 6C")
    refused(game, "deposit 1C", "just gained")
    game.play("convert 1W to 1C. deposit 1C. upgrade A2 to TP. +TW2. deposit 2W")
    game.play("pass BON3")
    assert (game.decision, me(game).holdings.safe) == ("deposit", (7, 2, 0, 0))
    assert me(game).holdings.depositable == (2, 0, 0, 0)


def test_treasurers_cult_bonus_comes_out_doubled_at_once():
    game = scenario("SCORE1", treasurers=player("A6:SH", cults=[0, 0, 3, 0]))
    game.play("pass BON8")
    assert change(game, "deposit 3C") == {"coins": 3, "priests": 1}


def test_treasurers_deposit_nothing_in_round_6():
    game = scenario(position={"round": 5}, treasurers=player("A6:SH A9", power=[0, 0, 4]))
    game.play("pass BON3")
    assert (game.round, game.decision) == (6, "action")
    game.play("pass")
    refused(game, "action ACT4. deposit 1C", "round 6")


# Wisps


@pytest.mark.parametrize("on_use", [False, True])
def test_wisps_get_a_spade_beside_each_trading_house(on_use):
    wisps = player("A3 A9", shipping=2, bridges=["A3:C1"])
    game = scenario("SCORE1", {"spade_rewards_on_use": on_use}, wisps=wisps, witches="A2")
    take(game, "upgrade A3 to TP")
    colors = {"A4": ("black", "green"), "C1": ("brown", "blue")}
    assert listed(game, "transform") == {f"transform {h} to {c}" for h in colors for c in colors[h]}
    assert "-SPADE" in listed(game) and not listed(game, "build")
    take(game, "transform C1 to blue")
    assert (me(game).vp, me(game).workers) == (22, 18) and not listed(game, "build")


def test_wisps_get_no_spade_without_a_hex_for_it():
    game = scenario("SCORE1", wisps="A1 A2 B1")
    assert "vp" not in change(game, "upgrade A1 to TP")
    assert game.decision == "action"


def test_wisps_stronghold_gives_7_vp_and_a_dwelling_anywhere():
    game = scenario("SCORE3", wisps="A4:TP", witches="I3")
    assert change(game, "upgrade A4 to SH") == {"vp": 7, "workers": -4, "coins": -4}
    assert len(listed(game, "build")) == 10 and "-FREE_D" in listed(game)
    assert change(game, "build I4") == {"vp": 2}
    assert [it.target for it in game.offers] == [1]


def test_wisps_dwelling_needs_a_piece():
    game = scenario(wisps="A4:TP A1 A6 A8 A10 A12 I1 I3 I5")
    game.play("upgrade A4 to SH")
    assert game.decision == "action"
