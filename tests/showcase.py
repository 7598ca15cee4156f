"""Quick games with something to look at, for the tests of the views."""

import random
from functools import cache

import terramystica as tm

GAMES = {
    "two": {"factions": ["witches", "darklings"]},
    "five": {
        "factions": ["chaosmagicians", "engineers", "mermaids", "halflings", "nomads"],
        "rules": tm.Rules(landscapes=True),
    },
    "fire-and-ice": {
        "factions": ["yetis", "dragonlords", "riverwalkers", "swarmlings"],
        "board": "fire-and-ice",
        "rules": tm.Rules(fire_and_ice=True, final_scoring=True),
    },
    "fans": {"factions": ["archivists", "kingdomofember", "changelings", "treasurers", "goblins"]},
    "auction": {"players": 3, "rules": tm.Rules(auction="open")},
}
_WANTED = ("build", "upgrade", "leech", "bridge", "landscape")


@cache
def _finished(name):
    game = tm.Game(seed=3, payment="auto", **GAMES[name])
    rng = random.Random(1)
    while not game.is_over:
        legal = game.legal_actions()
        wanted = [action for action in legal if action.kind in _WANTED]
        useful = [action for action in legal if action.kind not in ("pass", "transform")]
        game.apply(rng.choice(wanted or useful or legal))
    return game


def finished(name):
    """A game between players who build whenever they can."""
    return _finished(name).copy(history=True)


def positions(name):
    """Every position of that game, from the last to the first."""
    game = finished(name)
    yield game.copy()
    while game._marks():
        game.undo()
        yield game.copy()
