"""The calls that Python makes most often, on fixed workloads, for guard.py to count."""

import ctypes
import sys

import numpy as np
from workloads import middle_game, opening, random_actions, running_batch

import terramystica as tm

GAMES = 64


def workloads():
    """By name: a function, and the number of operations that it does."""
    scripts = [(opening(seed), random_actions(seed)[0]) for seed in range(4)]
    positions = [middle_game(seed) for seed in range(GAMES)]
    choices = [(game, game.legal_actions()[-1]) for game in positions]
    batch = running_batch(GAMES)
    logits = np.zeros((GAMES, tm.NUM_ACTIONS), np.float32)
    inputs = batch.observe(scaled=True)

    def play():
        for start, actions in scripts:
            game = start.copy()
            for action in actions:
                game.legal_actions()
                game.apply(action)

    def step():
        for _ in range(20):
            batch.step(batch.sample(logits))

    return {
        "Game: list and apply": (play, sum(len(actions) for _, actions in scripts)),
        "Game: copy": (lambda: [game.copy() for game in positions], GAMES),
        "Game: preview": (lambda: [game.preview(action) for game, action in choices], GAMES),
        "Game: observation": (lambda: [game.observation() for game in positions], GAMES),
        "Batch: legal_actions": (batch.legal_actions, GAMES),
        "Batch: observe": (lambda: batch.observe(scaled=True, out=inputs), GAMES),
        "Batch: sample and step": (step, 20 * GAMES),
    }


def main():
    marks = ctypes.CDLL(sys.argv[1])
    prepared = workloads()
    for work, _ in prepared.values():
        work()  # what happens only once is not counted
    for name, (work, operations) in prepared.items():
        marks.start_counting()
        work()
        marks.dump_counts(f"{name}/{operations}".encode())


if __name__ == "__main__":
    main()
