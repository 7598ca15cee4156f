"""Play tables out at the bids of `draft`, and see whether any faction still leads."""

import argparse
import random
import time
from dataclasses import replace

import numpy as np

import terramystica as tm
from terramystica.bots import draft


def line_up(seed: int) -> list[tm.Faction]:
    game, rng = tm.Game(seed=seed), random.Random(seed)
    while game.decision == "faction":
        game.apply(rng.choice(game.legal_actions()))
    return [player.faction for player in game.players if player.faction]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=3)
    parser.add_argument("--games", type=int, default=80, help="at each table")
    parser.add_argument("--bot", default="best", help="who drafts")
    parser.add_argument("--players", default="best(iterations=200)", help="who plays the games")
    args = parser.parse_args()
    for seed in range(args.tables):
        factions, cpu = line_up(seed), time.process_time()
        result = draft(factions=factions, seed=seed, bot=args.bot)
        cpu = time.process_time() - cpu
        starts = {it.faction: it.starting_vp for it in result.factions}
        setup = replace(result.setup, starting_vp=[starts[it] for it in factions])
        game = tm.Game(factions=factions, setup=setup, payment="auto")
        scores = game.playouts(args.games, seed=seed + 1, bot=args.players)
        means = scores.mean(axis=0)
        error = (scores - scores.mean(axis=1, keepdims=True)).std(axis=0).mean() / args.games**0.5
        print(f"seed {seed}: drafted in {cpu:.0f} CPU s; the widest lead is {np.ptp(means):.1f} VP")
        for faction, mean in zip(factions, means, strict=True):
            print(f"  {faction:<16}starts on {starts[faction]}, ends on {mean:.1f} ± {error:.1f}")


if __name__ == "__main__":
    main()
