"""What `from_dict` works out when a position leaves it open."""

import pytest

import terramystica as tm
from scenarios import player, scenario

TOWN, OTHER_TOWN = "A1 A2:TP A3:TP A4:TP", "A9 A10:TP A11:TP A12:TP"


def in_towns(game):
    return {hex for hex in game.board if game[hex].in_town}


def without(game, *names):
    data = game.to_dict()
    for part in (data, *data["players"]):
        for name in names:
            part.pop(name, None)
    return tm.Game.from_dict(data)


def is_told(game):
    """The towns come out right, or else the marks are asked for."""
    try:
        assert in_towns(without(game, "town_marks")) == in_towns(game)
    except tm.RecordError as error:
        assert str(error).startswith("town_marks: the towns of the")
        return False
    return True


def test_league_endings_have_their_towns_or_ask_for_the_mermaids(shared):
    endings = [tm.load(path).final() for path in (shared / "ledgers" / "league").glob("*.txt")]
    untold = [game for game in endings if not is_told(game)]
    assert len(endings) == 49
    assert ["mermaids" in [it.faction for it in game.players] for game in untold] == [True]


@pytest.mark.parametrize("faction", ["mermaids", "swarmlings", "fakirs", "riverwalkers", "yetis"])
def test_what_is_left_out_of_a_played_position_comes_back(faction):
    rules = tm.Rules(landscapes=True, fire_and_ice=True, keyless_tw8=faction == "yetis")
    bot, with_towns = tm.bot("greedy"), 0
    for seed in range(3):
        game = tm.Game(factions=[faction, "witches"], seed=seed, rules=rules, payment="auto")
        while not game.is_over:
            game.apply(bot.choose(game))
            if game.decision == "action" or game.turn.towns:
                with_towns += is_told(game) and bool(in_towns(game))
                assert without(game, "keys", "range") == game
    assert with_towns > 10


def test_a_town_is_the_group_that_qualifies_not_the_largest():
    game = scenario(witches=player(f"{TOWN} A8 A9 A10 A11 A12", towns=["TW1"]))
    assert in_towns(game) == {"A1", "A2", "A3", "A4"}


def test_two_towns_that_grew_together_leave_no_tile_for_another_group():
    game = scenario(witches=player(f"{TOWN} A5:SH A6:TE A7 A8 I11 I12", towns=["TW1", "TW2"]))
    assert game.to_dict()["town_marks"] == ["A1", "A2"]


def test_a_town_that_only_a_river_explains_is_found():
    game = scenario(mermaids=player("E1:TP E2:TP E3:TP G1", towns=["TW1"]))
    assert game.to_dict()["town_marks"] == ["r20"]


@pytest.mark.parametrize(
    ("faction", "buildings", "towns"),
    [
        ("witches", "A1 A2:TE A3:TE A4:TE " + OTHER_TOWN, 1),
        ("mermaids", "F2:TP F1:TP E1:TP D1 G1", 1),  # on land, or across r20 before D1 was built
    ],
)
def test_towns_that_cannot_be_told_are_asked_for(faction, buildings, towns):
    given = {faction: player(buildings, towns=["TW1", "TW2"][:towns])}
    with pytest.raises(tm.RecordError, match=f"town_marks: the towns of the {faction} cannot be"):
        scenario(**given)
    assert in_towns(scenario(position={"town_marks": [buildings[:2]]}, **given))


@pytest.mark.parametrize(("variable", "order"), [(True, (2, 0)), (False, (2, 0, 1))])
def test_the_order_of_passing_follows_from_who_passed_first(variable, order):
    seats = [
        {"faction": "witches", "passed": True},
        "nomads",
        {"faction": "giants", "passed": True},
    ]
    data = {"players": seats, "first_to_pass": "giants", "rules": {"variable_turn_order": variable}}
    game = tm.Game.from_dict(data)
    assert (game.pass_order, game.current_player) == (order, 1)


def test_the_slots_drawn_are_worth_what_they_give():
    game = scenario(witches=player(priests=4))
    shown = str(game).split("fire ")[-1][:4]
    for worth in shown[:3]:
        before = game.players[0].cults[0]
        game.play("send p to FIRE")
        assert game.players[0].cults[0] - before == int(worth)
