"""A picture of a simulation's result."""

from __future__ import annotations

import errno
import os
from pathlib import Path

from terramystica._util.files import StrPath, refuse_other_kind, replacing
from terramystica._util.optional import require
from terramystica.errors import TerraMysticaError
from terramystica.simulation.results import SimulationResult

_KINDS = ("png", "svg", "pdf")


class Chart:
    """Made before the games are played, so that a bad name or a missing library costs none."""

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._kind = self._path.suffix.lower().lstrip(".")
        if self._kind not in _KINDS:
            raise TerraMysticaError(f"{path}: the name of a chart must end in .png, .svg or .pdf")
        if not self._path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(self._path.parent))
        refuse_other_kind(self._path, self._kind)
        self._figure = require("matplotlib.figure", extra="plot").Figure

    def draw(self, result: SimulationResult) -> None:
        groups = [
            {str(faction): standing for faction, standing in result.by_faction.items()},
            {f"seat {seat}": standing for seat, standing in enumerate(result.by_seat)},
        ]
        heights = [len(group) + 1 for group in groups]
        figure = self._figure(figsize=(9, 1.4 + 0.28 * sum(heights)), layout="constrained")
        grid = figure.subplots(2, 2, sharex="col", sharey="row", height_ratios=heights)
        for (scores, wins), group in zip(grid, groups, strict=True):
            for place, standing in enumerate(group.values()):
                for axes, value, interval, scale in (
                    (scores, standing.mean_score, standing.mean_score_interval, 1),
                    (wins, standing.win_rate, standing.win_rate_interval, 100),
                ):
                    axes.plot([end * scale for end in interval], [place, place], color="#8fb4d0")
                    axes.plot(value * scale, place, "o", color="#1f4e79", markersize=5)
            scores.set_yticks(range(len(group)), list(group))
            scores.set_ylim(len(group) - 0.4, -0.6)
            for axes, even in ((scores, result.mean_score), (wins, 100 / len(result.by_seat))):
                axes.axvline(even, color="#888888", linestyle="--", linewidth=1, zorder=1)
                axes.grid(color="#ececec")
                axes.set_axisbelow(True)
                axes.spines[["top", "right"]].set_visible(False)
        grid[1][0].set_xlabel("mean score (VP)")
        grid[1][1].set_xlabel("win rate (%)")
        figure.suptitle(
            f"{result.games:,} games, with 95% intervals; dashed lines mark the average"
        )
        with replacing(self._path) as temporary:
            figure.savefig(temporary, format=self._kind, dpi=130)
