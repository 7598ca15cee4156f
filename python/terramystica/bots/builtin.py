"""The bots that run in the native core."""

from __future__ import annotations

import hashlib
import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from terramystica import _sim
from terramystica._engine.position import Position
from terramystica._engine.start import resolve_seed
from terramystica._util import checks
from terramystica.action import Action
from terramystica.bots.conduct import payment_of
from terramystica.errors import BotError

# In the core's order, each with its own options. All take `seed` and `payment` as well.
OPTIONS = {
    "random": (),
    "greedy": (),
    "mcts": ("iterations", "ms"),
    "best": ("iterations", "ms", "weights"),
}
_MAX_WEIGHTS_BYTES = 64 * 2**20


class BuiltIn:
    """A built-in bot. `choose` answers in the payment mode of the game that it is given."""

    def __init__(self, kind: str, options: dict[str, Any]) -> None:
        known = (*OPTIONS[kind], "seed", "payment")
        for option in options:
            if option not in known:
                raise BotError(f"{kind} has no option {option!r}: choose from {', '.join(known)}")
        if "iterations" in options and "ms" in options:
            raise BotError(f"{kind} takes a budget in iterations or in ms, not both")

        def budget(option: str, least: int, default: int) -> int:
            if option not in options:
                return default
            return checks.integer(options[option], f"{option} of {kind}", least, 10**9)

        self.name = with_options(kind, options)
        self.payment = options.get("payment", "auto")
        self.payment = payment_of(self)
        self._kind = kind
        self._iterations = budget("iterations", 0, -1)
        self._ms = budget("ms", 1, 0)
        self._seed = resolve_seed(options.get("seed", 0))
        self._draws = 0
        # Others' weights travel with the bot, since a cluster's workers may not have the file.
        self._weights = _read_weights(options["weights"]) if "weights" in options else None
        try:
            self._native()
        except ValueError as error:
            raise BotError(f"{options.get('weights', kind)}: {error}") from None

    def reset(self, seat: int, seed: int) -> None:
        """Make the choices that follow depend on `seat` and `seed` alone."""
        self._seed = _sim.derive_seed(resolve_seed(seed), checks.integer(seat, "seat", 0, 4))
        self._draws = 0

    def choose(self, game: Position) -> Action:
        """A legal action. But for `random`, the same position gets the same answer."""
        if not isinstance(game, Position):
            raise TypeError(f"a bot chooses in a Game, not {type(game).__name__}")
        self._draws += self._kind == "random"
        return game.board._action(self._native().choose(game._capsule(), self._seed, self._draws))

    def __repr__(self) -> str:
        return f"bot({self.name!r})"

    def _native(self) -> _sim.Bot:
        weights = _network(self._weights_bytes()) if self._kind == "best" else None
        return _sim.Bot(list(OPTIONS).index(self._kind), self._iterations, self._ms, weights)

    def _weights_bytes(self) -> bytes:
        return _shipped_weights() if self._weights is None else self._weights

    def _identity(self) -> str:
        """Differs between bots that play differently."""
        if self._kind != "best":
            return self.name
        return f"{self.name} {hashlib.sha256(self._weights_bytes()).hexdigest()}"


def with_options(name: str, options: dict[str, Any]) -> str:
    listed = ", ".join(f"{option}={value}" for option, value in options.items())
    return f"{name}({listed})" if options else name


def _read_weights(path: object) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise BotError(f"weights must be the path of a file, not {path!r:.60}")
    with Path(path).open("rb") as file:
        data = file.read(_MAX_WEIGHTS_BYTES + 1)
    if len(data) > _MAX_WEIGHTS_BYTES:
        raise BotError(f"{path}: larger than the limit of {_MAX_WEIGHTS_BYTES // 2**20} MiB")
    return data


@cache
def _shipped_weights() -> bytes:
    return _read_weights(Path(__file__).with_name("best.weights"))


@lru_cache(maxsize=8)
def _network(data: bytes) -> _sim.Weights:
    return _sim.Weights(data)
