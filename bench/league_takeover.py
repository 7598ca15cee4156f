"""Let a bot play all seats on from a point in recorded games, and compare with the people."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

from tqdm import tqdm

import terramystica as tm


def start_of(record: tm.Record, round_: int) -> tm.Game:
    """The first position after the picks, or the first in which someone acts in that round."""
    return next(
        game
        for game in record
        if (game.phase == "dwellings" if round_ == 0 else game.round == round_)
        and (round_ == 0 or game.phase == "actions")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bot", default="best(objective=score)")
    parser.add_argument("--round", type=int, default=0, help="0 is after the faction picks")
    args = parser.parse_args()

    by_game: list[float] = []
    by_faction: defaultdict[str, list[int]] = defaultdict(list)
    for path in tqdm(args.files, disable=None):
        record = tm.load(path)
        game, bot = start_of(record, args.round).copy(payment="exact"), tm.bot(args.bot)
        while not game.is_over:
            game.apply(bot.choose(game))
        gains = [
            ours - theirs for ours, theirs in zip(game.scores, record.final().scores, strict=True)
        ]
        by_game.append(fmean(gains))
        for player, gain in zip(game.players, gains, strict=True):
            by_faction[str(player.faction)].append(gain)
    error = 2 * stdev(by_game) / len(by_game) ** 0.5 if len(by_game) > 1 else float("inf")
    print(f"{fmean(by_game):+.1f} ± {error:.1f} VP over the people, in {len(by_game)} games")
    for faction, gains in sorted(by_faction.items(), key=lambda row: -len(row[1])):
        print(f"{faction:<16}{len(gains):>4} games {fmean(gains):+6.1f}")


if __name__ == "__main__":
    main()
