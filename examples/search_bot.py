"""A search bot: it plays the game out after each action, and spends more on the promising ones.

The playouts run natively, so Python only steers. Run this file, or from its folder:

    terramystica arena "search_bot:SearchBot(playouts=500)" random
"""

import argparse
import math
import random

import terramystica as tm


class SearchBot:
    """Sequential halving: each round shares out its playouts, then drops the worse half."""

    def __init__(self, playouts: int = 400) -> None:
        self.playouts = playouts
        self.rng = random.Random(0)

    def reset(self, seat: int, seed: int) -> None:
        self.rng.seed(seed)

    def choose(self, game: tm.Game) -> tm.Action:
        candidates = game.legal_actions()
        rounds = math.ceil(math.log2(len(candidates)))
        leads = dict.fromkeys(candidates, 0.0)
        while len(candidates) > 1:
            share = max(1, self.playouts // (rounds * len(candidates)))
            seed = self.rng.getrandbits(32)
            for action in candidates:
                leads[action] += total_lead(game, action, share, seed)
            candidates.sort(key=leads.__getitem__, reverse=True)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[0]


def total_lead(game: tm.Game, action: tm.Action, playouts: int, seed: int) -> float:
    """How far above the table's mean the mover ends after `action`, summed over playouts."""
    after = game.copy()
    after.apply(action)
    scores = after.playouts(playouts, seed=seed, threads=1)
    return float((scores[:, game.current_player] - scores.mean(axis=1)).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play the search bot against random ones.")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--playouts", type=int, default=400, help="for each decision")
    args = parser.parse_args()
    print(tm.arena([SearchBot(args.playouts), "random"], games=args.games, seed=1))
