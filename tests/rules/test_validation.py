"""Positions from outside: what is refused, and that whatever is admitted can be played."""

import random

import pytest

import terramystica as tm
from random_games import positions, random_game
from scenarios import player, scenario


@pytest.mark.parametrize(
    ("witches", "position", "message"),
    [
        (player(coins=20000), {}, r"players\[0\].coins: must be from 0 to 9000, not 20000"),
        (player(priests=7), {"cult_slots": {"AIR": [0]}}, "priests: must be from 0 to 6, not 7"),
        (player(shipping=4), {}, "shipping: must be from 0 to 3, not 4"),
        (player(cults=(11, 0, 0, 0)), {}, "cults: must be from 0 to 10, not 11"),
        (player(cults=(10, 0, 0, 0)), {}, "only one player stands on 10"),
        (player("A1:SH A2:SH"), {}, "a faction has 1 SH, not 2"),
        (player("I1"), {}, "I1 has two owners"),
        (player("r1"), {}, "r1 is not land"),
        (player("A1:landscape"), {}, "landscape: the faction has none under these rules"),
        (player(bridges=["A1:A3"]), {}, "not on a bridge site"),
        (player(favors=["FAV1"]), {}, "more players hold FAV1"),
        (player(owed={"spades": 1}), {}, "owed.spades"),
        (player(passed=True), {"turn_player": 0}, "turn_player: has passed"),
        (player(), {"turn": {"grant": "sandstorm"}}, "turn.grant"),
        (player(), {"turn": {"favors": 12}}, "turn.favors: must be from 0 to 11"),
        (player(), {"offers": [{"source": 0, "target": 0}]}, r"offers\[0\]"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field(witches, position, message):
    nomads = player("I1", cults=(10, 0, 0, 0), favors=["FAV1"])
    with pytest.raises(tm.RecordError, match=message):
        scenario(position=position, witches=witches, nomads=nomads)


def test_a_position_need_not_be_one_that_play_could_reach():
    witches = player("A1:SA I12:SH", bridges=["F4:G3"], keys=5, power=(0, 0, 40))
    game = scenario(witches=witches, terrain={"A1": "ice", "E6": "volcano"})
    assert game._audit(1)[0] == ""


def numbers(node):
    """Each integer of a raw state, as its holder and its key there."""
    holder = node if isinstance(node, list) else vars(node)
    for key in range(len(node)) if isinstance(node, list) else holder:
        if isinstance(holder[key], int):
            yield holder, key
        else:
            yield from numbers(holder[key])


def test_a_damaged_state_is_refused_or_keeps_every_invariant():
    rng, admitted, refused = random.Random(1), 0, 0
    for seed in range(30):
        for game, _ in positions(random_game(seed), seed):
            if rng.random() > 0.02:
                continue
            state, other = game._state(), game.copy()
            for holder, key in rng.sample(list(numbers(state)), 40):
                sound = holder[key]
                holder[key] = rng.choice((rng.randrange(4), sound ^ 1 << rng.randrange(5)))
                try:
                    other._load(game.board, state, game.payment, 0)
                except (tm.TerraMysticaError, OverflowError):
                    holder[key] = sound
                    refused += 1
                    continue
                admitted += 1
                for _ in range(5):
                    assert other._broken_invariant() == "", other.to_dict()
                    if not other.is_over:
                        other.apply(rng.choice(other.legal_actions()))
    assert min(admitted, refused) > 1000
