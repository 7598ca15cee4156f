"""Stored games as batches for the optimiser, made while it works on the ones before."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from terramystica import _sim
from terramystica.training._model import Lesson
from terramystica.training._samples import Draw

_LAMBDA = 0.7
_LESSONS_A_DRAW = 12


def lessons(draws: Iterable[Draw], share: float, helpers: int) -> Iterator[Lesson]:
    """The lessons of each draw. With no `helpers`, each is made only when it is wanted."""

    def make(draw: Draw) -> list[Lesson]:
        made = _sim.lessons(draw.files, _LAMBDA, share, _LESSONS_A_DRAW, draw.seed)
        return [Lesson.of(native) for native in made]

    # Not pool.map, which would make them all at once: a draw takes about 200 MB.
    coming: deque[Future[list[Lesson]]] = deque()
    with ThreadPoolExecutor(max(helpers, 1)) as pool:
        for draw in draws:
            coming.append(pool.submit(make, draw))
            if len(coming) > helpers:
                yield from coming.popleft().result()
        while coming:
            yield from coming.popleft().result()
