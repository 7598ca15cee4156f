"""A refusal says who tried what, which rule stops it, and the numbers."""

import re

import pytest

import terramystica as tm
from scenarios import player, scenario, take, unchanged_by_refusal


def refusal_is(game, text, message):
    by_text = {}
    for id in range(tm.NUM_ACTIONS):
        try:
            by_text[str(tm.Action(id, game.board))] = id
        except tm.TerraMysticaError:
            continue
    with unchanged_by_refusal(game, f"^{re.escape(message)}$"):
        game.apply(by_text[text])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("build F3", "build on F3: it needs 3 spades (9 workers) and they have 3 workers"),
        (
            "build E7",
            "build on E7: it needs 1 spade and a dwelling (4 workers and 2 coins), "
            "and they have 3 workers and 4 coins",
        ),
        (
            "upgrade F4 to TP",
            "upgrade F4 to a trading house: as it has no opponent for a neighbour, it costs "
            "2 workers and 6 coins, and they have 3 workers and 4 coins",
        ),
        (
            "upgrade F4 to TE",
            "upgrade F4 to a temple: a temple replaces a trading house, "
            "and they have a dwelling there",
        ),
        (
            "build A1",
            "build on A1: it is out of reach: no building of theirs is next to it "
            "or within shipping 0",
        ),
        ("action ACT4", "take action ACT4: it costs 4 power and they have 0 power in bowl III"),
        ("action ACTW", "take action ACTW: it needs their stronghold"),
        ("+FAV1", "take FAV1: they are owed no favor tile"),
        ("leech", "leech: no power is on offer to them"),
        ("convert 1VP to 1C", "convert 1 VP to 1 coin: only the alchemists trade VP"),
    ],
)
def test_the_wording(text, message):
    refusal_is(
        scenario(witches=player("F4", workers=3, coins=4)), text, f"witches cannot {message}"
    )


def test_auto_payment_says_that_converting_would_not_help():
    game = scenario(witches=player("F4", workers=3)).copy(payment="auto")
    refusal_is(
        game,
        "transform F3 to green",
        "witches cannot transform F3 to green: it needs 3 spades (9 workers) and they have "
        "3 workers, too little even with conversions",
    )


def test_an_open_choice_or_offer_is_named():
    game = scenario(witches="A1:TP", nomads="A2:TP")
    take(game, "upgrade A1 to TE")
    refusal_is(game, "done", "witches cannot end the turn: they must first take 1 favor tile")
    take(game, "+FAV1", "done")
    refusal_is(
        game,
        "build A3",
        "nomads cannot build on A3: they must first answer the offer of 2 power from witches",
    )


def test_a_move_out_of_turn_says_whose_turn_it_is():
    game = scenario(witches="A1", nomads="I1")
    with unchanged_by_refusal(game, "^nomads cannot build on I2: it is the turn of witches$"):
        game.play("nomads: build I2")


def test_a_player_without_a_faction_is_named_by_the_seat_of_the_api():
    game = tm.Game(players=2, seed=1)
    game.play("setup witches")
    with pytest.raises(tm.IllegalActionError, match=f"^seat {game.current_player} cannot"):
        game.play("setup auren")
