"""The latest games of self-play, kept in a folder. training/samples.hpp describes a file."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica._util.files import write_atomically

_FILES_A_DRAW = 8


class Draw(NamedTuple):
    """Files that are replayed together, and the seed that picks their positions."""

    files: list[NDArray[np.uint16]]
    seed: int


class Samples:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        paths = sorted(folder.glob(f"*.v{_sim.SAMPLES_VERSION}.games"))
        self._files = {path: np.fromfile(path, "<u2") for path in paths}

    def add(self, number: int, words: NDArray[np.uint16], keep: int) -> None:
        """Store file `number`, and delete all but the latest `keep`."""
        path = self._folder / f"{number:09}.v{_sim.SAMPLES_VERSION}.games"
        write_atomically(path, words.tobytes())
        self._files[path] = words
        for old in sorted(self._files)[:-keep]:
            del self._files[old]
            old.unlink()

    def __len__(self) -> int:
        return len(self._files)

    def draw(self, rng: np.random.Generator) -> Draw:
        files = list(self._files.values())
        chosen = rng.choice(len(files), _FILES_A_DRAW, replace=len(files) < _FILES_A_DRAW)
        return Draw([files[index] for index in chosen], int(rng.integers(2**63)))
