"""The course of a training: play, learn, and after each generation a match and a checkpoint."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from terramystica._util import checks
from terramystica._util.files import StrPath
from terramystica._util.optional import require
from terramystica._util.threads import resolve_threads
from terramystica.errors import TerraMysticaError
from terramystica.training._gate import Generation

_LAST_RATE = 0.08  # as a share of the first


def train(
    folder: StrPath,
    *,
    hours: float = 8,
    start: StrPath | None = None,
    teacher: StrPath | None = None,
    width: int | None = None,
    rate: float = 0.0015,
    searching: float = 0.5,
    iterations: int = 48,
    generation_minutes: float = 5,
    match_games: int = 2000,
    seed: int | None = None,
    threads: int | None = None,
    report: Callable[[Generation], object] | None = None,
) -> Path:
    """Train a network by self-play, or go on with the training that is in `folder`.

    Returns the path of the best weights so far, for `best(weights=...)` and `fast(weights=...)`.

    Args:
        hours: The length of the whole training, earlier runs in this folder included. The learning
            rate falls towards its end.
        start: Weights to start from, in place of random ones. They are the first to be beaten.
        teacher: Weights that play the games, in place of the network that learns. That is how a
            small network takes over what a large one knows.
        width: Units in the wide layer, a multiple of 64: by default those of `start`, or 256.
        rate: The first learning rate.
        searching: The share of the hours, at their end, in which self-play uses tree search.
        iterations: Of that search, for a main action.
        generation_minutes: The time between matches, and so between checkpoints.
        match_games: The length of a match.
        seed: For the first weights and the games: by default that of the folder, or 0.
        report: Is called after each match.
    """
    hours = _number(hours, "hours", 0, 10**5)
    rate = _number(rate, "rate", 0, 1)
    searching = _number(searching, "searching", 0, 1)
    iterations = checks.integer(iterations, "iterations", 1, 10**5)
    period = 60 * _number(generation_minutes, "generation_minutes", 0, 10**4)
    match_games = checks.integer(match_games, "match_games", 1, 10**7)
    seed = None if seed is None else checks.integer(seed, "seed", 0, 2**63 - 1)
    threads = resolve_threads(threads)
    require("torch", "train")
    from terramystica.training._school import School

    Path(folder).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(Path(folder, "lock")).acquire(blocking=False)
    except Timeout:
        raise TerraMysticaError(f"{folder}: another training is using this folder") from None
    with lock:
        school = School(Path(folder), start, teacher, width, seed, threads)
        while (done := school.progress.seconds) < 3600 * hours:
            school.begin_generation()
            while True:
                past = min(school.progress.seconds / (3600 * hours), 1)
                school.play_and_learn(
                    iterations if past >= 1 - searching else 0,
                    rate * (1 - (1 - _LAST_RATE) * past),
                )
                if school.progress.seconds >= min(done + period, 3600 * hours):
                    break
            generation = school.end_generation(match_games)
            if report is not None:
                report(generation)
    if not school.best.exists():
        raise TerraMysticaError(f"{folder} has no weights yet: hours must be more than 0")
    return school.best


def _number(value: object, name: str, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not least <= value <= most:
        raise TerraMysticaError(f"{name} must be from {least} to {most:,}, not {value}")
    return float(value)
