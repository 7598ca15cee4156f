"""Measure speed and memory beside tmai and OpenSpiel in one run, and print the ratios.

The two sides of a ratio take turns, and each keeps its best time. Run it on an idle machine.
"""

import argparse
import random
import tempfile
import time
import timeit
from typing import NamedTuple

import numpy as np
import pyspiel
from guard import count_instructions
from peers import Tmai, require_tmai
from workloads import in_new_process, middle_game, opening, random_actions, running_batch

import terramystica as tm

ROUNDS = 5
OPENSPIEL_GAMES = ["chess", "backgammon", "go"]
# Not getrusage(), whose peak carries over from the parent process.
PRINT_PEAK_KIB = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


class Row(NamedTuple):
    measure: str
    figures: str
    value: float

    def __str__(self):
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.2f}"
        return f"| {self.measure} | {self.figures} | {value} |"


def best(**timers):
    """The least that each function returns, over rounds in which they take turns."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in timers}


def seconds(function, *arguments, **keywords):
    start = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - start, result


def native_time(unit):
    taken, result = seconds(tm.simulate, games=40_000, players=4, seed=1, threads=1)
    return taken / getattr(result, unit)


def in_nanoseconds(times):
    return ", ".join(f"{name} {time * 1e9:,.0f} ns" for name, time in times.items())


def against_openspiel(measure, times):
    fastest = min(times[name] for name in OPENSPIEL_GAMES)
    return Row(measure, in_nanoseconds(times), times["ours"] / fastest)


def instructions():
    yield Row("Instructions a native decision", "", count_instructions()["decision"])


def turns():
    with Tmai() as tmai:

        def tmai_time():
            played = tmai("speed", games=200, seed=1)
            return played["seconds"] / played["turns"]

        times = best(ours=lambda: native_time("turns"), tmai=tmai_time)
    figures = ", ".join(f"{name} {1 / time:,.0f} a second" for name, time in times.items())
    yield Row("Native turns, over tmai's", figures, times["tmai"] / times["ours"])


def openspiel_actions(game, seed):
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return state.history()


def loop():
    def ours():
        games, start = [opening(seed) for seed in range(len(scripts))], time.perf_counter()
        for game, (actions, _) in zip(games, scripts, strict=True):
            for action in actions:
                game.legal_actions()
                game.apply(action)
        return (time.perf_counter() - start) / sum(decisions for _, decisions in scripts)

    def theirs(name):
        game = pyspiel.load_game(name)
        histories = [openspiel_actions(game, seed) for seed in range(100)]

        def timer():
            states, start = [game.new_initial_state() for _ in histories], time.perf_counter()
            for state, actions in zip(states, histories, strict=True):
                for action in actions:
                    state.legal_actions()
                    state.apply_action(action)
            return (time.perf_counter() - start) / sum(map(len, histories))

        return timer

    scripts = [random_actions(seed) for seed in range(500)]
    times = best(ours=ours, **{name: theirs(name) for name in OPENSPIEL_GAMES})
    yield against_openspiel("`legal_actions()` and `apply()`, over OpenSpiel's", times)


def copy():
    def timer(statement, game):
        return lambda: timeit.timeit(statement, globals={"game": game}, number=100_000) / 100_000

    timers = {"ours": timer("game.copy()", middle_game(1))}
    for name in OPENSPIEL_GAMES:
        game = pyspiel.load_game(name)
        state = game.new_initial_state()
        for action in openspiel_actions(game, 1)[:40]:
            state.apply_action(action)
        timers[name] = timer("game.clone()", state)
    yield against_openspiel("`copy()`, over OpenSpiel's `clone()`", best(**timers))


def batch():
    games = running_batch(4096)
    masks = np.ones_like(games.masks)

    def per_game(timed):
        return lambda: sum(timed()[0] for _ in range(200)) / (200 * len(games))

    times = best(
        step=per_game(lambda: seconds(games.step, games.choose("random"))),
        decision=lambda: native_time("decisions"),
        clear=per_game(lambda: seconds(masks.fill, False)),
    )
    ratio = times["step"] / (times["decision"] + 2 * times["clear"])
    measure = "`Batch` step a game, over a decision and two clears of its mask"
    yield Row(measure, in_nanoseconds(times), ratio)


def observations():
    plain, seen = running_batch(4096), running_batch(4096)
    assert seen.observations.planes.any()  # reading them turns them on

    def timer(games):
        def steps():
            return sum(seconds(games.step, games.choose("random"))[0] for _ in range(200))

        return lambda: steps() / (200 * len(games))

    times = best(observed=timer(seen), plain=timer(plain))
    measure = "`Batch` step with observations, over one without"
    yield Row(measure, in_nanoseconds(times), times["observed"] / times["plain"])


def records():
    def timer():
        with tempfile.TemporaryDirectory() as folder:
            return tm.simulate(5000, seed=1, threads=1, records=folder).seconds

    yield Row("Games a second with `--records`", "", 5000 / best(ours=timer)["ours"])


def threads():
    def timer(count):
        return lambda: seconds(tm.simulate, games=100_000, players=4, seed=1, threads=count)[0]

    times = best(one=timer(1), two=timer(2))
    figures = f"100,000 games in {times['one']:.2f} s and {times['two']:.2f} s"
    yield Row("2 threads, over 1", figures, times["one"] / times["two"])


def memory():
    (peak,) = in_new_process(
        "import terramystica as tm; batch = tm.Batch(1_000_000, players=4, payment='auto');"
        f"batch.step(batch.choose()); {PRINT_PEAK_KIB}"
    )
    yield Row("GiB for a million live games", "the whole process", peak / 2**20)


def start():
    def timer(module):
        code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
        return lambda: in_new_process(code)[0]

    times = best(terramystica=timer("terramystica"), numpy=timer("numpy"))
    figures = ", ".join(f"{name} {time * 1e3:.0f} ms" for name, time in times.items())
    yield Row("Import, over NumPy's", figures, times["terramystica"] / times["numpy"])


def scaling():
    (few, small), (many, large) = (
        in_new_process(
            f"import terramystica as tm; print(tm.simulate({games}, seed=1, threads=1).seconds);"
            + PRINT_PEAK_KIB
        )
        for games in (100_000, 1_000_000)
    )
    yield Row("Time for ten times the games", f"{few:.2f} s, {many:.1f} s", many / few)
    figures = f"{small / 1024:.0f} MiB, {large / 1024:.0f} MiB"
    yield Row("Memory for ten times the games", figures, large / small)


def main():
    steps = [instructions, turns, loop, copy, batch, observations, records]
    steps += [threads, memory, start, scaling]
    measures = {step.__name__: step for step in steps}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"by default all: {', '.join(measures)}")
    chosen = parser.parse_args().measures or measures
    if unknown := set(chosen) - set(measures):
        parser.error(f"no such measure: {', '.join(unknown)}")
    if "turns" in chosen:
        require_tmai()

    print("| Measure | Figures | Result |\n|---|---|--:|")
    for name in chosen:
        for row in measures[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
