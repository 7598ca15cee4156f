"""Measure `review`: its time and losses on people's games, and what it finds in a bot's.

In each bot game, one main action of rounds 2 to 5 is replaced by a blunder: passing at once with
the goods for several more actions. Only that player's moves are graded, to save time.
"""

import argparse
import random
import time
from pathlib import Path

from tqdm import tqdm

import terramystica as tm
from terramystica.bots import GradedMove


def people(files: list[Path], bot: str, threads: int | None) -> None:
    print(f"{'game':<32}{'moves':>6}{'skipped':>8}{'wall s':>8}{'CPU s':>7}  VP lost by seat")
    losses: list[float] = []
    for path in files:
        wall, cpu = time.perf_counter(), time.process_time()
        review = tm.review(path, bot=bot, threads=threads)
        times = f"{time.perf_counter() - wall:>8.1f}{time.process_time() - cpu:>7.1f}"
        sums = " ".join(f"{it:5.1f}" for it in review.losses)
        print(f"{path.name:<32}{len(review.moves):>6}{len(review.skipped):>8}{times}  {sums}")
        losses += review.losses
    print(f"a player's losses: {sum(losses) / len(losses):.1f} on average, {max(losses)} at most")


def is_rich(game: tm.Game) -> bool:
    """Whether the player is about to open a round, with its power actions and income unspent."""
    player = game.players[game.current_player]
    return game.decision == "action" and player.workers >= 4 and player.coins >= 6


def spoiled_game(seed: int, bot: str) -> tuple[tm.Record, int, int]:
    """The record, and the seat and the line of its blunder."""
    game, player, rng = tm.Game(seed=seed), tm.bot(bot, seed=seed), random.Random(seed)
    round, blunder = rng.randint(2, 5), None
    while not game.is_over:
        passes = [it for it in game.legal_actions() if it.kind == "pass"]
        is_due = not blunder and game.round >= round and passes and is_rich(game)
        if game.decision == "faction":
            game.apply(rng.choice(game.legal_actions()))
        elif is_due and game.turn.actions_left == 1:
            seat = game.current_player
            game.apply(rng.choice(passes))
            blunder = seat, max(it.line for it in game.record().moves if it.seat == seat)
        else:
            game.apply(player.choose(game))
    assert blunder is not None
    return game.record(), *blunder


def bots(games: int, bot: str, threads: int | None) -> None:
    found, others = 0, list[GradedMove]()
    for seed in tqdm(range(games), disable=None):
        record, seat, line = spoiled_game(seed, bot)
        review = tm.review(record, bot=bot, seats=[seat], threads=threads)
        moves = [it for it in review.moves if not it.played.startswith("setup")]  # were drawn
        planted = next(it for it in moves if it.line == line)
        rest = [it for it in moves if it is not planted]
        worst = max(it.loss for it in rest)
        found += planted.loss > worst
        others += rest
        print(f"seed {seed}: {planted.played} loses {planted.loss:.1f}, the next worst {worst:.1f}")
    print(f"the blunder is the player's worst move in {found} of {games} games")
    verdicts = [it.verdict for it in others]
    counts = ", ".join(f"{verdicts.count(it)} {it}" for it in ("inaccuracy", "mistake", "blunder"))
    lost = sum(it.loss for it in others) / games
    print(f"of the bot's own {len(others)} moves: {counts}; {lost:.1f} VP a player")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="games between people")
    parser.add_argument("--games", type=int, default=10, help="between bots")
    parser.add_argument("--bot", default="best")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    if args.files:
        people(args.files, args.bot, args.threads)
    if args.games:
        bots(args.games, args.bot, args.threads)


if __name__ == "__main__":
    main()
