"""Made-up positions for tests of single rules.

On the original board A1 to A13 is a straight line of land, which suits towns and neighbours:
B1 touches A1 and A2, B2 touches A4 and A5, B3 touches A5 and A6, and B4 touches A8 and A9.
"""

from contextlib import contextmanager

import pytest

import terramystica as tm

SUPPLY = ("BON3", "BON5", "BON8")


def player(buildings="", **fields):
    """A well-off player with `buildings` such as "A1 A2:TP"; a bare hex holds a dwelling."""
    pieces = [word.partition(":") for word in buildings.split()]
    built = {hex: kind or "D" for hex, _, kind in pieces}
    return {"coins": 30, "workers": 20, "buildings": built, **fields}


def scenario(tile="SCORE9", rules=None, position=None, terrain=None, **players):
    """A position with the first faction to move, in a round that has `tile`.

    A faction on its own gets an opponent who has passed, so it moves again and again.
    """
    seats = [
        {"faction": faction, **(player(given) if isinstance(given, str) else given)}
        for faction, given in players.items()
    ]
    if len(seats) == 1:
        is_gray = tm.Faction(seats[0]["faction"]).info.home == "gray"
        seats.append({"faction": "giants" if is_gray else "engineers", "passed": True})
    data = {"players": seats, "rules": rules or {}, "terrain": terrain or {}, **(position or {})}
    rounds = [None] * (data.get("round", 1) - 1) + [tile]
    data["setup"] = {"rounds": rounds, "bonus": SUPPLY, **data.get("setup", {})}
    return tm.Game.from_dict(data)


def listed(game, prefix=""):
    """The legal actions that start with `prefix`, as text."""
    return {text for text in map(str, game.legal_actions()) if text.startswith(prefix)}


def take(game, *texts):
    """Apply listed actions one by one. Unlike `play`, this leaves optional steps open."""
    for text in texts:
        actions = {str(action): action for action in game.legal_actions()}
        assert text in actions, f"{text!r} is not among {sorted(actions)}"
        game.apply(actions[text])


def change(game, commands, seat=None):
    """Play `commands`, and return what they changed of a player's VP and goods."""
    seat = game.current_player if seat is None else seat
    before = game.players[seat]
    game.play(commands)
    after = game.players[seat]
    names = ("vp", "coins", "workers", "priests")
    changes = {name: getattr(after, name) - getattr(before, name) for name in names}
    return {name: amount for name, amount in changes.items() if amount}


@contextmanager
def unchanged_by_refusal(game, reason):
    before = game.copy()
    with pytest.raises(tm.IllegalActionError, match=reason):
        yield
    assert game == before


def refused(game, commands, reason):
    with unchanged_by_refusal(game, reason):
        game.play(commands)
