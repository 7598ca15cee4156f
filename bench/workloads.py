"""What the benchmarks measure on: 4-player base games with auto payment."""

import subprocess
import sys

import terramystica as tm


def opening(seed):
    return tm.Game(players=4, seed=seed, payment="auto")


def random_actions(seed):
    """The actions of a game of the `random` bot, and how many of them were real choices."""
    game, bot = opening(seed), tm.bot("random")
    bot.reset(0, seed)
    actions, decisions = [], 0
    while not game.is_over:
        decisions += len(game.legal_actions()) > 1
        actions.append(bot.choose(game))
        game.apply(actions[-1])
    return actions, decisions


def middle_game(seed):
    """A position early in round 4 of that game."""
    game = opening(seed)
    for action in random_actions(seed)[0]:
        if game.round == 4:
            break
        game.apply(action)
    return game.copy()


def running_batch(games):
    """A batch on one thread that writes masks, with its games spread over all rounds."""
    batch = tm.Batch(games, players=4, seed=1, payment="auto", threads=1)
    for _ in range(600):
        batch.step(batch.choose("random"))
    assert batch.masks.any()  # reading them turns them on
    return batch


def in_new_process(code):
    """Runs `code` in a new Python, and returns the numbers that it prints."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return [float(word) for word in done.stdout.split()]
