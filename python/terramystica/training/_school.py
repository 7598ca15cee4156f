"""One training's state: its learner, its samples and its best network, all kept in a folder."""

from __future__ import annotations

import hashlib
import json
import math
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from terramystica import _sim
from terramystica._util import checks
from terramystica._util.files import StrPath, replacing, write_atomically
from terramystica._version import __version__
from terramystica.errors import TerraMysticaError
from terramystica.training._chances import fit_halvings, usual_halvings
from terramystica.training._gate import Generation, lead_over
from terramystica.training._learner import Learner
from terramystica.training._lessons import lessons
from terramystica.training._samples import Draw, Samples
from terramystica.training._weights import SHAPE, Tables, encode, read

_CHECKPOINT_VERSION = 1
_GAMES_A_FILE = 64
_THREADS_A_ROUND = 2  # with more, a round is longer, so that all have games until its end
_THREADS_A_HELPER = 5  # these keep one busy with making lessons
_TAUGHT = 3  # times the draws with a teacher, whose games do not go stale
_MOST_GAMES_TO_FIT = 2048


@dataclass(frozen=True)
class _Phase:
    """Searched games cost more, so they are kept longer and learned from more often."""

    files_a_round: int
    draws_a_round: int
    files_kept: int
    share: float
    """Of a game's decisions, those that a draw takes: 50,000 to 65,000 positions in all."""


_GLANCING = _Phase(files_a_round=8, draws_a_round=2, files_kept=240, share=0.22)
_SEARCHING = _Phase(files_a_round=2, draws_a_round=1, files_kept=480, share=0.3)


@dataclass
class _Progress:
    """What a checkpoint holds beside the learner, and what the weights tell of their origin."""

    width: int
    seed: int
    parent: dict[str, Any] | None
    teacher: dict[str, Any] | None = None
    generation: int = 0
    files: int = 0
    searched_games: int = 0
    positions: int = 0
    seconds: float = 0
    core_seconds: float = 0
    halvings: list[float] = field(default_factory=lambda: usual_halvings()[0].tolist())


class School:
    def __init__(
        self,
        folder: Path,
        start: StrPath | None,
        teacher: StrPath | None,
        width: int | None,
        seed: int | None,
        threads: int,
    ) -> None:
        self._folder, self._threads = folder, threads
        torch.set_num_threads(math.ceil(threads / 2))  # the games take the others
        self.best = folder / "best.weights"
        self._checkpoint = folder / "checkpoint.pt"
        if self._checkpoint.exists():
            try:
                saved = torch.load(self._checkpoint, "cpu", weights_only=True)
                if saved["version"] != _CHECKPOINT_VERSION:
                    raise ValueError(f"it has version {saved['version']}")
                self.progress = _Progress(**saved["progress"])
                self._learner = Learner(self.progress.width, self.progress.seed, None)
                self._learner.restore(saved["learner"])
            except Exception as error:
                raise TerraMysticaError(
                    f"{self._checkpoint} cannot be resumed ({error!s:.80}): "
                    f"train in a new folder, starting from {self.best}"
                ) from None
            self._check_resumed(start, width, seed)
        else:
            self._begin(start, width, seed or 0)
        self._teacher = None
        if teacher is not None:
            data, _, self.progress.teacher = _open(teacher)
            self._teacher = _sim.Weights(data)
        self._samples = Samples(folder / "samples")
        self._clock = time.monotonic(), time.process_time()

    def _check_resumed(self, start: StrPath | None, width: int | None, seed: int | None) -> None:
        folder, progress = self._folder, self.progress
        if width not in (None, progress.width):
            raise TerraMysticaError(f"{folder} holds a network of width {progress.width}")
        if seed not in (None, progress.seed):
            raise TerraMysticaError(f"{folder} holds a training with seed {progress.seed}")
        if start is not None and _open(start)[2] != progress.parent:
            raise TerraMysticaError(
                f"the training in {folder} did not start from {start}: "
                "leave `start` out to resume it, or choose a new folder"
            )

    def _begin(self, start: StrPath | None, width: int | None, seed: int) -> None:
        tables = parent = None
        if start is not None:
            data, tables, parent = _open(start)
            own_width = tables[SHAPE.seat_blocks[0][0]].shape[1]
            if width not in (None, own_width):
                raise TerraMysticaError(f"{start} has a width of {own_width}, not {width}")
            width = own_width
        width = checks.integer(256 if width is None else width, "width", 1, SHAPE.max_width)
        if width % SHAPE.width_step != 0:
            raise TerraMysticaError(f"width must be a multiple of {SHAPE.width_step}, not {width}")
        if self.best.exists() and (start is None or self.best.read_bytes() != data):
            raise TerraMysticaError(f"{self.best} is from another training: choose a new folder")
        if start is not None:
            write_atomically(self.best, data)
        self.progress = _Progress(width, seed, parent)
        self._learner = Learner(width, seed, tables)

    def begin_generation(self) -> None:
        self._errors: list[tuple[float, float]] = []
        self._seats = self._vp = 0

    def play_and_learn(self, iterations: int, rate: float) -> None:
        """A round. With several threads it learns from earlier games while it plays new ones."""
        phase = _SEARCHING if iterations else _GLANCING
        scale = math.ceil(self._threads / _THREADS_A_ROUND)
        weights = self._teacher or _sim.Weights(self._encode({}))
        play = partial(self._play, weights, iterations, scale * phase.files_a_round, phase)
        draws = scale * phase.draws_a_round * (_TAUGHT if self._teacher else 1)
        if self._threads == 1 or not self._samples:
            play()
            self._learn(self._draw(draws), phase, rate)
        else:
            # The games stay on this thread, since only here can Ctrl-C stop them.
            with ThreadPoolExecutor(1) as pool:
                learning = pool.submit(self._learn, self._draw(draws), phase, rate)
                play()
                learning.result()
        self._count_time()

    def _play(self, weights: _sim.Weights, iterations: int, files: int, phase: _Phase) -> None:
        progress = self.progress
        seed = _sim.derive_seed(progress.seed, progress.files)
        games, seats, vp = _sim.self_play(
            weights, iterations, seed, files * _GAMES_A_FILE, self._threads
        )
        for first in range(0, len(games), _GAMES_A_FILE):
            words = np.concatenate(games[first : first + _GAMES_A_FILE])
            self._samples.add(progress.files, words, max(phase.files_kept, 4 * files))
            progress.files += 1
        self._seats += seats
        self._vp += vp
        progress.searched_games += len(games) if iterations else 0

    def _draw(self, count: int) -> list[Draw]:
        rng = np.random.default_rng([self.progress.seed, self.progress.files])
        return [self._samples.draw(rng) for _ in range(count)]

    def _learn(self, draws: list[Draw], phase: _Phase, rate: float) -> None:
        helpers = self._threads // _THREADS_A_HELPER
        try:
            for lesson in lessons(draws, phase.share, helpers):
                self._errors.append(self._learner.learn(lesson, rate))
                self.progress.positions += sum(lesson.groups)
        except TerraMysticaError as error:
            folder = self._folder / "samples"
            raise TerraMysticaError(f"{error}: delete {folder} to go on without it") from None

    def end_generation(self, match_games: int) -> Generation:
        progress = self.progress
        progress.generation += 1
        seed = _sim.derive_seed(progress.seed + 1, progress.generation)
        games = min(progress.files * _GAMES_A_FILE, _MOST_GAMES_TO_FIT)
        weights = _sim.Weights(self._encode({}))
        progress.halvings = fit_halvings(weights, seed, games, self._threads)[0].tolist()
        challenger = self._folder / "latest.weights"
        write_atomically(challenger, self._encode(self._origin()))
        lead = None
        if self.best.exists():
            lead = lead_over(challenger, self.best, match_games, seed, self._threads)
        self._count_time()
        value, policy = np.mean(self._errors, axis=0)
        generation = Generation(
            progress.generation,
            progress.seconds / 3600,
            progress.files * _GAMES_A_FILE,
            self._vp / self._seats if self._seats else None,
            math.sqrt(value),
            float(policy),
            lead,
            lead is None or lead > 0,
        )
        with replacing(self._checkpoint) as temporary:
            state = {"progress": asdict(progress), "learner": self._learner.state()}
            torch.save({"version": _CHECKPOINT_VERSION, **state}, temporary)
        if generation.passed:
            gate = {"games": match_games, "lead": lead and round(lead, 2)}
            write_atomically(self.best, self._encode(self._origin() | {"match": gate}))
        with (self._folder / "log.jsonl").open("a", encoding="utf-8") as log:
            print(json.dumps(asdict(generation)), file=log)
        return generation

    def _count_time(self) -> None:
        before, self._clock = self._clock, (time.monotonic(), time.process_time())
        self.progress.seconds += self._clock[0] - before[0]
        self.progress.core_seconds += self._clock[1] - before[1]

    def _encode(self, origin: dict[str, Any]) -> bytes:
        halvings = np.array([self.progress.halvings], np.float32)
        return encode(self._learner.export() | {"halvings": halvings}, origin)

    def _origin(self) -> dict[str, Any]:
        progress = self.progress
        return {
            "trainer": f"terramystica {__version__}",
            "data": "self-play",
            "seed": progress.seed,
            "width": progress.width,
            "generation": progress.generation,
            "games": progress.files * _GAMES_A_FILE,
            "searched_games": progress.searched_games,
            "positions": progress.positions,
            "core_hours": round(progress.core_seconds / 3600, 2),
            "parent": progress.parent,
            "teacher": progress.teacher,
        }


def _open(path: StrPath) -> tuple[bytes, Tables, dict[str, Any]]:
    """A weights file, its tables, and what the weights that come of it say about it."""
    data, tables, origin = read(path)
    return data, tables, {"sha256": hashlib.sha256(data).hexdigest(), **origin}
