"""Hold `evaluate` against how games ended: new self-play, or recorded games."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

import terramystica as tm

STRIDE = 10  # positions that follow each other say the same
GAMES = 2000  # with 600, chance alone can put a tenth 5 points off


def self_play(bot_name: str, games: int) -> Iterator[list[tm.Game]]:
    for seed in range(games):
        game, bot, draw = tm.Game(seed=seed), tm.bot(bot_name), tm.bot("random", seed=seed)
        seen = []
        while not game.is_over:
            game.apply((draw if game.phase == "factions" else bot).choose(game))
            seen.append(game.copy())
        yield seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="records; without any, self-play")
    parser.add_argument("--bot", default="best(iterations=20)")
    parser.add_argument("--games", type=int, default=GAMES)
    args = parser.parse_args()

    games = ([*it, it.final()] for it in map(tm.load, args.files)) if args.files else None
    rows = []
    for seen in tqdm(games or self_play(args.bot, args.games), disable=None):
        end = seen[-1]
        for game in seen[:-1:STRIDE]:
            for seat, (score, chance) in enumerate(zip(*game.evaluate(), strict=True)):
                won = (seat in end.winners) / len(end.winners)
                if game.round > 0:
                    rows.append((game.round, score - end.scores[seat], chance, won))
    rounds, errors, chances, wins = np.array(rows).T

    print("round  positions  mean error  root mean square")
    for name, some in [
        *((f"{n:.0f}", rounds == n) for n in np.unique(rounds)),
        ("all", rounds > 0),
    ]:
        spread = np.sqrt(np.mean(errors[some] ** 2))
        print(f"{name:>5}{some.sum():>11,}{errors[some].mean():>+12.1f}{spread:>18.1f}")
    print("\ntenth  positions  predicted   won")
    tenths = np.minimum(chances * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        some = tenths == tenth
        print(f"{tenth:>5}{some.sum():>11,}{chances[some].mean():>11.1%}{wins[some].mean():>7.1%}")


if __name__ == "__main__":
    main()
