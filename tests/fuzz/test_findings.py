"""What the fuzzers found, each reduced to its cause."""

import binascii
import pickle

import pytest

import terramystica as tm
from scenarios import player, scenario, take


def test_explaining_a_bid_names_no_holder_where_nobody_has_bid():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="open"))
    reason = game._explain(game.current_player, game.parse("bid 3 on 2"))
    assert reason.endswith("it is not on offer now")


def test_state_bytes_with_a_gap_among_the_sealed_maxima_are_refused():
    game = tm.Game(factions=["witches", "nomads"], seed=1, rules=tm.Rules(auction="fast"))
    game.apply(game.parse("bid 37 on 1"))
    data = game.to_bytes()[:-4].replace(bytes([37, 255, 255, 255]), bytes([255, 37, 255, 255]))
    with pytest.raises(tm.RecordError, match="maxima: are named in order"):
        tm.Game.from_bytes(data + binascii.crc32(data).to_bytes(4, "little"))


def fan_game(*factions, **rules):
    rules = tm.Rules(fan_factions=True, fire_and_ice=True, **rules)
    return tm.Game(factions=factions, seed=1, rules=rules)


def test_a_marker_held_back_after_passing_loads_again():
    witches = player("A1", cults=[9, 0, 0, 0], owed={"cult_steps": 1}, passed=True)
    turn = {"turn_player": 0, "turn": {"started": True, "actions_left": 0}}
    game = scenario(rules={"bga": True}, position=turn, witches=witches, nomads="E3")
    take(game, "+FIRE")
    assert game.to_dict()["turn"]["held_back"] == ["FIRE"]
    assert tm.Game.from_bytes(game.to_bytes()) == game


def test_a_bonus_tile_that_leaves_the_game_takes_its_coins_along():
    game = tm.Game(players=2, seed=1, rules=tm.Rules(fan_factions=True))
    state = game._state()
    state.bonus_supply, state.bonus_coins = 0b111111, [1] * 6 + [0] * 4
    game._load(game.board, state, game.payment, 1)
    take(game, "setup witches", "setup nomads")
    assert list(game.to_dict()["bonus_coins"].values()) == [1] * 5
    assert tm.Game.from_bytes(game.to_bytes()) == game


def test_the_dynion_geifr_have_no_favor_tile_until_all_are_seated():
    game = tm.Game(players=2, seed=1, rules=tm.Rules(fan_factions=True))
    take(game, "setup dyniongeifr")
    position = game.to_dict()
    position["players"][0]["favors"] = ["FAV9"]
    with pytest.raises(tm.RecordError, match="before the factions are settled"):
        tm.Game.from_dict(position)


def test_the_geologists_have_one_mark_at_most_in_an_auction():
    game = fan_game("geologists", "witches", auction="open")
    while game.phase != "auction":
        game.apply(game.legal_actions()[0])
    state = game._state()
    state.players[0].unlocked = 0b1000100
    with pytest.raises(tm.TerraMysticaError, match="only the start colour is marked"):
        game._load(game.board, state, game.payment, 1)


@pytest.mark.parametrize(
    ("skip", "message"),
    [({"setup_step": 7}, "is past"), ({"phase": "bonus"}, "stands from the start")],
)
def test_the_atlanteans_cannot_skip_their_stronghold(skip, message):
    with pytest.raises(tm.RecordError, match=message):
        tm.Game.from_dict(fan_game("atlanteans", "witches").to_dict() | skip)


def test_the_treasurers_have_nothing_to_deposit_in_the_last_round():
    treasurers = player("A1", depositable={"coins": 1})
    with pytest.raises(tm.RecordError, match="in the last round"):
        scenario(rules={"fan_factions": True}, position={"round": 6}, treasurers=treasurers)


def test_a_game_that_outgrows_the_limit_on_coins_still_pickles():
    game = scenario(witches=player("A1", coins=9000))
    game.play("convert 1W to 1C")
    assert pickle.loads(pickle.dumps(game)).players[0].coins == 9001
    with pytest.raises(tm.RecordError, match="coins: must be from 0 to 9000, not 9001"):
        tm.Game.from_bytes(game.to_bytes())


def test_a_bought_spade_that_fits_no_hex_is_given_up_in_a_game_that_replays():
    giants = player("A4", workers=3, power=[10, 2, 0])
    game = scenario(position={"payment": "auto"}, giants=giants)
    game.play("dig 1")
    take(game, "-SPADE")
    assert pickle.loads(pickle.dumps(game)) == game
