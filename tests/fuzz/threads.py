"""Drives every threaded path for TSan to watch, with objects shared between Python threads too."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import terramystica as tm

THREADS = 3


def together(*jobs, times=20):
    """Runs the jobs at once. One may be refused because another got there first."""

    def repeat(job):
        for _ in range(times):
            with suppress(tm.TerraMysticaError, RuntimeError):
                job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(repeat, jobs))


def simulations():
    for bots, games in [
        ("random", 3000),
        (["greedy", "mcts(iterations=4)", "best(iterations=0)"], 12),
    ]:
        one, many = (
            tm.simulate(games, players=3, bots=bots, seed=1, threads=threads)
            for threads in (1, THREADS)
        )
        assert one.by_faction == many.by_faction


def batches():
    batch = tm.Batch(1024, players=2, seed=1, payment="auto", threads=THREADS)
    assert batch.masks.any() and batch.observations.vector.any()
    for _ in range(150):
        batch.step(batch.choose())
    game = batch[0]
    together(
        lambda: batch.step(batch.choose()),
        lambda: batch.step(batch.choose("greedy", range(64)), range(64)),
        lambda: batch.copy_slots(range(512), range(512, 1024)),
        lambda: batch.observe([1] * len(batch)),
        lambda: batch.reset(range(300)),
        lambda: batch.__setitem__(5, game),
        lambda: batch[7],
    )


def searches():
    batch = tm.Batch(128, players=2, seed=1, payment="auto", threads=THREADS)
    search = tm.Search(batch, simulations=6, leaves=2, seed=1)

    def think():
        for leaves in search:
            search.submit(leaves.actions % 3, leaves.observations.vector[:, :2])
        search.advance(search.actions())

    together(think, think, search.policy, lambda: batch.reset([1]))


def one_game():
    game, bot = tm.Game(seed=1, payment="auto"), tm.bot("best(iterations=4)")
    together(
        lambda: game.playouts(200),
        lambda: game.playouts(200),
        lambda: game.apply(bot.choose(game)),
        lambda: game.apply(bot.choose(game)),
        lambda: game.observation(0),
        game.undo,
    )


def interruptions():
    game = tm.Game(seed=1)
    for job in [
        lambda: tm.simulate(10**9, threads=THREADS),
        lambda: game.playouts(10**5, bot="mcts"),
        lambda: tm.Batch(256, threads=THREADS).choose("mcts(ms=60000)"),
    ]:
        threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            job()
        except KeyboardInterrupt:
            continue
        raise AssertionError("the call ended before it was interrupted")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for path in (simulations, batches, searches, one_game, interruptions):
        path()
        print(path.__name__, "done", flush=True)
