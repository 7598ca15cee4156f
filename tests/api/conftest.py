import random

import pytest

import terramystica as tm


@pytest.fixture(scope="session")
def walk():
    """Plays a game at random, passing last. Yields each action before it is applied."""

    def play(game, seed=0):
        rng = random.Random(seed)
        while actions := game.legal_actions():
            action = rng.choice([it for it in actions if it.kind != "pass"] or actions)
            yield action
            game.apply(action)

    return play


@pytest.fixture(scope="session")
def varied_game():
    """A new game whose players, board, rules and payment mode all depend on the seed."""

    def make(seed):
        rng = random.Random(seed)
        rules = tm.Rules(
            mini_expansions=rng.choice([True, False, ["town-tiles"]]),
            variable_turn_order=rng.random() < 0.5,
            fire_and_ice=rng.random() < 0.7,
            final_scoring=rng.random() < 0.5,
            landscapes=rng.random() < 0.5,
            auction=[None, "open", "fast"][seed % 3],
            any_bowl_tokens=rng.random() < 0.5,
        )
        board = rng.choice(["original", "fire-and-ice", "loon-lakes", "fjords"])
        payment = ["exact", "auto"][seed % 2]
        return tm.Game(rng.randint(2, 5), seed=seed, board=board, rules=rules, payment=payment)

    return make


@pytest.fixture
def duel():
    """Witches with a dwelling on F4, to move, beside the Nomads' temple on F3."""

    def make(witches=(), **fields):
        players = [
            {"faction": "witches", "buildings": {"F4": "D"}, **dict(witches)},
            {"faction": "nomads", "buildings": {"F3": "TE"}},
        ]
        rounds = ["SCORE3", "SCORE1", "SCORE2", "SCORE4", "SCORE5", "SCORE6"]
        return tm.Game.from_dict({"players": players, "setup": {"rounds": rounds}, **fields})

    return make


@pytest.fixture(scope="session")
def find():
    """The legal action with this notation."""
    return lambda game, text: next(it for it in game.legal_actions() if str(it) == text)
