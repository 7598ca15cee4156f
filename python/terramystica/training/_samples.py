"""The latest games of self-play, kept in a folder. training/samples.hpp describes a file."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from terramystica import _sim
from terramystica._util.files import write_atomically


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

    def draw(self, count: int, rng: np.random.Generator) -> list[NDArray[np.uint16]]:
        files = list(self._files.values())
        return [files[index] for index in rng.choice(len(files), count, replace=count > len(files))]
