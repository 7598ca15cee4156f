"""Counts of all sequences of actions from fixed positions.

They were taken from an engine that replays the league's ledgers, and pin the move generator: a
change that only makes it faster leaves them as they are.
"""

import pytest

import terramystica as tm
from scenarios import player, scenario


def perft(game, depth):
    actions = game.legal_actions()
    if depth == 1:
        return len(actions)
    total = 0
    for action in actions:
        game.apply(action)
        total += perft(game, depth - 1)
        game.undo()
    return total


def modest(buildings, **fields):
    return player(
        buildings, **{"coins": 9, "workers": 5, "priests": 1, "power": (2, 5, 4), **fields}
    )


def with_landscapes(edition):
    return scenario(
        rules={"landscapes": True, "landscape_rules": edition},
        mermaids=modest("E4:TP E3:TE G1:TP"),
        alchemists=modest("E5"),
        halflings=modest("E6:landscape"),
        fakirs=modest("F3:landscape"),
        engineers=modest("E7:landscape"),
    )


POSITIONS = {
    "factions": lambda: tm.Game(players=4, seed=1, rules=tm.Rules(fire_and_ice=True)),
    "dwellings": lambda: tm.Game(factions=["witches", "nomads", "chaosmagicians"], seed=1),
    "auction": lambda: tm.Game(
        factions=["witches", "nomads", "giants"], rules=tm.Rules(auction="open")
    ),
    "base": lambda: scenario(
        "SCORE1",
        cultists=modest("E6:TP F5 F3", bonus="BON1"),
        darklings=modest("E5:TP G5", bonus="BON4"),
        engineers=modest("E7:TE F6", favors=["FAV6"]),
        witches=modest("F4:SH E9", shipping=1),
    ),
    "strongholds": lambda: scenario(
        "SCORE2",
        chaosmagicians=modest("D4:SH D5:TP C2"),
        dwarves=modest("E7:SH G3"),
        mermaids=modest("E4:TP E3:TE G1:TP", cults=(9, 9, 0, 0)),
        nomads=modest("F3:SH G2"),
        halflings=modest("E6:TP"),
    ),
    "fire-and-ice": lambda: scenario(
        acolytes=modest("E5 E4:TP", color="black"),
        yetis=modest("E6:SH F3", color="brown"),
        riverwalkers=modest("F4:TP G3", color="green", priests=0),
    ),
    "shapes": lambda: scenario(
        rules={"any_bowl_tokens": True},
        dragonlords=modest("E5 E4:TP", color="black"),
        shapeshifters=modest("E6:SH F3", color="brown"),
        icemaidens=modest("F4:TE", color="green"),
    ),
    "first-landscapes": lambda: with_landscapes(edition=1),
    "landscapes": lambda: with_landscapes(edition=2),
}
# The depth, and the counts with exact and with auto payment.
COUNTS = {
    "factions": (4, 58_716, 58_716),
    "dwellings": (6, 1_197_900, 11 * 11 * 10 * 10 * 9 * 11),
    "auction": (2, 12_546, 3 * sum(2 * 41 + 40 - bid for bid in range(41))),
    "base": (4, 136_862, 4_629_070),
    "strongholds": (4, 306_543, 6_461_861),
    "fire-and-ice": (4, 80_211, 579_285),
    "shapes": (4, 98_462, 836_409),
    "first-landscapes": (4, 231_268, 2_265_286),
    "landscapes": (4, 231_268, 2_264_520),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_perft(name):
    depth, *counts = COUNTS[name]
    game = POSITIONS[name]()
    assert [perft(game.copy(payment=it), depth) for it in ("exact", "auto")] == counts
