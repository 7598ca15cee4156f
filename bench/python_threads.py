"""How much faster a Python bot plays on two threads than on one. Run it on free-threaded Python.

The two take turns, and each keeps its best time by the clock, so the machine should be idle.
"""

import runpy
import sys
import time
from pathlib import Path

import terramystica as tm

GAMES, ROUNDS = 600, 8


def main():
    bot = runpy.run_path(str(Path(__file__).parents[1] / "examples/first_bot.py"))["FirstBot"]
    times = {1: [], 2: []}
    for threads in [*times] * ROUNDS:
        began, used = time.perf_counter(), time.process_time()
        tm.simulate(GAMES, players=2, bots=bot, seed=1, threads=threads)
        times[threads].append((time.perf_counter() - began, time.process_time() - used))
    print("The GIL is", "on" if getattr(sys, "_is_gil_enabled", lambda: True)() else "off")
    for threads, (seconds, cpu) in zip(times, map(min, times.values()), strict=True):
        print(f"threads={threads}: {GAMES} games in {seconds:.2f} s, with {cpu:.2f} s of CPU time")
    print(f"Ratio: {min(times[1])[0] / min(times[2])[0]:.2f}")


if __name__ == "__main__":
    main()
