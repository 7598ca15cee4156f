"""Where a run's rows and records go. Nothing here overwrites or joins another run's files."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from terramystica._util.files import StrPath, parse_json, read_text, replacing, write_atomically
from terramystica.errors import TerraMysticaError
from terramystica.simulation import rows
from terramystica.simulation.outcomes import Outcomes, Scores
from terramystica.simulation.plan import Plan

# Parquet readers skip names that begin like these, so the folder of shards reads as one table.
_MANIFEST = "_run.json"
_LOCK = "_lock"
_LEFTOVER = re.compile(r"\.[0-9a-f]+\.tmp|_joining")
_SHARD = re.compile(r"(\d{12})-(\d{12})\.(?:csv|parquet)")
_RECORD = re.compile(r"game-\d{6,}-(r[0-9a-f]{12})\.json")


def shard_folder(out: Path) -> Path:
    return out.with_name(f"{out.name}.shards")


def unfinished_seed(out: StrPath | None) -> int | None:
    """The seed of the run that was interrupted while it wrote `out`, if there is one."""
    if out is None:
        return None
    rows.format_of(Path(out))
    seed = _manifest(shard_folder(Path(out))).get("seed")
    return seed if isinstance(seed, int) else None


class RowFile:
    """The rows of `games` games. They gather as shards in a folder, and are joined at the end."""

    def __init__(self, path: StrPath, plan: Plan, games: int) -> None:
        self.path = Path(path)
        self._format = rows.format_of(self.path)
        self.folder = shard_folder(self.path)
        self._plan = plan
        self._games = games
        self._identity = {"format": rows.FORMAT_VERSION, "run": plan.run_id, "seed": plan.seed}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder against other processes, and leave it only if it has games to resume."""
        from filelock import FileLock, Timeout

        self.folder.mkdir(parents=True, exist_ok=True)
        self._check_folder()
        lock = FileLock(self.folder / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise TerraMysticaError(f"another run is writing {self.path} right now") from None
        try:
            self._check_folder()
            write_atomically(self.folder / _MANIFEST, json.dumps(self._identity))
            yield
        finally:
            if not self._shards():
                self._remove(path for path in self.folder.iterdir() if _is_scaffolding(path))
            lock.release()
            if not self._shards():
                with suppress(OSError):
                    (self.folder / _LOCK).unlink(missing_ok=True)
                    self.folder.rmdir()

    def finished(self) -> Iterator[Scores]:
        """The games that an earlier start of this run has finished."""
        if _is_taken(self.path):
            # A bot written in Python may have been changed since.
            if not (self.path.is_file() and (self._plan.is_native or self._shards())):
                raise _refusal(self.path, "it is there already")
            try:
                yield from rows.read_scores(self._plan, self.path, range(self._games))
            except ValueError as error:
                raise _refusal(self.path, error) from None
            return
        end = 0
        for games, path in self._shards():
            if games.stop > self._games:
                raise _refusal(self.path, f"{self.folder} holds a longer run")
            try:
                scores = list(rows.read_scores(self._plan, path, games))
                if games.start < end:
                    raise ValueError("it overlaps the shard before it")
            except ValueError as error:
                raise TerraMysticaError(
                    f"{path} is damaged: {error}. Delete it, and its games will be played again"
                ) from None
            yield from scores
            end = games.stop

    def add(self, outcomes: Outcomes) -> None:
        games = outcomes.games
        name = f"{games.start:012}-{games.stop:012}{self.path.suffix.lower()}"
        with replacing(self.folder / name) as temporary:
            self._format.write(temporary, rows.columns_of(self._plan, outcomes))

    def finish(self, played: bool) -> None:
        """Join the shards, unless the file was whole from the start and nothing was `played`."""
        shards = [path for _, path in self._shards()]
        if played or not _is_taken(self.path):
            joined = self.folder / "_joining"
            try:
                self._format.join(shards, joined)
                with joined.open("r+b") as file:
                    os.fsync(file.fileno())  # the shards are about to go
                if _is_taken(self.path):
                    raise _refusal(self.path, "it appeared while the games were played")
                joined.replace(self.path)
            finally:
                joined.unlink(missing_ok=True)
        self._remove(shards)

    def _check_folder(self) -> None:
        if self._shards():
            if _manifest(self.folder) != self._identity:
                raise _refusal(
                    self.path, f"{self.folder} holds an unfinished run with other settings"
                )
        elif not all(_is_scaffolding(p) or p.name == _LOCK for p in self.folder.iterdir()):
            raise _refusal(self.path, f"{self.folder} holds other files")

    def _shards(self) -> list[tuple[range, Path]]:
        named = ((_SHARD.fullmatch(path.name), path) for path in sorted(self.folder.iterdir()))
        return [(range(int(name[1]), int(name[2])), path) for name, path in named if name]

    @staticmethod
    def _remove(paths: Iterable[Path]) -> None:
        for path in list(paths):
            path.unlink(missing_ok=True)


class RowTable:
    """A new CSV or Parquet file for rows such as a review's. Its name is checked before the work.

    Raises:
        TerraMysticaError: The name has another ending or no folder, or the file is there already.
    """

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self._format = rows.format_of(self._path)
        if _is_taken(self._path):
            raise _refusal(self._path, "it is there already")
        if not self._path.parent.is_dir():
            raise TerraMysticaError(f"cannot write {self._path}: there is no such folder")

    def write(self, table: Sequence[Mapping[str, Any]]) -> None:
        """Write all rows, whole or not at all. They have the keys of the first."""
        if not table:
            raise TerraMysticaError(f"there is no row to write to {self._path}")
        with replacing(self._path) as temporary:
            self._format.write(temporary, rows.columns_from(table))


class RecordFolder:
    """A record for each game, named by its index and the run."""

    def __init__(self, path: StrPath, plan: Plan) -> None:
        self.path = Path(path)
        self._run = plan.run_id
        self._is_reproducible = plan.is_native
        self.path.mkdir(parents=True, exist_ok=True)

    def check(self, finished: Iterable[range]) -> None:
        """Refuse a folder with another run's records, or without those of the `finished` games."""
        resumed = False
        for games in finished:
            resumed = True
            if not all((self.path / self._name(game)).exists() for game in games):
                raise TerraMysticaError(
                    f"{self.path} lacks the records of the games that are already in the output: "
                    "choose another name for the output"
                )
        for path in self.path.iterdir():
            name = _RECORD.fullmatch(path.name)
            if name and (name[1] != self._run or not (resumed or self._is_reproducible)):
                raise TerraMysticaError(
                    f"{self.path} holds the records of another run: choose another folder"
                )

    def add(self, games: range, records: list[str]) -> None:
        # As `write_atomically` does, without its look at each path, which costs more than a game.
        temporary = self.path / f".{os.urandom(6).hex()}.tmp"
        folder = os.path.join(self.path, "")  # noqa: PTH118
        try:
            for game, record in zip(games, records, strict=True):
                temporary.write_bytes(record.encode())
                os.replace(temporary, folder + self._name(game))  # noqa: PTH105
        finally:
            temporary.unlink(missing_ok=True)

    def _name(self, game: int) -> str:
        return f"game-{game:06}-{self._run}.json"


def _is_taken(path: Path) -> bool:
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def _refusal(path: Path, reason: object) -> TerraMysticaError:
    return TerraMysticaError(
        f"will not write {path}: {reason}. Choose another name, or delete it first"
    )


def _is_scaffolding(path: Path) -> bool:
    return path.name == _MANIFEST or _LEFTOVER.fullmatch(path.name) is not None


def _manifest(folder: Path) -> dict[str, object]:
    path = folder / _MANIFEST
    if not path.is_file():
        return {}
    data = parse_json(read_text(path, TerraMysticaError), str(path), TerraMysticaError)
    return data if isinstance(data, dict) else {}
