"""A few two-player positions and actions that have every kind of decision and of action."""

import random
from functools import cache

import random_games
import terramystica as tm
from scenarios import player, scenario, take

LANDSCAPES = {"landscapes": True}


def after(game, *actions):
    take(game, *actions)
    return game


def rare_positions():
    """What random players seldom come to."""
    yield after(scenario(darklings="A1:TP"), "upgrade A1 to SH")
    yield after(scenario(swarmlings="A1:SH A2"), "action ACTS")
    yield after(scenario(timetravellers="A1:SH"), "action ACTT")
    yield after(scenario(conspirators=player("A1:SH", favors=["FAV11"])), "action ACTF")
    yield after(scenario(architects=player("F4:SH C2", bridges=["F4:G3"])), "action ACTM")
    yield after(
        scenario(changelings="A1:SH A2", terrain={"A3": "black"}),
        "build A3",
        "done",
        "upgrade A2 to TP",
    )
    yield after(scenario(shapeshifters="A1", witches="A2"), "upgrade A1 to TP", "done", "leech")
    camp = scenario(rules=LANDSCAPES, witches="A1", nomads="A2:landscape")
    yield after(camp, "upgrade A1 to TP", "done")
    bowls = scenario(rules={"fire_and_ice": True, "any_bowl_tokens": True}, dragonlords="A1")
    yield after(bowls, "transform A2 to volcano")
    witches = player("A1:SH A2 A3:landscape A4", cults=[9, 9, 0, 0])
    for tile in ("+TW1", "+TW5"):
        town = scenario(rules=LANDSCAPES, witches=witches)
        yield after(town, "upgrade A4 to TP", tile)


def rich_game(seed):
    """A whole set-up; then each faction in turn, with the means for all that it can do."""
    if not seed:
        return tm.Game(2, seed=seed, rules=tm.Rules(fire_and_ice=True, auction="fast"))
    own = list(tm.Faction)[seed % len(tm.Faction)]
    rules = tm.Rules(
        fire_and_ice=True, fan_factions=own.is_fan_faction, landscapes=not own.is_fan_faction
    )
    other = "dwarves" if own.info.home == "red" else "giants"
    game, rng = tm.Game(factions=[own, other], seed=seed, rules=rules), random.Random(seed)
    while not game.round:
        game.apply(rng.choice(game.legal_actions()))
    data = game.to_dict()
    data["players"][0] |= {"coins": 200, "workers": 100}
    return tm.Game.from_dict(data)


def candidates():
    for game in rare_positions():
        yield from ((game, action) for action in game.legal_actions())
    yield tm.Game(factions=["yetis", "giants"]), tm.Action(104)  # a start colour
    for seed in range(1000):
        yield from random_games.positions(rich_game(seed), seed)


@cache
def decisions():
    needed = {("decision", it) for it in tm.Decision} | {("kind", it) for it in tm.ActionKind}
    missing, found, chosen = needed.copy(), {}, []
    for game, action in candidates():
        covered = frozenset({("decision", game.decision), ("kind", action.kind)})
        if covered not in found:
            found[covered] = game.copy(payment="exact"), action
            missing -= covered
        if not missing:
            break
    assert not missing, missing
    while needed:
        best = max(found, key=lambda covered: len(covered & needed))
        needed -= best
        chosen.append(found[best])
    return chosen
