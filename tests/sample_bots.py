"""Bots as users write them, in a module that workers can import."""

import random

import terramystica as tm


class Seeded:
    def reset(self, seat, seed):
        self.seat = seat
        self.rng = random.Random(seed)

    def choose(self, game):
        assert game.current_player == self.seat
        return self.rng.choice(game.legal_actions())


class Exact(Seeded):
    payment = "exact"

    def choose(self, game):
        assert game.payment == "exact"
        return super().choose(game)


class Forgetful:
    """Keeps state, and has no reset()."""

    def __init__(self, start=0):
        self.start = start
        self.rng = random.Random(start)

    def choose(self, game):
        return self.rng.choice(game.legal_actions())


class Faulty(Seeded):
    """Fails in round 2 of the game with one seed, until it is mended."""

    mended = False

    def __init__(self, seed, fault="raise"):
        self.seed = seed
        self.fault = fault

    def choose(self, game):
        if self.mended or game.seed != self.seed or game.round < 2:
            return super().choose(game)
        if self.fault == "raise":
            raise KeyError("no plan")
        if self.fault == "exit":
            raise SystemExit(3)
        illegal = next(n for n in range(tm.NUM_ACTIONS) if n not in game.legal_actions())
        return {"illegal": illegal, "nothing": None, "huge": 10**30}[self.fault]
